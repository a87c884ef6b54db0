// Small helpers for all other scripts.

/** The path from this page to the site's root, such as `../`. */
export const ROOT = document.documentElement.dataset.root ?? "";

/**
 * Makes an element. Strings among its children are text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {Found[]}
 */
export function all(selector, parent = document) {
  return /** @type {Found[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * An element that the page's template must have.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {Found}
 */
export function one(selector, parent = document) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {Found} */ (found);
}

/** `localStorage`, which browsers refuse in private windows and sometimes on disk. Then nothing is remembered. */
export const memory = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      // Forgotten at the next page.
    }
  },
};

/** @param {string} text */
export function escapeRegExp(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * By the reader's clock, since a site may stand unchanged for years.
 * @param {string} date A day, a month or a year: `2030-06-30`, `2030-06`.
 */
export function isPastDate(date) {
  return date < new Date().toISOString().slice(0, date.length);
}

/**
 * Whether a letter was pressed with Ctrl, or with Command on a Mac.
 * @param {KeyboardEvent} event
 * @param {string} letter
 */
export function isShortcut(event, letter) {
  return (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === letter;
}

/** @param {HTMLDetailsElement} menu */
export function closeWhenLeft(menu) {
  for (const type of ["click", "focusin"]) {
    addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    one("summary", menu).focus();
  });
}

/**
 * The element that an anchor such as `#caf%C3%A9` names.
 * @param {string} hash
 */
export function elementAt(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    // A stray percent sign, as in `#100%`.
    return null;
  }
}

/**
 * 1 for down, -1 for up, and otherwise 0. While Japanese or Chinese is typed, the arrows choose among its spellings.
 * @param {KeyboardEvent} event
 */
export function arrowStep({ key, isComposing }) {
  return isComposing ? 0 : ({ ArrowDown: 1, ArrowUp: -1 }[key] ?? 0);
}
