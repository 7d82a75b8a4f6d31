// A deny path either protects what was meant, or stops the start.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makeVault, runProgram } from "./support/vault.mjs";

const FILES = [
  "Diary.md",
  "Map.excalidraw.md",
  "Open.md",
  "Private/Pay.md",
  "Taxes, 2024/Return.md",
  "My notes/Idea.md",
  "Work/Secrets/Plan.md",
  "🔒 Health/Visit.md",
  "[Old]/Note.md",
  "$Money/Budget.md",
];

// { denied: the files that a listing lacks } or { stderr }.
function start(t, { args = [], env = {} }) {
  const vault = makeVault(t, Object.fromEntries(FILES.map((name) => [name, "Text.\n"])));
  const { status, stdout, stderr } = runProgram(vault, ["call", "obsidian_list_notes", '{"depth":5}', vault.path, ...args], { env });
  return status === 0 ? { denied: FILES.filter((name) => !stdout.includes(name.split("/").at(-1))) } : { stderr };
}

const deny = (list) => ({ env: { OBSIDIAN_DENY_PATHS: list } });
const exclude = (list) => ({ args: ["--excluded-folders", list] });
const TWO = ["Diary.md", "Private/Pay.md"];

for (const [setting, denied] of [
  [deny("Diary"), ["Diary.md"]],
  [deny("map"), ["Map.excalidraw.md"]],
  [deny("Taxes, 2024"), ["Taxes, 2024/Return.md"]],
  [deny('Diary,"Taxes, 2024/"'), ["Diary.md", "Taxes, 2024/Return.md"]],
  [deny('"Private"'), ["Private/Pay.md"]],
  [{ args: ["--deny-paths", "'Private, Diary'"] }, TWO],
  [deny('["Private", "./Diary.md"]'), TWO],
  [deny("“Private”, [[Diary]]"), TWO],
  [deny("Private;Diary"), TWO],
  [deny("Private\r\nDiary\r\n"), TWO],
  [deny("My\\ notes"), ["My notes/Idea.md"]],
  [deny("My%20notes"), ["My notes/Idea.md"]],
  [deny("[Old],$Money"), ["[Old]/Note.md", "$Money/Budget.md"]],
  [deny("Private,Privat"), ["Private/Pay.md"]],
  [deny("Private,${user_config.more}"), ["Private/Pay.md"]],
  [deny("${user_config.deny}"), []],
  [deny("Archive,.git"), []],
  [exclude('"Secrets",node_modules'), ["Work/Secrets/Plan.md"]],
  [{ args: ["--profile", "all"] }, []],
]) {
  test(`${JSON.stringify(setting)} denies ${denied.length}`, (t) => assert.deepEqual(start(t, setting), { denied }));
}

for (const [setting, complaint] of [
  [deny("Privat"), /Did you mean: "Private"/],
  [deny("Pirvate/Pay"), /Did you mean: "Private\/Pay.md"/],
  [deny("Dairy"), /Did you mean: "Diary.md"/],
  [deny("Private.md"), /Did you mean: "Private"/],
  [deny("Secrets"), /Did you mean: "Work\/Secrets"/],
  [deny("Work/Secret"), /Did you mean: "Work\/Secrets"/],
  [deny("vault/Private"), /Did you mean: "Private"/],
  [deny("Health"), /Did you mean: "🔒 Health"/],
  [deny("Taxes, 2042"), /Did you mean: "Taxes, 2024"/],
  [deny("Private Diary"), /Did you mean: "Private"/],
  [deny("${DENY}"), /variable/],
  [{ args: ["--deny-paths", "${DENY}"] }, /variable/],
  [deny("Private,$MORE"), /variable/],
  [deny("%DENY%"), /variable/],
  [deny("${env:HOME}/Private"), /variable/],
  [exclude("Secret"), /Did you mean: "Work\/Secrets"/],
  [exclude("${DENY}"), /variable/],
  [{ env: { OBSIDIAN_DENY_PATH: "Private" } }, /Name it OBSIDIAN_DENY_PATHS/],
]) {
  test(`${JSON.stringify(setting)} stops the start`, (t) => assert.match(start(t, setting).stderr ?? "it started", complaint));
}

test("a deny path for what does not exist yet is logged, and covers a note of that name", (t) => {
  const vault = makeVault(t, { "Open.md": "" });
  assert.match(runProgram(vault, [vault.path], deny("Journal")).stderr, /deny path "Journal" matches nothing yet/);
  const written = runProgram(vault, ["call", "write_note", '{"target":"Journal.md","content":"x"}', vault.path], deny("Journal"));
  assert.match(written.stdout, /path_forbidden/);
});
