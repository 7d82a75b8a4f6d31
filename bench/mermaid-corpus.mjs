#!/usr/bin/env node
// Draws real Mermaid blocks, and counts by kind those that show every label which Mermaid shows.
//   node bench/mermaid-corpus.mjs BLOCKS.json LABELS.jsonl [--only REGEX] [--judge] [--keep DIR]
// BLOCKS.json is a list of {name, text}. Each line of LABELS.jsonl is {name, kind, labels} or
// {name, error}, as recorded from Mermaid. --only picks blocks by name or kind, --judge also has
// the real Excalidraw check them strictly, and --keep saves each drawing with its preview.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { elementsOf } from "../tests/e2e/drawing/support.mjs";
import { connect, textOf } from "../tests/e2e/support/client.mjs";
import { judge } from "../tests/e2e/support/judge.mjs";
import { makeVault } from "../tests/e2e/support/vault.mjs";

/** @typedef {{name: string, text: string, kind?: string, labels?: string[], error?: string}} Block */
/** @typedef {{block: Block, file?: string, complete?: boolean, clean?: boolean}} Outcome */

const { values: options, positionals: [blocksFile, labelsFile] } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, judge: { type: "boolean" }, keep: { type: "string" } },
});

/** @returns {Block[]} */
function chosenBlocks() {
  const recorded = fs.readFileSync(labelsFile, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const texts = new Map(JSON.parse(fs.readFileSync(blocksFile, "utf8")).map((/** @type {Block} */ block) => [block.name, block.text]));
  const wanted = new RegExp(options.only);
  return recorded.filter(({ name, kind }) => wanted.test(name) || wanted.test(kind ?? "")).map((seen) => ({ ...seen, text: texts.get(seen.name) }));
}

// Lines break in other places, and invisible characters disarm markup. Mermaid also shows some of
// what was meant as markup: a \n, and a second colon before a method's result.
const squeezed = (/** @type {string} */ text) => text.replace(/[\s\u2060\u200b-\u200d]|\ufe0f|\\n/g, "").replaceAll(")::", "):");

/** @param {Block} block @param {{isDeleted?: boolean, originalText?: string, name?: string}[]} elements */
function missingLabels(block, elements) {
  const shown = elements.filter((element) => !element.isDeleted).map((element) => squeezed(element.originalText ?? element.name ?? ""));
  return [...new Set(block.labels)].filter((label) => !shown.some((text) => text.includes(squeezed(label))));
}

let cleanUp = async () => {};
const vault = makeVault({ after: (/** @type {() => Promise<void>} */ step) => (cleanUp = step) });
const session = await connect(vault);

/** @param {Block} block @returns {Promise<Outcome>} */
async function draw(block) {
  const name = `${block.name}.excalidraw.md`;
  const reply = await session.result("create_drawing", { path: name, mermaid: block.text });
  if (reply.isError) {
    console.error(`${block.name}: ${block.error ? "both refuse" : "REFUSED"}: ${textOf(reply).split("\n")[0]}`);
    return { block };
  }
  const missing = missingLabels(block, elementsOf(vault, name));
  if (block.error) console.error(`${block.name}: drawn, though Mermaid says: ${block.error}`);
  if (missing.length > 0) console.error(`${block.name}: MISSING ${JSON.stringify(missing.slice(0, 6))}`);
  if (options.keep) {
    const { content } = await session.result("preview_drawing", { path: name });
    fs.mkdirSync(options.keep, { recursive: true });
    fs.copyFileSync(vault.file(name), path.join(options.keep, name));
    fs.writeFileSync(path.join(options.keep, `${block.name}.png`), content.find((part) => part.type === "image").data, "base64");
  }
  return { block, file: vault.file(name), complete: missing.length === 0 };
}

/** @param {Outcome[]} outcomes */
function judgeAll(outcomes) {
  const drawn = outcomes.filter(({ file }) => file);
  if (drawn.length === 0) return;
  judge(drawn.map(({ file }) => file), ["--strict"]).forEach(({ ok, faults }, index) => {
    drawn[index].clean = ok;
    if (!ok) console.error(`${drawn[index].block.name}: FAULTS ${JSON.stringify(faults.slice(0, 3))}`);
  });
}

/** @param {Outcome[]} outcomes */
function report(outcomes) {
  const valid = outcomes.filter(({ block }) => !block.error);
  console.log("| Kind | Blocks | Drawn | With every label | And clean in the judge |\n|---|---|---|---|---|");
  for (const kind of [...new Set(valid.map(({ block }) => block.kind)).add("all")]) {
    const rows = valid.filter(({ block }) => kind === "all" || block.kind === kind);
    const complete = rows.filter((row) => row.complete);
    const clean = options.judge ? complete.filter((row) => row.clean).length : "not run";
    console.log(`| ${kind} | ${rows.length} | ${rows.filter(({ file }) => file).length} | ${complete.length} | ${clean} |`);
  }
  const invalid = outcomes.filter(({ block }) => block.error);
  console.log(`\nMermaid refuses ${invalid.length} more, and we refuse ${invalid.filter(({ file }) => !file).length} of those.`);
}

try {
  const outcomes = [];
  for (const block of chosenBlocks()) outcomes.push(await draw(block));
  if (options.judge) judgeAll(outcomes);
  report(outcomes);
} finally {
  await cleanUp();
}
