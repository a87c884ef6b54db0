// Times every way of using changebook, on a small input, a large one, and ten times the large one.
//
// usage: cargo build --release && npm --prefix browser ci
//        node benches/run.js [FOLDER] [--sizes small,large,tenfold] [--rows commands,watching,...]
//
// FOLDER takes the place of the generated large input, and `--rows` picks among the GROUPS below. With Hugo on PATH, the
// small site is also built by Hugo. Peak memory needs GNU time, and the rows for installing need packaging/build.
// Figures are medians of up to five rounds, and compare only within one run.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { browsing } from "./browser.js";
import * as features from "./features.js";
import { generated, read, tenfold } from "./inputs.js";
import { BINARY, emptyFolder, folder, median, quietly, run, timed, timedBuild, until } from "./timing.js";

const SIZES = ["small", "large", "tenfold"];
/** Each takes the input's folder and what is known of it, and gives its rows. */
const GROUPS = { commands, besideHugo, ...features, watching, serving, browsing };
const TURNS_WITH_HUGO = 15;
/** In milliseconds. Each edit waits so long, so that it is not taken together with the last. */
const BETWEEN_EDITS = 300;

/** What the measurements need to know of an input: a note to edit, two versions far apart, and queries. */
function survey(source) {
  const { names, releases: all } = JSON.parse(run("export", source));
  const releases = all.filter((release) => release.status === "final");
  const notes = releases.flatMap((release) => release.notes.map((note) => ({ ...note, page: release.page })));
  const note = notes.find((note) => note.prs.length && !note.markdown.includes("\n"));
  const file = join(source, note.source.file);
  const lines = readFileSync(file, "utf8").split("\n");
  const edit = (word) =>
    writeFileSync(
      file,
      lines.with(note.source.line - 1, lines[note.source.line - 1].replace(/(\w) /, `$1 ${word} `)).join("\n"),
    );
  // The oldest notes are the same in an input and in its tenfold, and so are these queries.
  const queries = Array.from({ length: 15 }, (_, at) =>
    notes
      .at(-1 - at * 7)
      .text.match(/[a-z]{5,}/gi)
      ?.slice(-2)
      .join(" "),
  ).filter(Boolean);
  const own = releases.filter((release) => release.package === releases[0].package);
  const versions = ["--package", own[0].package].filter(() => own[0].package);
  return {
    releases,
    names,
    line: `${file}:${note.source.line}`,
    page: note.page,
    edit,
    queries,
    pair: { from: own.at(-1).version, to: own[0].version },
    versions,
  };
}

async function commands(source, { edit, pair, versions }) {
  const out = folder();
  const build = () => quietly(BINARY, "build", source, "--out", out);
  const memory = spawnSync("/usr/bin/time", ["-f", "%M", BINARY, "build", source, "--quiet", "--out", out], {
    encoding: "utf8",
  });
  if (memory.error) build();
  return {
    files: readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).length,
    "build, new (ms)": await timedBuild(source),
    "build, peak memory (MB)": Number(memory.stderr ?? NaN) / 1000,
    "build, unchanged (ms)": await timed(build),
    "build, one note edited (ms)": await timed(build, (round) => edit(`built${round}`)),
    "export (ms)": await timed(() => quietly(BINARY, "export", source)),
    "check (ms)": await timed(() => quietly(BINARY, "check", source)),
    "upgrade, oldest to newest (ms)": await timed(() =>
      quietly(BINARY, "upgrade", pair.from, pair.to, source, ...versions),
    ),
  };
}

async function watching(source, { edit, page }) {
  const out = folder();
  const watcher = spawn(BINARY, ["build", source, "--watch", "--out", out], { stdio: "ignore" });
  const reword = (word) => {
    edit(word);
    return until(async () => (await readFile(join(out, page), "utf8")).includes(word));
  };
  // The first word may come with the first build. The second waits for the end of that.
  for (const word of ["starting", "started"]) await reword(`zz${word}`);
  const toDisk = await timed(
    (_, round) => reword(`watched${round}`),
    () => pause(BETWEEN_EDITS),
  );
  watcher.kill();
  await once(watcher, "exit");
  return { "build --watch, reworded note to page on disk (ms)": toDisk };
}

async function serving(source, { edit, page }) {
  let server, url;
  const text = async (path) => (await fetch(url + path)).text();
  const start = await timed(
    async () => {
      server = spawn(BINARY, ["serve", source, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
      [url] = String(await once(server.stdout, "data")).match(/http\S+/);
      await text("");
    },
    () => server?.kill() && once(server, "exit"),
  );
  const editing = (word, holds) =>
    timed(
      (before, round) => {
        edit(`${word}${round}`);
        return until(() => holds(`${word}${round}`, before));
      },
      async () => (await pause(BETWEEN_EDITS), word === "found" && text("assets/data/index.js")),
    );
  const isOnPage = async (word) => (await text(page)).includes(word);
  const toPage = await editing("served", isOnPage);
  // A new CVE changes the cross-links, so the whole project is linked again.
  const relinked = await editing("CVE-2030-1000", isOnPage);
  const toSearch = await editing("found", async (_, before) => (await text("assets/data/index.js")) !== before);
  server.kill();
  return {
    "serve, start to first page (ms)": start,
    "serve, reworded note to page (ms)": toPage,
    "serve, new cross-link to page (ms)": relinked,
    "serve, edit to search index (ms)": toSearch,
  };
}

/**
 * Hugo is handed each release, pull request, author and SIG page as finished markdown.
 * The two take turns, since the disk's speed varies.
 */
function besideHugo(source, { releases, size }) {
  if (size > 0 || spawnSync("hugo", ["version"]).error) return {};
  const files = {
    "hugo.toml": 'uglyURLs = true\ndisableKinds = ["taxonomy", "term", "rss"]',
    "layouts/single.html": "<!doctype html><title>{{ .Title }}</title>{{ .Content }}",
    "layouts/list.html": "<!doctype html><title>{{ .Title }}</title>",
  };
  for (const note of releases.flatMap((release) => release.notes.map((note) => ({ ...note, release })))) {
    const pages = [
      note.release.page,
      ...note.prs.map((pr) => pr.page),
      ...note.authors.map((name) => `authors/${name}`),
      ...note.sigs.map((name) => `sigs/${name}`),
    ];
    for (const page of pages.map((page) => `content/${page.replaceAll(".", "_")}.md`)) {
      files[page] = `${files[page] ?? "+++\n+++\n"}- ${note.markdown}\n`;
    }
  }
  const site = folder(files);
  const time = (...command) => {
    const out = emptyFolder();
    const start = performance.now();
    quietly(...command, out);
    return performance.now() - start;
  };
  const turns = Array.from({ length: TURNS_WITH_HUGO }, () => [
    time(BINARY, "build", source, "--out"),
    time("hugo", "--quiet", "-s", site, "-d"),
  ]);
  const [ours, theirs] = [0, 1].map((side) => median(turns.map((turn) => turn[side])));
  return { "in turns with Hugo: build (ms)": ours, "in turns with Hugo: Hugo (ms)": theirs };
}

/** The names in a list with commas. */
function chosen(list, known) {
  const names = list?.split(",") ?? known;
  if (!names.every((name) => known.includes(name))) throw new Error(`${list}: choose among ${known.join(", ")}`);
  return names;
}

const options = { sizes: { type: "string" }, rows: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [sizes, groups] = [chosen(values.sizes, SIZES), chosen(values.rows, Object.keys(GROUPS))];
const large = positionals[0] ? read(positionals[0]) : generated(23, 19, 25);
const inputs = { small: () => generated(10, 2, 8), large: () => large, tenfold: () => tenfold(large) };
/** The figures of each row, by size. */
const rows = {};
for (const size of sizes) {
  const files = inputs[size]();
  const source = folder(files);
  const facts = { ...survey(source), files, size: SIZES.indexOf(size) };
  for (const group of groups) {
    console.error(`${Math.round(process.uptime())} s: ${size}, ${group}`);
    for (const [name, figure] of Object.entries(await GROUPS[group](source, facts))) (rows[name] ??= {})[size] = figure;
  }
}

const shown = (value) => (value ? Math.round(value).toLocaleString("en") : "");
console.log(`| | ${sizes.join(" | ")} | tenfold / large |\n| --- |${" ---: |".repeat(sizes.length + 1)}`);
for (const [name, row] of Object.entries(rows)) {
  const ratio = row.tenfold / row.large;
  console.log(`| ${name} | ${sizes.map((size) => shown(row[size])).join(" | ")} | ${ratio ? ratio.toFixed(1) : ""} |`);
}
