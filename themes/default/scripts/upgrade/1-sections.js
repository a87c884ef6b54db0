// Lays a guide out, for the page and as markdown.

/**
 * @typedef {object} Part
 * @property {string} id
 * @property {string} title
 * @property {string} [remark]
 * @property {Step[]} steps
 */

/** @typedef {{ title?: string, leads: number[], rows: Row[] }} Step */

/** So many notes are drawn between two chances for the page to answer the reader. */
const NOTES_PER_CHUNK = 100;
const LONG_LEAD = 500;
const CHECKLISTS = ["action", "skipped"];

/**
 * @param {Guide} guide
 * @param {(row: Row) => boolean} isShown
 * @returns {Part[]}
 */
function partsOf(guide, isShown) {
  const { releases } = guide;
  /** @type {(group: number) => Row[]} */
  const rowsOf = (group) => guide.fresh.filter((row) => row.group === group && isShown(row));
  /** @type {(rows: Row[]) => Step[]} */
  const plain = (rows) => (rows.length ? [{ leads: [], rows }] : []);
  const tasks = rowsOf(GROUPS.action);
  const steps = [...Map.groupBy(guide.path, (release) => releases[release].series)].map(([series, members]) => ({
    title: `To ${series || "the next release"}`,
    leads: members.filter((release) => guide.leads.get(release) || releases[release].status === "yanked"),
    rows: tasks.filter((row) => members.includes(row.release)),
  }));
  const hasTasks = guide.skipped.length > 0 || guide.fresh.some((row) => row.group === GROUPS.action);
  const patch = guide.newestPatch === undefined ? "" : `The newest release of its series is ${releases[guide.newestPatch].version}.`;
  return [
    {
      id: "action",
      title: "Action required",
      remark: hasTasks ? undefined : "No note on the way is marked as needing action.",
      steps: steps.filter((step) => step.leads.length || step.rows.length),
    },
    {
      id: "skipped",
      title: "Only in prereleases and patches on the way",
      remark: "These ask for action, and no later release repeats them. They may have been taken back, or just left out.",
      steps: plain(guide.skipped.filter(isShown)),
    },
    { id: "security", title: "Security", steps: plain(rowsOf(GROUPS.security)) },
    {
      id: "later",
      title: `Only after ${releases[guide.to].version}`,
      remark: (guide.later.length ? `These security and action notes are not in ${releases[guide.to].version}. ` : "") + patch,
      steps: guide.later.length || patch ? [{ leads: guide.remarks, rows: guide.later.filter(isShown) }] : [],
    },
    { id: "removal", title: "Removals and deprecations", steps: plain(rowsOf(GROUPS.removal)) },
    { id: "rest", title: "Other changes", steps: plain(rowsOf(GROUPS.rest)) },
    { id: "already", title: `Already in ${releases[guide.from].version}`, steps: plain(guide.already.filter(isShown)) },
  ].filter((part) => part.steps.length || (part.id === "action" && !hasTasks));
}

/** @param {Part} part */
function countOf(part) {
  return part.steps.reduce((count, step) => count + step.rows.length, 0);
}

/**
 * @param {Guide} guide
 * @param {number} index
 */
function leadOf(guide, index) {
  const release = guide.releases[index];
  const text = make("div", { class: "text" }, fromCard(guide.leads.get(index) ?? ""));
  if (release.status === "yanked") text.prepend(make("p", {}, make("strong", {}, "This release was withdrawn.")));
  const lead = make("details", { class: "lead" }, make("summary", {}, `About ${release.version}`), text);
  lead.open = (text.textContent?.length ?? 0) < LONG_LEAD;
  return lead;
}

/**
 * @param {Row} row
 * @param {Part} part
 */
function itemOf(row, part) {
  const item = make("li", { "data-result": part.id }, fromCard(row.card));
  enhance(item);
  if (!CHECKLISTS.includes(part.id)) return item;
  const key = `done ${item.querySelector("a")?.href}`;
  const box = make("input", { type: "checkbox", "aria-label": `Done: ${item.querySelector(".text")?.textContent?.slice(0, 60)}` });
  box.checked = Boolean(memory.get(key));
  box.addEventListener("change", () => memory.set(key, box.checked ? "yes" : ""));
  item.prepend(box);
  return item;
}

/**
 * Draws a part into `parent`, pausing between chunks. Stops when `parent` has left the page.
 * @param {HTMLElement} parent
 * @param {Guide} guide
 * @param {Part} part
 */
async function drawSteps(parent, guide, part) {
  let lastPause = performance.now();
  for (const step of part.steps) {
    if (step.title) parent.append(make("h3", {}, step.title));
    parent.append(...step.leads.map((release) => leadOf(guide, release)));
    for (let first = 0; first < step.rows.length && parent.isConnected; first += NOTES_PER_CHUNK) {
      const rows = step.rows.slice(first, first + NOTES_PER_CHUNK);
      const style = `contain-intrinsic-size: auto ${rows.length * 110}px`;
      parent.append(make("ul", { class: "changes chunk", style }, ...rows.map((row) => itemOf(row, part))));
      if (performance.now() - lastPause < 16) continue;
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
  }
}

/**
 * @param {HTMLElement} container
 * @param {Guide} guide
 * @param {Part[]} parts
 */
async function drawParts(container, guide, parts) {
  const sections = parts.map((part) => {
    const heading = make("h2", {}, `${part.title} `, make("small", {}, countOf(part).toLocaleString("en")));
    const id = `cb-${part.id}`;
    if (part.id !== "already") {
      const remarks = part.remark ? [make("p", { class: "remark" }, part.remark)] : [];
      return make("section", { id, class: part.id === "action" && countOf(part) ? "urgent" : "" }, heading, ...remarks);
    }
    const fold = make("details", { id, class: "fold" }, make("summary", {}, heading));
    fold.addEventListener("toggle", () => drawSteps(fold, guide, part), { once: true });
    return fold;
  });
  container.replaceChildren(...sections);
  for (const [at, part] of parts.entries()) if (part.id !== "already") await drawSteps(sections[at], guide, part);
}
