#!/usr/bin/env node
// Runs the program in this platform's package, which npm chose among the optional dependencies.
const { spawn } = require("node:child_process");
const process = require("node:process");

const name = `changebook-${process.platform}-${process.arch}`;

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

let program = "";
try {
  program = require.resolve(`${name}/changebook${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  fail(
    `the package ${name} is missing. Install again with optional dependencies.\n` +
      "There are packages for Linux with glibc and for macOS, on x64 and arm64, and for Windows on x64.",
  );
}

const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot run ${program}: ${error.message}`));

// Without this, stopping the launcher would leave `changebook serve` running.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  // On Windows the console tells the program of Ctrl-C, and `kill` would end it in mid-build.
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}
child.on("exit", (status, signal) => {
  if (signal === null) process.exit(status);
  process.removeAllListeners(signal);
  process.exitCode = 1;
  process.kill(process.pid, signal);
});
