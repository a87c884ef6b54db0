// Times the commands and inputs beside the plain build.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commits, projects, rewritten, usersFiles } from "./inputs.js";
import { BINARY, emptyFolder, folder, median, quietly, repeated, timed, timedBuild } from "./timing.js";

export async function otherCommands(source, { names, line, versions }) {
  const busiest = names.reduce((most, name) => (name.events.length > most.events.length ? name : most));
  return {
    "history (ms)": await timed(() => quietly(BINARY, "history", busiest.name, source)),
    "explain (ms)": await timed(() => quietly(BINARY, "explain", line)),
    "notes latest (ms)": await timed(() => quietly(BINARY, "notes", "latest", source, ...versions)),
  };
}

/** From each release file to a built site, if `packaging/build` has made them. The tenfold would only add its build. */
export async function installing(source, { size }) {
  if (size > 1 || !existsSync(join(import.meta.dirname, "../target/wheels"))) return {};
  const tried = () => execFileSync(join(import.meta.dirname, "../packaging/try"), [source], { encoding: "utf8" });
  const rounds = await repeated(() => [...tried().matchAll(/(\w+): (\d+) ms/g)]);
  const row = ([, file], at) => [`install and build, ${file} (ms)`, median(rounds.map((round) => Number(round[at][2])))];
  return Object.fromEntries(rounds[0].map(row));
}

export async function ownFiles(source, { pair, versions, size, names }) {
  const uses = folder(usersFiles(size, names));
  return {
    "upgrade --uses, on 0.1, 10 and 100 MB (ms)": await timed(() =>
      quietly(BINARY, "upgrade", pair.from, pair.to, source, ...versions, "--uses", uses),
    ),
    "`grep -rc` on those files (ms)": await timed(() => execFileSync("grep", ["-rc", "run", uses], { stdio: "pipe" })),
  };
}

export async function withGitAuthors(_, { files, size }) {
  const count = [100, 10_000, 100_000][size];
  const source = folder({ ...files, "changebook.toml": 'git_authors = true\ncontent = "."' });
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: source });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: source, input: commits(count) });
  return {
    "export with git_authors, of 100, 10,000 and 100,000 commits (ms)": await timed(() =>
      quietly(BINARY, "export", source),
    ),
  };
}

export async function journal(source) {
  return { "build, new, with the journal theme (ms)": await timedBuild(source, "--theme", "journal") };
}

export async function severalProjects(_, { size }) {
  const source = folder(projects([2, 20, 200][size]));
  return { "build, new, of 2, 20 and 200 projects with 20 releases each (ms)": await timedBuild(source) };
}

export async function otherFormats(_, { releases }) {
  const { rst, asciidoc, plain, json } = rewritten(releases.filter((release) => release.package === releases[0].package));
  const source = folder({ "CHANGES.rst": rst, "NEWS.adoc": asciidoc, CHANGELOG: plain, "releases.json": json });
  const timedExport = (file) => timed(() => quietly(BINARY, "export", join(source, file)));
  return {
    "export, as one reStructuredText file (ms)": await timedExport("CHANGES.rst"),
    "export, as one AsciiDoc file (ms)": await timedExport("NEWS.adoc"),
    "export, as one plain-text file (ms)": await timedExport("CHANGELOG"),
    "import (ms)": await timed(
      (into) => quietly(BINARY, "import", join(source, "releases.json"), "--into", into),
      emptyFolder,
    ),
  };
}
