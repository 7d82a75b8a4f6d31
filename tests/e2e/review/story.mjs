// An afternoon's work on the sample vault. Run by itself, it saves the README's picture of the page.
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../judge/browser.mjs";
import { connect } from "../support/client.mjs";
import { makeVault, root } from "../support/vault.mjs";
import { note, openTab, pictures, startReview } from "./support.mjs";

const PROJECT = "Projects/Rainwater system.md";
const DRAWING = "Projects/Water flow.excalidraw.md";

export async function playStory(t) {
  const vault = makeVault(t, path.join(root, "fixtures/vault"));
  const [chat, coder] = await Promise.all(["claude-ai", "cursor"].map((name) => connect(vault, { name })));
  await coder.call("rename", { kind: "tag", from: "garden", to: "allotment" });
  await coder.call("move_path", { source: "Garden/Compost.md", destination: "Soil/Compost heap.md" });
  await coder.call("write_note", { target: note("Kitchen/Bean stew.md"), content: "# Bean stew\n\nUses up the [[Runer beans]].\n" });
  await chat.call("create_drawing", { path: DRAWING, mermaid: "flowchart TD\nroof[Shed roof]-->filter[Leaf filter]-->barrel[Barrel]-->beans[Runner beans]" });
  await chat.call("append_to_note", { target: note("Daily/2026-04-04.md"), content: "- Ordered a second barrel\n" });
  await chat.call("manage_frontmatter", { target: note(PROJECT), operation: "set", key: "deadline", value: "2026-05-30" });
  const replacements = [["two linked barrels on blocks", "one large tank on sleepers"], ["the thirstiest bed", "the thirstiest bed, and on to the leeks"]];
  const step = (tool, given) => ({ tool: `obsidian_${tool}`, arguments: given });
  await chat.call("apply_batch", {
    operations: [
      step("replace_in_note", { target: note(PROJECT), replacements: replacements.map(([search, replace]) => ({ search, replace })) }),
      step("update_drawing", { path: DRAWING, nodes: [{ id: "barrel", label: "Tank" }] }),
      step("add_to_drawing", { path: DRAWING, nodes: [{ id: "leeks", label: "Leeks" }], edges: [{ from: "barrel", to: "leeks" }] }),
    ],
  });
  return { vault, chat, review: await startReview(vault, ["--no-open"], { OBSIDIAN_VAULT_NAME: "Allotment" }) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  test("docs/review.png", async (t) => {
    const { vault, review } = await playStory(t);
    const browser = await launchChromium();
    t.after(() => browser.close());
    const page = await openTab(browser, vault, review.address, { viewport: { width: 1280, height: 990 }, deviceScaleFactor: 1.5 });
    await pictures(page);
    await page.screenshot({ path: path.join(root, "docs/review.png") });
  });
}
