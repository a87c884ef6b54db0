// Lays a guide out, for the page and for its copy. src/render/guide/markdown.rs does the same for the command, and a
// browser test checks that the two give the same text.

import { isPastDate } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { PART } from "./files.js";
/** @import { Guide, NetMove } from "./combine.js" */
/** @import { Row } from "./files.js" */
/** @import { AffectedName, Uses } from "./impacts.js" */

/**
 * A run of notes within a section, such as those under "To 1.2".
 * @typedef {object} GuideStep
 * @property {string} [title]
 * @property {AffectedName} [name] The name in the reader's files that the notes are about.
 * @property {number[]} leads The releases whose opening prose stands above the notes.
 * @property {Row[]} rows
 */

/**
 * @typedef {object} GuideSection
 * @property {string} id
 * @property {string} title
 * @property {string} [remark]
 * @property {GuideStep[]} steps
 * @property {"checklist" | "fold"} [shape]
 * @property {boolean} [isPartial] More of its notes are on their way, so it cannot be counted yet.
 * @property {number} [hidden] How many of its notes the filters hide.
 * @property {string} [filterRemark] What the filters did to it.
 * @property {NetMove[]} [moves]
 * @property {Guide["ownGuides"]} [links]
 */

/**
 * In the order of the page. Those with nothing to say are left out.
 * @param {Guide} guide
 * @param {Uses} [uses]
 * @returns {GuideSection[]}
 */
export function guideSections(guide, uses) {
  const { releases } = guide;
  const byPart = Map.groupBy(guide.fresh, (row) => row.part);
  /** @type {(part: number) => Row[]} */
  const rowsOf = (part) => byPart.get(part) ?? [];
  /** @type {(id: string, title: string, rows: Row[], more?: Partial<GuideSection>) => GuideSection[]} */
  const listed = (id, title, rows, more) => (rows.length ? [{ id, title, steps: [{ leads: [], rows }], ...more }] : []);
  const mayBreak = rowsOf(PART.mayBreak);
  return [
    ...gapsSection(guide),
    ...(uses ? [affectedSection(uses)] : []),
    ...(guide.ownGuides.length
      ? [{ id: "guides", title: t("The project’s own guides"), links: guide.ownGuides, steps: [] }]
      : []),
    ...actionSection(guide, rowsOf(PART.action), mayBreak.length > 0),
    ...listed("skipped", t("Only in prereleases and patches on the way"), guide.skipped, {
      shape: "checklist",
      remark: t("No later release repeats these warnings. They may have been taken back, or just left out."),
    }),
    ...listed("may-break", t("May break"), mayBreak, {
      shape: "checklist",
      remark: t("The authors did not mark these. Each shows the words that suggest a break."),
      steps: stepsBySeries(guide, mayBreak, () => false),
    }),
    ...listed("due", t("Removals that fall due"), guide.due, {
      shape: "checklist",
      remark: t("Earlier releases announced these for a version on the way."),
    }),
    ...listed("known-issues", t("Known issues"), rowsOf(PART.knownIssue)),
    ...listed("security", t("Security"), rowsOf(PART.security)),
    ...laterSection(guide),
    ...listed("removal", t("Removals and deprecations"), rowsOf(PART.removal)),
    ...listed("rest", t("Other changes"), rowsOf(PART.other)),
    ...dependencySection(guide.dependencies, rowsOf(PART.dependency)),
    ...listed("superseded", t("Earlier wordings from prereleases"), guide.superseded, {
      shape: "fold",
      remark: t("The final release says these in other words, which are above."),
    }),
    ...listed("already", t("Already in {version}", { version: releases[guide.from].version }), guide.already, {
      shape: "fold",
    }),
  ];
}

/**
 * @param {Guide} guide
 * @returns {GuideSection[]}
 */
function gapsSection({ releases, from, to }) {
  const gaps = releases.slice(from + 1, to + 1).flatMap((release) => release.gaps ?? []);
  const remark = t("This guide may be incomplete. There are no notes here for {gaps}.", { gaps: gaps.join(", ") });
  return gaps.length ? [{ id: "gaps", title: t("Gaps in the record"), remark, steps: [] }] : [];
}

/**
 * @param {Guide} guide
 * @param {Row[]} rows
 * @param {(release: number) => boolean} showsLead
 */
function stepsBySeries({ releases, path }, rows, showsLead) {
  const rowsBySeries = Map.groupBy(rows, (row) => releases[row.release].series);
  const steps = [...Map.groupBy(path, (release) => releases[release].series)].map(([series, members]) => ({
    title: series ? t("To {series}", { series }) : t("To the next release"),
    leads: members.filter(showsLead),
    rows: rowsBySeries.get(series) ?? [],
  }));
  return steps.filter((step) => step.leads.length || step.rows.length);
}

/**
 * @param {Guide} guide
 * @param {Row[]} rows
 * @param {boolean} hasMayBreak
 * @returns {GuideSection[]}
 */
function actionSection(guide, rows, hasMayBreak) {
  const steps = stepsBySeries(
    guide,
    rows,
    (release) => release in guide.leads || guide.releases[release].status === "yanked",
  );
  const nothingMarked = hasMayBreak
    ? t("No note on the way is marked as needing action, but there are changes that may break something.")
    : t("No note on the way is marked as needing action.");
  const remark = rows.length || guide.skipped.length ? undefined : nothingMarked;
  return remark || steps.length
    ? [{ id: "action", title: t("Action required"), shape: "checklist", remark, steps }]
    : [];
}

/**
 * @param {Uses} uses
 * @returns {GuideSection}
 */
function affectedSection({ affected, filesRead, unreadable }) {
  const verdict = affected.length
    ? t("This upgrade touches these names in your files.")
    : t("No name in your files is removed, renamed, deprecated or changed on the way.");
  const sentences = [
    verdict,
    t("Many notes name nothing, so read the checklists too. Files read: {files}.", { files: String(filesRead) }),
  ];
  if (unreadable) {
    sentences.push(
      t("{count} files could not be read. If they have changed, choose them again.", { count: unreadable }),
    );
  }
  const remark = sentences.join(" ");
  return {
    id: "affected",
    title: t("In your files"),
    remark,
    steps: affected.map((name) => ({ name, leads: [], rows: name.rows })),
  };
}

/**
 * @param {Guide} guide
 * @returns {GuideSection[]}
 */
function laterSection({ releases, to, after, later }) {
  const leads = after.filter((release) => releases[release].remarksOn?.includes(to));
  const newest = after.findLast((release) => releases[release].status === "final");
  if (newest === undefined && !later.length && !leads.length) return [];
  const remark =
    newest === undefined
      ? undefined
      : t("The newest release of this series is {version}.", { version: releases[newest].version });
  return [
    {
      id: "later",
      title: t("Only after {version}", { version: releases[to].version }),
      remark,
      steps: [{ leads, rows: later }],
    },
  ];
}

/**
 * @param {NetMove[]} moves
 * @param {Row[]} rows
 * @returns {GuideSection[]}
 */
function dependencySection(moves, rows) {
  const remark = t("Net changes over the whole upgrade. Notes that say no more than this: {notes}.", {
    notes: String(rows.length),
  });
  return moves.length || rows.length
    ? [{ id: "dependencies", title: t("Dependencies"), remark, moves, steps: [{ leads: [], rows }] }]
    : [];
}

/**
 * What to say where the target's series has an end of life.
 * @param {Guide} guide
 */
export function supportOf({ releases, to }) {
  const { series, endOfLife: date } = releases[to];
  if (!date) return undefined;
  const hasEnded = isPastDate(date);
  return {
    hasEnded,
    text: hasEnded
      ? t("Support for {series} ended on {date}. Choose a newer target if you can.", { series, date })
      : t("Support for {series} ends on {date}.", { series, date }),
  };
}

/** @param {NetMove} move */
export function moveCells({ name, from, to }) {
  return [name, from === null ? t("(new)") : from || "?", to === null ? t("(removed)") : to || "?"];
}

/** @param {GuideSection} section */
export function sectionRows(section) {
  return section.steps.flatMap((step) => step.rows);
}
