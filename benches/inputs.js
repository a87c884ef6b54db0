// The benchmark's inputs, each as an object of file names and texts.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The same numbers at every run. */
function dice() {
  let state = 1;
  return (sides) => (state = (state * 48271) % 2147483647) % sides;
}

/** A file for each series, with prereleases whose notes the final release repeats, and patches. */
export function generated(seriesCount, releasesPerSeries, notesPerRelease) {
  const roll = dice();
  const syllables = "ba ce di fo gu ha ke li mo nu pa re si to vu za on el ar is".split(" ");
  const vocabulary = Array.from({ length: 8000 }, () =>
    Array.from({ length: 2 + roll(3) }, () => syllables[roll(20)]).join(""),
  );
  // Some words are common and most are rare, as in real text.
  const word = () => vocabulary[roll(1 + roll(1 + roll(8000)))];
  let number = 1000;
  const note = () => {
    const text = Array.from({ length: 8 + roll(25) }, word).join(" ");
    const author = `user${roll(1 + roll(1300))}`;
    const links = `([#${++number}](https://github.com/o/r/pull/${number}), [@${author}](https://github.com/${author}))`;
    const verb = ["Add", "Fix", "Fix", "Fix", "Deprecate", "Remove"][roll(6)];
    return `- ${verb} \`--${word()}\` for ${text} \`--${word()}-${word()}\` ${links} [SIG Team${roll(25)}]`;
  };
  const files = {};
  for (let series = 0; series < seriesCount; series++) {
    const previews = Math.floor(releasesPerSeries / 3);
    const earlier = [];
    const releases = Array.from({ length: releasesPerSeries }, (_, at) => {
      const notes = Array.from({ length: notesPerRelease }, note);
      if (at < previews) earlier.push(...notes.slice(1));
      const [urgent, ...rest] = at === previews ? [...notes, ...earlier] : notes;
      const version = at < previews ? `1.${series}.0-beta.${at}` : `1.${series}.${at - previews}`;
      const since = at === previews && series ? `## Changes since v1.${series - 1}.0\n\n` : "";
      return `# v${version}\n\n${since}### Action required\n\n${urgent}\n\n### Bug fixes\n\n${rest.join("\n")}\n`;
    });
    files[`CHANGELOG-1.${series}.md`] = releases.reverse().join("\n");
  }
  return files;
}

/** A site of small projects, each with a repository of its own. */
export function projects(count) {
  const names = Array.from({ length: count }, (_, at) => `project${at}`);
  const changelog = Object.values(generated(10, 2, 8)).reverse().join("\n");
  return {
    "changebook.toml": names.map((name) => `[[projects]]\npath = "${name}"\n`).join(""),
    ...Object.fromEntries(names.map((name) => [`${name}/CHANGELOG.md`, changelog.replaceAll("/o/r/", `/o/${name}/`)])),
  };
}

export function read(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.(md|markdown)$/i.test(name));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/** Ten copies, each with versions, numbers and wording of its own, so that none is taken for another's backport. */
export function tenfold(files) {
  const copies = Array.from({ length: 10 }, (_, copy) => {
    const shifted = (text) => text.replace(/(?<![\d.])(\d+)(?=\.\d)/g, (major) => Number(major) + copy * 100);
    const changed = (text) =>
      shifted(text)
        .replace(/(#|\/pull\/)(\d+)\b/g, (_, sigil, number) => sigil + (Number(number) + copy * 1_000_000))
        .replace(/^( ?[-*] (?!\[).*? .*? )/gm, `$1copy${copy} `);
    return Object.entries(files).map(([name, text]) =>
      copy ? [shifted(name).replace(/(\.\w+)$/, `-copy$1`), changed(text)] : [name, text],
    );
  });
  // Files with no version in their name would otherwise share one.
  return Object.fromEntries(
    copies.flatMap((entries, copy) =>
      entries.map(([name, text]) => [name.replace("-copy.", `-copy${"abcdefghij"[copy]}.`), text]),
    ),
  );
}

/** Source files of 50 kB each, a few of whose lines use one of the project's names. */
export function usersFiles(size, names) {
  const megabytes = [0.1, 10, 100][size];
  const roll = dice();
  const line = () =>
    roll(2000) || !names.length
      ? `    let value${roll(500)} = client.fetch_item(items[${roll(90)}], "some ordinary text");`
      : `run ${names[roll(names.length)].name}`;
  return Object.fromEntries(
    Array.from({ length: megabytes * 20 }, (_, at) => [
      `part${at % 40}/file${at}.rs`,
      Array.from({ length: 700 }, line).join("\n"),
    ]),
  );
}

/** The exported releases in another form: as reStructuredText, AsciiDoc, plain text, and a forge's JSON. */
export function rewritten(releases) {
  const oneLine = (note) => note.text.split("\n")[0];
  const rstNote = (note) =>
    `- ${oneLine(note).replace(/[*`|_\\]/g, "\\$&")}${note.prs.map((pr) => ` :pr:\`${pr.number}\``).join("")}`;
  const asciidocNote = (note) =>
    `* ${oneLine(note)}${note.prs.map((pr) => ` https://github.com/o/r/pull/${pr.number}[#${pr.number}]`).join("")}`;
  const body = (release) => release.notes.map((note) => `- ${note.markdown.replaceAll("\n", "\n  ")}`).join("\n");
  return {
    rst: releases
      .map(
        (release) =>
          `${release.version}\n${"=".repeat(release.version.length)}\n\n${release.notes.map(rstNote).join("\n")}\n`,
      )
      .join("\n"),
    asciidoc: releases
      .map((release) => `== ${release.version}\n\n${release.notes.map(asciidocNote).join("\n")}\n`)
      .join("\n"),
    plain: releases
      .map((release) => `v${release.version} (Jan 5, 2024)\n${release.notes.map(oneLine).join("\n")}\n`)
      .join("\n"),
    json: JSON.stringify(
      releases.map((release) => ({
        tag_name: `v${release.version}`,
        published_at: "2024-01-05T00:00:00Z",
        draft: false,
        body: body(release),
      })),
    ),
  };
}

/** For `git fast-import`: squashed pull requests by a thousand people. */
export function commits(count) {
  const commit = (_, at) => {
    const [person, message] = [
      `Person ${at % 1000} <p${at % 1000}@example.org> ${1_600_000_000 + at} +0000`,
      `Change something (#${at + 1000})`,
    ];
    return `commit refs/heads/main\nauthor ${person}\ncommitter ${person}\ndata ${message.length}\n${message}\n`;
  };
  return Array.from({ length: count }, commit).join("\n");
}
