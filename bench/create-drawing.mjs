#!/usr/bin/env node
// Times create_drawing for 100 and 1,000 nodes in each layout, from the request to the file on disk,
// and for 200 nodes in three levels of frames beside Graphviz's dot.
//   node bench/create-drawing.mjs      after scripts/test, which sets up tests/e2e; needs Graphviz
import { execFileSync } from "node:child_process";
import { connect } from "../tests/e2e/support/client.mjs";
import { makeVault } from "../tests/e2e/support/vault.mjs";

const RUNS = 5;
const MOST_GROWTH = 30;

// A branching flow in which every fifth node has a second parent.
function flow(count) {
  const nodes = Array.from({ length: count }, (_, i) => ({ id: `n${i}`, label: `Step ${i} of the plan` }));
  const edges = nodes.slice(1).flatMap(({ id }, i) => [
    { from: `n${Math.max(0, i - ((i * 7) % 5))}`, to: id, ...(i % 6 === 0 && { label: "yes" }) },
    ...(i % 5 === 4 ? [{ from: `n${i - 1}`, to: id }] : []),
  ]);
  return { nodes, edges };
}

// The flow in 4 frames, each with 2 inside, each with 2 more.
function nestedFlow(count) {
  const { nodes, edges } = flow(count);
  const frames = [4, 8, 16].flatMap((many) =>
    Array.from({ length: many }, (_, i) => ({ id: `f${many}_${i}`, label: `Part ${i}`, ...(many > 4 && { frame: `f${many / 2}_${i >> 1}` }) })),
  );
  return { nodes: nodes.map((node, i) => ({ ...node, frame: `f16_${Math.floor((i * 16) / count)}` })), edges, frames };
}

function dotSource({ nodes, edges, frames }) {
  const contents = (parent) => [
    ...nodes.filter(({ frame }) => frame === parent).map(({ id, label }) => `${id} [label="${label}"]`),
    ...frames.filter(({ frame }) => frame === parent).flatMap(({ id, label }) => [`subgraph cluster_${id} { label="${label}"`, ...contents(id), "}"]),
  ];
  const lines = edges.map(({ from, to, label }) => `${from} -> ${to}${label ? ` [label="${label}"]` : ""}`);
  return ["digraph { node [shape=box]", ...contents(undefined), ...lines, "}"].join("\n");
}

async function fastestMilliseconds(work) {
  let fastest = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    fastest = Math.min(fastest, performance.now() - start);
  }
  return fastest;
}

let made = 0;
const timeCreation = (session, graph) => fastestMilliseconds(() => session.call("create_drawing", { path: `drawing-${made++}`, ...graph }));

let cleanUp;
const session = await connect(makeVault({ after: (step) => (cleanUp = step) }));
try {
  console.log("| Layout | 100 nodes | 1,000 nodes | Growth |\n|---|---|---|---|");
  for (const type of ["layered", "tree", "mindmap", "network", "grid"]) {
    const small = await timeCreation(session, { ...flow(100), layout: { type } });
    const large = await timeCreation(session, { ...flow(1000), layout: { type } });
    console.log(`| \`${type}\` | ${small.toFixed(0)} ms | ${large.toFixed(0)} ms | ${(large / small).toFixed(1)}× |`);
    if (large > MOST_GROWTH * small) process.exitCode = 1;
  }
  const nested = nestedFlow(200);
  const input = dotSource(nested);
  const ours = await timeCreation(session, nested);
  const theirs = await fastestMilliseconds(() => execFileSync("dot", ["-Tsvg"], { input }));
  console.log(`\n200 nodes in three levels of frames: ${ours.toFixed(0)} ms, and dot ${theirs.toFixed(0)} ms: ${(ours / theirs).toFixed(2)}×`);
  if (ours >= theirs) process.exitCode = 1;
} finally {
  await cleanUp();
}
