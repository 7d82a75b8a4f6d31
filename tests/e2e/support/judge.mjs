// The real Excalidraw's verdict on drawings; see tests/judge/README.md.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { root } from "./vault.mjs";

// One report for each file. A start takes seconds, so pass many files at once.
export function judge(files, options = []) {
  const script = path.join(root, "tests/judge/judge.mjs");
  const run = spawnSync(process.execPath, [script, ...options, ...files], { encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(run.status === 0 || run.status === 1, `the judge did not run: ${run.stderr}`);
  const reports = run.stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.equal(reports.length, files.length);
  return reports;
}
