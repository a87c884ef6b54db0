// Small helpers for all other scripts. These are classic scripts that share one scope, since a page opened
// from disk may not load modules. The files of a folder are joined in the order of their names.
"use strict";

/** The way from this page to the site's root. */
const ROOT = document.documentElement.dataset.root ?? "";

/**
 * Makes an element. Strings among its children are text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, attributes = {}, ...children) {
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
function all(selector, parent = document) {
  return /** @type {Found[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * An element that the page's template must have.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {Found}
 */
function one(selector, parent = document) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {Found} */ (found);
}

/** Browsers refuse storage in private windows and sometimes on disk. Then things are just not remembered. */
const memory = {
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

/** @type {string | undefined} */
let drawnQuery;

/**
 * Changes the address's query. A new step is one that the Back button undoes.
 * @param {URLSearchParams} params
 * @param {boolean} isNewStep
 */
function goTo(params, isNewStep) {
  const query = params.size ? `?${params}` : "";
  if (query !== location.search) history[isNewStep ? "pushState" : "replaceState"](null, "", location.pathname + query);
  drawnQuery = location.search;
}

/**
 * Keeps a text box in the address as `q`. One spell of typing is one step of the history.
 * @param {HTMLInputElement} input
 * @param {() => void} changed
 */
function keepInAddress(input, changed) {
  let lastTyped = "";
  input.addEventListener("input", () => {
    const params = new URLSearchParams(location.search);
    if (input.value) params.set("q", input.value);
    else params.delete("q");
    goTo(params, !lastTyped || lastTyped !== location.href);
    lastTyped = location.href;
    changed();
  });
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    lastTyped = "";
  });
  const restore = () => {
    // Following a link to an anchor is a step of the history too, but changes nothing here.
    if (drawnQuery === location.search) return;
    drawnQuery = location.search;
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    lastTyped = "";
    changed();
  };
  addEventListener("popstate", restore);
  restore();
}

/**
 * Whether a letter was pressed with Ctrl, or with Command on a Mac.
 * @param {KeyboardEvent} event
 * @param {string} letter
 */
function isShortcut(event, letter) {
  return (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === letter;
}

/** @param {HTMLDetailsElement} menu */
function closeWhenLeft(menu) {
  for (const type of ["click", "focusin"]) addEventListener(type, (event) => (menu.open &&= event.composedPath().includes(menu)));
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    one("summary", menu).focus();
  });
}
