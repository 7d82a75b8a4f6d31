// What each way of starting costs: the median of `--version`, with the ways taken in turn.
//   node bench/launcher.mjs BUILT_PROGRAM UNPACKED_NPM_PACKAGE
import { spawnSync } from "node:child_process";

const [built, unpacked] = process.argv.slice(2);
/** @type {Record<string, string[]>} */
const WAYS = {
  "The built program": [built, "--version"],
  "The packaged program": [`${unpacked}/native/${process.platform}-${process.arch}/bin/vaultcarver`, "--version"],
  "Node.js, on an empty script": [process.execPath, "/dev/null"],
  "The launcher": [process.execPath, `${unpacked}/packaging/npm/launch.cjs`, "--version"],
};
const ROUNDS = 31;

const rows = Object.entries(WAYS).map(([name, words]) => ({ name, words, times: /** @type {number[]} */ ([]) }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { name, words, times } of rows) {
    const began = performance.now();
    if (spawnSync(words[0], words.slice(1)).status !== 0) throw new Error(`${name} failed`);
    times.push(performance.now() - began);
  }
}
for (const { name, times } of rows) console.log(`| ${name} | ${times.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(1)} ms |`);
