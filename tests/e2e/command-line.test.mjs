// The commands for people, run from a shell.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { binary, makeVault, runProgram } from "./support/vault.mjs";

const FILES = { "Soup.md": "# Soup\n", "Menu.md": "[[Soup]] [[Sopu]]\n" };
const call = (vault, tool, args, ...flags) => runProgram(vault, ["call", tool, JSON.stringify(args), "--vault", vault.path, ...flags]);

test("call exits 0, 1 for a refusal and 2 for bad usage", (t) => {
  const vault = makeVault(t, FILES);
  fs.symlinkSync(vault.home, vault.file("Out"));
  const before = vault.snapshot();

  const read = runProgram(vault, ["call", "obsidian_get_note", "-", vault.path], { input: '{"target":"Soup.md","format":"content"}' });
  assert.deepEqual([read.status, JSON.parse(read.stdout).result.content, read.stderr], [0, "# Soup\n", ""]);

  for (const [args, reason] of [
    [{ target: "../x.md", content: "" }, "path_traversal"],
    [{ target: "Out/x.md", content: "" }, "path_traversal"],
    [{ target: "Soup.md", content: "" }, "file_exists"],
    [{ target: "x.md", contents: "" }, "invalid_arguments"],
  ]) {
    const refused = call(vault, "write_note", args);
    assert.deepEqual([refused.status, JSON.parse(refused.stdout).error.data.reason], [1, reason]);
  }

  for (const [args, complaint] of [
    [["call", "get_note", "{", "--vault", vault.path], /Not valid JSON/],
    [["call", "get_nite", "--vault", vault.path], /Unknown tool.*obsidian_get_note/],
    [["call", "delete_note", "--vault", vault.path], /OBSIDIAN_ENABLE_DELETE/],
    [["call", "get_note"], /No vault is named/],
    [[path.join(vault.scratch, "nowhere")], /nowhere/],
    [["--tools", "drawings", vault.path], /Did you mean: "drawing"/],
  ]) {
    const run = runProgram(vault, args);
    assert.deepEqual([run.status, run.stdout], [2, ""], run.stderr);
    assert.match(run.stderr, complaint);
  }
  assert.deepEqual(vault.snapshot(), before);
  assert.deepEqual(fs.readdirSync(vault.home).filter((name) => !name.startsWith(".")), []);
});

test("call asks on the terminal before it deletes, and cannot without one", (t) => {
  const vault = makeVault(t, FILES);
  const detached = call(vault, "delete_note", { target: "Soup.md" }, "--enable-delete");
  assert.equal(JSON.parse(detached.stdout).error.data.reason, "client_capability_missing");

  const env = { ...vault.env, PROGRAM: binary, OBSIDIAN_VAULT_PATH: vault.path };
  const command = `"$PROGRAM" call delete_note '{"target":"Soup.md"}' --enable-delete`;
  const typing = (input) => spawnSync("script", ["-qec", command, "/dev/null"], { env, input, encoding: "utf8" });
  const declined = typing("\n");
  assert.match(declined.stdout, /Delete "Soup.md" \(7 bytes\)\? 1 link will break\./);
  assert.deepEqual([declined.status, vault.exists("Soup.md")], [1, true]);
  assert.deepEqual([typing("y\n").status, vault.exists("Soup.md")], [0, false]);
});

test("history shows a change, and undo takes it back", (t) => {
  const vault = makeVault(t, FILES);
  const before = vault.snapshot();
  const { changeId } = JSON.parse(call(vault, "move_path", { source: "Soup.md", destination: "Broth.md" }).stdout);
  const after = vault.snapshot();
  assert.ok(runProgram(vault, ["history", vault.path]).stdout.startsWith(`${changeId}  `));
  assert.match(runProgram(vault, ["history", vault.path, "--change", changeId]).stdout, /^\+\[\[Broth]] \[\[Sopu]]$/m);

  assert.match(runProgram(vault, ["undo", changeId, vault.path, "--dry-run"]).stdout, /^\+\[\[Soup]] \[\[Sopu]]$/m);
  assert.deepEqual(vault.snapshot(), after);
  assert.equal(runProgram(vault, ["undo", changeId, vault.path]).status, 0);
  assert.deepEqual(vault.snapshot(), before);
  assert.equal(runProgram(vault, ["undo", "no-such-change", vault.path]).status, 1);
});

test("check names each finding with its place", (t) => {
  const vault = makeVault(t, FILES);
  const { stdout } = runProgram(vault, ["check", vault.path, "--checks", "broken-link"]);
  assert.match(stdout, /^Menu\.md:1: broken-link: .*Sopu.*Soup.*\nFound 1 broken-link\.\n$/);
});

test("doctor passes a sound set-up, and catches a mistyped deny path and a missing vault", (t) => {
  const vault = makeVault(t, { "Private/Diary.md": "" });
  const sound = runProgram(vault, ["doctor", vault.path, "--read-paths", "Privat", "--deny-paths", "Later"]);
  assert.equal(sound.status, 0, sound.stdout);
  assert.match(sound.stdout, /No file lies under "privat"\. Did you mean: "Private"\?/i);
  assert.match(sound.stdout, /deny path "Later" matches nothing yet/);
  const mistyped = runProgram(vault, ["doctor", vault.path, "--deny-paths", "Privat"]);
  assert.equal(mistyped.status, 1);
  assert.match(mistyped.stdout, /^FAIL .*Did you mean: "Private"\?/m);
  for (const topic of ["vault", "scopes", "watcher", "journal", "fonts", "omnisearch"]) {
    assert.match(sound.stdout, new RegExp(`^ok +${topic} `, "m"));
  }
  const lost = runProgram(vault, ["doctor", vault.file("nowhere")]);
  assert.equal(lost.status, 1);
  assert.match(lost.stdout, /^FAIL +vault /);
});

test("config carries the settings in force, with secrets as variables", (t) => {
  const vault = makeVault(t, { "It's mine/Note.md": "" });
  const folder = vault.file("It's mine");
  fs.writeFileSync(path.join(vault.scratch, "settings.env"), "OBSIDIAN_API_KEY=secret\r\nOBSIDIAN_DENY_PATHS=Diary\r\nMCP_AUTH_TOKEN=unneeded\r\n");
  const config = (client) => runProgram(vault, ["config", client, folder, "--enable-delete", "--env-file", "settings.env"], { cwd: vault.scratch }).stdout;
  const server = { command: fs.realpathSync(binary), args: [folder, "--deny-paths=Diary", "--enable-delete"], env: { OBSIDIAN_API_KEY: "secret" } };

  assert.deepEqual(JSON.parse(config("claude-desktop")), { mcpServers: { vaultcarver: server } });
  assert.deepEqual(JSON.parse(config("cursor")), { mcpServers: { vaultcarver: { type: "stdio", ...server } } });
  assert.deepEqual(JSON.parse(config("vscode")), { servers: { vaultcarver: { type: "stdio", ...server } } });
  assert.equal(config("codex"), `[mcp_servers.vaultcarver]\ncommand = "${server.command}"\nargs = ${JSON.stringify(server.args)}\nenv.OBSIDIAN_API_KEY = "secret"\n`);
  const words = spawnSync("sh", ["-c", `printf '%s\\n' ${config("claude-code")}`], { encoding: "utf8" }).stdout.trim().split("\n");
  assert.deepEqual(words.slice(words.indexOf("--") + 1), [server.command, ...server.args]);
});

test("config gives no client a name that it would read as a variable", (t) => {
  const vault = makeVault(t, { "${HOME}/Note.md": "", "It's $5/Note.md": "" });
  const config = (client, folder) => runProgram(vault, ["config", client, vault.file(folder)]);
  for (const client of ["claude-code", "cursor", "vscode"]) assert.match(config(client, "${HOME}").stderr, /would take part of .* for a variable/);
  for (const client of ["claude-desktop", "codex"]) assert.ok(config(client, "${HOME}").stdout.includes(vault.file("${HOME}")));
  const words = spawnSync("sh", ["-c", `printf '%s\\n' ${config("claude-code", "It's $5").stdout}`], { encoding: "utf8" }).stdout;
  assert.equal(words.trim().split("\n").at(-1), vault.file("It's $5"));
});

test("tools says how to switch on a tool that is off", (t) => {
  const vault = makeVault(t);
  assert.match(runProgram(vault, ["tools"]).stdout, /obsidian_delete_note .*Off\. .*OBSIDIAN_ENABLE_DELETE/);
  const listed = JSON.parse(runProgram(vault, ["tools", "--format", "json", "--tools", "get_note,write_note", "--read-only"]).stdout);
  assert.deepEqual(listed.map((tool) => tool.name), ["obsidian_get_note"]);
});

test("the vault may follow where an optional operand is left out", (t) => {
  const vault = makeVault(t, { "Note.md": "" });
  assert.match(runProgram(vault, ["call", "list_notes", vault.path]).stdout, /Note\.md/);
  assert.match(runProgram(vault, ["tools", vault.path]).stdout, /obsidian_get_note/);
  assert.match(runProgram(vault, ["undo", vault.path]).stderr, /Usage: vaultcarver undo ID/);
  assert.match(runProgram(vault, ["call", "get_note", '{"target":"Note.md","format":"map"}', vault.path]).stdout, /one of .*document-map/);
  assert.match(runProgram(vault, ["config", "cursor", vault.path, "--http"]).stderr, /Leave out --http/);
});

test("an env file fills in for an unexpanded variable, and reaches the journal's folder", (t) => {
  const vault = makeVault(t, { "Private/Diary.md": "" });
  fs.writeFileSync(path.join(vault.home, "settings.env"), `OBSIDIAN_DENY_PATHS=Private\nXDG_STATE_HOME=${vault.scratch}/state\n`);
  const run = (tool, args) =>
    runProgram(vault, ["call", tool, JSON.stringify(args), vault.path, "--env-file", "~/settings.env"], { env: { OBSIDIAN_DENY_PATHS: "${user_config.deny}" } });
  assert.match(run("get_note", { target: "Private/Diary.md", format: "content" }).stdout, /path_forbidden/);
  assert.equal(run("create_folder", { path: "New" }).status, 0);
  assert.ok(fs.existsSync(path.join(vault.scratch, "state/vaultcarver")));
});

test("undo says which links it breaks", (t) => {
  const vault = makeVault(t, { "a.md": "" });
  const { changeId } = JSON.parse(call(vault, "write_note", { target: "b.md", content: "Text." }).stdout);
  vault.write("c.md", "[[b]]");
  assert.match(runProgram(vault, ["undo", changeId, vault.path]).stdout, /breaks 1 link/);
});

test("output that is lost is an error, unless its reader has seen enough", (t) => {
  const run = (ending) => spawnSync("sh", ["-c", `"$0" tools --format markdown ${ending}`, binary], { env: makeVault(t).env, encoding: "utf8" });
  assert.match(run("1</dev/null").stderr, /could not be written/);
  assert.equal(run("| true").stderr, "");
});
