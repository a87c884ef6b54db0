// Takes the reader's own files. They stay in this page's memory: nothing is sent, stored or put in the address.

const TYPING_PAUSE = 250;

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
