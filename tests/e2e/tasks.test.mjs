// Tasks, as an agent handles them.
import assert from "node:assert/strict";
import { test } from "node:test";
import moment from "moment";
import { connect } from "./support/client.mjs";
import { seededBelow } from "./support/random.mjs";
import { makeVault } from "./support/vault.mjs";

const env = { TZ: "UTC" };
const today = () => moment.utc().format("YYYY-MM-DD");
const heading = (target) => ({ type: "heading", target });
const PLUGIN = { ".obsidian/community-plugins.json": '["obsidian-tasks-plugin"]' };
const SETTINGS = ".obsidian/plugins/obsidian-tasks-plugin/data.json";

async function open(t, files, options = {}) {
  const vault = makeVault(t, files);
  const server = await connect(vault, { env, ...options });
  return { vault, server, tasks: (operation, args) => server.call("manage_tasks", { operation, ...args }) };
}

test("a task in progress is open, and the plugin's statuses decide the rest", async (t) => {
  const { vault, tasks } = await open(t, { "A.md": "- [/] a\n- [X] b\n- [-] c\n- [>] d\n" });
  const texts = async (args) => (await tasks("list", args)).tasks.map((task) => task.text).join("");
  assert.deepEqual([await texts({}), await texts({ path: "A.md" }), await texts({ status: "done" })], ["ad", "ad", "bc"]);
  vault.write(SETTINGS, JSON.stringify({ statusSettings: { customStatuses: [{ symbol: ">", type: "DONE" }, { symbol: "-", type: "ON_HOLD" }] } }));
  assert.equal(await texts({}), "ac");
});

test("a listed task has its fields and its parent", async (t) => {
  const { tasks } = await open(t, { "A.md": "- Trip\n\t- [ ] Pack (scheduled:: 2027-01-02) #go ⏫\n" });
  assert.deepEqual((await tasks("list")).tasks, [
    { path: "A.md", line: 2, text: "Pack (scheduled:: 2027-01-02) #go ⏫", mark: " ", scheduled: "2027-01-02", priority: "high", parentLine: 1, tags: ["go"] },
  ]);
});

test("a task that a query shows can be finished, and comes again", async (t) => {
  const { vault, server, tasks } = await open(t, { ...PLUGIN, "A.md": "- [ ] Water 🔁 every week 📅 2020-01-06 ^w\n" });
  const [row] = (await server.call("query", { language: "tasks", source: "not done\ndue before today" })).rows;
  const done = await tasks("set", { path: row.path, line: row.line, text: row.cells[0], mark: "x" });
  assert.equal(vault.read("A.md"), `- [ ] Water 🔁 every week 📅 2020-01-13\n- [x] Water 🔁 every week 📅 2020-01-06 ✅ ${today()} ^w\n`);
  assert.deepEqual([done.line, done.mark, done.next.line, done.next.due], [2, "x", 1, "2020-01-13"]);
});

test("a task is added to its list, in a note that is made if need be", async (t) => {
  const { vault, server, tasks } = await open(t, { "A.md": "## Do\r\n* [ ] a\r\n\r\n## Notes\r\n", "Open.md": "```\n" });
  const added = await tasks("add", { path: "A.md", section: heading("Do"), text: "- [ ] b", due: "2027-01-02", priority: "low" });
  assert.equal(vault.read("A.md"), "## Do\r\n* [ ] a\r\n* [ ] b 🔽 📅 2027-01-02\r\n\r\n## Notes\r\n");
  assert.deepEqual([added.line, added.heading, added.created], [3, "Do", false]);
  await tasks("add", { destination: { type: "periodic", period: "daily", date: "2027-01-02" }, section: heading("Do"), text: "c" });
  assert.equal(vault.read("2027-01-02.md"), "## Do\n\n- [ ] c\n");

  const before = vault.snapshot();
  for (const [reason, args] of [
    ["section_target_missing", { operation: "add", path: "A.md", section: heading("Doo"), text: "x" }],
    ["patch_rejected", { operation: "add", path: "Open.md", text: "x" }],
    ["patch_rejected", { operation: "add", path: "A.canvas", text: "x" }],
    ["invalid_arguments", { operation: "add", path: "A.md", text: "x\ny" }],
    ["invalid_arguments", { operation: "move", destination: "A.md" }],
    ["patch_rejected", { operation: "move", path: "A.md", destination: "Open.md" }],
    ["conflict", { operation: "move", path: "A.md", line: 2, text: "gone", destination: "New.md" }],
  ]) {
    assert.equal((await server.refusal("manage_tasks", args)).reason, reason, JSON.stringify(args));
  }
  assert.deepEqual(vault.snapshot(), before);
});

test("a week's open tasks roll into today's note in one call", async (t) => {
  const { vault, server, tasks } = await open(t, {
    ".obsidian/daily-notes.json": '{"folder":"Days","template":"Day"}',
    "Day.md": "# {{title}}\n\n## Tasks\n\n## Log\n",
    "Days/2020-01-06.md": "## Tasks\n- [ ] Call Ann[^1] about [[#Log]] ^ann\n\t- [x] Find number\n- [x] Shop\n\t- [/] Return bottles\n\n## Log\n\n[^1]: After six.\n",
    "Days/2020-01-07.md": "> [!todo]\r\n> 1. [ ] Post [form](../Form.md) ^ann\r\n> 2. [-] Run\r\n",
    "Form.md": "- [ ] Not a daily task\n\n[[2020-01-06#^ann]]\n",
  });
  const before = vault.snapshot();
  const roll = { path: "Days", destination: { type: "periodic", period: "daily" }, section: heading("Tasks") };
  const moved = await tasks("move", roll);
  assert.deepEqual([moved.moved, moved.created, moved.destination], [3, true, `Days/${today()}.md`]);
  assert.equal(
    vault.read(moved.destination),
    `# ${today()}\n\n## Tasks\n\n- [ ] Call Ann[^1] about [[2020-01-06#Log]] ^ann\n\t- [x] Find number\n- [/] Return bottles\n` +
      "- [ ] Post [form](../Form.md) ^ann-2\n\n## Log\n\n[^1]: After six.\n",
  );
  assert.equal(vault.read("Days/2020-01-06.md"), "## Tasks\n- [x] Shop\n\n## Log\n");
  assert.equal(vault.read("Days/2020-01-07.md"), "> [!todo]\r\n> 2. [-] Run\r\n");
  assert.equal(vault.read("Form.md"), `- [ ] Not a daily task\n\n[[${today()}#^ann]]\n`);
  assert.equal((await tasks("move", roll)).moved, 0);
  await server.call("undo", { changeId: moved.changeId });
  assert.deepEqual(vault.snapshot(), before);
});

test("a Kanban card moves between lanes, and the complete lane ticks it", async (t) => {
  const board = (todo, doing, done) =>
    `---\n\nkanban-plugin: board\n\n---\n\n## To do\n\n${todo}\n\n## Doing\n\n${doing}\n\n## Done\n\n**Complete**\n${done}\n\n` +
    '%% kanban:settings\n```\n{"kanban-plugin":"board"}\n```\n%%';
  const { vault, tasks } = await open(t, { ...PLUGIN, "B.md": board("- [ ] Plan\n- [ ] Paint\n\tTwo coats\n- [ ] Mow 🔁 every day\n", "- [ ] Sand\n", "") });
  const move = (text, lane) => tasks("move", { path: "B.md", line: 1, text, section: heading(lane) });
  await move("Paint", "Done");
  await move("Mow 🔁 every day", "Done");
  const mown = `- [x] Mow 🔁 every day ✅ ${today()}\n`;
  assert.equal(vault.read("B.md"), board("- [ ] Plan\n- [ ] Mow 🔁 every day\n", "- [ ] Sand\n", `- [x] Paint ✅ ${today()}\n\tTwo coats\n${mown}`));
  await move(`Paint ✅ ${today()}`, "Doing");
  assert.equal(vault.read("B.md"), board("- [ ] Plan\n- [ ] Mow 🔁 every day\n", "- [ ] Sand\n- [ ] Paint\n\tTwo coats\n", mown));
});

test("a move by filter takes no task from outside the read scope", async (t) => {
  const { vault, tasks } = await open(t, { "A.md": "- [ ] a #t\n- [ ] b\n", "Private/S.md": "- [ ] s #t\n" }, { env: { OBSIDIAN_DENY_PATHS: "Private" } });
  assert.equal((await tasks("move", { tag: "t", destination: "T.md" })).moved, 1);
  assert.deepEqual([vault.read("T.md"), vault.read("Private/S.md")], ["- [ ] a #t\n", "- [ ] s #t\n"]);
});

test("random moves keep every task, under the same parent", async (t) => {
  const below = seededBelow(7);
  const pick = (choices) => choices[below(choices.length)];
  let count = 0;
  const list = () => {
    const [margin, marker, indent] = [pick(["", "", "> "]), pick(["-", "*", "9."]), pick(["\t", "    "])];
    let depth = -1;
    return Array.from({ length: pick([1, 3, 5]) }, () => {
      depth = pick([0, Math.max(depth, 0), depth + 1]);
      return `${margin}${(margin ? "    " : indent).repeat(depth)}${marker} [${pick(" x")}] t${++count}`;
    });
  };
  const part = () => pick([list, list, () => ["Prose."], () => []])().concat("");
  const note = () => ["## A", ...part(), ...part(), "## B", ...part()].join(pick(["\n", "\r\n", "\r"]));
  const names = ["0.md", "1.md", "2.md"];
  const { vault, tasks } = await open(t, {});
  const family = async () => {
    const all = (await tasks("list", { status: "all" })).tasks;
    const parentOf = (task) => all.find((each) => each.path === task.path && each.line === task.parentLine)?.text;
    return [all, Object.fromEntries(all.map((task) => [task.text, parentOf(task)]))];
  };
  for (let round = 0; round < 60; ++round) {
    for (const name of names) vault.write(name, note());
    const before = JSON.stringify(names.map(vault.read));
    const [all, parents] = await family();
    if (all.length === 0) continue;
    const { path, line, text } = pick(all);
    const { moved } = await tasks("move", { path, line, text, destination: pick(names), section: heading(pick("AB")) });
    assert.deepEqual((await family())[1], moved ? { ...parents, [text]: undefined } : parents, `${text} in ${before} gave ${JSON.stringify(names.map(vault.read))}`);
  }
});
