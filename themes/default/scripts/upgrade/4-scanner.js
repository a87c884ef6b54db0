// Finds the names that an upgrade affects in the reader's files, as src/link/guide/impacts.rs and src/uses/ do.

/** @typedef {{ spelling: string, page: string | null, needles: Needle[], effect: string, owners: string[], rows: Row[], found: string[] }} AffectedName */
/** @typedef {{ filesRead: number, affected: AffectedName[] }} Uses */
/** @typedef {{ text: string, offset: number, needle?: Needle, name?: AffectedName }} Pattern A needle, or only a companion or an owner. */

const GONE_EFFECTS = ["removed", "due", "renamed"];

/**
 * The gravest first.
 * @returns {Record<string, string>}
 */
function effectLabels() {
  return { removed: t("Removed"), due: t("Due for removal"), renamed: t("Renamed"), elsewhere: t("Removed or renamed elsewhere"), deprecated: t("Deprecated"), changed: t("Changed"), action: t("Action required"), "may-break": t("May break") };
}

/**
 * The names that the guide's notes have an effect on, the gravest first.
 * @param {Guide} guide
 * @returns {Promise<AffectedName[]>}
 */
async function loadImpacts(guide) {
  /** @type {NamesFile[]} */
  const files = await loadFromPacks(guide.packs, "names");
  /** @type {NamesFile} */
  const { effects, names } = { effects: Object.assign({}, ...files.map((file) => file.effects)), names: Object.assign({}, ...files.map((file) => file.names)) };
  const rowOf = new Map([...guide.due, ...guide.skipped, ...guide.fresh].map((row) => [row.change, row]));
  /** @type {(touch: NameTouch) => NameTouch} */
  const unlessBack = (touch) => (touch.returns?.some((release) => guide.path.includes(release)) ? { name: touch.name, effect: "changed" } : touch);
  const onPath = [...guide.fresh, ...guide.skipped].flatMap((row) => (effects[row.change] ?? []).map((touch) => ({ ...unlessBack(touch), row })));
  const due = guide.announcements.flatMap(({ name, owners, row: { change } }) => [rowOf.get(change) ?? []].flat().map((row) => ({ name, effect: "due", owners, row })));
  const order = Object.keys(effectLabels());
  const impacts = [...Map.groupBy([...onPath, ...due], ({ name }) => name)].map(([name, own]) => ({
    name,
    gravity: Math.min(...own.map(({ effect }) => order.indexOf(effect))),
    owners: ownersOf(own),
    rows: inNoteOrder([...new Set(own.map(({ row }) => row))]),
  }));
  impacts.sort((a, b) => a.gravity - b.gravity || a.name - b.name);
  return impacts.map(({ name, gravity, owners, rows }) => ({ spelling: names[name][0], page: names[name][1], needles: names[name][2], effect: order[gravity], owners, rows, found: [] }));
}

/**
 * Those of all the removals of a name, or none if one of them concerns everybody.
 * @param {NameTouch[]} touches
 */
function ownersOf(touches) {
  const lists = touches.filter(({ effect }) => GONE_EFFECTS.includes(effect)).map(({ owners }) => owners ?? []);
  return lists.every((owners) => owners.length) ? [...new Set(lists.flat())].sort() : [];
}

/**
 * @param {Guide} guide
 * @param {OwnFile[]} files
 * @returns {Promise<Uses>}
 */
async function findUses(guide, files) {
  const impacts = await loadImpacts(guide);
  /** @type {Omit<Pattern, "offset">[]} */
  const texts = impacts.flatMap((name) => name.needles.flatMap((needle) => [{ text: needle.text, needle, name }, ...(needle.companion ? [{ text: needle.companion }] : [])]));
  texts.push(...[...new Set(impacts.flatMap((name) => name.owners))].map((text) => ({ text })));
  // By their first word, so that a text is read once, word by word.
  const patterns = Map.groupBy(texts.map((pattern) => ({ ...pattern, offset: pattern.text.search(/\w/) })), ({ text }) => /\w+/.exec(text)?.[0]);
  const uncertain = new Set(impacts.filter((name) => name.owners.length));
  let filesRead = 0;
  for (const { path, blob } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const text = await textOfFile(blob);
    if (text === undefined) continue;
    filesRead++;
    const [{ linesByName, seen }, fileName] = [scanText(text, patterns), path.slice(path.lastIndexOf("/") + 1)];
    for (const [name, lines] of linesByName) {
      for (const line of lines) name.found.push(`${path}:${line}`);
      if (name.owners.some((owner) => seen.has(owner) || fileName.includes(owner))) uncertain.delete(name);
    }
  }
  for (const name of uncertain) name.effect = "elsewhere";
  const order = Object.keys(effectLabels());
  return { filesRead, affected: impacts.filter((name) => name.found.length).sort((a, b) => order.indexOf(a.effect) - order.indexOf(b.effect)) };
}

/**
 * Nothing for a binary file, which has a zero byte near its start.
 * @param {Blob} blob
 */
async function textOfFile(blob) {
  const start = new Uint8Array(await blob.slice(0, 8000).arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be", "239,187": "utf-8" }[start.slice(0, 2).join()];
  return !encoding && start.includes(0) ? undefined : new TextDecoder(encoding).decode(await blob.arrayBuffer());
}

/**
 * The lines that use each name, and the patterns that the text has.
 * @param {string} text
 * @param {Map<string | undefined, Pattern[]>} patterns
 */
function scanText(text, patterns) {
  /** @type {{ name: AffectedName, line: number, companion?: string }[]} */
  const hits = [];
  const seen = new Set();
  for (const [at, line] of text.split("\n").entries()) {
    if (/^[ \t]*(\/\/|#[ \t#-])/.test(line)) continue;
    for (const word of line.matchAll(/\w+/g)) {
      for (const { text: wanted, offset, needle, name } of patterns.get(word[0]) ?? []) {
        const start = word.index - offset;
        if (start < 0 || !line.startsWith(wanted, start)) continue;
        const [before, after] = [line.slice(Math.max(0, start - 2), start), line.slice(start + wanted.length, start + wanted.length + 3)];
        if (!standsAlone(before, wanted, after)) continue;
        seen.add(wanted);
        if (name && needle && standsIn(needle.place, before, after)) hits.push({ name, line: at + 1, companion: needle.companion });
      }
    }
  }
  const uses = Map.groupBy(hits.filter(({ companion }) => !companion || seen.has(companion)), ({ name }) => name);
  return { seen, linesByName: new Map([...uses].map(([name, own]) => [name, new Set(own.map(({ line }) => line))])) };
}

/**
 * `--spool` is not in `--spool-dir`, nor `apps/v1` in `apps/v1beta1` or `my.apps/v1`.
 * @param {string} before
 * @param {string} needle
 * @param {string} after
 */
function standsAlone(before, needle, after) {
  const joinsBefore =
    (/\w$/.test(before) && /^[\w-]/.test(needle)) || (before.endsWith("-") && needle.startsWith("-")) || /\w-$/.test(before) || (/\w\.$/.test(before) && needle.includes("/"));
  return !joinsBefore && !(/^-?\w/.test(after) && /\w$/.test(needle));
}

/**
 * @param {Needle["place"]} place
 * @param {string} before
 * @param {string} after
 */
function standsIn(place, before, after) {
  const isKey = /^["']? ?[:=]/.test(after);
  if (place === "key") return isKey && !before.endsWith("-");
  if (place === "argument") return after.startsWith("=") && /([(,]|, | {2})$/.test(before);
  if (place === "member") return /(\.|->)$/.test(before);
  if (place === "bare") return /(^|[ \t{])$/.test(before) && /^([,}(]|::)/.test(after);
  const isValue = before === ": " && /^(\r|$)/.test(after);
  const isQuoted = /["']$/.test(before) && /^["']/.test(after);
  return place === "anywhere" || isKey || isValue || isQuoted || /([.=]|::|->)$/.test(before) || after.startsWith("(");
}
