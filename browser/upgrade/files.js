// Loads the files that src/render/guide/data.rs writes. Releases, notes, changes and names are given by their numbers.

import { loadCards } from "../shared/cards.js";
import { loadData } from "../shared/data.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Release } from "../shared/releases.js" */

/**
 * @typedef {object} RowDetails
 * @property {number[]} [alsoIn] The other releases that say the same.
 * @property {boolean} [isSecurity]
 * @property {string} [id] The anchor of a note that can be ticked.
 * @property {string} [card] Its HTML. Without it, the search's card of the change is shown.
 * @property {{ outcome: "reworded" | "leftOut", finalRelease: number }} [draft] What became of a prerelease's warning.
 */
/** @typedef {[note: number, change: number, part: number, details?: RowDetails]} StoredRow */
/** @typedef {RowDetails & { note: number, change: number, part: string, release: number }} Row A note in a guide. */
/**
 * The releases in which a version arrives: for 1.22, from 1.22.0-alpha.1 to 1.22.0.
 * @typedef {{ first: number, last: number }} VersionWindow
 */
/**
 * A dependency's change of version. `from` is null if it is new, and `to` if it is removed.
 * An unknown version is empty.
 * @typedef {{ name: string, from: string | null, to: string | null }} Move
 */

/**
 * The checklists of a few series in a row, and the names of their other files. Its maps are by release.
 * @typedef {object} Batch
 * @property {Record<number, StoredRow[]>} rows
 * @property {Record<number, string>} leads The opening prose of releases.
 * @property {[VersionWindow, { title: string, page: string }, string][]} ownGuides Each with its markdown.
 * @property {string} rest The name of a RestFile.
 * @property {string} names The name of a NamesFile.
 * @property {string} markdown The name of a MarkdownFile.
 */

/**
 * @typedef {object} RestFile
 * @property {Record<number, StoredRow[]>} rows
 * @property {Record<number, [Move, change: number, isToolchain: boolean][]>} moves
 * @property {[VersionWindow, release: number, StoredRow][]} announcements
 */

/** @typedef {{ product: string, items: [text: string, notes: number[]][], leads: Record<number, string> }} MarkdownFile */

/**
 * @param {Release[]} releases
 * @param {number[]} wanted
 * @returns {Promise<Batch[]>} Oldest first.
 */
export function loadBatches(releases, wanted) {
  const names = wanted.toSorted((a, b) => a - b).map((release) => releases[release].batch);
  return Promise.all([...new Set(names)].map(loadData));
}

/**
 * @param {Batch[]} batches
 * @param {"rest" | "names" | "markdown"} kind
 */
export function loadFromBatches(batches, kind) {
  return Promise.all(batches.map((batch) => loadData(batch[kind])));
}

/**
 * The maps of several files as one.
 * @template Value
 * @param {Record<number, Value>[]} maps
 * @returns {Record<number, Value>}
 */
export function merged(maps) {
  return Object.assign({}, ...maps);
}

/**
 * @param {StoredRow} stored
 * @param {number} release
 * @returns {Row}
 */
export function fullRow([note, change, part, details], release) {
  return { note, change, part: GUIDE_PARTS[part].id, release, ...details };
}

/**
 * The card of each row: its own, or else the search's card of its change.
 * @param {DataIndex} index
 * @param {Row[]} rows
 */
export async function loadRowCards(index, rows) {
  const changes = rows.filter((row) => !row.card).map((row) => row.change);
  const cards = await loadCards(index, changes);
  let next = 0;
  return rows.map((row) => row.card || cards[next++]);
}
