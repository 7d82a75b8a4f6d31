// What is wrong with the vault, one kind of finding at a time.
import { blank, button, counted, el, failure, fill, icon, loading, moreButton, remark } from "./dom.mjs";
import { pathLabel } from "./files.mjs";
import { addressOf, obsidianAddress } from "./places.mjs";
import { ask, latestOnly } from "./server.mjs";
/** @import { Finding, Health, Vault } from "./types.mjs" */

/** @type {Record<string, [name: string, tone: "fault" | "hint"]>} */
const CHECKS = {
  "broken-link": ["Broken links", "fault"],
  "broken-subpath": ["Missing headings or blocks", "fault"],
  "broken-reference": ["Broken queries or settings", "fault"],
  "invalid-frontmatter": ["Invalid properties", "fault"],
  "broken-drawing": ["Damaged drawings", "fault"],
  "ambiguous-link": ["Ambiguous links", "hint"],
  "orphan-note": ["Notes without backlinks", "hint"],
  "unused-attachment": ["Unused attachments", "hint"],
};

export class HealthPane {
  element = el("main", { class: "health", tabindex: "-1" });
  /** @type {Health | undefined} */
  #overview;
  #nextLoad = latestOnly();
  #vault;

  /** @param {Vault} vault */
  constructor(vault) {
    this.#vault = vault;
  }

  forget() {
    this.#overview = undefined;
  }

  /** @param {string} wanted A check; for any other word, the first that has findings. */
  async show(wanted) {
    const signal = this.#nextLoad();
    const again = () => {
      this.forget();
      this.show(wanted);
    };
    const findings = el("div", "", loading("Checking the vault"));
    try {
      if (!this.#overview) fill(this.element, [findings]);
      const { counts, notice } = (this.#overview ??= await ask("health", { limit: 1 }, signal));
      const names = [...new Set([...Object.keys(CHECKS), ...Object.keys(counts)])];
      const chosen = counts[wanted] > 0 ? wanted : names.find((name) => counts[name] > 0);
      const total = names.reduce((sum, name) => sum + (counts[name] ?? 0), 0);
      const hadFocus = this.element.contains(document.activeElement);
      const tiles = el("nav", { class: "tiles", "aria-label": "Checks" }, ...names.map((name) => this.#tile(name, counts[name] ?? 0, name === chosen)));
      const heading = el("div", "", el("h1", "", "Vault health"), el("p", "facts", `${counted(total, "finding")} in ${this.#vault.name}`));
      fill(this.element, [el("header", "heading", heading, button("Check again", again), notice && remark("warning", notice)), tiles, findings]);
      if (hadFocus) [...tiles.querySelectorAll("a")].find((tile) => tile.ariaCurrent)?.focus();
      if (!chosen) return fill(findings, [blank("check", "All is well", "No link is broken, and nothing lies unused.")]);
      const list = el("ul", { class: "findings", "aria-label": CHECKS[chosen]?.[0] ?? chosen });
      await this.#addFindings(list, findings, chosen, undefined, signal);
      findings.firstElementChild?.replaceWith(list);
    } catch (fault) {
      if (!signal.aborted) fill(findings, [failure(fault, again)]);
    }
  }

  /**
   * @param {string} check
   * @param {number} count
   * @param {boolean} isChosen
   */
  #tile(check, count, isChosen) {
    const [name, tone] = CHECKS[check] ?? [check, "fault"];
    const parts = [el("b", "", count.toLocaleString("en")), el("span", "", name)];
    if (count === 0) return el("div", "tile", ...parts);
    return el("a", { class: `tile ${tone}`, href: addressOf({ health: check }), "aria-current": isChosen ? "true" : "" }, ...parts);
  }

  /**
   * @param {HTMLElement} list
   * @param {HTMLElement} holder
   * @param {string} check
   * @param {string | undefined} cursor
   * @param {AbortSignal} signal
   */
  async #addFindings(list, holder, check, cursor, signal) {
    const { findings, nextCursor } = await ask("health", { checks: [check], cursor }, signal);
    list.append(...findings.map((finding) => this.#finding(finding)));
    if (nextCursor) holder.append(moreButton("More findings", () => this.#addFindings(list, holder, check, nextCursor, signal), true));
  }

  /** @param {Finding} finding */
  #finding({ check, path, line, detail, suggestion }) {
    const place = el("h3", "", pathLabel(path), line !== undefined && el("span", "line", `line ${line}`));
    // A damaged drawing's suggestion is a step for the agent.
    const advice = suggestion && (check === "broken-drawing" ? "An agent can repair it." : el("span", "", "Perhaps ", el("code", "", suggestion)));
    // Obsidian opens nothing in its settings folder.
    const link = { class: "button", href: obsidianAddress(this.#vault.name, path), "aria-label": `Open ${path} in Obsidian` };
    return el("li", "", el("div", "", place, el("p", "", detail, " ", advice)), !path.startsWith(".") && el("a", link, icon("open"), "Open"));
  }
}
