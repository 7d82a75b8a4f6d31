// The protocol's own judges. Left out are the scenarios that need the suite's fixture tools, and
// those that would pass whatever a server did.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { ERAS } from "../e2e/support/client.mjs";
import { startHttp } from "../e2e/support/http.mjs";
import { binary, makeVault, root } from "../e2e/support/vault.mjs";

const HERE = path.join(root, "tests/conformance");
const FIXTURE = path.join(root, "fixtures/vault");
const EVERY_TOOL = ["--profile", "all", "--enable-delete", "--enable-commands"];
const IN_BOTH = ["tools-list", "resources-list", "prompts-list", "completion-complete", "dns-rebinding-protection", "server-sse-multiple-streams"];
const SCENARIOS = {
  "2025-11-25": [...IN_BOTH, "server-initialize", "server-session-lifecycle", "ping", "resources-subscribe", "resources-unsubscribe"],
  "2026-07-28": [
    ...IN_BOTH,
    "server-stateless",
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
    "input-required-result-unsupported-methods",
  ],
};

// Gives the judge's standard output, if it exits with 0.
function judge(vault, program, args) {
  const options = { cwd: vault.home, env: { ...vault.env, MCP_INSPECTOR_SECRET_STORE: "memory", NO_COLOR: "1" }, maxBuffer: 1 << 26 };
  return new Promise((resolve, reject) => {
    execFile(path.join(HERE, "node_modules/.bin", program), args, options, (error, stdout, stderr) =>
      error ? reject(new Error(`${program} exited with ${error.code}\n${stdout.slice(-6000)}\n${stderr.slice(-3000)}`)) : resolve(stdout),
    );
  });
}

for (const era of ERAS) {
  test(`the Inspector finds nothing wrong (${era})`, async (t) => {
    const vault = makeVault(t, { "a.md": "Some words" });
    const { url } = await startHttp(vault);
    const inspect = (...args) => judge(vault, "mcp-inspector", ["--cli", ...args, "--protocol-era", era, "--format", "json"]);
    const listed = await inspect(binary, vault.path, ...EVERY_TOOL, "--", "-e", `HOME=${vault.home}`, "--method", "tools/list", "--strict");
    assert.match(listed, /obsidian_delete_note/);
    const call = ["--method", "tools/call", "--tool-name", "obsidian_get_note", "--tool-args-json", '{"target":{"type":"path","path":"a.md"},"format":"content"}'];
    assert.match(await inspect(url.href, "--stored-auth-only", ...call), /Some words/);
  });
}

for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
  test(`conformance to ${revision}`, { concurrency: 2 }, async (t) => {
    const vault = makeVault(t, FIXTURE);
    const { url } = await startHttp(vault);
    const args = ["server", "--url", url.href, "--spec-version", revision, "--expected-failures", path.join(HERE, "expected-failures.yml")];
    const run = async (scenario) => assert.match(await judge(vault, "conformance", [...args, "--scenario", scenario]), /Passed: [1-9]/);
    await Promise.all(scenarios.map((scenario) => t.test(scenario, () => run(scenario))));
  });
}
