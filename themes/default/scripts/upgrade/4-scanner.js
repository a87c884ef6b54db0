// Finds the names that an upgrade affects in the reader's files, as src/link/guide/impacts.rs and src/uses/ do.

/** @typedef {{ spelling: string, page: string | null, needles: Needle[], effect: string, rows: Row[], found: string[] }} AffectedName */
/** @typedef {{ filesRead: number, affected: AffectedName[] }} Uses */
/** @typedef {{ text: string, offset: number, needle?: Needle, name?: AffectedName }} Pattern A needle, or only a companion. */

/**
 * The gravest first.
 * @returns {Record<string, string>}
 */
function effectLabels() {
  return { removed: t("Removed"), due: t("Due for removal"), renamed: t("Renamed"), deprecated: t("Deprecated"), changed: t("Changed"), action: t("Action required"), "may-break": t("May break") };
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
  const onPath = [...guide.fresh, ...guide.skipped].flatMap((row) => (effects[row.change] ?? []).map(([name, effect]) => ({ name, effect, row })));
  const due = guide.announcements.flatMap(({ name, row: { change } }) => [rowOf.get(change) ?? []].flat().map((row) => ({ name, effect: "due", row })));
  const order = Object.keys(effectLabels());
  const impacts = [...Map.groupBy([...onPath, ...due], ({ name }) => name)].map(([name, own]) => ({
    name,
    gravity: Math.min(...own.map(({ effect }) => order.indexOf(effect))),
    rows: inNoteOrder([...new Set(own.map(({ row }) => row))]),
  }));
  impacts.sort((a, b) => a.gravity - b.gravity || a.name - b.name);
  return impacts.map(({ name, gravity, rows }) => ({ spelling: names[name][0], page: names[name][1], needles: names[name][2], effect: order[gravity], rows, found: [] }));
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
  // By their first word, so that a text is read once, word by word.
  const patterns = Map.groupBy(texts.map((pattern) => ({ ...pattern, offset: pattern.text.search(/\w/) })), ({ text }) => /\w+/.exec(text)?.[0]);
  let filesRead = 0;
  for (const { path, blob } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const text = await textOfFile(blob);
    if (text === undefined) continue;
    filesRead++;
    for (const [name, lines] of scanText(text, patterns)) for (const line of lines) name.found.push(`${path}:${line}`);
  }
  return { filesRead, affected: impacts.filter((name) => name.found.length) };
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
 * The lines that use each name.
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
  return new Map([...uses].map(([name, own]) => [name, new Set(own.map(({ line }) => line))]));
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
  const isValue = before === ": " && /^(\r|$)/.test(after);
  const isQuoted = /["']$/.test(before) && /^["']/.test(after);
  return place === "anywhere" || isKey || isValue || isQuoted || /([.=]|::|->)$/.test(before) || after.startsWith("(");
}
