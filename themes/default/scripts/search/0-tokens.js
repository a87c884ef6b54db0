// Text to search terms, as src/search/tokens.rs makes them. tests/fixtures/tokens.json holds the two together.
"use strict";

/**
 * An identifier, or a piece of one.
 * @typedef {object} Token
 * @property {string} term In lower case.
 * @property {string} sigil `--`, `#` or `@` if one stood before it. The index has it after the term.
 * @property {Token[]} pieces
 */

const LONGEST_TERM = 100;
const UNSPACED = "\\u0E01-\\u0E4E\\u3041-\\u30FA\\u30FC\\u3400-\\u9FFF\\uAC00-\\uD7A3";
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const LETTERS = `(?:(?![${UNSPACED}])[\\p{Alphabetic}\\p{N}])+`;
const RUNS = new RegExp(`(?=[\\p{Alphabetic}\\p{N}])[${UNSPACED}]+|${LETTERS}(?:[./_-]${LETTERS})*`, "gu");

/** @param {string} text */
function withoutAccents(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036F]/g, "").normalize("NFC");
}

/**
 * Letter by letter, since a word's last sigma would otherwise differ from the index's.
 * @param {string} text
 */
function lowered(text) {
  return [...text].slice(0, LONGEST_TERM).map((letter) => letter.toLowerCase()).join("");
}

/**
 * @param {string} text
 * @returns {Token[]}
 */
function tokenize(text) {
  const plain = withoutAccents(text);
  let end = 0;
  return [...plain.matchAll(RUNS)].flatMap(({ 0: run, index }) => {
    const before = plain.slice(end, index);
    const sigil = ["--", "#", "@"].find((sigil) => before.endsWith(sigil) && (end === 0 || before.length > sigil.length || sigil === "#"));
    end = index + run.length;
    if (!IS_UNSPACED.test(run)) return [withPieces(run, sigil ?? "")];
    return [...run].map((_, at) => ({ term: run.slice(at, at + 2), sigil: "", pieces: [] }));
  });
}

/**
 * Cuts at paths and domains, but not at the dots of a version. Then at hyphens and underscores. Then at humps.
 * @param {string} written
 * @param {string} sigil
 * @returns {Token}
 */
function withPieces(written, sigil) {
  const identifier = written.replace(/^v(?=\d+\.)/i, "");
  const humps = identifier.includes(".") ? /(?<=[^A-Z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=\d)/ : /(?<=[^A-Z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z]{2})/;
  const pieces = [/\/|(?<!\d)\.|\.(?!\d)/, /[-_]/, humps].map((cut) => identifier.split(cut)).find((pieces) => pieces.length > 1) ?? [];
  return { term: lowered(identifier), sigil, pieces: pieces.map((piece) => withPieces(piece, "")) };
}
