// The inline viewer of MCP Apps, under the extension's own host bridge and schemas.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { McpUiResourceMetaSchema, McpUiToolMetaSchema, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps";
import { launchChromium } from "../judge/browser.mjs";
import { openChat } from "./review/chat.mjs";
import { APPS, diffLines, note, pictures } from "./review/support.mjs";
import { ERAS, connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const FILES = { "Plan.md": "Sow the leeks.\n" };
const EDIT = { target: note("Plan.md"), replacements: [{ search: "leeks", replace: "<img src=x onerror=alert(1)>" }], dryRun: true };
const DRAWING = { path: "Flow.excalidraw.md", mermaid: "flowchart LR\nRoof-->Gutter-->Barrel" };
const withoutMeta = (holder) => ({ ...holder, _meta: undefined });

for (const era of ERAS) {
  test(`${era}: only a client with the extension hears of the viewer, and the model sees no difference`, async (t) => {
    const vault = makeVault(t, FILES);
    const other = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/uri-list"] } };
    const [app, ...plain] = await Promise.all([APPS, undefined, other].map((extensions) => connect(vault, { era, extensions })));
    await app.call("create_drawing", DRAWING);
    const linked = app.tools.filter((tool) => tool._meta);
    const shows = (tool) => tool.inputSchema.properties.dryRun || tool.name === "obsidian_preview_drawing";
    assert.deepEqual(linked, app.tools.filter(shows));
    const bytes = Buffer.byteLength(JSON.stringify(await app.client.listTools()));
    assert.ok(bytes < 56_000, `tools/list has ${bytes} bytes`);

    const { resourceUri } = McpUiToolMetaSchema.parse(linked[0]._meta.ui);
    const [resource] = (await app.client.readResource({ uri: resourceUri })).contents;
    assert.equal(resource.mimeType, RESOURCE_MIME_TYPE);
    assert.deepEqual(McpUiResourceMetaSchema.parse(resource._meta.ui), resource._meta.ui);

    for (const client of plain) {
      assert.doesNotMatch(JSON.stringify([client.tools, client.client.getServerCapabilities(), await client.client.listResources()]), /ui:|\/ui"/);
      for (const [tool, given] of [["replace_in_note", EDIT], ["preview_drawing", { path: DRAWING.path }]]) {
        const [seen, unseen] = [await app.result(tool, given), await client.result(tool, given)];
        assert.deepEqual(withoutMeta(seen), withoutMeta(unseen));
        assert.deepEqual([seen, unseen].map((result) => Boolean(result._meta?.["vaultcarver/view"])), [true, false]);
      }
    }
  });
}

test("a dry run is the page's diff, in the host's theme and at the size that it reports", async (t) => {
  const vault = makeVault(t, FILES);
  const { page, show } = await openChat(t, browser, vault, await connect(vault, { extensions: APPS }));
  const styles = { variables: { "--color-background-primary": "light-dark(rgb(1, 2, 3), rgb(4, 5, 6))" } };
  const viewer = await show("replace_in_note", EDIT, { context: { theme: "dark", styles } });
  assert.deepEqual(await diffLines(viewer), ["Sow the [-leeks-]{+<img src=x onerror=alert(1)>+}."]);
  assert.equal(await viewer.locator("img").count(), 0);
  assert.equal(vault.read("Plan.md"), FILES["Plan.md"]);
  const height = await viewer.locator(".frame").evaluate((frame) => Math.ceil(frame.getBoundingClientRect().height));
  await page.waitForFunction((wanted) => document.querySelector("iframe").clientHeight === wanted, height);

  const paper = () => viewer.locator(".file").evaluate((card) => getComputedStyle(card).backgroundColor);
  assert.equal(await paper(), "rgb(4, 5, 6)");
  await page.evaluate(() => window.bridge.sendHostContextChange({ theme: "light" }));
  await viewer.locator('[data-theme="light"]').waitFor();
  assert.equal(await paper(), "rgb(1, 2, 3)");
  assert.deepEqual(await page.evaluate(() => window.bridge.teardownResource({})), {});

  await (await show("replace_in_note", EDIT, { alter: withoutMeta })).getByText("-Sow the leeks.").waitFor();
  await (await show("replace_in_note", { ...EDIT, target: note("Gone.md") })).getByText("Gone.md").waitFor();
  await (await show("replace_in_note", { ...EDIT, dryRun: false })).getByText("Changed Plan.md").waitFor();
  await (await show("replace_in_note", EDIT)).getByText("nothing would change").waitFor();
});

test("a preview pans and zooms, and a drawing's dry run is its pictures", async (t) => {
  const vault = makeVault(t);
  const agent = await connect(vault, { extensions: APPS });
  await agent.call("create_drawing", DRAWING);
  const { page, show } = await openChat(t, browser, vault, agent);
  const { path } = DRAWING;
  const viewer = await show("preview_drawing", { path }, { context: { availableDisplayModes: ["inline", "fullscreen"] } });
  assert.deepEqual((await pictures(viewer)).map(({ type, source }) => [type, source.includes("Gutter")]), [["data:image/svg+xml", true]]);
  await page.waitForFunction(() => document.querySelector("iframe").clientHeight > 200);
  await viewer.locator(".stage").click();
  const place = () => viewer.locator(".stage img").boundingBox();
  const fitted = await place();
  await viewer.locator(".stage").dblclick();
  const zoomed = await place();
  assert.equal((zoomed.width / fitted.width).toFixed(2), "2.00");
  await page.mouse.move(300, 120);
  await page.mouse.down();
  await page.mouse.move(360, 120);
  await page.mouse.up();
  assert.equal(Math.round((await place()).x - zoomed.x), 60);
  await viewer.getByRole("button", { name: "Fit" }).click();
  assert.deepEqual(await place(), fitted);
  await viewer.getByRole("button", { name: "Full screen" }).click();
  await page.waitForFunction(() => window.displayMode === "fullscreen");

  const bare = await show("preview_drawing", { path }, { alter: withoutMeta });
  assert.deepEqual((await pictures(bare)).map(({ type }) => type), ["data:image/png"]);
  const change = await show("update_drawing", { path, nodes: [{ id: "Barrel", label: "Tank" }], dryRun: true });
  assert.deepEqual((await pictures(change)).map(({ source }) => source.includes(">Tank<")), [false, true]);
  assert.deepEqual(await change.locator(".items .edited :is(del, ins)").allTextContents(), ["Barrel", "Tank"]);
});
