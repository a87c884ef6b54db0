// The list that drops from the search box as one types.

const QUICK_RESULTS = 6;

/** @param {HTMLElement} form */
function quickSearch(form) {
  const input = /** @type {HTMLInputElement} */ (one("input", form));
  const list = make("div", { id: "cb-quick", class: "quick", role: "listbox", "aria-label": "Results", hidden: "" });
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
    const { items, footer } = await withIndex(async (index) => {
      const results = await Results.of(index, text, filters);
      const cards = (await results.next(QUICK_RESULTS)).slice(0, QUICK_RESULTS);
      return { items: cards.map((card) => quickItem(card, results.ranking.terms)), footer: cards.length ? `${results.total}: show all` : "No results" };
    }).catch(() => ({ items: /** @type {HTMLAnchorElement[]} */ ([]), footer: "The notes could not be loaded. Try again" }));
    if (own !== turn) return;
    items.push(make("a", { href: `${ROOT}search.html?${params}` }, footer));
    items.forEach((item, at) => Object.assign(item, { id: `cb-quick-${at}`, role: "option", tabIndex: -1 }));
    list.replaceChildren(...items);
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
    if (list.hidden || event.isComposing) return;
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
 * @param {string[]} terms
 */
function quickItem(card, terms) {
  const labels = [...all(".head > a", card).slice(0, 3), ...all(".meta .pr", card).slice(0, 2)];
  const whole = all(".context, .text", card).map((part) => part.textContent).join(" ");
  const first = Math.min(...terms.map((term) => whole.toLowerCase().indexOf(term)).filter((at) => at >= 0));
  const start = Number.isFinite(first) && first > 80 ? whole.lastIndexOf(" ", first - 30) + 1 : 0;
  const text = make("span", {}, (start ? "… " : "") + whole.slice(start, start + 240));
  const item = make("a", { href: labels[0]?.getAttribute("href") ?? "" }, make("small", {}, labels.map((label) => label.textContent).join(" · ")), text);
  highlight(item, terms);
  return item;
}
