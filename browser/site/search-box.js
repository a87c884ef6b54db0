// The search box on every page. The search itself is loaded only when someone is about to use it.

import { loadScript } from "../shared/data.js";
import { all, isShortcut } from "../shared/dom.js";

/** The `?hash` of this script's address. With it, the browser does not take an older search.js from its cache. */
const ASSETS_VERSION =
  document.currentScript instanceof HTMLScriptElement ? new URL(document.currentScript.src).search : "";

addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
  const opensSearch = (event.key === "/" && !isTyping) || isShortcut(event, "k");
  const input = document.querySelector("[role=search] input");
  if (!opensSearch || !(input instanceof HTMLInputElement)) return;
  event.preventDefault();
  input.focus();
  input.select();
});

// The search page has the script already. Elsewhere, if it cannot be loaded, the next key tries again, and Enter still
// leads to the search page.
for (const form of document.querySelector("[data-search]") ? [] : all("form[data-quick]")) {
  for (const type of ["focusin", "input"]) {
    form.addEventListener(type, () => loadScript(`assets/search.js${ASSETS_VERSION}`).catch(() => {}));
  }
}
