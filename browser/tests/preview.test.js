import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { BINARY, folder, launch, open, results } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const changelog = (word) => `## 1.0.0\n${"- Filler\n".repeat(80)}- The ${word} note (#1)\n`;

async function serve(t, source, port = 0) {
  const server = spawn(BINARY, ["serve", source, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return { server, port: String(line).match(/:(\d+)\//)[1] };
}

/** Serves the preview under another origin and path, as a hosted editor does. */
async function proxy(t, port) {
  const server = createServer((incoming, outgoing) => {
    const forwarded = request({ host: "127.0.0.1", port, path: incoming.url.replace("/proxied", "") }, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)));
    forwarded.on("error", () => outgoing.writeHead(502).end()).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/proxied/`;
}

test("behind a proxy, a page reloads in place, shows an error, recovers, and outlives a restart", async (t) => {
  const source = folder({ "CHANGELOG.md": changelog("first") });
  const save = (name, text) => writeFileSync(join(source, name), text);
  const { server, port } = await serve(t, source);
  const url = await proxy(t, port);
  const page = await open(browser, t, `${url}releases/1.0.0.html`);
  await page.evaluate(() => scrollTo(0, 1500));

  save("CHANGELOG.md", changelog("second"));
  await page.waitForSelector("text=The second note");
  await page.waitForFunction(() => scrollY === 1500);

  save("changebook.toml", "\ntitel = 'typo'");
  assert.match(await page.textContent("[data-preview-error]"), /changebook\.toml:2:1\nunknown field `titel`/);
  assert.equal(await page.locator("text=The second note").count(), 1);
  save("changebook.toml", "title = 'Mended'");
  await page.waitForSelector(".brand:has-text('Mended')");
  assert.equal(await page.locator("[data-preview-error]").count(), 0);

  server.kill();
  await once(server, "exit");
  save("CHANGELOG.md", changelog("third"));
  await serve(t, source, port);
  await page.waitForSelector("text=The third note");
  await page.goto(`${url}search.html?q=third`);
  assert.equal((await results(page)).length, 1);
});

test("a save keeps open folds and the place on the page, and a new base_url takes the page along", async (t) => {
  const notes = (from, count) => Array.from({ length: count }, (_, n) => `- Note number ${from + n} (#${from + n})\n`).join("");
  const text = (added) => `## 1.0.0\n\n<details><summary>More</summary>\n\n${"A line.\n\n".repeat(40)}</details>\n\n${added}${notes(100, 80)}`;
  const source = folder({ "CHANGELOG.md": text("") });
  const save = (name, content) => writeFileSync(join(source, name), content);
  const url = await proxy(t, (await serve(t, source)).port);
  const page = await open(browser, t, `${url}releases/1.0.0.html?kept=1`);
  const fold = page.locator("details:has(> summary:text-is('More'))");
  await fold.locator("summary").click();
  await page.evaluate(() => document.getElementById("pr-140").scrollIntoView({ block: "center", behavior: "instant" }));
  const top = () => page.evaluate(() => document.getElementById("pr-140").getBoundingClientRect().top);
  const before = await top();
  const isInPlace = async () => {
    await page.waitForLoadState();
    await page.waitForFunction((wanted) => Math.abs(document.getElementById("pr-140").getBoundingClientRect().top - wanted) < 2, before);
    assert.equal(await fold.evaluate((element) => element.open), true);
  };

  save("CHANGELOG.md", text(notes(1, 20)));
  await page.waitForSelector("#pr-20", { state: "attached" });
  await isInPlace();

  for (const base of ["notes/", "other/place/", ""]) {
    save("changebook.toml", `title = "At ${base}."\nbase_url = "https://example.org/${base}"`);
    await page.waitForSelector(`.brand:has-text("At ${base}.")`);
    assert.equal(page.url(), `${url}${base}releases/1.0.0.html?kept=1`);
    await isInPlace();
  }
});
