// `vaultcarver setup`, in homes laid out as each system lays them out.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { connectThrough } from "./support/client.mjs";
import { binary, makeVault, readTree, runProgram } from "./support/vault.mjs";

function put(vault, name, text = "") {
  const file = path.join(vault.home, name);
  fs.mkdirSync(name.endsWith("/") ? file : path.dirname(file), { recursive: true });
  if (!name.endsWith("/")) fs.writeFileSync(file, text);
  return file;
}

const read = (file) => fs.readFileSync(file, "utf8");

const HOMES = {
  Linux: [".config/obsidian", ".config/Claude"],
  "Linux, with Flatpak": [".var/app/md.obsidian.Obsidian/config/obsidian", ".config/Claude"],
  macOS: ["Library/Application Support/obsidian", "Library/Application Support/Claude"],
  Windows: ["Roaming/obsidian", "Roaming/Claude"],
  "Windows, with the packaged app": ["Roaming/obsidian", "Local/Packages/Claude_abc/LocalCache/Roaming/Claude", "Roaming/Claude/"],
};

for (const [system, [obsidian, claude, ...others]] of Object.entries(HOMES)) {
  test(`two answers give a server that starts (${system})`, async (t) => {
    const vault = makeVault(t, { "a.md": "text" });
    const vaults = { a: { path: vault.home, ts: 1 }, b: { path: vault.file("gone"), ts: 3 }, c: { path: vault.path, ts: 2 } };
    put(vault, `${obsidian}/obsidian.json`, JSON.stringify({ vaults }));
    for (const folder of [`${claude}/`, ".cursor/", ...others]) put(vault, folder);
    const env = { APPDATA: `${vault.home}/Roaming`, LOCALAPPDATA: `${vault.home}/Local` };
    const { status, stdout } = runProgram(vault, ["setup", "--read-only"], { env, input: "\r\n1\n" });
    assert.equal(status, 0);
    assert.ok(stdout.startsWith(`Obsidian's vaults:\n  1  ${vault.path}\n  2  ${vault.home}\nWhich`), stdout);
    assert.ok(stdout.includes("Clients:\n  1  Claude Desktop\n  2  Cursor\nWhich"), stdout);
    assert.deepEqual(fs.readdirSync(`${vault.home}/.cursor`), []);

    const { mcpServers } = JSON.parse(read(`${vault.home}/${claude}/claude_desktop_config.json`));
    assert.deepEqual(mcpServers, { vaultcarver: { command: binary, args: [vault.path, "--read-only"] } });
    const { call, close } = await connectThrough(new StdioClientTransport({ ...mcpServers.vaultcarver, env: vault.env, stderr: "ignore" }));
    vault.beforeRemoval(close);
    assert.match(JSON.stringify(await call("get_note", { target: "a.md" })), /text/);
  });
}

test("each client gets its own format, and a backup of what it had", (t) => {
  const vault = makeVault(t);
  const code = put(vault, ".config/Code/User/mcp.json", '{\n\t// mine\n\t"servers": {},\n}');
  const codex = put(vault, ".codex/config.toml", '# mine\nmodel = "x"\n');
  put(vault, ".claude/");
  const run = () => runProgram(vault, ["setup", vault.path, "--client", "vscode,codex,claude-code"]);
  assert.equal(run().status, 0);
  const entry = { type: "stdio", command: binary, args: [vault.path] };
  const printed = JSON.stringify(entry, null, "\t").replaceAll("\n", "\n\t\t");
  assert.equal(read(code), `{\n\t// mine\n\t"servers": {\n\t\t"vaultcarver": ${printed}\n\t},\n}`);
  assert.equal(read(codex), `# mine\nmodel = "x"\n\n[mcp_servers.vaultcarver]\ncommand = "${binary}"\nargs = ["${vault.path}"]\n`);
  assert.deepEqual(JSON.parse(read(`${vault.home}/.claude.json`)), { mcpServers: { vaultcarver: entry } });
  assert.equal(read(`${codex}.before-vaultcarver-1`), '# mine\nmodel = "x"\n');

  const before = readTree(vault.home);
  assert.equal(run().stdout.match(/is set up already/g).length, 3);
  assert.deepEqual(readTree(vault.home), before);
});

test("an earlier server, with its denials, goes only on a yes", (t) => {
  const vault = makeVault(t, { "Private/a.md": "" });
  const file = put(vault, ".cursor/mcp.json", "{}");
  const setup = (args, input) => runProgram(vault, ["setup", vault.path, "--client=cursor", ...args], { input }).status;
  assert.equal(setup(["--deny-paths=Private"]), 0);
  const denying = read(file);
  for (const input of ["", "\n", "n\n"]) assert.equal(setup([], input), 1);
  assert.equal(read(file), denying);
  assert.equal(setup([], "y\n"), 0);
  assert.equal(setup(["--read-only", "--replace"]), 0);
  assert.equal(setup(["--name=second"]), 0);
  const servers = Object.entries(JSON.parse(read(file)).mcpServers).map(([name, { args }]) => [name, ...args.slice(1)]);
  assert.deepEqual(servers, [["second"], ["vaultcarver", "--read-only"]]);
  assert.deepEqual([1, 2].map((number) => read(`${file}.before-vaultcarver-${number}`)), ["{}", denying]);
});

test("a link stays a link, and permissions stay unless a secret goes in", (t) => {
  const vault = makeVault(t);
  const real = put(vault, "dotfiles/cursor.json", "{}");
  fs.chmodSync(real, 0o644);
  const link = `${put(vault, ".cursor/")}mcp.json`;
  fs.symlinkSync(real, link);
  for (const [env, mode] of [[{}, 0o644], [{ OBSIDIAN_API_KEY: "key" }, 0o600]]) {
    assert.equal(runProgram(vault, ["setup", vault.path, "--client=cursor", "--replace"], { env }).status, 0);
    assert.equal(fs.statSync(real).mode & 0o777, mode);
  }
  assert.equal(fs.readlinkSync(link), real);
  assert.deepEqual(JSON.parse(read(real)).mcpServers.vaultcarver.env, { OBSIDIAN_API_KEY: "key" });
});

test("a configuration in UTF-16 is named as such, and stays", (t) => {
  const vault = makeVault(t);
  for (const [client, name, text] of [
    ["cursor", ".cursor/mcp.json", "{}"],
    ["codex", ".codex/config.toml", "a = 1"],
  ]) {
    const saved = Buffer.from(`\ufeff${text}\r\n`, "utf16le");
    const file = put(vault, name, saved);
    assert.match(runProgram(vault, ["setup", vault.path, "--client", client]).stderr, /not changed.*saved as UTF-16/);
    assert.deepEqual(fs.readFileSync(file), saved);
  }
});

test("what cannot be done is named, and nothing is written", (t) => {
  const vault = makeVault(t);
  put(vault, ".cursor/mcp.json", '{\n"mcpServers": {');
  fs.chmodSync(put(vault, ".codex/config.toml", "a = 1\n"), 0o444);
  const settings = () => [".cursor", ".codex"].map((folder) => readTree(path.join(vault.home, folder)));
  const before = settings();
  for (const [args, input, status, cause] of [
    [[], "", 2, /was not answered/],
    [[], `${vault.file("gone")}\n`, 2, /gone/],
    [[], `"${vault.path}"\n3\n`, 2, /no choice "3"/],
    [[vault.path, "--client=vscode"], "", 2, /VS Code has not run here/],
    [[vault.path, "--client=cursor", "--name=a.b"], "", 2, /the name "a.b"/],
    [[vault.path, "--client=cursor"], "", 1, /mcp.json was not changed.*line 2.*\n.*config cursor/],
    [[vault.path, "--client=codex"], "", 1, /read-only/],
  ]) {
    const run = runProgram(vault, ["setup", ...args], { input });
    assert.match(run.stderr, cause);
    assert.equal(run.status, status);
  }
  assert.deepEqual(settings(), before);
});
