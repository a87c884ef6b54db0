// What an upgrade does to names, and where the reader's files have those.
// src/link/guide/impacts.rs and src/uses/mod.rs do the same for the command.

import { loadData } from "../shared/data.js";
import { loadFromBatches } from "./files.js";
import { listFiles, readFile } from "./folders.js";
import { PlaceFinder } from "./places.js";
import { Rulebook } from "./rulebook.js";
/** @import { Guide } from "./combine.js" */
/** @import { VersionWindow } from "./files.js" */
/** @import { Listed, OwnEntry } from "./folders.js" */
/** @import { Target } from "./places.js" */
/** @import { Terms } from "./rulebook.js" */

/**
 * What one change, or one release's prose, does to one name.
 * @typedef {object} Impact
 * @property {number} id
 * @property {string} name
 * @property {string} [page] The name's.
 * @property {string} effect
 * @property {number} release
 * @property {number} [change]
 * @property {string} link To the note that says it.
 * @property {string} sentence With code in backticks.
 * @property {string} [successor]
 * @property {VersionWindow} [window] Where an announced removal falls due.
 * @property {number[]} [returns] The later releases that bring the name back.
 * @property {Target} target
 */
/** @typedef {{ rules: string, project: Terms, impacts: Impact[] }} NamesFile */
/** @typedef {{ file: string, line: number, text: string, impact: number, verdict: string, fails: boolean }} Found */
/**
 * @typedef {object} Uses
 * @property {Record<number, Impact>} impacts Those that a place refers to, by id.
 * @property {Found[][]} affected The places of each name, the gravest name first.
 * @property {number} filesRead
 * @property {Record<string, string[]>} skipped The paths, by reason.
 * @property {number} nameless How many breaking notes name nothing to look for.
 */

/** The gravest first. The first three mean that the name is gone. */
const EFFECTS = ["removed", "due", "renamed", "deprecated", "changed", "action", "may-break"];
const VERDICTS = ["sure", "guarded", "platform", "unsure", "elsewhere", "prose"];
/** Reading a file is mostly waiting for the browser's other processes. */
const FILES_READ_AT_ONCE = 8;

/**
 * @param {Guide} guide
 * @param {OwnEntry[]} chosen
 * @returns {Promise<Uses>}
 */
export async function findUses(guide, chosen) {
  /** @type {NamesFile[]} */
  const files = await loadFromBatches(guide.batches, "names");
  const rules = new Rulebook(await loadData(files[0].rules));
  const impacts = impactsOf(guide, files);
  const finder = new PlaceFinder(rules, impacts.map(({ target }) => target), files[0].project);

  /** @type {Found[]} */
  const places = [];
  /** @type {Uses} */
  const uses = { impacts: {}, affected: [], filesRead: 0, skipped: {}, nameless: 0 };
  // The readers share one iterator, so each takes the next file that no other has taken.
  const waiting = (await listChosen(chosen, rules)).values();
  const read = async () => {
    for (const { file, path, source } of waiting) {
      // A browser refuses to read a file that was changed or deleted after the reader chose it.
      const content = typeof source === "string" ? source : await readFile(source, rules.files.largest).catch(() => "unreadable");
      if (typeof content === "string") {
        (uses.skipped[content] ??= []).push(file);
        continue;
      }
      uses.filesRead++;
      for (const { target, ...hit } of finder.hits(path, content.text)) {
        uses.impacts[impacts[target].id] = impacts[target];
        places.push({ ...hit, file, impact: impacts[target].id, fails: false });
      }
    }
  };
  await Promise.all(Array.from({ length: FILES_READ_AT_ONCE }, read));
  Object.values(uses.skipped).forEach((paths) => paths.sort());

  const named = new Set(impacts.map(({ change }) => change));
  uses.nameless = [...guide.fresh, ...guide.skipped].filter((row) => row.id !== undefined && !named.has(row.change)).length;
  const byName = Map.groupBy(places, ({ impact }) => uses.impacts[impact].name);
  uses.affected = [...byName.values()].map((own) => settled(uses, own)).filter((own) => own.length);
  const gravest = new Map(uses.affected.map((own) => [own, gravestOf(uses, own)]));
  uses.affected.sort((a, b) => compareRanks(uses, gravest.get(a) ?? a[0], gravest.get(b) ?? b[0]));
  return uses;
}

/**
 * Each file with the path that is shown for it, which tells a second `values.yaml` from the first.
 * @param {OwnEntry[]} chosen
 * @param {Rulebook} rules
 * @returns {Promise<(Listed & { file: string })[]>}
 */
async function listChosen(chosen, rules) {
  const byName = Map.groupBy(chosen, ({ name }) => name);
  const list = async (/** @type {OwnEntry} */ root, /** @type {number} */ earlier) => {
    const shown = earlier ? `${root.name} (${earlier + 1})` : root.name;
    return (await listFiles(root, rules)).map((listed) => ({ ...listed, file: shown + listed.path.slice(root.name.length) }));
  };
  return (await Promise.all([...byName.values()].flatMap((roots) => roots.map(list)))).flat();
}

/**
 * @param {Guide} guide
 * @param {NamesFile[]} files
 * @returns {Impact[]}
 */
function impactsOf({ from, to, path, fresh, skipped }, files) {
  const releaseOf = new Map([...skipped, ...fresh].map((row) => [row.change, row.release]));
  // A change with notes in several batches is in each of them.
  const all = new Map(files.flatMap((file) => file.impacts).map((impact) => [impact.id, impact]));
  return [...all.values()].flatMap((impact) => {
    const { window, change, returns } = impact;
    const release = window || change === undefined ? impact.release : releaseOf.get(change);
    const isOnTheWay = window ? from < to && from < window.last && window.first <= to : change !== undefined || path.includes(impact.release);
    const effect = returns?.some((later) => path.includes(later)) ? "changed" : impact.effect;
    return isOnTheWay && release !== undefined ? [{ ...impact, release, effect }] : [];
  });
}

/**
 * Settles what needs all files, and keeps one verdict for each line.
 * @param {Uses} uses
 * @param {Found[]} places Those of one name.
 */
function settled(uses, places) {
  const isOwn = places.some(({ verdict }) => verdict === "defines");
  const kept = places.filter((place) => {
    if (place.verdict === "likely") place.verdict = isOwn ? "unsure" : "sure";
    const isGone = EFFECTS.slice(0, 3).includes(uses.impacts[place.impact].effect);
    place.fails = isGone && place.verdict === "sure";
    // A doubtful place is worth a look only if the name is gone.
    return (isGone ? VERDICTS : VERDICTS.slice(0, 3)).includes(place.verdict);
  });
  kept.sort((a, b) => (a.file === b.file ? a.line - b.line || compareRanks(uses, a, b) : a.file < b.file ? -1 : 1));
  return kept.filter(({ file, line }, at) => file !== kept[at - 1]?.file || line !== kept[at - 1].line);
}

/** @type {(uses: Uses, a: Found, b: Found) => number} The one that matters more comes first. */
function compareRanks({ impacts }, a, b) {
  return (
    Number(b.fails) - Number(a.fails) ||
    EFFECTS.indexOf(impacts[a.impact].effect) - EFFECTS.indexOf(impacts[b.impact].effect) ||
    VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
    a.impact - b.impact
  );
}

/** @type {(uses: Uses, places: Found[]) => Found} */
export function gravestOf(uses, places) {
  return places.reduce((gravest, place) => (compareRanks(uses, place, gravest) < 0 ? place : gravest));
}
