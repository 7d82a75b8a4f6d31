// A text's changes, with the words that went struck out beside those that came.
import { el } from "./dom.mjs";
/** @import { Hunk, Row } from "./types.mjs" */

const ROW_LOOKS = { "=": "kept", "-": "removed", "+": "added", "~": "edited" };

/** @param {Row} row */
function diffRow({ mark, line, runs }) {
  const text = el("div", { class: "text", dir: "auto" });
  for (const [kind, run] of runs) text.append(kind === "=" ? run : el(kind === "-" ? "del" : "ins", "", run));
  return el("div", { class: `row ${ROW_LOOKS[mark]}`, "data-line": String(line) }, text);
}

/**
 * @param {Hunk[]} hunks
 * @param {boolean} isProse
 */
export function diffView(hunks, isProse) {
  const view = el("div", isProse ? "diff" : "diff code");
  let section = "";
  for (const hunk of hunks) {
    const isHeadingInSight = hunk.rows.some((row) => row.mark === "=" && row.runs[0][1].replace(/^#+ /, "") === hunk.section);
    const part = el("div", "hunk", hunk.section !== section && !isHeadingInSight && el("div", "section", hunk.section));
    section = hunk.section;
    for (const row of hunk.rows) part.append(diffRow(row));
    view.append(part);
  }
  return view;
}
