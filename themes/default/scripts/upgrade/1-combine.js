// What changes between two releases. src/link/guide/ works out the facts, and this combines them as it does.

/**
 * The releases that an upgrade concerns, each list oldest first.
 * @typedef {object} Route
 * @property {Release[]} releases All of the site.
 * @property {number} from
 * @property {number} to
 * @property {Set<number>} had The lineage of `from`.
 * @property {number[]} path
 * @property {number[]} bypassed Prereleases and patches beside the path.
 * @property {number[]} after The target's series after it.
 */

/** @typedef {Move & { changes: number[], isToolchain: boolean }} NetMove */

/**
 * @typedef {object} GuideLists
 * @property {Pack[]} packs
 * @property {Record<number, string>} leads
 * @property {Pack["ownGuides"]} ownGuides
 * @property {Row[]} fresh
 * @property {Row[]} already
 * @property {Row[]} later
 * @property {Row[]} skipped
 * @property {Row[]} superseded
 * @property {Row[]} due
 * @property {{ name: number, row: Row, owners: string[] }[]} announcements
 * @property {NetMove[]} dependencies
 */
/** @typedef {Route & GuideLists} Guide */

const OPENING_PACKS = 2;

/**
 * Adds a release and all that it follows to `lineage`.
 * @param {Release[]} releases
 * @param {number | null} release
 * @param {Set<number>} lineage
 */
function ancestry(releases, release, lineage = new Set()) {
  for (let at = release; at !== null && !lineage.has(at); at = releases[at].previous) lineage.add(at);
  return lineage;
}

/**
 * @param {Release[]} releases
 * @param {number} from
 * @param {number} to
 * @returns {Route}
 */
function routeBetween(releases, from, to) {
  const [had, reached] = [ancestry(releases, from), ancestry(releases, to)];
  for (let at = from + 1; at < to; at++) if (releases[at].isMilestone) ancestry(releases, at, reached);
  const path = [...reached].filter((release) => !had.has(release)).sort((a, b) => a - b);
  const bypassed = [];
  for (let at = to - 1, next = to; at > from; at--) {
    if (reached.has(at)) next = at;
    else if (releases[next].series === releases[at].series) bypassed.push(at);
  }
  const { series, package: name } = releases[to];
  const after = [...releases.keys()].filter((at) => at > to && releases[at].series === series && releases[at].package === name && releases[at].status !== "unreleased");
  return { releases, from, to, had, path, bypassed: bypassed.reverse(), after };
}

/** @param {Route} route */
function loadRoutePacks({ releases, from, to, path, after }) {
  return loadPacks(releases, [...path, ...after, ...[...releases.keys()].slice(from, to + 1)]);
}

/**
 * The start of a long guide, from its first packs alone: the gaps and the first notes of the checklist.
 * Nothing for a short one, whose packs all arrive at once.
 * @param {Route} route
 */
async function loadOpening(route) {
  const byPack = [...Map.groupBy(route.path, (release) => route.releases[release].pack).values()];
  for (let count = OPENING_PACKS; count * 2 <= byPack.length; count *= 2) {
    const path = byPack.slice(0, count).flat();
    const guide = combineGuide({ ...route, path, bypassed: [], after: [] }, await loadPacks(route.releases, path), []);
    guide.fresh = guide.fresh.filter((row) => row.part === PART.action).slice(0, FIRST_CHUNK_LENGTH);
    if (!guide.fresh.length) continue;
    const sections = guideSections(guide).filter(({ id }) => id === "gaps" || id === "action");
    return { guide, sections: sections.map((section) => ({ ...section, isPartial: true })) };
  }
  return undefined;
}

/**
 * Without the packs' `rests`, only the checklists are whole.
 * @param {Route} route
 * @param {Pack[]} packs
 * @param {RestFile[]} rests
 * @returns {Guide}
 */
function combineGuide(route, packs, rests) {
  const { releases, from, to, had } = route;
  /** @type {Record<number, StoredRow[]>[]} */
  const stored = [packs, rests].map((files) => Object.assign({}, ...files.map((file) => file.rows)));
  /** @type {(wanted: number[]) => Row[]} */
  const rowsIn = (wanted) => onePerChange(releases, wanted.flatMap((release) => stored.flatMap((rows) => rows[release] ?? []).map((row) => unpackRow(row, release))));
  /** @type {(row: Row, lineage: Set<number>) => boolean} */
  const isKnown = (row, lineage) => lineage.has(row.release) || (row.alsoIn?.some((release) => lineage.has(release)) ?? false);
  /** @type {(window: VersionWindow) => boolean} */
  const isCrossed = ({ first, last }) => from < last && first <= to;

  const [rows, path, has] = [rowsIn(route.path), new Set(route.path), ancestry(releases, to)];
  const { already = [], fresh = [], reworded = [], leftOut = [] } = Object.groupBy(rows, (row) => {
    if (isKnown(row, had)) return "already";
    return row.draft && path.has(row.draft.finalRelease) ? row.draft.fate : "fresh";
  });
  const onPath = new Set(rows.map((row) => row.change));
  const bypassed = rowsIn(route.bypassed).filter((row) => row.part === PART.action && !onPath.has(row.change) && !isKnown(row, had));

  const announcements = rests.flatMap((rest) => rest.announcements.filter(([window]) => isCrossed(window))).map(([, name, release, row, owners]) => ({ name, owners, row: unpackRow(row, release) }));
  const earlier = inNoteOrder(announcements.map(({ row }) => row).filter((row) => row.release <= from));
  const due = new Map(earlier.map((row) => [row.change, row]));
  for (const row of fresh) due.delete(row.change);

  const ownGuides = packs.flatMap((pack) => pack.ownGuides).filter(([window]) => isCrossed(window));
  return {
    ...route,
    packs,
    leads: Object.assign({}, ...packs.map((pack) => pack.leads)),
    ownGuides: [...new Map(ownGuides.map((own) => [own[1].page, own])).values()],
    fresh,
    already,
    later: rowsIn(route.after).filter((row) => (row.part === PART.action || row.isSecurity) && !isKnown(row, has)),
    skipped: inNoteOrder([...bypassed, ...leftOut]),
    superseded: reworded,
    due: inNoteOrder([...due.values()]),
    announcements,
    dependencies: netMoves(route, Object.assign({}, ...rests.map((rest) => rest.moves))),
  };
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
  // 1.1.0 counts from 1.0.0, but the reader's 1.0.7 may have moved on since.
  const ownSeries = [...had].filter((release) => releases[release].series === releases[from].series).reverse();
  for (const [move] of ownSeries.flatMap((release) => moves[release] ?? [])) {
    const known = net.get(move.name.toLowerCase());
    if (known) known.from = move.to;
  }
  const sorted = [...net].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, move]) => move);
  return sorted.filter((move) => move.from?.replace(/^v+/, "") !== move.to?.replace(/^v+/, "")).sort((a, b) => Number(b.isToolchain) - Number(a.isToolchain));
}
