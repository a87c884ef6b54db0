// Which package and releases the address asks for, and what to offer where it cannot be met.

import { addressParameters } from "../shared/address.js";
import { all, make, one } from "../shared/dom.js";
import { findRelease, packageCalled, packageNames } from "../shared/releases.js";
import { t } from "../shared/words.js";
import { lineageOf } from "./combine.js";
import { readWanted, standIn } from "./ends.js";
/** @import { Release } from "../shared/releases.js" */

/**
 * @typedef {object} Pair
 * @property {string} name The package. The project's own changelog has an empty name.
 * @property {number} from -1 where it is unknown.
 * @property {number} to Likewise.
 * @property {string[]} remarks On the releases that stand in for what was asked for.
 * @property {(Node | string)[]} [problem] What to say in place of a guide.
 */
/** @typedef {{ from: string, to: string }} AskedVersions Empty where the address gives none. */

const MOST_SUGGESTED_PACKAGES = 8;

/**
 * What the address leaves out is filled in with a likely choice.
 * Where it may mean several packages, the reader is asked.
 * @param {Release[]} releases
 * @returns {Pair}
 */
export function requestedPair(releases) {
  const params = addressParameters();
  const asked = { from: params.get("from") ?? "", to: params.get("to") ?? "" };
  const names = packageNames(releases);
  const wanted = params.get("package");
  if (wanted !== null) {
    const name = packageCalled(releases, wanted);
    if (name === undefined) return noPair(wanted, unknownPackage(wanted, names));
    return pairInPackage(releases, name, asked);
  }
  const versions = [asked.from, asked.to].filter(Boolean);
  const fitting = names.filter((name) => hasVersions(releases, name, versions));
  const candidates = fitting.length ? fitting : names;
  // If the project's own changelog fits, it is the first, and is meant.
  if (!versions.length || candidates.length < 2 || candidates[0] === "") {
    return pairInPackage(releases, candidates[0] ?? "", asked);
  }
  const problem = [
    t("These versions do not tell which package is meant."),
    ...suggestions(t("Choose one:"), "package", candidates),
  ];
  return noPair("", problem);
}

/** @type {(name: string, problem: Pair["problem"]) => Pair} */
const noPair = (name, problem) => ({ name, from: -1, to: -1, remarks: [], problem });

/**
 * @param {Release[]} releases
 * @param {string} name The package.
 * @param {string[]} versions A range counts as its lowest version.
 */
export function hasVersions(releases, name, versions) {
  return versions.every((version) => findRelease(releases, name, readWanted(version).lowest) >= 0);
}

/**
 * @param {string} wanted
 * @param {string[]} names
 */
function unknownPackage(wanted, names) {
  const nearest = names.filter(Boolean).sort((a, b) => likeness(b, wanted) - likeness(a, wanted));
  const offer = nearest.length
    ? suggestions(t("The nearest are:"), "package", nearest.slice(0, MOST_SUGGESTED_PACKAGES))
    : [" ", addressLink(t("See the project’s own guide"), { package: "" })];
  return [t("There is no package {name}.", { name: wanted }), ...offer];
}

/**
 * @param {Release[]} releases
 * @param {string} name
 * @param {AskedVersions} asked
 * @returns {Pair}
 */
function pairInPackage(releases, name, asked) {
  /** @type {string[]} */
  const remarks = [];
  /** @param {"from" | "to"} end */
  const releaseAt = (end) => {
    const exact = findRelease(releases, name, asked[end] || "latest");
    const found = exact >= 0 ? exact : standIn(releases, name, asked[end], end);
    if (found === exact) return found;
    const values = { asked: asked[end], version: releases[found].version };
    remarks.unshift(
      end === "from"
        ? t("No release here is called {asked}, so this guide starts at {version}.", values)
        : t("No release here is called {asked}, so this guide ends at {version}.", values),
    );
    return found;
  };
  let to = releaseAt("to");
  // A package that has only unreleased notes has no latest release.
  if (to < 0 && !asked.to) to = releases.findIndex((release) => release.package === name);
  const from = asked.from ? releaseAt("from") : likelyStart(releases, to, Boolean(asked.to));
  const pair = { name, from, to, remarks };
  return { ...pair, problem: pairProblem(releases, pair, asked) };
}

/**
 * With `to=1.4.2`, the guide starts at 1.4.1. With no version at all, it shows a whole series: from the last of 1.3.
 * @param {Release[]} releases
 * @param {number} to
 * @param {boolean} isTargetAsked
 */
function likelyStart(releases, to, isTargetAsked) {
  if (to < 0) return -1;
  const target = releases[to];
  const earlier = [...releases.keys()].filter((at) => at < to && releases[at].package === target.package);
  const newestFirst = isTargetAsked
    ? [...lineageOf(releases, target.previous)]
    : earlier.filter((at) => releases[at].series !== target.series).reverse();
  const mayBePrerelease = isTargetAsked && !target.isFinal;
  return (
    newestFirst.find((at) => mayBePrerelease || releases[at].status === "final") ?? newestFirst[0] ?? earlier[0] ?? to
  );
}

/**
 * @param {Release[]} releases
 * @param {Pair} pair
 * @param {AskedVersions} asked
 * @returns {Pair["problem"]}
 */
function pairProblem(releases, pair, asked) {
  const unknown = /** @type {const} */ (["from", "to"]).find((end) => pair[end] < 0 && asked[end]);
  if (unknown) {
    const own = releases.filter((release) => release.package === pair.name);
    const offer = suggestions(t("The nearest are:"), unknown, nearestVersions(own, asked[unknown]));
    return [t("There is no release {version}.", { version: asked[unknown] }), ...offer];
  }
  if (pair.from < pair.to || (pair.from === pair.to && pair.remarks.length)) return undefined;
  if (pair.from === pair.to) return [t("Choose two different versions.")];
  const swapped = { from: releases[pair.to].version, to: releases[pair.from].version };
  const link = addressLink(t("See the upgrade from {from} to {to}", swapped), swapped);
  return [t("{newer} is newer than {older}.", { newer: swapped.to, older: swapped.from }), " ", link];
}

/**
 * For `1.2.99`, the two on either side of it. As in src/link/lookup.rs.
 * @param {Release[]} own
 * @param {string} text
 */
function nearestVersions(own, text) {
  /** @param {string} version Its numbers are padded, so that 1.9 comes before 1.10 as text. */
  const numbersOf = (version) => {
    const numbers = /^v?(\d+(\.\d+)*)/i.exec(version.trim())?.[1].split(".") ?? [];
    return numbers.map((number) => number.padStart(20, "0")).join("");
  };
  const wanted = numbersOf(text);
  const likely = own.filter((release) => release.series && (release.isFinal || numbersOf(release.version) === wanted));
  const versions = (likely.length ? likely : own).map((release) => release.version);
  const place = versions.findLastIndex((version) => !wanted || numbersOf(version) <= wanted) + 1;
  return versions.slice(Math.max(0, place - 2), place + 2);
}

/**
 * The share of their pairs of letters that two names have in common.
 * @param {string} a
 * @param {string} b
 */
function likeness(a, b) {
  /** @param {string} name */
  const pairsOf = (name) => [...name.toLowerCase()].map((letter, at, letters) => letter + (letters[at + 1] ?? ""));
  const pairsOfB = pairsOf(b);
  return pairsOf(a).filter((pair) => pairsOfB.includes(pair)).length / (a.length + b.length);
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
export function withCommas(nodes) {
  return nodes.flatMap((node, at) => (at ? [", ", node] : [node]));
}

/**
 * A link to this page with some of its state changed.
 * @param {string} label
 * @param {Record<string, string>} changes
 */
function addressLink(label, changes) {
  const params = addressParameters();
  for (const [name, value] of Object.entries(changes)) params.set(name, value);
  return make("a", { href: `?${params}`, "data-same-page": "" }, label);
}

/**
 * Fills the picker's menus.
 * @param {HTMLFormElement} form
 * @param {Release[]} releases
 * @param {Pair} pair
 */
export function showPair(form, releases, { name, from, to }) {
  const [packages, fromMenu, toMenu] = /** @type {HTMLSelectElement[]} */ (all("select", form));
  const names = packageNames(releases);
  packages.replaceChildren(...names.map((other) => new Option(other || t("(the project)"), other)));
  packages.value = name;
  one("label", form).hidden = packages.disabled = names.length < 2;
  const versions = releases
    .filter((release) => release.package === name)
    .map((release) => release.version)
    .reverse();
  for (const menu of [fromMenu, toMenu]) menu.replaceChildren(...versions.map((version) => new Option(version)));
  fromMenu.value = releases[from]?.version ?? "";
  toMenu.value = releases[to]?.version ?? "";
}
