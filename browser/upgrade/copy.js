// A guide as markdown, to paste into a ticket. Each note is in its authors' own markdown.

import { memory } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { loadFromBatches } from "./files.js";
import { filterSummary } from "./filter.js";
import { findingsAsMarkdown } from "./findings.js";
import { moveCells, supportOf } from "./parts.js";
import { tickKey } from "./ticks.js";
/** @import { Guide, NetMove } from "./combine.js" */
/** @import { MarkdownFile, Row } from "./files.js" */
/** @import { GuideFilter } from "./filter.js" */
/** @import { GuideSection, GuideStep } from "./parts.js" */

// The `_` of `max_age` and the `&` of `Q&A` are not markup. src/model/escaping.rs has the same rule.
const MARKDOWN_SIGNS = /[\\`*~<[\]|]|(?<![\p{Alphabetic}\p{N}])_|_(?![\p{Alphabetic}\p{N}])|&(?=[A-Za-z0-9#]*;)/gu;

/** @param {string} text */
export function escapeMarkdown(text) {
  return text.replace(MARKDOWN_SIGNS, "\\$&").replace(/\p{Cc}/gu, " ");
}

/**
 * @param {Guide} guide
 * @param {GuideSection[]} sections
 * @param {GuideFilter} filter
 */
export async function markdownOfGuide(guide, sections, filter) {
  const { releases } = guide;
  /** @type {MarkdownFile[]} */
  const files = await loadFromBatches(guide.batches, "markdown");
  const items = new Map(files.flatMap((file) => file.items.flatMap(([text, notes]) => notes.map((note) => [note, text]))));
  /** @type {Record<number, string>} */
  const leads = Object.assign({}, ...files.map((file) => file.leads));

  /** @type {(section: GuideSection, step: GuideStep) => (string | undefined)[]} */
  const stepBlocks = (section, { title, leads: own, rows }) => {
    /** @type {(row: Row) => string} */
    const bullet = (row) => (section.shape === "checklist" ? `- [${memory.get(tickKey(guide, row)) ? "x" : " "}]` : "-");
    const list = rows.map((row) => `${bullet(row)} **${releases[row.release].version}**${items.get(row.note)}`).join("\n");
    return [title && `### ${title}`, ...own.map((release) => leads[release]), list];
  };
  const blocks = sections.flatMap((section) => [
    `## ${section.title}${section.id === "already" ? ` (${guide.already.length})` : ""}`,
    section.remark,
    section.filterRemark && `**${section.filterRemark}**`,
    ...(section.uses ? findingsAsMarkdown(guide, section.uses) : []),
    section.links?.map(([, , markdown]) => markdown).join("\n"),
    ...(section.moves ? [movesAsMarkdown(section.moves)] : section.steps.flatMap((step) => stepBlocks(section, step))),
  ]);
  const [support, filtered] = [supportOf(guide), filterSummary(sections, filter)];
  const opening = [
    `# ${t("Upgrading {product} from {from} to {to}", { product: files[0].product, from: releases[guide.from].version, to: releases[guide.to].version })}`,
    ...guide.remarks.map(escapeMarkdown),
    guide.path.length
      ? t("Releases on the way: {versions}.", { versions: guide.path.map((release) => releases[release].version).join(", ") })
      : t("No release with notes is on the way."),
    filtered && `**${escapeMarkdown(filtered)}**`,
    support && (support.hasEnded ? `**${support.text}**` : support.text),
  ];
  return `${[...opening, ...blocks].filter(Boolean).join("\n\n")}\n`;
}

/** @param {NetMove[]} moves */
function movesAsMarkdown(moves) {
  const rows = [[t("Dependency"), t("From"), t("To")], ["---", "---", "---"], ...moves.map(moveCells)];
  return moves.length ? rows.map((cells) => `| ${cells.map(escapeMarkdown).join(" | ")} |`).join("\n") : "";
}
