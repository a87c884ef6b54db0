// Finds and ranks the entries for a query. An entry is a change, or a passage of prose.

import { allowedReleases, filterTest, singleFilter } from "../shared/facets.js";
import { filtersIn, isPhrase } from "./query.js";
import {
  IS_VERSION,
  QUALITY,
  correctionsOf,
  decodePostings,
  lookUp,
  nameEntries,
  singularsAndPlurals,
  termsStartingWith,
} from "./terms.js";
import { isReference, queryTokens } from "./tokens.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Query } from "./query.js" */
/** @import { TermMatch } from "./terms.js" */
/** @import { Token } from "./tokens.js" */

/** @typedef {Map<number, number>} Scores By entry. */

/**
 * @typedef {object} Ranking
 * @property {number[]} entries The best first, and among equals the newest.
 * @property {string[]} terms What to highlight.
 * @property {Leniency} leniency
 */
/** @typedef {"none" | "typo" | "mostWords"} Leniency What had to be allowed to find anything. */

/** By a posting's weight, which is higher for a shorter entry, and highest where the term is the entry's title. */
const WEIGHT_FACTORS = [1, 1.15, 1.3, 2];
/** An identifier that is found whole outranks any that is found only in pieces. */
const WHOLE_IDENTIFIER_BONUS = 100;
const HIGHEST_SCORE_OF_PIECES = WHOLE_IDENTIFIER_BONUS / 4;
/** For `spool 1.2`, a note that mentions 1.2 comes before one that is only in that series. */
const IN_RELEASE_SCORE = 0.01;
const FEWEST_WORDS_TO_DROP_SOME = 3;

/**
 * @param {DataIndex} index
 * @param {Query} query
 * @param {(entry: number) => boolean} isAllowed
 * @returns {Promise<Ranking>}
 */
export async function rank(index, { text, choices, excluded }, isAllowed) {
  const [words, ofChoices, exclusions, histories] = await Promise.all([
    queryTokens(text).length ? matchWords(index, text) : undefined,
    Promise.all(choices.map((choice) => matchAny(index, choice))),
    // `Results` deals with phrases.
    Promise.all(excluded.filter((part) => !isPhrase(part)).map((part) => exclusionTest(index, part))),
    choices.length ? [] : nameEntries(index, text),
  ]);
  const lists = words ? [words.scores, ...ofChoices] : ofChoices;
  const hasOnlyFilters = !text && !choices.length;
  const found = hasOnlyFilters ? changesNewestFirst(index) : bestFirst(sumScores(lists));
  const tokens = [text, ...choices.flat()].flatMap(queryTokens);
  return {
    entries: [...histories, ...found].filter((entry) => isAllowed(entry) && !exclusions.some((test) => test(entry))),
    terms: [...tokens.flatMap(termsToHighlight), ...(words?.corrections ?? [])],
    leniency: words?.leniency ?? "none",
  };
}

/** @param {DataIndex} index */
function changesNewestFirst(index) {
  return Array.from({ length: index.changes }, (_, at) => index.changes - 1 - at);
}

/** @param {Scores} scores */
function bestFirst(scores) {
  return [...scores].sort(([a, scoreOfA], [b, scoreOfB]) => scoreOfB - scoreOfA || b - a).map(([entry]) => entry);
}

/**
 * @param {Token} token
 * @returns {string[]}
 */
function termsToHighlight(token) {
  const ofPieces = isReference(token) ? [] : token.pieces.flatMap(termsToHighlight);
  return [token.sigil + token.term, token.term, ...singularsAndPlurals(token.term), ...ofPieces];
}

/**
 * The entries that have all the words. Failing that, it allows typos, and then takes those that have most of the words.
 * @param {DataIndex} index
 * @param {string} text
 * @returns {Promise<{ scores: Scores, leniency: Leniency, corrections?: string[] }>}
 */
async function matchWords(index, text) {
  const tokens = queryTokens(text);
  // Quotes ask for just those words.
  const hasQuotes = text.includes('"');
  const [exact, joined] = await Promise.all([matchEach(index, tokens), matchJoined(index, tokens)]);
  if (!hasQuotes) await addReleaseEntries(index, tokens, exact);
  const scores = sumScores(exact);
  for (const [entry, score] of joined) scores.set(entry, score + (scores.get(entry) ?? 0));
  if (scores.size || hasQuotes) return { scores, leniency: "none" };

  /** @type {string[]} */
  const corrections = [];
  // If some words are in no entry, the typos are in those. Otherwise any word may have one.
  const hasUnknownWord = exact.some((list) => !list.size);
  const lenient = await Promise.all(
    tokens.map((token, at) => (hasUnknownWord && exact[at].size ? exact[at] : matchToken(index, token, corrections))),
  );
  const corrected = sumScores(lenient);
  if (corrected.size || tokens.length < FEWEST_WORDS_TO_DROP_SOME) {
    return { scores: corrected, leniency: "typo", corrections };
  }
  return { scores: sumScores(lenient, Math.floor(tokens.length / 2) + 1), leniency: "mostWords", corrections };
}

/**
 * @param {DataIndex} index
 * @param {Token[]} tokens
 */
function matchEach(index, tokens) {
  return Promise.all(tokens.map((token) => matchToken(index, token)));
}

/**
 * The entries that have the token whole, or all its pieces.
 * @param {DataIndex} index
 * @param {Token} token
 * @param {string[]} [corrections] Pass it to allow typos. The words that they were taken for are added to it.
 * @returns {Promise<Scores>}
 */
async function matchToken(index, token, corrections) {
  const [whole, corrected, pieces] = await Promise.all([
    lookUp(index, token),
    corrections && !isReference(token) ? correctionsOf(index, token.term) : [],
    isReference(token) ? [] : Promise.all(token.pieces.map((piece) => matchToken(index, piece, corrections))),
  ]);
  corrections?.push(...corrected.map(({ term }) => term));
  const matches = [...whole, ...corrected];
  const scores =
    pieces.length || token.sigil ? scoreMatches(matches, WHOLE_IDENTIFIER_BONUS) : scoreWord(index, matches);
  for (const [entry, sum] of sumScores(pieces)) {
    if (!scores.has(entry)) scores.set(entry, Math.min(sum / pieces.length, HIGHEST_SCORE_OF_PIECES));
  }
  return scores;
}

/**
 * The entries that have the query's words as one identifier: `PodResize` or `--pod-resize` for "pod resize".
 * @param {DataIndex} index
 * @param {Token[]} tokens
 */
async function matchJoined(index, tokens) {
  const words = tokens.map(({ term }) => term);
  const spellings = words.length > 1 ? ["", "-", "_"].map((joint) => words.join(joint)) : [];
  const lookups = spellings.map(async (spelling) => {
    const terms = await termsStartingWith(index, spelling, 1);
    return [spelling, `${spelling}--`].map((term) => ({ postings: terms.get(term) ?? "", quality: QUALITY.exact }));
  });
  return scoreMatches((await Promise.all(lookups)).flat(), WHOLE_IDENTIFIER_BONUS);
}

/**
 * In `spool 1.2`, the version also matches every entry of those releases. In `cli 0.9.0` and `cli@0.9.0`, so does the package.
 * @param {DataIndex} index
 * @param {Token[]} tokens
 * @param {Scores[]} lists One for each token. The entries are added to them.
 */
async function addReleaseEntries(index, tokens, lists) {
  if (tokens.length < 2 || !tokens.some(({ term }) => IS_VERSION.test(term))) return;
  for (const [at, { term, sigil }] of tokens.entries()) {
    const versionFilter = /^\d+\.\d+$/.test(term) ? "series" : "version";
    const releases = await allowedReleases(
      index,
      singleFilter(IS_VERSION.test(term) ? versionFilter : "package", sigil + term),
    );
    for (const entry of releases.flatMap(({ entries }) => entries)) {
      if (!lists[at].has(entry)) lists[at].set(entry, IN_RELEASE_SCORE);
    }
  }
}

/**
 * @param {DataIndex} index
 * @param {string[]} choice The words and phrases that `OR` joins.
 */
async function matchAny(index, choice) {
  const lists = await Promise.all(choice.map(async (part) => sumScores(await matchEach(index, queryTokens(part)))));
  return sumScores(lists, 1);
}

/**
 * A test of whether an entry is excluded. `-test` excludes "test" and "tests", but not "testing".
 * @param {DataIndex} index
 * @param {string} part A word or a filter, without its hyphen.
 * @returns {Promise<(entry: number) => boolean>}
 */
async function exclusionTest(index, part) {
  const filters = filtersIn(part);
  if (filters.size) return filterTest(index, filters);
  const lists = await Promise.all(queryTokens(part).map((token) => lookUp(index, token)));
  const scores = sumScores(
    lists.map((matches) => scoreMatches(matches.filter(({ quality }) => quality > QUALITY.prefix))),
  );
  return (entry) => scores.has(entry);
}

/**
 * Each entry gets the score of its best match.
 * @param {TermMatch[]} matches
 * @returns {Scores}
 */
function scoreMatches(matches, bonus = 0) {
  /** @type {Scores} */
  const scores = new Map();
  for (const { postings, quality } of matches) {
    for (const { entry, weight } of decodePostings(postings)) {
      scores.set(entry, Math.max(scores.get(entry) ?? 0, quality * WEIGHT_FACTORS[weight] + quality * bonus));
    }
  }
  return scores;
}

/**
 * A rare word counts for more than a common one.
 * @param {DataIndex} index
 * @param {TermMatch[]} matches
 */
function scoreWord(index, matches) {
  const scores = scoreMatches(matches);
  const rarity = Math.log(1 + index.count / scores.size);
  for (const [entry, score] of scores) scores.set(entry, score * rarity);
  return scores;
}

/**
 * The entries that are in at least `fewest` of the lists, with the sum of their scores.
 * @param {Scores[]} lists
 * @returns {Scores}
 */
function sumScores(lists, fewest = lists.length) {
  /** @type {Scores} */
  const sums = new Map();
  // An entry that is in 4 of 5 lists is in at least one of any 2. So only the 2 shortest need to be gone through.
  const shortest = lists.toSorted((a, b) => a.size - b.size).slice(0, lists.length - fewest + 1);
  for (const list of shortest) {
    for (const entry of list.keys()) {
      const scores = lists.map((other) => other.get(entry) ?? 0).filter(Boolean);
      const sum = scores.reduce((sum, score) => sum + score, 0);
      if (scores.length >= fewest) sums.set(entry, sum);
    }
  }
  return sums;
}
