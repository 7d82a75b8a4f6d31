// What we draw and edit, judged by the real Excalidraw.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { RandomGraph } from "./drawing/random-graphs.mjs";
import { assertFaultless, assertHolds, byId, elementsOf, parse, readGraph, requests } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault, sample } from "./support/vault.mjs";

const RANDOM_GRAPHS = 200;
const STRICT = ["--strict", "--layout", "--max-crossings", "100000"];

// Draws a random graph, and edits a copy of it. Gives the two paths.
async function drawAndEdit(vault, session, seed, check = async () => {}, graph = new RandomGraph(seed)) {
  const { path: drawn } = await session.call("create_drawing", { path: `drawn-${seed}`, ...graph.request() });
  await check(drawn, graph);
  const path = `edited-${seed}.excalidraw.md`;
  vault.write(path, vault.read(drawn));
  await session.call("add_to_drawing", { path, ...graph.add() });
  await session.call("update_drawing", { path, ...graph.update() });
  await session.call("delete_from_drawing", { path, ...graph.remove() });
  await check(path, graph);
  return [drawn, path];
}

test("the named requests are drawn whole, without a fault and with few crossings", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const files = [];
  for (const request of requests) {
    const { path, counts } = await session.call("create_drawing", request.arguments);
    if (request.counts) assert.deepEqual({ nodes: counts.nodes, edges: counts.edges }, request.counts);
    else await assertHolds(session, path, request.arguments);
    assert.deepEqual((await session.call("validate_drawing", { path })).problems, []);
    assert.equal((await session.call("layout_drawing", { path })).changeId, undefined, request.name);
    files.push(vault.file(path));
  }
  const reports = judge(files, STRICT);
  assertFaultless(reports);
  requests.forEach(({ name, maxCrossings }, i) => assert.ok(reports[i].layout.arrowCrossings.length <= maxCrossings, name));
});

test("random graphs have no fault in any layout, before and after random edits", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const files = [];
  for (let seed = 0; seed < RANDOM_GRAPHS; seed++) {
    files.push(...(await drawAndEdit(vault, session, seed, (path, graph) => assertHolds(session, path, graph))));
  }
  assertFaultless(judge(files.map(vault.file), STRICT));
});

test("edges that end on frames hold through edits and a new layout", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const check = (path, graph) => assertHolds(session, path, graph);
  const files = [];
  for (let seed = 0; seed < 60; seed++) {
    const [drawn, edited] = await drawAndEdit(vault, session, seed, check, new RandomGraph(seed).linkFrames());
    assert.equal((await session.call("layout_drawing", { path: drawn })).changeId, undefined, drawn);
    const path = `again-${seed}.excalidraw.md`;
    vault.write(path, vault.read(edited));
    await session.call("layout_drawing", { path, layout: { direction: "LR" } });
    files.push(drawn, edited, path);
  }
  assertFaultless(judge(files.map(vault.file), STRICT));
});

test("a warning tells of a tree drawn in layers, and of additions that tangle", async (t) => {
  const session = await connect(makeVault(t));
  const ids = [..."abcdef"];
  const nodes = ids.map((id) => ({ id }));
  const edges = ids.flatMap((from, i) => ids.slice(i + 1).map((to) => ({ from, to })));
  const layout = { type: "tree" };
  const dense = await session.call("create_drawing", { path: "dense", nodes, edges, layout });
  assert.match(dense.warnings.join(), /in layers instead/);
  const star = await session.call("create_drawing", { path: "star", nodes, edges: edges.slice(0, 5), layout });
  assert.deepEqual(star.warnings, []);
  const tangled = await session.call("add_to_drawing", { path: star.path, edges: edges.slice(5) });
  assert.match(tangled.warnings.join(), /more pairs of arrows cross/);
  assert.match((await session.call("layout_drawing", { path: star.path })).warnings.join(), /in layers instead/);
});

test("laying out some nodes or all of them writes nothing the second time", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const restless = [];
  for (let seed = 0; seed < 100; seed++) {
    const [, path] = await drawAndEdit(vault, session, seed);
    const ids = (await readGraph(session, path)).nodes.filter((_, i) => i % 4 === 0).map(({ id }) => id);
    for (const args of [{ path, ids }, { path, layout: new RandomGraph(seed + 7).layout }]) {
      await session.call("layout_drawing", args);
      if ((await session.call("layout_drawing", args)).changeId) restless.push(JSON.stringify(args));
    }
  }
  assert.deepEqual(restless, []);
});

test("the same calls in another order and process give the same bytes", async (t) => {
  const jobs = [
    ...requests.map((request) => (vault, session) => session.call("create_drawing", request.arguments)),
    ...Array.from({ length: 20 }, (_, seed) => (vault, session) => drawAndEdit(vault, session, seed)),
  ];
  const outcomes = [];
  for (const order of [jobs, jobs.toReversed()]) {
    const vault = makeVault(t);
    const session = await connect(vault);
    for (const job of order) await job(vault, session);
    outcomes.push(vault.snapshot());
  }
  assert.equal(Object.keys(outcomes[0]).length, requests.length + 40);
  assert.deepEqual(outcomes[1], outcomes[0]);
});

const samples = sample("drawings");

test("people's drawings read, preview and take edits with no new fault", { skip: !samples && "no samples" }, async (t) => {
  const vault = makeVault(t, samples);
  const session = await connect(vault);
  const names = fs.readdirSync(samples).filter((name) => name.includes(".excalidraw"));
  const files = [];
  for (const path of names) {
    const [text, { format }, before] = [vault.read(path), parse(vault, path), elementsOf(vault, path)];
    const [anchor] = (await readGraph(session, path)).nodes;
    assert.equal((await session.result("preview_drawing", { path, maxSize: 400 })).content[0].type, "image");
    await session.call("add_to_drawing", { path, nodes: [{ id: "new" }], edges: [{ from: anchor.id, to: "new", label: "to" }] });

    const after = byId(elementsOf(vault, path));
    for (const element of before.filter(({ id }) => id !== anchor.id)) assert.deepEqual(after[element.id], element, path);
    assert.ok(after[anchor.id].version > (byId(before)[anchor.id].version ?? 1), path);
    assert.equal(parse(vault, path).format, format);
    assert.ok(vault.read(path).startsWith(text.slice(0, Math.max(1, text.indexOf("# Text Elements")))), path);
    for (const copy of [`tidied-${path}`, `repaired-${path}`]) vault.write(copy, vault.read(path));
    await session.call("layout_drawing", { path: `tidied-${path}` });
    assert.equal((await session.call("layout_drawing", { path: `tidied-${path}` })).changeId, undefined, path);
    await session.call("validate_drawing", { path: `repaired-${path}`, repair: true });
    files.push(`${samples}/${path}`, ...[path, `tidied-${path}`, `repaired-${path}`].map(vault.file));
  }
  // What --baseline does, for all the files in one start of the browser.
  const reports = judge(files);
  const findings = (report) => [...report.faults, ...report.warnings];
  const key = ({ kind, id, detail }) => [kind, id, detail?.field].join();
  names.forEach((name, i) => {
    const [original, edited, tidied, repaired] = reports.slice(4 * i, 4 * i + 4);
    const known = new Set(findings(original).map(key));
    assert.deepEqual(findings(edited).filter((finding) => !known.has(key(finding))), [], name);
    assert.deepEqual(tidied.faults.filter((finding) => !known.has(key(finding))), [], name);
    assert.deepEqual(repaired.faults, [], name);
  });
});
