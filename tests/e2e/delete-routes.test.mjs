// No route removes a person's file without the delete switch and that person's consent.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, ERAS, NO, YES } from "./support/client.mjs";
import { makeVault, runProgram } from "./support/vault.mjs";

const FILES = { "Keep/Diary.md": "Years of it.\n", "Keep/Plans.md": "Plans.\n", "Spare.md": "Spare.\n" };
const DELETES = { OBSIDIAN_ENABLE_DELETE: "true" };
const FALLBACK = { ...DELETES, OBSIDIAN_CONFIRM_FALLBACK: "trash" };

const step = (tool, args) => ({ tool: `obsidian_${tool}`, arguments: args });
const batch = (...operations) => ["apply_batch", { operations }];
const DIARY = { target: "Keep/Diary.md" };

// Each gives a call that would remove Keep/Diary.md. `helper` is a server whose user agrees to all.
const ROUTES = {
  "a note": () => ["delete_note", DIARY],
  "a note, permanently": () => ["delete_note", { ...DIARY, permanent: true }],
  "its folder": () => ["delete_folder", { path: "Keep" }],
  "a batch": () => batch(step("create_folder", { path: "New" }), step("delete_note", DIARY)),
  "a batch that moves it first": () =>
    batch(step("move_path", { source: "Keep/Diary.md", destination: "T.md" }), step("delete_note", { target: "T.md" })),
  "a batch that hides it in a folder of its own making": () =>
    batch(
      step("create_folder", { path: "T" }),
      step("move_path", { source: "Keep/Diary.md", destination: "T/Diary.md" }),
      step("delete_folder", { path: "T" }),
    ),
  "a batch that empties it first": () =>
    batch(step("write_note", { ...DIARY, content: "", overwrite: true }), step("delete_note", DIARY)),
  "a batch that puts another in its place": () =>
    batch(step("delete_note", DIARY), step("move_path", { source: "Spare.md", destination: "Keep/Diary.md" })),
  "a batch that writes the same bytes back": () =>
    batch(step("delete_note", DIARY), step("write_note", { ...DIARY, content: FILES["Keep/Diary.md"] })),
  "a redo": async (helper) => {
    const deleted = await helper.call("delete_note", DIARY);
    return ["undo", { changeId: (await helper.call("undo", { changeId: deleted.changeId })).changeId }];
  },
  "a redo of a batch": async (helper) => {
    const deleted = await helper.call(...batch(step("delete_folder", { path: "Keep" })));
    return ["undo", { changeId: (await helper.call("undo", { changeId: deleted.changeId })).changeId }];
  },
};

async function reasonOf(session, [tool, args]) {
  if (!session.tools.some(({ name }) => name === `obsidian_${tool}`)) {
    const reply = await session.result(`obsidian_${tool}`, args).catch(() => ({ isError: true }));
    return reply.isError ? "unlisted" : "done";
  }
  return (await session.refusal(tool, args)).reason;
}

for (const [route, prepare] of Object.entries(ROUTES)) {
  test(`deleting by ${route} needs the switch and a yes`, async (t) => {
    const vault = makeVault(t, FILES);
    const helper = await connect(vault, { env: DELETES, answer: YES });
    const request = await prepare(helper);
    const before = vault.snapshot();

    for (const [who, options, reasons] of [
      ["switched off", { answer: YES }, ["unlisted", "invalid_arguments", "path_forbidden"]],
      ["nobody to ask", { env: DELETES }, ["client_capability_missing"]],
      ["no token yet", { env: FALLBACK }, [request[1].permanent ? "client_capability_missing" : "confirmation_required"]],
      ...ERAS.map((era) => [`declined, ${era}`, { env: DELETES, era, answer: NO }, ["cancelled"]]),
    ]) {
      const session = await connect(vault, options);
      const reason = await reasonOf(session, request);
      assert.ok(reasons.includes(reason), `${who}: ${reason}`);
      assert.deepEqual(vault.snapshot(), before, who);
    }
    const shell = runProgram(vault, ["call", request[0], JSON.stringify(request[1]), "--vault", vault.path], { env: DELETES, input: "y\n" });
    assert.equal(shell.status, 1, "a pipe is not a person");
    await helper.call(request[0], { ...request[1], dryRun: true });
    assert.deepEqual(vault.snapshot(), before);

    // The route is real: with a yes, to one question, it goes through.
    const asked = helper.questions.length;
    await helper.call(...request);
    assert.equal(helper.questions.length, asked + 1);
    assert.notDeepEqual(vault.snapshot(), before);
  });
}

test("nothing is moved, exported or undone onto a file, or out of sight", async (t) => {
  const vault = makeVault(t, FILES);
  const { call, refusal } = await connect(vault);
  const away = await call("move_path", { source: "Spare.md", destination: "Away.md" });
  const made = await call("write_note", { target: "Made/New.md", content: "Draft.\n" });
  const folder = await call("create_folder", { path: "Empty" });
  vault.write("Spare.md", "A person's new note.\n");
  vault.write("Made/New.md", "A person's edit.\n");
  vault.write("Empty/Mine.md", "A person's note.\n");
  await call("create_drawing", { path: "Map", nodes: [{ id: "a" }] });
  vault.write("Keep/photo.png", "A photo.");
  const before = vault.snapshot();

  const move = (source, destination) => ["move_path", { source, destination }];
  for (const [request, reason] of [
    [move("Spare.md", "Keep/Diary.md"), "destination_exists"],
    [move("Spare.md", "Keep/DIARY.md"), "destination_exists"],
    [move("Made", "Keep"), "destination_exists"],
    [move("Keep/Diary.md", ".trash/Diary.md"), "path_forbidden"],
    [move("Keep/Diary.md", "../Diary.md"), "path_traversal"],
    [batch(step("move_path", { source: "Spare.md", destination: "Keep/Diary.md" })), "destination_exists"],
    [batch(step("undo", { changeId: made.changeId })), "invalid_arguments"],
    [["export_drawing", { path: "Map", destination: "Keep/photo.png" }], "file_exists"],
    [["undo", { changeId: away.changeId }], "conflict"],
    [["undo", { changeId: made.changeId }], "conflict"],
  ]) {
    assert.equal((await refusal(...request)).reason, reason, JSON.stringify(request));
    assert.deepEqual(vault.snapshot(), before);
  }
  assert.equal((await refusal("undo", { changeId: folder.changeId })).reason, "conflict");
  assert.deepEqual(vault.snapshot(), before);
});

for (const era of ERAS) {
  test(`only a plain yes, to the files as they were, deletes (${era})`, async (t) => {
    const vault = makeVault(t, FILES);
    let reply;
    const { refusal } = await connect(vault, { env: DELETES, era, answer: () => reply() });
    const meanwhile = (path) => () => {
      vault.write(path, `Saved while the question was open: ${path}\n`);
      return YES;
    };
    for (const [answer, request, reason] of [
      [() => ({ action: "cancel" }), ["delete_note", DIARY], "cancelled"],
      [() => ({ action: "accept", content: { confirm: false } }), ["delete_note", DIARY], "cancelled"],
      [() => ({ action: "decline", content: { confirm: true } }), ["delete_note", DIARY], "cancelled"],
      [meanwhile("Keep/Diary.md"), ["delete_note", DIARY], "conflict"],
      [meanwhile("Keep/Added.md"), ["delete_folder", { path: "Keep" }], "conflict"],
    ]) {
      reply = answer;
      assert.equal((await refusal(...request)).reason, reason);
      assert.ok(vault.exists("Keep/Diary.md") && !vault.exists(".trash"));
    }
  });
}

test("a fallback token works once, for the call and the files that it was given for", async (t) => {
  const vault = makeVault(t, FILES);
  const before = vault.snapshot();
  const { call, refusal } = await connect(vault, { env: FALLBACK });
  const other = await connect(vault, { env: FALLBACK });
  const token = async () => (await refusal("delete_note", DIARY)).confirmToken;

  for (const [why, attempt] of Object.entries({
    "made up": () => refusal("delete_note", { ...DIARY, confirmToken: "0".repeat(32) }),
    "another file": async () => refusal("delete_note", { target: "Spare.md", confirmToken: await token() }),
    "another tool": async () => refusal("delete_folder", { path: "Keep", confirmToken: await token() }),
    "made permanent": async () => refusal("delete_note", { ...DIARY, permanent: true, confirmToken: await token() }),
    "another server": async () => other.refusal("delete_note", { ...DIARY, confirmToken: await token() }),
    "in a batch": async () =>
      refusal("apply_batch", { operations: [step("delete_note", DIARY)], confirmToken: await token() }),
    "the trash was switched off meanwhile": async () => {
      const confirmToken = await token();
      vault.write(".obsidian/app.json", '{"trashOption":"none"}');
      const error = await refusal("delete_note", { ...DIARY, confirmToken });
      vault.write(".obsidian/app.json", '{"trashOption":"local"}');
      return error;
    },
  })) {
    assert.equal((await attempt()).reason, "conflict", why);
    for (const path of Object.keys(FILES)) assert.deepEqual(vault.snapshot()[path], before[path], why);
  }

  const confirmed = { ...DIARY, confirmToken: await token() };
  await call("undo", { changeId: (await call("delete_note", confirmed)).changeId });
  assert.equal((await refusal("delete_note", confirmed)).reason, "conflict");
  assert.equal(vault.read("Keep/Diary.md"), FILES["Keep/Diary.md"]);
});
