// One change: who made it, what it did, and the ways to take it back.
import { blank, button, counted, el, failure, fill, icon, iconButton, loading, remark } from "./dom.mjs";
import { fileList } from "./files.mjs";
import { addressOf, obsidianAddress } from "./places.mjs";
import { Refusal, ask, latestOnly } from "./server.mjs";
import { offerUndo } from "./undo.mjs";
import { clientOf, clockOf, dayOf, describe } from "./words.mjs";
/** @import { Entry, FileView, Vault } from "./types.mjs" */

export class Detail {
  element = el("main", { class: "detail", tabindex: "-1" });
  #heading = el("header", "heading");
  /** @type {Entry | undefined} */
  #entry;
  /** @type {string | undefined} */
  #id;
  #nextLoad = latestOnly();
  #vault;

  /** @param {Vault} vault */
  constructor(vault) {
    this.#vault = vault;
  }

  /** @param {string} id */
  show(id) {
    if (id !== this.#id) this.#load(id);
  }

  // A change's files stay as they are, unless a permanent delete purges them. Its standing does not.
  async refresh() {
    const known = this.#entry;
    if (!known) return;
    const entry = await ask("entry", { id: known.id }).catch((fault) => (fault instanceof Refusal ? undefined : known));
    if (known !== this.#entry || JSON.stringify(entry) === JSON.stringify(known)) return;
    if (entry?.undoable === known.undoable) this.#drawHeading(entry);
    else this.#load(known.id);
  }

  undo() {
    const entry = this.#entry;
    if (!entry || !this.#vault.canUndo || !entry.undoable) return;
    if (entry.undoneBy) offerUndo({ id: entry.undoneBy }, "Redo", describe(entry).title);
    else offerUndo({ id: entry.id }, "Undo", describe(entry).title);
  }

  /** @param {string} id */
  async #load(id) {
    const signal = this.#nextLoad();
    this.#id = id;
    this.#entry = undefined;
    if (!id) return fill(this.element, [blank("gem", "See what your agent did", "Choose a change to read it word by word, or to take it back.")]);
    const back = el("a", { class: "back", href: addressOf({ change: "", health: "" }) }, icon("back"), "Changes");
    fill(this.element, [back, loading("Loading the change")]);
    try {
      const [entry, view] = await Promise.all([ask("entry", { id }, signal), ask("files", { id }, signal)]);
      const files = fileList(view, { load: (viewing) => ask("files", { id, ...viewing }), eager: true, actions: (file) => this.#fileActions(file) });
      this.#drawHeading(entry);
      fill(this.element, [back, this.#heading, files]);
      this.element.scrollTop = 0;
    } catch (fault) {
      if (signal.aborted) return;
      const isMissing = fault instanceof Refusal && fault.data.reason === "change_missing";
      const missing = blank("history", "This change is not in the history", "Changes are kept for 30 days.");
      fill(this.element, [back, isMissing ? missing : failure(fault, () => this.#load(id))]);
    }
  }

  /** @param {FileView} file */
  #fileActions({ path, action, kind }) {
    const history = iconButton("history", `All changes to ${path}`, () => (location.hash = addressOf({ note: path, text: "", change: "" })));
    return [history, action !== "deleted" && !kind && iconButton("open", `Open ${path} in Obsidian`, obsidianAddress(this.#vault.name, path))];
  }

  /** @param {Entry} entry */
  #drawHeading(entry) {
    this.#entry = entry;
    const { title } = describe(entry);
    const linkTo = (/** @type {string} */ change, /** @type {string} */ text) => el("a", { href: addressOf({ change, health: "" }) }, text);
    const facts = [clientOf(entry), `${dayOf(entry.time)}, ${clockOf(entry.time)}`, counted(entry.fileCount, "file")];
    const actions = this.#vault.canUndo && entry.undoable && el("div", "actions",
      !entry.undoneBy && button("Undo back to here…", () => offerUndo({ id: entry.id, through: true }, "Undo", title)),
      button(entry.undoneBy ? "Redo…" : "Undo…", () => this.undo(), { look: "primary", sign: "undo" }));
    fill(this.#heading, [
      el("div", "", el("h1", "", title), el("p", "facts", ...facts.map((fact) => el("span", "", fact)), el("code", "", entry.tool.replace(/^obsidian_/, "")))),
      actions,
      entry.undid && remark("plain", "This took back ", linkTo(entry.undid.id, describe(entry.undid).title), "."),
      entry.undoneBy && remark("plain", "This change has been undone. ", linkTo(entry.undoneBy, "See the undo")),
      entry.partlyUndone && remark("plain", "Some of its files have been taken back. Undo it again for the rest."),
      !entry.undoable && remark("warning", "This cannot be undone, because one of its files was deleted for good."),
    ]);
  }
}
