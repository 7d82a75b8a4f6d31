// Our pictures and text layout beside Excalidraw's own; docs/rendering.md explains the measure.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { extract } from "../judge/extract.mjs";
import { compare, decodePng, encodePng, inset, nearDifference } from "./pictures/pixels.mjs";
import { featureScenes } from "./pictures/scenes.mjs";
import { connect } from "./support/client.mjs";
import { judge } from "./support/judge.mjs";
import { seededBelow } from "./support/random.mjs";
import { makeVault, root, sample } from "./support/vault.mjs";

const MOST_STRAYS_IN_A_TILE = 24;
const EXPORT_PADDING = 10;

const sceneOf = (file) => extract(file, fs.readFileSync(file)).scene;
const readPng = (file) => decodePng(fs.readFileSync(file));
const changed = (scene, change) => ({ ...scene, elements: scene.elements.map((element) => ({ ...element, ...change(element) })) });

// A vault and a server, which export scenes in both renderers.
async function openStudio(t) {
  const vault = makeVault(t);
  const session = await connect(vault);
  const save = (name, scene) => {
    vault.write(`${name}.excalidraw`, JSON.stringify(scene));
    return vault.file(`${name}.excalidraw`);
  };
  return {
    vault,
    session,
    judgeAll: (scenes, options) => judge(Object.entries(scenes).map(([name, scene]) => save(name, scene)), options),
    async ours(name, scene, format = "png") {
      save(name, scene);
      const { path: exported } = await session.call("export_drawing", { path: `${name}.excalidraw`, format });
      return vault.file(exported);
    },
    theirs(scenes) {
      const reports = this.judgeAll(scenes, ["--png", path.join(vault.scratch, "theirs")]);
      return Object.fromEntries(Object.keys(scenes).map((name, index) => [name, readPng(reports[index].png.path)]));
    },
  };
}

async function ourDiagrams({ vault, session }) {
  const scenes = {};
  for (const request of JSON.parse(fs.readFileSync(path.join(root, "fixtures/diagram-requests.json")))) {
    const created = await session.call("create_drawing", { ...request.arguments, path: `made/${request.name}` });
    scenes[request.name] = sceneOf(vault.file(created.path));
    // The judge exports with frames' names, whatever the scene says.
    delete scenes[request.name].appState.frameRendering;
  }
  return scenes;
}

function sampleScenes(t) {
  const folder = sample("drawings");
  if (!folder) t.diagnostic("SKIPPED: no samples, so comparing our own scenes only");
  const names = folder ? fs.readdirSync(folder).filter((name) => name.includes(".excalidraw")) : [];
  return Object.fromEntries(names.map((name) => [`sample-${name.split(".")[0]}`, sceneOf(path.join(folder, name))]));
}

// Hides what is meant to differ: text in a system font, and the placeholders of missing images.
function withoutIntendedDifferences(studio, scenes) {
  const reports = studio.judgeAll(scenes);
  return Object.fromEntries(Object.entries(scenes).map(([name, scene], index) => {
    const systemText = new Set(reports[index].notes.filter(({ kind }) => kind === "system-font").map(({ id }) => id));
    const differs = ({ id, type, fileId }) => systemText.has(id) || (type === "image" && !scene.files?.[fileId]);
    return [name, changed(scene, (element) => differs(element) && { opacity: 0 })];
  }));
}

// Excalidraw's PNG export, unlike its editor and its SVG, shifts an arrow that has a label.
async function nearLabelledArrows(studio, name, scene, picture) {
  const labelled = ({ type, boundElements }) => type === "arrow" && boundElements?.some((bound) => bound.type === "text");
  if (!scene.elements.some(labelled)) return () => false;
  const without = changed(scene, (element) => labelled(element) && { opacity: 0 });
  return nearDifference(picture, readPng(await studio.ours(`${name}-without`, without)));
}

test("our pictures match Excalidraw's", async (t) => {
  const studio = await openStudio(t);
  const features = featureScenes(encodePng(60, 40, (x, y) => [x * 4, y * 6, x < 20 && y < 15 ? 255 : 0]));
  const scenes = withoutIntendedDifferences(studio, { ...features, ...(await ourDiagrams(studio)), ...sampleScenes(t) });

  // Chromium draws each of our SVGs as an image, which can use no font but those that it carries.
  const svgHolders = {};
  for (const name of Object.keys(features)) {
    const svg = fs.readFileSync(await studio.ours(name, scenes[name], "svg"));
    const [width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(svg).slice(1).map(Number);
    const file = { id: "svg", mimeType: "image/svg+xml", dataURL: `data:image/svg+xml;base64,${svg.toString("base64")}` };
    const image = { id: "image", type: "image", x: 0, y: 0, width, height, fileId: file.id, status: "saved" };
    svgHolders[`${name}-svg`] = { type: "excalidraw", elements: [image], appState: {}, files: { svg: file } };
  }
  const theirs = studio.theirs({ ...scenes, ...svgHolders });
  const loose = {};

  await t.test("as PNG", async () => {
    const results = [];
    for (const [name, scene] of Object.entries(scenes)) {
      const ours = readPng(await studio.ours(name, scene));
      assert.deepEqual([name, ours.width, ours.height], [name, theirs[name].width, theirs[name].height]);
      loose[name] = await nearLabelledArrows(studio, name, scene, ours);
      results.push({ name, ...compare(ours, theirs[name], loose[name]) });
    }
    const sum = (field) => results.reduce((total, result) => total + result[field], 0);
    t.diagnostic(`${results.length} pictures, ${sum("total")} of ${sum("pixels")} pixels stray, worst tile ${Math.max(...results.map(({ worst }) => worst))}`);
    assert.deepEqual(results.filter(({ worst }) => worst > MOST_STRAYS_IN_A_TILE), []);
  });

  await t.test("as SVG", () => {
    const results = Object.keys(features).map((name) => ({
      name, ...compare(inset(theirs[`${name}-svg`], EXPORT_PADDING), theirs[name], loose[name]),
    }));
    assert.deepEqual(results.filter(({ worst }) => worst > MOST_STRAYS_IN_A_TILE), []);
  });

  await t.test("and the measure fails for one small mistake", async () => {
    const scene = scenes["review-flow"];
    const label = scene.elements.find(({ text }) => text === "Run the checks");
    const arrow = scene.elements.find(({ type }) => type === "arrow");
    const mistakes = {
      "wrong-font": [label, { fontFamily: 8 }],
      "missing-arrowhead": [arrow, { endArrowhead: null }],
      "shifted-label": [label, { y: label.y + 3 }],
    };
    for (const [name, [target, fields]] of Object.entries(mistakes)) {
      const ours = readPng(await studio.ours(name, changed(scene, (element) => element === target && fields)));
      const { worst } = compare(ours, theirs["review-flow"], loose["review-flow"]);
      t.diagnostic(`${name}: worst tile ${worst}`);
      assert.ok(worst > MOST_STRAYS_IN_A_TILE, `${name} passes with ${worst}`);
    }
  });
});

test("labels in any script wrap and measure as in Excalidraw", async (t) => {
  const { vault, session } = await openStudio(t);
  const parts = [
    ..."AVATAR To of a well-known Wave, (draft) f(x)(y) a/b 12.5% Zażółć Привет Γειά Supercalifragilistic".split(" "),
    ..."你好 世界 。 ， 「 」 （ ） ￥ こんにちは カード 안녕하세요 ！ -".split(" "), ...Array(14).fill(" "), "\n",
  ];
  const below = seededBelow(1);
  const nodes = Array.from({ length: 300 }, (_, index) => ({
    id: `n${index}`,
    label: Array.from({ length: 3 + below(20) }, () => parts[below(parts.length)]).join("").trim() || "x",
    width: 60 + below(200),
  }));
  const created = await session.call("create_drawing", { path: "Labels", nodes, layout: { type: "grid" } });
  const wrapped = sceneOf(vault.file(created.path)).elements.filter(({ text, originalText }) => text !== originalText);
  const [report] = judge([vault.file(created.path)], ["--strict"]);
  assert.deepEqual(report.faults, []);
  const unjudged = new Set(report.notes.map(({ id }) => id));
  assert.ok(wrapped.filter(({ id }) => !unjudged.has(id)).length > 200);
});
