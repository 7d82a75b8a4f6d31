// The list of changes, newest first, in each client's sittings.
import { blank, button, counted, el, failure, fill, icon, iconButton, loading, moreButton } from "./dom.mjs";
import { pathLabel } from "./files.mjs";
import { addressOf, currentPlace, slipTo } from "./places.mjs";
import { ask, latestOnly } from "./server.mjs";
import { clientOf, clockOf, dayOf, describe } from "./words.mjs";
/** @import { Place } from "./places.mjs" */
/** @import { Entry } from "./types.mjs" */

const CHANGES_AT_ONCE = 80;
const LONGEST_PAUSE_MS = 30 * 60_000;
const TYPING_PAUSE_MS = 150;

/**
 * Clients that work at the same time each keep their own sitting.
 * @param {Entry[]} entries
 */
function sittingsOf(entries) {
  /** @type {Entry[][]} */
  const sittings = [];
  /** @type {Map<string, Entry[]>} */
  const earliest = new Map();
  for (const entry of entries) {
    const sitting = earliest.get(entry.client);
    if (sitting && sitting[sitting.length - 1].time - entry.time <= LONGEST_PAUSE_MS) {
      sitting.push(entry);
    } else {
      earliest.set(entry.client, sittings[sittings.push([entry]) - 1]);
    }
  }
  return sittings;
}

/** @param {Entry} entry */
export function entryLink(entry) {
  const { sign, title, aside } = describe(entry);
  const standing = entry.undoneBy ? "Undone" : entry.partlyUndone && "Partly undone";
  const attributes = { class: entry.undoneBy ? "entry undone" : "entry", href: addressOf({ change: entry.id, health: "" }), "data-id": entry.id };
  return el("a", attributes,
    el("span", `badge ${sign}`, icon(sign)),
    el("span", "title", title),
    el("time", { datetime: new Date(entry.time).toISOString() }, clockOf(entry.time)),
    el("span", "aside", standing && el("span", "tag", standing), aside));
}

export class Timeline {
  /** @type {Entry[]} */
  entries = [];
  field = el("input", { type: "search", placeholder: "Filter by note or text", "aria-label": "Filter by note or text", spellcheck: "false" });
  #chip = el("div", "chip");
  #list = el("div", "sittings");
  element = el("nav", { class: "timeline", "aria-label": "Changes" }, el("div", "filters", el("label", "field", icon("search"), this.field, el("kbd", "", "/")), this.#chip), this.#list);

  /** @type {{ path: string, text: string } | undefined} */
  #filter;
  #hasMore = false;
  #nextLoad = latestOnly();
  #isLoading = false;
  #isOutdated = false;
  #onLoad;

  /** @param {(arrived: Entry[]) => void} onLoad */
  constructor(onLoad) {
    this.#onLoad = onLoad;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let typing;
    this.field.addEventListener("input", () => {
      clearTimeout(typing);
      typing = setTimeout(() => slipTo({ text: this.field.value.trim() }), TYPING_PAUSE_MS);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      this.step(event.target === this.field ? 0 : event.key === "ArrowDown" ? 1 : -1);
    });
  }

  /** @param {Place} place */
  show({ note, text }) {
    if (this.#filter?.path === note && this.#filter.text === text) return this.#markChosen();
    this.#filter = { path: note, text };
    if (this.field.value.trim() !== text) this.field.value = text;
    fill(this.#chip, note ? [icon("history"), pathLabel(note), iconButton("close", "Show all notes", () => slipTo({ note: "" }))] : []);
    this.entries = [];
    fill(this.#list, [loading("Loading the changes")]);
    this.#load();
  }

  // However quick the agent is, one request is under way at a time.
  refresh() {
    if (this.#isLoading) this.#isOutdated = true;
    else this.#load();
  }

  /** @param {number} distance */
  step(distance) {
    const rows = this.#rows();
    const at = rows.findIndex((row) => row.dataset.id === currentPlace().change);
    const row = rows[at < 0 ? 0 : at + distance];
    if (!row) return;
    row.focus();
    slipTo({ change: row.dataset.id });
  }

  /** @param {string} id */
  focusOn(id) {
    this.#rows().find((row) => row.dataset.id === id)?.focus();
  }

  #rows() {
    return [...this.#list.querySelectorAll("a")];
  }

  async #load() {
    const signal = this.#nextLoad();
    this.#isLoading = true;
    this.#isOutdated = false;
    try {
      const { changes, more } = await ask("changes", { ...this.#filter, limit: Math.max(CHANGES_AT_ONCE, this.entries.length) }, signal);
      const newest = this.entries[0]?.id;
      const arrived = newest ? changes.filter((entry) => entry.id > newest) : [];
      this.entries = changes;
      this.#hasMore = more;
      this.#draw(new Set(arrived));
      this.#onLoad(arrived);
    } catch (fault) {
      if (signal.aborted) return;
      if (this.entries.length === 0) fill(this.#list, [failure(fault, () => this.#load())]);
    }
    this.#isLoading = false;
    if (this.#isOutdated) this.#load();
  }

  async #loadOlder() {
    const known = this.entries;
    const { changes, more } = await ask("changes", { ...this.#filter, limit: CHANGES_AT_ONCE, olderThan: known.at(-1)?.id });
    if (known !== this.entries) return;
    this.entries = [...known, ...changes];
    this.#hasMore = more;
    this.#draw(new Set());
  }

  #nothing() {
    const { note, text } = currentPlace();
    if (!note && !text) return blank("history", "No changes yet", "Whatever an agent changes in this vault appears here as it happens.");
    return blank("search", "Nothing matches", "No change in the history fits this filter.", button("Clear the filter", () => slipTo({ note: "", text: "" })));
  }

  /** @param {Set<Entry>} arrived */
  #draw(arrived) {
    if (this.entries.length === 0) return fill(this.#list, [this.#nothing()]);
    const before = this.#rows();
    const focused = before.find((row) => row === document.activeElement)?.dataset.id;
    const anchor = this.#list.scrollTop > 0 ? before.find((row) => row.offsetTop >= this.#list.scrollTop) : undefined;
    const anchorOffset = anchor ? anchor.offsetTop - this.#list.scrollTop : 0;

    const oldest = this.entries[this.entries.length - 1];
    const sections = sittingsOf(this.entries).map((sitting) => {
      const [last, first] = [sitting[0], sitting[sitting.length - 1]];
      const span = [...new Set([clockOf(first.time), clockOf(last.time)])].join(" – ");
      const mayGoOn = this.#hasMore && first.time - oldest.time <= LONGEST_PAUSE_MS;
      const count = mayGoOn ? `${sitting.length}+ changes` : counted(sitting.length, "change");
      const rows = el("ol", "");
      for (const entry of sitting) rows.append(el("li", arrived.has(entry) ? "arrived" : "", entryLink(entry)));
      return el("section", "sitting", el("header", "", el("h2", "", clientOf(last)), el("span", "", count), el("p", "", `${dayOf(first.time)}, ${span}`)), rows);
    });
    fill(this.#list, [...sections, this.#hasMore && moreButton("Earlier changes", () => this.#loadOlder(), true)]);

    this.#markChosen();
    for (const row of this.#rows()) {
      if (row.dataset.id === focused) row.focus({ preventScroll: true });
      if (row.dataset.id === anchor?.dataset.id) this.#list.scrollTop = row.offsetTop - anchorOffset;
    }
  }

  // The list is one stop for the Tab key.
  #markChosen() {
    const rows = this.#rows();
    const { change } = currentPlace();
    const chosen = rows.find((row) => row.dataset.id === change);
    for (const row of rows) {
      row.ariaCurrent = row === chosen ? "true" : null;
      row.tabIndex = row === (chosen ?? rows[0]) ? 0 : -1;
    }
  }
}
