// The review page: its frame, its keys and its theme.
import { Detail } from "./detail.mjs";
import { counted, el, failure, fill, icon, iconButton, loading } from "./dom.mjs";
import { HealthPane } from "./health.mjs";
import { addressOf, currentPlace, slipTo } from "./places.mjs";
import { ask, watchChanges } from "./server.mjs";
import { Timeline } from "./timeline.mjs";
import { toasts } from "./undo.mjs";
import { describe } from "./words.mjs";
/** @import { Vault } from "./types.mjs" */

const hasTwoPanes = matchMedia("(min-width: 821px)");

function themeSwitch() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const apply = () => (dataset.theme = system.matches ? "dark" : "light");
  system.addEventListener("change", apply);
  apply();
  return iconButton("theme", "Switch between light and dark", () => (dataset.theme = dataset.theme === "dark" ? "light" : "dark"));
}

/** @param {Vault} vault */
function vaultChoice({ name, label, labels }) {
  if (labels.length < 2) return el("bdi", "", name);
  const choice = el("select", { "aria-label": "Vault" }, ...labels.map((one) => new Option(one, one, one === label, one === label)));
  choice.addEventListener("change", () => location.assign(`?vault=${encodeURIComponent(choice.value)}`));
  return choice;
}

/**
 * @param {Timeline} timeline
 * @param {Detail} detail
 */
function bindKeys(timeline, detail) {
  /** @type {Record<string, () => void>} */
  const keys = { j: () => timeline.step(1), k: () => timeline.step(-1), u: () => detail.undo(), "/": () => timeline.field.select() };
  document.addEventListener("keydown", (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target === timeline.field || document.querySelector("dialog");
    if (isTaken || currentPlace().health || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
}

/**
 * @param {Vault} vault
 * @param {HTMLElement} theme
 */
function run(vault, theme) {
  const news = el("div", { class: "unseen", role: "status" });
  const detail = new Detail(vault);
  const health = new HealthPane(vault);
  const timeline = new Timeline((arrived) => {
    if (arrived.length > 0) news.textContent = arrived.length === 1 ? describe(arrived[0]).title : counted(arrived.length, "new change");
    if (hasTwoPanes.matches && !currentPlace().change && timeline.entries.length > 0) slipTo({ change: timeline.entries[0].id });
  });
  const tabs = [el("a", "", "Changes"), el("a", "", "Health")];
  const live = el("span", { class: "live", role: "status" }, "Connecting");
  const limits = [!vault.canUndo && "Read-only", vault.scoped && "Part of the vault"].map((limit) => limit && el("span", "tag", limit));
  const hint = (/** @type {string[]} */ keys, /** @type {string} */ does) => el("span", "", ...keys.map((key) => el("kbd", "", key)), does);
  timeline.element.append(el("footer", "", hint(["j", "k"], "older, newer"), vault.canUndo && hint(["u"], "undo")));
  const bar = el("header", "bar", el("span", "brand", icon("gem"), vaultChoice(vault)), el("nav", { class: "tabs", "aria-label": "Views" }, ...tabs), ...limits, live, theme);
  fill(document.body, [bar, timeline.element, detail.element, health.element, toasts, news]);
  document.title = `${vault.name} · vaultcarver`;

  let last = currentPlace();
  function follow() {
    const place = currentPlace();
    document.body.dataset.view = place.health ? "health" : place.change ? "change" : "list";
    tabs[0].href = addressOf({ health: "" });
    tabs[1].href = addressOf({ health: place.health || "all" });
    tabs.forEach((tab, at) => (tab.ariaCurrent = Boolean(at) === Boolean(place.health) ? "page" : null));
    timeline.show(place);
    detail.show(place.change);
    if (!place.health) health.forget();
    else if (place.health !== last.health || !health.element.hasChildNodes()) health.show(place.health);
    // On a phone one pane gives way to the other, and the focus must go along.
    if (!hasTwoPanes.matches && place.change !== last.change) {
      if (place.change) detail.element.focus();
      else timeline.focusOn(last.change);
    }
    last = place;
  }
  addEventListener("hashchange", follow);
  follow();
  bindKeys(timeline, detail);
  watchChanges(() => {
    timeline.refresh();
    detail.refresh();
  }, (isLive) => {
    live.textContent = isLive ? "Live" : "Disconnected";
    live.className = isLive ? "live on" : "live off";
  });
}

/** @param {HTMLElement} theme */
function start(theme) {
  fill(document.body, [loading("Opening the vault")]);
  ask("vault", {}).then((vault) => run(vault, theme), (fault) => fill(document.body, [failure(fault, () => start(theme))]));
}

start(themeSwitch());
