// The official SDK client, talking to the real binary.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { checkTransport } from "./protocol-schema.mjs";
import { binary, NO_DIALOGS } from "./vault.mjs";

export const ERAS = ["legacy", "modern"];
export const YES = { action: "accept", content: { confirm: true } };
export const NO = { action: "decline" };

const PATIENCE = { timeout: 300_000 };

export const textOf = (result) => result.content.filter((block) => block.type === "text").map((block) => block.text).join("\n");

// Starts a server on the vault over stdio; it stops with the vault's test.
//   vaults   the flags that name the vaults, in place of this one's path
//   era      "legacy" or "modern"
//   answer   replies to each question (YES, NO, or a function of it); without one we cannot be asked
export async function connect(vault, { env = {}, args = [], vaults = [vault.path], ...options } = {}) {
  const transport = new StdioClientTransport({
    command: binary,
    args: [...vaults, ...args],
    env: { ...vault.env, ...NO_DIALOGS, ...env },
    stderr: "pipe",
  });
  let log = "";
  transport.stderr.on("data", (chunk) => (log += chunk));
  const session = await connectThrough(transport, options);
  vault.beforeRemoval(session.close);
  return { ...session, transport, log: () => log };
}

export async function connectThrough(transport, { era = "legacy", answer, name = "e2e", extensions } = {}) {
  const client = new Client(
    { name, version: "1" },
    {
      capabilities: { ...(answer && { elicitation: { form: {} } }), ...(extensions && { extensions }) },
      versionNegotiation: { mode: era === "modern" ? { pin: "2026-07-28" } : "legacy" },
    },
  );
  const questions = [];
  if (answer) {
    client.setRequestHandler("elicitation/create", async ({ params }) => {
      questions.push(params.message);
      return typeof answer === "function" ? answer(params) : answer;
    });
  }
  const { faults } = checkTransport(transport);
  await client.connect(transport, PATIENCE);
  assert.equal(client.getProtocolEra(), era);
  // Listing makes the client check each result against its tool's output schema.
  const { tools } = await client.listTools();

  // The whole result. A tool's name may lack its "obsidian_".
  const result = (tool, args = {}, options = {}) => {
    const name = tools.some((listed) => listed.name === `obsidian_${tool}`) ? `obsidian_${tool}` : tool;
    return client.callTool({ name, arguments: args }, { ...PATIENCE, ...options });
  };
  return {
    client,
    tools,
    questions,
    result,
    // The fields of a call that must succeed.
    async call(tool, args) {
      const reply = await result(tool, args);
      assert.ok(!reply.isError, `${tool} failed: ${textOf(reply)}`);
      return reply.structuredContent;
    },
    // { code, message, reason, hint, ...data } of a call that must fail.
    async refusal(tool, args) {
      const reply = await result(tool, args);
      assert.ok(reply.isError, `${tool} succeeded: ${textOf(reply)}`);
      const { code, message, data } = reply.structuredContent.error;
      return { code, message, hint: data.recovery.hint, ...data };
    },
    async close() {
      await client.close();
      assert.deepEqual(faults, [], "messages broke the protocol's schema");
    },
  };
}
