// Why an undo cannot go ahead, file by file.
import { counted, el, failure, fill, loading, moreButton } from "./dom.mjs";
import { fileCard, pathLabel } from "./files.mjs";
import { ask } from "./server.mjs";
import { entryLink } from "./timeline.mjs";
/** @import { Obstacle } from "./types.mjs" */

const OBSTACLES_AT_ONCE = 5;

/** @param {Obstacle} obstacle */
function obstacleInWords({ state, later, since }) {
  if (state === "taken") return "Another file has this name now, so the earlier one cannot return. Rename or move that file first.";
  if (state === "emptied") return "It is no longer in the trash, so there is nothing to bring back.";
  if (state === "gone") return "It has been deleted since, or moved where it cannot be followed.";
  if (since && !since.hunks && !since.after && !since.binary) return "It is tied to another file that cannot be taken back.";
  const by = later.length > 0 ? "" : ", in Obsidian or another program";
  return `It has been edited since${by}. Undoing would lose or garble that later work.`;
}

/**
 * @param {string} id
 * @param {string} path
 */
function obstacleView(id, path) {
  const account = el("div", "", loading("Looking at the file"));
  ask("obstacle", { id, path }).then((obstacle) => {
    const { since, later } = obstacle;
    const card = since && (since.hunks || since.after) && fileCard(since);
    if (card) card.querySelector("header")?.replaceChildren(el("h3", "", "Since that change"));
    fill(account, [
      el("p", "", obstacleInWords(obstacle)),
      later.length > 0 && el("p", "", `${counted(later.length, "later change")} touched it, and can be undone first:`),
      ...later.slice(0, OBSTACLES_AT_ONCE).map(entryLink),
      card,
    ]);
  }, (fault) => fill(account, [failure(fault)]));
  return el("section", "obstacle", el("h3", "", pathLabel(path)), account);
}

/**
 * @param {string} id The change that cannot be taken back.
 * @param {string[]} paths
 */
export function conflictView(id, paths) {
  const view = el("div", "obstacles");
  /** @param {string[]} rest */
  function append(rest) {
    view.append(...rest.slice(0, OBSTACLES_AT_ONCE).map((path) => obstacleView(id, path)));
    const later = rest.slice(OBSTACLES_AT_ONCE);
    if (later.length > 0) view.append(moreButton("More files in conflict", async () => append(later)));
  }
  append(paths);
  return view;
}
