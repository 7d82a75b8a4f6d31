// Makes elements. A string only ever becomes a text node, so nothing in a note can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} attributes A string is its class.
 * @param {...Child} children
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) if (value) element.setAttribute(name, value);
  fill(element, children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  const all = document.createDocumentFragment();
  for (const child of children) if (child) all.append(child);
  parent.replaceChildren(all);
}

const ICONS = {
  gem: "M7 3.5h10l4.5 6.5L12 21 2.5 10zM2.5 10h19M9.5 3.5 8 10l4 11 4-11-1.5-6.5",
  created: "M12 5v14M5 12h14",
  modified: "M4 20l1-4.5L16 4.5a2.1 2.1 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  moved: "M4 12h15M13 6l6 6-6 6",
  deleted: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  restored: "M12 16V4M7 9l5-5 5 5M5 20h14",
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  drawing: "M3 4h8v7H3zM21 17a4 4 0 1 1-8 0 4 4 0 0 1 8 0M11 7.5h6V13",
  several: "M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 17l9 5 9-5",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.5 15.5 20 20",
  history: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M12 7v5l3 2",
  open: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  expand: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  check: "M4.5 12.5l5 5L19.5 7",
  warning: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4a8.5 8.5 0 1 0 10.5 10.5z",
};
/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", ICONS[name]);
  return picture;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {{ look?: string, sign?: IconName }} options
 */
export function button(label, act, { look = "", sign } = {}) {
  const made = el("button", { type: "button", class: `button ${look}` }, sign && icon(sign), label);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {IconName} sign
 * @param {string} label
 * @param {string | (() => void)} target An address, or what to do.
 */
export function iconButton(sign, label, target) {
  const attributes = { class: "icon-button", title: label, "aria-label": label };
  if (typeof target === "string") return el("a", { ...attributes, href: target }, icon(sign));
  const made = el("button", { ...attributes, type: "button" }, icon(sign));
  made.addEventListener("click", target);
  return made;
}

/**
 * Fills a pane that has nothing else to show.
 * @param {IconName} sign
 * @param {string} title
 * @param {string} text
 * @param {Child} [action]
 */
export function blank(sign, title, text, action) {
  return el("div", `blank ${sign}`, el("span", "badge", icon(sign)), el("h2", "", title), el("p", "", text), action);
}

/**
 * @param {"plain" | "warning"} tone
 * @param {...Child} children
 */
export function remark(tone, ...children) {
  return el("div", `remark ${tone}`, tone === "warning" && icon("warning"), el("div", "", ...children));
}

/** @param {string} label */
export function loading(label) {
  return el("div", { class: "loading", role: "status", "aria-label": label }, ...[1, 2, 3, 4].map(() => el("i", "")));
}

/**
 * @param {unknown} fault
 * @param {() => void} [retry]
 */
export function failure(fault, retry) {
  const { message, cause } = fault instanceof Error ? fault : new Error(String(fault));
  const shown = blank("warning", message, typeof cause === "string" ? cause : "", retry && button("Try again", retry));
  shown.setAttribute("role", "alert");
  return shown;
}

/**
 * A button that gives way to what it loads. With `eager`, coming near it is as good as a press.
 * @param {string} label
 * @param {() => Promise<void>} load
 */
export function moreButton(label, load, eager = false) {
  const holder = el("div", "more");
  const nearing = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && press());
  const more = button(label, press);
  async function press() {
    nearing.disconnect();
    more.disabled = true;
    try {
      await load();
      holder.remove();
    } catch (fault) {
      more.disabled = false;
      fill(holder, [failure(fault), more]);
    }
  }
  holder.append(more);
  if (eager) nearing.observe(holder);
  return holder;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
