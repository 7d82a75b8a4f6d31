// How a change and its time are put to a person.
import { counted } from "./dom.mjs";
import { ACTION_WORDS, folderOf } from "./files.mjs";
/** @import { IconName } from "./dom.mjs" */
/** @import { Entry } from "./types.mjs" */

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const CALENDAR = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short" });

/** @param {number} time */
export const clockOf = (time) => CLOCK.format(time);

/** @param {number} time */
export function dayOf(time) {
  const midnight = (/** @type {number} */ at) => new Date(at).setHours(0, 0, 0, 0);
  return ["Today", "Yesterday"][Math.round((midnight(Date.now()) - midnight(time)) / 86_400_000)] ?? CALENDAR.format(time);
}

/** @param {Entry} entry */
export const clientOf = ({ client }) => (client === "review page" ? "You, on this page" : client || "Unnamed client");

/** @param {string} path */
const titleOf = (path) => path.slice(folderOf(path).length).replace(/(?<=.)(\.excalidraw)?(\.md|\.canvas)?$/i, "");

/** @param {string} path */
const folderInWords = (path) => folderOf(path).slice(0, -1) || "the vault’s root";

/**
 * @param {Entry} entry
 * @returns {{ sign: IconName, title: string, aside: string }}
 */
export function describe({ lead, summary, tool, fileCount, followedCount, undoCount }) {
  if (!lead) return { sign: "modified", title: summary, aside: "" };
  const name = titleOf(lead.path);
  const others = fileCount - followedCount - 1;
  const andOthers = (/** @type {number} */ count) => (count > 0 ? `${name} and ${counted(count, "other")}` : name);
  const followers = followedCount > 0 ? `references in ${counted(followedCount, "file")}` : "";
  if (undoCount > 0) {
    return { sign: "undo", title: `Undid ${undoCount === 1 ? "a change" : counted(undoCount, "change")}`, aside: andOthers(fileCount - 1) };
  }
  // Only the summary knows the name of a tag, a heading or a whole folder.
  const [, what, from, to] = /^(?:Rename|Move) (the \w+ )?"(.+?)" to "(.+?)"/.exec(summary) ?? [];
  if (from && (what || others > 0)) {
    const title = `${tool === "obsidian_rename" ? "Renamed" : "Moved"} ${what ?? ""}${from} to ${to}`;
    return { sign: "moved", title, aside: counted(fileCount, "file") };
  }
  if (lead.from && others === 0) {
    const stays = folderOf(lead.from) === folderOf(lead.path);
    const isRenamed = titleOf(lead.from) !== name;
    const title = isRenamed ? `${stays ? "Renamed" : "Moved"} ${titleOf(lead.from)} to ${name}` : `Moved ${name}`;
    return { sign: "moved", title, aside: [!stays && `To ${folderInWords(lead.path)}`, followers].filter(Boolean).join(" · ") };
  }
  const isDrawing = /drawing|draw_notes/.test(tool) || /\.(canvas|excalidraw(\.md)?)$/i.test(lead.path);
  const excerpt = !isDrawing && /“(.*?)”/.exec(summary)?.[1];
  return {
    sign: lead.action === "deleted" ? "deleted" : isDrawing ? "drawing" : others > 0 ? "several" : lead.action,
    title: `${others > 0 && lead.action !== "modified" ? "Changed" : ACTION_WORDS[lead.action]} ${andOthers(others)}`,
    aside: excerpt || followers || `In ${folderInWords(lead.path)}`,
  };
}
