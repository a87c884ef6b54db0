// Makes a card answer the query: its matches are marked, and the release that was asked for comes first.

import { all, escapeRegExp, make } from "../shared/dom.js";
import { IS_UNSPACED, withoutAccents } from "./tokens.js";
/** @import { Results } from "./results.js" */

/**
 * A release in a card's head, with the number and authors that the change has there if they differ from the card's.
 * @typedef {{ link: HTMLElement, credit: Element | null }} Appearance
 */

/**
 * Marks a card and orders its releases. The first one is what Enter opens.
 * @param {DocumentFragment} card
 * @param {Results} results
 * @returns {{ releases: Appearance[], bestWording: HTMLElement | undefined }}
 */
export function fitCard(card, { ranking, placeOnCard }) {
  highlight(card, ranking.terms);
  const bestWording = keepMatchingWordings(card);
  const wordingLink = bestWording?.querySelector(".context a");
  const matchesOwnCredit = card.querySelector(".meta mark") !== null;
  /** @param {Appearance} release */
  const hasMatch = ({ link, credit }) => {
    if (wordingLink) return pageOf(link) === pageOf(wordingLink);
    return Boolean(link.querySelector("mark") || (!matchesOwnCredit && credit?.querySelector("mark")));
  };

  const written = appearancesIn(card);
  const releases = written.toSorted(
    (a, b) => placeOnCard(pageOf(a.link)) - placeOnCard(pageOf(b.link)) || Number(hasMatch(b)) - Number(hasMatch(a)),
  );
  if (releases[0] !== written[0]) {
    const placeholder = document.createTextNode("");
    written[0].link.before(placeholder);
    placeholder.replaceWith(
      ...releases.flatMap(({ link, credit }) => (credit ? [link, " ", credit, " "] : [link, " "])),
    );
  }
  if (wordingLink && releases.length && hasMatch(releases[0])) {
    releases[0].link.setAttribute("href", wordingLink.getAttribute("href") ?? "");
  }
  return { releases, bestWording };
}

/** @param {Element} link */
function pageOf(link) {
  return link.getAttribute("href")?.split("#")[0] ?? "";
}

/**
 * @param {DocumentFragment} card
 * @returns {Appearance[]}
 */
function appearancesIn(card) {
  return all(".head > a:not(.pr)", card).map((link) => {
    const next = link.nextElementSibling;
    return { link, credit: next?.matches(".as") ? next : null };
  });
}

/**
 * Marks the terms where they start a word or a hump: `size` in `PodSize`, but not in `resize`.
 * @param {Node} card
 * @param {string[]} terms
 */
export function highlight(card, terms) {
  const longestFirst = terms
    .filter((term) => term.length > 1 || IS_UNSPACED.test(term))
    .sort((a, b) => b.length - a.length);
  if (!longestFirst.length) return;
  const pattern = new RegExp(longestFirst.map(escapeRegExp).join("|"), "g");
  for (const node of textNodesIn(card)) {
    const isBadge = node.parentElement?.matches(".head b");
    if (isBadge) continue;
    const text = node.data;
    // One character for each of the text's, so that a place in the one is the same place in the other.
    const plain = text.replace(/[^ -~]|[A-Z]/g, (letter) => withoutAccents(letter).toLowerCase()[0] ?? " ");
    // From the end, since each mark cuts the node short.
    for (const { 0: found, index } of [...plain.matchAll(pattern)].reverse()) {
      const isInsideWord = index > 0 && /^[A-Za-z][a-z]|^\d\d/.test(text.slice(index - 1, index + 1));
      if (isInsideWord) continue;
      const marked = node.splitText(index);
      marked.splitText(found.length);
      marked.replaceWith(make("mark", {}, marked.data));
    }
  }
}

/** @param {Node} parent */
function textNodesIn(parent) {
  const walker = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  return nodes;
}

/** @param {ParentNode} part */
function markedTerms(part) {
  return [...new Set(all("mark", part).map((mark) => mark.textContent?.toLowerCase() ?? ""))];
}

/**
 * A card comes with the change's wordings in other releases.
 * One stays only if it matches a term that nothing above it does.
 * @param {DocumentFragment} card
 * @returns {HTMLElement | undefined} The one that matches best, if it beats the card's own text.
 */
function keepMatchingWordings(card) {
  const wordings = all(".wording", card);
  wordings.forEach((wording) => wording.remove());
  let best;
  let mostMarked = markedTerms(card).join("").length;
  for (const wording of wordings) {
    const above = markedTerms(card);
    const own = markedTerms(wording);
    if (own.every((term) => above.includes(term))) continue;
    card.append(wording);
    if (own.join("").length <= mostMarked) continue;
    best = wording;
    mostMarked = own.join("").length;
  }
  return best;
}
