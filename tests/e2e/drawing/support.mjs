// Helpers for the tests of the drawing tools.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { extract } from "../../judge/extract.mjs";
import { root } from "../support/vault.mjs";

export const requests = JSON.parse(fs.readFileSync(path.join(root, "fixtures/diagram-requests.json"), "utf8"));

// As the judge reads it, with the real LZ-String: { scene, format, findings }.
export const parse = (vault, name) => extract(name, fs.readFileSync(vault.file(name)));
export const elementsOf = (vault, name) => parse(vault, name).scene.elements;
export const named = (elements, id) => elements.find((element) => element.customData?.vaultcarver?.id === id);
export const byId = (items) => Object.fromEntries(items.map((item) => [item.id, item]));
export const holds = (a, b) => a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;
export const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// A Markdown drawing with this scene, as the plugin would save it uncompressed.
export function markdownDrawing(elements, { back = "", entries } = {}) {
  const texts = elements.filter((element) => element.type === "text" && element.id?.length === 8);
  const listed = entries ?? texts.map((text) => `${text.originalText} ^${text.id}\n\n`).join("");
  const scene = JSON.stringify({ type: "excalidraw", version: 2, elements, appState: {}, files: {} }, null, "\t");
  const header = `---\nexcalidraw-plugin: parsed\n---\n${back}`;
  return `${header}# Excalidraw Data\n\n## Text Elements\n${listed}%%\n## Drawing\n\`\`\`json\n${scene}\n\`\`\`\n%%`;
}

// Changes an uncompressed drawing's elements, as a person would in the editor.
export function editByHand(vault, name, change) {
  const { scene } = parse(vault, name);
  change(scene.elements);
  const json = JSON.stringify(scene, null, "\t");
  vault.write(name, vault.read(name).replace(/```json\n[^]*\n```\n/, () => `\`\`\`json\n${json}\n\`\`\`\n`));
}

// Every page of the graph.
export async function readGraph(session, name) {
  const graph = { nodes: [], edges: [], frames: [], others: [] };
  let cursor;
  do {
    const page = await session.call("read_drawing", { path: name, cursor });
    for (const list of Object.keys(graph)) graph[list].push(...page[list]);
    cursor = page.nextCursor;
  } while (cursor);
  return graph;
}

// The drawing has exactly these nodes and edges, with these labels.
export async function assertHolds(session, name, { nodes = [], edges = [] }) {
  const read = await readGraph(session, name);
  const nodeFacts = (list) => list.map((node) => JSON.stringify([node.id, node.label ?? node.id, node.frame])).sort();
  const edgeFacts = (list) => list.map((edge) => JSON.stringify([edge.from, edge.to, edge.label ?? ""])).sort();
  assert.deepEqual(nodeFacts(read.nodes), nodeFacts(nodes), name);
  assert.deepEqual(edgeFacts(read.edges), edgeFacts(edges), name);
}

export function assertFaultless(reports) {
  const faulty = reports.filter((report) => !report.ok);
  assert.deepEqual(faulty.map(({ file, faults }) => `${path.basename(file)}: ${JSON.stringify(faults)}`), []);
}
