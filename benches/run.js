// Times every way of using changebook, on a small input, a large one, and ten times the large one.
//
// usage: cargo build --release && npm --prefix browser ci && node benches/run.js [FOLDER]
//
// FOLDER takes the place of the generated large input. With Hugo on PATH, the small site is also built by Hugo,
// from ready-made pages. Peak memory needs GNU time, and the rows for installing need packaging/build.
// Figures are medians, and compare only within one run.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { browsing } from "./browser.js";
import { installing, otherCommands, otherFormats, ownFiles, withGitAuthors } from "./features.js";
import { generated, read, tenfold, usersFiles } from "./inputs.js";
import { BINARY, ROUNDS, emptyFolder, folder, launch, median, quietly, run, timed, until } from "./timing.js";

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
  const build = (into) => quietly(BINARY, "build", source, "--out", into);
  const memory = spawnSync("/usr/bin/time", ["-f", "%M", BINARY, "build", source, "--quiet", "--out", out], {
    encoding: "utf8",
  });
  build(out);
  return {
    files: readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).length,
    "build, new (ms)": await timed(build, emptyFolder),
    "build, peak memory (MB)": Number(memory.stderr ?? NaN) / 1000,
    "build, unchanged (ms)": await timed(() => build(out)),
    "build, one note edited (ms)": await timed(
      () => build(out),
      (round) => edit(`built${round}`),
    ),
    "export (ms)": await timed(() => quietly(BINARY, "export", source)),
    "check (ms)": await timed(() => quietly(BINARY, "check", source)),
    "upgrade, oldest to newest (ms)": await timed(() =>
      quietly(BINARY, "upgrade", pair.from, pair.to, source, ...versions),
    ),
  };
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
      async () => (await pause(300), word === "found" && text("assets/data/index.js")),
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
function besideHugo(source, { releases }) {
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
  const turns = Array.from({ length: 3 * ROUNDS }, () => [
    time(BINARY, "build", source, "--out"),
    time("hugo", "--quiet", "-s", site, "-d"),
  ]);
  const [ours, theirs] = [0, 1].map((side) => median(turns.map((turn) => turn[side])));
  return { "in turns with Hugo: build (ms)": ours, "in turns with Hugo: Hugo (ms)": theirs };
}

const large = process.argv[2] ? read(process.argv[2]) : generated(23, 19, 25);
const inputs = { "20 releases": generated(10, 2, 8), large, "ten times": tenfold(large) };
const browser = await launch();
const columns = [];
for (const [size, files] of Object.values(inputs).entries()) {
  const source = folder(files);
  const surveyed = survey(source);
  const facts = { ...surveyed, uses: folder(usersFiles([0.1, 10, 100][size], surveyed.names)) };
  const byHugo = size === 0 && !spawnSync("hugo", ["version"]).error ? besideHugo(source, facts) : {};
  columns.push({
    ...(await commands(source, facts)),
    ...byHugo,
    ...installing(source),
    ...(await otherCommands(source, facts)),
    ...(await ownFiles(source, facts)),
    ...(await withGitAuthors(files, [100, 10_000, 100_000][size])),
    ...(await otherFormats(facts)),
    ...(await serving(source, facts)),
    ...(await browsing(browser, source, facts)),
  });
}
await browser.close();

const shown = (value) => (value ? Math.round(value).toLocaleString("en") : "");
console.log(`| | ${Object.keys(inputs).join(" | ")} | ratio |\n| --- | ---: | ---: | ---: | ---: |`);
for (const name of Object.keys(columns[0])) {
  const ratio = columns[2][name] / columns[1][name];
  console.log(
    `| ${name} | ${columns.map((column) => shown(column[name])).join(" | ")} | ${ratio ? ratio.toFixed(1) : ""} |`,
  );
}
