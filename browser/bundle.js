// Bundles the modules into the classic scripts that the program embeds, since a page opened from disk may not load
// modules. The bundles are committed, so that building changebook needs no Node.
//
// usage: node bundle.js [--check]
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

/** Each entry point and its bundle. A theme's `scripts/NAME.js` and `scripts/NAME/*.js` become `assets/NAME.js`. */
const BUNDLES = {
  "site/main.js": "themes/default/scripts/site.js",
  "site/copy.js": "themes/default/scripts/site/copy.js",
  "site/page.js": "themes/default/scripts/site/page.js",
  "search/main.js": "themes/default/scripts/search.js",
  "upgrade/main.js": "themes/default/scripts/upgrade.js",
  "news/main.js": "themes/default/scripts/whats-new.js",
  "preview/reload.js": "src/preview/reload.js",
};

for (const [entry, bundle] of Object.entries(BUNDLES)) {
  const [{ text }] = buildSync({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    // The build finds a script's words by looking for their English text in it. Another site's page may have any encoding.
    charset: entry.startsWith("news/") ? "ascii" : "utf8",
    banner: { js: `/* Generated from browser/${entry} in changebook. */` },
    write: false,
  }).outputFiles;
  const path = join(import.meta.dirname, "..", bundle);
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${bundle} is out of date: run \`npm run bundle\` in browser/`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
