// Narrows a long list by its text, and the list of names also by state.

import { addressParameters, setParameterList } from "../shared/address.js";
import { all, elementAt, make } from "../shared/dom.js";
import { t } from "../shared/words.js";

const SHORTEST_FILTERED_LIST = 15;

/**
 * Turns a group's "12" into "3 of 12", and back.
 * @param {HTMLElement | null} count
 * @param {HTMLElement} group
 * @param {boolean} isFiltered
 */
function showCount(count, group, isFiltered) {
  if (!count) return;
  const total = (count.dataset.total ??= count.textContent ?? "");
  const shown = all("[data-item]:not([hidden])", group).length;
  count.textContent = isFiltered ? t("{shown} of {total}", { shown, total }) : total;
}

/** @param {HTMLElement} list */
export function filterList(list) {
  const items = all("[data-item]", list);
  const states = /** @type {HTMLInputElement[]} */ (all("[data-states] input"));
  if (items.length < SHORTEST_FILTERED_LIST && !states.length) return;
  const label = list.dataset.filterable ?? "";
  const input = make("input", { type: "text", placeholder: label, "aria-label": label, autocomplete: "off" });
  const status = make("span", { role: "status" });
  /** @type {string[] | undefined} Read at the first key, since most readers never filter. */
  let knownTexts;

  function apply() {
    const texts = (knownTexts ??= items.map((item) => item.textContent?.toLowerCase() ?? ""));
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = states.filter((box) => box.checked).map((box) => box.value);
    const isFiltered = words.length + chosen.length > 0;
    items.forEach((item, at) => {
      const hasState = !chosen.length || chosen.includes(item.dataset.item ?? "");
      item.hidden = !hasState || !words.every((word) => texts[at].includes(word));
    });
    for (const group of all("[data-group]", list)) {
      group.hidden = isFiltered && !group.querySelector("[data-item]:not([hidden])");
      if (group instanceof HTMLDetailsElement) group.open = isFiltered;
      showCount(group.querySelector(":is(h2, h3, h4, h5, h6) > small"), group, isFiltered);
    }
    // A link to a hidden group could only clear the filter.
    for (const link of /** @type {HTMLAnchorElement[]} */ (all(".outline a"))) {
      const group = elementAt(link.hash)?.closest("[data-group]");
      if (!(group instanceof HTMLElement) || !list.contains(group)) continue;
      link.hidden = group.hidden;
      showCount(link.querySelector("small"), group, isFiltered);
    }
    list.classList.toggle("filtered", isFiltered);
    const shown = items.filter((item) => !item.hidden).length;
    status.textContent = isFiltered ? t("{shown} of {total}", { shown, total: items.length }) : "";

    // The states are in the address, to be shared. The text is only in the history, to be there after Back.
    const address = new URL(location.href);
    setParameterList(address.searchParams, "state", chosen);
    history.replaceState({ ...history.state, listFilter: input.value }, "", address);
  }

  /** A link to a note that the filter hides, as from the search box, clears the filter. */
  function revealTarget() {
    const target = elementAt(location.hash);
    if (!target || !list.classList.contains("filtered") || !list.contains(target) || target.checkVisibility()) return;
    input.value = "";
    states.forEach((box) => (box.checked = false));
    apply();
    target.closest("details")?.setAttribute("open", "");
    target.scrollIntoView();
  }

  [input, ...states].forEach((control) => control.addEventListener("input", apply));
  addEventListener("hashchange", revealTarget);
  // There is no `hashchange` if the address has the link's anchor already.
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.href === location.href) revealTarget();
  });
  all("[data-states]").forEach((group) => (group.hidden = false));
  list.before(make("p", { class: "list-filter" }, input, status));

  input.value = history.state?.listFilter ?? "";
  states.forEach((box) => (box.checked = addressParameters().has("state", box.value)));
  if (input.value || states.some((box) => box.checked)) apply();
}
