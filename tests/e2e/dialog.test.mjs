// Consent through a window on the person's desktop, for clients that cannot ask.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, ERAS, YES } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const ODD = "<b>Größe & $(touch x) 'n' 語.md";
const BY_DEFAULT = { OBSIDIAN_ENABLE_DELETE: "true", OBSIDIAN_CONFIRM_FALLBACK: "" };

async function until(condition) {
  while (!condition()) await sleep(50);
}

// A program in place of the real one, alone on PATH. It notes its process id and arguments.
function standIn(vault, name, script) {
  const record = path.join(vault.scratch, "asked");
  const lines = ["#!/bin/sh", `PATH='${process.env.PATH}'`, `printf '%s\\0' $$ "$@" > '${record}.part'`, `mv '${record}.part' '${record}'`, script];
  fs.writeFileSync(path.join(vault.home, name), lines.join("\n"), { mode: 0o755 });
  const words = () => fs.readFileSync(record, "utf8").split("\0").slice(0, -1);
  return {
    env: { ...BY_DEFAULT, PATH: vault.home, DISPLAY: "stand-in" },
    wasAsked: () => fs.existsSync(record),
    args: () => words().slice(1),
    isOpen: () => fs.existsSync(`/proc/${words()[0]}`),
  };
}

for (const era of ERAS) {
  test(`only exit code 0 deletes, and the client sees no token (${era})`, async (t) => {
    for (const [script, reason] of [
      ["exit 1", "cancelled"],
      ["exit 5", "cancelled"],
      ["kill -9 $$", "cancelled"],
      ["echo 'cannot open display: :9' >&2; exit 1", "client_capability_missing"],
      ["exit 0", undefined],
    ]) {
      const vault = makeVault(t, { "a.md": "text" });
      const { result } = await connect(vault, { era, env: standIn(vault, "zenity", script).env });
      const reply = await result("delete_note", { target: "a.md", permanent: true });
      assert.equal(reply.structuredContent.error?.data.reason, reason, script);
      assert.equal(vault.exists("a.md"), reason !== undefined, script);
      assert.doesNotMatch(JSON.stringify(reply), /token/i);
    }
  });
}

test("no window opens without a desktop, when it is switched off, or where the client can ask", async (t) => {
  for (const [env, answer] of [[{ DISPLAY: "" }], [{ OBSIDIAN_CONFIRM_FALLBACK: "none" }], [{}, YES]]) {
    const vault = makeVault(t, { "a.md": "text" });
    const dialog = standIn(vault, "zenity", "exit 0");
    const { result } = await connect(vault, { env: { ...dialog.env, ...env }, answer });
    const reply = await result("delete_note", { target: "a.md" });
    assert.equal(reply.structuredContent.error?.data.reason, answer ? undefined : "client_capability_missing");
    assert.equal(dialog.wasAsked(), false);
  }
});

test("kdialog starts on No, and is given a name as text", async (t) => {
  const vault = makeVault(t, { [ODD]: "text" });
  const dialog = standIn(vault, "kdialog", "echo No");
  const { call, refusal } = await connect(vault, { env: dialog.env });
  assert.equal((await refusal("delete_note", { target: ODD })).reason, "cancelled");
  const label = `<p style="white-space: pre">An agent asks to change your vault.<br><br>Delete "&#60;b&#62;Größe &#38; $(touch x) 'n' 語.md" (4 bytes)? 0 links will break.<br>It goes to the trash, and can be undone.</p>`;
  assert.deepEqual(dialog.args(), ["--title", "vaultcarver", "--default", "No", "--combobox", label, "No", "Yes"]);
  standIn(vault, "kdialog", "echo Yes");
  await call("delete_note", { target: ODD });
  assert.equal(vault.exists(ODD), false);
});

test("a yes is void if the note changed while the window was open", async (t) => {
  const vault = makeVault(t, { "a.md": "text" });
  const { env } = standIn(vault, "zenity", `echo more >> '${vault.file("a.md")}'`);
  const { refusal } = await connect(vault, { env });
  assert.equal((await refusal("delete_note", { target: "a.md" })).reason, "conflict");
  assert.equal(vault.read("a.md"), "textmore\n");
});

test("other calls go on while a window is open, and it closes with its call or its client", async (t) => {
  for (const ending of ["call", "client"]) {
    const vault = makeVault(t, { "a.md": "text" });
    const dialog = standIn(vault, "zenity", "sleep 600");
    const { result, call, close } = await connect(vault, { env: dialog.env });
    const giveUp = new AbortController();
    const deleting = result("delete_note", { target: "a.md" }, { signal: giveUp.signal }).catch(() => {});
    await until(dialog.wasAsked);
    await call("write_note", { target: "b.md", content: "new" });
    assert.ok(dialog.isOpen());
    await (ending === "call" ? giveUp.abort() : close());
    await deleting;
    await until(() => !dialog.isOpen());
    assert.deepEqual(Object.keys(vault.snapshot()), ["a.md", "b.md"]);
  }
});

test("in a real window, Enter and Escape keep the note, and Yes deletes it", async (t) => {
  const vault = makeVault(t, { [ODD]: "text" });
  // It would reset whenever xdotool leaves, and refuse a window that is just opening.
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => screen.kill());
  const DISPLAY = `:${String((await once(screen.stdout, "data"))[0]).trim()}`;
  const xdotool = (...args) => spawnSync("xdotool", args, { env: { ...vault.env, DISPLAY }, encoding: "utf8" }).stdout.trim();
  const findWindow = () => xdotool("search", "--onlyvisible", "--name", "^vaultcarver$");
  // As clients start it: with no locale.
  const env = { ...BY_DEFAULT, DISPLAY, LANG: "", DIALOG_CANCEL: "0", DBUS_SESSION_BUS_ADDRESS: "disabled:", NO_AT_BRIDGE: "1" };
  const { result } = await connect(vault, { env });

  for (const [key, reason] of [["Return", "cancelled"], ["Escape", "cancelled"], ["alt+y", undefined]]) {
    let reply;
    const deleting = result("delete_note", { target: ODD }).then((answer) => (reply = answer));
    await until(() => reply || findWindow());
    assert.equal(reply, undefined, "no window was shown");
    // A window that has only just appeared may miss a key.
    await until(() => reply || void xdotool("windowfocus", findWindow(), "key", key));
    await deleting;
    assert.equal(reply.structuredContent.error?.data.reason, reason, key);
    assert.equal(vault.exists(ODD), reason !== undefined);
  }
});
