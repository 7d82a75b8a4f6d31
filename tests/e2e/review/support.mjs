// `vaultcarver review` on a scratch vault, and its page in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import { binary } from "../support/vault.mjs";

export const APPS = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
export const PATIENCE_MS = 300_000;

export const note = (path) => ({ type: "path", path });
export const reword = (agent, path, search, replace, more) =>
  agent.call("replace_in_note", { target: note(path), replacements: [{ search, replace }], ...more });

export async function startReview(vault, args = ["--no-open"], env = {}) {
  const child = spawn(binary, ["review", vault.path, ...args], { env: { ...vault.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "close").then(([code, signal]) => code ?? signal);
  const stop = () => (child.kill("SIGTERM"), exited);
  vault.beforeRemoval(stop);
  const { value: address } = await readline.createInterface(child.stdout)[Symbol.asyncIterator]().next();
  assert.match(address ?? "nothing", /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const ask = async (name, given = {}) => (await fetch(address + name, { method: "POST", body: JSON.stringify(given) })).json();
  return { address, stop, ask };
}

// A tab that fails its test on a script error, a breach of its content policy or a request elsewhere.
export async function openTab(browser, vault, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en-GB", reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("dialog", (dialog) => (faults.push(dialog.message()), dialog.dismiss()));
  page.on("request", (request) => request.url().startsWith(new URL(address).origin) || faults.push(request.url()));
  vault.beforeRemoval(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

// The lines of the diffs inside `scope`, with [-what went-] and {+what came+}.
export async function diffLines(scope) {
  await scope.locator(".row").first().waitFor();
  const marked = (node) => ({ DEL: `[-${node.textContent}-]`, INS: `{+${node.textContent}+}` })[node.nodeName] ?? node.textContent;
  const rows = await scope.locator(".row .text").evaluateAll((texts) =>
    texts.map((text) => [...text.childNodes].map(({ nodeName, textContent }) => ({ nodeName, textContent }))));
  return rows.map((nodes) => nodes.map(marked).join(""));
}

// Each picture inside `scope`, once the browser has decoded it.
export async function pictures(scope) {
  await scope.locator(".stage img").first().waitFor();
  return scope.locator(".stage img").evaluateAll((images) =>
    Promise.all(images.map(async (image) => {
      await image.decode();
      return { alt: image.alt, type: image.src.split(";")[0], source: atob(image.src.split(",")[1]) };
    })));
}
