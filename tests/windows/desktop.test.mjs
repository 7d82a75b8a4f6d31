// vaultcarver.exe under Wine, with what surrounds it: clients' settings, a window, Obsidian, a model.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE_MS, startReview } from "../e2e/review/support.mjs";
import { connect } from "../e2e/support/client.mjs";
import { makeCertificate } from "../e2e/support/http.mjs";
import { startObsidian } from "../e2e/support/obsidian.mjs";
import { makeVault } from "../e2e/support/vault.mjs";

const onWindows = (file) => `Z:${file.replaceAll("/", "\\")}`;

test("setup finds Obsidian's vault and the packaged Claude, and what it writes starts a server", async (t) => {
  const vault = makeVault(t, { "Tresör 日記/a.md": "Grüße\n" });
  const claude = path.join(vault.home, "Löcal/Packages/Claude_abc/LocalCache/Roaming/Claude");
  for (const folder of [claude, `${vault.home}/Röaming/obsidian`]) fs.mkdirSync(folder, { recursive: true });
  const vaults = { a: { path: onWindows(vault.file("Tresör 日記")), ts: 1 }, gone: { path: "Q:\\Notes", ts: 2 } };
  fs.writeFileSync(`${vault.home}/Röaming/obsidian/obsidian.json`, JSON.stringify({ vaults }));
  const [file, before] = [path.join(claude, "claude_desktop_config.json"), '{\r\n  "theme": "dark"\r\n}\r\n'];
  fs.writeFileSync(file, before);

  // Wine sets these itself, so its shell has to.
  const script = path.join(vault.scratch, "setup.cmd");
  const lines = ["@set APPDATA=%FAKE_ROAMING%", "@set LOCALAPPDATA=%FAKE_LOCAL%", '@"%PROGRAM%" setup --read-only'];
  fs.writeFileSync(script, lines.join("\r\n"));
  const program = path.resolve(process.env.WINEPREFIX, "../windows/vaultcarver.exe");
  const state = { XDG_STATE_HOME: onWindows(vault.home), XDG_CACHE_HOME: onWindows(vault.home) };
  const env = { ...process.env, ...state, FAKE_ROAMING: onWindows(`${vault.home}/Röaming`), FAKE_LOCAL: onWindows(`${vault.home}/Löcal`), PROGRAM: onWindows(program) };
  const said = execFileSync(process.env.WINE, ["cmd", "/c", onWindows(script)], { env, input: "\r\n\r\n", encoding: "utf8", timeout: PATIENCE_MS });
  assert.ok(said.startsWith(`Obsidian's vaults:\n  1  ${vaults.a.path}\nWhich`), said);

  const { theme, mcpServers } = JSON.parse(fs.readFileSync(file, "utf8"));
  const server = { command: `Z:${program}`, args: [`Z:${vault.file("Tresör 日記")}`, "--read-only"], env: state };
  assert.deepEqual([theme, mcpServers], ["dark", { vaultcarver: server }]);
  assert.equal(fs.readFileSync(`${file}.before-vaultcarver-1`, "utf8"), before);
  const session = await connect(vault, { vaults: server.args });
  assert.match(JSON.stringify(await session.call("get_note", { target: "a.md" })), /Grüße/);
});

test("in a real window, Enter and Escape keep the note, OK deletes it, and a call that is given up closes it", async (t) => {
  const name = "Größe & 'n' %1.md";
  const vault = makeVault(t, { [name]: "text" });
  const xdotool = (...args) => spawnSync("xdotool", args, { encoding: "utf8" }).stdout.trim();
  const findWindow = () => xdotool("search", "--onlyvisible", "--name", "^vaultcarver$");
  const until = async (condition) => {
    while (!condition()) await sleep(100);
  };
  const { result } = await connect(vault, { env: { OBSIDIAN_ENABLE_DELETE: "true", OBSIDIAN_CONFIRM_FALLBACK: "" } });

  const giveUp = new AbortController();
  const abandoned = assert.rejects(result("delete_note", { target: name }, { signal: giveUp.signal }));
  await Promise.race([abandoned, until(findWindow)]);
  giveUp.abort();
  await until(() => !findWindow());

  for (const [keys, reason] of [[["y", "Return"], "cancelled"], [["Escape"], "cancelled"], [["Tab", "Return"], undefined]]) {
    let reply;
    const deleting = result("delete_note", { target: name }).then((answer) => (reply = answer));
    await until(() => reply || findWindow());
    assert.equal(reply, undefined, "no window was shown");
    await until(() => reply || void xdotool("windowfocus", findWindow(), "key", ...keys));
    await deleting;
    assert.equal(reply.structuredContent.error?.data.reason, reason, keys.join());
    assert.equal(vault.exists(name), reason !== undefined);
  }
});

test("the bridge reaches Obsidian's plugin over TLS, and holds it to a pinned certificate", async (t) => {
  const vault = makeVault(t, { "Café.md": "saved text" });
  const [own, other] = [makeCertificate(vault.home), makeCertificate(makeVault(t).home)];
  const obsidian = await startObsidian(t, { tls: { cert: own.cert, key: own.key } });
  obsidian.active = "Café.md";
  const active = { target: { type: "active" }, format: "content" };
  const bridged = (env) => connect(vault, { env: { ...obsidian.env, ...env } });
  const right = await bridged({ OBSIDIAN_CERTIFICATE: onWindows(own.certFile) });
  assert.equal((await right.call("get_note", active)).result.content, "saved text");
  const wrong = await bridged({ OBSIDIAN_CERTIFICATE: onWindows(other.certFile) });
  assert.equal((await wrong.refusal("get_note", active)).reason, "certificate_rejected");
});

const model = path.join(process.env.VAULTCARVER_TEST_MODELS ?? "/nonexistent", "all-MiniLM-L6-v2/model");
test("a model finds a note by its meaning", { skip: !fs.existsSync(model) && "no models" }, async (t) => {
  const vault = makeVault(t, { "Rex.md": "The dog goes out at seven.\n", "Golf.md": "The car needs new tyres.\n" });
  const args = ["--model", onWindows(model)];
  const session = await connect(vault, { args });
  const ask = () => session.call("search_notes", { query: "automobile repairs" });
  let answer = await ask();
  for (const end = Date.now() + PATIENCE_MS; answer.notice && Date.now() < end; answer = await ask()) await sleep(100);
  assert.deepEqual([answer.result.ranking, answer.result.hits[0].filename], ["words+meaning", "Golf.md"]);
});

test("the review page's server answers", async (t) => {
  const { ask } = await startReview(makeVault(t));
  assert.deepEqual(await ask("changes", { limit: 1 }), { changes: [], more: false });
});
