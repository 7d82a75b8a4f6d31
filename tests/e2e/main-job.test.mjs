// The main job, with the official client in each era and transport, on our sample vault and on a real one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ERAS, NO, YES } from "./support/client.mjs";
import { connectOver, TRANSPORTS } from "./support/http.mjs";
import { makeVault, root, sample } from "./support/vault.mjs";

const VAULTS = [
  {
    name: "the sample vault",
    folder: path.join(root, "fixtures/vault"),
    note: "Garden/Crops/Kale.md",
    heading: "Kale",
    headingLine: "\n# Kale\n",
    trash: "vault/.trash",
  },
  {
    name: "a real vault",
    folder: sample("tasks-docs-vault"),
    note: "Getting Started/Priority.md",
    heading: "Priorities and Order",
    headingLine: "\n## Priorities and Order\n",
    trash: "home/.local/share/Trash/files",
  },
];

const FLOW = {
  nodes: [{ id: "Write" }, { id: "Good?", shape: "diamond" }, { id: "Publish", color: "green" }],
  edges: [
    { from: "Write", to: "Good?" },
    { from: "Good?", to: "Publish", label: "yes" },
    { from: "Good?", to: "Write", label: "no" },
  ],
};

// Where each note's links lead, in order.
async function linkTargets(session, vault) {
  const targets = new Map();
  for (const note of Object.keys(vault.snapshot()).filter((name) => name.endsWith(".md"))) {
    const { links, totalCount } = await session.call("get_links", { path: note, direction: "out", limit: 1000 });
    assert.equal(links.length, totalCount);
    targets.set(note, links.map((link) => link.target));
  }
  return targets;
}

function mostLinked(targets) {
  const counts = new Map();
  for (const [note, links] of targets) {
    for (const target of links) if (target?.endsWith(".md") && target !== note) counts.set(target, (counts.get(target) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0];
}

for (const [transport, era] of TRANSPORTS.flatMap((one) => ERAS.map((other) => [one, other]))) {
  for (const { name, folder, note, heading, headingLine, trash } of VAULTS) {
    test(`the main job on ${name}, ${era} era over ${transport}`, { skip: !folder && "no samples" }, async (t) => {
      const vault = makeVault(t, folder);
      let answer = NO;
      const session = await connectOver(transport, vault, { era, answer: () => answer, env: { OBSIDIAN_ENABLE_DELETE: "true" } });

      await t.test("a patch leaves every other byte alone", async () => {
        const expected = vault.snapshot();
        expected[note] = Buffer.from(vault.read(note).replace(headingLine, `${headingLine}A new line.\n`));
        const section = { type: "heading", target: heading };
        await session.call("patch_note", { target: { type: "path", path: note }, section, operation: "prepend", content: "A new line." });
        assert.deepEqual(vault.snapshot(), expected);
      });

      await t.test("every link still resolves after the most-linked note moves", async () => {
        const before = await linkTargets(session, vault);
        const [source, inbound] = mostLinked(before);
        const destination = "Moved/Elsewhere/A new name.md";
        const { linksRewritten } = await session.call("move_path", { source, destination });
        assert.ok(inbound >= 5 && linksRewritten >= inbound, `${linksRewritten} of ${inbound} links`);
        const moved = (file) => (file === source ? destination : file);
        const expected = new Map([...before].map(([file, links]) => [moved(file), links.map(moved)]));
        assert.deepEqual(await linkTargets(session, vault), expected);
      });

      await t.test("a flowchart is created, previewed and embedded", async () => {
        const drawing = await session.call("create_drawing", { path: "Publishing", ...FLOW });
        assert.deepEqual(drawing.counts, { nodes: 3, edges: 3, frames: 0 });
        const { content } = await session.result("preview_drawing", { path: drawing.path });
        const png = Buffer.from(content.find((block) => block.type === "image").data, "base64");
        assert.equal(png.toString("latin1", 1, 4), "PNG");
        const before = vault.read(note);
        await session.call("embed_drawing", { path: drawing.path, target: note });
        assert.equal(vault.read(note), `${before}\n![[Publishing.excalidraw]]\n`);
      });

      await t.test("a delete happens after one confirmation, and not when declined", async () => {
        const { [note]: bytes, ...others } = vault.snapshot();
        assert.equal((await session.refusal("delete_note", { target: note })).reason, "cancelled");
        assert.deepEqual(vault.snapshot(), { ...others, [note]: bytes });

        answer = YES;
        await session.call("delete_note", { target: note });
        assert.equal(session.questions.length, 2);
        assert.ok(session.questions[1].includes(`"${note}" (${bytes.length} bytes)`), session.questions[1]);
        fs.renameSync(path.join(vault.scratch, trash, path.basename(note)), path.join(vault.scratch, "trashed"));
        assert.deepEqual(fs.readFileSync(path.join(vault.scratch, "trashed")), bytes);
        assert.deepEqual(vault.snapshot(), others);
      });
    });
  }
}
