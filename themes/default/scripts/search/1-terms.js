// Looks words up in the shards that src/search/mod.rs writes.

/** A short prefix could span the whole index. */
const MOST_SHARDS = 12;
const SHORTEST_PREFIX = 2;
const SHORTEST_TYPO = 4;
const MOST_CORRECTIONS = 6;
/** How well a term of the index stands for the word that was typed. */
const QUALITY = { exact: 1, sigil: 0.95, plural: 0.85, series: 0.7, prefix: 0.55, typo: 0.45 };
const IS_VERSION = /^\d+(\.\d+)+(-[a-z]+\.?\d*)?$/;

/** @typedef {{ postings: string, quality: number }} Found */

/**
 * The terms that start with `prefix`, with their postings.
 * @param {DataIndex} index
 * @param {string} prefix
 * @param {number} [most] How many shards to read at most.
 */
async function termsFrom(index, prefix, most = MOST_SHARDS) {
  const first = index.firsts.findLastIndex((start) => start <= prefix);
  let end = first + 1;
  while (end < first + most && index.firsts[end]?.startsWith(prefix)) end++;
  /** @type {string[]} */
  const shards = await Promise.all(index.shards.split(" ").slice(first, end).map(loadData));
  const lines = shards.flatMap((shard) => shard.split("\n")).filter((line) => line.startsWith(prefix));
  return new Map(lines.map((line) => /** @type {[string, string]} */ (line.split(" "))));
}

/**
 * The word's singular or plural, as English may form it.
 * @param {string} word
 */
function otherNumbers(word) {
  if (!/[a-z]{3}$/.test(word)) return [];
  if (!word.endsWith("s") || word.endsWith("ss")) return [`${word}s`, `${word}es`, word.replace(/y$/, "ies")].filter((form) => form !== word);
  return [word.slice(0, -1), word.replace(/(s|x|ch|sh)es$/, "$1"), word.replace(/ies$/, "y"), `${word}es`].filter((form) => form !== word && form.length > 2);
}

/**
 * What the index has for a token as a whole: itself, its plural or singular, and what it is the start of.
 * @param {DataIndex} index
 * @param {Token} token
 * @returns {Promise<Found[]>}
 */
async function lookUp(index, { term, sigil }) {
  const forms = otherNumbers(term);
  const isPrefix = term.length >= SHORTEST_PREFIX || sigil !== "" || IS_UNSPACED.test(term);
  const elsewhere = forms.filter((form) => !form.startsWith(term));
  const lists = await Promise.all([termsFrom(index, term, isPrefix ? MOST_SHARDS : 1), ...elsewhere.map((form) => termsFrom(index, form, 1))]);
  const terms = new Map(lists.flatMap((list) => [...list]));
  // `#12` means just that, and so does `@name` where there is one.
  const named = /^[#@]/.test(sigil) && terms.get(term + sigil);
  if (named) return [{ postings: named, quality: QUALITY.exact }];
  if (sigil === "#" && /^\d+$/.test(term)) return [];

  /** @param {string} other */
  const qualityOf = (other) => {
    const bare = other.replace(/(--|#|@)$/, "");
    if (bare === term) return other === term + sigil ? QUALITY.exact : QUALITY.sigil;
    if (forms.includes(bare)) return QUALITY.plural;
    if (other.endsWith("=")) return 0;
    // Enough to put the release 1.2.3 before the notes that mention 1.2.
    if (IS_VERSION.test(term) && other.startsWith(`${term}.`)) return QUALITY.series;
    // 1.2 begins 1.2.3, but not 1.20, and 12 does not begin #123.
    const isOtherNumber = (/\.\d+$/.test(term) || other.endsWith("#")) && /\d/.test(other[term.length]);
    return isPrefix && other.startsWith(term) && !isOtherNumber && (!/^[#@]/.test(sigil) || other.endsWith(sigil)) ? QUALITY.prefix : 0;
  };
  return [...terms].map(([other, postings]) => ({ postings, quality: qualityOf(other) })).filter(({ quality }) => quality);
}

/**
 * The entries for the pages of a name, if the text is one and nothing else. The index has each as `name=`.
 * @param {DataIndex} index
 * @param {string} text
 */
async function namePages(index, text) {
  const term = `${text.toLowerCase().replace(/^[-`"]+|(\(.*|=.*)?[`"]?$/g, "")}=`;
  const postings = /^\S{3,}$/.test(term) && !/^[#@]\w+=$/.test(term) ? (await termsFrom(index, term, 1)).get(term) : "";
  return decodeNumbers(postings ?? "").map((posting) => posting >> 2);
}

/**
 * Whether one letter more, less, changed or swapped with its neighbour makes `a` into `b`.
 * @param {string} a
 * @param {string} b
 */
function isOneTypoApart(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [ours, theirs] = [a.slice(at), b.slice(at)];
  if (a.length !== b.length) return ours.slice(1) === theirs || theirs.slice(1) === ours;
  return a !== b && (ours.slice(1) === theirs.slice(1) || ours[1] + ours[0] + ours.slice(2) === theirs);
}

/**
 * The words of the index that `word` may be a misspelling of, with their postings.
 * @param {DataIndex} index
 * @param {string} word
 */
async function corrections(index, word) {
  if (word.length < SHORTEST_TYPO || !/^\p{L}+$/u.test(word)) return [];
  const files = [0, 1, -1].map((more) => index.spellings[word.length + more]).filter(Boolean);
  /** @type {string[]} */
  const lists = await Promise.all(files.map(loadData));
  const near = lists.flatMap((list) => list.split(" ").filter((other) => isOneTypoApart(word, other))).slice(0, MOST_CORRECTIONS);
  return Promise.all(near.map(async (term) => ({ term, postings: (await termsFrom(index, term, 1)).get(term) ?? "", quality: QUALITY.typo })));
}
