// The list that drops from the search box as one types.

const QUICK_RESULTS = 6;
const QUICK_RELEASES = 5;

/** @param {HTMLElement} form */
function quickSearch(form) {
  const input = /** @type {HTMLInputElement} */ (one("input", form));
  const list = make("div", { id: "cb-quick", class: "quick", role: "listbox", "aria-label": t("Results"), hidden: "" });
  const options = () => /** @type {HTMLAnchorElement[]} */ (all("[role=option]", list));
  let turn = 0;
  let active = -1;

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", String(isOpen));
    activate(-1);
  }

  /** @param {number} place */
  function activate(place) {
    active = place;
    options().forEach((option, at) => option.setAttribute("aria-selected", String(at === place)));
    const option = options()[place];
    option?.scrollIntoView({ block: "nearest" });
    if (option) input.setAttribute("aria-activedescendant", option.id);
    else input.removeAttribute("aria-activedescendant");
  }

  async function search() {
    const own = ++turn;
    const params = new URLSearchParams({ q: input.value });
    const { text, filters } = readFilters(params);
    if (!text && !filters.size) return setOpen(false);
    const footer = (/** @type {string} */ label) => make("a", { href: `${ROOT}search.html?${params}` }, label);
    // What was found for the last key must not pass for an answer, but a quick answer should not make the list flicker.
    list.inert = true;
    activate(-1);
    const slow = setTimeout(() => own === turn && show([footer(t("Searching…"))]), 150);
    const items = await withIndex(async (index) => {
      const results = await Results.of(index, text, filters);
      const [cards, unknown] = await Promise.all([results.next(QUICK_RESULTS), unknownValues(index, filters)]);
      const summary = cards.length ? t("{summary}: show all", { summary: results.summary }) : (unknown[0] ?? results.summary);
      return [...cards.slice(0, QUICK_RESULTS).map((card) => quickItem(card, results)), footer(summary)];
    }).catch(() => [footer(t("The notes could not be loaded. Try again"))]);
    clearTimeout(slow);
    if (own === turn) show(items);
  }

  /** @param {HTMLElement[]} items */
  function show(items) {
    items.forEach((item, at) => Object.assign(item, { id: `cb-quick-${at}`, role: "option", tabIndex: -1 }));
    list.replaceChildren(...items);
    list.inert = false;
    setOpen(document.activeElement === input);
  }

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list" }).setAttribute("aria-controls", list.id);
  form.append(list);
  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", () => setOpen(false));
  // A click on a result must not first close the list by taking the focus.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => input.blur());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (list.hidden || (list.inert && event.key !== "Escape") || event.isComposing) return;
    if (step) activate(Math.max(-1, Math.min(active + step, options().length - 1)));
    else if (event.key === "Escape") setOpen(false);
    else if (event.key === "Enter" && active >= 0) options()[active].click();
    else return;
    event.preventDefault();
  });
  setOpen(false);
  search();
}

/**
 * A card as one link, with its text cut down to where the first match is.
 * @param {DocumentFragment} card
 * @param {Results} results
 */
function quickItem(card, results) {
  const { releases, wording } = fitCard(card, results);
  const { terms } = results.ranking;
  const ownPulls = all(".meta .pr", card).slice(0, 2).map((pull) => pull.textContent);
  const labels = releases.slice(0, QUICK_RELEASES).map(({ link, credit }, at) => {
    // Only the first release has room for its number, which is the note's own unless it has another there.
    const pulls = at > 0 ? [] : credit?.querySelector(".pr") ? all(".pr", credit).map((pull) => pull.textContent) : ownPulls;
    return [link.textContent, ...pulls].join(" ");
  });
  if (releases.length > QUICK_RELEASES) labels.push(t("and {count} more", { count: releases.length - QUICK_RELEASES }));

  const parts = wording ? all(".text", wording) : all(".context, .text", card).filter((part) => !part.closest(".wording"));
  const whole = parts.map((part) => part.textContent).join(" ");
  const first = Math.min(...terms.map((term) => whole.toLowerCase().indexOf(term)).filter((at) => at >= 0));
  const start = Number.isFinite(first) && first > 80 ? whole.lastIndexOf(" ", first - 30) + 1 : 0;
  const text = make("span", {}, (start ? "… " : "") + whole.slice(start, start + 240));
  const item = make("a", { href: releases[0]?.link.getAttribute("href") ?? "" }, make("small", {}, labels.join(" · ")), text);
  highlight(item, terms);
  return item;
}
