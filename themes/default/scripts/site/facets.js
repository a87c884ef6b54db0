// The filters that search and the upgrade guide share. Values of one filter add up, and filters narrow each other.

/** @typedef {Map<string, string[]>} Filters */
/** @typedef {{ key: string, name: string, entries: number[] }} FacetValue */

const TERM_FILTERS = ["action", ...FACETS.map((facet) => facet.key)];
/** A single release must meet all of these. */
const RELEASE_FILTERS = ["package", "series", "version", "from", "to"];
const TYPED_FILTER = new RegExp(`(?<!\\S)(${[...TERM_FILTERS, ...RELEASE_FILTERS].join("|")}):("[^"]*"|\\S+)`, "gi");

/**
 * The filters in an address, with those typed into its `q`, and the rest of that text.
 * @param {URLSearchParams} params
 */
function readFilters(params) {
  /** @type {Filters} */
  const filters = new Map();
  /** @type {(name: string, values: string[]) => void} */
  const add = (name, values) => {
    if (values.length) filters.set(name, [...(filters.get(name) ?? []), ...values]);
  };
  for (const name of [...TERM_FILTERS, ...RELEASE_FILTERS]) add(name, params.getAll(name).filter(Boolean));
  const text = (params.get("q") ?? "").replace(TYPED_FILTER, (_, name, value) => {
    add(name.toLowerCase(), value.replaceAll('"', "").split(",").filter(Boolean));
    return "";
  });
  return { filters, text: text.trim() };
}

/**
 * @param {DataIndex} index
 * @param {string} name
 * @returns {Promise<FacetValue[]>}
 */
async function loadFacet(index, name) {
  /** @type {string[][]} */
  const values = await loadData(index.facets[name]);
  return values.map(([key, name, entries]) => ({ key, name, entries: decodeNumbers(entries) }));
}

/**
 * The values that a typed word stands for: its equal, or else those that it begins.
 * @param {FacetValue[]} values
 * @param {string} word
 */
function valuesNamed(values, word) {
  /** @type {(text: string) => string} */
  const squeeze = (text) => text.toLowerCase().replace(/^@|[\s_-]/g, "");
  const wanted = squeeze(word);
  /** @type {((value: FacetValue) => boolean)[]} */
  const tests = [(value) => value.key === word, (value) => squeeze(value.key) === wanted, (value) => squeeze(value.key).startsWith(wanted)];
  return tests.map((test) => values.filter(test)).find((found) => found.length) ?? [];
}

/**
 * The entries of each release that the filters allow.
 * @param {DataIndex} index
 * @param {Filters} filters
 */
async function allowedReleases(index, filters) {
  /** @type {[Release[], FacetValue[]]} */
  const [releases, values] = await Promise.all([loadData(index.releases), loadFacet(index, "release")]);
  /** @type {(name: string, test: (value: string) => boolean) => boolean} */
  const meets = (name, test) => filters.get(name)?.some((value) => test(value.replace(/^v(?=\d)/, ""))) ?? true;
  /** @type {Map<string, number>} */
  const places = new Map();
  /** @type {(name: string, version: string) => number} */
  const place = (name, version) => {
    const key = `${name} ${version}`;
    if (!places.has(key)) places.set(key, findRelease(releases, name, version));
    return places.get(key) ?? -1;
  };
  return releases.flatMap((release, at) => {
    const isAllowed =
      (filters.get("package")?.includes(release.package) ?? true) &&
      meets("series", (name) => name === release.series) &&
      meets("version", (version) => place(release.package, version) === at) &&
      // A series as either end stands for all of its releases.
      meets("from", (version) => version === release.series || (place(release.package, version) >= 0 && place(release.package, version) <= at)) &&
      meets("to", (version) => version === release.series || place(release.package, version) >= at);
    return isAllowed ? [{ release, entries: values[at].entries }] : [];
  });
}

/**
 * A test of whether an entry meets all filters.
 * @param {DataIndex} index
 * @param {Filters} filters
 * @returns {Promise<(entry: number) => boolean>}
 */
async function filterTest(index, filters) {
  const lists = TERM_FILTERS.filter((name) => filters.has(name)).map(async (name) => {
    const values = await loadFacet(index, name);
    return (filters.get(name) ?? []).flatMap((word) => valuesNamed(values, name === "action" && /^(yes|true|1)$/i.test(word) ? "required" : word));
  });
  const ofReleases = RELEASE_FILTERS.some((name) => filters.has(name)) ? [allowedReleases(index, filters)] : [];
  const sets = (await Promise.all([...lists, ...ofReleases])).map((values) => new Set(values.flatMap((value) => value.entries)));
  return (entry) => sets.every((set) => set.has(entry));
}

/**
 * How many of `entries` each value of one filter would leave, with the other filters as they are.
 * @param {DataIndex} index
 * @param {string} name
 * @param {number[]} entries
 * @param {Filters} filters
 */
async function countValues(index, name, entries, filters) {
  const others = new Map([...filters].filter(([other]) => other !== name));
  const left = new Set(entries.filter(await filterTest(index, others)));
  /** @type {FacetValue[]} */
  let values;
  if (name === "series" || name === "package") {
    const groups = Map.groupBy((await allowedReleases(index, others)).reverse(), ({ release }) => release[name]);
    groups.delete("");
    values = [...groups].map(([key, group]) => ({ key, name: key, entries: [...new Set(group.flatMap(({ entries }) => entries))] }));
  } else {
    values = await loadFacet(index, name);
  }
  return values.map((value) => ({ ...value, count: value.entries.filter((entry) => left.has(entry)).length }));
}
