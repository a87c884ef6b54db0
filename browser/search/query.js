// Reads what a reader typed, once its filters have been taken out.

import { QUERY_PART, hasOneHyphen, readFilters } from "../shared/facets.js";

/**
 * `spool cache OR proxy -test` has the text `spool`, one choice between `cache` and `proxy`, and excludes `test`.
 * @typedef {object} Query
 * @property {string} text The words that must all be there.
 * @property {string[][]} choices Of each list, one word or phrase must be there.
 * @property {string[]} excluded Words, phrases and filters.
 */

/** `https://example.org/o/r/pull/12/files`, `o/r#12`, `PR #12` and `!12`, which all ask for `#12`. */
const PULL_REQUEST =
  /(?:\S+\/(?:pulls?|merge_requests|issues)\/|[\w.-]+\/[\w.-]+#|(?<!\S)(?:!|(?:[pm]r|pull|(?:pull|merge) request) ?[#!]?|issue ?#))(\d+)(?!\.\d)\b\S*/gi;
/** A hash with both digits and letters, or a link to one. The index has its first seven characters. */
const COMMIT = /(?<!\S)(?:\S+\/commits?\/)?(?=\d*[a-f])(?=[a-f]*\d)([\da-f]{7})[\da-f]{0,33}(?!\S)/gi;

/** @param {string} text */
export function filtersIn(text) {
  return readFilters(new URLSearchParams({ q: text })).filters;
}

/** @param {string} part */
export function isPhrase(part) {
  return part.startsWith('"');
}

/**
 * @param {string} typed
 * @returns {Query}
 */
export function readQuery(typed) {
  const text = typed.replace(/[“”„]/g, '"').replace(PULL_REQUEST, "#$1").replace(COMMIT, "$1");
  const parts = text.match(QUERY_PART) ?? [];
  // `cache -test` excludes `test`, but `-test` alone asks for that flag. So does `cache -v`. `*` is every note.
  const asksOnlyForFlags = parts.every((part) => hasOneHyphen(part) && !filtersIn(part.slice(1)).size);
  /** @param {string} part */
  const isExclusion = (part) => !asksOnlyForFlags && /^-(?!-)\S{2}/.test(part);
  const groups = groupAtOr(parts.filter((part) => !isExclusion(part) && part !== "*"));
  return {
    text: groups.filter((group) => group.length === 1).join(" "),
    choices: groups.filter((group) => group.length > 1),
    excluded: parts.filter(isExclusion).map((part) => part.slice(1)),
  };
}

/**
 * `a b OR c` gives `[[a], [b, c]]`.
 * @param {string[]} parts
 */
function groupAtOr(parts) {
  /** @type {string[][]} */
  const groups = [];
  for (let at = 0; at < parts.length; at++) {
    const last = groups.at(-1);
    if (parts[at] !== "OR" || !last) groups.push([parts[at]]);
    else if (++at < parts.length) last.push(parts[at]);
  }
  return groups;
}
