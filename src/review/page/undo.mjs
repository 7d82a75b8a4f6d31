// The dialog that previews an undo, and then makes it or explains why not.
import { conflictView } from "./conflict.mjs";
import { blank, button, counted, el, failure, fill, iconButton, loading, remark } from "./dom.mjs";
import { fileList } from "./files.mjs";
import { Refusal, ask, latestOnly } from "./server.mjs";
/** @import { Child } from "./dom.mjs" */
/** @import { Preview, UndoWish } from "./types.mjs" */

/** @typedef {"Undo" | "Redo"} Verb */

const TOAST_MS = 8000;

// Screen readers announce only what enters a region that was there before.
export const toasts = el("div", { class: "toasts", role: "status" });

/**
 * @param {string} text
 * @param {Child} action
 */
function toast(text, action) {
  const shown = el("div", "toast", text, action);
  fill(toasts, [shown]);
  setTimeout(() => shown.remove(), TOAST_MS);
}

/**
 * @param {string[]} paths
 * @param {number} count
 */
function someOf(paths, count = paths.length) {
  const named = [...new Set(paths)].slice(0, 3);
  return named.join(", ") + (count > 3 ? " and others" : "");
}

/** @param {Preview} preview */
function sideEffects({ merged, mergedCount, skipped, skippedCount, leftBroken, leftAlone }) {
  return [
    merged && remark("plain", `Later edits are kept in ${someOf(merged, mergedCount)}.`),
    skipped && remark("warning", `Left as it is, because of a conflict: ${someOf(skipped, skippedCount)}.`),
    leftBroken && remark("warning", `This breaks links in ${someOf(leftBroken.map((place) => place.path))}.`),
    leftAlone && remark("warning", `References that cannot be rewritten with certainty stay in ${someOf(leftAlone.map((place) => place.path))}.`),
  ];
}

class UndoDialog {
  #title = el("h2", { id: "undo-title" });
  #body = el("div", { class: "body", tabindex: "-1" });
  #footer = el("footer", "");
  #dialog = el("dialog", { "aria-labelledby": "undo-title" });
  #nextLoad = latestOnly();
  #verb;
  #subject;

  /**
   * @param {Verb} verb
   * @param {string} subject
   */
  constructor(verb, subject) {
    this.#verb = verb;
    this.#subject = subject;
    const close = () => this.#dialog.close();
    this.#dialog.append(el("header", "", el("div", "", this.#title, el("p", "", subject)), iconButton("close", "Close", close)), this.#body, this.#footer);
    this.#dialog.addEventListener("close", () => {
      this.#nextLoad();
      this.#dialog.remove();
    });
    this.#body.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && close());
    toasts.replaceChildren();
  }

  /**
   * The focus goes to the text, so that a key held down confirms nothing.
   * @param {string} title
   * @param {Child[]} body
   * @param {Child[]} choices
   */
  #draw(title, body, choices = []) {
    this.#title.textContent = title;
    fill(this.#body, body);
    fill(this.#footer, [button("Cancel", () => this.#dialog.close()), ...choices]);
    // It opens again if it was closed while an undo ran, which then failed.
    if (!this.#dialog.open) document.body.appendChild(this.#dialog).showModal();
    this.#body.focus();
  }

  /**
   * @param {UndoWish} wish
   * @param {string} [warning]
   */
  async preview(wish, warning) {
    const signal = this.#nextLoad();
    this.#draw(`${this.#verb} this change?`, [loading("Working out what would change")]);
    try {
      const preview = await ask("preview", wish, signal);
      const { view, changeCount = 1 } = preview;
      if (view.fileCount === 0) {
        const why = preview.skipped ? "Every file of it is in conflict." : "The vault is already as this would leave it.";
        return this.#draw("Nothing to take back", [blank("check", "Nothing would change", why)]);
      }
      const verb = wish.through ? "Undo" : this.#verb;
      const many = changeCount > 1 ? counted(changeCount, "change") : "";
      const files = fileList(view, { load: async (viewing) => (await ask("preview", { ...wish, ...viewing })).view });
      const lead = `${many ? "This takes back that change and every later one, by any client. " : ""}${counted(view.fileCount, "file")} would change as shown.`;
      const confirm = button(`${verb} ${many}`.trim(), () => this.#commit(wish, preview.newest), { look: "primary", sign: "undo" });
      this.#draw(`${verb} ${many || "this change"}?`, [warning && remark("warning", warning), el("p", "", lead), ...sideEffects(preview), files], [confirm]);
    } catch (fault) {
      if (!signal.aborted) this.#explain(wish, fault);
    }
  }

  /**
   * @param {UndoWish} wish
   * @param {string} newest
   * @param {string} [consent]
   */
  async #commit(wish, newest, consent) {
    for (const choice of this.#footer.querySelectorAll("button")) choice.disabled = true;
    try {
      const outcome = await ask("undo", { ...wish, newest, consent });
      if (outcome.outdated) return this.preview(wish, "A new change arrived while you were reading. This preview includes it.");
      if (outcome.question) {
        const agree = button("Delete", () => this.#commit(wish, newest, outcome.consent), { look: "danger", sign: "deleted" });
        return this.#draw("This deletes files", [el("p", "question", outcome.question)], [agree]);
      }
      this.#dialog.close();
      const { changeId: id } = outcome;
      const reverse = this.#verb === "Undo" ? "Redo" : "Undo";
      toast(id ? `${this.#verb}ne.` : "Nothing was left to change.", id && button(`${reverse}…`, () => offerUndo({ id }, reverse, this.#subject)));
    } catch (fault) {
      this.#explain(wish, fault);
    }
  }

  /**
   * @param {UndoWish} wish
   * @param {unknown} fault
   */
  async #explain(wish, fault) {
    const data = fault instanceof Refusal ? fault.data : undefined;
    if (data?.subreason === "delete_disabled") {
      return this.#draw("This would delete files", [blank("deleted", "Deleting is switched off", "Start “vaultcarver review” with --enable-delete to allow it.")]);
    }
    if (!data?.files) return this.#draw("That did not work", [failure(fault, () => this.preview(wish))]);
    const id = data.changeId ?? wish.id;
    const hasOtherFiles = wish.through || (await ask("entry", { id }).then((entry) => entry.fileCount, () => 0)) > data.files.length;
    const lead = el("p", "", "Nothing was changed. Later work stands in the way:");
    this.#draw("There is a conflict", [lead, conflictView(id, data.files)], [
      !wish.through && button("Undo later changes too…", () => this.preview({ id: wish.id, through: true })),
      hasOtherFiles && button(`${this.#verb} the other files…`, () => this.preview({ ...wish, skipConflicts: true })),
    ]);
  }
}

/**
 * @param {UndoWish} wish
 * @param {Verb} verb
 * @param {string} subject The change, in words.
 */
export function offerUndo(wish, verb, subject) {
  new UndoDialog(verb, subject).preview(wish);
}
