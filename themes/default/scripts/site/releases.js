// The list of releases that src/render/guide/data.rs writes.

/**
 * @typedef {object} Release
 * @property {string} version
 * @property {string} package
 * @property {string} series
 * @property {string} status
 * @property {boolean} isFinal
 * @property {boolean} isMilestone Whether every upgrade across it goes through it.
 * @property {boolean} hasAction
 * @property {number | null} previous
 * @property {number[]} remarksOn The earlier releases that its opening prose names.
 * @property {string} page
 * @property {string} file
 */

/**
 * The place of a version among a package's releases, or -1. `v1.9` is 1.9.0.
 * @param {Release[]} releases
 * @param {string} name The package.
 * @param {string} version
 */
function findRelease(releases, name, version) {
  /** @type {(text: string) => string} */
  const normal = (text) => text.trim().toLowerCase().replace(/^v(?=\d)/, "").replace(/(\.0)+(?=$|[^.\d])/, "");
  return releases.findIndex((release) => release.package === name && normal(release.version) === normal(version));
}
