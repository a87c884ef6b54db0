// Text to search terms, as src/search/tokens.rs makes them. Both are tested with tests/fixtures/tokens.json.

/**
 * A word or an identifier. `--spool-dir` has the term `spool-dir`, the sigil `--`, and the pieces `spool` and `dir`.
 * @typedef {object} Token
 * @property {string} term In lower case.
 * @property {string} sigil `--`, `#`, `@` or empty. The index has it after the term: `spool-dir--`.
 * @property {Token[]} pieces
 */

const LONGEST_TERM = 100;
export const WHOLE_CVE = /^cve-\d{4}-\d{4,}$/;
/** Thai, kana, Han and Hangul, whose words are not set off by spaces. They are indexed as pairs of characters. */
export const UNSPACED = "\\u0E01-\\u0E4E\\u3041-\\u30FA\\u30FC\\u3400-\\u9FFF\\uAC00-\\uD7A3";
export const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
export const LETTER = "[\\p{Alphabetic}\\p{N}]";
const SPACED_WORD = `(?:(?![${UNSPACED}])${LETTER})+`;
/** A run of unspaced characters, or words joined as in `example.io/spool-dir`. */
const TOKEN_TEXT = new RegExp(`(?=${LETTER})[${UNSPACED}]+|${SPACED_WORD}(?:[./_-]${SPACED_WORD})*`, "gu");

/** `example|io|zone`, but not at the dots of `1.2.3`. */
const PATH_CUT = /\/|(?<!\d)\.|\.(?!\d)/;
const HYPHEN_CUT = /[-_]/;
/** `Pod|Resize` and `HTTP|Proxy`. */
const HUMP_CUT = /(?<=[^A-Z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z]{2})/;
/** Also `go|1.16`. */
const HUMP_OR_VERSION_CUT = new RegExp(`${HUMP_CUT.source}|(?<=[A-Za-z])(?=\\d)`);

/** @param {string} text */
export function withoutAccents(text) {
  const withoutMarks = text.normalize("NFKD").replace(/[\u0300-\u036F]/g, "");
  return withoutMarks.normalize("NFC");
}

/**
 * @param {string} text
 * @returns {Token[]}
 */
export function tokenize(text) {
  const plain = withoutAccents(text);
  let previousEnd = 0;
  return [...plain.matchAll(TOKEN_TEXT)].flatMap(({ 0: written, index }) => {
    const sigil = sigilIn(plain.slice(previousEnd, index), previousEnd === 0);
    previousEnd = index + written.length;
    if (!IS_UNSPACED.test(written)) return [identifierToken(written, sigil)];
    return [...written].map((_, at) => ({ term: written.slice(at, at + 2), sigil: "", pieces: [] }));
  });
}

/**
 * `--` and `@` must not touch the token before, so `ann@example` has no sigil. `repo#12` has one.
 * @param {string} gap What stands between a token and the one before.
 * @param {boolean} isFirst
 */
function sigilIn(gap, isFirst) {
  const sigil = ["--", "#", "@"].find((sigil) => gap.endsWith(sigil)) ?? "";
  return isFirst || gap.length > sigil.length || sigil === "#" ? sigil : "";
}

/**
 * The pieces come from the first kind of cut that finds a place. Each is then cut further.
 * @param {string} written
 * @param {string} sigil
 * @returns {Token}
 */
function identifierToken(written, sigil) {
  const identifier = written.replace(/^v(?=\d+\.)/i, "");
  const cuts = [PATH_CUT, HYPHEN_CUT, identifier.includes(".") ? HUMP_OR_VERSION_CUT : HUMP_CUT];
  const pieces = cuts.map((cut) => identifier.split(cut)).find((pieces) => pieces.length > 1) ?? [];
  // Letter by letter, as the index does. As a whole word, `ΟΔΟΣ` would end in `ς` and not in `σ`.
  const letters = [...identifier].slice(0, LONGEST_TERM).map((letter) => letter.toLowerCase());
  return { term: letters.join(""), sigil, pieces: pieces.map((piece) => identifierToken(piece, "")) };
}

/**
 * Whether it is a number, a handle or an advisory: `#12`, `@ann`, `CVE-2030-1234`.
 * Those are never matched by their pieces, or with a typo.
 * @param {Token} token
 */
export function isReference({ term, sigil }) {
  return sigil === "#" || sigil === "@" || WHOLE_CVE.test(term);
}

/**
 * The tokens to look up. `内存泄` gives the pairs `内存` and `存泄`, and no lone `泄`, which would add nothing.
 * @param {string} text
 */
export function queryTokens(text) {
  return tokenize(text).filter(({ term }, at, tokens) => {
    const endsLastPair = IS_UNSPACED.test(term) && tokens[at - 1]?.term[1] === term;
    return !endsLastPair;
  });
}
