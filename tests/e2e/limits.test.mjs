// Each limit, just below and just above, on one server that may use 1 GiB.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { request, startRaw, toolCall } from "./support/raw.mjs";
import { makeVault } from "./support/vault.mjs";

const MiB = 1 << 20;
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const padded = (before, after, size) => before + "x".repeat(size - before.length - after.length) + after;
const scene = (elements) => JSON.stringify({ type: "excalidraw", appState: {}, elements });
const box = (i, size = 10) => ({ id: `e${i}`, type: "rectangle", x: 0, y: 0, width: size, height: size });

// Each gives a call at the limit when `over` is 0, and past it when it is 1.
const LIMITS = {
  "a request's bytes": (over) => {
    const bare = JSON.stringify(request(1, "ping", { padding: "" })).length;
    return request(1, "ping", { padding: "x".repeat(32 * MiB - bare + over) });
  },
  "a request's depth": (over) => request(1, "ping", { deep: JSON.parse("[".repeat(126 + over) + "]".repeat(126 + over)) }),
  "a note that is written": (over) => toolCall(1, "write_note", { target: `Big${over}.md`, content: "x".repeat(16 * MiB + over) }),
  "a note that is read": (over, vault) => {
    vault.write("Read.md", "x".repeat(16 * MiB + over));
    return toolCall(1, "get_note", { target: "Read.md", format: "document-map" });
  },
  "frontmatter's bytes": (over, vault) => {
    vault.write("Wide.md", `---\n${padded("a: 1\nb: ", "\n", MiB + over)}---\n`);
    return toolCall(1, "manage_frontmatter", { target: "Wide.md", operation: "set", key: "a", value: 2 });
  },
  "frontmatter's depth": (over, vault) => {
    vault.write("Deep.md", `---\na: 1\nb: ${"[".repeat(63 + over)}${"]".repeat(63 + over)}\n---\n`);
    return toolCall(1, "manage_frontmatter", { target: "Deep.md", operation: "set", key: "a", value: 2 });
  },
  "a drawing's bytes": (over, vault) => {
    vault.write("Heavy.excalidraw", padded('{"type":"excalidraw","elements":[],"source":"', '"}', 64 * MiB + over));
    return toolCall(1, "read_drawing", { path: "Heavy.excalidraw" });
  },
  "a drawing's elements": (over, vault) => {
    vault.write("Full.excalidraw", scene(many(50_000 + over, box)));
    return toolCall(1, "read_drawing", { path: "Full.excalidraw" });
  },
  "a graph's nodes": (over) => toolCall(1, "create_drawing", { path: `Nodes${over}`, nodes: many(2000 + over, (i) => ({ id: `${i}` })) }),
  "a graph's edges": (over) => {
    const edges = many(5000 + over, (i) => ({ from: `${i % 1999}`, to: `${(i % 1999) + 1}` }));
    return toolCall(1, "create_drawing", { path: `Edges${over}`, nodes: many(2000, (i) => ({ id: `${i}` })), edges });
  },
  "a batch's steps": (over) => {
    const step = (i) => ({ tool: "obsidian_append_to_note", arguments: { target: `Log${i % 10}.md`, content: "x" } });
    return toolCall(1, "apply_batch", { operations: many(1000 + over, step) });
  },
  "a picture's pixels": (over, vault) => {
    vault.write("Vast.excalidraw", scene([box(0, 7980 + over)]));
    return toolCall(1, "export_drawing", { path: "Vast.excalidraw" });
  },
};

for (const [name, make] of Object.entries(LIMITS)) {
  test(`the limit on ${name}`, async (t) => {
    const vault = makeVault(t);
    const wire = startRaw(vault);
    execFileSync("prlimit", [`--data=${1024 * MiB}`, "--pid", `${wire.child.pid}`]);
    await wire.shakeHands();
    for (const [over, expected] of [[0, undefined], [1, "limit_exceeded"]]) {
      const { result, error } = await wire.ask(make(over, vault));
      const failure = error ?? result.structuredContent?.error;
      assert.equal(failure && (failure.data?.reason ?? failure.message), expected, failure?.message);
      assert.doesNotMatch(failure?.message ?? "", /memory/);
    }
    assert.deepEqual((await wire.ask(request(2, "ping"))).result, {});
  });
}
