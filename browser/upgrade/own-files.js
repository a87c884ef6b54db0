// Takes the reader's own files. They stay in this page's memory: nothing is sent, stored or put in the address.

import { make } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { filesOfEntry, withoutIgnored } from "./folders.js";
/** @import { OwnFile } from "./folders.js" */

/** @typedef {(files: OwnFile[] | Promise<OwnFile[]>) => Promise<void>} AddFiles */

/** In milliseconds. Pasted text is read once the reader has stopped typing for so long. */
const TYPING_PAUSE = 250;

/**
 * The panel that takes files, folders and pasted text. Files may be dropped anywhere on the page.
 * @param {(files: OwnFile[]) => void} changed
 */
export function ownFilesPanel(changed) {
  /** @type {Map<string, OwnFile>} */
  const chosen = new Map();
  const pasted = make("textarea", {
    rows: "5",
    spellcheck: "false",
    autocomplete: "off",
    hidden: "",
    "aria-label": t("Your own text"),
    placeholder: t("Paste a manifest, a config, a command line or some code"),
  });
  const paste = make("button", { type: "button" }, t("Paste text"));
  const forget = make("button", { type: "button", class: "quiet", hidden: "" }, t("Forget my files"));
  const failure = make(
    "p",
    { class: "notice warn", role: "alert", hidden: "" },
    t("Some of these files could not be read, so none was added."),
  );
  const report = () => {
    const files = [...chosen.values()];
    if (pasted.value.trim()) files.push({ path: t("pasted text"), blob: new Blob([pasted.value]) });
    forget.hidden = !files.length;
    changed(files);
  };
  /** @type {AddFiles} */
  const add = async (arriving) => {
    const files = await Promise.resolve(arriving)
      .then(withoutIgnored)
      .catch(() => undefined);
    failure.hidden = Boolean(files);
    files?.forEach((file) => chosen.set(file.path, file));
    report();
  };
  const chooseFiles = fileChooser(t("Choose files"), { multiple: "" }, add);
  const chooseFolder = fileChooser(t("Choose a folder"), { webkitdirectory: "" }, add);
  const panel = make(
    "div",
    { class: "own-files" },
    make(
      "p",
      {},
      make("strong", {}, t("Which of these changes touch your files?")),
      t("Drop manifests, configs, scripts or source here. They are read in this browser and never leave it."),
    ),
    make("div", {}, ...chooseFiles, ...chooseFolder, paste, forget),
    pasted,
    failure,
  );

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
 * A button, and the hidden input whose dialog it opens.
 * @param {string} label
 * @param {Record<string, string>} attributes Those of the input.
 * @param {AddFiles} add
 */
function fileChooser(label, attributes, add) {
  const input = make("input", { type: "file", hidden: "", ...attributes });
  const button = make("button", { type: "button" }, label);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    add([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file })));
    // Otherwise the same files could not be chosen again.
    input.value = "";
  });
  return [button, input];
}

/**
 * @param {HTMLElement} panel Lights up while files are held over the page.
 * @param {AddFiles} add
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
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) return filesOfEntry(entry);
      const file = item.getAsFile();
      return file ? [{ path: file.name, blob: file }] : [];
    });
    add(Promise.all(arriving).then((lists) => lists.flat()));
  });
}
