#!/usr/bin/env node
// Times create_drawing for 100 and 1,000 nodes in each layout, from the request to the file on disk.
//   node bench/create-drawing.mjs      after scripts/test, which sets up tests/e2e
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

async function fastestMilliseconds(session, type, count) {
  let fastest = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const request = { path: `${type}-${count}-${run}`, ...flow(count), layout: { type } };
    const start = performance.now();
    await session.call("create_drawing", request);
    fastest = Math.min(fastest, performance.now() - start);
  }
  return fastest;
}

let cleanUp;
const session = await connect(makeVault({ after: (step) => (cleanUp = step) }));
try {
  console.log("| Layout | 100 nodes | 1,000 nodes | Growth |\n|---|---|---|---|");
  for (const type of ["layered", "tree", "mindmap", "network", "grid"]) {
    const small = await fastestMilliseconds(session, type, 100);
    const large = await fastestMilliseconds(session, type, 1000);
    console.log(`| \`${type}\` | ${small.toFixed(0)} ms | ${large.toFixed(0)} ms | ${(large / small).toFixed(1)}× |`);
    if (large > MOST_GROWTH * small) process.exitCode = 1;
  }
} finally {
  await cleanUp();
}
