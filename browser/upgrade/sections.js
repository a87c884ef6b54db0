// The parts of a section other than its notes: its heading, remarks and tables.

import { addressParameters } from "../shared/address.js";
import { fromCard } from "../shared/data.js";
import { ROOT, make } from "../shared/dom.js";
import { LANGUAGE, t } from "../shared/words.js";
import { PAIR_PARAMETERS } from "./filter.js";
import { drawFindings } from "./findings.js";
import { moveCells, sectionRows } from "./parts.js";
import { tickKey, tickProgress } from "./ticks.js";
/** @import { Guide, NetMove } from "./combine.js" */
/** @import { GuideSection, GuideStep } from "./parts.js" */

/** A release's opening prose is folded if it has more characters. */
const LONGEST_OPEN_LEAD = 500;

/**
 * "12", or "3 of 12" where the filters hide some.
 * @param {GuideSection} section
 */
export function sectionCount(section) {
  if (section.isPartial) return "";
  const shown = section.uses?.affected.length ?? sectionRows(section).length;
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

/**
 * What stands above the notes of a step.
 * @param {Guide} guide
 * @param {GuideStep} step
 */
export function stepOpening(guide, { title, leads }) {
  const elements = title ? [make("h3", {}, title)] : [];
  return [...elements, ...leads.map((release) => leadElement(guide, release))];
}

/**
 * Keeps the opening prose of many releases from pushing what may break out of view.
 * @param {Guide} guide
 * @param {number[]} leads
 */
function leadsFold({ fresh, releases, to }, leads) {
  const title = t("The opening words of {count} releases", { count: leads.length });
  const fold = make("details", { class: "lead" }, make("summary", {}, title));
  fold.open = releases[to].status === "yanked" || !fresh.some((row) => row.part === "may-break");
  return fold;
}

/** @param {Guide["ownGuides"]} ownGuides */
function ownGuidesList(ownGuides) {
  const items = ownGuides.map(([, { page, title }]) => make("li", {}, make("a", { href: ROOT + page }, title)));
  return make("ul", { class: "own-guides" }, ...items);
}

/** @param {NetMove[]} moves */
function movesTable(moves) {
  const labels = [t("Dependency"), t("From"), t("To")];
  const head = make("tr", {}, ...labels.map((label) => make("th", { scope: "col" }, label)));
  /** @type {(move: NetMove) => HTMLElement} */
  const row = (move) => {
    const kind = move.from === null ? "is-new" : move.to === null ? "is-removed" : "";
    return make("tr", { class: kind }, ...moveCells(move).map((cell) => make("td", {}, cell)));
  };
  return make("table", { class: "moves" }, make("thead", {}, head), make("tbody", {}, ...moves.map(row)));
}

/**
 * A section without its notes, and the element that they go into.
 * @param {Guide} guide
 * @param {GuideSection} section
 */
export function sectionFrame(guide, section) {
  const { id, title, remark, filterRemark, links, moves } = section;
  const heading = make("h2", {}, `${title} `, make("small", {}, sectionCount(section)));
  const rows = sectionRows(section);
  const element =
    section.shape === "fold"
      ? make("details", { id: `cb-${id}`, class: "fold" }, make("summary", {}, heading))
      : make("section", { id: `cb-${id}` }, make("header", {}, heading));
  element.classList.toggle("urgent", id === "action" && rows.length + (section.hidden ?? 0) > 0);
  element.classList.toggle("inferred", id === "may-break");
  if (section.shape === "checklist" && rows.length && !section.isPartial) {
    const keys = rows.map((row) => tickKey(guide, row));
    heading.after(tickProgress(element, keys));
  }
  if (remark) element.append(make("p", { class: "remark" }, remark));
  if (filterRemark) element.append(make("p", { class: "hiding" }, filterRemark, " ", unfilteredLink(`#cb-${id}`)));
  if (section.uses) drawFindings(element, guide, section.uses);
  if (links) element.append(ownGuidesList(links));
  if (moves?.length) element.append(movesTable(moves));
  const leads = section.steps.flatMap((step) => step.leads);
  if (!rows.length && !section.hidden && !moves?.length && ["action", "later"].includes(id)) {
    element.classList.add("empty");
    // The remark says that no action is required.
    heading.parentElement?.classList.toggle("unseen", id === "action" && Boolean(remark));
    if (id === "action" && leads.length > 1) return { element, list: element.appendChild(leadsFold(guide, leads)) };
  }
  if (!moves || !rows.length) return { element, list: element };
  const list = make("details", { class: "lead behind" }, make("summary", {}, t("The notes behind this table")));
  element.append(list);
  return { element, list };
}

/** @param {string} hash */
export function unfilteredLink(hash) {
  const pair = [...addressParameters()].filter(([name]) => PAIR_PARAMETERS.includes(name));
  return make("a", { href: `?${new URLSearchParams(pair)}${hash}`, "data-same-page": "" }, t("Show all"));
}
