// Times the commands and inputs beside the plain build.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commits, rewritten } from "./inputs.js";
import { BINARY, ROUNDS, emptyFolder, folder, median, quietly, timed } from "./timing.js";

export async function otherCommands(source, { names, line, versions }) {
  const busiest = names.reduce((most, name) => (name.events.length > most.events.length ? name : most));
  return {
    "history (ms)": await timed(() => quietly(BINARY, "history", busiest.name, source)),
    "explain (ms)": await timed(() => quietly(BINARY, "explain", line)),
    "notes latest (ms)": await timed(() => quietly(BINARY, "notes", "latest", source, ...versions)),
  };
}

/** From each release file to a built site, if `packaging/build` has made them. */
export function installing(source) {
  if (!existsSync(join(import.meta.dirname, "../target/wheels"))) return {};
  const tried = () => execFileSync(join(import.meta.dirname, "../packaging/try"), [source], { encoding: "utf8" });
  const rounds = Array.from({ length: ROUNDS }, () => [...tried().matchAll(/(\w+): (\d+) ms/g)]);
  const row = ([, file], at) => [`install and build, ${file} (ms)`, median(rounds.map((round) => Number(round[at][2])))];
  return Object.fromEntries(rounds[0].map(row));
}

export async function ownFiles(source, { pair, versions, uses }) {
  return {
    "upgrade --uses, on 0.1, 10 and 100 MB (ms)": await timed(() =>
      quietly(BINARY, "upgrade", pair.from, pair.to, source, ...versions, "--uses", uses),
    ),
    "`grep -rc` on those files (ms)": await timed(() => execFileSync("grep", ["-rc", "run", uses], { stdio: "pipe" })),
  };
}

export async function withGitAuthors(files, count) {
  const source = folder({ ...files, "changebook.toml": 'git_authors = true\ncontent = "."' });
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: source });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: source, input: commits(count) });
  return {
    "export with git_authors, of 100, 10,000 and 100,000 commits (ms)": await timed(() =>
      quietly(BINARY, "export", source),
    ),
  };
}

export async function otherFormats({ releases }) {
  const { rst, plain, json } = rewritten(releases.filter((release) => release.package === releases[0].package));
  const source = folder({ "CHANGES.rst": rst, CHANGELOG: plain, "releases.json": json });
  return {
    "export, as one reStructuredText file (ms)": await timed(() =>
      quietly(BINARY, "export", join(source, "CHANGES.rst")),
    ),
    "export, as one plain-text file (ms)": await timed(() => quietly(BINARY, "export", join(source, "CHANGELOG"))),
    "import (ms)": await timed(
      (into) => quietly(BINARY, "import", join(source, "releases.json"), "--into", into),
      emptyFolder,
    ),
  };
}
