// The menus of the filters. One fetches its counts only when it is opened, so a plain query needs none of them.

const MOST_CHOICES = 100;
const FEW_CHOICES = 12;

/**
 * @param {(index: DataIndex) => Promise<{ entries: number[], filters: Filters }>} unfiltered What is found before any filter.
 * @param {() => void} changed
 * @returns {() => void} Brings the menus up to date with the address.
 */
function filterMenus(unfiltered, changed) {
  const menus = /** @type {HTMLDetailsElement[]} */ (all("[data-filters] details"));
  const clear = make("button", { type: "button", class: "quiet", hidden: "" }, "Clear filters");
  /** @type {(menu: HTMLElement) => string[]} */
  const namesOf = (menu) => (menu.dataset.facet ? [menu.dataset.facet] : ["from", "to"]);

  /** @param {(params: URLSearchParams) => void} edit */
  function change(edit) {
    const params = new URLSearchParams(location.search);
    edit(params);
    goTo(params, true);
    changed();
  }

  /** @param {HTMLDetailsElement} menu */
  async function fill(menu) {
    const name = menu.dataset.facet;
    const content = await withIndex(async (index) => (name ? choices(index, name, unfiltered, change) : range(index, change))).catch(() => [loadFailure()]);
    menu.lastElementChild?.replaceChildren(...content);
  }

  for (const menu of menus) {
    menu.addEventListener("toggle", () => {
      if (menu.open) fill(menu);
      else menu.lastElementChild?.replaceChildren();
    });
    menu.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      menu.open = false;
      one("summary", menu).focus();
    });
  }
  /** @param {Event} event */
  const closeOthers = (event) => menus.forEach((menu) => (menu.open &&= event.composedPath().includes(menu)));
  addEventListener("click", closeOthers);
  addEventListener("focusin", closeOthers);
  addEventListener("popstate", closeOthers);
  clear.addEventListener("click", () => change((params) => menus.flatMap(namesOf).forEach((name) => params.delete(name))));
  one("[data-filters]").append(clear);

  return () => {
    const params = new URLSearchParams(location.search);
    for (const menu of menus) {
      one("summary", menu).dataset.chosen = namesOf(menu).flatMap((name) => params.getAll(name)).join(menu.dataset.facet ? ", " : " to ");
    }
    clear.hidden = menus.every((menu) => !one("summary", menu).dataset.chosen);
  };
}

/**
 * A checkbox with a count for each value of a filter.
 * @param {DataIndex} index
 * @param {string} name
 * @param {Parameters<typeof filterMenus>[0]} unfiltered
 * @param {(edit: (params: URLSearchParams) => void) => void} change
 */
async function choices(index, name, unfiltered, change) {
  const { entries, filters } = await unfiltered(index);
  /** @type {(key: string) => boolean} */
  const isChosen = (key) => new URLSearchParams(location.search).has(name, key);
  const values = (await countValues(index, name, entries, filters)).filter(({ key, count }) => count || isChosen(key));
  if (name !== "series") values.sort((a, b) => Number(isChosen(b.key)) - Number(isChosen(a.key)) || b.count - a.count);

  /** @param {FacetValue & { count: number }} value */
  const choice = ({ key, name: label, count }) => {
    const box = make("input", { type: "checkbox", value: key });
    box.checked = isChosen(key);
    box.addEventListener("change", () => change((params) => params[box.checked ? "append" : "delete"](name, key)));
    return make("label", {}, box, make("span", {}, label), make("small", {}, count.toLocaleString("en")));
  };
  const list = make("div");
  const narrow = make("input", { type: "text", placeholder: "Find", "aria-label": `Find a ${name}` });
  const draw = () => {
    const shown = values.filter((value) => value.name.toLowerCase().includes(narrow.value.toLowerCase()));
    list.replaceChildren(...(shown.length ? shown.slice(0, MOST_CHOICES).map(choice) : [make("p", {}, "None among these results")]));
  };
  narrow.addEventListener("input", draw);
  draw();
  return values.length > FEW_CHOICES ? [narrow, list] : [list];
}

/**
 * The two ends of a range of versions.
 * @param {DataIndex} index
 * @param {(edit: (params: URLSearchParams) => void) => void} change
 */
async function range(index, change) {
  const params = new URLSearchParams(location.search);
  /** @type {Release[]} */
  const releases = await loadData(index.releases);
  const wanted = releases.filter((release) => !params.has("package") || params.has("package", release.package));
  const versions = [...new Set(wanted.map((release) => release.version))].reverse();
  return Object.entries({ from: "From", to: "To" }).map(([name, label]) => {
    const select = make("select", {}, new Option("any", ""), ...versions.map((version) => new Option(version)));
    select.value = params.get(name) ?? "";
    select.addEventListener("change", () => change((params) => (select.value ? params.set(name, select.value) : params.delete(name))));
    return make("label", {}, make("span", {}, label), select);
  });
}
