// A page that plays the chat, in which a tool's call is shown as a host would show it.
import path from "node:path";
import { bundleScript } from "../../judge/browser.mjs";
import { serveLocally } from "../support/http.mjs";
import { root } from "../support/vault.mjs";
import { openTab } from "./support.mjs";

let hostScript;

export async function openChat(t, browser, vault, agent) {
  hostScript ??= (await bundleScript({ entryPoints: [path.join(root, "tests/e2e/review/host.mjs")], write: false })).outputFiles[0].text;
  const origin = await serveLocally(t, (request, response) => {
    const isScript = request.url === "/host.js";
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? hostScript : '<!doctype html><script type="module" src="/host.js"></script><body>');
  });
  const page = await openTab(browser, vault, `${origin}/`);
  // Gives the viewer's frame. `alter` stands for a host that passes on less than it got.
  async function show(tool, given, { context = {}, alter = (result) => result } = {}) {
    const { resourceUri } = agent.tools.find(({ name }) => name === `obsidian_${tool}`)._meta.ui;
    const { contents } = await agent.client.readResource({ uri: resourceUri });
    await page.evaluate(([html, hostContext]) => window.embed(html, hostContext), [contents[0].text, context]);
    await page.evaluate((input) => window.bridge.sendToolInput({ arguments: input }), given);
    await page.evaluate((result) => window.bridge.sendToolResult(result), alter(await agent.result(tool, given)));
    return page.frameLocator("iframe");
  }
  return { page, show };
}
