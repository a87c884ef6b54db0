// The filters that search and the upgrade guide share. Values of one filter add up, and filters narrow each other.

/** @typedef {Map<string, string[]>} Filters */
/** @typedef {{ key: string, name: string, entries: number[] }} FacetValue */

const TERM_FILTERS = ["action", ...FACETS.map((facet) => facet.key)];
/** A single release must meet all of these. */
const RELEASE_FILTERS = ["package", "series", "version", "from", "to"];
const MOST_SUGGESTIONS = 12;
const TYPED_FILTER = new RegExp(`(?<!\\S)(${[...TERM_FILTERS, ...RELEASE_FILTERS, "breaking"].join("|")}):("[^"]*"|\\S+)`, "gi");

/**
 * The filters in an address, with those typed into its `q`, and the rest of that text.
 * @param {URLSearchParams} params
 */
function readFilters(params) {
  /** @type {Filters} */
  const filters = new Map();
  /** @type {(name: string, values: string[]) => void} */
  const add = (name, values) => {
    const isYes = (/** @type {string} */ value) => /^(yes|true|1)$/i.test(value);
    if (name === "breaking") return add("action", values.flatMap((value) => (isYes(value) ? ["required", "may-break"] : value)));
    const words = values.map((value) => (name === "action" && isYes(value) ? "required" : value));
    if (words.length) filters.set(name, [...(filters.get(name) ?? []), ...words]);
  };
  for (const name of [...TERM_FILTERS, ...RELEASE_FILTERS, "breaking"]) add(name, params.getAll(name).filter(Boolean));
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
 * The values that a typed word stands for: its equal, or else those that it begins. A number is never a beginning.
 * @param {FacetValue[]} values
 * @param {string} word
 */
function valuesNamed(values, word) {
  /** @type {(text: string) => string} */
  const squeeze = (text) => text.toLowerCase().replace(/^@|[\s_-]/g, "");
  const wanted = squeeze(word);
  /** @type {((value: FacetValue) => boolean)[]} */
  const tests = [(value) => value.key === word, (value) => squeeze(value.key) === wanted, (value) => !/\d$/.test(wanted) && squeeze(value.key).startsWith(wanted)];
  return tests.map((test) => values.filter(test)).find((found) => found.length) ?? [];
}

/**
 * Whether a release is below a typed version (negative), above it (positive), or is it. `1.20` stands for its whole
 * series, and a version need not be one that was released. NaN where the text is no version.
 * @param {Release[]} releases
 * @param {string} typed
 * @returns {(at: number) => number}
 */
function comparedWith(releases, typed) {
  /** @type {(version: string) => number[]} */
  const numbersOf = (version) => /^v?(\d+(?:[.-]\d+)*)/i.exec(version)?.[1].split(/[.-]/).map(Number) ?? [];
  const bound = numbersOf(typed);
  const isSeries = /^v?\d+(\.\d+)?(\.[x*])?$/i.test(typed);
  const packages = new Set(releases.map((release) => release.package));
  const places = new Map([...packages].map((name) => [name, isSeries ? -1 : findRelease(releases, name, typed)]));
  return (at) => {
    const place = places.get(releases[at].package) ?? -1;
    if (place >= 0) return at - place;
    const own = numbersOf(releases[at].version);
    if (!bound.length || !own.length) return bound.length ? 1 : NaN;
    const differences = Array.from({ length: isSeries ? bound.length : 4 }, (_, part) => (own[part] ?? 0) - (bound[part] ?? 0));
    return differences.find(Boolean) ?? 0;
  };
}

/**
 * The entries of each release that the filters allow.
 * @param {DataIndex} index
 * @param {Filters} filters
 */
async function allowedReleases(index, filters) {
  /** @type {[Release[], FacetValue[]]} */
  const [releases, values] = await Promise.all([loadData(index.releases), loadFacet(index, "release")]);
  /** @type {(word: string, side: number) => (at: number) => boolean} */
  const within = (word, side) => {
    const compare = comparedWith(releases, word);
    return (at) => side * compare(at) >= 0;
  };
  /** @type {Record<string, (word: string) => (at: number) => boolean>} */
  const tests = {
    package: (word) => (at) => releases[at].package.toLowerCase() === word.toLowerCase(),
    series: (word) => (at) => releases[at].series === word.replace(/^v|\.x$/gi, ""),
    version: (word) => (at) => releases[at].key === versionKey(word.toLowerCase()) || (word === "latest" && findRelease(releases, releases[at].package, word) === at),
    from: (word) => within(word, 1),
    to: (word) => within(word, -1),
  };
  const demands = RELEASE_FILTERS.filter((name) => filters.has(name)).map((name) => (filters.get(name) ?? []).map(tests[name]));
  return releases.flatMap((release, at) => (demands.every((any) => any.some((test) => test(at))) ? [{ release, entries: values[at].entries }] : []));
}

/**
 * The values of a filter that has a menu, newest first where they are series.
 * @param {DataIndex} index
 * @param {string} name
 * @param {Filters} [filters] What the releases of a series or package must meet.
 * @returns {Promise<FacetValue[]>}
 */
async function valuesOf(index, name, filters = new Map()) {
  if (name !== "series" && name !== "package") return loadFacet(index, name);
  const groups = Map.groupBy((await allowedReleases(index, filters)).reverse(), ({ release }) => release[name]);
  groups.delete("");
  return [...groups].map(([key, group]) => ({ key, name: key, entries: [...new Set(group.flatMap(({ entries }) => entries))] }));
}

/**
 * A sentence for each filter whose value the site does not have, or one for versions that rule each other out.
 * @param {DataIndex} index
 * @param {Filters} filters
 */
async function unknownValues(index, filters) {
  const asked = [...filters].flatMap(([name, words]) => words.map((word) => ({ name, word })));
  const sentences = asked.map(async ({ name, word }) => {
    const filter = `${name}:${word}`;
    if (["version", "from", "to"].includes(name)) {
      return (await allowedReleases(index, new Map([[name, [word]]]))).length ? "" : t("No release matches {filter}.", { filter });
    }
    const values = await valuesOf(index, name);
    const isKnown = RELEASE_FILTERS.includes(name) ? (await allowedReleases(index, new Map([[name, [word]]]))).length : valuesNamed(values, word).length;
    if (isKnown) return "";
    const likely = values.toSorted((a, b) => Number(b.key[0] === word[0]) - Number(a.key[0] === word[0]) || b.entries.length - a.entries.length);
    const known = likely.slice(0, MOST_SUGGESTIONS).map(({ key }) => key).join(", ") + (likely.length > MOST_SUGGESTIONS ? ", …" : "");
    return known ? t("{filter} is unknown. Known values: {values}", { filter, values: known }) : t("{filter} is unknown.", { filter });
  });
  const unknown = (await Promise.all(sentences)).filter(Boolean);
  const ofReleases = asked.filter(({ name }) => RELEASE_FILTERS.includes(name)).map(({ name, word }) => `${name}:${word}`);
  if (unknown.length || !ofReleases.length || (await allowedReleases(index, filters)).length) return unknown;
  return [t("No release matches {filter}.", { filter: ofReleases.join(" ") })];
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
    return (filters.get(name) ?? []).flatMap((word) => valuesNamed(values, word));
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
  const values = await valuesOf(index, name, others);
  return values.map((value) => ({ ...value, count: value.entries.filter((entry) => left.has(entry)).length }));
}
