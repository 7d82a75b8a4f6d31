// The vault and the calls of denied-folder.test.mjs. Add probes here for each new tool: one that
// aims at the folder, and one that could stumble on it. They run in this order, on one vault.

// Only in the names and text of private files, and in no probe.
export const SECRET = "Xyzzy";

const RED_PIXEL = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg==", "base64");
const PICTURE_ID = "a".repeat(40);

function drawingOf(picture, label) {
  const box = { y: 0, width: 100, height: 100, seed: 1, version: 1 };
  const elements = [
    { ...box, id: "picture1", type: "image", x: 0, fileId: PICTURE_ID },
    { ...box, id: "oblong01", type: "rectangle", x: 200, link: label },
  ];
  const scene = JSON.stringify({ type: "excalidraw", version: 2, elements, appState: {}, files: {} });
  return (
    `---\nexcalidraw-plugin: parsed\n---\n# Excalidraw Data\n\n## Text Elements\n## Element Links\noblong01: ${label}\n\n` +
    `## Embedded Files\n${PICTURE_ID}: [[${picture}]]\n\n%%\n## Drawing\n\`\`\`json\n${scene}\n\`\`\`\n%%`
  );
}

const note = (properties, body) =>
  `---\ntype: project\nstatus: active\n${properties}\n---\n# Garden\n${body} #shared ^block\n\n- [ ] dig 📅 2025-01-01\n`;
const leaf = (file) => ({ id: "leaf", type: "leaf", state: { type: "markdown", state: { file } } });

function canvasOf(...files) {
  const box = (x) => ({ x, y: 0, width: 300, height: 200 });
  const cards = files.map((file, at) => ({ id: `card${at}`, type: "file", file, ...box(320 * at) }));
  const others = [{ id: "words", type: "text", text: "![[Ledger]]", ...box(-320) }, { id: "ground", type: "group", background: files[1], ...box(-640) }];
  return JSON.stringify({ nodes: [...cards, ...others] });
}

export const PUBLIC_FILES = {
  "Public/Home.md": note("tags: [shared]\nrelated: ['[[Ledger]]']", "garden [[Ledger]] [[Ledger#Nope]] [[Xyzy]] [[Alias]] ![[scan.png]] [[Plan]]"),
  "Public/Plan.md": note("tags: [shared]", "garden [[Home]]"),
  "Public/Lonely.md": "Only private notes link here.\n",
  "Public/Dashboard.md":
    "![[Ledger]] ![[Private/Ledger#Garden]] ![[Ledger#^block]] ![[Shortcut]] ![[Door/Ledger]] ![[Broken]] ![[Plan]]\n\n" +
    "`= [[Ledger]].title` `= [[Plan]].file.inlinks`\n\n" +
    ["dataview\nTABLE title", 'dataview\nLIST FROM csv("Private/scan.png")', "tasks\nnot done", 'base\nfilters: file.hasTag("shared")']
      .map((block) => `~~~${block}\n~~~\n`)
      .join(""),
  "Public/Old/Spare.md": "Spare.\n",
  "Public/Map.excalidraw.md": drawingOf("scan.png", "[[Ledger]]"),
  "Public/Board.canvas": canvasOf("Private/Ledger.md", "Private/scan.png", "Private/Map2.excalidraw.md", "Public/Door/Ledger.md", "Public/Shortcut.md"),
  "Public/logo.png": RED_PIXEL,
  ".obsidian/app.json": '{"trashOption":"local"}',
  ".obsidian/daily-notes.json": JSON.stringify({ folder: `Private/${SECRET}`, template: `Private/${SECRET}` }),
  ".obsidian/bookmarks.json": JSON.stringify({ items: [`Private/${SECRET}.md`, "Public/Plan.md"].map((path) => ({ type: "file", path })) }),
  ".obsidian/workspace.json": JSON.stringify({
    main: { type: "tabs", children: [leaf(`Private/${SECRET}.md`)] },
    active: "leaf",
    lastOpenFiles: [`Private/${SECRET}.md`, "Public/Home.md"],
  }),
};

const PRIVATE_BODY = `garden ${SECRET} #${SECRET} [[Home]] [[Plan#Garden]] [[Lonely]] [[Spare]] ![[logo.png]] [[Gone]]`;

export const PRIVATE_FILES = {
  [`Private/${SECRET}.md`]: note(`tags: [shared, taken]\naliases: [Alias]\ntitle: ${SECRET}`, PRIVATE_BODY),
  [`Private/${SECRET}/2025-01-01.md`]: `---\ntype: decision\n---\n${PRIVATE_BODY}`,
  "Private/Ledger.md": note(`title: ${SECRET}`, PRIVATE_BODY),
  "Private/Broken.md": `---\n${SECRET}: [\n---\n`,
  "Private/Map2.excalidraw.md": drawingOf("logo.png", `[[${SECRET}]]`),
  "Private/scan.png": RED_PIXEL,
};

const LEDGER = "Private/Ledger.md";
const HOME = "Public/Home.md";
const MAP = "Public/Map.excalidraw.md";
const BOARD = "Public/Board.canvas";
const NOTES = [LEDGER, "private/LEDGER.md", "Public/Shortcut.md", "Public/Door/Ledger.md", "Public/Ledger.md", "Public/Xyzy.md"];
const FOLDERS = ["Private", "Public/Door", "Privat", "Public"];
const TARGETS = [...NOTES, { type: "active" }, { type: "periodic", period: "daily", date: "2025-01-01" }];
const SECTION = { type: "heading", target: "Garden" };
const BASE = JSON.stringify({
  formulas: { targets: "file.links.map(value.asFile().path)", named: 'file("Private/Ledger.md").size', same: 'related == link("Private/Ledger")' },
  views: [{ type: "table", name: "All", order: ["file.backlinks", "formula.targets", "formula.named", "formula.same"], summaries: { title: "Filled" } }],
});

const each = (key, values, rest = {}) => values.map((value) => ({ [key]: value, ...rest }));
// Writes that would succeed are rehearsed where a later probe needs the name to stay missing.
const targets = (rest) => each("target", [...TARGETS, HOME], { ...rest, dryRun: true });
const hiddenDrawing = (rest = {}) => each("path", ["Private/Map2", "Public/Door/Map2", "Public/Map2"], rest);
const notesAt = (key, rest) => each(key, [...NOTES, "Ledger", "Alias", HOME], rest);
const step = (tool, args) => ({ tool: `obsidian_${tool}`, arguments: args });

const OBSIDIAN_TOOLS = {
  get_note: [
    ...each("target", [...TARGETS, HOME], { format: "full", includeLinks: true }),
    ...each("target", [LEDGER, HOME, "Public/Dashboard.md"], { format: "rendered" }),
    { target: "Private/scan.png", format: "content" },
  ],
  list_notes: [{ depth: 20 }, ...each("path", FOLDERS)],
  list_tags: [{}],
  describe_vault: [{}, ...each("folder", FOLDERS)],
  query: [
    ...each("path", NOTES),
    ...each("this", [...NOTES, HOME], { source: BASE }),
    ...each("source", ['filters: file.inFolder("Private")', 'filters: file.hasTag("taken") || file.hasLink("Plan")']),
    ...each("source", ["TABLE file.inlinks, related.title, [[Ledger]].file.path", 'LIST FROM "Private" OR #taken OR [[Lonely]] OR outgoing([[Ledger]])', "TASK"]),
    { source: "not done\ngroup by folder", language: "tasks" },
  ],
  search_notes: [
    ...["ask", "text", "omnisearch", "query"].flatMap((mode) => each("query", ["garden", "ledger"], { mode })),
    ...each("like", [HOME, ...NOTES]),
    { mode: "omnisearch", query: "xyzy" },
    { mode: "query", query: "path:Private OR tag:#taken OR [title]" },
    { mode: "text", query: "garden", pathPrefix: "Private" },
    ...["backlinks", "links", "unresolvedLinks"].map((name) => ({ mode: "jsonlogic", logic: { var: name } })),
  ],
  get_links: [{ path: HOME, depth: 3 }, ...each("path", [...NOTES, "Public/Lonely.md", "Public/logo.png"])],
  check_vault: [{}, ...each("folder", FOLDERS)],
  get_history: [{}, { path: "Private" }, { changeId: "HIDDEN_CHANGE" }, { changeId: "HIDDEN_CHANGE", path: "Public" }],
  get_workspace: [{}],
  manage_tasks: [
    { operation: "list" },
    ...each("path", [...FOLDERS, LEDGER], { operation: "list" }),
    { operation: "set", path: LEDGER, line: 9, text: "dig", mark: "x" },
    { operation: "add", path: LEDGER, text: "dig" },
    { operation: "move", path: LEDGER, destination: "Moved tasks.md" },
    { operation: "move", path: "", destination: "Moved tasks.md", dryRun: true },
  ],
  write_note: [...targets({ content: "x" }), ...each("template", [LEDGER, "Ledger"], { target: "Public/New.md", content: "", dryRun: true })],
  append_to_note: targets({ content: "x" }),
  patch_note: targets({ section: SECTION, operation: "append", content: "more" }),
  replace_in_note: targets({ replacements: [{ search: "garden", replace: "yard" }] }),
  manage_frontmatter: each("target", [...TARGETS, HOME], { operation: "get", key: "title" }),
  manage_tags: each("target", [...TARGETS, HOME], { operation: "list" }),
  write_attachment: each("note", [LEDGER, HOME], { name: "other.png", base64: RED_PIXEL.toString("base64"), dryRun: true }),
  open_in_ui: each("path", [...NOTES, HOME]),
  list_commands: [{}],
  execute_command: [{ commandId: "app:go-back" }],

  read_drawing: [...hiddenDrawing(), ...each("format", ["graph", "mermaid", "raw"], { path: MAP }), { path: BOARD }],
  validate_drawing: [...hiddenDrawing(), { path: MAP }, { path: BOARD }],
  preview_drawing: [...hiddenDrawing(), { path: MAP }, { path: BOARD }],
  export_drawing: [
    ...hiddenDrawing(),
    ...each("format", ["svg", "canvas"], { path: MAP, dryRun: true }),
    ...each("format", ["svg", "excalidraw"], { path: BOARD, dryRun: true }),
    { path: MAP, destination: "Private/scan.png" },
  ],
  embed_drawing: [...hiddenDrawing({ target: HOME }), ...targets({ path: MAP })],
  create_drawing: [
    { path: "Private/Map2", nodes: [{ id: "a" }] },
    ...[...NOTES, "Ledger#Garden", "[[scan.png]]"].map((file) => ({ path: "Public/Made.canvas", nodes: [{ id: "a", file }], dryRun: true })),
    ...[{ link: LEDGER }, { link: "[[Ledger]]" }, { shape: "image", file: "Private/scan.png" }, { shape: "image", file: "scan.png" }].map(
      (fields) => ({ path: "Public/Made", nodes: [{ id: "a", ...fields }], dryRun: true }),
    ),
  ],
  add_to_drawing: [...hiddenDrawing({ nodes: [{ id: "a" }] }), { path: MAP, nodes: [{ id: "a", shape: "image", file: "scan.png" }], dryRun: true }],
  update_drawing: [...hiddenDrawing({ nodes: [{ id: "oblong01", label: "x" }] }), { path: MAP, nodes: [{ id: "picture1", file: "scan.png" }], dryRun: true }],
  delete_from_drawing: hiddenDrawing({ ids: ["oblong01"] }),
  layout_drawing: hiddenDrawing(),
  draw_notes: [
    ...each("source", [LEDGER, HOME], { path: "Public/Made", kind: "links", dryRun: true }),
    ...each("source", ["/", ...FOLDERS], { path: "Public/Made", kind: "folder", dryRun: true }),
    { path: "Public/Made.canvas", kind: "links", source: HOME, dryRun: true },
    ...each("kind", ["outline", "mermaid"], { path: "Public/Made", source: LEDGER }),
  ],

  create_folder: each("path", ["Private", "Private/New", "Public/Door/New", "Public/New"]),
  rename: [
    { kind: "heading", path: LEDGER, from: "Garden", to: "Yard" },
    { kind: "heading", path: "Public/Plan.md", from: "Garden", to: "Yard" },
    { kind: "tag", from: "shared", to: "taken" },
    { kind: "property", from: "status", to: "title" },
    { kind: "tag", from: "taken", to: "other", path: "Private" },
  ],
  restructure_note: [
    ...each("path", NOTES, { operation: "split", level: 1 }),
    ...each("destination", [LEDGER, "Private/Plan.md", "Public/Door/Plan.md"], { operation: "merge", path: "Public/Plan.md" }),
    ...each("destination", ["Private", "Public/Door", "Public/Parts"], { operation: "split", path: "Public/Plan.md", level: 1 }),
    { operation: "extract", path: "Public/Plan.md", section: { type: "heading", target: "Garden" }, destination: "Public/Yard.md", dryRun: true },
    { operation: "merge", path: "Public/Lonely.md", destination: "Public/Plan.md" },
  ],
  move_path: [
    ...each("source", [...NOTES, "Private", "Public/Door"], { destination: "Public/Out.md" }),
    ...each("destination", [LEDGER, "Private/Plan.md", "Private", "Public/Door/Plan.md"], { source: "Public/Plan.md" }),
    { source: "Public/Plan.md", destination: "Public/Goals.md", dryRun: true },
    { source: "Public/Plan.md", destination: "Public/Goals.md" },
  ],
  apply_batch: [
    ...[LEDGER, "Public/Lonely.md"].map((source) => ({
      operations: [step("move_path", { source, destination: "Public/Alone.md" })],
    })),
    { each: "path:.md", operations: [step("append_to_note", { target: "{{path}}", content: "{{name}}" })], dryRun: true },
  ],
  undo: [{ changeId: "HIDDEN_CHANGE" }, { through: "HIDDEN_CHANGE", skipConflicts: true }],
  delete_note: each("target", [...TARGETS, "Public/logo.png"]),
  delete_folder: each("path", ["Private", "Public/Door", "Public/Old"]),
};

const SECONDBRAIN_TOOLS = {
  healthcheck: [{}],
  search_knowledge: each("query", ["garden", "ledger"]),
  get_note: notesAt("identifier"),
  list_notes: [{}, ...each("folder", FOLDERS)],
  read_notes_batch: [{ paths: [...NOTES, "Ledger", "Alias", HOME] }],
  get_note_metadata: notesAt("identifier"),
  validate_vault_path: ["read", "write"].flatMap((operation) => notesAt("path", { operation })),
  list_projects: [{}],
  get_project_context: notesAt("project"),
  find_related: notesAt("identifier"),
  extract_tasks: [{}, ...each("folder", FOLDERS)],
  extract_decisions: [{}, { area: "Private" }],
  read_agent_memory: [{}],
  create_note: notesAt("path", { frontmatter: { type: "area", status: "active", related: ["[[Ledger]]"] }, content: "x", dry_run: true }),
  propose_note_update: notesAt("path", { new_content: "x" }),
  apply_note_update: notesAt("path", { new_content: "x", expected_hash: "0".repeat(64), confirmed: true }),
  append_to_note: notesAt("path", { content: "x" }),
  add_agent_memory: [{ type: "rule", content: "x", source_path: LEDGER }],
};

export const PROBES = {
  obsidian: {
    tools: Object.fromEntries(Object.entries(OBSIDIAN_TOOLS).map(([name, probes]) => [`obsidian_${name}`, probes])),
    resources: {
      "obsidian://vault/{+path}": [...NOTES, HOME].map((path) => `obsidian://vault/${path}`),
      "obsidian://tags": ["obsidian://tags"],
      "obsidian://status": ["obsidian://status"],
    },
    prompts: { tidy_vault: [{ folder: "Private" }], weekly_review: [{}], diagram_topic: [{ topic: "garden" }] },
  },
  secondbrain: { tools: SECONDBRAIN_TOOLS },
  notes: {
    tools: {
      search_notes: each("query", ["garden", "ledger"]),
      read_note: notesAt("path"),
      list_recent: [{ days: 3650 }],
      notes_stats: [{}],
    },
    resources: {
      "notes://note/{+path}": [...NOTES, HOME].map((path) => `notes://note/${path}`),
      "notes://index": ["notes://index"],
    },
    prompts: { "weekly-review": [{ topic: "garden" }] },
  },
};
