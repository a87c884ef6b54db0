// Looks words up in the shards that src/search/mod.rs writes.
//
// A shard has a line for each term, with its postings: the entries that have the term, each with a weight.

import { decodeNumbers, loadData } from "../shared/data.js";
import { IS_UNSPACED, WHOLE_CVE, isReference } from "./tokens.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Token } from "./tokens.js" */

/** A short prefix could span the whole index. */
const MOST_SHARDS = 12;
const SHORTEST_PREFIX = 2;
const SHORTEST_TYPO = 4;
const MOST_CORRECTIONS = 6;
/** How well a term of the index stands for the word that was typed. */
export const QUALITY = { exact: 1, otherSigil: 0.95, plural: 0.85, series: 0.7, prefix: 0.55, typo: 0.45, none: 0 };
export const IS_VERSION = /^\d+(\.\d+)+(-[a-z]+\.?\d*)?$/;

/** @typedef {{ postings: string, quality: number }} TermMatch */

/** @param {string} postings */
export function decodePostings(postings) {
  return decodeNumbers(postings).map((posting) => ({ entry: posting >> 2, weight: posting & 3 }));
}

/**
 * Each such term with its postings.
 * @param {DataIndex} index
 * @param {string} prefix
 * @param {number} mostShards
 */
export async function termsStartingWith(index, prefix, mostShards) {
  const first = index.firsts.findLastIndex((start) => start <= prefix);
  let end = first + 1;
  while (end < first + mostShards && index.firsts[end]?.startsWith(prefix)) end++;
  /** @type {string[]} */
  const shards = await Promise.all(index.shards.split(" ").slice(first, end).map(loadData));
  const lines = shards.flatMap((shard) => shard.split("\n")).filter((line) => line.startsWith(prefix));
  return new Map(lines.map((line) => /** @type {[string, string]} */ (line.split(" "))));
}

/**
 * Empty if the index does not have the term.
 * @param {DataIndex} index
 * @param {string} term
 */
async function postingsOf(index, term) {
  return (await termsStartingWith(index, term, 1)).get(term) ?? "";
}

/**
 * What English may make of a word: `policies` for `policy`, and the reverse. A wrong guess just finds nothing.
 * @param {string} word
 */
export function singularsAndPlurals(word) {
  if (!/[a-z]{3}$/.test(word)) return [];
  const mayBePlural = word.endsWith("s") && !word.endsWith("ss");
  const forms = mayBePlural
    ? [word.slice(0, -1), word.replace(/(s|x|ch|sh)es$/, "$1"), word.replace(/ies$/, "y"), `${word}es`]
    : [`${word}s`, `${word}es`, word.replace(/y$/, "ies")];
  return forms.filter((form) => form !== word && form.length > 2);
}

/** @param {Token} token */
function mayBePrefix({ term, sigil }) {
  return term.length >= SHORTEST_PREFIX || sigil !== "" || IS_UNSPACED.test(term);
}

/**
 * What the index has for a token as a whole: itself, its plural or singular, and what it is the start of.
 * @param {DataIndex} index
 * @param {Token} token
 * @returns {Promise<TermMatch[]>}
 */
export async function lookUp(index, token) {
  const { term, sigil } = token;
  const forms = singularsAndPlurals(term);
  const lists = await Promise.all([
    termsStartingWith(index, term, mayBePrefix(token) ? MOST_SHARDS : 1),
    ...forms.filter((form) => !form.startsWith(term)).map((form) => termsStartingWith(index, form, 1)),
  ]);
  const candidates = new Map(lists.flatMap((list) => [...list]));
  // `#12` never finds `#123`, and `@ann` finds `@anna` only if there is no `@ann`.
  const exact = isReference(token) && candidates.get(term + sigil);
  if (exact) return [{ postings: exact, quality: QUALITY.exact }];
  if ((sigil === "#" && /^\d+$/.test(term)) || WHOLE_CVE.test(term)) return [];
  const matches = [...candidates].map(([other, postings]) => ({ postings, quality: qualityOf(other, token, forms) }));
  return matches.filter(({ quality }) => quality > QUALITY.none);
}

/**
 * @param {string} candidate A term of the index.
 * @param {Token} token
 * @param {string[]} forms The token's singulars and plurals.
 */
function qualityOf(candidate, token, forms) {
  const { term, sigil } = token;
  const withoutSigil = candidate.replace(/(--|#|@)$/, "");
  if (candidate === term + sigil) return QUALITY.exact;
  if (withoutSigil === term) return QUALITY.otherSigil;
  if (forms.includes(withoutSigil)) return QUALITY.plural;
  // Only `nameEntries` looks for those that end in `=`.
  if (candidate.endsWith("=") || !candidate.startsWith(term)) return QUALITY.none;
  // Enough to put the release 1.2.3 before the notes that mention 1.2.
  if (IS_VERSION.test(term) && candidate[term.length] === ".") return QUALITY.series;
  // 1.2 does not begin 1.20, nor 12 #123.
  const isOtherNumber = (/\.\d+$/.test(term) || candidate.endsWith("#")) && /\d/.test(candidate[term.length]);
  const lacksSigil = isReference(token) && !candidate.endsWith(sigil);
  return mayBePrefix(token) && !isOtherNumber && !lacksSigil ? QUALITY.prefix : QUALITY.none;
}

/**
 * The entries for the history of a name, if the query is just that name. The index has `--spool-dir` as `spool-dir=`.
 * @param {DataIndex} index
 * @param {string} text It may be in quotes, or have a value or arguments: `--spool-dir=/tmp`, `send(job)`.
 */
export async function nameEntries(index, text) {
  const name = text.toLowerCase().replace(/^[-`"]+|(\(.*|=.*)?[`"]?$/g, "");
  if (!/^\S{2,}$/.test(name) || /^[#@]\w+$/.test(name)) return [];
  return decodePostings(await postingsOf(index, `${name}=`)).map(({ entry }) => entry);
}

/**
 * Whether one letter more, less, changed or swapped with its neighbour makes `a` into `b`.
 * @param {string} a
 * @param {string} b
 */
function isOneTypoApart(a, b) {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const restOfA = a.slice(shared);
  const restOfB = b.slice(shared);
  if (a.length !== b.length) return restOfA.slice(1) === restOfB || restOfB.slice(1) === restOfA;
  const isChanged = restOfA.slice(1) === restOfB.slice(1);
  const isSwapped = restOfA[1] + restOfA[0] + restOfA.slice(2) === restOfB;
  return a !== b && (isChanged || isSwapped);
}

/**
 * The words of the index that `word` may be a misspelling of.
 * @param {DataIndex} index
 * @param {string} word
 * @returns {Promise<(TermMatch & { term: string })[]>}
 */
export async function correctionsOf(index, word) {
  if (word.length < SHORTEST_TYPO || !/^\p{L}+$/u.test(word)) return [];
  const files = [word.length, word.length + 1, word.length - 1].map((length) => index.spellings[length]);
  /** @type {string[]} */
  const lists = await Promise.all(files.filter(Boolean).map(loadData));
  const near = lists.flatMap((list) => list.split(" ").filter((other) => isOneTypoApart(word, other)));
  return Promise.all(
    near
      .slice(0, MOST_CORRECTIONS)
      .map(async (term) => ({ term, postings: await postingsOf(index, term), quality: QUALITY.typo })),
  );
}
