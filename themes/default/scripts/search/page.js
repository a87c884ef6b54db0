// The search page. All its state is in the address, and the reader's place in the list is in the history.

const FIRST_RESULTS = 10;
const FURTHER_RESULTS = 30;

/** @param {HTMLElement} page */
function searchPage(page) {
  const input = /** @type {HTMLInputElement} */ (one("input[name=q]", page));
  const [list, status, more, tips] = ["[data-results]", "[role=status]", "[data-more]", "[data-tips]"].map((selector) => one(selector, page));
  const orders = { "": t("Best match first"), newest: t("Newest version first"), oldest: t("Oldest version first") };
  const order = make("select", { class: "order", "aria-label": t("Order") }, ...Object.entries(orders).map(([key, name]) => new Option(name, key)));
  const asked = () => readFilters(new URLSearchParams(location.search));
  /** @type {Results | undefined} */
  let shown;
  let turn = 0;

  /**
   * @param {"loading" | "done" | "error"} state
   * @param {(Node | string)[]} [message]
   */
  function setState(state, message) {
    list.dataset.state = state;
    all("[data-more] + .notice", page).forEach((failure) => failure.remove());
    if (!message) return;
    status.replaceChildren(...message);
    more.hidden = !shown?.hasMore;
    tips.hidden = state === "error" || list.firstChild !== null;
  }

  /**
   * @param {Results} results
   * @param {DocumentFragment[]} cards
   */
  function append(results, cards) {
    for (const card of cards) {
      fitCard(card, results);
      // Of a long passage, only the paragraphs that matched.
      for (const block of all(".passage:has(mark) > :not(:has(mark))", card)) block.hidden = true;
      enhance(card);
      list.append(make("li", { "data-result": "" }, card));
    }
  }

  const updateMenus = filterMenus(async (index) => {
    const { text, filters } = asked();
    return { entries: await (await Results.of(index, text, new Map())).allEntries(), filters };
  }, search);

  async function search() {
    const [own, { text, filters }, place] = [++turn, asked(), history.state?.place];
    order.value = new URLSearchParams(location.search).get("sort") ?? "";
    updateMenus();
    setState("loading");
    const load = async (/** @type {DataIndex} */ index) => {
      const results = await Results.of(index, text, filters, order.value);
      const [cards, unknown] = await Promise.all([results.next(place?.count ?? FIRST_RESULTS), unknownValues(index, filters)]);
      return { results, cards, unknown };
    };
    const found = text || filters.size ? await withIndex(load).catch(() => null) : undefined;
    if (own !== turn) return;
    list.replaceChildren();
    shown = found?.results;
    if (!found) return found === null ? setState("error", [loadFailure()]) : setState("done", []);
    append(found.results, found.cards);
    setState("done", [found.results.summary, ...found.unknown.map((sentence) => make("span", { class: "notice" }, sentence))]);
    if (place) scrollTo(0, place.top);
  }

  async function showMore() {
    const [own, results] = [turn, shown];
    if (!results || list.dataset.state === "loading") return;
    setState("loading");
    const cards = await results.next(FURTHER_RESULTS).catch(() => null);
    if (own !== turn) return;
    append(results, cards ?? []);
    setState(cards ? "done" : "error", [results.summary]);
    if (!cards) more.after(loadFailure());
  }

  one("[data-filters]", page).append(order);
  order.addEventListener("change", () => {
    const params = new URLSearchParams(location.search);
    if (order.value) params.set("sort", order.value);
    else params.delete("sort");
    goTo(params, true);
    search();
  });
  more.addEventListener("click", showMore);
  list.addEventListener("click", () => history.replaceState({ place: { count: list.children.length, top: scrollY } }, ""));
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

all("[data-search]").forEach(searchPage);
