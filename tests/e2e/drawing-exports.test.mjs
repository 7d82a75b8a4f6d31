// Exports and embeds follow what the person has set in the Excalidraw plugin.
import assert from "node:assert/strict";
import test from "node:test";
import { openExcalidraw } from "../judge/browser.mjs";
import { connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const path = "Map.excalidraw.md";
const SVG = "Map.excalidraw.svg";
const PNG = "Map.excalidraw.png";
const SETTINGS = ".obsidian/plugins/obsidian-excalidraw-plugin/data.json";
const SCENE_TYPE = "application/vnd.excalidraw+json";
const BARE = '<svg xmlns="http://www.w3.org/2000/svg"><!-- svg-source:excalidraw --></svg>';
const WITH_SCENE = BARE.replace("</svg>", `<!-- payload-type:${SCENE_TYPE} --><!-- payload-start -->e30=<!-- payload-end --></svg>`);

// A dark drawing of one box, 120 by 56.
async function drawn(t, { settings = {}, properties = "", files = {} }) {
  const vault = makeVault(t, { [SETTINGS]: JSON.stringify(settings) });
  const session = await connect(vault);
  await session.call("create_drawing", { path, nodes: [{ id: "a" }] });
  vault.write(path, vault.read(path).replace("tags:", `${properties}tags:`).replace('"theme": "light"', '"theme": "dark"'));
  for (const [name, content] of Object.entries(files)) vault.write(name, content);
  const relabel = (label) => session.call("update_drawing", { path, nodes: [{ id: "a", label }] });
  return { vault, session, relabel };
}

function factsOf(vault) {
  const svg = vault.read(SVG);
  return {
    background: /<rect [^>]*fill="(#\w+)"/.exec(svg)?.[1],
    scene: svg.includes(SCENE_TYPE),
    pngWidth: vault.snapshot()[PNG].readUInt32BE(16),
  };
}

test("an edit renews the plugin's exports as its settings and the drawing's properties say", async (t) => {
  const usual = { background: "#121212", scene: false, pngWidth: 140 };
  const settings = { exportEmbedScene: true, exportWithTheme: false, exportWithBackground: false, pngExportScale: 3, exportPaddingSVG: 20 };
  const overrides = ["embed-scene: false", "dark: true", "transparent: false", 'pngscale: "2"', "padding: 0"];
  for (const [given, expected] of [
    [{}, {}],
    [{ settings: { exportWithTheme: false } }, { background: "#ffffff" }],
    [{ settings }, { background: undefined, scene: true, pngWidth: 480 }],
    [{ settings, properties: overrides.map((line) => `excalidraw-export-${line}\n`).join(""), svg: WITH_SCENE }, { pngWidth: 240 }],
    [{ properties: "excalidraw-export-embed-scene: true\n" }, { scene: true }],
    [{ svg: WITH_SCENE }, { scene: true }],
  ]) {
    const { vault, relabel } = await drawn(t, { ...given, files: { [SVG]: given.svg ?? BARE, [PNG]: "old" } });
    for (const label of ["b", "c"]) {
      await relabel(label);
      assert.deepEqual(factsOf(vault), { ...usual, ...expected }, JSON.stringify(given));
    }
  }
});

test("an export keeps what its caller chose, and follows the settings in all else", async (t) => {
  const { vault, session, relabel } = await drawn(t, { settings: { pngExportScale: 2 }, files: { [SVG]: WITH_SCENE } });
  assert.equal((await session.call("export_drawing", { path, theme: "light" })).width, 280);
  await session.call("export_drawing", { path, format: "svg", theme: "light" });
  vault.write(SETTINGS, JSON.stringify({ pngExportScale: 4 }));
  await relabel("b");
  assert.deepEqual(factsOf(vault), { background: "#ffffff", scene: true, pngWidth: 560 });
});

test("the plugin's export of a mask is left to the plugin", async (t) => {
  const { vault, relabel } = await drawn(t, { properties: "excalidraw-mask: true\n", files: { [SVG]: BARE } });
  assert.match((await relabel("b")).warnings[0], /masked/);
  assert.equal(vault.read(SVG), BARE);
});

test("Excalidraw opens the scene in our exports", async (t) => {
  const { vault, relabel } = await drawn(t, { settings: { exportEmbedScene: true }, files: { [SVG]: BARE, [PNG]: "old" } });
  const label = 'é "你" \\ --> 😀';
  await relabel(label);
  const app = await openExcalidraw();
  t.after(app.close);
  for (const [name, type] of [[SVG, "image/svg+xml"], [PNG, "image/png"]]) {
    const elements = await app.call("openPicture", vault.snapshot()[name].toString("base64"), type);
    assert.deepEqual(elements.map((element) => element.originalText ?? element.type), ["rectangle", label]);
  }
});

test("an embed takes the plugin's type and width", async (t) => {
  const svg = { embedType: "SVG", width: "600" };
  for (const [settings, note, args, expected] of [
    [svg, "", {}, "![[Map.excalidraw.svg|600]]\n"],
    [{ ...svg, width: 300 }, "", {}, "![[Map.excalidraw.svg|300]]\n"],
    [svg, "", { width: 200 }, "![[Map.excalidraw.svg|200]]\n"],
    [svg, "", { as: "drawing" }, "![[Map.excalidraw]]\n"],
    [svg, "![[Map.excalidraw]]\n", {}, "![[Map.excalidraw]]\n"],
    [svg, "![[Map.excalidraw.svg|300]]\n", {}, "![[Map.excalidraw.svg|300]]\n"],
    [{ embedType: "PNG", width: "100%", autoExportLightAndDark: true }, "", {}, "![[Map.excalidraw.dark.png]]\n"],
    [{}, "# A\rone\r# B\r", { section: { type: "heading", target: "A" } }, "# A\rone\r\r![[Map.excalidraw]]\r\r# B\r"],
  ]) {
    const { vault, session } = await drawn(t, { settings, files: { "Note.md": note } });
    await session.call("embed_drawing", { path, target: { type: "path", path: "Note.md" }, ...args });
    assert.equal(vault.read("Note.md"), expected);
  }
});
