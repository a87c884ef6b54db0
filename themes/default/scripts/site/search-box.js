// The search box on every page. The search itself is loaded only when someone is about to use it.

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

for (const form of all("form[data-quick]")) {
  const attached = new AbortController();
  // If the script cannot be loaded, the next key tries again, and Enter still leads to the search page.
  const attach = async () => {
    await loadScript(`assets/search.js${ASSETS_VERSION}`);
    if (attached.signal.aborted) return;
    attached.abort();
    new QuickSearch(form);
  };
  for (const type of ["focusin", "input"]) {
    form.addEventListener(type, () => attach().catch(() => {}), { signal: attached.signal });
  }
}
