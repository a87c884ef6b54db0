// The search page. All its state is in the address.

const FIRST_RESULTS = 10;
const FURTHER_RESULTS = 30;
const LENIENCIES = { "": "", typo: ", allowing for a typo", partial: " with most of these words" };

/** @param {HTMLElement} page */
function searchPage(page) {
  const input = /** @type {HTMLInputElement} */ (one("input[name=q]", page));
  const [list, status, more, tips] = ["[data-results]", "[role=status]", "[data-more]", "[data-tips]"].map((selector) => one(selector, page));
  const asked = () => readFilters(new URLSearchParams(location.search));
  /** @type {Results | undefined} */
  let shown;
  let turn = 0;

  /**
   * Draws what `load` brings, unless something newer was asked for in the meantime.
   * @param {() => Promise<[Results | undefined, DocumentFragment[]]>} load
   */
  async function draw(load) {
    const own = ++turn;
    list.dataset.state = "loading";
    const [results, cards] = await load().catch(() => []);
    if (own !== turn) return;
    if (!results || results !== shown) list.replaceChildren();
    shown = results;
    list.append(...(cards ?? []).map((card) => resultItem(card, results?.ranking.terms ?? [])));
    const summary = list.firstChild && results ? results.total + LENIENCIES[results.ranking.leniency] : "No results";
    status.replaceChildren(cards ? (results ? summary : "") : loadFailure());
    more.hidden = !results?.hasMore;
    tips.hidden = !cards || cards.length > 0 || list.firstChild !== null;
    list.dataset.state = cards ? "done" : "error";
  }

  const updateMenus = filterMenus(async (index) => {
    const { text, filters } = asked();
    return { entries: await (await Results.of(index, text, new Map())).allEntries(), filters };
  }, search);

  function search() {
    const { text, filters } = asked();
    updateMenus();
    draw(async () => {
      if (!text && !filters.size) return [undefined, []];
      return withIndex(async (index) => {
        const results = await Results.of(index, text, filters);
        return /** @type {[Results, DocumentFragment[]]} */ ([results, await results.next(FIRST_RESULTS)]);
      });
    });
  }

  more.addEventListener("click", () => {
    if (list.dataset.state === "done") draw(async () => [shown, (await shown?.next(FURTHER_RESULTS)) ?? []]);
  });
  page.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [input, ...all("[data-result] > .head > a:first-of-type", list)];
    const current = stops.findIndex((stop) => stop === event.target || stop.closest("[data-result]")?.contains(document.activeElement));
    if (!step || current < 0) return;
    event.preventDefault();
    stops[current + step]?.focus();
  });
  keepInAddress(input, search);
}

/**
 * @param {DocumentFragment} card
 * @param {string[]} terms
 */
function resultItem(card, terms) {
  highlight(card, terms);
  // Another wording of the change is shown only if it has a match that those before it lack.
  /** @type {(part: ParentNode) => string[]} */
  const marksIn = (part) => all("mark", part).map((mark) => mark.textContent?.toLowerCase() ?? "");
  const wordings = all(".wording", card);
  wordings.forEach((wording) => wording.remove());
  for (const wording of wordings) {
    const seen = marksIn(card);
    if (marksIn(wording).some((mark) => !seen.includes(mark))) card.append(wording);
  }
  // Of a long passage, only the paragraphs that matched.
  for (const block of all(".passage:has(mark) > :not(:has(mark))", card)) block.hidden = true;
  enhance(card);
  return make("li", { "data-result": "" }, card);
}

all("[data-search]").forEach(searchPage);
