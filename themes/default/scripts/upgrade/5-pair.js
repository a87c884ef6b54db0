// Which package and releases the address asks for, and what to offer where it cannot be met.

/** @typedef {{ name: string, from: number, to: number, problem?: (Node | string)[] }} Pair A release is -1 where it is unknown. */

const MOST_SUGGESTED_PACKAGES = 8;

/**
 * What the address leaves out is filled in with a likely choice. What it leaves in doubt is asked.
 * @param {Release[]} releases
 * @returns {Pair}
 */
function requestedPair(releases) {
  const params = new URLSearchParams(location.search);
  const names = [...new Set(releases.map((release) => release.package))];
  const [wanted, given] = [params.get("package"), ["from", "to"].map((end) => params.get(end) ?? "")];
  const fitting = names.filter((name) => given.every((version) => !version || findRelease(releases, name, version) >= 0));
  const named = wanted !== null && names.includes(wanted) ? wanted : releases.find((release) => release.publishedName === wanted)?.package;
  if (wanted !== null && named === undefined) {
    const likeliest = names.filter(Boolean).sort((a, b) => likeness(b, wanted) - likeness(a, wanted)).slice(0, MOST_SUGGESTED_PACKAGES);
    const offer = likeliest.length ? suggestions(t("The nearest are:"), "package", likeliest) : [" ", addressLink(t("See the project’s own guide"), { package: "" })];
    return { name: wanted, from: -1, to: -1, problem: [t("There is no package {name}.", { name: wanted }), ...offer] };
  }
  // The project's own changelog has no name, and is meant unless a package is named.
  const candidates = fitting.length ? fitting : names;
  if (named === undefined && given.some(Boolean) && candidates.length > 1 && candidates[0] !== "") {
    return { name: "", from: -1, to: -1, problem: [t("These versions do not tell which package is meant."), ...suggestions(t("Choose one:"), "package", candidates)] };
  }
  const name = named ?? candidates[0] ?? "";
  const to = given[1] ? findRelease(releases, name, given[1]) : Math.max(findRelease(releases, name, "latest"), releases.findIndex((release) => release.package === name));
  const from = given[0] ? findRelease(releases, name, given[0]) : likelyStart(releases, to, Boolean(given[1]));
  return { name, from, to, problem: pairProblem(releases, name, [from, to], given) };
}

/**
 * Someone who asks about one release wants what led to it. With no question at all, a whole series is a better sample.
 * @param {Release[]} releases
 * @param {number} to
 * @param {boolean} wasAsked
 */
function likelyStart(releases, to, wasAsked) {
  if (to < 0) return -1;
  const earlier = [...releases.keys()].filter((at) => at < to && releases[at].package === releases[to].package);
  const before = wasAsked ? [...ancestry(releases, releases[to].previous)] : earlier.filter((at) => releases[at].series !== releases[to].series).reverse();
  return before.find((at) => releases[at].status === "final" || (wasAsked && !releases[to].isFinal)) ?? before[0] ?? earlier[0] ?? to;
}

/**
 * @param {Release[]} releases
 * @param {string} name
 * @param {number[]} ends
 * @param {string[]} given
 * @returns {Pair["problem"]}
 */
function pairProblem(releases, name, ends, given) {
  const unknown = ends.findIndex((release, end) => release < 0 && given[end]);
  if (unknown >= 0) {
    const nearest = nearestVersions(releases.filter((release) => release.package === name), given[unknown]);
    return [t("There is no release {version}.", { version: given[unknown] }), ...suggestions(t("The nearest are:"), unknown ? "to" : "from", nearest)];
  }
  if (ends[0] === ends[1]) return [t("Choose two different versions.")];
  const [newer, older] = ends.map((release) => releases[release].version);
  const reversed = addressLink(t("See the upgrade from {from} to {to}", { from: older, to: newer }), { from: older, to: newer });
  return ends[0] > ends[1] ? [t("{newer} is newer than {older}.", { newer, older }), " ", reversed] : undefined;
}

/**
 * For `1.2.x`, the first and the last of 1.2. For `1.2.99`, the two on either side of it. As in src/link/lookup.rs.
 * @param {Release[]} own
 * @param {string} text
 */
function nearestVersions(own, text) {
  /** @type {(version: string) => string} Padded, so that they compare as text. */
  const numbersOf = (version) => (/^v?(\d+(\.\d+)*)/i.exec(version.trim())?.[1].split(".") ?? []).map((number) => number.padStart(20, "0")).join("");
  const wanted = numbersOf(text);
  const likely = own.filter((release) => release.series && (release.isFinal || numbersOf(release.version) === wanted));
  const versions = (likely.length ? likely : own).map((release) => release.version);
  const alike = versions.filter((version) => numbersOf(version).startsWith(wanted));
  if (/[x*]$/i.test(text) && alike.length) return [...new Set([alike[0], alike[alike.length - 1]])];
  const place = versions.findLastIndex((version) => !wanted || numbersOf(version) <= wanted) + 1;
  return versions.slice(Math.max(0, place - 2), place + 2);
}

/**
 * The share of their pairs of letters that two names have in common.
 * @param {string} a
 * @param {string} b
 */
function likeness(a, b) {
  const [ours, theirs] = [a, b].map((name) => [...name.toLowerCase()].map((letter, at, letters) => letter + letters[at + 1]));
  return ours.filter((pair) => theirs.includes(pair)).length / (ours.length + theirs.length);
}

/**
 * @param {string} lead
 * @param {string} parameter
 * @param {string[]} values
 */
function suggestions(lead, parameter, values) {
  return [` ${lead} `, ...withCommas(values.map((value) => addressLink(value, { [parameter]: value })))];
}

/** @param {Node[]} nodes */
function withCommas(nodes) {
  return nodes.flatMap((node, at) => (at ? [", ", node] : [node]));
}

/**
 * A link to this page with some of its state changed.
 * @param {string} label
 * @param {Record<string, string>} changes
 */
function addressLink(label, changes) {
  const params = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) params.set(name, value);
  return make("a", { href: `?${params}`, "data-same-page": "" }, label);
}

/**
 * @param {HTMLFormElement} form
 * @param {Release[]} releases
 * @param {Pair} pair
 */
function showPair(form, releases, { name, from, to }) {
  const [packages, ...ends] = /** @type {HTMLSelectElement[]} */ (all("select", form));
  const names = [...new Set(releases.map((release) => release.package))];
  packages.replaceChildren(...names.map((other) => new Option(other || t("(the project)"), other)));
  packages.value = name;
  one("label", form).hidden = packages.disabled = names.length < 2;
  const versions = releases.filter((release) => release.package === name).map((release) => release.version).reverse();
  ends.forEach((select, end) => {
    select.replaceChildren(...versions.map((version) => new Option(version)));
    select.value = releases[[from, to][end]]?.version ?? "";
  });
}
