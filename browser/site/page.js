// What any page gains from a script: the theme switch, an outline that follows the reader, and what depends on today.

import { all, closeWhenLeft, elementAt, isPastDate, make, memory, one } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** In pixels from the window's top. The outline marks the last section that starts above this line. */
const READING_LINE = 160;

function addThemeSwitch() {
  const isDark = () => {
    const chosen = document.documentElement.dataset.theme;
    return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  };
  const button = make("button", {
    type: "button",
    class: "icon theme",
    "aria-label": t("Dark theme"),
    "aria-pressed": String(isDark()),
    title: t("Switch between light and dark"),
  });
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
    const places = links.map((link) => elementAt(link.hash));
    const current = places.findLastIndex(
      (place) => place && !place.hidden && place.getBoundingClientRect().top < READING_LINE,
    );
    links.forEach((link, at) => link.classList.toggle("current", at === current));
  };
  addEventListener("scroll", mark, { passive: true });
}

/** @param {HTMLElement} outline On a small screen, its links are behind a button. */
function foldOutline(outline) {
  const toggle = make(
    "button",
    { type: "button", class: "outline-toggle", "aria-expanded": "false" },
    t("On this page"),
  );
  outline.addEventListener("click", ({ target }) => {
    // A click on a link closes it too.
    const opens = target === toggle && toggle.getAttribute("aria-expanded") === "false";
    toggle.setAttribute("aria-expanded", String(opens));
  });
  // The upgrade page replaces all that the outline holds.
  const keepToggle = () => outline.contains(toggle) || outline.prepend(toggle);
  new MutationObserver(keepToggle).observe(outline, { childList: true });
  keepToggle();
}

/** @param {HTMLElement} place Its first child says "is supported until", and its hidden second one "support ended". */
function showSupport(place) {
  if (!isPastDate(place.dataset.endOfLife ?? "")) return;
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
for (const link of all(".history a.name")) {
  link.classList.toggle("own", link.textContent === one("h1 code").textContent);
}
addEventListener("load", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
