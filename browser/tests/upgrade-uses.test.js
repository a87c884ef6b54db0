import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { BINARY, build, folder, host, launch, open, results } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());

const tern = (notes) => folder({ "changebook.toml": 'title = "Tern"', "CHANGELOG.md": `${notes}\n# 1.0.0\n- First` });
const source = tern(`# 2.0.0
- Removed the \`--spool-dir\` flag. Use \`--queue-dir\` instead.
- Restored the \`--job-limit\` flag.
- The \`--max-job-age\` flag is deprecated.
- BREAKING: \`TERN_TOKEN\` must be longer.
- BREAKING: restart everything
# 1.1.0
- Removed the \`--job-limit\` flag.
- The \`jobs.tern.io/v1beta1\` API is deprecated, and will be removed in 2.0.`);
const sent = [];
const root = await host(build(source), (body, response) => (sent.push(`${response.req.method} ${response.req.url}`), body));
const address = `${root}upgrade.html?from=1.1.0&to=2.0.0`;
const places = (page) => results(page, "#cb-affected .found li > span");
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Gives the folder `own` to both, and returns what they say. */
async function agreed(t, { source, from, to, own }, site = host(build(source))) {
  const printed = execFileSync(BINARY, ["upgrade", from, to, source, "--uses", basename(own)], { cwd: dirname(own), encoding: "utf8", maxBuffer: 1 << 30 });
  const page = await open(browser, t, `${await site}upgrade.html?${new URLSearchParams({ from, to })}`);
  await results(page, "h1");
  await page.setInputFiles(statSync(own).isFile() ? "[type=file][multiple]" : "[webkitdirectory]", own);
  await page.waitForSelector("#cb-affected");
  await results(page, "h1");
  assert.equal(await copied(page), printed);
  await page.close();
  return printed;
}

test("page and command judge each place alike", async (t) => {
  for (const { notes, ...verdicts } of JSON.parse(readFileSync(new URL("../../tests/fixtures/uses.json", import.meta.url)))) {
    const texts = Object.values(verdicts).flatMap(Object.entries).flatMap(([ending, list]) => list.map((text) => [ending, text]));
    // The answer shows only the first ten places of a name.
    for (let first = 0, source = tern(notes), site = host(build(source)); first < texts.length; first += 6) {
      const own = folder(Object.fromEntries(texts.slice(first, first + 6).map(([ending, text], at) => [`${at}.${ending}`, text])));
      await agreed(t, { source, from: "1.0.0", to: "2.0.0", own }, site);
    }
  }
});

// A file with a list of `{ source, from, to, own }`.
const realCases = process.env.UPGRADE_CASES ? JSON.parse(readFileSync(process.env.UPGRADE_CASES)) : [];
for (const source of new Set(realCases.map((own) => own.source))) {
  test(`page and command agree on UPGRADE_CASES of ${basename(source)}`, async (t) => {
    const site = host(build(source));
    for (const own of realCases.filter((own) => own.source === source)) await agreed(t, own, site);
  });
}

test("page and command read and skip the same files", async (t) => {
  const files = ["kept.tmp", "a.tmp", "top.sh", "sub/top.sh", "build/a.sh", "build/tracked.sh", "out/a.sh", "sub/build", "docs/a/b/old1.sh", "node_modules/a.js", ".venv/pyvenv.cfg", "CHANGELOG.md", "news-worker", "site/.changebook", "a.zip"];
  const own = folder({
    ".gitignore": "build/\nout/\n*.tmp\n!kept.tmp\n/top.sh\ndocs/**/old[0-9].sh\n.env\n",
    ".env": `TERN_TOKEN=hunter2\r\n${"é ".repeat(100)}TERN_TOKEN \`a\` ${"😀 ".repeat(50)}\r\n`,
    "é.sh": "tern --max-job-age 1 --job-limit\n".repeat(12),
    "job.yaml": "apiVersion: jobs.tern.io/v1beta1",
    "wide.ps1": Buffer.from("\ufeffecho\ntern --spool-dir", "utf16le"),
    "image.bin": "\0 --spool-dir",
    "large.bin": `\0${"\n".repeat(600_000)}--spool-dir`,
    "large.env": `${"\n".repeat(600_000)}TERN_TOKEN`,
    ...Object.fromEntries(files.map((path) => [path, "tern --spool-dir"])),
  });
  for (const git of ["init --quiet", "add --force build/tracked.sh"]) execFileSync("git", git.split(" "), { cwd: own });
  assert.match(await agreed(t, { source, from: "1.0.0", to: "2.0.0", own }, root), /\*\*6 places will break.\*\* To look at: 28[^]*tracked.sh:1/);
});

test("a second file of the same name adds to the answer, and Back brings the answer and its ticks again", async (t) => {
  const page = await open(browser, t, address);
  for (const text of ["tern --spool-dir", "echo", "\ntern --spool-dir"]) await page.setInputFiles("[type=file][multiple]", file("run.sh", text));
  await page.waitForSelector("#cb-affected >> text=Files read: 3");
  await page.check("#cb-affected input");
  await page.click("#cb-affected .text a");
  await page.waitForURL(/names\//);
  await page.goBack();
  await page.waitForSelector("#cb-affected input:checked");
  await page.uncheck("#cb-affected input");
  assert.deepEqual(await places(page), ["run.sh:1", "run.sh (3):2"]);
  await page.reload();
  assert.deepEqual([await places(page), await page.evaluate(() => sessionStorage.length)], [[], 0]);
});

test("an archive, or a folder with nothing to read, gets no all-clear", async (t) => {
  const own = folder({ "node_modules/a.js": "", "a.bin": "\0" });
  for (const [input, files, reason] of [["[type=file][multiple]", file("app.zip", "PK"), /Archives/], ["[webkitdirectory]", own, /vendored[^]*Not text/]]) {
    const page = await open(browser, t, address);
    await page.setInputFiles(input, files);
    assert.equal(await page.textContent("#cb-affected .verdict"), "No file could be read, so nothing was checked.");
    assert.match(await page.textContent("#cb-affected"), reason);
  }
});

test("a file that has gone since it was chosen is counted, and the others are still read", async (t) => {
  const own = folder({ "kept.sh": "tern --spool-dir", "gone.sh": "tern --spool-dir" });
  const page = await open(browser, t, address);
  await page.setInputFiles("[type=file][multiple]", [join(own, "kept.sh"), join(own, "gone.sh")]);
  await page.waitForSelector("#cb-affected");
  rmSync(join(own, "gone.sh"));
  await page.selectOption("[name=from]", "1.0.0");
  assert.deepEqual(await places(page), ["kept.sh:1"]);
  assert.match(await page.textContent("#cb-affected"), /Files read: 1\..*Could not be read \(1\)/);
});

test("pasted, chosen and dropped text is read without leaving the page", async (t) => {
  const page = await open(browser, t, address);
  await results(page);
  await page.click("text=Paste text");
  await page.keyboard.insertText("zzsecret\ntern --spool-dir /zzsecret");
  await page.waitForSelector("#cb-affected");
  await page.setInputFiles("[type=file][multiple]", { name: "<b>zzsecret.env", mimeType: "text/plain", buffer: Buffer.from("TERN_TOKEN=a") });
  await page.waitForSelector("#cb-affected >> text=zzsecret.env");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["max-job-age: 3"], "zzsecret.yaml"));
    return transfer;
  });
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await page.waitForSelector("#cb-affected >> text=zzsecret.yaml");
  assert.deepEqual(await places(page), ["pasted text:2", "zzsecret.yaml:1", "<b>zzsecret.env:1"]);

  await page.selectOption("[name=from]", "1.0.0");
  assert.equal((await places(page)).length, 3);
  const kept = await page.evaluate(() => JSON.stringify([location.href, { ...localStorage }, { ...sessionStorage }, document.cookie]));
  assert.ok(!kept.includes("zzsecret") && sent.every((request) => request.startsWith("GET ") && !request.includes("zzsecret")));
  await page.click("text=Forget my files");
  assert.deepEqual(await results(page, "#cb-affected"), []);
});
