// The part "In your files", on the page and in its copy. src/render/guide/uses.rs has the same words for the command.

import { ROOT, make, memory } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { escapeMarkdown } from "./copy.js";
import { gravestOf } from "./impacts.js";
import { addTickBox, tickProgress } from "./ticks.js";
/** @import { Guide } from "./combine.js" */
/** @import { Found, Impact, Uses } from "./impacts.js" */

/** @typedef {{ gravest: Impact, said: Impact[], places: Found[], key: string }} Entry One name in one list. */

const MOST_PLACES = 10;
const MOST_SKIPPED = 3;

/** @returns {Record<string, string | undefined>} */
function labels() {
  return {
    removed: t("Removed"),
    due: t("Due for removal"),
    renamed: t("Renamed"),
    deprecated: t("Deprecated"),
    changed: t("Changed"),
    action: t("Action required"),
    "may-break": t("May break"),
    guarded: t("behind a guard"),
    platform: t("only on some platforms"),
    unsure: t("may be a namesake"),
    elsewhere: t("the notes say this of another use"),
    prose: t("in documentation"),
  };
}

/**
 * The summary, and those of the two lists that have entries.
 * @param {Guide} guide
 * @param {Uses} uses
 */
function layOut({ releases, to }, uses) {
  const failing = uses.affected.flat().filter(({ fails }) => fails).length;
  const reasons = {
    unreadable: t("Could not be read"),
    large: t("Too large"),
    archive: t("Archives, to unpack first"),
    ignored: t("Named by an ignore file"),
    vendored: t("Installed or vendored code"),
    generated: t("Generated"),
    changelog: t("Changelogs"),
    binary: t("Not text"),
  };
  /** @type {(fails: boolean) => Entry[]} */
  const entries = (fails) =>
    uses.affected.flatMap((all) => {
      const places = all.filter((place) => place.fails === fails);
      if (!places.length) return [];
      const gravest = uses.impacts[gravestOf(uses, places).impact];
      const cited = [...new Set(places.map(({ impact }) => impact))].sort((a, b) => a - b).map((id) => uses.impacts[id]);
      const said = [...Map.groupBy(cited, ({ release, sentence }) => `${release} ${sentence}`).values()].map(([first]) => first);
      return [{ gravest, said, places, key: `done ${new URL(ROOT + releases[to].page, location.href)} ${fails} ${gravest.name}` }];
    });
  const found = failing ? t("{count} places will break.", { count: failing }).replace(/(?<=\d),(?=\d)/g, "") : t("No place was found that will break.");
  return {
    tone: failing ? "fails" : uses.filesRead ? "passes" : "unread",
    verdict: uses.filesRead ? found : t("No file could be read, so nothing was checked."),
    others: uses.filesRead ? ` ${t("To look at: {places}.", { places: String(uses.affected.flat().length - failing) })}` : "",
    coverage: t(
      "This is a search for the names in the notes, so read the checklists too. Breaking notes that name nothing: {notes}. Files read: {files}. Files and folders skipped: {skipped}.",
      { notes: String(uses.nameless), files: String(uses.filesRead), skipped: String(Object.values(uses.skipped).flat().length) },
    ),
    skipped: Object.entries(reasons).flatMap(([reason, label]) => (uses.skipped[reason] ? [{ label, paths: uses.skipped[reason] }] : [])),
    lists: [true, false]
      .map((fails) => ({ fails, title: fails ? t("Will break") : t("To look at"), entries: entries(fails) }))
      .filter((list) => list.entries.length),
  };
}

/** @type {(items: unknown[], shown: number) => string} */
const more = (items, shown) => t("and {more} more", { more: String(items.length - shown) });

/**
 * @param {Guide} guide
 * @param {Uses} uses
 */
export function findingsAsMarkdown(guide, uses) {
  const [{ verdict, others, coverage, skipped, lists }, label] = [layOut(guide, uses), labels()];
  /** @param {string} text */
  const code = (text) => (/^$|[`\n]/.test(text) ? escapeMarkdown(text) : `\`${text}\``);
  /** @param {Impact} impact */
  const quote = ({ release, sentence }) =>
    `  > **${guide.releases[release].version}** ${sentence.split("`").map((piece, at) => (at % 2 ? code(piece) : escapeMarkdown(piece))).join("")}`;
  /** @param {Found} place */
  const placeLine = ({ file, line, text, verdict }) => `  - ${code(`${file}:${line}`)} ${code(text)}${label[verdict] ? ` (${label[verdict]})` : ""}`;
  /** @param {Entry} entry */
  const item = ({ gravest: { name, effect, successor }, said, places, key }) =>
    [
      `- [${memory.get(key) ? "x" : " "}] ${code(name)}: ${label[effect]}.${successor ? ` ${t("Use {name} instead.", { name: code(successor) })}` : ""}`,
      said.map(quote).join("\n  >\n"),
      ...places.slice(0, MOST_PLACES).map(placeLine),
      ...(places.length > MOST_PLACES ? [`  - ${more(places, MOST_PLACES)}`] : []),
    ].join("\n");
  const skips = skipped.map(({ label, paths }) => `- ${label}: ${paths.slice(0, MOST_SKIPPED).map(code).join(", ")}${paths.length > MOST_SKIPPED ? ` ${more(paths, MOST_SKIPPED)}` : ""}`);
  return [`**${verdict}**${others}`, coverage, skips.join("\n"), ...lists.flatMap(({ title, entries }) => [`### ${title}`, entries.map(item).join("\n")])];
}

/**
 * Fills the section.
 * @param {HTMLElement} section
 * @param {Guide} guide
 * @param {Uses} uses
 */
export function drawFindings(section, guide, uses) {
  const { tone, verdict, others, coverage, skipped, lists } = layOut(guide, uses);
  const keys = lists.flatMap(({ entries }) => entries.map(({ key }) => key));
  section.dataset.tone = tone;
  if (keys.length) section.querySelector("header")?.append(tickProgress(section, keys));
  section.append(make("p", { class: "verdict" }, make("strong", {}, verdict), others), make("p", { class: "remark" }, coverage));
  for (const { label, paths } of skipped) section.append(fold(`${label} (${paths.length})`, paths, tone === "unread"));
  for (const { fails, title, entries } of lists) {
    const items = entries.map((entry) => entryElement(guide, entry));
    section.append(make("h3", {}, title), make("ul", { class: "findings", "data-fails": String(fails) }, ...items));
  }
}

/**
 * @param {Guide} guide
 * @param {Entry} entry
 */
function entryElement(guide, { gravest: { name, page, effect, successor }, said, places, key }) {
  const label = labels();
  /** @param {string} text */
  const withCode = (text) => text.split("`").map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));
  const heading = make(
    "p",
    { class: "text" },
    page ? make("a", { href: ROOT + page }, make("code", {}, name)) : make("code", {}, name),
    " ",
    make("b", { class: "badge", "data-effect": effect }, label[effect] ?? ""),
    ...(successor ? [" ", make("span", {}, ...withCode(t("Use {name} instead.", { name: `\`${successor}\`` })))] : []),
  );
  const quotes = said.map(({ release, link, sentence }) =>
    make("p", { class: "said" }, make("a", { href: ROOT + link }, guide.releases[release].version), " ", ...withCode(sentence)),
  );
  const lines = places.slice(0, MOST_PLACES).map(({ file, line, text, verdict }) =>
    make("li", {}, make("span", {}, `${file}:${line}`), make("small", {}, label[verdict] ?? ""), make("code", {}, text)),
  );
  const item = make("li", { "data-result": "affected" }, heading, ...quotes, make("ul", { class: "found" }, ...lines));
  const rest = places.slice(MOST_PLACES).map(({ file, line, text }) => `${file}:${line}  ${text}`);
  if (rest.length) item.append(fold(more(places, MOST_PLACES), rest, false));
  addTickBox(item, key);
  return item;
}

/** @type {(title: string, lines: string[], isOpen: boolean) => HTMLElement} */
function fold(title, lines, isOpen) {
  const element = make("details", { class: "lead" }, make("summary", {}, title), make("pre", { tabindex: "0" }, lines.join("\n")));
  element.open = isOpen;
  return element;
}
