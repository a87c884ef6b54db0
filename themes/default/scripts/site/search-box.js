// The search box on every page. The search itself is loaded only when someone is about to use it.

/** Scripts that come later are of the same build as this one. */
const VERSION = document.currentScript instanceof HTMLScriptElement ? new URL(document.currentScript.src).search : "";

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
  const isShortcut = event.key === "/" ? !isTyping : event.key.toLowerCase() === "k" && (event.ctrlKey || event.metaKey);
  const input = document.querySelector("[role=search] input");
  if (!isShortcut || !(input instanceof HTMLInputElement)) return;
  event.preventDefault();
  input.focus();
  input.select();
});

for (const form of all("form[data-quick]")) {
  // If the script cannot be loaded, Enter still leads to the search page, which says so.
  const attach = () => loadScript(`assets/search.js${VERSION}`).then(() => quickSearch(form), () => {});
  form.addEventListener("focusin", attach, { once: true });
}
