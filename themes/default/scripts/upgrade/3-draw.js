// Draws the sections of a guide.

/** So many notes are drawn between two chances for the page to answer the reader. */
const CHUNK_LENGTH = 100;
/** The first notes are fewer, so that they show sooner. */
const FIRST_CHUNK_LENGTH = 20;
const LONGEST_OPEN_LEAD = 500;

/**
 * A tick belongs to a note of one release, so two packages or sites never share one.
 * @param {Guide} guide
 * @param {Row} row
 */
function tickKey(guide, row) {
  return `done ${new URL(`${ROOT}${guide.releases[row.release].page}#${row.id}`, location.href)}`;
}

/**
 * "12", or "3 of 12" where the filters hide some.
 * @param {GuideSection} section
 */
function sectionCount(section) {
  if (section.isPartial) return "";
  const shown = section.id === "affected" ? section.steps.length : sectionRows(section).length;
  if (section.hidden) return t("{shown} of {total}", { shown, total: shown + section.hidden });
  return shown || ["action", "affected"].includes(section.id) ? shown.toLocaleString(LANGUAGE) : "";
}

/**
 * @param {Guide} guide
 * @param {number} index
 */
function leadElement(guide, index) {
  const { version, status } = guide.releases[index];
  const text = make("div", { class: "text" }, fromCard(guide.leads[index] ?? ""));
  if (status === "yanked") text.prepend(make("p", {}, make("strong", {}, t("This release was withdrawn."))));
  const lead = make("details", { class: "lead" }, make("summary", {}, t("About {version}", { version })), text);
  lead.open = (text.textContent?.length ?? 0) < LONGEST_OPEN_LEAD;
  return lead;
}

/** @param {AffectedName} name */
function affectedElements({ spelling, page, effect, owners, found }) {
  const label = make("code", {}, spelling);
  const heading = make("h3", {}, page ? make("a", { href: ROOT + page }, label) : label, " ", make("b", { class: "badge", "data-effect": effect }, effectLabels()[effect]));
  /** @type {(places: string[]) => HTMLElement} */
  const list = (places) => make("ul", { class: "places" }, ...places.map((place) => make("li", {}, place)));
  const more = found.slice(MOST_LOCATIONS);
  const fold = make("details", { class: "lead" }, make("summary", {}, t("and {more} more", { more: more.length })), make("pre", { tabindex: "0" }, more.join("\n")));
  const doubt = make("p", { class: "remark" }, t("The notes say this of {owners}, which these files do not name.", { owners: owners.join(", ") }));
  return [heading, list(found.slice(0, MOST_LOCATIONS)), ...(more.length ? [fold] : []), ...(effect === "elsewhere" ? [doubt] : [])];
}

/** @param {NetMove[]} moves */
function movesTable(moves) {
  const head = make("tr", {}, ...[t("Dependency"), t("From"), t("To")].map((label) => make("th", { scope: "col" }, label)));
  /** @type {(move: NetMove) => HTMLElement} */
  const row = (move) => {
    const kind = move.from === null ? "is-new" : move.to === null ? "is-removed" : "";
    return make("tr", { class: kind }, ...moveCells(move).map((cell) => make("td", {}, cell)));
  };
  return make("table", { class: "moves" }, make("thead", {}, head), make("tbody", {}, ...moves.map(row)));
}

/**
 * How far the reader is with a checklist, and a way to start again.
 * @param {HTMLElement} element The section.
 * @param {string[]} keys
 */
function tickProgress(element, keys) {
  const [bar, label] = [make("progress", { max: String(keys.length), "aria-hidden": "true" }), make("span")];
  const clear = make("button", { type: "button", class: "quiet" }, t("Clear ticks"));
  const progress = make("p", { class: "ticks" }, bar, label, clear);
  const update = () => {
    bar.value = keys.filter((key) => memory.get(key)).length;
    label.textContent = t("{done} of {total} done", { done: bar.value, total: keys.length });
    progress.hidden = !bar.value;
  };
  element.addEventListener("change", update);
  clear.addEventListener("click", () => {
    keys.filter((key) => memory.get(key)).forEach((key) => memory.set(key, ""));
    const boxes = /** @type {HTMLInputElement[]} */ (all("[data-result] > input", element));
    boxes.forEach((box) => (box.checked = false));
    boxes[0]?.focus({ preventScroll: true });
    update();
  });
  update();
  return progress;
}

/**
 * A section without its notes, and the element that they go into.
 * @param {Guide} guide
 * @param {GuideSection} section
 */
function sectionFrame(guide, section) {
  const { id, title, remark, filterRemark, links, moves } = section;
  const heading = make("h2", {}, `${title} `, make("small", {}, sectionCount(section)));
  const rows = sectionRows(section);
  const element =
    section.shape === "fold" ? make("details", { id: `cb-${id}`, class: "fold" }, make("summary", {}, heading)) : make("section", { id: `cb-${id}` }, make("header", {}, heading));
  element.classList.toggle("urgent", id === "action" && rows.length + (section.hidden ?? 0) > 0);
  element.classList.toggle("inferred", id === "may-break");
  if (section.shape === "checklist" && rows.length && !section.isPartial) heading.after(tickProgress(element, rows.map((row) => tickKey(guide, row))));
  if (remark) element.append(make("p", { class: "remark" }, remark));
  if (filterRemark) element.append(make("p", { class: "hiding" }, filterRemark, " ", unfilteredLink(`#cb-${id}`)));
  if (links) element.append(make("ul", { class: "own-guides" }, ...links.map(([, link]) => make("li", {}, make("a", { href: ROOT + link.page }, link.title)))));
  if (moves?.length) element.append(movesTable(moves));
  if (!moves || !rows.length) return { element, list: element };
  const list = make("details", { class: "lead behind" }, make("summary", {}, t("The notes behind this table")));
  element.append(list);
  return { element, list };
}

/** @param {string} hash */
function unfilteredLink(hash) {
  const pair = [...new URLSearchParams(location.search)].filter(([name]) => PAIR_PARAMETERS.includes(name));
  return make("a", { href: `?${new URLSearchParams(pair)}${hash}`, "data-same-page": "" }, t("Show all"));
}

/**
 * @param {string} card
 * @param {string} section
 * @param {string} [key] Where it can be ticked.
 */
function resultElement(card, section, key) {
  const item = make("li", { "data-result": section }, fromCard(card));
  all(".wording", item).forEach((other) => other.remove());
  enhance(item);
  if (!key) return item;
  const box = make("input", { type: "checkbox", "aria-label": t("Done: {note}", { note: item.querySelector(".text")?.textContent?.slice(0, 60) ?? "" }) });
  box.checked = Boolean(memory.get(key));
  box.addEventListener("change", () => memory.set(key, box.checked ? "yes" : ""));
  item.prepend(box);
  return item;
}

/**
 * Appends a section to `parent` as its cards arrive, pausing between chunks.
 * @param {HTMLElement} parent
 * @param {Guide} guide
 * @param {GuideSection} section
 * @param {{ loadCardsOf: (rows: Row[]) => Promise<string[]>, isWanted: () => boolean }} drawing
 */
async function drawSection(parent, guide, section, { loadCardsOf, isWanted }) {
  const { element, list } = sectionFrame(guide, section);
  parent.append(element);
  // All the section's files are asked for at once. A failure is met again below, at the chunk that needs the file.
  loadCardsOf(sectionRows(section)).catch(() => {});
  let [length, lastPause] = [FIRST_CHUNK_LENGTH, 0];
  for (const step of section.steps) {
    if (step.title) list.append(make("h3", {}, step.title));
    list.append(...(step.name ? affectedElements(step.name) : []), ...step.leads.map((release) => leadElement(guide, release)));
    for (let first = 0; first < step.rows.length; first += length, length = CHUNK_LENGTH) {
      const rows = step.rows.slice(first, first + length);
      const cards = await loadCardsOf(rows);
      if (!isWanted()) return;
      const items = rows.map((row, at) => resultElement(cards[at], section.id, section.shape === "checklist" ? tickKey(guide, row) : undefined));
      list.append(make("ul", { class: "changes chunk", style: `contain-intrinsic-size: auto ${rows.length * 110}px` }, ...items));
      if (performance.now() - lastPause < 16) continue;
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
  }
}
