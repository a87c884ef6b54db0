// Which of the reader's files are read, and as what text, as in src/uses/files.rs.

import { escapeRegExp } from "../shared/dom.js";

/** @typedef {{ path: string, blob: Blob }} OwnFile */
/** @typedef {{ pattern: RegExp, isIgnored: boolean }} IgnoreRule */

const SKIPPED_FOLDERS = [".git", ".hg", ".svn", "node_modules"];
/** `CHANGELOG-1.2.md` and `NEWS`, but not `history.py`. */
const CHANGELOG_FILE = /^(changelog|changes|history|news)(([-_][^.]*)?|([-_.].*)?\.(md|rst|txt))$/i;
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
 * The rules of each folder. A later one overrides an earlier one.
 * @param {OwnFile[]} files
 */
async function readIgnoreRules(files) {
  /** @type {Map<string, IgnoreRule[]>} */
  const rulesOf = new Map();
  for (const name of [".gitignore", ".ignore"]) {
    for (const { path, blob } of files.filter((file) => file.path.endsWith(`/${name}`))) {
      const folder = path.slice(0, -name.length);
      const lines = (await blob.text()).split("\n").map((line) => line.trimEnd());
      const rules = lines.filter((line) => line && !line.startsWith("#")).map(ignoreRule);
      rulesOf.set(folder, [...(rulesOf.get(folder) ?? []), ...rules]);
    }
  }
  return rulesOf;
}

/**
 * `a/b/` for `a/b/c.yaml` and for `a/b/c/`. Empty for `a/`.
 * @param {string} path
 */
function folderOf(path) {
  return path.slice(0, path.slice(0, -1).lastIndexOf("/") + 1);
}

/**
 * Leaves out what the ignore files among `files` name, changelogs, and built sites.
 * A file or folder that the reader chose by itself always stays.
 * @param {OwnFile[]} files
 */
export async function withoutIgnored(files) {
  const rulesOf = await readIgnoreRules(files);
  const paths = new Set(files.map((file) => file.path));

  /** @param {string} path The nearest folder with a rule for it decides. */
  const isIgnored = (path) => {
    for (let folder = folderOf(path); folder; folder = folderOf(folder)) {
      const rule = rulesOf.get(folder)?.findLast(({ pattern }) => pattern.test(path.slice(folder.length)));
      if (rule) return rule.isIgnored;
    }
    return false;
  };
  /** @type {Map<string, boolean>} So that a folder is judged once for all its files. */
  const judged = new Map();
  /** @type {(path: string) => boolean} */
  const isLeftOut = (path) => {
    const folder = folderOf(path);
    if (!folder) return false;
    if (!judged.has(folder)) judged.set(folder, isLeftOut(folder));
    if (judged.get(folder)) return true;
    const name = path.slice(folder.length);
    const isSkipped = name.endsWith("/")
      ? SKIPPED_FOLDERS.includes(name.slice(0, -1)) || paths.has(`${path}.changebook`)
      : CHANGELOG_FILE.test(name);
    return isSkipped || isIgnored(path);
  };
  return files.filter(({ path }) => !isLeftOut(path));
}

/**
 * The files of a folder that was dropped on the page.
 * @param {FileSystemEntry} entry
 * @returns {Promise<OwnFile[]>}
 */
export async function filesOfEntry(entry) {
  if (entry.isFile) {
    const blob = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Promise<OwnFile[]>[]} */
  const found = [];
  // A folder gives its entries in batches, and an empty one at the end.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return (await Promise.all(found)).flat();
    found.push(...batch.filter((child) => child.isFile || !SKIPPED_FOLDERS.includes(child.name)).map(filesOfEntry));
  }
}

/**
 * Nothing for a binary file.
 * @param {Blob} blob
 */
export async function textOfFile(blob) {
  // Each read is slow to start, so a small file is read only once. A large one may be a video, and is looked at first.
  const isLarge = blob.size > LARGE_FILE_BYTES;
  const bytes = new Uint8Array(await (isLarge ? blob.slice(0, SNIFFED_BYTES) : blob).arrayBuffer());
  const encoding = MARKED_ENCODINGS[bytes.subarray(0, 2).join()];
  if (!encoding && bytes.subarray(0, SNIFFED_BYTES).includes(0)) return undefined;
  return new TextDecoder(encoding).decode(isLarge ? await blob.arrayBuffer() : bytes);
}
