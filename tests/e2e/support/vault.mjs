// Scratch vaults, and the program run from a shell.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "../../..");
// On macOS and Windows no variable hides the desktop from a server.
export const NO_DIALOGS = { OBSIDIAN_CONFIRM_FALLBACK: "none" };
export const binary = path.resolve(process.env.VAULTCARVER_BIN ?? path.join(root, "build/vaultcarver"));

// The path of a sample, or undefined: `test(name, { skip: !sample(x) && "no samples" }, ...)`.
export function sample(name) {
  const found = path.join(process.env.VAULTCARVER_SAMPLES ?? "/nonexistent", name);
  return fs.existsSync(found) ? found : undefined;
}

// Every file below a folder, hidden ones included, as path to Buffer.
export function readTree(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => fs.lstatSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

// A vault that is removed after test `t`. `contents` maps paths to bytes, or is a folder to copy.
// Its `env` keeps the journal, cache and trash beside it.
export function makeVault(t, contents = {}) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "vaultcarver-e2e-")));
  const [folder, home] = ["vault", "home"].map((name) => path.join(scratch, name));
  for (const made of [folder, home]) fs.mkdirSync(made);
  const stops = [];
  t.after(async () => {
    const stopped = await Promise.allSettled(stops.map(async (stop) => stop()));
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    for (const { reason } of stopped) assert.ifError(reason);
  });

  const vault = {
    path: folder,
    scratch,
    home,
    env: { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" },
    file: (name) => path.join(folder, name),
    exists: (name) => fs.existsSync(vault.file(name)),
    read: (name) => fs.readFileSync(vault.file(name), "utf8"),
    write(name, bytes) {
      fs.mkdirSync(path.dirname(vault.file(name)), { recursive: true });
      fs.writeFileSync(vault.file(name), bytes);
    },
    snapshot: () => readTree(folder),
    // Runs before the folder goes, to stop whatever is using it.
    beforeRemoval: (stop) => stops.push(stop),
  };
  const files = typeof contents === "string" ? readTree(contents) : contents;
  for (const [name, bytes] of Object.entries(files)) vault.write(name, bytes);
  return vault;
}

// Runs the program to its end, with no terminal: { status, stdout, stderr }.
export function runProgram(vault, args, { env = {}, input = "", ...options } = {}) {
  const settings = { env: { ...vault.env, ...env }, input, encoding: "utf8", detached: true };
  return spawnSync(binary, args, { ...settings, maxBuffer: 1 << 28, ...options });
}
