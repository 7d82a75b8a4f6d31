// The review page, in Chromium, beside an agent that works through another process.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchChromium } from "../judge/browser.mjs";
import { diffLines, note, openTab, pictures, reword, startReview } from "./review/support.mjs";
import { YES, connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const PLAN = "# Plan\n\nSow the leeks in March.\n\n## Water\n\nUse the old barrel.\n";

async function setUp(t, files = { "Plan.md": PLAN }, args = []) {
  const vault = makeVault(t, files);
  const agent = await connect(vault, { name: "gardener", args: ["--enable-delete"], answer: YES });
  const review = await startReview(vault, ["--no-open", ...args]);
  return { vault, agent, review, open: (hash = "", options) => openTab(browser, vault, review.address + hash, options) };
}

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const heading = (scope, name) => scope.getByRole("heading", { name, exact: true }).waitFor();
async function assertListed(page, titles) {
  const listed = () => [...document.querySelectorAll(".timeline .title")].map((title) => title.textContent);
  await page.waitForFunction((count) => document.querySelectorAll(".timeline .title").length === count, titles.length);
  assert.deepEqual(await page.evaluate(listed), titles);
}

test("a change arrives, is read by its words, and is undone and redone after a preview", async (t) => {
  const { vault, agent, open } = await setUp(t);
  const page = await open();
  await heading(page, "No changes yet");
  await page.getByText("Live", { exact: true }).waitFor();
  await reword(agent, "Plan.md", "leeks in March", "onions in March");
  assert.deepEqual(await diffLines(page), ["# Plan", "", "Sow the [-leeks-]{+onions+} in March.", "", "## Water"]);
  await heading(page, "gardener");

  await press(page, "Undo…");
  const dialog = page.getByRole("dialog");
  assert.equal((await diffLines(dialog))[2], "Sow the [-onions-]{+leeks+} in March.");
  assert.equal(vault.read("Plan.md"), PLAN.replace("leeks", "onions"));
  await press(dialog, "Undo");
  await page.getByText("This change has been undone.").waitFor();
  assert.equal(vault.read("Plan.md"), PLAN);
  await assertListed(page, ["Undid a change", "Edited Plan"]);

  await press(page.locator(".detail"), "Redo…");
  await press(dialog, "Redo");
  await page.getByText("Redone.").waitFor();
  assert.equal(vault.read("Plan.md"), PLAN.replace("leeks", "onions"));
});

test("a move shows from, to and the references that followed; filters find it", async (t) => {
  const { vault, agent, open } = await setUp(t, { "Plan.md": PLAN, "Home.md": "Intro\nSee [[Plan#Water]] now.\nEnd\n" });
  const other = await connect(vault, { name: "cook" });
  await agent.call("append_to_note", { target: note("Plan.md"), content: `${"Wait. ".repeat(20)}Mulch the Ölbaum.` });
  await other.call("write_note", { target: note("Soup.md"), content: "Boil.\n" });
  await agent.call("move_path", { source: "Plan.md", destination: "Garden/Year.md" });
  const page = await open();
  await assertListed(page, ["Moved Plan to Year", "Edited Plan", "Created Soup"]);
  assert.deepEqual(await page.locator(".sitting h2").allTextContents(), ["gardener", "cook"]);
  assert.deepEqual(await diffLines(page), ["See [[[-Plan-]{+Year+}#Water]] now."]);
  assert.deepEqual(await page.locator(".route .path").allTextContents(), ["Plan.md", "Garden/Year.md"]);
  await heading(page, "References followed in 1 file");

  await press(page, "All changes to Garden/Year.md");
  await assertListed(page, ["Moved Plan to Year", "Edited Plan"]);
  await page.getByRole("searchbox").fill("ölBAUM");
  await assertListed(page, ["Edited Plan"]);
  await page.getByRole("searchbox").fill("barrel"); // in the note, but in no changed line
  await heading(page, "Nothing matches");
  await press(page, "Clear the filter");
  await assertListed(page, ["Moved Plan to Year", "Edited Plan", "Created Soup"]);
});

test("a drawing and a canvas are pictures before and after, which zoom together", async (t) => {
  const { agent, open } = await setUp(t);
  for (const path of ["Flow.excalidraw.md", "Flow.canvas"]) {
    await agent.call("create_drawing", { path, nodes: [{ id: "a", label: "Roof" }] });
    const { changeId } = await agent.call("add_to_drawing", { path, nodes: [{ id: "b", label: "Barrel" }], edges: [{ from: "a", to: "b" }] });
    const page = await open(`#change=${changeId}`);
    const seen = (await pictures(page)).map(({ alt, source }) => [alt, source.includes("Roof"), source.includes("Barrel")]);
    assert.deepEqual(seen, [[`${path}, before`, true, false], [`${path}, after`, true, true]]);
    assert.deepEqual((await page.locator(".items li.added bdi").allTextContents()).sort(), ["Barrel", "Roof → Barrel"]);
    assert.equal(await page.locator(".mark.added").count(), 1);
    assert.equal(await page.locator(".row").count(), 0);

    const widths = () => page.locator(".stage img").evaluateAll((images) => images.map((image) => parseFloat(image.style.width)));
    await page.locator(".stage").first().click();
    const fitted = await widths();
    await page.keyboard.press("+");
    assert.deepEqual((await widths()).map((width, at) => (width / fitted[at]).toFixed(2)), ["1.40", "1.40"]);
  }
});

test("a conflict is explained, and the other files can still be undone", async (t) => {
  const { vault, agent, open } = await setUp(t, { "Plan.md": PLAN, "List.md": "Buy leeks.\n" });
  const step = (path) => ({ tool: "obsidian_replace_in_note", arguments: { target: note(path), replacements: [{ search: "leeks", replace: "onions" }] } });
  await agent.call("apply_batch", { operations: [step("Plan.md"), step("List.md")] });
  vault.write("Plan.md", PLAN.replace("leeks", "shallots"));
  const page = await open();
  await press(page, "Undo…");
  const dialog = page.getByRole("dialog");
  await heading(dialog, "There is a conflict");
  await dialog.getByText("edited since, in Obsidian or another program").waitFor();
  assert.equal((await diffLines(dialog))[2], "Sow the [-onions-]{+shallots+} in March.");

  await press(dialog, "Undo the other files…");
  await dialog.getByText("Left as it is, because of a conflict: Plan.md.").waitFor();
  await press(dialog, "Undo");
  await page.getByText("Partly undone").waitFor();
  assert.deepEqual([vault.read("Plan.md"), vault.read("List.md")], [PLAN.replace("leeks", "shallots"), "Buy leeks.\n"]);
});

test("undoing back to a change takes back only what was previewed", async (t) => {
  const { vault, agent, open } = await setUp(t);
  const { changeId } = await reword(agent, "Plan.md", "leeks", "onions");
  await reword(agent, "Plan.md", "onions", "peas");
  const page = await open(`#change=${changeId}`);
  await press(page, "Undo…");
  const dialog = page.getByRole("dialog");
  await dialog.getByText("1 later change touched it").waitFor();
  await press(dialog, "Undo later changes too…");
  await heading(dialog, "Undo 2 changes?");
  await agent.call("write_note", { target: note("New.md"), content: "Unseen.\n" });
  await press(dialog, "Undo 2 changes");
  await dialog.getByText("A new change arrived").waitFor();
  assert.ok(vault.exists("New.md"));
  await press(dialog, "Undo 3 changes");
  await dialog.waitFor({ state: "detached" });
  assert.deepEqual(vault.snapshot(), { "Plan.md": Buffer.from(PLAN) });
});

test("a deleted note is shown, comes back, and is not deleted again without a yes", async (t) => {
  const { vault, agent, open } = await setUp(t, { "Old.md": "Keep me.\n" }, ["--enable-delete"]);
  await agent.call("delete_note", { target: note("Old.md") });
  const page = await open();
  assert.deepEqual(await diffLines(page), ["[-Keep me.-]"]);
  const dialog = page.getByRole("dialog");
  await press(page, "Undo…");
  await press(dialog, "Undo");
  await page.getByText("This change has been undone.").waitFor();
  await press(page.locator(".detail"), "Redo…");
  await press(dialog, "Redo");
  await dialog.getByText('Delete "Old.md"').waitFor();
  assert.equal(vault.read("Old.md"), "Keep me.\n");
  await press(dialog, "Delete");
  await dialog.waitFor({ state: "detached" });
  assert.ok(!vault.exists("Old.md"));
});

test("a note full of HTML and script is only text, wherever it appears", async (t) => {
  const { vault, open } = await setUp(t);
  const lines = ["[a](javascript:alert(3)) [[<iframe>]] &lt;", "<script>alert(1)</script>", '<img src="x" onerror="alert(2)">', "</div><style>*{display:none}</style>"];
  const agent = await connect(vault, { name: "<marquee>client" });
  const path = "<img src=x onerror=alert(4)> & more.md";
  vault.write(path, "");
  await agent.call("append_to_note", { target: note(path), content: lines.join("\n") });
  const page = await open();
  assert.deepEqual(await diffLines(page), lines.map((line) => `{+${line}+}`));
  await heading(page, "<marquee>client");
  await heading(page, `Edited ${path.slice(0, -3)}`);
  await page.getByRole("link", { name: "Health" }).click();
  await page.locator(".findings").getByText("[[<iframe>]]").waitFor();
  assert.equal(await page.locator("body :is(script, img, iframe, style, marquee)").count(), 0);
});

test("health gives each finding's place and a link into Obsidian", async (t) => {
  const { vault, open } = await setUp(t, { "A & B/Home.md": "# Home\n\nSee [[Plann]].\n", "Plan.md": "[[Home]]\n" });
  const page = await open("#health=all");
  const finding = page.locator(".findings li");
  assert.equal(await finding.locator("h3").textContent(), "A & B/Home.mdline 3");
  assert.equal(await finding.locator("code").textContent(), "Plan.md");
  assert.equal(await finding.getByRole("link").getAttribute("href"), "obsidian://open?vault=vault&file=A%20%26%20B%2FHome.md");
  await page.getByRole("link", { name: "Notes without backlinks" }).click();
  await heading(page, "Plan.md");
  vault.write("A & B/Home.md", "See [[Plan]].\n");
  await press(page, "Check again");
  await heading(page, "All is well");
});

test("the keyboard alone reaches an undo, and a phone shows one pane at a time", async (t) => {
  const { vault, agent, open } = await setUp(t);
  await agent.call("write_note", { target: note(`${"Long".repeat(40)}.md`), content: "x".repeat(500) });
  await reword(agent, "Plan.md", "old", "new");
  const page = await open();
  await heading(page.locator(".detail"), "Edited Plan");
  await page.keyboard.press("j");
  await heading(page.locator(".detail"), `Created ${"Long".repeat(40)}`);
  await page.keyboard.press("ArrowUp");
  await heading(page.locator(".detail"), "Edited Plan");
  await page.keyboard.press("u");
  await diffLines(page.getByRole("dialog"));
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByText("This change has been undone.").waitFor();
  assert.equal(vault.read("Plan.md"), PLAN);

  const phone = await open("", { viewport: { width: 360, height: 700 }, colorScheme: "dark", hasTouch: true });
  const overflows = () => phone.evaluate(() => [document.documentElement, ...document.querySelectorAll("main, .sittings")].some((pane) => pane.scrollWidth > pane.clientWidth));
  await phone.getByRole("link", { name: /^Created Long/ }).tap();
  await diffLines(phone);
  assert.deepEqual([await phone.locator(".timeline").isVisible(), await overflows()], [false, false]);
  await phone.locator(".back").tap();
  await phone.locator(".timeline").waitFor();
  assert.deepEqual([await phone.locator(".detail").isVisible(), await overflows()], [false, false]);
  const ground = () => phone.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await ground(), "rgb(23, 22, 26)");
  await press(phone, "Switch between light and dark");
  assert.equal(await ground(), "rgb(247, 246, 243)");
});

test("many changes, many files and a long note each come a part at a time", async (t) => {
  const { vault, agent, open } = await setUp(t, { "Plan.md": "" });
  await Promise.all(Array.from({ length: 100 }, (_, at) => agent.call("append_to_note", { target: note("Plan.md"), content: `${at}\n` })));
  for (let at = 0; at < 1000; ++at) vault.write(`Many/${at}.txt`, "");
  const long = await agent.call("write_note", { target: note("Long.md"), content: "A line.\n".repeat(1000) });
  await agent.call("move_path", { source: "Many", destination: "Lots" });
  const page = await open();
  await heading(page.locator(".detail"), "Moved Many to Lots");
  assert.deepEqual([await page.locator(".entry").count(), await page.locator(".file").count()], [80, 60]);
  await page.locator(".entry").last().scrollIntoViewIfNeeded();
  await page.locator(".entry").nth(101).waitFor();
  await page.locator(".detail .more").scrollIntoViewIfNeeded();
  await page.getByRole("button", { name: "880 more files" }).waitFor();

  await page.locator(`[data-id="${long.changeId}"]`).click();
  assert.equal((await diffLines(page)).length, 300);
  await press(page, "Show all of it");
  await page.locator(".row").nth(999).waitFor();
});

test("of several vaults, each shows and undoes only its own changes", async (t) => {
  const [home, work] = [makeVault(t, { "Plan.md": PLAN }), makeVault(t, { "Plan.md": PLAN })];
  const { changeId } = await reword(await connect(work, { env: home.env }), "Plan.md", "old", "new");
  const review = await startReview({ ...home, path: `--vault=home=${home.path}` }, ["--no-open", `--vault=work=${work.path}`]);
  assert.equal((await review.ask("undo", { id: changeId })).error.data.reason, "change_missing");
  const page = await openTab(browser, home, review.address);
  await heading(page, "No changes yet");
  await page.getByRole("combobox").selectOption("work");
  await press(page, "Undo…");
  await press(page.getByRole("dialog"), "Undo");
  await page.getByText("This change has been undone.").waitFor();
  assert.equal(work.read("Plan.md"), PLAN);
});

test("a read-only page offers no undo, and says so when its server has gone", async (t) => {
  const { agent, review, open } = await setUp(t, undefined, ["--read-only"]);
  const { changeId } = await reword(agent, "Plan.md", "old", "new");
  const page = await open("#change=0663ed2a09fb401d78");
  await heading(page, "This change is not in the history");
  await page.locator(".entry").click();
  await diffLines(page);
  assert.equal(await page.getByRole("button", { name: /Undo/ }).count(), 0);
  assert.match((await review.ask("undo", { id: changeId })).error.message, /switched off/);
  assert.equal(await review.stop(), 0);
  await page.getByText("Disconnected").waitFor();
  await page.getByRole("link", { name: "Health" }).click();
  await page.getByRole("alert").getByText("vaultcarver does not answer.").waitFor();
});
