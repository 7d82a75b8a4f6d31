// The HTTP load test, at length and with its figures:  node bench/http-load.mjs [CLIENTS [ROUNDS]]
import { runLoad } from "../tests/e2e/support/load.mjs";

const [clients = 32, rounds = 100] = process.argv.slice(2).map(Number);
const cleanUps = [];
const { acknowledged, lost, failed, seconds, times } = await runLoad({ after: (step) => cleanUps.push(step) }, { clients, rounds });
for (const step of cleanUps) await step();

const calls = Object.values(times).flat().length;
console.log(`${clients} clients, ${calls} calls in ${seconds.toFixed(1)} s: ${Math.round(calls / seconds)} a second`);
console.log(`${acknowledged} writes acknowledged, ${lost} lost, ${failed} calls failed`);
for (const [tool, taken] of Object.entries(times)) {
  taken.sort((a, b) => a - b);
  const at = (share) => taken[Math.floor(share * (taken.length - 1))].toFixed(1);
  console.log(`${tool.padEnd(16)} median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`);
}
process.exitCode = lost + failed > 0 ? 1 : 0;
