// Finds and ranks the entries for a query.

/** @typedef {Map<number, number>} Scores By entry. */

/** An identifier that is found whole outranks any that is found only in pieces. */
const WHOLE_IDENTIFIER = 100;
/** Being in a release counts for less than any word that names it. */
const IN_RELEASE = 0.01;

/**
 * Rarer terms count more, and so do shorter entries, by the weight in each posting.
 * @param {DataIndex} index
 * @param {Found[]} found
 * @param {number} [bonus]
 * @returns {Scores}
 */
function score(index, found, bonus = 0) {
  /** @type {Scores} */
  const scores = new Map();
  for (const { postings, quality } of found) {
    for (const posting of decodeNumbers(postings)) {
      const [entry, weight] = [posting >> 2, posting & 3];
      scores.set(entry, Math.max(scores.get(entry) ?? 0, quality * [1, 1.15, 1.3, 2][weight] + bonus * quality));
    }
  }
  const rarity = bonus ? 1 : Math.log(1 + index.count / scores.size);
  for (const [entry, value] of scores) scores.set(entry, value * rarity);
  return scores;
}

/**
 * The entries that are in at least `fewest` of the lists, with the sum of their scores.
 * @param {Scores[]} lists
 * @returns {Scores}
 */
function combine(lists, fewest = lists.length) {
  /** @type {Scores} */
  const sums = new Map();
  // An entry that is in enough lists is in one of these.
  for (const list of lists.toSorted((a, b) => a.size - b.size).slice(0, lists.length - fewest + 1)) {
    for (const entry of list.keys()) {
      const scores = lists.map((other) => other.get(entry) ?? 0).filter(Boolean);
      if (scores.length >= fewest) sums.set(entry, scores.reduce((sum, value) => sum + value));
    }
  }
  return sums;
}

/**
 * @param {DataIndex} index
 * @param {Token} token
 * @param {string[] | null} corrected Given where typos are allowed, to gather what they were taken for.
 * @returns {Promise<Scores>}
 */
async function match(index, token, corrected) {
  const isName = /^[#@]/.test(token.sigil);
  const [whole, near, pieces] = await Promise.all([
    lookUp(index, token),
    corrected && !isName ? corrections(index, token.term) : [],
    Promise.all(isName ? [] : token.pieces.map((piece) => match(index, piece, corrected))),
  ]);
  corrected?.push(...near.map(({ term }) => term));
  const scores = score(index, [...whole, ...near], pieces.length || token.sigil ? WHOLE_IDENTIFIER : 0);
  for (const [entry, value] of pieces.length ? combine(pieces) : []) {
    if (!scores.has(entry)) scores.set(entry, Math.min(value / pieces.length, WHOLE_IDENTIFIER / 4));
  }
  return scores;
}

/**
 * The entries that have the query's words as one identifier: `PodResize` for "pod resize".
 * @param {DataIndex} index
 * @param {Token[]} tokens
 */
async function matchJoined(index, tokens) {
  const terms = tokens.length > 1 ? ["", "-", "_"].map((joint) => tokens.map(({ term }) => term).join(joint)) : [];
  const found = await Promise.all(terms.map(async (term) => [...(await termsFrom(index, term, 1))].filter(([other]) => other.replace(/--$/, "") === term)));
  return score(index, found.flat().map(([, postings]) => ({ postings, quality: QUALITY.exact })), WHOLE_IDENTIFIER);
}

/**
 * Lets a version among other words, and then a package's name too, stand for what is in those releases: `spool 1.2`.
 * @param {DataIndex} index
 * @param {Token[]} tokens
 * @param {Scores[]} lists Those of each token, which gain the entries.
 */
async function addReleases(index, tokens, lists) {
  if (tokens.length < 2 || !tokens.some(({ term }) => IS_VERSION.test(term))) return;
  for (const [at, { term }] of tokens.entries()) {
    const filter = !IS_VERSION.test(term) ? "package" : /^\d+\.\d+$/.test(term) ? "series" : "version";
    const releases = await allowedReleases(index, new Map([[filter, [term]]]));
    for (const entry of releases.flatMap(({ entries }) => entries)) lists[at].set(entry, lists[at].get(entry) ?? IN_RELEASE);
  }
}

/**
 * @typedef {object} Ranking
 * @property {number[]} entries The best first, and among equals the newest.
 * @property {string[]} terms What to highlight.
 * @property {"" | "typo" | "partial"} leniency What it took to find anything.
 */

/** @param {string} text */
function tokensOf(text) {
  // In a longer run of Chinese or Japanese, the last character is already part of a pair.
  return tokenize(text).filter(({ term }, at, tokens) => !(IS_UNSPACED.test(term) && term.length === 1 && tokens[at - 1]?.term[1] === term));
}

/**
 * What to highlight for a token.
 * @param {Token} token
 * @returns {string[]}
 */
function termsOf(token) {
  return [token.sigil + token.term, token.term, ...otherNumbers(token.term), ...(/^[#@]/.test(token.sigil) ? [] : token.pieces.flatMap(termsOf))];
}

/**
 * The entries that have all the words, or failing that, those that come nearest.
 * @param {DataIndex} index
 * @param {string} text
 * @param {string[]} terms Gains the words that typos were taken for.
 * @returns {Promise<[Scores, Ranking["leniency"]]>}
 */
async function matchWords(index, text, terms) {
  const tokens = tokensOf(text);
  const [exact, joined] = await Promise.all([Promise.all(tokens.map((token) => match(index, token, null))), matchJoined(index, tokens)]);
  if (!text.includes('"')) await addReleases(index, tokens, exact);
  const scores = combine(exact);
  for (const [entry, value] of joined) scores.set(entry, value + (scores.get(entry) ?? 0));
  // Quotes ask for just those words.
  if (scores.size || text.includes('"')) return [scores, ""];
  const isAnyUnknown = exact.some((list) => !list.size);
  const lenient = await Promise.all(tokens.map((token, at) => (isAnyUnknown && exact[at].size ? exact[at] : match(index, token, terms))));
  const corrected = combine(lenient);
  return corrected.size || tokens.length < 3 ? [corrected, "typo"] : [combine(lenient, Math.floor(tokens.length / 2) + 1), "partial"];
}

/**
 * The entries that have one of the choices.
 * @param {DataIndex} index
 * @param {string[]} choices
 */
async function matchAny(index, choices) {
  const lists = choices.map(async (choice) => combine(await Promise.all(tokensOf(choice).map((token) => match(index, token, null)))));
  return combine(await Promise.all(lists), 1);
}

/**
 * A test of whether an entry meets a typed filter, or has the word itself or its plural, and not just one that begins so.
 * @param {DataIndex} index
 * @param {string} word
 * @returns {Promise<(entry: number) => boolean>}
 */
async function exclusionTest(index, word) {
  if (filtersIn(word).size) return filterTest(index, filtersIn(word));
  const lists = await Promise.all(tokensOf(word).map((token) => lookUp(index, token)));
  const scores = combine(lists.map((found) => score(index, found.filter(({ quality }) => quality > QUALITY.prefix))));
  return (entry) => scores.has(entry);
}

/**
 * @param {DataIndex} index
 * @param {Query} query
 * @param {(entry: number) => boolean} isAllowed
 * @returns {Promise<Ranking>}
 */
async function rank(index, { text, choices, excluded }, isAllowed) {
  const terms = [text, ...choices.flat()].flatMap(tokensOf).flatMap(termsOf);
  const [words, chosen, unwanted, pages] = await Promise.all([
    tokensOf(text).length ? matchWords(index, text, terms) : undefined,
    Promise.all(choices.map((any) => matchAny(index, any))),
    // The index has no positions, so an unwanted phrase is looked for in the cards.
    Promise.all(excluded.filter((part) => !part.startsWith('"')).map((word) => exclusionTest(index, word))),
    choices.length ? [] : namePages(index, text),
  ]);
  const lists = words ? [words[0], ...chosen] : chosen;
  // With nothing but filters, all changes match.
  const entries = lists.length
    ? [...combine(lists)].sort((a, b) => b[1] - a[1] || b[0] - a[0]).map(([entry]) => entry)
    : Array.from({ length: text ? 0 : index.changes }, (_, at) => index.changes - 1 - at);
  const isWanted = (/** @type {number} */ entry) => isAllowed(entry) && !unwanted.some((test) => test(entry));
  return { entries: [...pages, ...entries].filter(isWanted), terms, leniency: words?.[1] ?? "" };
}
