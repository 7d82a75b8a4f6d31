// The wire itself, for what no well-behaved client would send or show.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import { MessageChecker } from "./protocol-schema.mjs";
import { binary, NO_DIALOGS } from "./vault.mjs";

export const MODERN = "2026-07-28";
export const NS = "io.modelcontextprotocol/";

export const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
export const notification = (method, params) => request(undefined, method, params);
export const toolCall = (id, tool, args, more) => request(id, "tools/call", { name: `obsidian_${tool}`, arguments: args, ...more });
export const initialize = (protocolVersion = "2025-11-25", capabilities = { elicitation: {} }) =>
  request("hello", "initialize", { protocolVersion, capabilities, clientInfo: { name: "raw", version: "1" } });

// The same request in the modern era.
export function modern(message, meta = {}) {
  const _meta = { [`${NS}protocolVersion`]: MODERN, [`${NS}clientCapabilities`]: { elicitation: {} }, ...meta };
  return { ...message, params: { ...message.params, _meta } };
}

// Things that arrive, to be waited for in any order.
export class Inbox {
  all = [];
  #untaken = [];
  #ended = false;
  #wake = [];

  add(item) {
    this.all.push(item);
    this.#untaken.push(item);
    for (const wake of this.#wake.splice(0)) wake();
  }

  end() {
    this.#ended = true;
    for (const wake of this.#wake.splice(0)) wake();
  }

  async take(wanted = () => true) {
    for (;;) {
      const place = this.#untaken.findIndex(wanted);
      if (place >= 0) return this.#untaken.splice(place, 1)[0];
      assert.ok(!this.#ended, `it ended without what was awaited, after ${JSON.stringify(this.all).slice(-600)}`);
      await new Promise((wake) => this.#wake.push(wake));
    }
  }
}

// The server as a child process, which is stopped with the vault's test.
export function launch(vault, { env = {}, args = [] } = {}) {
  const child = spawn(binary, [vault.path, ...args], { env: { ...vault.env, ...NO_DIALOGS, ...env } });
  const logLines = new Inbox();
  readline.createInterface(child.stderr).on("line", (line) => logLines.add(line)).on("close", () => logLines.end());
  const exited = once(child, "close").then(([code, signal]) => code ?? signal);
  const stop = () => (child.kill("SIGTERM"), exited);
  vault.beforeRemoval(stop);
  return { child, exited, stop, logLines, log: () => logLines.all.join("\n") };
}

export function startRaw(vault, options) {
  const server = launch(vault, options);
  const [inbox, checker] = [new Inbox(), new MessageChecker()];
  const lines = readline.createInterface(server.child.stdout).on("close", () => inbox.end());
  lines.on("line", (line) => {
    const message = JSON.parse(line);
    checker.received(message);
    inbox.add(message);
  });
  const take = async (wanted) => {
    const message = await inbox.take(wanted);
    assert.deepEqual(checker.faults, []);
    return message;
  };
  const wire = {
    ...server,
    received: inbox.all,
    take,
    write: (bytes) => server.child.stdin.write(bytes),
    send(...messages) {
      for (const message of messages) checker.sent(message);
      wire.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
    },
    response: (id) => take((message) => !message.method && !Array.isArray(message) && message.id === id),
    method: (name) => take((message) => message.method === name),
    ask: (message) => (wire.send(message), wire.response(message.id)),
    async shakeHands(...hello) {
      const { result } = await wire.ask(initialize(...hello));
      wire.send(notification("notifications/initialized"));
      return result;
    },
    endInput: () => (server.child.stdin.end(), server.exited),
  };
  return wire;
}
