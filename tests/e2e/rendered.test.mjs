// get_note as `rendered`, as a client meets it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "./support/client.mjs";
import { makeVault } from "./support/vault.mjs";

const FILES = {
  "Dune.md": "---\ntags: [book]\n---\npages:: 412\n\n## Plan\n- [ ] reread\n",
  "Books.base": 'filters: file.hasTag("book")\nviews:\n  - {type: table, name: All, order: [file.name]}\n',
  "Board.canvas": JSON.stringify({ nodes: [{ id: "a", type: "text", text: "![[Dune]]" }] }),
  "Home.md":
    "`= [[Dune]].pages` pages\n\n![[Dune#Plan]]\n\n![[Books.base]]\n\n" +
    "~~~dataview\nLIST pages FROM #book\n~~~\n\n~~~tasks\nnot done\nhide backlink\n~~~\n\n~~~dataview\nLIST FROM Books\n~~~\n",
};
const BOOKS = "| file name |\n| --- |\n| Dune |\n\n(1 result)";

test("a rendered note shows its queries and embeds, and names what it cannot", async (t) => {
  const { call } = await connect(makeVault(t, FILES));
  const read = async (target, rest) => (await call("get_note", { target, format: "rendered", ...rest })).result;
  const { content, notice } = await read("Home.md");
  assert.equal(
    content,
    `412 pages\n\n## Plan\n- [ ] reread\n\n${BOOKS}\n\n- [[Dune.md|Dune]]: 412\n\n(1 result)\n\n` +
      "- [ ] reread\n\n(1 result)\n\n~~~dataview\nLIST FROM Books\n~~~\n",
  );
  assert.match(notice, /^"~~~dataview" on line 16 stays as written\. Line 17, column 11/);
  assert.equal((await read("Books.base")).content, BOOKS);
  assert.equal((await read("Board.canvas")).content, FILES["Board.canvas"]);

  let paged = "";
  for (let startLine = 1; startLine; ) {
    const page = await read("Home.md", { startLine, maxChars: 60 });
    assert.ok(page.content.length <= 60);
    paged += page.content;
    startLine = page.nextLine;
  }
  assert.equal(paged, content);
});
