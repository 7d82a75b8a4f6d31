// The HTTP load test, at length and with its figures:  node bench/http-load.mjs [CLIENTS [ROUNDS]]
// It runs twice. A session's writes are made in order, so with all clients in one session they are
// committed one at a time, which is the measure for those that share commits.
import { runLoad } from "../tests/e2e/support/load.mjs";

const [clients = 32, rounds = 100] = process.argv.slice(2).map(Number);
const GOAL = 0.25;

// Gives the median time of an append.
async function measure(title, oneSession) {
  const cleanUps = [];
  const { acknowledged, lost, failed, seconds, times } = await runLoad({ after: (step) => cleanUps.push(step) }, { clients, rounds, oneSession });
  for (const step of cleanUps) await step();
  if (lost + failed > 0) process.exitCode = 1;

  const calls = Object.values(times).flat().length;
  const at = (tool, share) => times[tool].sort((a, b) => a - b)[Math.floor(share * (times[tool].length - 1))];
  console.log(`\n${clients} clients, ${title}: ${calls} calls in ${seconds.toFixed(1)} s, ${Math.round(calls / seconds)} a second`);
  console.log(`${acknowledged} writes acknowledged, ${lost} lost, ${failed} calls failed`);
  for (const tool of Object.keys(times)) {
    console.log(`${tool.padEnd(16)} median ${at(tool, 0.5).toFixed(1)} ms, 99th percentile ${at(tool, 0.99).toFixed(1)} ms`);
  }
  return at("append_to_note", 0.5);
}

const share = (await measure("sharing commits", false)) / (await measure("one commit at a time", true));
console.log("\n| | Measured | Goal | |\n|---|--:|---|---|");
console.log(`| Append with ${clients} writers, as a share of one commit at a time | ${share.toPrecision(3)} | at most ${GOAL} | ${share <= GOAL ? "met" : "**missed**"} |`);
if (share > GOAL) process.exitCode = 1;
