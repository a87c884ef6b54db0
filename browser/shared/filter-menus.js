// The menus of the filters. One fetches its counts only when it is opened, so a plain query needs none of them.

import { addressParameters, goTo, setParameter, setParameterList } from "./address.js";
import { loadData, loadFailure, withIndex } from "./data.js";
import { all, closeWhenLeft, make, one } from "./dom.js";
import {
  ALL_FILTERS,
  RELEASE_FILTERS,
  filterTest,
  menuValues,
  readFilters,
  valuesNamed,
  withoutFilter,
} from "./facets.js";
import { LANGUAGE, t } from "./words.js";
/** @import { DataIndex } from "./data.js" */
/** @import { FacetValue, Filters } from "./facets.js" */
/** @import { Release } from "./releases.js" */

/**
 * Gives the entries that the page would show without filters, and its filters.
 * @typedef {(index: DataIndex) => Promise<{ entries: number[], filters: Filters }>} Unfiltered
 */
/** @typedef {(edit: (params: URLSearchParams) => void) => void} ChangeFilters */
/** @typedef {FacetValue & { count: number }} CountedValue */

const MOST_CHOICES = 100;
/** A longer menu gets a box to find a value. */
const FEW_CHOICES = 12;

/**
 * @param {Unfiltered} unfiltered
 * @param {() => void} changed
 * @returns {() => void} Brings the menus up to date with the address.
 */
export function filterMenus(unfiltered, changed) {
  const menus = /** @type {HTMLDetailsElement[]} */ (all("[data-filters] details"));
  const clear = make("button", { type: "button", class: "quiet", hidden: "" }, t("Clear filters"));
  // The upgrade page has a package and two versions of its own, which are no filters.
  const names = ALL_FILTERS.filter((name) => !document.querySelector(`.picker [name=${name}]`));

  /**
   * Typed filters first become parameters, so that `edit` sees them all: `q=sig:node` gives `sig=node`.
   * @type {ChangeFilters}
   */
  const change = (edit) => {
    const params = addressParameters();
    const { text, filters } = readFilters(params);
    for (const name of names) setParameterList(params, name, filters.get(name) ?? []);
    setParameter(params, "q", text);
    const input = /** @type {HTMLInputElement} */ (one("main input[name=q]"));
    input.value = text;
    edit(params);
    goTo(params);
    changed();
  };

  /** @param {HTMLDetailsElement} menu */
  async function fill(menu) {
    const name = menu.dataset.facet;
    /** @type {(index: DataIndex) => Promise<HTMLElement[]>} */
    const load = (index) => (name ? facetMenu(index, name, unfiltered, change) : rangeMenu(index, change));
    const content = await withIndex(load).catch(() => [loadFailure()]);
    menu.lastElementChild?.replaceChildren(...content);
  }

  for (const menu of menus) {
    menu.addEventListener("toggle", () => {
      if (menu.open) fill(menu);
      else menu.lastElementChild?.replaceChildren();
    });
    closeWhenLeft(menu);
  }
  addEventListener("popstate", () => menus.forEach((menu) => (menu.open = false)));
  clear.addEventListener("click", () => change((params) => names.forEach((name) => params.delete(name))));
  one("[data-filters]").append(clear);

  return () => {
    const { filters } = readFilters(addressParameters());
    for (const menu of menus) {
      const name = menu.dataset.facet;
      one("summary", menu).dataset.chosen = name ? (filters.get(name) ?? []).join(", ") : rangeLabel(filters);
    }
    clear.hidden = !names.some((name) => filters.has(name));
  };
}

/**
 * How many of `entries` each value of one filter would leave, with the other filters as they are.
 * @param {DataIndex} index
 * @param {string} name
 * @param {number[]} entries
 * @param {Filters} filters
 * @returns {Promise<CountedValue[]>}
 */
async function countValues(index, name, entries, filters) {
  const others = withoutFilter(filters, name);
  const left = new Set(entries.filter(await filterTest(index, others)));
  const values = await menuValues(index, name, others);
  return values.map((value) => ({ ...value, count: value.entries.filter((entry) => left.has(entry)).length }));
}

/**
 * A checkbox with a count for each value of a filter.
 * @param {DataIndex} index
 * @param {string} name
 * @param {Unfiltered} unfiltered
 * @param {ChangeFilters} change
 */
async function facetMenu(index, name, unfiltered, change) {
  const { entries, filters } = await unfiltered(index);
  const counted = await countValues(index, name, entries, filters);
  const words = filters.get(name) ?? [];
  const chosen = new Set(
    RELEASE_FILTERS.includes(name) ? words : words.flatMap((word) => valuesNamed(counted, word)).map(({ key }) => key),
  );
  const values = counted.filter(({ key, count }) => count || chosen.has(key));
  if (name !== "series") {
    values.sort((a, b) => Number(chosen.has(b.key)) - Number(chosen.has(a.key)) || b.count - a.count);
  }

  /** @param {CountedValue} value */
  const choice = ({ key, name: label, count }) => {
    const box = make("input", { type: "checkbox", value: key });
    box.checked = chosen.has(key);
    box.addEventListener("change", () => {
      if (box.checked) chosen.add(key);
      else chosen.delete(key);
      change((params) => setParameterList(params, name, [...chosen]));
    });
    return make("label", {}, box, make("span", {}, label), make("small", {}, count.toLocaleString(LANGUAGE)));
  };
  const list = make("div");
  const finder = make("input", { type: "text", placeholder: t("Find"), "aria-label": t("Find") });
  const draw = () => {
    const found = values.filter((value) => value.name.toLowerCase().includes(finder.value.toLowerCase()));
    list.replaceChildren(...found.slice(0, MOST_CHOICES).map(choice));
    if (!found.length) list.append(make("p", {}, t("None among these results")));
    if (found.length > MOST_CHOICES) {
      list.append(make("p", {}, t("and {count} more", { count: found.length - MOST_CHOICES })));
    }
  };
  finder.addEventListener("input", draw);
  draw();
  return values.length > FEW_CHOICES ? [finder, list] : [list];
}

/**
 * "from 1.2 to 1.4".
 * @param {Filters} filters
 */
function rangeLabel(filters) {
  const from = filters.get("from")?.join(", ");
  const to = filters.get("to")?.join(", ");
  const ends = [from && t("from {version}", { version: from }), to && t("to {version}", { version: to })];
  return ends.filter(Boolean).join(" ");
}

/**
 * The two ends of a range of versions.
 * @param {DataIndex} index
 * @param {ChangeFilters} change
 */
async function rangeMenu(index, change) {
  const { filters } = readFilters(addressParameters());
  /** @type {Release[]} */
  const releases = await loadData(index.releases);
  const offered = releases.filter((release) => filters.get("package")?.includes(release.package) ?? true);
  const packages = Map.groupBy(offered, (release) => release.package);
  return Object.entries({ from: t("From"), to: t("To") }).map(([end, label]) => {
    const select = make("select", {}, new Option(t("any"), ""));
    for (const [name, own] of packages) {
      const options = own.toReversed().map((release) => new Option(release.version));
      select.append(...(packages.size > 1 ? [make("optgroup", { label: name }, ...options)] : options));
    }
    const chosen = filters.get(end)?.[0] ?? "";
    // A typed end may be a series, or a version that was never released.
    if (![...select.options].some((option) => option.value === chosen)) select.add(new Option(chosen), 1);
    select.value = chosen;
    select.addEventListener("change", () => {
      // A version means something only within its package.
      const packageName = select.selectedOptions[0].closest("optgroup")?.label;
      change((params) => {
        setParameter(params, end, select.value);
        if (packageName) params.set("package", packageName);
      });
    });
    return make("label", {}, make("span", {}, label), select);
  });
}
