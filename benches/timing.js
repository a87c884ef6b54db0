// What all measurements share.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

process.env.CHANGEBOOK ??= join(import.meta.dirname, "../target/release/changebook");
export const { BINARY, folder, host, launch, run } = await import("../browser/tests/harness.js");

export const ROUNDS = 5;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median time of `work`, in milliseconds. `prepare` runs before each round, untimed, and hands it its result. */
export async function timed(work, prepare = () => {}) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const prepared = await prepare(round);
    const start = performance.now();
    await work(prepared, round);
    times.push(performance.now() - start);
  }
  return median(times);
}

export const quietly = (program, ...args) => execFileSync(program, args, { stdio: "ignore" });

export function emptyFolder() {
  spawnSync("sync");
  return folder();
}

export async function until(holds) {
  while (!(await holds().catch(() => false))) await pause(1);
}
