// Which names an upgrade affects, and which of those the reader uses.
// src/link/guide/impacts.rs and src/uses/mod.rs do the same for the command.

import { t } from "../shared/words.js";
import { inNoteOrder } from "./combine.js";
import { loadFromPacks, merged } from "./files.js";
import { textOfFile } from "./folders.js";
import { Scanner } from "./scanner.js";
/** @import { Guide } from "./combine.js" */
/** @import { NameEffect, NamesFile, Needle, Row } from "./files.js" */
/** @import { OwnFile } from "./folders.js" */
/** @import { Scan } from "./scanner.js" */

/**
 * @typedef {object} AffectedName
 * @property {string} spelling
 * @property {string | null} page
 * @property {Needle[]} needles
 * @property {string} effect A key of `effectLabels`.
 * @property {string[]} owners The programs that it leaves, where it may stay in others.
 * @property {Row[]} rows
 * @property {string[]} found Each as `file:line`.
 */
/** @typedef {{ filesRead: number, unreadable: number, affected: AffectedName[] }} Uses */
/** @typedef {NameEffect & { row: Row }} NoteEffect */

const GONE_EFFECTS = ["removed", "due", "renamed"];
/** Reading a file is mostly waiting for the browser's other processes. */
const FILES_READ_AT_ONCE = 8;

/**
 * The gravest first.
 * @returns {Record<string, string>}
 */
export function effectLabels() {
  return {
    removed: t("Removed"),
    due: t("Due for removal"),
    renamed: t("Renamed"),
    elsewhere: t("Removed or renamed elsewhere"),
    deprecated: t("Deprecated"),
    changed: t("Changed"),
    action: t("Action required"),
    "may-break": t("May break"),
  };
}

/**
 * @param {Guide} guide
 * @param {OwnFile[]} files
 * @returns {Promise<Uses>}
 */
export async function findUses(guide, files) {
  const impacts = await loadImpacts(guide);
  const byPath = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const { scanned, unreadable } = await scanFiles(byPath, new Scanner(impacts));
  // "Removed `--listen` from `tern join`" concerns the reader only if a file that uses the flag names `tern join`.
  const uncertain = new Set(impacts.filter((name) => name.owners.length));
  for (const { path, linesByName, seen } of scanned) {
    const fileName = path.slice(path.lastIndexOf("/") + 1);
    for (const [name, lines] of linesByName) {
      for (const line of lines) name.found.push(`${path}:${line}`);
      if (name.owners.some((owner) => seen.has(owner) || fileName.includes(owner))) uncertain.delete(name);
    }
  }
  for (const name of uncertain) name.effect = "elsewhere";
  const order = Object.keys(effectLabels());
  const affected = impacts
    .filter((name) => name.found.length)
    .sort((a, b) => order.indexOf(a.effect) - order.indexOf(b.effect));
  return { filesRead: scanned.length, unreadable, affected };
}

/**
 * What each text file has, in the order of `files`, and how many could not be read.
 * @param {OwnFile[]} files
 * @param {Scanner} scanner
 */
async function scanFiles(files, scanner) {
  /** @type {(Scan & { path: string } | undefined)[]} */
  const scans = files.map(() => undefined);
  // The readers share one iterator, so each takes the next file that no other has taken.
  const waiting = files.entries();
  let unreadable = 0;
  const read = async () => {
    for (const [at, { path, blob }] of waiting) {
      // A browser refuses to read a file that was changed or deleted after the reader chose it.
      const text = await textOfFile(blob).catch(() => {
        unreadable++;
      });
      if (text !== undefined) scans[at] = { path, ...scanner.scan(text) };
    }
  };
  await Promise.all(Array.from({ length: FILES_READ_AT_ONCE }, read));
  return { scanned: scans.filter((scan) => scan !== undefined), unreadable };
}

/**
 * The names that the guide's notes have an effect on, the gravest first.
 * @param {Guide} guide
 * @returns {Promise<AffectedName[]>}
 */
async function loadImpacts(guide) {
  /** @type {NamesFile[]} */
  const files = await loadFromPacks(guide.packs, "names");
  const names = merged(files.map((file) => file.names));
  const effects = [...effectsOnPath(guide, merged(files.map((file) => file.effects))), ...effectsFallingDue(guide)];
  const order = Object.keys(effectLabels());
  const impacts = [...Map.groupBy(effects, ({ name }) => name)].map(([name, own]) => ({
    name,
    own,
    gravity: Math.min(...own.map(({ effect }) => order.indexOf(effect))),
  }));
  impacts.sort((a, b) => a.gravity - b.gravity || a.name - b.name);
  return impacts.map(({ name, own, gravity }) => {
    const [spelling, page, needles] = names[name];
    const rows = inNoteOrder([...new Set(own.map(({ row }) => row))]);
    return { spelling, page, needles, effect: order[gravity], owners: ownersOf(own), rows, found: [] };
  });
}

/**
 * A name that a later release on the way brings back counts as changed.
 * @param {Guide} guide
 * @param {NamesFile["effects"]} byChange
 * @returns {NoteEffect[]}
 */
function effectsOnPath(guide, byChange) {
  const path = new Set(guide.path);
  return [...guide.fresh, ...guide.skipped].flatMap((row) =>
    (byChange[row.change] ?? []).map((nameEffect) => {
      const comesBack = nameEffect.returns?.some((release) => path.has(release));
      return comesBack ? { name: nameEffect.name, effect: "changed", row } : { ...nameEffect, row };
    }),
  );
}

/**
 * Only announcements that the guide lists count.
 * @param {Guide} guide
 * @returns {NoteEffect[]}
 */
function effectsFallingDue(guide) {
  const listed = new Map([...guide.due, ...guide.skipped, ...guide.fresh].map((row) => [row.change, row]));
  return guide.announcements.flatMap(({ name, owners, row: { change } }) => {
    const row = listed.get(change);
    return row ? [{ name, effect: "due", owners, row }] : [];
  });
}

/**
 * The owners in all the removals of a name. None if one removal names no owner, since that one concerns everybody.
 * @param {NameEffect[]} effects
 */
function ownersOf(effects) {
  const lists = effects.filter(({ effect }) => GONE_EFFECTS.includes(effect)).map(({ owners }) => owners ?? []);
  return lists.every((owners) => owners.length) ? [...new Set(lists.flat())].sort() : [];
}
