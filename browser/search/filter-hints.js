// Says why filters leave nothing: "kind:bug is unknown. Known values: feature, fix".

import {
  RELEASE_FILTERS,
  allowedReleases,
  limitsReleases,
  loadFacet,
  menuValues,
  singleFilter,
  valuesNamed,
} from "../shared/facets.js";
import { t } from "../shared/words.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { FacetValue, Filters } from "../shared/facets.js" */

const MOST_SUGGESTED_VALUES = 12;

/**
 * A sentence for each value that the site does not have, or one for filters that no release meets together.
 * @param {DataIndex} index
 * @param {Filters} filters
 */
export async function filterHints(index, filters) {
  const asked = [...filters].flatMap(([name, words]) => words.map((word) => ({ name, word })));
  const hints = (await Promise.all(asked.map(({ name, word }) => hintForValue(index, name, word)))).filter(Boolean);
  if (hints.length || !limitsReleases(filters) || (await allowedReleases(index, filters)).length) return hints;
  const ofReleases = asked.filter(({ name }) => RELEASE_FILTERS.includes(name));
  return [
    t("No release matches {filter}.", { filter: ofReleases.map(({ name, word }) => `${name}:${word}`).join(" ") }),
  ];
}

/**
 * Empty if the site has the value.
 * @param {DataIndex} index
 * @param {string} name
 * @param {string} word
 */
async function hintForValue(index, name, word) {
  const filter = `${name}:${word}`;
  const matches = RELEASE_FILTERS.includes(name)
    ? await allowedReleases(index, singleFilter(name, word))
    : valuesNamed(await loadFacet(index, name), word);
  if (matches.length) return "";
  if (["version", "from", "to"].includes(name)) return t("No release matches {filter}.", { filter });

  /** @param {FacetValue} value */
  const startsAlike = (value) => Number(value.key[0] === word[0]);
  const known = await menuValues(index, name);
  if (!known.length) return t("{filter} is unknown.", { filter });
  known.sort((a, b) => startsAlike(b) - startsAlike(a) || b.entries.length - a.entries.length);
  const suggested = known.slice(0, MOST_SUGGESTED_VALUES).map(({ key }) => key);
  if (known.length > suggested.length) {
    suggested.push(t("and {count} more", { count: known.length - suggested.length }));
  }
  return t("{filter} is unknown. Known values: {values}", { filter, values: suggested.join(", ") });
}
