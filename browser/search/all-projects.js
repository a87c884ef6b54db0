// On a site of several projects, a search in one of them offers the same search in all.

import { make } from "../shared/dom.js";

/**
 * A link to the search over all projects. None on a site of one project, or in that search itself.
 * @param {URLSearchParams} params
 */
export function searchAllLinks(params) {
  const link = document.querySelector("[data-search-all]");
  if (!link) return [];
  const kept = new URLSearchParams(params);
  // These name what only this project has.
  for (const name of ["package", "series", "version", "from", "to"]) kept.delete(name);
  return [make("a", { class: "search-all", href: `${link.getAttribute("href")}?${kept}` }, link.textContent ?? "")];
}
