// What a reader typed, less its filters: words that must be there, choices with OR, and words that must not be.

/**
 * @typedef {object} Query
 * @property {string} text The words that must all be there.
 * @property {string[][]} choices Of each list, one word or phrase must be there.
 * @property {string[]} excluded Words, phrases and filters.
 */

/** @param {string} text */
function filtersIn(text) {
  return readFilters(new URLSearchParams({ q: text })).filters;
}

/**
 * @param {string} typed
 * @param {boolean} hasFilters With filters, `-word` may be the whole query. Without, it is a flag with one hyphen.
 * @returns {Query}
 */
function readQuery(typed, hasFilters) {
  const text = typed
    .replace(/[“”„]/g, '"')
    // A pasted link to a pull request, and `owner/name#12`, ask for its number.
    .replace(/(?:\S+\/(?:pulls?|merge_requests|issues)\/|[\w.-]+\/[\w.-]+#|(?<!\S)!)(\d+)\S*/g, "#$1")
    // The index has the first seven digits of a commit's hash.
    .replace(/(?<!\S)(?:\S+\/commits?\/)?(?=\d*[a-f])(?=[a-f]*\d)([\da-f]{7})[\da-f]{0,33}(?!\S)/gi, "$1");
  const parts = text.match(/(?:-(?:\w+:)?)?"[^"]*"?|\S+/g) ?? [];
  const asksForMore = hasFilters || parts.some((part) => !/^-(?!-)/.test(part) || filtersIn(part.slice(1)).size);
  /** @type {(part: string) => boolean} */
  const isExclusion = (part) => asksForMore && /^-(?!-)\S{2}/.test(part);
  const wanted = parts.filter((part) => !isExclusion(part));

  /** @type {string[][]} */
  const groups = [];
  for (let at = 0; at < wanted.length; at++) {
    const last = groups.at(-1);
    if (wanted[at] !== "OR" || !last) groups.push([wanted[at]]);
    else if (++at < wanted.length) last.push(wanted[at]);
  }
  return {
    text: groups.filter((group) => group.length === 1).join(" "),
    choices: groups.filter((group) => group.length > 1),
    excluded: parts.filter(isExclusion).map((part) => part.slice(1)),
  };
}
