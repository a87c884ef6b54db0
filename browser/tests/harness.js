// Builds sites with the real binary, serves them under a sub-path, and opens them in Chromium.
// CHANGEBOOK names the binary and CHROMIUM the browser, where the defaults are wrong.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const REPOSITORY = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(process.env.CHANGEBOOK ?? join(REPOSITORY, "target/debug/changebook"));
export const EXAMPLE = join(REPOSITORY, "content");
export const PREFIX = "/some/project/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const scratch = mkdtempSync(join(tmpdir(), "changebook-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const run = (...args) => execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: 1 << 30 });

/** A new folder with these files. */
export function folder(files = {}) {
  const root = mkdtempSync(join(scratch, "f"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

export function build(source, ...args) {
  const out = folder();
  run("build", source, "--quiet", "--out", out, ...args);
  return out;
}

/** Serves a folder as a static host does. `send` may change the body, or take note of it. */
export async function host(site, send = (body) => body) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const wanted = join(site, path.slice(PREFIX.length));
    const exists = path.startsWith(PREFIX) && existsSync(wanted) && statSync(wanted).isFile();
    const file = exists ? wanted : join(site, "404.html");
    response.statusCode = exists ? 200 : 404;
    response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream").setHeader("cache-control", "no-store");
    response.end(send(readFileSync(file), response, file));
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready).unref());
  return `http://127.0.0.1:${server.address().port}${PREFIX}`;
}

/** The first of these programs that is installed. */
export function onPath(...names) {
  return process.env.PATH.split(delimiter).flatMap((place) => names.map((name) => join(place, name))).find(existsSync);
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome") });
}

/** A page that fails the test on any error of its scripts, and that reaches no other host. */
export async function open(browser, test, url, options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  await context.route((address) => address.protocol.startsWith("http") && address.hostname !== "127.0.0.1", (route) => route.abort());
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(20_000);
  test.after(async () => {
    await context.close();
    if (errors.length) throw errors[0];
  });
  await page.goto(url);
  return page;
}

/** The text of each result, once they are drawn. */
export async function results(page, selector = "[data-result]") {
  await page.waitForSelector('[data-results][data-state="done"]', { state: "attached" });
  return page.locator(selector).allTextContents();
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
