// Which of the reader's files are read, and as what text, as in src/uses/files.rs.

import { escapeRegExp } from "../shared/dom.js";
/** @import { Rulebook } from "./rulebook.js" */

/** @typedef {{ name: string, blob: () => Promise<Blob>, children?: undefined }} OwnFile */
/** @typedef {OwnFile | { name: string, children: () => Promise<OwnEntry[]> }} OwnEntry A file or a folder. */
/** @typedef {{ path: string, source: OwnFile | string }} Listed A file to read, or why a path is skipped. */
/** @typedef {{ pattern: RegExp, isIgnored: boolean }} IgnoreRule */

/** A zero byte this near the start marks a binary file, as it does for git. */
const SNIFFED_BYTES = 8000;
const LARGE_FILE_BYTES = 500_000;
/** @type {Record<string, string>} By the first two bytes of a byte order mark. */
const MARKED_ENCODINGS = { "255,254": "utf-16le", "254,255": "utf-16be", "239,187": "utf-8" };
/** @type {Record<string, string>} */
const WILDCARDS = { "**/": "(.*/)?", "**": ".+", "*": "[^/]*", "?": "[^/]" };

/**
 * One piece of a glob as a regular expression: a wildcard, a class such as `[!0-9]`, or one character.
 * @param {string} piece
 */
function globPiece(piece) {
  if (piece in WILDCARDS) return WILDCARDS[piece];
  if (piece.length <= 2) return escapeRegExp(piece.slice(-1));
  // A range that runs backwards, `[9-0]`, would be an error in a regular expression.
  return piece.replace("[!", "[^").replace(/(\w)-(\w)/g, (range, first, last) => (first <= last ? range : first));
}

/**
 * A line of a `.gitignore`, as a test of paths from its folder. The path of a folder ends in a slash.
 * @param {string} line
 * @returns {IgnoreRule}
 */
function ignoreRule(line) {
  const glob = line.replace(/^!/, "").replace(/\/$/, "");
  // `a/b` and `/a` count from the folder, and `a` may be at any depth. `a/` is only a folder.
  const start = glob.includes("/") ? "^" : "(^|/)";
  const middle = glob.replace(/^\//, "").replace(/\*\*\/?|\[!?\w[\w-]*\]|\\?./g, globPiece);
  const end = line.endsWith("/") ? "(?<!/)/$" : "(?<!/)/?$";
  return { isIgnored: !line.startsWith("!"), pattern: new RegExp(start + middle + end) };
}

/**
 * What the browser gives for a chosen folder, or for chosen files, as entries.
 * @param {File[]} files
 * @param {number} [depth]
 * @returns {OwnEntry[]}
 */
export function entriesOfFiles(files, depth = 0) {
  const byFolder = Map.groupBy(files, (file) => file.webkitRelativePath.split("/").slice(0, -1)[depth] ?? "");
  return [...byFolder].flatMap(([name, own]) =>
    name
      ? /** @type {OwnEntry[]} */ ([{ name, children: async () => entriesOfFiles(own, depth + 1) }])
      : own.map((file) => ({ name: file.name, blob: async () => file })),
  );
}

/**
 * @param {FileSystemEntry} entry It was dropped on the page.
 * @returns {OwnEntry}
 */
export function droppedEntry(entry) {
  const { name } = entry;
  if (entry.isFile) return { name, blob: () => new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)) };
  const children = async () => {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const found = [];
    // A folder gives its entries in batches, and an empty one at the end.
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!batch.length) return found;
      found.push(...batch.map(droppedEntry));
    }
  };
  return { name, children };
}

/**
 * The files of what the reader chose, and what is skipped. The path of a folder ends with a slash.
 * @param {OwnEntry} root
 * @param {Rulebook} rules
 * @returns {Promise<Listed[]>}
 */
export async function listFiles(root, rules) {
  const { store, settings, skips } = rules.files;
  /** @type {(name: string, children: OwnEntry[]) => string | undefined} */
  const skipOf = (name, children) =>
    skips.find((rule) => rules.pattern(rule.name).test(name) || children.some((child) => rule.holds.includes(child.name)))?.reason;
  if (!root.children) return [{ path: root.name, source: skipOf(root.name, []) === "archive" ? "archive" : root }];

  const top = await root.children().catch(() => undefined);
  // Git's index has the path of each tracked file, as plain text that a zero ends.
  const index = await textAmong((await top?.find(({ name }) => name === ".git")?.children?.()) ?? [], "index");
  /** @param {string} path */
  const isTracked = (path) => index.includes(path.slice(root.name.length + 1) + (path.endsWith("/") ? "" : "\0"));

  /** @type {(folder: string, entries: OwnEntry[] | undefined, above: [string, IgnoreRule[]][]) => Promise<Listed[]>} */
  const walk = async (folder, entries, above) => {
    if (!entries) return [{ path: folder, source: "unreadable" }];
    const lines = `${await textAmong(entries, ".gitignore")}\n${await textAmong(entries, ".ignore")}`.split("\n");
    const own = lines.map((line) => line.trimEnd()).filter((line) => line && !line.startsWith("#")).map(ignoreRule);
    /** @type {typeof above} */
    const ignores = [[folder, own], ...above];
    const visit = async (/** @type {OwnEntry} */ entry) => {
      const name = entry.children ? `${entry.name}/` : entry.name;
      const path = folder + name;
      const children = await entry.children?.().catch(() => undefined);
      const isSetting = !entry.children && rules.pattern(settings).test(name);
      const skip = skipOf(name, children ?? []) ?? (!isSetting && isIgnored(path, ignores) && !isTracked(path) && "ignored");
      if (skip) return [{ path, source: skip }];
      return entry.children ? walk(path, children, ignores) : [{ path, source: entry }];
    };
    return (await Promise.all(entries.filter(({ name }) => !rules.pattern(store).test(name)).map(visit))).flat();
  };
  return walk(`${root.name}/`, top, []);
}

/**
 * The nearest folder with a rule for the path, or for a folder above it, decides.
 * @param {string} path
 * @param {[folder: string, IgnoreRule[]][]} ignores
 */
function isIgnored(path, ignores) {
  for (const [folder, rules] of ignores) {
    for (let own = path.slice(folder.length); own; own = own.replace(/[^/]+\/?$/, "")) {
      const rule = rules.findLast(({ pattern }) => pattern.test(own));
      if (rule) return rule.isIgnored;
    }
  }
  return false;
}

/**
 * The text of the file with this name, or nothing.
 * @param {OwnEntry[]} entries
 * @param {string} name
 */
async function textAmong(entries, name) {
  const file = entries.find((entry) => entry.name === name);
  return file && !file.children ? file.blob().then((blob) => blob.text()).catch(() => "") : "";
}

/**
 * Its text, with line feeds alone at the ends of lines, or why it is skipped.
 * @param {OwnFile} file
 * @param {number} largest
 * @returns {Promise<{ text: string } | string>}
 */
export async function readFile(file, largest) {
  const blob = await file.blob();
  // Each read is slow to start, so a small file is read only once. A large one may be a video, and is looked at first.
  const bytes = await startOf(blob);
  const isLarge = bytes.length > LARGE_FILE_BYTES;
  const encoding = MARKED_ENCODINGS[bytes.subarray(0, 2).join()];
  if (!encoding && bytes.subarray(0, SNIFFED_BYTES).includes(0)) return "binary";
  if (isLarge && blob.size > largest) return "large";
  return { text: new TextDecoder(encoding).decode(isLarge ? await blob.arrayBuffer() : bytes).replaceAll("\r", "") };
}

/**
 * All of a small file, or the start of a large one. Asking for its `size` would halt the page until the disk answers.
 * @param {Blob} blob
 */
async function startOf(blob) {
  const reader = blob.stream().getReader();
  let bytes = new Uint8Array();
  while (bytes.length <= LARGE_FILE_BYTES) {
    const { value } = await reader.read();
    if (!value) return bytes;
    const longer = new Uint8Array(bytes.length + value.length);
    longer.set(bytes);
    longer.set(value, bytes.length);
    bytes = longer;
  }
  await reader.cancel();
  return bytes;
}
