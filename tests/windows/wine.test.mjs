// vaultcarver.exe under Wine. scripts/test-windows runs this, with VAULTCARVER_BIN as its launcher.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect, textOf, YES } from "../e2e/support/client.mjs";
import { connectOver } from "../e2e/support/http.mjs";
import { makeVault, readTree, root, runProgram } from "../e2e/support/vault.mjs";

const DELETES = { OBSIDIAN_ENABLE_DELETE: "true" };
const textsOf = (folder) => Object.fromEntries(Object.entries(readTree(folder)).map(([name, bytes]) => [name, `${bytes}`]));

test("drawings and their pictures have the same bytes as on Linux", async (t) => {
  const gallery = path.join(root, "fixtures/gallery");
  const requests = [
    ...JSON.parse(fs.readFileSync(path.join(root, "fixtures/diagram-requests.json"))).map((each) => each.arguments),
    ...fs.readdirSync(gallery).filter((name) => name.endsWith(".mmd")).map((name) => (
      { path: `gallery-${path.parse(name).name}`, mermaid: fs.readFileSync(path.join(gallery, name), "utf8") })),
    { path: "scripts", nodes: [{ id: "Größe" }, { id: "日本語のラベル" }, { id: "Привет" }], edges: [{ from: "Größe", to: "Привет" }] },
  ];
  const [linux, windows] = [makeVault(t), makeVault(t)];
  const session = await connect(windows);
  const both = async (tool, args) => {
    execFileSync(process.env.VAULTCARVER_LINUX_BIN, ["call", tool, "-", linux.path], { env: linux.env, input: JSON.stringify(args) });
    await session.call(tool, args);
  };
  for (const request of requests) await both("create_drawing", request);
  for (const name of ["review-flow", "gallery-sequence", "scripts"]) {
    for (const format of ["svg", "png"]) await both("export_drawing", { path: name, format });
  }
  const [wanted, found] = [linux.snapshot(), windows.snapshot()];
  assert.deepEqual(Object.keys(found), Object.keys(wanted));
  assert.deepEqual(Object.keys(wanted).filter((name) => !wanted[name].equals(found[name])), []);
  t.diagnostic(`${Object.keys(wanted).length} files`);
});

test("GIF and BMP images have the same pixels as on Linux, and an SVG is a placeholder", async (t) => {
  const gif = Buffer.from("R0lGODlhAwACAIAAAP8AAAAAACwAAAAAAwACAAACAoRfADs=", "base64");
  const inset = Buffer.from(gif);
  for (const [at, value] of [[6, 5], [8, 3], [20, 2], [22, 1]]) inset.writeUInt16LE(value, at); // its frame lies in a corner
  const bmp = Buffer.from("Qk1OAAAAAAAAADYAAAAoAAAAAwAAAAIAAAABABgAAAAAABgAAAAAAAAAAAAAAAAAAAAAAAAAAAD/AAD/AAD/AAAAAAD/AAD/AAD/AAAA", "base64");
  bmp.set([255, 128, 0], 54);
  const images = { "red.gif": gif, "inset.gif": inset, "spot.bmp": bmp };
  const vault = makeVault(t, { ...images, "cut.gif": gif.subarray(0, 24), "a.svg": '<svg width="8" height="8"/>' });
  const session = await connect(vault);
  const draw = (name, files) => session.call("create_drawing", { path: name, nodes: files.map((file, at) => ({ id: `n${at}`, file, width: 90, height: 60 })) });
  await draw("Good", Object.keys(images));
  const request = { path: "Good", format: "png" };
  const file = vault.file((await session.call("export_drawing", request)).path);
  const found = fs.readFileSync(file);
  fs.rmSync(file);
  execFileSync(process.env.VAULTCARVER_LINUX_BIN, ["call", "export_drawing", JSON.stringify(request), vault.path], { env: vault.env });
  assert.ok(found.equals(fs.readFileSync(file)));

  await draw("Bad", ["red.gif", "cut.gif", "a.svg"]);
  assert.match(textOf(await session.result("preview_drawing", { path: "Bad" })), /placeholders: "cut.gif", "a.svg"/);
});

test("a long path in any script is written, moved, found and undone, byte for byte", async (t) => {
  const folder = Array.from({ length: 6 }, (_, level) => `${level} Überlänge 日本語 😀 ${"x".repeat(50)}`).join("/");
  const [note, content] = [`${folder}/Заметка.md`, "\ufeffOne\r\nquokka \u001a two\nthree\r\n"];
  const vault = makeVault(t, { [note]: content, "Index.md": "[[Заметка]]\n" });
  const before = textsOf(vault.path);
  const inode = fs.statSync(vault.file("Index.md")).ino;
  const session = await connect(vault);
  assert.match(JSON.stringify(await session.call("search_notes", { query: "quokka" })), /Заметка/);
  const { changeId } = await session.call("move_path", { source: note, destination: `${folder}/Ελλάδα/Σημείωση.md` });
  assert.deepEqual(textsOf(vault.path), { [`${folder}/Ελλάδα/Σημείωση.md`]: content, "Index.md": "[[Σημείωση]]\n" });
  await session.call("undo", { changeId });
  assert.deepEqual(textsOf(vault.path), before);
  assert.equal(fs.statSync(vault.file("Index.md")).ino, inode, "the same file, and so its creation time");
});

test("arguments and variables arrive in UTF-8", (t) => {
  const vault = makeVault(t, { "Tresör/日記/a.md": "hidden\n", "Tresör/Öffentlich/b.md": "Grüße 😀\n" });
  const env = { OBSIDIAN_VAULT_PATH: `Z:${vault.file("Tresör").replaceAll("/", "\\")}`, OBSIDIAN_DENY_PATHS: "日記" };
  const read = (target) => runProgram(vault, ["call", "get_note", JSON.stringify({ target })], { env });
  assert.match(read("Öffentlich/b.md").stdout, /Grüße 😀/);
  const { stdout, stderr } = read("日記/a.md");
  assert.match(stdout + stderr, /off limits/);
});

test("nothing that Windows would reinterpret passes the gate", async (t) => {
  const vault = makeVault(t, { "a.md": "a\n", "Private notes/Diary.md": "secret\n" });
  const before = textsOf(vault.path);
  const session = await connect(vault, { env: { OBSIDIAN_DENY_PATHS: "Private notes" } });
  // Wine makes its short names from a hash, and they need not end in a digit.
  const listing = execFileSync(process.env.WINE, ["cmd", "/c", "dir", "/x"], { cwd: vault.path, encoding: "utf8" });
  const [short] = listing.match(/\S+~\S+/);
  for (const target of ["a.md:stream.md", "a.md./b.md", "Private notes./Diary.md", "Private notes /Diary.md", "NUL.md", `${short}/Diary.md`]) {
    assert.equal((await session.refusal("get_note", { target })).reason, "invalid_path", target);
    assert.equal((await session.refusal("write_note", { target, content: "x", overwrite: true })).reason, "invalid_path", target);
  }
  assert.equal((await session.refusal("get_note", { target: "PRIVATE NOTES\\diary.md" })).reason, "path_forbidden");
  assert.deepEqual(textsOf(vault.path), before);
});

test("a change of case alone is a move, and outside changes are seen", async (t) => {
  const vault = makeVault(t, { "Sub/plan.md": "wombat\n", "Index.md": "[[plan]]\n" });
  const session = await connect(vault);
  const found = async (query) => [...new Set(JSON.stringify(await session.call("search_notes", { query })).match(/\w+\/\w+\.md/g))];
  assert.deepEqual(await found("wombat"), ["Sub/plan.md"]);
  await session.call("move_path", { source: "Sub/plan.md", destination: "Sub/Plan.md" });
  assert.deepEqual(await found("wombat"), ["Sub/Plan.md"]);
  vault.write("Sub/Other.md", "numbat\n");
  assert.deepEqual(await found("numbat"), ["Sub/Other.md"]);
});

test("a deleted note goes to the Recycle Bin as Explorer would put it, and comes back", async (t) => {
  const settings = { ".obsidian/app.json": "{}" };
  const vault = makeVault(t, { ...settings, "Ünï.md": "12345" });
  const drive = path.join(process.env.WINEPREFIX, "dosdevices/v:");
  fs.rmSync(drive, { force: true });
  fs.symlinkSync(vault.scratch, drive);
  t.after(() => fs.rmSync(drive));
  const bins = path.join(vault.scratch, "$Recycle.Bin");
  fs.mkdirSync(bins);
  const session = await connect(vault, { env: DELETES, answer: YES });

  const { changeId } = await session.call("delete_note", { target: "Ünï.md" });
  assert.deepEqual(textsOf(vault.path), settings);
  const [[noteName, note], [itemName, item], ...others] = Object.entries(readTree(bins));
  assert.match(itemName, /^S-1-5-[\d-]+\/\$R[0-9A-F]{6}\.md$/);
  assert.deepEqual([noteName, `${item}`, others], [itemName.replace("$R", "$I"), "12345", []]);
  const origin = "V:\\vault\\Ünï.md\0";
  assert.deepEqual(
    [note.readBigInt64LE(0), note.readBigInt64LE(8), note.readUInt32LE(24), note.toString("utf16le", 28)],
    [2n, 5n, origin.length, origin],
  );
  const deletedMs = Number(note.readBigInt64LE(16) / 10_000n) + Date.UTC(1601, 0);
  assert.ok(deletedMs >= Math.floor(fs.statSync(vault.home).birthtimeMs) && deletedMs <= Date.now());

  await session.call("undo", { changeId });
  assert.deepEqual([textsOf(vault.path), readTree(bins)], [{ ...settings, "Ünï.md": "12345" }, {}]);
});

test("it serves HTTP, and compares text as ICU does", async (t) => {
  const vault = makeVault(t, { "Zebra.md": "", "Äpfel.md": "", "birne.md": "" });
  const session = await connectOver("http", vault);
  const rows = await session.call("query", { language: "dataview", source: "LIST WITHOUT ID upper(file.name) SORT file.name" });
  assert.match(JSON.stringify(rows), /ÄPFEL.*BIRNE.*ZEBRA/);
});
