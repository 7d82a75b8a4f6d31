// Starts an unpacked bundle as Claude Desktop would, with the command that the official library makes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { getMcpConfigForManifest } from "../../packaging/mcpb/node_modules/@anthropic-ai/mcpb/dist/index.js";

const extensionPath = process.argv[2];
const manifest = JSON.parse(fs.readFileSync(`${extensionPath}/manifest.json`, "utf8"));
const [vault, HOME] = ["my vault", "home"].map((name) => fs.mkdtempSync(`${os.tmpdir()}/${name}`));

for (const answers of [{}, { enable_delete: true }]) {
  const userConfig = { vault, ...answers };
  const { command, args, env } = await getMcpConfigForManifest({ manifest, extensionPath, systemDirs: {}, userConfig, pathSeparator: "/" });
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const input = [{ id: 1, method: "initialize", params }, { id: 2, method: "tools/list" }].map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`).join("");
  const { stdout, stderr } = spawnSync(command, args, { env: { HOME, ...env }, input, encoding: "utf8" });
  assert.ok(stderr.includes(`serves ${vault} `), stderr);
  const { tools } = JSON.parse(stdout.trim().split("\n").at(-1)).result;
  assert.equal(tools.some(({ name }) => name === "obsidian_delete_note"), answers.enable_delete === true);
}
