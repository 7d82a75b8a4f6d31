// An undo of a drawing's edit, which a view that is open in Obsidian must keep.
import assert from "node:assert/strict";
import test from "node:test";
import { assertFaultless, byId, elementsOf, readGraph } from "./drawing/support.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { makeVault } from "./support/vault.mjs";

const MAP = { nodes: [{ id: "a", frame: "f" }, { id: "b" }], edges: [{ from: "a", to: "b", label: "go" }], frames: [{ id: "f" }] };
const SETTINGS = ".obsidian/plugins/obsidian-excalidraw-plugin/data.json";
const PLUGINS_SVG = '<svg xmlns="http://www.w3.org/2000/svg"><!-- svg-source:excalidraw --></svg>';

// The plugin keeps the higher version of each element, and whatever the file does not mention.
function shownAfterMerge(open, incoming) {
  const view = byId(open);
  for (const element of incoming) if (!(view[element.id]?.version > element.version)) view[element.id] = element;
  const live = Object.values(view).filter((element) => !element.isDeleted);
  return byId(live.map((element) => ({ ...element, version: 0, versionNonce: 0, updated: 0 })));
}

test("an open view keeps an undo, and a redo", async (t) => {
  const vault = makeVault(t, { [SETTINGS]: '{"compress":true}' });
  const session = await connect(vault);
  const paths = ["Map.excalidraw.md", "Plain.excalidraw"];
  for (const path of paths) {
    const created = await session.call("create_drawing", { path, ...MAP });
    assert.equal(vault.read(path).includes("```compressed-json"), path.endsWith(".md"));
    const first = elementsOf(vault, path);
    for (const [tool, args] of [
      ["add_to_drawing", { nodes: [{ id: "c", frame: "f" }], edges: [{ from: "b", to: "c" }] }],
      ["update_drawing", { nodes: [{ id: "b", label: "Other words", link: "[[Plan]]", x: 500 }] }],
      ["delete_from_drawing", { ids: ["a"] }],
      ["layout_drawing", { layout: { direction: "LR" } }],
      ["create_drawing", { overwrite: true, nodes: [{ id: "b" }, { id: "z" }] }],
    ]) {
      let { changeId } = await session.call(tool, { path, ...args });
      const edited = elementsOf(vault, path);
      for (const wanted of [first, edited, first]) {
        const open = elementsOf(vault, path);
        ({ changeId } = await session.call("undo", { changeId }));
        assert.deepEqual(shownAfterMerge(open, elementsOf(vault, path)), shownAfterMerge([], wanted), tool);
      }
    }
    vault.write(`Undone ${path}`, vault.read(path));
    await session.call("undo", { changeId: created.changeId });
    assert.equal(vault.snapshot()[path], undefined);
  }
  assertFaultless(judge(paths.map((path) => vault.file(`Undone ${path}`)), ["--strict", "--layout"]));
});

test("an undo keeps later edits of a drawing, and its exports show the outcome", async (t) => {
  const [path, svg] = ["Map.excalidraw.md", "Map.excalidraw.svg"];
  const vault = makeVault(t, {});
  const session = await connect(vault);
  const label = async (id, text) => (await session.call("update_drawing", { path, nodes: [{ id, label: text }] })).changeId;
  const shown = () => [...vault.read(svg).matchAll(/>(\w+)<\/text>/g)].map((match) => match[1]).sort().join(" ");
  await session.call("create_drawing", { path, ...MAP });
  vault.write(svg, PLUGINS_SVG);
  await session.call("undo", { changeId: await label("a", "gone") });
  assert.equal(vault.read(svg), PLUGINS_SVG);

  const earlier = await label("a", "one");
  const later = await label("b", "two");
  assert.ok((await session.call("undo", { changeId: earlier })).merged.includes(path));
  assert.deepEqual((await readGraph(session, path)).nodes.map((node) => node.label), ["a", "two"]);
  assert.equal(shown(), "a f go two");

  const exported = await session.call("export_drawing", { path, format: "svg", theme: "dark" });
  await label("b", "three");
  const before = vault.snapshot();
  for (const changeId of [later, exported.changeId]) assert.equal((await session.refusal("undo", { changeId })).reason, "conflict");
  assert.deepEqual(vault.snapshot(), before);
});
