// The files of a change, one card each.
import { diffView } from "./diff.mjs";
import { counted, el, icon, moreButton } from "./dom.mjs";
import { pictureView } from "./pictures.mjs";
/** @import { Child } from "./dom.mjs" */
/** @import { ChangeView, FileView, Viewing } from "./types.mjs" */

/**
 * @typedef {object} FileOptions
 * @property {(viewing: Viewing) => Promise<ChangeView>} [load] Without it, the view is all there is.
 * @property {boolean} [eager] Loads on as the reader scrolls.
 * @property {(file: FileView) => Child[]} [actions]
 */

export const ACTION_WORDS = { created: "Created", modified: "Edited", moved: "Moved", deleted: "Deleted", restored: "Restored" };

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export function pathLabel(path) {
  const folder = folderOf(path);
  return el("span", "path", el("span", "folder", folder), el("bdi", "", path.slice(folder.length)));
}

/** @param {number} bytes */
function sizeInWords(bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {FileView} file */
function drawingParts(file) {
  const { items = [], itemCount = 0, movedCount = 0 } = file;
  const sides = /** @type {const} */ (["before", "after"]).flatMap((side) => {
    const picture = file[side];
    const marks = items.flatMap((item) => (item[side] ? { box: item[side], look: item.change } : []));
    const caption = file.before && file.after ? { before: "Before", after: "After" }[side] : "";
    return picture ? { picture, marks, caption, alt: `${file.path}, ${side}` } : [];
  });
  const named = items.slice(0, 24).map(({ change, label, was }) =>
    el("li", change, el("b", "", change), was ? el("span", "", el("del", "", was), " ", el("ins", "", label)) : el("bdi", "", label)));
  if (itemCount > named.length) named.push(el("li", "", `${itemCount - named.length} more`));
  if (movedCount > 0) named.push(el("li", "", `${counted(movedCount, "item")} moved or resized`));
  return [sides.length > 0 && pictureView(sides), named.length > 0 && el("ul", "items", ...named)];
}

/**
 * For a file that has neither words nor pictures to show.
 * @param {FileView} file
 */
function plainAccount({ action, kind, binary, bytesBefore, bytesAfter }) {
  const sizes = [bytesBefore, bytesAfter].filter((size) => size !== undefined);
  if (binary) return `Not text: ${sizes.map(sizeInWords).join(" → ")}.`;
  if (sizes.length === 2) return "The words are the same. Only line endings or the encoding differ.";
  if (sizes.length === 1) return "An empty file.";
  return kind || action === "moved" || action === "restored" ? "" : "Its contents are not to hand.";
}

/**
 * @param {FileView} file
 * @param {{ actions?: Child[], loadWhole?: () => Promise<FileView> }} options
 * @returns {HTMLElement}
 */
export function fileCard(file, { actions = [], loadWhole } = {}) {
  const route = file.from
    ? el("h3", "route", el("span", "from", pathLabel(file.from)), el("span", { role: "img", "aria-label": "to" }, icon("moved")), pathLabel(file.path))
    : el("h3", "", pathLabel(file.path));
  const tag = !file.followed && el("span", `tag ${file.action}`, ACTION_WORDS[file.action] + (file.kind ? " folder" : ""));
  const parts = [...drawingParts(file), file.hunks && diffView(file.hunks, /\.(md|markdown|txt)$/i.test(file.path))].filter(Boolean);
  const account = file.problem ?? (parts.length === 0 && plainAccount(file));
  const card = el("article", `file ${file.action}`, el("header", "", tag, route, ...actions), ...parts, account && el("p", "account", account));

  const isRough = file.before?.rough || file.after?.rough;
  if (loadWhole && (file.cut || isRough)) {
    const label = file.cut ? "Show all of it" : "Show in full detail";
    card.append(moreButton(label, async () => card.replaceWith(fileCard(await loadWhole(), { actions }))));
  } else if (file.cut) {
    card.append(el("p", "account", "The rest is too long to show here."));
  }
  return card;
}

/**
 * @param {ChangeView} view
 * @param {FileOptions} options
 */
export function fileList(view, { load, eager, actions } = {}) {
  const list = el("div", "files");
  const firstFollower = view.fileCount - view.followedCount;
  let shown = 0;
  /** @param {FileView[]} files */
  function append(files) {
    for (const file of files) {
      const first = shown++;
      if (first === firstFollower) list.append(el("h2", "divider", `References followed in ${counted(view.followedCount, "file")}`));
      const loadWhole = load && (async () => (await load({ first, whole: true })).files[0]);
      list.append(fileCard(file, { actions: actions?.(file), loadWhole }));
    }
    if (shown >= view.fileCount || files.length === 0) return;
    const rest = counted(view.fileCount - shown, "more file");
    list.append(load ? moreButton(rest, async () => append((await load({ first: shown })).files), eager) : el("p", "account", `And ${rest}.`));
  }
  append(view.files);
  return list;
}
