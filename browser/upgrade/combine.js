// What changes between two releases. src/link/guide/ works out the facts, and this combines them as it does.

import { loadBatches, merged, fullRow } from "./files.js";
/** @import { Release } from "../shared/releases.js" */
/** @import { Move, Batch, RestFile, Row, VersionWindow } from "./files.js" */

/**
 * The releases that an upgrade concerns, each list oldest first.
 * @typedef {object} Route
 * @property {Release[]} releases All of the site.
 * @property {number} from
 * @property {number} to
 * @property {string[]} remarks On the releases that stand in for what was asked for.
 * @property {Set<number>} had `from`, and all that it follows.
 * @property {number[]} path The releases to go through.
 * @property {number[]} bypassed Prereleases and patches beside the path.
 * @property {number[]} after The later releases of the target's series.
 */

/** @typedef {Move & { changes: number[], isToolchain: boolean }} NetMove */

/**
 * @typedef {object} GuideLists
 * @property {Batch[]} batches
 * @property {Record<number, string>} leads
 * @property {Batch["ownGuides"]} ownGuides
 * @property {Row[]} fresh What is new to the reader.
 * @property {Row[]} already What they have by a backport.
 * @property {Row[]} later Security and action notes after the target, in its series.
 * @property {Row[]} skipped Warnings of prereleases and patches on the way that no later release repeats.
 * @property {Row[]} superseded Warnings of prereleases that their final release gives in other words.
 * @property {Row[]} due Notes from before the upgrade that announce a removal within it.
 * @property {NetMove[]} dependencies
 */
/** @typedef {Route & GuideLists} Guide */

/**
 * Adds a release and all that it follows to `lineage`.
 * @param {Release[]} releases
 * @param {number | null} release
 * @param {Set<number>} lineage
 */
export function lineageOf(releases, release, lineage = new Set()) {
  for (let at = release; at !== null && !lineage.has(at); at = releases[at].previous) lineage.add(at);
  return lineage;
}

/**
 * @param {Release[]} releases
 * @param {Pick<Route, "from" | "to" | "remarks">} ends
 * @returns {Route}
 */
export function routeBetween(releases, { from, to, remarks }) {
  const had = lineageOf(releases, from);
  const reached = lineageOf(releases, to);
  for (let at = from + 1; at < to; at++) if (releases[at].isMilestone) lineageOf(releases, at, reached);
  const path = [...reached].filter((release) => !had.has(release)).sort((a, b) => a - b);
  // From 1.1.0 to 1.2.0, 1.2.0-rc.1 is bypassed if 1.2.0 does not follow it. 1.1.1 is not, since the path leaves 1.1.
  const bypassed = [];
  for (let at = to - 1, nextOnPath = to; at > from; at--) {
    if (reached.has(at)) nextOnPath = at;
    else if (releases[nextOnPath].series === releases[at].series) bypassed.push(at);
  }
  /** @param {Release} release */
  const isBesideTarget = ({ series, package: name, status }) =>
    series === releases[to].series && name === releases[to].package && status !== "unreleased";
  const after = [...releases.keys()].filter((at) => at > to && isBesideTarget(releases[at]));
  return { releases, from, to, remarks, had, path, bypassed: bypassed.reverse(), after };
}

/** @param {Route} route */
export function loadRouteBatches({ releases, from, to, path, after }) {
  return loadBatches(releases, [...path, ...after, ...[...releases.keys()].slice(from, to + 1)]);
}

/**
 * Without the batches' `rests`, only the checklists are whole.
 * @param {Route} route
 * @param {Batch[]} batches
 * @param {RestFile[]} rests
 * @returns {Guide}
 */
export function combineGuide(route, batches, rests) {
  const { releases, from, to, had } = route;
  const stored = [merged(batches.map((batch) => batch.rows)), merged(rests.map((rest) => rest.rows))];
  /** @param {number} release */
  const rowsOf = (release) => stored.flatMap((rows) => rows[release] ?? []).map((row) => fullRow(row, release));
  /** @param {number[]} wanted */
  const rowsIn = (wanted) => onePerChange(releases, wanted.flatMap(rowsOf));
  /** @param {[VersionWindow, ...unknown[]]} item */
  const isOnTheWay = ([{ first, last }]) => from < to && from < last && first <= to;

  const rows = rowsIn(route.path);
  const path = new Set(route.path);
  const byOutcome = Object.groupBy(rows, (row) => {
    if (isSaidIn(row, had)) return "already";
    return row.draft && path.has(row.draft.finalRelease) ? row.draft.outcome : "fresh";
  });
  const { already = [], fresh = [], reworded = [], leftOut = [] } = byOutcome;
  const changesOnPath = new Set(rows.map((row) => row.change));
  const bypassed = rowsIn(route.bypassed).filter(
    (row) => row.part === "action" && !changesOnPath.has(row.change) && !isSaidIn(row, had),
  );
  const reached = lineageOf(releases, to);
  const announcements = rests
    .flatMap((rest) => rest.announcements.filter(isOnTheWay))
    .map(([, release, row]) => fullRow(row, release));
  // A guide that spans several batches is in each of them.
  const ownGuides = new Map(
    batches.flatMap((batch) => batch.ownGuides.filter(isOnTheWay)).map((own) => [own[1].page, own]),
  );
  return {
    ...route,
    batches,
    leads: merged(batches.map((batch) => batch.leads)),
    ownGuides: [...ownGuides.values()],
    fresh,
    already,
    later: rowsIn(route.after).filter((row) => (row.part === "action" || row.isSecurity) && !isSaidIn(row, reached)),
    skipped: inNoteOrder([...bypassed, ...leftOut]),
    superseded: reworded,
    due: announcedBefore(from, announcements, fresh),
    dependencies: netMoves(route, merged(rests.map((rest) => rest.moves))),
  };
}

/**
 * @param {Row} row
 * @param {Set<number>} releases
 */
function isSaidIn(row, releases) {
  return releases.has(row.release) || (row.alsoIn?.some((release) => releases.has(release)) ?? false);
}

/**
 * The announcements that the reader may have forgotten: those made by `from` that no note on the way repeats.
 * @param {number} from
 * @param {Row[]} announcements
 * @param {Row[]} fresh
 */
function announcedBefore(from, announcements, fresh) {
  const earlier = inNoteOrder(announcements.filter((row) => row.release <= from));
  const byChange = new Map(earlier.map((row) => [row.change, row]));
  for (const row of fresh) byChange.delete(row.change);
  return inNoteOrder([...byChange.values()]);
}

/**
 * For each change the first final release's row, or else the last prerelease's.
 * @param {Release[]} releases
 * @param {Row[]} rows In the order of their releases.
 */
function onePerChange(releases, rows) {
  /** @type {Map<number, Row>} */
  const chosen = new Map();
  for (const row of rows) {
    const known = chosen.get(row.change);
    if (!known || !releases[known.release].isFinal) chosen.set(row.change, row);
  }
  return inNoteOrder([...chosen.values()]);
}

/** @param {Row[]} rows */
function inNoteOrder(rows) {
  return rows.sort((a, b) => a.note - b.note);
}

/**
 * 1 → 2 and 2 → 3 make 1 → 3. Toolchains come first, and a dependency that ends where it began is left out.
 * @param {Route} route
 * @param {RestFile["moves"]} moves
 */
function netMoves({ releases, from, had, path }, moves) {
  /** @type {Map<string, NetMove>} */
  const net = new Map();
  for (const [move, change, isToolchain] of path.flatMap((release) => moves[release] ?? [])) {
    const known = net.get(move.name.toLowerCase()) ?? { ...move, changes: [], isToolchain };
    net.set(move.name.toLowerCase(), { ...known, to: move.to, changes: [...known.changes, change] });
  }
  // The notes of 1.1.0 give the version that 1.0.0 had. A reader with 1.0.7 may have a newer one already.
  const ownSeries = [...had].filter((release) => releases[release].series === releases[from].series).reverse();
  for (const [move] of ownSeries.flatMap((release) => moves[release] ?? [])) {
    const known = net.get(move.name.toLowerCase());
    if (known) known.from = move.to;
  }
  const sorted = [...net].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, move]) => move);
  const changed = sorted.filter((move) => move.from?.replace(/^v+/, "") !== move.to?.replace(/^v+/, ""));
  return changed.sort((a, b) => Number(b.isToolchain) - Number(a.isToolchain));
}
