// The list that drops from the search box as one types.

import { withIndex } from "../shared/data.js";
import { ROOT, all, arrowStep, make, one } from "../shared/dom.js";
import { readFilters } from "../shared/facets.js";
import { t } from "../shared/words.js";
import { searchAllLinks } from "./all-projects.js";
import { fitCard, highlight } from "./cards.js";
import { filterHints } from "./filter-hints.js";
import { findResults } from "./results.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Appearance } from "./cards.js" */
/** @import { Results } from "./results.js" */

const QUICK_RESULTS = 6;
const QUICK_RELEASES = 5;
const QUICK_PULL_REQUESTS = 2;
/** In milliseconds. An answer that comes sooner replaces the last one without a "Searching…" between them. */
const SLOW_ANSWER = 150;
/** In characters. Where the first match is later than `latestMatch`, the excerpt starts about `lead` before it. */
const EXCERPT = { length: 240, latestMatch: 80, lead: 30 };

export class QuickSearch {
  /** Counts the searches, so that a slow one does not replace the results of a later one. */
  latestSearch = 0;
  /** The option that the arrow keys have reached, or -1. */
  active = -1;

  /** @param {HTMLElement} form */
  constructor(form) {
    this.input = /** @type {HTMLInputElement} */ (one("input", form));
    this.list = make("div", { id: "cb-quick", class: "quick", role: "listbox", "aria-label": t("Results") });
    const { input, list } = this;
    input.role = "combobox";
    input.ariaAutoComplete = "list";
    input.setAttribute("aria-controls", list.id);
    form.append(list);

    input.addEventListener("input", () => this.search());
    input.addEventListener("focus", () => this.search());
    input.addEventListener("blur", () => this.setOpen(false));
    input.addEventListener("keydown", (event) => this.handleKey(event));
    // A click on a result must not first close the list by taking the focus.
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", () => input.blur());
    this.setOpen(false);
    this.search();
  }

  get options() {
    return all("[role=option]", this.list);
  }

  async search() {
    const thisSearch = ++this.latestSearch;
    const params = new URLSearchParams({ q: this.input.value });
    const { text, filters } = readFilters(params);
    if (!text && !filters.size) return this.setOpen(false);
    /** @param {string} label */
    const searchPageLink = (label) => make("a", { href: `${ROOT}search.html?${params}` }, label);
    /** @param {HTMLElement[]} options */
    const showIfLatest = (options) => thisSearch === this.latestSearch && this.show(options);
    /** @param {DataIndex} index */
    const load = async (index) => {
      const results = await findResults(index, text, filters);
      const [cards, hints] = await Promise.all([results.next(QUICK_RESULTS), filterHints(index, filters)]);
      const summary = cards.length
        ? t("{summary}: show all", { summary: results.summary })
        : (hints[0] ?? results.summary);
      const found = cards.slice(0, QUICK_RESULTS).map((card) => quickOption(card, results));
      return [...found, searchPageLink(summary), ...searchAllLinks(params)];
    };
    // The last results stay in view for a moment, but can no longer be chosen.
    this.list.inert = true;
    this.activate(-1);
    const timer = setTimeout(() => showIfLatest([searchPageLink(t("Searching…"))]), SLOW_ANSWER);
    const options = await withIndex(load).catch(() => [searchPageLink(t("The notes could not be loaded. Try again"))]);
    clearTimeout(timer);
    showIfLatest(options);
  }

  /** @param {HTMLElement[]} options */
  show(options) {
    options.forEach((option, at) => Object.assign(option, { id: `cb-quick-${at}`, role: "option", tabIndex: -1 }));
    this.list.replaceChildren(...options);
    this.list.inert = false;
    this.setOpen(document.activeElement === this.input);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.list.hidden = !isOpen;
    this.input.setAttribute("aria-expanded", String(isOpen));
    this.activate(-1);
  }

  /** @param {number} place */
  activate(place) {
    this.active = place;
    this.options.forEach((option, at) => option.setAttribute("aria-selected", String(at === place)));
    const option = this.options[place];
    option?.scrollIntoView({ block: "nearest" });
    if (option) this.input.setAttribute("aria-activedescendant", option.id);
    else this.input.removeAttribute("aria-activedescendant");
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    if (this.list.hidden || event.isComposing) return;
    const step = this.list.inert ? 0 : arrowStep(event);
    if (step) this.activate(Math.max(-1, Math.min(this.active + step, this.options.length - 1)));
    else if (event.key === "Enter" && this.active >= 0) this.options[this.active].click();
    else if (event.key === "Escape") this.setOpen(false);
    else return;
    event.preventDefault();
  }
}

/**
 * A card as one link.
 * @param {DocumentFragment} card
 * @param {Results} results
 */
function quickOption(card, results) {
  const { releases, bestWording } = fitCard(card, results);
  const { terms } = results.ranking;
  const parts = bestWording
    ? all(".text", bestWording)
    : all(".context, .text", card).filter((part) => !part.closest(".wording"));
  const text = excerptOf(parts.map((part) => part.textContent).join(" "), terms);
  const href = releases[0]?.link.getAttribute("href") ?? "";
  const label = [...all(".project", card).map((project) => project.textContent), releasesLabel(card, releases)];
  const option = make("a", { href }, make("small", {}, label.join(" ")), make("span", {}, text));
  highlight(option, terms);
  return option;
}

/**
 * "2.0.0 #2000 · 1.5.1 · and 2 more". There is room only for the pull requests of the first release.
 * @param {DocumentFragment} card
 * @param {Appearance[]} releases
 */
function releasesLabel(card, releases) {
  if (!releases.length) return "";
  const [{ link, credit }, ...others] = releases.slice(0, QUICK_RELEASES);
  const pulls = credit?.querySelector(".pr")
    ? all(".pr", credit)
    : all(".meta .pr", card).slice(0, QUICK_PULL_REQUESTS);
  const labels = [
    [link, ...pulls].map((part) => part.textContent).join(" "),
    ...others.map(({ link }) => link.textContent),
  ];
  if (releases.length > QUICK_RELEASES) labels.push(t("and {count} more", { count: releases.length - QUICK_RELEASES }));
  return labels.join(" · ");
}

/**
 * The part of a text that has the first match.
 * @param {string} text
 * @param {string[]} terms
 */
function excerptOf(text, terms) {
  const places = terms.map((term) => text.toLowerCase().indexOf(term)).filter((at) => at >= 0);
  const firstMatch = places.length ? Math.min(...places) : 0;
  const start = firstMatch > EXCERPT.latestMatch ? text.lastIndexOf(" ", firstMatch - EXCERPT.lead) + 1 : 0;
  return (start ? "… " : "") + text.slice(start, start + EXCERPT.length);
}
