// No answer holds a trace of a denied folder. Each probe runs against two vaults, one with that
// folder and one without, and must get the same answer from both: the same counts, errors,
// suggestions and pictures. A tool, resource or prompt without a probe fails the test.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { connect, YES } from "./support/client.mjs";
import { PROBES, PRIVATE_FILES, PUBLIC_FILES, SECRET } from "./support/denied-probes.mjs";
import { startObsidian } from "./support/obsidian.mjs";
import { makeVault } from "./support/vault.mjs";

const LONG_AGO = new Date("2025-01-01T12:00:00Z");

function prepareVault(t, files) {
  const vault = makeVault(t, files);
  for (const name of Object.keys(files)) fs.utimesSync(vault.file(name), LONG_AGO, LONG_AGO);
  fs.symlinkSync("../Private/Ledger.md", vault.file("Public/Shortcut.md"));
  fs.symlinkSync("../Private", vault.file("Public/Door"));
  return vault;
}

// What must differ between any two runs: paths of scratch folders, ids and clock times.
function comparable(answer, vault) {
  return JSON.stringify(answer, null, 1)
    .replaceAll(vault.path, "VAULT")
    .replace(/(\\?"(?:changeId|time|ctime|mtime|savedAt|lastModified|modifiedAt)\\?": ?)(\\?"[^"\\]*\\?"|\d+)/g, "$1_")
    .replace(/\d{4}-\d\d-\d\d[ T]\d\d:\d\d/g, "TIME")
    .replace(/\b\d{13}\b/g, "TIME");
}

function ask({ client }, kind, name, probe) {
  const asking = {
    tools: () => client.callTool({ name, arguments: probe }, { timeout: 300_000 }),
    resources: () => client.readResource({ uri: probe }),
    prompts: () => client.getPrompt({ name, arguments: probe }),
  }[kind]();
  return asking.catch(({ code, message, data }) => ({ isError: true, code, message, data }));
}

async function offered({ client, tools }) {
  const capabilities = client.getServerCapabilities();
  const listed = capabilities.resources ? (await client.listResources()).resources : [];
  const templates = capabilities.resources ? (await client.listResourceTemplates()).resourceTemplates : [];
  const prompts = capabilities.prompts ? (await client.listPrompts()).prompts : [];
  const patterns = templates.map(({ uriTemplate }) => uriTemplate);
  const isInstance = (uri) => patterns.some((pattern) => uri.startsWith(pattern.split("{")[0]));
  return {
    listed,
    patterns,
    names: {
      tools: tools.map(({ name }) => name),
      resources: [...patterns, ...listed.map(({ uri }) => uri).filter((uri) => !isInstance(uri))],
      prompts: prompts.map(({ name }) => name),
    },
  };
}

// Every answer of one server, by a name for its probe. With `beside`, the vault is served second,
// after one that has the same files and no scope, and only the tools are asked.
async function answers(t, { profile, files, env, hiddenChange, beside }) {
  const vault = prepareVault(t, files);
  const obsidian = await startObsidian(t);
  obsidian.active = `Private/${SECRET}.md`;
  if (files !== PUBLIC_FILES) {
    const owner = await connect(vault);
    hiddenChange.id = (await owner.call("append_to_note", { target: `Private/${SECRET}.md`, content: SECRET })).changeId;
    await owner.close();
  }
  const hidden = () => Object.entries(vault.snapshot()).filter(([name]) => name.startsWith("Private/"));
  const before = hidden();
  const session = await connect(vault, {
    ...(beside && { vaults: ["--vault", `open=${prepareVault(t, files).path}`, "--vault", `scoped=${vault.path}`] }),
    args: ["--profile", profile],
    env: { ...obsidian.env, OBSIDIAN_ENABLE_DELETE: "true", ...env },
    answer: YES,
  });

  const all = await offered(session);
  const { listed, patterns, names } = beside ? { listed: [], patterns: [], names: { tools: all.names.tools } } : all;
  const found = new Map([["resources/list", comparable(listed, vault)]]);
  for (const uri of patterns) {
    for (const value of ["", "Pri", "Private/", "Led"]) {
      const completion = await session.client.complete({ ref: { type: "ref/resource", uri }, argument: { name: "path", value } });
      found.set(`completing ${uri} from "${value}"`, comparable(completion, vault));
    }
  }
  for (const [kind, ofKind] of Object.entries(names)) {
    const table = PROBES[profile][kind] ?? {};
    assert.deepEqual(ofKind.toSorted(), Object.keys(table).toSorted(), `each of the ${kind} needs probes`);
    for (const [name, probes] of Object.entries(table)) {
      let answered = false;
      for (const template of probes) {
        const probe = JSON.parse(JSON.stringify(template).replace("HIDDEN_CHANGE", hiddenChange.id));
        const answer = await ask(session, kind, name, beside ? { ...probe, vault: "scoped" } : probe);
        const text = comparable(answer, vault).replaceAll(hiddenChange.id, "HIDDEN_CHANGE");
        found.set(`${name} ${JSON.stringify(template)}`, text);
        answered ||= !/invalid_arguments/.test(text);
      }
      assert.ok(answered, `every probe of ${name} is malformed`);
    }
  }
  found.set("questions", session.questions.join("\n"));
  return { found, hiddenFilesChanged: JSON.stringify(hidden()) !== JSON.stringify(before) };
}

const BOTH = { ...PUBLIC_FILES, ...PRIVATE_FILES };
const SCOPES = {
  "a denied folder": { OBSIDIAN_DENY_PATHS: "Private" },
  "a folder outside the read scope": { OBSIDIAN_READ_PATHS: "Public" },
};

async function assertNoTrace(t, options) {
  const hiddenChange = {};
  const present = await answers(t, { ...options, files: BOTH, hiddenChange });
  const absent = await answers(t, { ...options, files: PUBLIC_FILES, hiddenChange });
  assert.ok(!present.hiddenFilesChanged);
  for (const [probe, answer] of present.found) {
    await t.test(probe, () => {
      assert.doesNotMatch(answer, new RegExp(SECRET, "i"));
      assert.equal(answer, absent.found.get(probe));
    });
  }
}

test("of two vaults, one shows no trace of its denied folder, nor of the other's", (t) =>
  assertNoTrace(t, { profile: "obsidian", env: { OBSIDIAN_DENY_PATHS: "scoped=Private" }, beside: true }));

for (const profile of Object.keys(PROBES)) {
  for (const [scope, env] of Object.entries(SCOPES)) {
    test(`profile ${profile} shows no trace of ${scope}`, (t) => assertNoTrace(t, { profile, env }));
  }

  test(`the probes of profile ${profile} do find the folder when it is open`, async (t) => {
    const { found } = await answers(t, { profile, files: BOTH, env: {}, hiddenChange: {} });
    const telling = [...found.values()].filter((answer) => answer.includes(SECRET));
    assert.ok(telling.length >= 5, `only ${telling.length} answers name it`);
  });
}

test("the probes cover every profile's tools", async (t) => {
  const vault = makeVault(t);
  const env = { OBSIDIAN_ENABLE_DELETE: "true", OBSIDIAN_ENABLE_COMMANDS: "true" };
  const { tools } = await connect(vault, { args: ["--profile", "all"], env });
  assert.equal(tools.length, Object.values(PROBES).flatMap((table) => Object.keys(table.tools)).length);
});
