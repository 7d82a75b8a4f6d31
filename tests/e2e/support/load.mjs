// Many HTTP clients on one server, half in each era. In each round a client reads three times,
// searches once and appends once, to one of four notes that all of them share.
import { once } from "node:events";
import http from "node:http";
import { headersFor, startHttp } from "./http.mjs";
import { modern, toolCall } from "./raw.mjs";
import { makeVault } from "./vault.mjs";

const NOTES = 200;
const LOGS = ["Log 0.md", "Log 1.md", "Log 2.md", "Log 3.md"];

// Gives the counts, the seconds taken, and each tool's times in milliseconds.
export async function runLoad(t, { clients, rounds, oneSession = false }) {
  const notes = Array.from({ length: NOTES }, (_, number) => [`${number}.md`, `# Note\n\ntopic${number}x ${"Some words. ".repeat(200)}\n`]);
  const vault = makeVault(t, Object.fromEntries([...notes, ...LOGS.map((name) => [name, ""])]));
  const server = await startHttp(vault);
  const [times, written] = [{}, []];
  let failed = 0;

  async function runClient(client, session) {
    const agent = new http.Agent({ keepAlive: true });
    const call = async (tool, args) => {
      const message = session ? toolCall(client, tool, args) : modern(toolCall(client, tool, args));
      const began = performance.now();
      const sending = http.request(server.url, { method: "POST", agent, headers: leanHeaders(message, session) });
      const [response] = await once(sending.end(JSON.stringify(message)), "response");
      const { result } = JSON.parse(Buffer.concat(await response.toArray()));
      (times[tool] ??= []).push(performance.now() - began);
      if (!result || result.isError) failed++;
      return result && !result.isError;
    };
    for (let round = 0; round < rounds; round++) {
      const [note, log] = [(client * 31 + round) % NOTES, LOGS[(client + round) % LOGS.length]];
      for (const target of [`${note}.md`, `${NOTES - 1 - note}.md`, log]) await call("get_note", { target, format: "content" });
      await call("search_notes", { mode: "text", query: `topic${note}x` });
      const content = `client ${client} round ${round}\n`;
      if (await call("append_to_note", { target: log, content })) written.push(content);
    }
    agent.destroy();
  }

  const shared = oneSession ? await server.openSession() : undefined;
  const sessions = await Promise.all(Array.from({ length: clients }, (_, client) => shared ?? (client % 2 ? server.openSession() : undefined)));
  const began = performance.now();
  await Promise.all(sessions.map((session, client) => runClient(client, session)));
  const seconds = (performance.now() - began) / 1000;
  // Killed, so that only what was on disk when it was acknowledged counts.
  server.child.kill("SIGKILL");
  await server.exited;
  const onDisk = LOGS.flatMap((name) => vault.read(name).split(/(?<=\n)/));
  const lost = written.filter((line) => !onDisk.includes(line) || onDisk.indexOf(line) !== onDisk.lastIndexOf(line)).length;
  return { acknowledged: written.length, lost, failed, seconds, times };
}

// JSON only: on a crowded machine a slow reply would otherwise become a stream.
const leanHeaders = (message, session) => ({ ...headersFor(message), ...session, accept: "application/json" });
