// What all measurements share.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

process.env.CHANGEBOOK ??= join(import.meta.dirname, "../target/release/changebook");
export const { BINARY, folder, host, launch, run } = await import("../browser/tests/harness.js");

const MOST_ROUNDS = 5;
/** In milliseconds. No further round starts after so long, so the slowest rows are measured once. */
const TIME_FOR_ROUNDS = 2500;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The results of a few rounds of `work`. */
export async function repeated(work) {
  const results = [];
  const end = performance.now() + TIME_FOR_ROUNDS;
  while (results.length < MOST_ROUNDS && performance.now() < end) results.push(await work(results.length));
  return results;
}

/** The median time of `work`, in milliseconds. `prepare` runs before each round, untimed, and hands it its result. */
export async function timed(work, prepare = () => {}) {
  const times = await repeated(async (round) => {
    const prepared = await prepare(round);
    const start = performance.now();
    await work(prepared, round);
    return performance.now() - start;
  });
  return median(times);
}

export const quietly = (program, ...args) => execFileSync(program, args, { stdio: "ignore" });

export function emptyFolder() {
  spawnSync("sync");
  return folder();
}

/** The time of a build into a new folder. */
export const timedBuild = (...args) => timed((out) => quietly(BINARY, "build", ...args, "--out", out), emptyFolder);

export async function until(holds) {
  while (!(await holds().catch(() => false))) await pause(1);
}
