// Takes the reader's own files. They stay in this page's memory: they are never sent, stored or put in the address.

import { make } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { droppedEntry, entriesOfFiles } from "./folders.js";
/** @import { OwnEntry } from "./folders.js" */

/** @typedef {(entries: OwnEntry[]) => void} AddFiles */

/** In milliseconds. Pasted text is read once the reader has stopped typing for so long. */
const TYPING_PAUSE = 250;

/**
 * The panel that takes files, folders and pasted text. Files may be dropped anywhere on the page.
 * @param {(files: OwnEntry[]) => void} changed
 * @param {boolean} hasAnswer Whether there is something to forget from the start.
 */
export function ownFilesPanel(changed, hasAnswer) {
  /** @type {OwnEntry[]} One with the name of an earlier one may well be another file, so both stay. */
  let chosen = [];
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
  forget.hidden = !hasAnswer;
  const report = () => {
    const text = new Blob([pasted.value]);
    const files = pasted.value.trim() ? [...chosen, { name: t("pasted text"), blob: async () => text }] : [...chosen];
    forget.hidden = !files.length;
    changed(files);
  };
  /** @type {AddFiles} */
  const add = (entries) => {
    // Of an empty folder the browser gives nothing, and that needs an answer too.
    chosen = chosen.concat(entries.length ? entries : [{ name: "", children: async () => [] }]);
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
  );

  forget.addEventListener("click", () => {
    chosen = [];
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
    add(entriesOfFiles([...(input.files ?? [])]));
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
    const arriving = [...event.dataTransfer.items].flatMap((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? [droppedEntry(entry)] : entriesOfFiles(file ? [file] : []);
    });
    add(arriving);
  });
}

/**
 * Holds an answer while the reader is on another page of this tab, so that Back brings it again.
 * @template Answer
 * @param {() => Answer | undefined} current
 * @returns {Answer | undefined} The one that this page was left with, if the reader has come back to it.
 */
export function keepWhileAway(current) {
  const key = `answer ${location.pathname}`;
  const take = () => {
    const kept = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return kept ? JSON.parse(kept) : undefined;
  };
  try {
    const kept = take();
    addEventListener("pageshow", take);
    addEventListener("pagehide", () => current() && sessionStorage.setItem(key, JSON.stringify(current())));
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return visit?.type === "back_forward" ? kept : undefined;
  } catch {
    // The browser refuses storage.
    return undefined;
  }
}
