import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { BINARY, build, folder, host, launch, open, results } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());

const source = folder({
  "changebook.toml": 'title = "Tern"',
  "CHANGELOG.md": `## 2.0.0
- Removed the \`--spool-dir\` flag. Use \`--queue-dir\` instead.
- Removed the \`--force\` flag.
- Restored the \`--job-limit\` flag.
- Removed \`Client.send()\`.
- Renamed \`queue::Ticket\` to \`queue::Pass\`.
- The \`retries\` option is deprecated.
- Removed the \`app\` argument.
- The \`tern_wait_seconds\` metric is deprecated.
- BREAKING: \`TERN_HOME\` must be an absolute path.
- Removed the \`--listen\` flag from \`tern join\`.
- Removed the \`--linger\` flag from \`tern reset\`.
- Removed \`views::panel\`.
- Removed \`Ticket::with_room\`.
## 1.1.0
- Removed the \`--job-limit\` flag.
- Add a dashboard
## 1.0.0
- The \`jobs.tern.io/v1beta1\` API is deprecated, and will be removed in 2.0.
`,
});
const sent = [];
const root = await host(build(source), (body, response) => (sent.push(`${response.req.method} ${response.req.url}`), body));
const address = `${root}upgrade.html?from=1.1.0&to=2.0.0`;
const places = (page) => results(page, "#cb-affected .places li");

test("page and command find the same names in a folder", async (t) => {
  const own = folder({
    "app/.gitignore": "build/\n*.log\n!kept.log\n/top.sh\ndocs/**/old[0-9].sh\n",
    "app/.env": "TERN_HOME=.\r\nMY_TERN_HOME=1\r\n",
    "app/run.sh": `# tern --spool-dir\ntern --spool-dir=/a --spool-dir-mode \\\n  --queue-dir ---spool-dir --force\n${"tern --spool-dir\n".repeat(12)}`,
    "app/other.sh": "git push --force\necho send retries",
    "app/job.yaml": "apiVersion: jobs.tern.io/v1beta1\nother: my.jobs.tern.io/v1beta1\nnext: jobs.tern.io/v1beta12\nspool-dir: /a\n'retries': 3\napp: web\nq: tern_wait_seconds_bucket",
    "app/é.py": "import tern\nc = tern.Client(\n    app=app)\nc.send(1)  # é\nc.resend(2)\nsocket.sendall()",
    "app/shared.sh": "proxy --listen --job-limit\ntern reset --linger",
    "app/view.rs": "use views::{panel, List};\na.panel(b).with_room(1);\nVec::with_room(1);",
    "app/socket.py": "socket.send(1)",
    "app/main.rs": "use tern::queue::{Ticket};\n// Ticket\nlet t = Tickets::new();",
    "app/wide.ps1": Buffer.from("\ufeffecho\ntern --spool-dir", "utf16le"),
    "app/image.bin": "\0 --spool-dir",
    "app/large.bin": `\0${"\n".repeat(600_000)}--spool-dir`,
    "app/large.env": `${"\n".repeat(600_000)}TERN_HOME`,
    ...Object.fromEntries(
      ["kept.log", "a.log", "top.sh", "sub/top.sh", "build/a.sh", "sub/build", "docs/a/b/old1.sh", "docs/old.sh", "node_modules/a.js", "CHANGELOG.md", "history.py", "site/.changebook", "site/a.html"].map((path) => [`app/${path}`, "--spool-dir"]),
    ),
  });
  const printed = execFileSync(BINARY, ["upgrade", "1.0.0", "2.0.0", source, "--uses", "app"], { cwd: own, encoding: "utf8" });
  assert.equal(printed.match(/^### \w[\w ]*: `/gm).length, 14, printed);
  assert.match(printed, /### Removed or renamed elsewhere: `--listen`[^]*### Changed: `--job-limit`/);
  const page = await open(browser, t, `${root}upgrade.html?from=1.0.0&to=2.0.0`);
  await results(page);
  await page.setInputFiles("[webkitdirectory]", join(own, "app"));
  await page.waitForSelector("#cb-affected");
  assert.ok((await places(page)).includes("app/é.py:4"));
  assert.equal(await copied(page), printed);
});

test("a file that has gone since it was chosen is counted, and the others are still read", async (t) => {
  const own = folder({ "kept.sh": "tern --spool-dir", "gone.sh": "tern --spool-dir" });
  const page = await open(browser, t, address);
  await page.setInputFiles("[type=file][multiple]", [join(own, "kept.sh"), join(own, "gone.sh")]);
  await page.waitForSelector("#cb-affected");
  rmSync(join(own, "gone.sh"));
  await page.selectOption("[name=from]", "1.0.0");
  assert.deepEqual(await places(page), ["kept.sh:1"]);
  assert.match(await page.textContent("#cb-affected .remark"), /Files read: 1\. 1 file could not be read/);
});

test("pasted, chosen and dropped text is read without leaving the page", async (t) => {
  const page = await open(browser, t, address);
  await results(page);
  await page.click("text=Paste text");
  await page.keyboard.insertText("zzsecret\ntern --spool-dir /zzsecret");
  await page.waitForSelector("#cb-affected");
  await page.setInputFiles("[type=file][multiple]", { name: "<b>zzsecret.env", mimeType: "text/plain", buffer: Buffer.from("TERN_HOME=a") });
  await page.waitForSelector("#cb-affected >> text=zzsecret.env");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["retries: 3"], "zzsecret.yaml"));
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
