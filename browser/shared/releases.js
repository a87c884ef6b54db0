// The list of releases that src/render/guide/data.rs writes.

/**
 * @typedef {object} Release
 * @property {string} version
 * @property {string} key The same for every spelling of the version.
 * @property {string} package
 * @property {string} [publishedName] Its package's name in a registry. Only a package's first release has it.
 * @property {string} series
 * @property {number} rank Its place in time among the releases of all packages.
 * @property {string} status
 * @property {boolean} isFinal
 * @property {boolean} isMilestone Whether every upgrade across it goes through it.
 * @property {number | null} previous The place in the list of the release that it follows.
 * @property {number[]} [remarksOn] The earlier releases that its opening prose names.
 * @property {string[]} [gaps] The series and releases just below it that have no notes.
 * @property {string} [endOfLife] That of its series.
 * @property {string} page
 * @property {string} batch The file with its checklists.
 */

/**
 * A typed version as `Version::canonical` spells it: `v1.0.0-RC.1` and `1.0rc1` are both `1-rc.1`.
 * @param {string} text In lower case.
 */
export function versionKey(text) {
  // `2030-06-30` is read as `2030.06.30`.
  const dotted = text.replace(/^v/, "").replace(/^(\d{4})-(\d\d)-(\d\d)\b/, "$1.$2.$3");
  const [, core, suffix, build = ""] = /^(\d+(?:\.\d+)*)([\w.~-]*)(?:\+(.*))?$/.exec(dotted) ?? [];
  if (!core) return text;
  /** @type {(part: string) => string[]} `-rc01` gives `rc` and `1`. */
  const wordsOf = (part) => (part.match(/\d+|[a-z]+/g) ?? []).map((word) => word.replace(/^0+(?=\d)/, ""));
  const numbers = wordsOf(core);
  // The letter of 1.1.1a counts patches, and that of 1.0a1 means alpha.
  const isPatchLetter = suffix.length === 1 && numbers.length > 2;
  const longForms = new Map(isPatchLetter ? [] : Object.entries({ a: "alpha", b: "beta", c: "rc", cr: "rc" }));
  const words = wordsOf(suffix).map((word) => longForms.get(word) ?? word);
  // `2.0.Final` is `2`, and `1.0.pre.beta2` is `1-beta.2`.
  const stage = words.join(".").replace(/^(final|release|ga|stable|lts)\b.*|^pre\.(?=[a-z])/, "");
  while (numbers.at(-1) === "0") numbers.pop();
  return numbers.join(".") + (stage && `-${stage}`) + (build && `+${wordsOf(build).join(".")}`);
}

/**
 * The place of a version, or of `latest`, among a package's releases. -1 where there is none.
 * @param {Release[]} releases
 * @param {string} name The package.
 * @param {string} version
 */
export function findRelease(releases, name, version) {
  const text = version.trim().toLowerCase();
  if (text === "latest") {
    const newest = ["final", "prerelease", "yanked"].map((status) =>
      releases.findLastIndex((release) => release.package === name && release.status === status),
    );
    return newest.find((at) => at >= 0) ?? -1;
  }
  // A project's order may have given `3.5a` another key than its text alone has, so the texts are compared.
  const spellings = releases.map((release) => (release.package === name ? release.version.toLowerCase() : " "));
  const exact = spellings.indexOf(text.replace(/^v/, ""));
  return exact >= 0 ? exact : spellings.map(versionKey).indexOf(versionKey(text));
}

/** @param {Release[]} releases */
export function packageNames(releases) {
  return [...new Set(releases.map((release) => release.package))];
}

/**
 * The package with this name, or published under it. `cli` also finds `@acme/cli`, if no other package ends so.
 * @param {Release[]} releases
 * @param {string} wanted
 */
export function packageCalled(releases, wanted) {
  const exact =
    releases.find((release) => release.package === wanted) ??
    releases.find((release) => release.publishedName === wanted);
  if (exact) return exact.package;
  /** @param {string | undefined} name */
  const endsSo = (name) => name?.split("/").at(-1) === wanted;
  const fitting = packageNames(releases.filter((release) => endsSo(release.package) || endsSo(release.publishedName)));
  return fitting.length === 1 ? fitting[0] : undefined;
}
