// Who gets anything from the review page's server, and what a scope hides there.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { PATIENCE_MS, note, reword, startReview } from "./review/support.mjs";
import { connect } from "./support/client.mjs";
import { makeVault, runProgram } from "./support/vault.mjs";

async function send(url, { body, ...options }) {
  const [response] = await once(http.request(url, { agent: false, ...options }).end(body), "response");
  return response;
}
const textOf = async (response) => Buffer.concat(await response.toArray()).toString();

test("a request without the secret, or from another origin, gets nothing and changes nothing", async (t) => {
  const vault = makeVault(t, { "A.md": "one\n" });
  const { changeId } = await reword(await connect(vault), "A.md", "one", "two");
  const { address } = await startReview(vault);
  const { origin, port, pathname } = new URL(address);
  const strangers = [
    [`${origin}/`],
    [`${origin}/${"0".repeat(32)}/`],
    [`${origin}${pathname.slice(0, -2)}/`],
    [`${origin}/x${pathname}`],
    [address, { host: `rebound.example:${port}` }],
    [address, { host: `127.0.0.1.rebound.example:${port}`, origin: `http://127.0.0.1.rebound.example:${port}` }],
    [address, { origin: "https://elsewhere.example" }],
    [address, { origin: "http://127.0.0.1:1" }],
    [address, { origin: "null" }],
    [address, { "sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe" }],
    [address, { "sec-fetch-site": "same-site", "sec-fetch-dest": "script" }],
  ];
  const body = JSON.stringify({ id: changeId, limit: 1 });
  for (const [base, headers] of strangers) {
    for (const [method, name] of [["GET", ""], ["GET", "events"], ["OPTIONS", "undo"], ["POST", "changes"], ["POST", "undo"]]) {
      const response = await send(base + name, { method, headers, body: method === "POST" ? body : undefined });
      const got = [response.statusCode, await textOf(response), response.headers["access-control-allow-origin"]];
      assert.deepEqual(got, [403, "", undefined], `${method} ${base}${name} ${JSON.stringify(headers)}`);
    }
  }
  assert.equal((await send(`${address}undo`, {})).statusCode, 405);
  assert.equal((await send(`${address}undo`, { method: "POST", body: "{" })).statusCode, 400);
  assert.equal(vault.read("A.md"), "two\n");

  const page = await send(address, {});
  assert.match(page.headers["content-security-policy"], /^default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';.*frame-ancestors 'none'/);
  assert.match(await textOf(page), /^<!doctype html>/);
  assert.equal((await send(`${address}undo`, { method: "POST", headers: { origin }, body })).statusCode, 200);
  assert.equal(vault.read("A.md"), "one\n");
});

test("a scope hides changes, their text, findings and even their arrival", async (t) => {
  const vault = makeVault(t, { "Open.md": "one\n", "Private/Diary.md": "canary [[Nowhere]]\n", "Leaving.md": "a\n" });
  const agent = await connect(vault);
  const left = await reword(agent, "Leaving.md", "a", "canary");
  await agent.call("move_path", { source: "Leaving.md", destination: "Private/Left.md" });
  const first = await reword(agent, "Open.md", "one", "two");
  const { address, ask } = await startReview(vault, ["--no-open", "--deny-paths", "Private"]);
  const events = (await send(`${address}events`, {})).setEncoding("utf8")[Symbol.asyncIterator]();
  const nextId = async () => /data: "(.*)"/.exec((await events.next()).value)[1];
  assert.equal(await nextId(), first.changeId);
  const hidden = await reword(agent, "Private/Diary.md", "canary", "canary sings");
  await pause(600); // a chance for a wrong announcement; the test does not need it to pass
  const second = await agent.call("append_to_note", { target: note("Open.md"), content: "three" });
  assert.equal(await nextId(), second.changeId);
  await events.return();

  assert.deepEqual((await ask("changes", { limit: 9 })).changes.map(({ id }) => id), [second.changeId, first.changeId]);
  assert.deepEqual(await ask("changes", { limit: 9, text: "canary" }), { changes: [], more: false });
  for (const { changeId: id } of [hidden, left]) {
    for (const name of ["entry", "files", "preview", "undo", "obstacle"]) {
      assert.equal((await ask(name, { id, path: "Open.md" })).error.data.reason, "change_missing", name);
    }
  }
  assert.equal((await ask("obstacle", { id: first.changeId, path: "Private/Diary.md" })).error.data.reason, "path_forbidden");
  assert.doesNotMatch(JSON.stringify([await ask("health"), await ask("preview", { id: first.changeId, through: true })]), /Diary|canary|Nowhere/);
});

// `ticket` is what the browser's opener is given, and so what every user can see in `ps`.
async function startWithOpener(vault) {
  const [opener, opened] = ["xdg-open", "opened"].map((name) => path.join(vault.home, name));
  fs.writeFileSync(opener, `#!/bin/sh\nprintf %s "$*" > "${opened}.part" && mv "${opened}.part" "${opened}"\n`, { mode: 0o755 });
  const { address } = await startReview(vault, [], { PATH: `${vault.home}:${process.env.PATH}`, DISPLAY: "none" });
  for (const end = Date.now() + PATIENCE_MS; !fs.existsSync(opened) && Date.now() < end; ) await pause(20);
  return { address, ticket: fs.readFileSync(opened, "utf8") };
}

test("the browser's opener is not given the secret, but a link that leads there once", async (t) => {
  const { address, ticket } = await startWithOpener(makeVault(t));
  const { origin, port, pathname } = new URL(address);
  assert.ok(!ticket.includes(pathname.slice(1, -1)));
  assert.equal((await send(ticket, { headers: { host: `rebound.example:${port}` } })).statusCode, 403);
  assert.equal((await send(`${origin}/open/${"0".repeat(32)}`, {})).statusCode, 403);
  const first = await fetch(ticket);
  assert.deepEqual([first.status, first.url], [200, address]);
  const second = await fetch(ticket);
  assert.deepEqual([second.status, second.url], [403, ticket]);
  assert.match(await second.text(), /works once.*Open the address that it printed/);
});

test("another user can neither follow that link nor use it up", { skip: process.getuid() !== 0 && "only root can be another user" }, async (t) => {
  const { address, ticket } = await startWithOpener(makeVault(t));
  const { port, pathname } = new URL(ticket);
  const script = `exec 3<>/dev/tcp/127.0.0.1/${port}; printf 'GET ${pathname} HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3; head -1 <&3`;
  assert.match(spawnSync("bash", ["-c", script], { uid: 65534, cwd: "/", encoding: "utf8" }).stdout, / 403 /);
  assert.equal((await fetch(ticket)).url, address);
});

test("a port that is taken is explained", async (t) => {
  const vault = makeVault(t);
  const { port } = new URL((await startReview(vault)).address);
  const second = runProgram(vault, ["review", vault.path, "--no-open", "--port", port]);
  assert.deepEqual([second.status, second.stdout], [2, ""]);
  assert.match(second.stderr, new RegExp(`Port ${port} is in use`));
});
