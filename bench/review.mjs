// Times the review page in Chromium: with a short history, a long one, and one very large change.
//   node bench/review.mjs      after scripts/test, which sets up tests/e2e and tests/judge
import { after, test } from "node:test";
import { note, openTab, startReview } from "../tests/e2e/review/support.mjs";
import { connect } from "../tests/e2e/support/client.mjs";
import { makeVault } from "../tests/e2e/support/vault.mjs";
import { launchChromium } from "../tests/judge/browser.mjs";

const MANY = 10_000;
const RUNS = 5;
const TEXT = "A line of an ordinary note, about as long as most are.\n".repeat(20);

// From the start of navigation until the timeline and the newest change's first diff are there.
async function timeToOpen(page) {
  const times = [];
  for (let run = 0; run < RUNS; ++run) {
    await page.evaluate(() => history.replaceState(null, "", location.pathname));
    await page.reload();
    times.push(await (await page.waitForFunction(() => document.querySelector(".row") && performance.now())).jsonValue());
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

// Not in the test's own hooks: after one that fails Node.js runs no more, and Chromium would keep it alive.
const browser = await launchChromium();
after(() => browser.close());

test("the review page", async (t) => {
  const vault = makeVault(t, { "Hub.md": TEXT });
  const agent = await connect(vault);
  const edit = (at) => agent.call("write_note", { target: note(`Notes/${at}.md`), content: `${TEXT}See [[Hub]].\n` });
  for (let at = 0; at < 100; ++at) await edit(at);
  const review = await startReview(vault);
  const page = await openTab(browser, vault, review.address);
  const short = await timeToOpen(page);
  const report = (what, time) => console.log(`${what}: ${time.toFixed(0)} ms, ${(time / short).toFixed(1)} times the first`);
  report("100 changes", short);

  await page.goto("data:,");
  for (let at = 100; at < MANY; at += 100) await Promise.all(Array.from({ length: 100 }, (_, step) => edit(at + step)));
  await page.goto(review.address);
  report(`${MANY} changes`, await timeToOpen(page));
  const started = performance.now();
  await review.ask("changes", { limit: 80, text: "no such words" });
  report("A filter that none of them fits", performance.now() - started);

  await agent.call("move_path", { source: "Hub.md", destination: "Centre.md" });
  report(`One change of ${MANY} files`, await timeToOpen(page));
});
