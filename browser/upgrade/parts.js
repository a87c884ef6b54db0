// Fills the parts of a guide, for the page and for its copy. src/render/guide/markdown.rs does the same for the command, and a
// browser test checks that the two give the same text.

import { isPastDate } from "../shared/dom.js";
import { t } from "../shared/words.js";
/** @import { Guide, NetMove } from "./combine.js" */
/** @import { Row } from "./files.js" */
/** @import { Uses } from "./impacts.js" */

/**
 * A run of notes within a section, such as those under "To 1.2".
 * @typedef {object} GuideStep
 * @property {string} [title]
 * @property {number[]} leads The releases whose opening prose stands above the notes.
 * @property {Row[]} rows
 */

/**
 * @typedef {object} PartContent
 * @property {GuideStep[]} steps
 * @property {string} [remark] In place of the part's own.
 * @property {boolean} [isPartial] More of its notes are on their way, so it cannot be counted yet.
 * @property {number} [hidden] How many of its notes the filters hide.
 * @property {string} [filterRemark] What the filters did to it.
 * @property {NetMove[]} [moves]
 * @property {Uses} [uses]
 * @property {Guide["ownGuides"]} [links]
 */
/** @typedef {PartInfo & PartContent} GuideSection */

/**
 * In the order of the page. Those with nothing to say are left out.
 * @param {Guide} guide
 * @param {Uses} [uses]
 * @returns {GuideSection[]}
 */
export function guideSections(guide, uses) {
  const { releases, skipped, due, superseded, already } = guide;
  /** @type {Record<string, Row[] | undefined>} */
  const rowsByPart = { ...Object.groupBy(guide.fresh, (row) => row.part), skipped, due, superseded, already };
  /** @type {Record<string, (rows: Row[]) => PartContent | undefined>} The parts that are more than one list. */
  const contents = {
    gaps: () => gapsContent(guide),
    affected: () => uses && { uses, steps: [] },
    guides: () => (guide.ownGuides.length ? { links: guide.ownGuides, steps: [] } : undefined),
    action: (rows) => actionContent(guide, rows, "may-break" in rowsByPart),
    "may-break": (rows) => (rows.length ? { steps: stepsBySeries(guide, rows, () => false) } : undefined),
    later: () => laterContent(guide),
    dependencies: (rows) => dependencyContent(guide.dependencies, rows),
  };
  return GUIDE_PARTS.flatMap((part) => {
    const content = (contents[part.id] ?? listContent)(rowsByPart[part.id] ?? []);
    const { version } = releases[part.id === "already" ? guide.from : guide.to];
    return content ? [{ ...part, title: t(part.title, { version }), remark: t(part.remark), ...content }] : [];
  });
}

/** @param {Row[]} rows */
function listContent(rows) {
  return rows.length ? { steps: [{ leads: [], rows }] } : undefined;
}

/** @param {Guide} guide */
function gapsContent({ releases, from, to }) {
  const gaps = releases.slice(from + 1, to + 1).flatMap((release) => release.gaps ?? []);
  const remark = t("This guide may be incomplete. There are no notes here for {gaps}.", { gaps: gaps.join(", ") });
  return gaps.length ? { remark, steps: [] } : undefined;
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
 */
function actionContent(guide, rows, hasMayBreak) {
  const steps = stepsBySeries(
    guide,
    rows,
    (release) => release in guide.leads || guide.releases[release].status === "yanked",
  );
  const nothingMarked = hasMayBreak
    ? t("No note on the way is marked as needing action, but there are changes that may break something.")
    : t("No note on the way is marked as needing action.");
  const remark = rows.length || guide.skipped.length ? undefined : nothingMarked;
  return remark || steps.length ? { remark, steps } : undefined;
}

/** @param {Guide} guide */
function laterContent({ releases, to, after, later }) {
  const leads = after.filter((release) => releases[release].remarksOn?.includes(to));
  const newest = after.findLast((release) => releases[release].status === "final");
  if (newest === undefined && !later.length && !leads.length) return undefined;
  const remark =
    newest === undefined
      ? undefined
      : t("The newest release of this series is {version}.", { version: releases[newest].version });
  return { remark, steps: [{ leads, rows: later }] };
}

/**
 * @param {NetMove[]} moves
 * @param {Row[]} rows
 */
function dependencyContent(moves, rows) {
  const remark = t("Net changes over the whole upgrade. Notes that say no more than this: {notes}.", {
    notes: String(rows.length),
  });
  return moves.length || rows.length ? { remark, moves, steps: [{ leads: [], rows }] } : undefined;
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
