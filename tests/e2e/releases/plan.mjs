// What is recorded of a release, and what the recorder and the test share.
import crypto from "node:crypto";
import path from "node:path";
import { readTree, root } from "../support/vault.mjs";

export const PROFILES = ["obsidian", "secondbrain", "notes", "all"];
export const EVERYTHING = { OBSIDIAN_ENABLE_DELETE: "true", OBSIDIAN_ENABLE_COMMANDS: "true" };
// A trashed file is known by its time, which Git does not keep.
export const TRASHED_AT = new Date("2026-01-02T03:04:05Z");

export const startingFiles = () => ({ ...readTree(path.join(root, "fixtures/brain")), ...readTree(path.join(root, "fixtures/vault")) });

export function journalFolder(vault) {
  const name = crypto.createHash("sha256").update(vault.path).digest("hex").slice(0, 32);
  return path.join(vault.home, ".local/state/vaultcarver", name, "changes");
}

// The place and type of every value in a result, as in "hits[].filename: string".
export function fieldsOf(value, place = "") {
  if (value === undefined) return [];
  if (value === null || typeof value !== "object") return [`${place}: ${value === null ? "null" : typeof value}`];
  const parts = Object.entries(value).flatMap(([key, part]) => fieldsOf(part, Array.isArray(value) ? `${place}[]` : `${place}.${key}`));
  return [...new Set(parts)];
}

const target = "Projects/Rainwater system.md";
const section = { type: "heading", target: "Log" };
const drawing = { path: "Flow.excalidraw.md" };

// In order, on one vault.
export const CALLS = [
  ...["content", "full", "document-map", "section"].map((format) => ["obsidian_get_note", { target, format, section, includeLinks: true }]),
  ["obsidian_get_note", { target, format: "content", startLine: 3, maxChars: 100 }],
  ["obsidian_get_note", { target: "Garden/Missing.md", format: "content", section }],
  ["obsidian_get_note", { target: "../Outside.md", format: "content" }],
  ["obsidian_list_notes", { path: "Garden", extension: "md", nameRegex: ".", depth: 1 }],
  ["obsidian_list_tags", { minCount: 1, limit: 2 }],
  ...["text", "omnisearch", "query"].map((mode) => ["obsidian_search_notes", { mode, query: "shed", limit: 1, maxMatchesPerHit: 1 }]),
  ["obsidian_search_notes", { mode: "jsonlogic", logic: { glob: ["Garden/*", { var: "path" }] } }],
  ["obsidian_write_note", { target: "New.md", content: "# New\n" }],
  ["obsidian_write_note", { target: "New.md", content: "" }],
  ["obsidian_append_to_note", { target, section, content: "- Dug." }],
  ["obsidian_append_to_note", { target, section, content: "- Dug." }],
  ["obsidian_append_to_note", { target: { type: "periodic", period: "daily", date: "2026-04-05" }, content: "Rain." }],
  ["obsidian_patch_note", { target, section, operation: "prepend", content: "- First.", dryRun: true }],
  ["obsidian_patch_note", { target, section, operation: "replace", content: "", expectedHash: "0".repeat(64) }],
  ["obsidian_patch_note", { target, section: { type: "heading", target: "Logs" }, operation: "append", content: "x" }],
  ["obsidian_replace_in_note", { target, replacements: [{ search: "algae", replace: "weed" }] }],
  ...["set", "get", "delete"].map((operation) => ["obsidian_manage_frontmatter", { target, operation, key: "owner", value: "me" }]),
  ...["add", "list", "remove"].map((operation) => ["obsidian_manage_tags", { target, operation, tags: ["wet"] }]),
  ["obsidian_manage_tasks", { operation: "list", path: "Projects", limit: 2, status: "all" }],
  ["obsidian_manage_tasks", { operation: "set", path: target, line: 35, text: "Level the blocks 📅 2026-04-11", mark: "x" }],
  ["obsidian_write_attachment", { name: "dot.bin", base64: "AA==", note: target }],
  ["obsidian_create_folder", { path: "Shed" }],
  ["obsidian_get_links", { path: target }],
  ["obsidian_move_path", { source: "Garden/Compost.md", destination: "Soil/Heap.md" }],
  ["obsidian_move_path", { source: "New.md", destination: "Home.md" }],
  ["obsidian_rename", { kind: "tag", from: "garden", to: "plot" }],
  ["obsidian_apply_batch", { operations: [{ tool: "obsidian_append_to_note", arguments: { target: "New.md", content: "[[Hepa]]" } }] }],
  ["obsidian_check_vault", {}],
  ["obsidian_delete_note", { target: "New.md" }],
  ["obsidian_delete_folder", { path: "Kitchen" }],
  ["obsidian_get_history", { limit: 5 }],
  ["obsidian_undo", { changeId: "0".repeat(18) }],
  ["obsidian_create_drawing", { ...drawing, mermaid: "flowchart TD; a --> b; subgraph f; b; end" }],
  ["obsidian_add_to_drawing", { ...drawing, nodes: [{ id: "c" }], edges: [{ from: "b", to: "c", label: "on" }] }],
  ["obsidian_update_drawing", { ...drawing, nodes: [{ id: "c", color: "red" }] }],
  ["obsidian_read_drawing", drawing],
  ["obsidian_layout_drawing", drawing],
  ["obsidian_validate_drawing", drawing],
  ["obsidian_export_drawing", { ...drawing, format: "svg" }],
  ["obsidian_embed_drawing", { ...drawing, target: "Home.md" }],
  ["obsidian_delete_from_drawing", { ...drawing, ids: ["c"] }],
  ["obsidian_draw_notes", { path: "Map.excalidraw.md", source: target, kind: "links" }],
  ["obsidian_open_in_ui", { path: "Home.md" }],
  ["obsidian_get_workspace", {}],
  ["healthcheck", {}],
  ["search_knowledge", { query: "shed" }],
  ...["get_note", "get_note_metadata", "find_related"].map((tool) => [tool, { identifier: "Tool-Shed" }]),
  ["list_notes", { folder: "01_Projects" }],
  ["read_notes_batch", { paths: ["01_Projects/Pond.md", "Missing.md"] }],
  ["validate_vault_path", { path: "Home.md", operation: "read" }],
  ["get_project_context", { project: "Tool-Shed" }],
  ...["list_projects", "extract_tasks", "extract_decisions", "read_agent_memory", "list_recent", "notes_stats"].map((tool) => [tool, {}]),
  ["create_note", { path: "03_Resources/Bees.md", frontmatter: { type: "resource" }, content: "Bees." }],
  ["propose_note_update", { path: "03_Resources/Bees.md", new_content: "Wasps." }],
  ["append_to_note", { path: "03_Resources/Bees.md", content: "Hives." }],
  ["search_notes", { query: "shed" }],
  ["read_note", { path: "Home.md" }],
];
