#!/usr/bin/env node
// Times a preview of a 50-node drawing beside Excalidraw's own export in Chromium.
//   node bench/preview.mjs [PROGRAM]      after scripts/test, which sets up tests/judge
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { openExcalidraw } from "../tests/judge/browser.mjs";

const NODES = 50;
const COLD_RUNS = 5;
const WARM_RUNS = 40;
const DRAWING = "Flow.excalidraw";

const program = path.resolve(process.argv[2] ?? "build/vaultcarver");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "vaultcarver-bench-"));
const vault = path.join(scratch, "vault");

// A branching flow with some joins, in three shapes, with colours and labelled arrows.
function flow() {
  const verbs = ["Review", "Collect", "Publish", "Archive", "Measure", "Approve", "Draft"];
  const nouns = ["the notes", "feedback", "the report", "old drafts", "results"];
  const nodes = Array.from({ length: NODES }, (_, index) => ({
    id: `n${index}`,
    label: `${verbs[index % verbs.length]} ${nouns[index % nouns.length]}`,
    shape: ["rectangle", "rectangle", "rectangle", "diamond", "ellipse"][index % 5],
    ...(index % 2 && { color: ["blue", "green", "yellow"][index % 3] }),
  }));
  const edges = nodes.slice(1).flatMap(({ id }, index) => [
    { from: `n${Math.max(0, index - 2 - (index % 4))}`, to: id, ...(index % 6 === 0 && { label: "yes" }) },
    ...(index % 5 === 4 ? [{ from: `n${index - 1}`, to: id }] : []),
  ]);
  return { path: DRAWING, nodes, edges };
}

async function startServer() {
  const child = spawn(program, [vault], { env: { HOME: scratch }, stdio: ["pipe", "pipe", "ignore"] });
  const replies = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const request = async (method, params) => {
    send({ id: ++id, method, params });
    const { result, error } = JSON.parse((await replies.next()).value);
    if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
    return result;
  };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } });
  send({ method: "notifications/initialized" });
  const call = (tool, args) => request("tools/call", { name: `obsidian_${tool}`, arguments: args });
  return {
    call,
    picture: async () => (await call("preview_drawing", { path: DRAWING })).content.find(({ type }) => type === "image").data,
    close: () => child.stdin.end() && once(child, "exit"),
  };
}

// `exportMs` is the time of Excalidraw's export alone, without the trip to the page and back.
async function startChromium() {
  const app = await openExcalidraw();
  const scene = fs.readFileSync(path.join(vault, DRAWING), "utf8");
  const exportMs = [];
  const picture = async () => {
    const { data, ms } = await app.call("render", scene, "png");
    exportMs.push(ms);
    return data;
  };
  return { picture, exportMs, close: app.close };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed(work) {
  const began = performance.now();
  const value = await work();
  return { ms: performance.now() - began, value };
}

// From starting the program to holding the picture.
async function coldMs(start) {
  const { ms, value: renderer } = await timed(async () => {
    const started = await start();
    await started.picture();
    return started;
  });
  await renderer.close();
  return ms;
}

// The two take turns, so that both meet the same load.
async function inTurns(runs, ours, theirs) {
  const times = [[], []];
  for (let run = 0; run < runs; run++) {
    times[0].push(await ours());
    times[1].push(await theirs());
  }
  return times.map(median);
}

function report(name, [ours, theirs], goal) {
  const verdict = goal ? ` (goal ${goal}: ${theirs / ours >= goal ? "met" : "missed"})` : "";
  console.log(`${name.padEnd(28)} ${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms: ${(theirs / ours).toFixed(1)} times as fast${verdict}`);
  if (goal && theirs / ours < goal) process.exitCode = 1;
}

function pngSize(base64) {
  const png = Buffer.from(base64, "base64");
  return `${png.readUInt32BE(16)}×${png.readUInt32BE(20)}, ${Math.round(png.length / 1000)} KB`;
}

try {
  fs.mkdirSync(vault);
  const server = await startServer();
  await server.call("create_drawing", flow());
  const chromium = await startChromium();
  console.log(`ours ${pngSize(await server.picture())}; Excalidraw's ${pngSize(await chromium.picture())}`);
  const warm = await inTurns(WARM_RUNS, async () => (await timed(server.picture)).ms, async () => (await timed(chromium.picture)).ms);
  await Promise.all([server.close(), chromium.close()]);
  report("cold", await inTurns(COLD_RUNS, () => coldMs(startServer), () => coldMs(startChromium)), 20);
  report("warm", warm, 3);
  report("warm, against export alone", [warm[0], median(chromium.exportMs)]);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
