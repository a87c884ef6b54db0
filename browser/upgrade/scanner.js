// Finds names in a text in one pass, as src/uses/scanner.rs does.
//
// Each pattern is filed under the hash of its longest word: `--spool-dir` under that of `spool`. The pass only
// hashes the text's words, and compares strings where a pattern has that hash.

/** @import { Needle } from "./files.js" */
/** @import { AffectedName } from "./impacts.js" */

/**
 * A text to look for. One that is only a companion or an owner has no `uses`.
 * @typedef {object} Pattern
 * @property {string} text
 * @property {number} wordEnd Where in it the word ends under which it is filed.
 * @property {{ name: AffectedName, needle: Needle }[]} uses
 */
/** @typedef {{ pattern: Pattern, start: number, line: number, lineStart: number }} Occurrence */
/**
 * @typedef {object} Scan
 * @property {Map<AffectedName, Set<number>>} linesByName
 * @property {Set<string>} seen The texts of the patterns that were found.
 */

const HASH_MASK = (1 << 20) - 1;
const LINE_FEED = 10;
/** By character code: 1 for letters, digits and `_` of ASCII. */
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
/** `#[derive]` and `#define` are code. */
const COMMENT_OPENING = /[ \t]*(\/\/|#[ \t#-])/y;

/**
 * @param {number} hash That of the word so far.
 * @param {number} code Its next character.
 */
function hashWith(hash, code) {
  return (Math.imul(hash, 31) + code) & HASH_MASK;
}

export class Scanner {
  /** @type {Map<string, Pattern>} */
  byText = new Map();
  /** @type {Map<number, Pattern[]>} */
  byHash = new Map();
  /** 1 at each key of `byHash`. Most words have no pattern, and an array says so much sooner than a map. */
  hasPatterns = new Uint8Array(HASH_MASK + 1);

  /** @param {AffectedName[]} names */
  constructor(names) {
    for (const name of names) {
      for (const needle of name.needles) {
        this.patternOf(needle.text).uses.push({ name, needle });
        if (needle.companion) this.patternOf(needle.companion);
      }
      for (const owner of name.owners) this.patternOf(owner);
    }
  }

  /**
   * Files the pattern if it is new.
   * @param {string} text
   */
  patternOf(text) {
    const known = this.byText.get(text);
    if (known) return known;
    const [longest] = [...text.matchAll(/\w+/g)].sort((a, b) => b[0].length - a[0].length);
    const word = longest?.[0] ?? "";
    const hash = [...word].reduce((hash, letter) => hashWith(hash, letter.charCodeAt(0)), 0);
    /** @type {Pattern} */
    const pattern = { text, wordEnd: (longest?.index ?? 0) + word.length, uses: [] };
    this.byText.set(text, pattern);
    this.byHash.set(hash, [...(this.byHash.get(hash) ?? []), pattern]);
    this.hasPatterns[hash] = 1;
    return pattern;
  }

  /**
   * @param {string} text
   * @returns {Scan}
   */
  scan(text) {
    const seen = new Set();
    const hits = [];
    for (const { pattern, start, line, lineStart } of this.occurrences(text)) {
      const end = start + pattern.text.length;
      const before = text.slice(Math.max(lineStart, start - 2), start);
      const after = text.slice(end, end + 3);
      if (opensComment(text, lineStart) || !standsAlone(before, pattern.text, after)) continue;
      seen.add(pattern.text);
      for (const { name, needle } of pattern.uses) {
        if (standsIn(needle.place, before, after)) hits.push({ name, line, companion: needle.companion });
      }
    }
    // A companion may come later in the text than the needle that needs it.
    const linesByName = new Map();
    for (const { name, line, companion } of hits) {
      if (!companion || seen.has(companion)) linesByName.set(name, (linesByName.get(name) ?? new Set()).add(line));
    }
    return { seen, linesByName };
  }

  /**
   * Each place that has the text of a pattern, whatever stands around it.
   * @param {string} text
   */
  occurrences(text) {
    const { byHash, hasPatterns } = this;
    /** @type {Occurrence[]} */
    const found = [];
    let line = 1;
    let lineStart = 0;
    let hash = 0;
    // The end of the text ends a word as a line feed does.
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : LINE_FEED;
      if (code < IN_WORD.length && IN_WORD[code]) {
        hash = hashWith(hash, code);
        continue;
      }
      if (hasPatterns[hash]) {
        for (const pattern of byHash.get(hash) ?? []) {
          const start = at - pattern.wordEnd;
          if (start >= lineStart && text.startsWith(pattern.text, start)) {
            found.push({ pattern, start, line, lineStart });
          }
        }
      }
      hash = 0;
      if (code === LINE_FEED) {
        line++;
        lineStart = at + 1;
      }
    }
    return found;
  }
}

/**
 * @param {string} text
 * @param {number} lineStart
 */
function opensComment(text, lineStart) {
  COMMENT_OPENING.lastIndex = lineStart;
  return COMMENT_OPENING.test(text);
}

/**
 * `--spool` is not in `--spool-dir`, nor `apps/v1` in `apps/v1beta1` or `my.apps/v1`.
 * @param {string} before The two characters before the needle, or fewer at the start of a line.
 * @param {string} needle
 * @param {string} after The three after it.
 */
function standsAlone(before, needle, after) {
  const continuesWord = (/\w$/.test(before) && /^[\w-]/.test(needle)) || /\w-$/.test(before);
  const hasMoreHyphens = before.endsWith("-") && needle.startsWith("-");
  const continuesDomain = /\w\.$/.test(before) && needle.includes("/");
  const goesOn = /^-?\w/.test(after) && /\w$/.test(needle);
  return !(continuesWord || hasMoreHyphens || continuesDomain || goesOn);
}

/**
 * `Place` in src/uses/needles.rs has examples.
 * @param {Needle["place"]} place
 * @param {string} before
 * @param {string} after
 */
function standsIn(place, before, after) {
  if (place === "anywhere") return true;
  const isKey = /^["']? ?[:=]/.test(after);
  if (place === "key") return isKey && !before.endsWith("-");
  if (place === "argument") return after.startsWith("=") && /([(,]|, | {2})$/.test(before);
  if (place === "member") return /(\.|->)$/.test(before);
  if (place === "bare") return /(^|[ \t{])$/.test(before) && /^([,}(]|::)/.test(after);
  const isValue = before === ": " && /^([\r\n]|$)/.test(after);
  const isQuoted = /["']$/.test(before) && /^["']/.test(after);
  return isKey || isValue || isQuoted || /([.=]|::|->)$/.test(before) || after.startsWith("(");
}
