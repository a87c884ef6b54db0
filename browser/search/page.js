// The search page. All its state is in the address, and the reader's place in the list is in the history.

import { addressParameters, goTo, keepInAddress, setParameter } from "../shared/address.js";
import { enhance } from "../shared/copy.js";
import { loadFailure, withIndex } from "../shared/data.js";
import { all, arrowStep, make, one } from "../shared/dom.js";
import { readFilters } from "../shared/facets.js";
import { filterMenus } from "../shared/filter-menus.js";
import { t } from "../shared/words.js";
import { searchAllLinks } from "./all-projects.js";
import { fitCard } from "./cards.js";
import { filterHints } from "./filter-hints.js";
import { findResults } from "./results.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Unfiltered } from "../shared/filter-menus.js" */
/** @import { Results } from "./results.js" */

const FIRST_RESULTS = 10;
const FURTHER_RESULTS = 30;

export class SearchPage {
  /** @type {Results | undefined} */
  shown;
  /** Counts the searches, so that a slow one does not replace the results of a later one. */
  latestSearch = 0;

  /** @param {HTMLElement} page */
  constructor(page) {
    this.page = page;
    this.input = /** @type {HTMLInputElement} */ (one("input[name=q]", page));
    this.list = one("[data-results]", page);
    this.status = one("[role=status]", page);
    this.moreButton = one("[data-more]", page);
    this.tips = one("[data-tips]", page);
    this.updateMenus = filterMenus(unfilteredResults, () => this.search());
    this.order = orderMenu(() => this.search());
    one("[data-filters]", page).append(this.order);

    this.moreButton.addEventListener("click", () => this.showMore());
    this.list.addEventListener("click", () =>
      history.replaceState({ place: { count: this.list.children.length, top: scrollY } }, ""),
    );
    addEventListener("keydown", (event) => this.moveFocus(event));
    keepInAddress(this.input, () => this.search());
    // A reader who comes with a query is here to read, and a phone's keyboard would cover the results.
    if (!this.input.value) this.input.focus();
  }

  async search() {
    const thisSearch = ++this.latestSearch;
    const { text, filters } = readFilters(addressParameters());
    /** @type {{ count: number, top: number } | undefined} Where the reader was, if they came back from a result. */
    const place = history.state?.place;
    this.order.value = addressParameters().get("sort") ?? "";
    this.updateMenus();
    this.setState("loading");
    /** @param {DataIndex} index */
    const load = async (index) => {
      const results = await findResults(index, text, filters, this.order.value);
      const [cards, hints] = await Promise.all([
        results.next(place?.count ?? FIRST_RESULTS),
        filterHints(index, filters),
      ]);
      return { results, cards, hints };
    };
    const isAsked = text || filters.size;
    const found = isAsked ? await withIndex(load).catch(() => undefined) : undefined;
    if (thisSearch !== this.latestSearch) return;

    this.list.replaceChildren();
    this.shown = found?.results;
    if (!isAsked) return this.setState("done", []);
    if (!found) return this.setState("error", [loadFailure()]);
    this.append(found.results, found.cards);
    this.setState("done", [
      found.results.summary,
      ...searchAllLinks(addressParameters()),
      ...found.hints.map((hint) => make("span", { class: "notice" }, hint)),
    ]);
    if (place) scrollTo(0, place.top);
  }

  async showMore() {
    const { shown, latestSearch } = this;
    if (!shown || this.list.dataset.state === "loading") return;
    this.setState("loading");
    const cards = await shown.next(FURTHER_RESULTS).catch(() => undefined);
    if (latestSearch !== this.latestSearch) return;
    this.append(shown, cards ?? []);
    this.setState(cards ? "done" : "error", [shown.summary]);
    if (!cards) this.moreButton.after(loadFailure());
  }

  /**
   * @param {Results} results
   * @param {DocumentFragment[]} cards
   */
  append(results, cards) {
    for (const card of cards) {
      fitCard(card, results);
      // Of a long passage, only the paragraphs that matched.
      for (const block of all(".passage:has(mark) > :not(:has(mark))", card)) block.hidden = true;
      enhance(card);
      this.list.append(make("li", { "data-result": "" }, card));
    }
  }

  /**
   * @param {"loading" | "done" | "error"} state
   * @param {(Node | string)[]} [message] Without one, the last message stays.
   */
  setState(state, message) {
    this.list.dataset.state = state;
    all("[data-more] + .notice", this.page).forEach((failure) => failure.remove());
    if (!message) return;
    this.status.replaceChildren(...message);
    this.moreButton.hidden = !this.shown?.hasMore;
    this.tips.hidden = state === "error" || this.list.hasChildNodes();
  }

  /**
   * The arrow keys lead from the box, or from the top of a page with no focus, through the results.
   * @param {KeyboardEvent} event
   */
  moveFocus(event) {
    const step = arrowStep(event);
    if (!step) return;
    const stops = [this.input, ...all("[data-result] > .head > a:first-of-type", this.list)];
    const focused = document.activeElement === document.body && !scrollY ? this.input : document.activeElement;
    const current = stops.findIndex((stop) => (stop.closest("[data-result]") ?? stop).contains(focused));
    if (current < 0) return;
    event.preventDefault();
    stops[current + step]?.focus();
  }
}

/** @type {Unfiltered} */
async function unfilteredResults(index) {
  const { text, filters } = readFilters(addressParameters());
  const results = await findResults(index, text, new Map());
  return { entries: await results.allEntries(), filters };
}

/** @param {() => void} changed */
function orderMenu(changed) {
  const options = [
    new Option(t("Best match first"), ""),
    new Option(t("Newest version first"), "newest"),
    new Option(t("Oldest version first"), "oldest"),
  ];
  const menu = make("select", { class: "order", "aria-label": t("Order") }, ...options);
  menu.addEventListener("change", () => {
    const params = addressParameters();
    setParameter(params, "sort", menu.value);
    goTo(params);
    changed();
  });
  return menu;
}
