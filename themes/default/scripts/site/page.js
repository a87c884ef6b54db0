// What any page gains from a script: the theme switch, a filter for long lists, and an outline that follows the reader.

const FEWEST_TO_FILTER = 15;

function addThemeSwitch() {
  const isDark = () => (document.documentElement.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  const button = make("button", { type: "button", class: "icon theme", "aria-label": "Dark theme", "aria-pressed": String(isDark()), title: "Switch between light and dark" });
  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    button.setAttribute("aria-pressed", String(isDark()));
    memory.set("theme", theme);
  });
  document.querySelector("header > nav")?.before(button);
}

/** @param {HTMLElement} list */
function addListFilter(list) {
  const items = all("[data-item]", list);
  if (items.length < FEWEST_TO_FILTER) return;
  const label = list.dataset.filterable ?? "";
  const input = make("input", { type: "text", placeholder: label, "aria-label": label });
  const status = make("span", { role: "status" });
  /** @type {string[] | undefined} */
  let texts;
  input.addEventListener("input", () => {
    const known = (texts ??= items.map((item) => item.textContent?.toLowerCase() ?? ""));
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    items.forEach((item, at) => (item.hidden = !words.every((word) => known[at].includes(word))));
    for (const group of all("[data-group]", list)) {
      group.hidden = words.length > 0 && !group.querySelector("[data-item]:not([hidden])");
      if (group instanceof HTMLDetailsElement) group.open = words.length > 0;
    }
    list.classList.toggle("filtered", words.length > 0);
    status.textContent = words.length ? `${items.filter((item) => !item.hidden).length} of ${items.length}` : "";
  });
  list.before(make("p", { class: "sieve" }, input, status));
}

function followOutline() {
  const links = /** @type {HTMLAnchorElement[]} */ (all(".outline a"));
  const places = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const mark = () => {
    const current = places.findLastIndex((place) => place && !place.hidden && place.getBoundingClientRect().top < 160);
    links.forEach((link, at) => link.classList.toggle("current", at === current));
  };
  addEventListener("scroll", mark, { passive: true });
}

/** Opens the fold that the address points at or into. */
function unfoldTarget() {
  const target = location.hash && document.querySelector(":target");
  const fold = target ? target.closest("details") : null;
  if (!target || !fold || fold.open) return;
  fold.open = true;
  target.scrollIntoView();
}

addThemeSwitch();
all("[data-filterable]").forEach(addListFilter);
followOutline();
addEventListener("load", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
