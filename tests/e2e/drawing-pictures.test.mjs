// Previews, exports, embeds and the render command.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { markdownDrawing, parse } from "./drawing/support.mjs";
import { connect, textOf } from "./support/client.mjs";
import { makeVault, runProgram } from "./support/vault.mjs";

const path = "Art/Map.excalidraw.md";
const MAP = { nodes: [{ id: "a", frame: "f" }, { id: "b" }], edges: [{ from: "a", to: "b" }], frames: [{ id: "f", label: "Start" }] };
const RED = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><rect width="80" height="40" fill="red"/></svg>';

const sizeOf = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];
const pictureOf = (result) => Buffer.from(result.content[0].data, "base64");

async function drawnMap(t, files = {}) {
  const vault = makeVault(t, files);
  const session = await connect(vault);
  await session.call("create_drawing", { path, ...MAP });
  return { vault, session };
}

test("a preview is a picture and a line of text, sized and cropped as asked", async (t) => {
  const { session } = await drawnMap(t);
  const whole = await session.result("preview_drawing", { path });
  assert.equal(whole.structuredContent, undefined);
  assert.match(textOf(whole), /2 nodes, 1 edge, 1 frame/);
  const preview = async (options) => pictureOf(await session.result("preview_drawing", { path, ...options }));
  assert.equal(Math.max(...sizeOf(await preview({ maxSize: 64 }))), 64);
  assert.ok(sizeOf(await preview({ ids: ["b"] }))[1] < sizeOf(pictureOf(whole))[1] / 2);
  assert.notDeepEqual(await preview({ theme: "dark" }), pictureOf(whole));
});

test("an image out of scope looks just like a missing one", async (t) => {
  const { vault, session } = await drawnMap(t, { "Private/red.svg": RED });
  await session.call("add_to_drawing", { path, nodes: [{ id: "image", file: "red.svg" }] });
  const shown = await session.result("preview_drawing", { path });
  const scoped = await connect(vault, { env: { OBSIDIAN_READ_PATHS: "Art" } });
  const hidden = await scoped.result("preview_drawing", { path });
  assert.match(textOf(hidden), /placeholders: "Private\/red.svg"/);
  assert.notDeepEqual(pictureOf(hidden), pictureOf(shown));
  fs.rmSync(vault.file("Private/red.svg"));
  assert.deepEqual((await session.result("preview_drawing", { path })).content, hidden.content);
});

test("exports take the plugin's names, and edits refresh them with their options", async (t) => {
  const { vault, session } = await drawnMap(t, { "Taken.png": "mine", "Note.md": "", "red.svg": RED });
  const options = { path, scale: 2, theme: "dark", transparent: true };
  const png = await session.call("export_drawing", options);
  assert.deepEqual([png.path, ...sizeOf(vault.snapshot()[png.path])], ["Art/Map.excalidraw.png", png.width, png.height]);
  const svg = await session.call("export_drawing", { path, format: "svg" });
  await session.call("add_to_drawing", { path, nodes: [{ id: "Added" }, { id: "image", file: "red.svg" }] });
  assert.match(vault.read(svg.path), />Added</);
  assert.equal((await session.call("export_drawing", options)).changeId, undefined);

  const plain = await session.call("export_drawing", { path, format: "excalidraw" });
  assert.equal(plain.path, "Art/Map.excalidraw");
  assert.deepEqual(Object.values(parse(vault, plain.path).scene.files).map((file) => file.dataURL), [`data:image/svg+xml;base64,${btoa(RED)}`]);
  assert.equal((await session.refusal("export_drawing", { path, destination: "Taken.png" })).reason, "file_exists");
  assert.equal((await session.refusal("export_drawing", { path, destination: "Note.md", overwrite: true })).reason, "invalid_arguments");
  await session.call("export_drawing", { path, destination: "Taken.png", overwrite: true });
  assert.equal((await session.call("export_drawing", { path, destination: "Taken.png" })).changeId, undefined);
});

test("an embed is a paragraph of its own, and is never added twice", async (t) => {
  const { vault, session } = await drawnMap(t);
  const heading = { section: { type: "heading", target: "A" } };
  const rows = [
    ["", {}, "![[Map.excalidraw]]\n"],
    ["Text", { width: 300 }, "Text\n\n![[Map.excalidraw|300]]\n"],
    ["\ufeff---\r\na: 1\r\n---\r\n- item\r\n\r\n", {}, "\ufeff---\r\na: 1\r\n---\r\n- item\r\n\r\n![[Map.excalidraw]]\r\n\r\n"],
    ["# A\ntext\n# B\n", heading, "# A\ntext\n\n![[Map.excalidraw]]\n\n# B\n"],
    ["# A\n\n# B\n", heading, "# A\n\n![[Map.excalidraw]]\n\n# B\n"],
    ["[[Map.excalidraw]] `![[Map.excalidraw]]`\n", {}, "[[Map.excalidraw]] `![[Map.excalidraw]]`\n\n![[Map.excalidraw]]\n"],
    ["![](Art/map.excalidraw.md)\n", {}, "![](Art/map.excalidraw.md)\n"],
    ["![](Art/Map.excalidraw.md)\n", { width: 5 }, "![5](Art/Map.excalidraw.md)\n"],
    ["![[Map.excalidraw|300x200|left]]", { width: 50 }, "![[Map.excalidraw|50|left]]"],
    ["|a|\n|-|\n|![[Map.excalidraw]]|\n", { width: 50 }, "|a|\n|-|\n|![[Map.excalidraw\\|50]]|\n"],
    ["![[Map.excalidraw#^frame=Start]]\n", { frame: "f" }, "![[Map.excalidraw#^frame=Start]]\n"],
    ["", { as: "svg" }, "![[Map.excalidraw.svg]]\n"],
  ];
  for (const [before, options, after] of rows) {
    vault.write("Trip.md", before);
    const args = { path, target: "Trip.md", ...options };
    assert.equal((await session.call("embed_drawing", args)).changed, before !== after, before);
    assert.equal(vault.read("Trip.md"), after);
    assert.equal((await session.call("embed_drawing", args)).changeId, undefined, before);
  }
  assert.match(vault.read("Art/Map.excalidraw.svg"), /<svg/);
  const frame = parse(vault, path).scene.elements.find(({ type }) => type === "frame");
  const { embed } = await session.call("embed_drawing", { path, target: "Trip.md", frame: "Start" });
  assert.equal(embed, `![[Map.excalidraw#^frame=${frame.id}]]`);
  vault.write("Trip.md", "```\nnever closed\n");
  assert.equal((await session.refusal("embed_drawing", { path, target: "Trip.md" })).reason, "patch_rejected");
});

test("the render command draws a file, with or without a vault", async (t) => {
  const { vault, session } = await drawnMap(t);
  const expected = pictureOf(await session.result("preview_drawing", { path }));
  const run = (...args) => runProgram(vault, ["render", ...args], { cwd: vault.scratch });
  assert.equal(run(`vault/${path}`).status, 0);
  assert.deepEqual(sizeOf(fs.readFileSync(`${vault.scratch}/Map.excalidraw.png`)), sizeOf(expected));
  assert.match(run("Art/Map", "-", "--format", "svg", "--vault", vault.path).stdout, /<svg/);
  assert.equal(run("Gone", "--vault", vault.path).status, 1);
  assert.equal(run(`vault/${path}`, "out.gif").status, 2);
});

test("a file that only shares a drawing's name is never replaced or moved", async (t) => {
  const mine = { "House.png": "a photograph", "Plan.excalidraw": '{"type":"excalidraw","elements":[]}' };
  const vault = makeVault(t, { ...mine, "Trip.md": "" });
  const { call, refusal } = await connect(vault);
  const house = { path: "House.excalidraw" };
  await call("create_drawing", { ...house, nodes: [{ id: "Roof" }] });
  await call("export_drawing", { ...house, format: "svg" });
  await call("add_to_drawing", { ...house, nodes: [{ id: "Cellar" }] });
  assert.equal((await refusal("export_drawing", house)).reason, "file_exists");
  assert.equal((await refusal("embed_drawing", { ...house, target: "Trip.md", as: "png" })).reason, "file_exists");
  await call("move_path", { source: house.path, destination: "Home.excalidraw" });
  assert.match(vault.read("Home.svg"), />Cellar</);

  await call("create_drawing", { path: "Plan.excalidraw.md", nodes: [{ id: "A" }] });
  assert.equal((await refusal("export_drawing", { path: "Plan.excalidraw.md", format: "excalidraw" })).reason, "file_exists");
  for (const [name, bytes] of Object.entries(mine)) assert.equal(vault.read(name), bytes);
});

test("an image is read back by its vault path, however the drawing spells it", async (t) => {
  const { session } = await drawnMap(t, { "red.svg": RED });
  await session.call("add_to_drawing", { path, nodes: [{ id: "image", file: "red.svg" }] });
  await session.call("move_path", { source: "red.svg", destination: "Pictures/crimson.svg" });
  const { nodes } = await session.call("read_drawing", { path, ids: ["image"] });
  assert.equal(nodes[0].file, "Pictures/crimson.svg");
});

const showing = (entry) =>
  markdownDrawing([{ id: "image", type: "image", fileId: "f1", x: 0, y: 0, width: 200, height: 100 }], {
    entries: `## Embedded Files\nf1: ${entry}\n\n`,
  });

test("the plugin's export stays where ours would have placeholders", async (t) => {
  const theirs = "<svg><!-- svg-source:excalidraw --></svg>";
  const vault = makeVault(t, { "D.excalidraw.md": showing("$$e=mc^2$$"), "D.excalidraw.svg": theirs, "Note.md": "" });
  const { call } = await connect(vault);
  assert.match((await call("add_to_drawing", { path: "D", nodes: [{ id: "a" }] })).warnings.join(), /left for Obsidian.*mc\^2/);
  assert.equal(vault.read("D.excalidraw.svg"), theirs);
  assert.match((await call("embed_drawing", { path: "D", target: "Note.md", as: "png" })).warnings.join(), /mc\^2/);
  assert.match((await call("export_drawing", { path: "D", format: "excalidraw" })).warnings.join(), /mc\^2/);
});

test("a plain export holds nothing that was deleted", async (t) => {
  const { vault, session } = await drawnMap(t);
  await session.call("add_to_drawing", { path, nodes: [{ id: "c", label: "Secret" }] });
  await session.call("delete_from_drawing", { path, ids: ["c"] });
  const plain = await session.call("export_drawing", { path, format: "excalidraw" });
  assert.match(vault.read(plain.path), /Start/);
  assert.doesNotMatch(vault.read(plain.path), /Secret/);
});

test("a drawing within a drawing takes its theme, and shows the part that is named", async (t) => {
  const files = { "Whole.excalidraw.md": showing("[[Map.excalidraw]]"), "Part.excalidraw.md": showing("[[Map.excalidraw#^frame=Start]]") };
  const { vault, session } = await drawnMap(t, files);
  const inner = async (name, theme) => {
    const exported = await session.call("export_drawing", { path: name, format: "svg", theme });
    return Buffer.from(/image\/png;base64,([^"]+)/.exec(vault.read(exported.path))[1], "base64");
  };
  const whole = await inner("Whole", "light");
  assert.notDeepEqual(await inner("Whole", "dark"), whole);
  assert.ok(sizeOf(await inner("Part", "light"))[1] < sizeOf(whole)[1]);
});
