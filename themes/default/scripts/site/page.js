// What any page gains from a script: the theme switch, an outline that follows the reader, and what depends on today.

function addThemeSwitch() {
  const isDark = () => (document.documentElement.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  const button = make("button", { type: "button", class: "icon theme", "aria-label": t("Dark theme"), "aria-pressed": String(isDark()), title: t("Switch between light and dark") });
  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    button.setAttribute("aria-pressed", String(isDark()));
    memory.set("theme", theme);
  });
  document.querySelector("header > nav")?.before(button);
}

/** @param {HTMLElement} outline Its links may come later, as those of the upgrade guide do. */
function followOutline(outline) {
  const mark = () => {
    const links = /** @type {HTMLAnchorElement[]} */ (all("a", outline));
    const places = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
    const current = places.findLastIndex((place) => place && !place.hidden && place.getBoundingClientRect().top < 160);
    links.forEach((link, at) => link.classList.toggle("current", at === current));
  };
  addEventListener("scroll", mark, { passive: true });
}

/** @param {HTMLElement} outline On a small screen, its links are behind a button. */
function foldOutline(outline) {
  const toggle = make("button", { type: "button", class: "outline-toggle", "aria-expanded": "false" }, t("On this page"));
  outline.addEventListener("click", ({ target }) => {
    toggle.setAttribute("aria-expanded", String(target === toggle && toggle.getAttribute("aria-expanded") === "false"));
  });
  const keepToggle = () => outline.contains(toggle) || outline.prepend(toggle);
  new MutationObserver(keepToggle).observe(outline, { childList: true });
  keepToggle();
}

/** @param {HTMLElement} place It holds what to say before its day, and what to say after. */
function showSupport(place) {
  const lastDay = place.dataset.endOfLife ?? "";
  if (new Date().toISOString().slice(0, lastDay.length) <= lastDay) return;
  all(":scope > *", place).forEach((text, at) => (text.hidden = at === 0));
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
all(".outline").forEach(followOutline);
all(".outline").forEach(foldOutline);
/** @type {HTMLDetailsElement[]} */ (all("details.browse")).forEach(closeWhenLeft);
all("[data-end-of-life]").forEach(showSupport);
// On a name's own page, that name stands out from the others in each note.
for (const link of all(".history a.name")) link.classList.toggle("own", link.textContent === one("h1 code").textContent);
addEventListener("load", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
