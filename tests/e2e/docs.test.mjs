// The docs tell the truth: their console examples run, and their links lead somewhere.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { binary, makeVault, root } from "./support/vault.mjs";

const pages = ["README.md", ...fs.readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];
const textOf = (page) => fs.readFileSync(path.join(root, page), "utf8");

// In a console block, a line "$ command" is followed by its output, where "..." stands for any text.
function examples(page) {
  const blocks = [...textOf(page).matchAll(/^```console\n([^]*?)^```$/gm)].map((match) => match[1]);
  return blocks.flatMap((block) => block.split(/^\$ /m).slice(1)).map((example) => {
    const [, command, output] = /^((?:.*\\\n)*.*)\n([^]*)$/.exec(example);
    const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return { command, output: new RegExp(`^${output.split(/\.\.\.\n?/).map(literal).join("[^]*")}$`) };
  });
}

for (const page of pages.filter((name) => examples(name).length)) {
  test(`the examples of ${page} run`, (t) => {
    const vault = makeVault(t, path.join(root, "fixtures/vault"));
    const env = { ...vault.env, PATH: `${path.dirname(binary)}:${process.env.PATH}`, OBSIDIAN_VAULT_PATH: vault.path };
    for (const { command, output } of examples(page)) {
      const run = spawnSync("bash", ["-c", command], { env, cwd: vault.scratch, encoding: "utf8" });
      assert.match(run.stdout + run.stderr, output, `${command}\n${run.stdout}${run.stderr}`);
    }
  });
}

test("every link in the docs leads to a file, and the README lists every page", () => {
  const reached = new Set();
  for (const page of pages) {
    const prose = textOf(page).replace(/^```[^]*?^```$/gm, "").replace(/`[^`]*`/g, "");
    for (const [, target] of prose.matchAll(/\]\((?!\w+:|#)([^)#]+)/g)) {
      const file = path.join(path.dirname(page), decodeURI(target));
      assert.ok(fs.existsSync(path.join(root, file)), `${page} links to ${target}`);
      if (page === "README.md") reached.add(file);
    }
  }
  assert.deepEqual(pages.slice(1).filter((page) => !reached.has(page)), []);
});
