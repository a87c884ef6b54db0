// Loads the files that src/render/guide/data.rs writes.
"use strict";

/** As `GuidePart` numbers them. */
const PART = { action: 0, mayBreak: 1, knownIssue: 2, security: 3, dependency: 4, removal: 5, other: 6 };

/**
 * @typedef {object} RowDetails
 * @property {number[]} [alsoIn] The other releases that say the same.
 * @property {boolean} [isSecurity]
 * @property {string} [id] The anchor of a note that can be ticked.
 * @property {string} [card] Where it is not the search's card of the change.
 * @property {{ fate: "reworded" | "leftOut", finalRelease: number }} [draft] Where a final release has overtaken it.
 */
/** @typedef {[note: number, change: number, part: number, details?: RowDetails]} StoredRow */
/** @typedef {RowDetails & { note: number, change: number, part: number, release: number }} Row */
/** @typedef {{ first: number, last: number }} VersionWindow The releases in which a version arrives. */
/** @typedef {{ name: string, from: string | null, to: string | null }} Move Null is absent, and empty is unknown. */
/** @typedef {{ name: number, effect: string, owners?: string[], returns?: number[] }} NameTouch What one change does to one name. */
/** @typedef {{ text: string, place: "anywhere" | "code" | "key" | "argument" | "member" | "bare", companion?: string }} Needle */

/**
 * What a run of series has for the checklists. Its maps are by release.
 * @typedef {object} Pack
 * @property {Record<number, StoredRow[]>} rows
 * @property {Record<number, string>} leads
 * @property {[VersionWindow, { title: string, page: string }, string][]} ownGuides Each with its markdown.
 * @property {string} rest The name of a RestFile.
 * @property {string} names The name of a NamesFile.
 * @property {string} markdown The name of a MarkdownFile.
 */

/**
 * @typedef {object} RestFile
 * @property {Record<number, StoredRow[]>} rows
 * @property {Record<number, [Move, change: number, isToolchain: boolean][]>} moves
 * @property {[VersionWindow, name: number, release: number, StoredRow, owners: string[]][]} announcements
 */

/**
 * @typedef {object} NamesFile
 * @property {Record<number, NameTouch[]>} effects By change.
 * @property {Record<number, [spelling: string, page: string | null, Needle[]]>} names
 */

/** @typedef {{ product: string, items: Record<string, number[]>, leads: Record<number, string> }} MarkdownFile Escaped as HTML. */

/**
 * @param {Release[]} releases
 * @param {number[]} wanted
 * @returns {Promise<Pack[]>} Oldest first.
 */
function loadPacks(releases, wanted) {
  return Promise.all([...new Set(wanted.toSorted((a, b) => a - b).map((release) => releases[release].pack))].map(loadData));
}

/**
 * @param {Pack[]} packs
 * @param {"rest" | "names" | "markdown"} kind
 */
function loadFromPacks(packs, kind) {
  return Promise.all(packs.map((pack) => loadData(pack[kind])));
}

/**
 * The maps of several files as one.
 * @template Value
 * @param {Record<number, Value>[]} maps
 * @returns {Record<number, Value>}
 */
function merged(maps) {
  return Object.assign({}, ...maps);
}

/**
 * @param {StoredRow} stored
 * @param {number} release
 * @returns {Row}
 */
function unpackRow([note, change, part, details], release) {
  return { note, change, part, release, ...details };
}

/**
 * @param {DataIndex} index
 * @returns {(rows: Row[]) => Promise<string[]>}
 */
function cardLoader(index) {
  const files = index.cards.split(" ");
  return async (rows) => {
    /** @type {(row: Row) => number} */
    const fileOf = (row) => Math.floor(row.change / index.cardsPerFile);
    const wanted = [...new Set(rows.filter((row) => !row.card).map(fileOf))];
    const cards = new Map(await Promise.all(wanted.map(async (file) => /** @type {const} */ ([file, await loadData(files[file])]))));
    return rows.map((row) => row.card ?? cards.get(fileOf(row))[row.change % index.cardsPerFile]);
  };
}
