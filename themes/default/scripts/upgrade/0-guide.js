// What changes between two releases. Lineage and the identity of changes are worked out in src/link/;
// this combines them as src/link/upgrade.rs does, and a browser test holds the two together.
"use strict";

/**
 * @typedef {object} Row
 * @property {number} change Its number as an entry of the search.
 * @property {number} group An index into GROUPS.
 * @property {number[]} standIns The releases whose readers have seen what it says.
 * @property {string} card
 * @property {number} release
 * @property {number} place Within its release.
 */

/**
 * @typedef {object} Guide
 * @property {Release[]} releases All of the site.
 * @property {number} from
 * @property {number} to
 * @property {number[]} path
 * @property {Map<number, string>} leads
 * @property {Row[]} fresh
 * @property {Row[]} already
 * @property {Row[]} later
 * @property {Row[]} skipped
 * @property {number[]} remarks
 * @property {number | undefined} newestPatch
 */

const GROUPS = { action: 0, security: 1, removal: 2, rest: 3 };

/**
 * Adds a release and all that it follows to `lineage`.
 * @param {Release[]} releases
 * @param {number | null} release
 * @param {Set<number>} lineage
 */
function lineageOf(releases, release, lineage = new Set()) {
  for (let at = release; at !== null && !lineage.has(at); at = releases[at].previous) lineage.add(at);
  return lineage;
}

/**
 * One row for each change: the first final release's, or else the last prerelease's.
 * @param {Release[]} releases
 * @param {number[]} wanted
 * @param {Map<number, string>} leads Gathers their opening prose.
 */
async function loadRows(releases, wanted, leads) {
  /** @type {{ lead: string, rows: [number, number, number[], string][] }[]} */
  const files = await Promise.all(wanted.map((release) => loadData(releases[release].file)));
  /** @type {Map<number, Row>} */
  const chosen = new Map();
  wanted.forEach((release, at) => {
    leads.set(release, files[at].lead);
    files[at].rows.forEach(([change, group, standIns, card], place) => {
      const known = chosen.get(change);
      if (!known || !releases[known.release].isFinal) chosen.set(change, { change, group, standIns, card, release, place });
    });
  });
  return [...chosen.values()].sort((a, b) => a.release - b.release || a.place - b.place);
}

/**
 * @param {Release[]} releases
 * @param {number} from
 * @param {number} to
 * @returns {Promise<Guide>}
 */
async function loadGuide(releases, from, to) {
  const [had, has] = [lineageOf(releases, from), lineageOf(releases, to)];
  const reached = new Set(has);
  for (let at = from + 1; at < to; at++) if (releases[at].isMilestone) lineageOf(releases, at, reached);
  const path = [...reached].filter((release) => !had.has(release)).sort((a, b) => a - b);

  const { series, package: name } = releases[to];
  const after = [...releases.keys()].filter((at) => at > to && releases[at].series === series && releases[at].package === name && releases[at].status !== "unreleased");
  const leads = new Map();
  /** @type {(at: number) => boolean} */
  const isPassed = (at) => at > from && at < to && !reached.has(at) && !had.has(at) && releases[path.find((next) => next > at) ?? to].series === releases[at].series;
  const passed = [...releases.keys()].filter((at) => isPassed(at) && releases[at].hasAction);
  const [rows, laterRows, passedRows] = await Promise.all([path, after, passed].map((wanted) => loadRows(releases, wanted, leads)));
  const onPath = new Set(rows.map((row) => row.change));
  /** @type {(row: Row, lineage: Set<number>) => boolean} */
  const isIn = (row, lineage) => row.standIns.some((release) => lineage.has(release));
  return {
    releases,
    from,
    to,
    path,
    leads,
    fresh: rows.filter((row) => !isIn(row, had)),
    already: rows.filter((row) => isIn(row, had)),
    later: laterRows.filter((row) => row.group <= GROUPS.security && !isIn(row, has)),
    skipped: passedRows.filter((row) => row.group === GROUPS.action && !onPath.has(row.change) && !isIn(row, had)),
    remarks: after.filter((release) => releases[release].remarksOn.includes(to)),
    newestPatch: after.findLast((release) => releases[release].status === "final"),
  };
}
