// The release that an upgrade starts or ends at, for a version without notes or a range such as `^4.17.1`.
// src/link/guide/ends.rs chooses the same one.

import { findRelease, versionKey } from "../shared/releases.js";
/** @import { Release } from "../shared/releases.js" */

/**
 * The lowest version of a range, and the numbers that all its versions start with. A single version has no such numbers.
 * @param {string} text
 * @returns {{ lowest: string, shared?: number[] }}
 */
export function readWanted(text) {
  const [, sign, lowest, wildcard] = /^([\^~>= ]*)(.*?)(\.[x*.]*)?$/is.exec(text) ?? [];
  const numbers = /^v?(\d+(?:\.\d+)*)/i.exec(lowest)?.[1].split(".").map(Number) ?? [];
  const allButLast = Math.max(numbers.length - 1, 1);
  const upToFirstNonZero = numbers.findIndex(Boolean) + 1 || numbers.length;
  /** @type {Record<string, number>} */
  const counts = { "^": upToFirstNonZero, "~": 2, "~>": allButLast, "~=": allButLast, ">=": 0, ">": 0 };
  const count = counts[sign.trim()] ?? (wildcard ? numbers.length : undefined);
  return { lowest, shared: count === undefined ? undefined : numbers.slice(0, count) };
}

/** @param {string} key */
function numbersOf(key) {
  return key.split(/[-+]/)[0].split(".").map(Number);
}

/**
 * Where there is a doubt, the release that makes the guide longer. -1 outside the span of the releases.
 * @param {Release[]} releases
 * @param {string} name The package.
 * @param {string} text
 * @param {"from" | "to"} end
 */
export function standIn(releases, name, text, end) {
  const { lowest, shared } = readWanted(text);
  if (!/^v?\d/i.test(lowest)) return -1;
  const key = versionKey(lowest.trim().toLowerCase());
  const wanted = numbersOf(key);
  const own = [...releases.keys()].filter((at) => releases[at].package === name && releases[at].status !== "unreleased");
  /** @param {number} at Negative where the release's numbers are below the wanted ones. */
  const compare = (at) => {
    const numbers = numbersOf(releases[at].key);
    return [...numbers, ...wanted].map((_, part) => (numbers[part] ?? 0) - (wanted[part] ?? 0)).find(Boolean) ?? 0;
  };
  /** @param {number} at */
  const isInRange = (at) =>
    releases[at].status === "final" &&
    compare(at) >= 0 &&
    shared?.every((number, part) => (numbersOf(releases[at].key)[part] ?? 0) === number);
  const found = (end === "to" ? own.findLast(isInRange) : undefined) ?? findRelease(releases, name, lowest);
  if (found >= 0 || !own.some((at) => compare(at) >= 0)) return found;
  // Someone who has 2.0.0-rc.7 may lack any of the changes of 2.0.0.
  const lacksOwnNumbers = end === "from" && key.includes("-");
  return own.findLast((at) => compare(at) < 0 || (compare(at) === 0 && !lacksOwnNumbers)) ?? -1;
}
