// The filters that search and the upgrade guide share. `kind:fix,feature sig:node` means (fix or feature) and node.

import { decodeNumbers, loadData } from "./data.js";
import { findRelease, packageCalled } from "./releases.js";
/** @import { DataIndex } from "./data.js" */
/** @import { Release } from "./releases.js" */

/** @typedef {Map<string, string[]>} Filters The words given for each filter. */
/** @typedef {{ key: string, name: string, entries: number[] }} FacetValue */
/** @typedef {(place: number) => boolean} ReleaseTest */

/** Only the search over several projects has this filter. Elsewhere `project:x` is a word like any other. */
const PROJECT_FILTER = globalThis.document?.querySelector(".projects-bar .all[aria-current]") ? ["project"] : [];
const TERM_FILTERS = [...PROJECT_FILTER, "action", ...FACETS.map((facet) => facet.key)];
/** One and the same release of a change must meet all of these. */
export const RELEASE_FILTERS = ["package", "series", "version", "from", "to"];
export const ALL_FILTERS = [...TERM_FILTERS, ...RELEASE_FILTERS, "breaking"];
/** `kind:fix,feature` or `sig:"api machinery"`. */
const TYPED_FILTER = new RegExp(`(?<!\\S)(${ALL_FILTERS.join("|")}):("[^"]*"|\\S+)`, "gi");
/** `word`, `"a phrase"`, `-"a phrase"` or `-sig:"a value"`. The closing quote may not have been typed yet. */
export const QUERY_PART = /(?:-(?:\w+:)?)?"[^"]*"?|\S+/g;

/** @param {string} part */
export function hasOneHyphen(part) {
  return /^-(?!-)/.test(part);
}

/**
 * The filters in an address, with those typed into its `q`, and the rest of that text.
 * @param {URLSearchParams} params
 */
export function readFilters(params) {
  /** @type {Filters} */
  const filters = new Map();
  /** @type {(name: string, words: string[]) => void} */
  const add = (name, words) => {
    const filter = name === "breaking" ? "action" : name;
    const values = words.filter(Boolean).flatMap((word) => withoutShorthand(name, word));
    if (values.length) filters.set(filter, [...(filters.get(filter) ?? []), ...values]);
  };
  for (const name of ALL_FILTERS) add(name, params.getAll(name));
  const text = (params.get("q") ?? "").replace(TYPED_FILTER, (_, name, words) => {
    add(name.toLowerCase(), words.replaceAll('"', "").split(","));
    return "";
  });
  // Alone, `-test` asks for that flag. Beside a typed filter it excludes, which the `*` keeps it doing without the filter.
  const onlyExcludes = text !== (params.get("q") ?? "") && text.match(QUERY_PART)?.every(hasOneHyphen);
  return { filters, text: `${onlyExcludes ? "* " : ""}${text.trim()}` };
}

/**
 * `breaking:yes` is short for `action:required,may-break`, and `action:yes` for `action:required`.
 * @param {string} name
 * @param {string} word
 */
function withoutShorthand(name, word) {
  const isYes = /^(yes|true|1)$/i.test(word);
  if (isYes && name === "breaking") return ["required", "may-break"];
  return [isYes && name === "action" ? "required" : word];
}

/**
 * @param {string} name
 * @param {string} word
 * @returns {Filters}
 */
export function singleFilter(name, word) {
  return new Map([[name, [word]]]);
}

/**
 * @param {Filters} filters
 * @param {string} name
 * @returns {Filters}
 */
export function withoutFilter(filters, name) {
  return new Map([...filters].filter(([other]) => other !== name));
}

/** @param {Filters} filters */
export function limitsReleases(filters) {
  return RELEASE_FILTERS.some((name) => filters.has(name));
}

/**
 * A test of whether an entry meets all filters.
 * @param {DataIndex} index
 * @param {Filters} filters
 * @returns {Promise<(entry: number) => boolean>}
 */
export async function filterTest(index, filters) {
  const ofTerms = [...filters].filter(([name]) => TERM_FILTERS.includes(name));
  const lists = await Promise.all([
    ...ofTerms.map(([name, words]) =>
      loadFacet(index, name).then((values) => words.flatMap((word) => valuesNamed(values, word))),
    ),
    ...(limitsReleases(filters) ? [allowedReleases(index, filters)] : []),
  ]);
  const sets = lists.map((values) => new Set(values.flatMap((value) => value.entries)));
  return (entry) => sets.every((set) => set.has(entry));
}

/**
 * @param {DataIndex} index
 * @param {string} name
 * @returns {Promise<FacetValue[]>}
 */
export async function loadFacet(index, name) {
  /** @type {string[][]} */
  const values = await loadData(index.facets[name]);
  return values.map(([key, name, entries]) => ({ key, name, entries: decodeNumbers(entries) }));
}

/**
 * The values that a typed word stands for. `API_Machinery` and `api` both find `api-machinery`, but `kep-12` does not
 * find `kep-1287`.
 * @param {FacetValue[]} values
 * @param {string} word
 */
export function valuesNamed(values, word) {
  /** @param {string} text */
  const plain = (text) => text.toLowerCase().replace(/^@|[\s_-]/g, "");
  const wanted = plain(word);
  /** @type {((value: FacetValue) => boolean)[]} */
  const strictestFirst = [
    ({ key }) => key === word,
    ({ key }) => plain(key) === wanted,
    ({ key }) => !/\d$/.test(wanted) && plain(key).startsWith(wanted),
  ];
  return strictestFirst.map((test) => values.filter(test)).find((found) => found.length) ?? [];
}

/**
 * The releases that the filters allow, each with its entries.
 * @param {DataIndex} index
 * @param {Filters} filters
 */
export async function allowedReleases(index, filters) {
  /** @type {[Release[], FacetValue[]]} */
  const [releases, values] = await Promise.all([loadData(index.releases), loadFacet(index, "release")]);
  const ofReleases = [...filters].filter(([name]) => RELEASE_FILTERS.includes(name));
  const testsOfFilters = ofReleases.map(([name, words]) => words.map((word) => releaseTest(releases, name, word)));
  const allowed = [...releases.keys()].filter((at) => testsOfFilters.every((tests) => tests.some((test) => test(at))));
  return allowed.map((at) => ({ release: releases[at], entries: values[at].entries }));
}

/**
 * @param {Release[]} releases
 * @param {string} name One of `RELEASE_FILTERS`.
 * @param {string} word
 * @returns {ReleaseTest}
 */
function releaseTest(releases, name, word) {
  if (name === "package") {
    const called = packageCalled(releases, word);
    return (at) => releases[at].package === called || releases[at].package.toLowerCase() === word.toLowerCase();
  }
  if (name === "series") return (at) => releases[at].series === word.replace(/^v|\.x$/gi, "");
  if (name === "version") {
    const places = placesInPackages(releases, word);
    return (at) => places.get(releases[at].package) === at;
  }
  const compare = comparedWith(releases, word);
  return name === "from" ? (at) => compare(at) >= 0 : (at) => compare(at) <= 0;
}

/**
 * The place of a version in each package, or -1.
 * @param {Release[]} releases
 * @param {string} version
 */
function placesInPackages(releases, version) {
  const packages = new Set(releases.map((release) => release.package));
  return new Map([...packages].map((name) => [name, findRelease(releases, name, version)]));
}

/**
 * Says whether a release is below a typed version (negative), above it (positive), or is it. `1.20` stands for its
 * whole series, and a version need not be one that was released. NaN where the text is no version.
 * @param {Release[]} releases
 * @param {string} typed
 * @returns {(place: number) => number}
 */
function comparedWith(releases, typed) {
  /** @param {string} version */
  const numbersOf = (version) => /^v?(\d+(?:[.-]\d+)*)/i.exec(version)?.[1].split(/[.-]/).map(Number) ?? [];
  const bound = numbersOf(typed);
  const isSeries = /^v?\d+(\.\d+)?(\.[x*])?$/i.test(typed);
  const places = placesInPackages(releases, typed);
  return (at) => {
    const place = places.get(releases[at].package) ?? -1;
    if (place >= 0 && !isSeries) return at - place;
    if (!bound.length) return NaN;
    const own = numbersOf(releases[at].version);
    // "Unreleased" is above every version.
    if (!own.length) return 1;
    const length = isSeries ? bound.length : Math.max(own.length, bound.length);
    return Array.from({ length }, (_, part) => (own[part] ?? 0) - (bound[part] ?? 0)).find(Boolean) ?? 0;
  };
}

/**
 * The values of a filter that has a menu. Series come newest first.
 * @param {DataIndex} index
 * @param {string} name
 * @param {Filters} [filters] What the releases of a series or package must meet.
 * @returns {Promise<FacetValue[]>}
 */
export async function menuValues(index, name, filters = new Map()) {
  if (name !== "series" && name !== "package") return loadFacet(index, name);
  const newestFirst = (await allowedReleases(index, filters)).reverse();
  const groups = Map.groupBy(newestFirst, ({ release }) => release[name]);
  groups.delete("");
  return [...groups].map(([key, group]) => ({
    key,
    name: key,
    entries: [...new Set(group.flatMap(({ entries }) => entries))],
  }));
}
