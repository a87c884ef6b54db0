// Takes the reader's own files. They stay in this page's memory: nothing is sent, stored or put in the address.

/** @typedef {{ path: string, blob: Blob }} OwnFile */

/** The same that src/uses/files.rs leaves out of a folder. */
const SKIPPED_FOLDERS = [".git", ".hg", ".svn", "node_modules"];
const CHANGELOG_FILE = /^(changelog|changes|history|news)(([-_][^.]*)?|([-_.].*)?\.(md|rst|txt))$/i;
const TYPING_PAUSE = 250;

/**
 * A line of a `.gitignore`, as a test of paths from its folder. The path of a folder ends in a slash.
 * @param {string} line
 */
function ignoreRule(line) {
  const glob = line.replace(/^!/, "").replace(/\/$/, "");
  /** @type {Record<string, string>} */
  const wildcards = { "**/": "(.*/)?", "**": ".+", "*": "[^/]*", "?": "[^/]" };
  const pattern = glob.replace(/^\//, "").replace(/\*\*\/?|\[!?\w[\w-]*\]|\\?./g, (piece) => {
    if (piece.length > 2 && piece.startsWith("[")) return `[${piece.startsWith("[!") ? "^" : ""}${piece.replace(/^\[!?/, "").replace(/(\w)-(\w)/g, (range, a, b) => (a <= b ? range : a))}`;
    return wildcards[piece] ?? piece.slice(-1).replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  return { isIgnored: !line.startsWith("!"), pattern: new RegExp(`${glob.includes("/") ? "^" : "(^|/)"}${pattern}(?<!/)/${line.endsWith("/") ? "" : "?"}$`) };
}

/**
 * Leaves out what the ignore files among `files` name. A file that was chosen by itself always stays.
 * @param {OwnFile[]} files
 */
async function withoutIgnored(files) {
  const blobs = new Map(files.map(({ path, blob }) => [path, blob]));
  /** @type {Map<string, ReturnType<typeof ignoreRule>[]>} */
  const rulesOf = new Map();
  for (const name of [".gitignore", ".ignore"]) {
    for (const { path, blob } of files.filter((file) => file.path.endsWith(`/${name}`))) {
      const [folder, lines] = [path.slice(0, -name.length), (await blob.text()).split("\n").map((line) => line.trimEnd())];
      rulesOf.set(folder, [...(rulesOf.get(folder) ?? []), ...lines.filter((line) => line && !line.startsWith("#")).map(ignoreRule)]);
    }
  }
  /** @type {(path: string, folders: string[]) => boolean} */
  const isLeftOut = (path, folders) => {
    const name = path.slice(folders.at(-1)?.length);
    if (path.endsWith("/") ? SKIPPED_FOLDERS.includes(name.slice(0, -1)) || blobs.has(`${path}.changebook`) : CHANGELOG_FILE.test(name)) return true;
    const matching = folders.flatMap((folder) => rulesOf.get(folder)?.findLast(({ pattern }) => pattern.test(path.slice(folder.length))) ?? []);
    return matching.at(-1)?.isIgnored ?? false;
  };
  return files.filter(({ path }) => {
    // `a/`, `a/b/` and `a/b/c.yaml`.
    const steps = [...path.matchAll(/\/|$/g)].map(({ index }) => path.slice(0, index + 1));
    return !steps.some((step, depth) => depth > 0 && isLeftOut(step, steps.slice(0, depth)));
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<OwnFile[]>}
 */
async function filesOfEntry(entry) {
  if (entry.isFile) {
    const blob = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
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
 * The panel that takes files, folders and pasted text. Files may be dropped anywhere on the page.
 * @param {(files: OwnFile[]) => void} changed
 */
function ownFilesPanel(changed) {
  /** @type {Map<string, OwnFile>} */
  const chosen = new Map();
  const pasted = make("textarea", { rows: "5", spellcheck: "false", autocomplete: "off", hidden: "", "aria-label": t("Your own text"), placeholder: t("Paste a manifest, a config, a command line or some code") });
  const [paste, forget] = [t("Paste text"), t("Forget my files")].map((label) => make("button", { type: "button" }, label));
  const failure = make("p", { class: "notice warn", role: "alert", hidden: "" }, t("Some of these files could not be read, so none was added."));
  const report = () => {
    const files = [...chosen.values(), ...(pasted.value.trim() ? [{ path: t("pasted text"), blob: new Blob([pasted.value]) }] : [])];
    forget.hidden = !files.length;
    changed(files);
  };
  /** @param {Promise<OwnFile[]> | OwnFile[]} arriving */
  const add = async (arriving) => {
    const files = await Promise.resolve(arriving).then(withoutIgnored).catch(() => undefined);
    failure.hidden = Boolean(files);
    files?.forEach((file) => chosen.set(file.path, file));
    report();
  };
  /** @type {(label: string, attributes: Record<string, string>) => HTMLElement[]} */
  const chooser = (label, attributes) => {
    const [input, button] = [make("input", { type: "file", hidden: "", ...attributes }), make("button", { type: "button" }, label)];
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      add([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file })));
      input.value = "";
    });
    return [button, input];
  };
  const panel = make(
    "div",
    { class: "own-files" },
    make("p", {}, make("strong", {}, t("Which of these changes touch your files?")), t("Drop manifests, configs, scripts or source here. They are read in this browser and never leave it.")),
    make("div", {}, ...chooser(t("Choose files"), { multiple: "" }), ...chooser(t("Choose a folder"), { webkitdirectory: "" }), paste, forget),
    pasted,
    failure,
  );

  forget.hidden = true;
  forget.className = "quiet";
  forget.addEventListener("click", () => {
    chosen.clear();
    pasted.value = "";
    paste.focus();
    report();
  });
  paste.addEventListener("click", () => {
    pasted.hidden = false;
    pasted.focus();
  });
  let timer = 0;
  pasted.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(report, TYPING_PAUSE);
  });
  acceptDrops(panel, add);
  return panel;
}

/**
 * @param {HTMLElement} panel Lights up while files are held over the page.
 * @param {(files: Promise<OwnFile[]>) => void} add
 */
function acceptDrops(panel, add) {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    panel.classList.add("dropping");
  });
  addEventListener("dragleave", () => panel.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    panel.classList.remove("dropping");
    const arriving = [...event.dataTransfer.items].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return filesOfEntry(entry);
      return file ? [{ path: file.name, blob: file }] : [];
    });
    add(Promise.all(arriving).then((lists) => lists.flat()));
  });
}
