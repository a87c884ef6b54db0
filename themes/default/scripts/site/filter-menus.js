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
  const clear = make("button", { type: "button", class: "quiet", hidden: "" }, t("Clear filters"));
  // The upgrade page has a package and two versions of its own, which are no filters.
  const names = [...TERM_FILTERS, ...RELEASE_FILTERS, "breaking"].filter((name) => !document.querySelector(`.picker [name=${name}]`));

  /** @param {(params: URLSearchParams) => void} edit It finds the typed filters among the others. */
  function change(edit) {
    const params = new URLSearchParams(location.search);
    const { text, filters } = readFilters(params);
    for (const name of names) {
      params.delete(name);
      filters.get(name)?.forEach((value) => params.append(name, value));
    }
    if (text) params.set("q", text);
    else params.delete("q");
    /** @type {HTMLInputElement} */ (one("main input[name=q]")).value = text;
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
    closeWhenLeft(menu);
  }
  addEventListener("popstate", () => menus.forEach((menu) => (menu.open = false)));
  clear.addEventListener("click", () => change((params) => names.forEach((name) => params.delete(name))));
  one("[data-filters]").append(clear);

  return () => {
    const { filters } = readFilters(new URLSearchParams(location.search));
    const [from, to] = ["from", "to"].map((name) => filters.get(name)?.join(", "));
    const ends = [from && t("from {version}", { version: from }), to && t("to {version}", { version: to })];
    for (const menu of menus) {
      one("summary", menu).dataset.chosen = menu.dataset.facet ? (filters.get(menu.dataset.facet) ?? []).join(", ") : ends.filter(Boolean).join(" ");
    }
    clear.hidden = !names.some((name) => filters.has(name));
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
  const counted = await countValues(index, name, entries, filters);
  /** @type {(words: string[]) => string[]} */
  const keysOf = (words) => words.flatMap((word) => (RELEASE_FILTERS.includes(name) ? word : valuesNamed(counted, word).map(({ key }) => key)));
  /** @type {(key: string) => boolean} */
  const isChosen = (key) => chosen.has(key);
  const chosen = new Set(keysOf(readFilters(new URLSearchParams(location.search)).filters.get(name) ?? []));
  const values = counted.filter(({ key, count }) => count || isChosen(key));
  if (name !== "series") values.sort((a, b) => Number(isChosen(b.key)) - Number(isChosen(a.key)) || b.count - a.count);

  /** @param {FacetValue & { count: number }} value */
  const choice = ({ key, name: label, count }) => {
    const box = make("input", { type: "checkbox", value: key });
    box.checked = isChosen(key);
    box.addEventListener("change", () => {
      chosen[box.checked ? "add" : "delete"](key);
      change((params) => {
        params.delete(name);
        chosen.forEach((key) => params.append(name, key));
      });
    });
    return make("label", {}, box, make("span", {}, label), make("small", {}, count.toLocaleString(LANGUAGE)));
  };
  const list = make("div");
  const narrow = make("input", { type: "text", placeholder: t("Find"), "aria-label": t("Find") });
  const draw = () => {
    const shown = values.filter((value) => value.name.toLowerCase().includes(narrow.value.toLowerCase()));
    list.replaceChildren(...(shown.length ? shown.slice(0, MOST_CHOICES).map(choice) : [make("p", {}, t("None among these results"))]));
    if (shown.length > MOST_CHOICES) list.append(make("p", {}, t("and {count} more", { count: shown.length - MOST_CHOICES })));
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
  const { filters } = readFilters(new URLSearchParams(location.search));
  /** @type {Release[]} */
  const releases = await loadData(index.releases);
  const packages = Map.groupBy(releases.filter((release) => filters.get("package")?.includes(release.package) ?? true), (release) => release.package);
  return Object.entries({ from: t("From"), to: t("To") }).map(([name, label]) => {
    const select = make("select", {}, new Option(t("any"), ""));
    for (const [label, group] of packages) {
      const options = group.toReversed().map((release) => new Option(release.version));
      select.append(...(packages.size > 1 ? [make("optgroup", { label }, ...options)] : options));
    }
    const chosen = filters.get(name)?.[0] ?? "";
    // A typed end may be a series, or a version that was never released.
    if (![...select.options].some((option) => option.value === chosen)) select.add(new Option(chosen), 1);
    select.value = chosen;
    select.addEventListener("change", () =>
      change((params) => {
        if (select.value) params.set(name, select.value);
        else params.delete(name);
        // A version means something only within its package.
        const packageName = select.selectedOptions[0].closest("optgroup")?.label;
        if (packageName) params.set("package", packageName);
      }),
    );
    return make("label", {}, make("span", {}, label), select);
  });
}
