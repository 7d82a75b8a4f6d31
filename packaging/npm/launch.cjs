#!/usr/bin/env node
// Starts this system's program, and hands it the standard streams: no message passes through Node.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const isWindows = process.platform === "win32";
const system = `${process.platform}-${process.arch}`;
const native = path.join(__dirname, "../../native");

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`vaultcarver: ${message}`);
  process.exit(2);
}

/** @returns {string} */
function packedFolder() {
  // Windows on Arm runs x64 programs.
  const folder = path.join(native, isWindows ? "win32-x64" : system);
  if (fs.existsSync(folder)) return folder;
  const others = fs.existsSync(native) ? fs.readdirSync(native).join(", ") : "none";
  return fail(`This package has no program for ${system} (it has: ${others}).\nInstall from the git URL, with scripts allowed, to build one.`);
}

/**
 * npm may empty npx's cache at any time, so a client is given a copy.
 * @param {string} folder
 * @returns {string}
 */
function lastingCopy(folder) {
  const data = process.env[isWindows ? "LOCALAPPDATA" : "XDG_DATA_HOME"] ?? "";
  const home = path.isAbsolute(data) ? data : path.join(require("node:os").homedir(), ".local/share");
  const copy = path.join(home, "vaultcarver/program");
  const [draft, old] = [`${copy}.new`, `${copy}.old`];
  try {
    for (const leftover of [draft, old]) fs.rmSync(leftover, { recursive: true, force: true });
    fs.cpSync(folder, draft, { recursive: true });
    if (fs.existsSync(copy)) fs.renameSync(copy, old);
    fs.renameSync(draft, copy);
    fs.rmSync(old, { recursive: true, force: true });
  } catch (error) {
    fail(`The program could not be copied to ${copy}. ${error}\nQuit the clients that use it, and try again.`);
  }
  console.error(`The program is now in ${copy}`);
  return copy;
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, args) {
  // From Node.js 22.15 the program can take this process's place.
  const { execve } = /** @type {{ execve?: (file: string, args: string[], env: object) => never }} */ (process);
  if (!isWindows) execve?.(program, [program, ...args], process.env);
  const child = require("node:child_process").spawn(program, args, { stdio: "inherit" });
  // Ctrl-C reaches the program too, and a second one would cut a commit short.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => isWindows || child.kill());
  child.on("error", (error) => fail(`${error.message}\nInstall the package again.`));
  child.on("exit", (code, signal) => process.exit(signal ? 128 + require("node:os").constants.signals[signal] : code));
}

const args = process.argv.slice(2);
const namesItself = args.includes("setup") || args.includes("config");
const folder = namesItself && __dirname.split(path.sep).includes("_npx") ? lastingCopy(packedFolder()) : packedFolder();
run(path.join(folder, isWindows ? "vaultcarver.exe" : "bin/vaultcarver"), args);
