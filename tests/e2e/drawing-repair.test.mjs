// Validation against the judge: each damage that it finds, we find, and repair where we can.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFaultless, editByHand, named } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault } from "./support/vault.mjs";

const GRAPH = { nodes: [{ id: "a", label: "Ask first" }, { id: "b" }], edges: [{ from: "a", to: "b" }] };

// Each takes the elements of GRAPH, or else the file's text.
const MENDABLE = [
  ["one-sided", ({ b }) => b.boundElements.pop()],
  ["one-sided", ({ a }) => a.boundElements.shift()],
  ["one-sided", ({ label }) => (label.containerId = null)],
  ["dangling", ({ arrow }) => (arrow.endBinding.elementId = "gone")],
  ["dangling", ({ a }) => (a.frameId = "gone")],
  ["dangling", ({ a }) => (a.isDeleted = true)],
  ["bad-id", ({ all, b }) => all.push({ ...b, x: 500, boundElements: [], index: "az" })],
  ["bad-index", ({ a }) => (a.index = "az")],
  ["bad-field", ({ label }) => (label.fontFamily = "Virgil")],
  ["bad-field", ({ all, b }) => all.push({ ...b, id: "shorthand", x: 500, boundElements: [], index: "az", label: { text: "Hello" } })],
  ["bad-field", ({ arrow }) => delete arrow.endBinding.fixedPoint],
  ["text-size", ({ label }) => (label.width *= 0.6)],
  ["label-overflow", ({ a }) => Object.assign(a, { width: 50, height: 20 })],
  ["label-outside", ({ label }) => (label.x += 400)],
  ["elbow-slanted", ({ arrow }) => (arrow.points.at(-1)[0] += 30)],
  ["md-id", null, (text) => text.replaceAll(/Ask first \^(\w{8})/.exec(text)[1], "a-longer-id")],
  ["md-form", null, (text) => text.replace(/(Ask first \^\w{8})\n/, "$1")],
  ["md-form", null, (text) => text.replace(/\n%%$/, "")],
  ["frontmatter", null, (text) => text.replace("excalidraw-plugin: parsed\n", "")],
  ["stale", null, (text) => text.replace("Ask first ^", "Ask first, and then ask once again ^")],
];
const BEYOND_REPAIR = [
  ["dropped", ({ all }) => all.push({ id: "star", type: "star", x: 0, y: 0, width: 9, height: 9, index: "az" })],
  ["dropped", ({ all }) => all.push({ id: "dot", type: "ellipse", x: 0, y: 0, width: 0, height: 0, index: "az" })],
  ["bad-field", ({ b }) => (b.x = "12")],
  ["unreadable", null, (text) => text.replace('"elements": [', '"elements": ')],
];

test("validation finds what the judge finds, and repair mends what has one answer", async (t) => {
  const vault = makeVault(t);
  const session = await connect(vault);
  const sound = vault.read((await session.call("create_drawing", { path: "Sound", ...GRAPH })).path);
  const [damaged, repaired] = [[], []];
  for (const [i, row] of [...MENDABLE, ...BEYOND_REPAIR].entries()) {
    const [kind, damageScene, damageText = (text) => text] = row;
    const path = `${i}-${kind}.excalidraw.md`;
    vault.write(path, damageText(sound));
    if (damageScene) {
      editByHand(vault, path, (all) => {
        const [a, b, arrow] = ["a", "b", "a->b"].map((id) => named(all, id));
        damageScene({ all, a, b, arrow, label: all.find((element) => element.containerId === a.id) });
      });
    }
    damaged.push(vault.file(path));
    const found = await session.call("validate_drawing", { path });
    assert.ok(found.problems.some((problem) => problem.kind === kind), `${path}: ${JSON.stringify(found.problems)}`);
    assert.deepEqual([found.valid, found.changeId], [kind === "stale", undefined], path);
    if (kind === "unreadable") continue;

    const copy = `repaired-${path}`;
    vault.write(copy, vault.read(path));
    assert.equal((await session.call("validate_drawing", { path: copy, repair: true })).valid, MENDABLE.includes(row), copy);
    if (!MENDABLE.includes(row)) continue;
    assert.deepEqual((await session.call("validate_drawing", { path: copy })).problems, [], copy);
    repaired.push(vault.file(copy));
  }
  const reports = judge([...damaged, ...repaired]);
  assert.deepEqual(reports.slice(0, damaged.length).filter((report) => report.ok).map((report) => report.file), []);
  assertFaultless(reports.slice(damaged.length));
});

test("links and images that lead nowhere are found, and read-only mode refuses only the repair", async (t) => {
  const vault = makeVault(t, { "Plan.md": "# Goals\n", "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>' });
  const nodes = [{ id: "fine", link: "[[Plan#Goals]]" }, { id: "note", link: "Gone.md" }, { id: "part", link: "[[Plan#Gone]]" }, { id: "image", file: "dot.svg" }];
  const { path } = await (await connect(vault)).call("create_drawing", { path: "Map", nodes });
  vault.write(path, vault.read(path).replace("[[dot.svg]]", "[[gone.svg]]"));
  const reader = await connect(vault, { env: { OBSIDIAN_READ_ONLY: "true" } });
  const { problems } = await reader.call("validate_drawing", { path });
  assert.deepEqual(problems.map(({ kind, id }) => `${kind} ${id}`), ["broken-link note", "broken-link part", "broken-image image"]);
  assert.equal((await reader.refusal("validate_drawing", { path, repair: true })).reason, "path_forbidden");
});
