// Carries the open folds and the place on the page across a reload. A browser keeps only the distance from the top,
// which is another place once a fold has closed or a note was added above.

const KEY = "changebook-place";
/** For how long a page that its scripts are still drawing is held in place, in milliseconds. */
const DRAWING = 3000;

/** @typedef {{ folds: Record<string, boolean>, marks: [string, number][], top: number }} Place */

/**
 * Each fold under a name that outlives an edit: its id, or else its summary less any counts.
 * @returns {[string, HTMLDetailsElement][]}
 */
function folds() {
  const seen = new Map();
  return [...document.querySelectorAll("details")].map((fold) => {
    const name = fold.id || fold.querySelector("summary")?.textContent?.replace(/\d/g, "");
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return [`${name} ${seen.get(name)}`, fold];
  });
}

/** @param {Element | null} element @returns {boolean} */
function scrollsWithPage(element) {
  return !element || (!/fixed|sticky/.test(getComputedStyle(element).position) && scrollsWithPage(element.parentElement));
}

export function savePlace() {
  /** Several, since the edit may have renamed or removed the first. @type {Place["marks"]} */
  const marks = [];
  for (const element of scrollY > 0 ? document.querySelectorAll("[id]") : []) {
    const { top } = element.getBoundingClientRect();
    if (top >= 0 && top < innerHeight && element.checkVisibility() && scrollsWithPage(element)) marks.push([element.id, top]);
  }
  const open = Object.fromEntries(folds().map(([name, fold]) => [name, fold.open]));
  sessionStorage.setItem(KEY, JSON.stringify({ folds: open, marks, top: scrollY }));
  history.scrollRestoration = "manual";
}

/** @param {Place} place */
function restore(place) {
  for (const [name, fold] of folds()) {
    fold.open = place.folds[name] ?? fold.open;
    delete place.folds[name];
  }
  const distances = place.marks.flatMap(([id, top]) => {
    const element = document.getElementById(id);
    return element?.checkVisibility() ? [element.getBoundingClientRect().top - top] : [];
  });
  scrollTo({ top: distances.length ? scrollY + distances[0] : place.top, behavior: "instant" });
}

const saved = sessionStorage.getItem(KEY);
if (saved) {
  sessionStorage.removeItem(KEY);
  const place = JSON.parse(saved);
  const growth = new ResizeObserver(() => restore(place));
  const release = () => {
    growth.disconnect();
    history.scrollRestoration = "auto";
  };
  restore(place);
  growth.observe(document.body);
  setTimeout(release, DRAWING);
  for (const type of ["wheel", "keydown", "pointerdown"]) addEventListener(type, release, { once: true });
}
