// What a chat shows under a tool call. It only shows: it calls no tool and fetches nothing.
import { counted, el, fill, icon, iconButton, loading } from "./dom.mjs";
import { fileList, pathLabel } from "./files.mjs";
import { Host } from "./host.mjs";
import { pictureView } from "./pictures.mjs";
/** @import { Child, IconName } from "./dom.mjs" */
/** @import { HostContext } from "./host.mjs" */
/** @import { ChangeView, DrawingView, Picture } from "./types.mjs" */

/**
 * @typedef {object} ToolResult
 * @property {{ type: string, text?: string, data?: string, mimeType?: string }[]} [content]
 * @property {{ path?: string, diff?: string, changeId?: string, error?: { message: string } }} [structuredContent]
 * @property {boolean} [isError]
 * @property {{ "vaultcarver/view"?: ChangeView | DrawingView }} [_meta]
 */

const TALLEST_INLINE = 560;

const root = document.documentElement;
const frame = document.body.appendChild(el("div", "frame"));
/** @type {HostContext} */
const context = { theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light" };
let calledPath = "";

const host = new Host({
  "ui/notifications/host-context-changed": adopt,
  "ui/notifications/tool-input": ({ arguments: given = {} }) => {
    calledPath = typeof given.path === "string" ? given.path : "";
    if (given.dryRun && !frame.hasChildNodes()) panel([], loading("Working out the change"));
  },
  "ui/notifications/tool-result": showResult,
  "ui/notifications/tool-cancelled": () => receipt("close", "Cancelled."),
});

const enlarge = iconButton("expand", "Full screen", async () => {
  const { mode } = await host.request("ui/request-display-mode", { mode: context.displayMode === "fullscreen" ? "inline" : "fullscreen" });
  adopt({ displayMode: mode });
});

/** @param {HostContext} changes */
function adopt(changes) {
  const { theme, styles, displayMode, availableDisplayModes, containerDimensions } = Object.assign(context, changes);
  root.dataset.theme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) if (value && name.startsWith("--")) root.style.setProperty(name, value);
  root.classList.toggle("fixed", displayMode === "fullscreen" || containerDimensions?.height !== undefined);
  root.style.setProperty("--tallest", `${Math.min(containerDimensions?.maxHeight ?? Infinity, TALLEST_INLINE)}px`);
  enlarge.hidden = !availableDisplayModes?.includes("fullscreen");
  enlarge.ariaPressed = String(displayMode === "fullscreen");
  fitRoot();
}

// Some hosts go by the root's height, and ignore the notification.
function fitRoot() {
  const isFixed = root.classList.contains("fixed");
  root.style.height = isFixed ? "" : `${Math.ceil(frame.getBoundingClientRect().height)}px`;
  return isFixed ? undefined : parseInt(root.style.height);
}

/**
 * @param {Child[]} title
 * @param {HTMLElement} content
 */
function panel(title, content) {
  fill(frame, [el("section", "panel", el("header", "", icon("gem"), el("h1", "", ...title), enlarge), content)]);
}

/**
 * @param {IconName} sign
 * @param {string} text
 */
function receipt(sign, text) {
  fill(frame, [el("p", "receipt", icon(sign), text)]);
}

/**
 * @param {string} path
 * @param {Picture} picture
 */
function showDrawing(path, picture) {
  panel([pathLabel(path)], pictureView([{ picture, caption: "", alt: path }]));
}

/**
 * @param {string} summary
 * @param {Child} content
 */
function showDryRun(summary, content) {
  panel(["Dry run", el("span", "folder", summary)], el("div", { class: "scroll", tabindex: "0" }, content));
}

/**
 * The view is left out of a result that would be too large, and some hosts drop it.
 * @param {ToolResult} result
 */
function showResult({ content = [], structuredContent: fields = {}, isError, _meta }) {
  const view = _meta?.["vaultcarver/view"];
  const image = content.find((block) => block.type === "image");
  if (isError) return receipt("warning", fields.error?.message ?? content.find((block) => block.text)?.text ?? "The call failed.");
  if (view && "picture" in view) return showDrawing(view.path, view.picture);
  if (fields.diff === "") return receipt("check", "Dry run: nothing would change.");
  if (view) return showDryRun(`${counted(view.fileCount, "file")} would change`, fileList(view));
  if (image) {
    const probe = el("img", { src: `data:${image.mimeType};base64,${image.data}` });
    probe.onload = () => showDrawing(calledPath, { src: probe.src, x: 0, y: 0, width: probe.naturalWidth, height: probe.naturalHeight });
    return;
  }
  if (fields.diff) return showDryRun("Nothing has changed yet", el("pre", "", fields.diff));
  if (fields.changeId) return receipt("check", fields.path ? `Changed ${fields.path}` : "The change is made.");
  fill(frame, []);
}

adopt({});
const { hostContext } = await host.request("ui/initialize", {
  protocolVersion: "2026-01-26",
  appInfo: { name: "vaultcarver", version: "1" },
  appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
});
adopt(hostContext);
host.notify("ui/notifications/initialized", {});
new ResizeObserver(() => {
  const height = fitRoot();
  if (height !== undefined) host.notify("ui/notifications/size-changed", { height });
}).observe(frame);
