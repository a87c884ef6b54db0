// Makes a card answer the query: its matches are marked, and the release that was asked for comes first.

/**
 * Marks the terms wherever a word or a hump starts with one.
 * @param {Node} card
 * @param {string[]} terms
 */
function highlight(card, terms) {
  const longestFirst = terms.filter((term) => term.length > 1 || IS_UNSPACED.test(term)).sort((a, b) => b.length - a.length);
  if (!longestFirst.length) return;
  const pattern = new RegExp(longestFirst.map((term) => term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|"), "g");
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  for (const node of nodes) {
    const text = node.data;
    // One character for each of the text's, so that places in the two agree.
    const folded = text.replace(/[^ -~]|[A-Z]/g, (letter) => withoutAccents(letter).toLowerCase()[0] ?? " ");
    for (const { 0: found, index } of [...folded.matchAll(pattern)].reverse()) {
      const isInsideWord = /^[A-Za-z][a-z]|^\d\d/.test(text.slice(index - 1, index + 1)) && index > 0;
      if (isInsideWord || node.parentElement?.matches(".head b")) continue;
      const marked = node.splitText(index);
      marked.splitText(found.length);
      marked.replaceWith(make("mark", {}, marked.data));
    }
  }
}

/** @param {ParentNode} part */
function marksIn(part) {
  return [...new Set(all("mark", part).map((mark) => mark.textContent?.toLowerCase() ?? ""))];
}

/**
 * Keeps those other wordings of a change that have a match which the ones before them lack.
 * @param {DocumentFragment} card
 * @returns {HTMLElement | undefined} The one that matches best, if it beats the card's own.
 */
function keepMatchingWordings(card) {
  const wordings = all(".wording", card);
  wordings.forEach((wording) => wording.remove());
  let [best, bestLength] = [/** @type {HTMLElement | undefined} */ (undefined), marksIn(card).join("").length];
  for (const wording of wordings) {
    const [seen, own] = [marksIn(card), marksIn(wording)];
    if (own.every((mark) => seen.includes(mark))) continue;
    card.append(wording);
    if (own.join("").length > bestLength) [best, bestLength] = [wording, own.join("").length];
  }
  return best;
}

/**
 * A release in a card's head, with the number and authors that the change has there.
 * @typedef {{ link: HTMLElement, credit: Element | null }} Appearance
 */

/**
 * Marks a card and orders its releases. The first one is what Enter opens.
 * @param {DocumentFragment} card
 * @param {Results} results
 * @returns {{ releases: Appearance[], wording: HTMLElement | undefined }}
 */
function fitCard(card, { ranking, pages }) {
  highlight(card, ranking.terms);
  const wording = keepMatchingWordings(card);
  const wordingLink = wording?.querySelector(".context a")?.getAttribute("href");
  const isCreditAsked = card.querySelector(".meta mark") !== null;
  /** @type {(href: string | null | undefined) => string} */
  const pageOf = (href) => href?.split("#")[0] ?? "";
  const releases = all(".head > a:not(.pr)", card).map((link) => ({ link, credit: link.nextElementSibling?.matches(".as") ? link.nextElementSibling : null }));
  /** @type {(release: Appearance) => number} */
  const weight = ({ link, credit }) => {
    const page = pageOf(link.getAttribute("href"));
    const hasMatch = wordingLink ? page === pageOf(wordingLink) : link.querySelector("mark") || (!isCreditAsked && credit?.querySelector("mark"));
    return 2 * Number(pages?.has(page) ?? true) + Number(Boolean(hasMatch));
  };
  const first = releases[0];
  releases.sort((a, b) => weight(b) - weight(a));
  if (releases[0] !== first) {
    const place = document.createTextNode("");
    first.link.before(place);
    place.replaceWith(...releases.flatMap(({ link, credit }) => (credit ? [link, " ", credit, " "] : [link, " "])));
  }
  if (wordingLink && pageOf(wordingLink) === pageOf(releases[0].link.getAttribute("href"))) releases[0].link.setAttribute("href", wordingLink);
  return { releases, wording };
}
