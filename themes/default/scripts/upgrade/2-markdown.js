// A guide as markdown, to paste into a ticket.

/**
 * @param {Node} node
 * @returns {string}
 */
function toMarkdown(node) {
  if (node instanceof Text) return node.data.replace(/\s+/g, " ").replace(/[\\`*<[\]]|\b_|_\b/g, "\\$&");
  const inside = () => [...node.childNodes].map(toMarkdown).join("");
  const text = node.textContent ?? "";
  /** @type {(fewest: number) => string} */
  const ticks = (fewest) => "`".repeat(Math.max(fewest, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
  if (node instanceof HTMLAnchorElement && node.href) return `[${inside()}](<${new URL(node.getAttribute("href") ?? "", location.href)}>)`;
  switch (node.nodeName) {
    case "PRE":
      return `\n\n${ticks(3)}\n${text.trimEnd()}\n${ticks(3)}\n\n`;
    case "CODE":
      return text.includes("`") ? `${ticks(1)} ${text} ${ticks(1)}` : `\`${text}\``;
    case "STRONG":
      return `**${inside()}**`;
    case "EM":
      return `*${inside()}*`;
    case "LI":
      return `\n${listItem(node.parentNode?.nodeName === "OL" ? "1. " : "- ", inside())}`;
    case "TD":
    case "TH":
      return `${inside()}; `;
    case "P":
    case "UL":
    case "OL":
    case "TR":
    case "BLOCKQUOTE":
      return `\n\n${inside().trim()}\n\n`;
    default:
      return inside();
  }
}

/**
 * @param {string} bullet
 * @param {string} markdown
 */
function listItem(bullet, markdown) {
  const indent = " ".repeat(bullet.indexOf(" ") + 1);
  return bullet + markdown.trim().replace(/ *\n\s*\n/g, "\n\n").replace(/\n(?=.)/g, `\n${indent}`);
}

/**
 * @param {string} title
 * @param {Guide} guide
 * @param {Part[]} parts
 */
function guideMarkdown(title, guide, parts) {
  /** @type {(row: Row, bullet: string) => string} */
  const item = (row, bullet) => {
    const card = fromCard(row.card);
    const [release, links] = [guide.releases[row.release].version, all(".meta .pr", card).map(toMarkdown).join(" ")];
    const text = all(".context, .text", card).map((part) => toMarkdown(part).trim()).join(": ");
    return listItem(bullet, `**${release}** ${links} ${text}`.replace("**  ", "** "));
  };
  /** @type {(release: number) => string} */
  const lead = (release) => `**${guide.releases[release].version}:** ${toMarkdown(one(".text", leadOf(guide, release))).trim()}`.replace(/^/gm, "> ");
  const blocks = parts.flatMap((part) => [
    `## ${part.title}`,
    part.remark,
    ...part.steps.flatMap((step) => [
      step.title && `### ${step.title}`,
      ...step.leads.map(lead),
      step.rows.map((row) => item(row, CHECKLISTS.includes(part.id) ? "- [ ] " : "- ")).join("\n"),
    ]),
  ]);
  return `${[`# ${title}`, ...blocks].filter(Boolean).join("\n\n")}\n`;
}
