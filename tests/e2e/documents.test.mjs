// PDFs and images, read by the real poppler and Tesseract.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { YES, connect } from "./support/client.mjs";
import { makePdf, pictureOf } from "./support/pdf.mjs";
import { makeVault, readTree, runProgram } from "./support/vault.mjs";

const MANUAL = makePdf(["Boiler manual", "Bleed each radiator\nwith the brass key", "Warranty"]);

const search = (server, query) => server.call("search_notes", { mode: "omnisearch", query });
const found = async (server, query) => (await search(server, query)).result.hits.map((hit) => hit.filename);
const isKept = (vault, word) => Object.values(readTree(vault.home)).some((bytes) => bytes.includes(word));

// A PATH with only a pdftotext: a script that ends by running the real one.
function pathWith(vault, script) {
  const folder = fs.mkdtempSync(path.join(vault.scratch, "bin-"));
  const real = execFileSync("which", ["pdftotext"], { encoding: "utf8" }).trim();
  const lines = ["#!/bin/sh", `PATH=${process.env.PATH}`, `copy=${folder}/$$`, 'cat > "$copy"', script, `exec ${real} "$@" < "$copy"`];
  fs.writeFileSync(path.join(folder, "pdftotext"), lines.join("\n"), { mode: 0o755 });
  return { env: { PATH: folder } };
}

test("a PDF is found by its text, and read by page", async (t) => {
  const server = await connect(makeVault(t, { "Home/Manual.PDF": MANUAL, "Heat.md": "A radiator leaks.\n" }));
  assert.deepEqual(await found(server, "radiator ext:pdf"), ["Home/Manual.PDF"]);
  assert.deepEqual(await found(server, '"brass key" ext:pdf'), ["Home/Manual.PDF"]);
  assert.deepEqual(await found(server, "radiator"), ["Heat.md"]);
  assert.match((await search(server, "brass ext:pdf")).result.hits[0].excerpt, /the <mark>brass<\/mark> key/);

  const read = async (more) => (await server.call("get_note", { target: "Home/Manual.PDF", ...more })).result;
  const whole = await read({});
  assert.equal(whole.content, "Boiler manual\n\n\fBleed each radiator\nwith the brass key\n\n\fWarranty\n\n\f");
  assert.equal(whole.pages, 3);
  assert.equal((await read({ page: 3 })).content, "\fWarranty\n\n\f");
  assert.match((await server.refusal("get_note", { target: "Home/Manual.PDF", page: 4 })).message, /only 3 pages/);
});

test("a question is answered from a PDF, with its page", async (t) => {
  const server = await connect(makeVault(t, { "Manual.pdf": MANUAL, "Soup.md": "Leeks.\n" }));
  await search(server, "boiler ext:pdf");
  const [hit] = (await server.call("search_notes", { mode: "ask", query: "how do I bleed radiators?" })).result.hits;
  assert.deepEqual([hit.filename, hit.page], ["Manual.pdf", 2]);
});

test("images and scanned pages are read, and a list of files in an image's name is not", async (t) => {
  const vault = makeVault(t, {
    "Sign.png": pictureOf("Harbour entrance closed"),
    "Letter.pdf": makePdf(["Cover", { scan: "Your tenancy ends in March" }]),
    "Private/Code.png": pictureOf("Secret harbour"),
  });
  vault.write("List.png", `${vault.file("Private/Code.png")}\n`);
  const server = await connect(vault, { env: { OBSIDIAN_DENY_PATHS: "Private" } });
  const read = async (target) => (await server.call("get_note", { target, format: "full" })).result.content;
  assert.equal(await read("Sign.png"), "Harbour entrance closed\n");
  assert.equal(await read("Letter.pdf"), "Cover\n\n\fYour tenancy ends in March\n\f");
  assert.equal((await server.refusal("get_note", { target: "List.png", format: "full" })).reason, "not_utf8");
  assert.deepEqual(await found(server, "harbour ext:png"), ["Sign.png"]);
  assert.deepEqual(await found(server, "tenancy ext:pdf"), ["Letter.pdf"]);
});

test("the text is cached, and never stale", async (t) => {
  const vault = makeVault(t, { "A.pdf": makePdf(["walnut"]) });
  const runs = path.join(vault.scratch, "runs");
  const options = pathWith(vault, `echo >> ${runs}`);
  for (let start = 0; start < 2; start++) {
    const server = await connect(vault, options);
    assert.deepEqual(await found(server, "walnut ext:pdf"), ["A.pdf"]);
    await server.close();
  }
  assert.equal(fs.readFileSync(runs, "utf8"), "\n");

  const saveUnnoticed = (word) => {
    const { atime, mtime } = fs.statSync(vault.file("A.pdf"));
    vault.write("A.pdf", makePdf([word]));
    fs.utimesSync(vault.file("A.pdf"), atime, mtime);
  };
  saveUnnoticed("almond");
  const server = await connect(vault, options);
  assert.deepEqual([await found(server, "walnut ext:pdf"), await found(server, "almond ext:pdf")], [[], ["A.pdf"]]);
  saveUnnoticed("cashew");
  assert.equal((await server.call("get_note", { target: "A.pdf" })).result.content, "cashew\n\n\f");
  await server.call("move_path", { source: "A.pdf", destination: "B.pdf" });
  assert.deepEqual([await found(server, "almond ext:pdf"), await found(server, "cashew ext:pdf")], [[], ["B.pdf"]]);
});

test("a narrower server sees nothing of a cached PDF, and a permanent delete purges it", async (t) => {
  const vault = makeVault(t, { "Private/Will.pdf": makePdf(["bequeath"]), "Manual.pdf": MANUAL });
  const wide = await connect(vault, { env: { OBSIDIAN_ENABLE_DELETE: "true" }, answer: YES });
  assert.deepEqual(await found(wide, "bequeath ext:pdf"), ["Private/Will.pdf"]);
  assert.ok(isKept(vault, "bequeath"));

  const narrow = await connect(vault, { env: { OBSIDIAN_DENY_PATHS: "Private" } });
  assert.doesNotMatch(JSON.stringify((await search(narrow, "bequeath ext:pdf"))), /Will|Private/);
  assert.equal((await narrow.refusal("get_note", { target: "Private/Will.pdf" })).reason, "path_forbidden");

  await wide.call("delete_note", { target: "Private/Will.pdf", permanent: true });
  for (const server of [wide, narrow]) assert.deepEqual(await found(server, '"brass key" ext:pdf'), ["Manual.pdf"]);
  assert.ok(!isKept(vault, "bequeath"));
});

test("a file that is damaged, too large, or hangs or crashes its reader costs only itself", async (t) => {
  const vault = makeVault(t, { "Cut.pdf": MANUAL.subarray(0, 60), "Hang.pdf": "HANG", "Crash.pdf": "CRASH", "Huge.pdf": "", "Manual.pdf": MANUAL });
  fs.truncateSync(vault.file("Huge.pdf"), 257 << 20);
  const server = await connect(vault, pathWith(vault, 'grep -q HANG "$copy" && sleep 600; grep -q CRASH "$copy" && kill -SEGV $$'));
  const { result, notice } = await search(server, "radiator ext:pdf");
  assert.deepEqual(result.hits.map((hit) => hit.filename), ["Manual.pdf"]);
  assert.match(notice, /Still reading .*Hang\.pdf.*Cut\.pdf.* cannot be read/);
  for (const [target, reason, cause] of [["Cut.pdf", "not_utf8", /damaged/], ["Crash.pdf", "not_utf8", /crashed/], ["Huge.pdf", "limit_exceeded", /256 MiB/]]) {
    const refusal = await server.refusal("get_note", { target });
    assert.equal(refusal.reason, reason);
    assert.match(refusal.message, cause);
  }
});

test("without the programs, each answer and the doctor say what to install", async (t) => {
  const vault = makeVault(t, { "Manual.pdf": MANUAL });
  const env = { PATH: vault.home };
  const server = await connect(vault, { env });
  assert.match((await search(server, "radiator ext:pdf")).notice, /Manual\.pdf.*poppler-utils/);
  assert.match((await server.refusal("get_note", { target: "Manual.pdf" })).hint, /poppler-utils/);
  const { status, stdout } = runProgram(vault, ["doctor", vault.path], { env });
  assert.equal(status, 0);
  assert.match(stdout, /pdftotext is missing[^]*tesseract is missing/);
});
