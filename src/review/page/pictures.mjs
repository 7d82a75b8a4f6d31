// Pictures side by side, which pan and zoom as one.
import { el, iconButton } from "./dom.mjs";
/** @import { Box, Picture } from "./types.mjs" */

/** @typedef {{ picture: Picture, caption: string, alt: string, marks?: { box: Box, look: string }[] }} Side */

const ZOOM_STEP = 1.4;
const PAN_STEP = 60;
const STAGE_MARGIN = 20;

// Which part of the scene the stages show.
class Camera {
  /** @param {Picture[]} pictures */
  constructor(pictures) {
    this.left = Math.min(...pictures.map((one) => one.x));
    this.top = Math.min(...pictures.map((one) => one.y));
    this.width = Math.max(...pictures.map((one) => one.x + one.width)) - this.left;
    this.height = Math.max(...pictures.map((one) => one.y + one.height)) - this.top;
    this.stage = { width: 1, height: 1 };
    this.zoom = 1; // 1 fits it all
    this.x = this.left + this.width / 2;
    this.y = this.top + this.height / 2;
  }

  get scale() {
    const room = (/** @type {number} */ side) => Math.max(1, side - 2 * STAGE_MARGIN);
    return this.zoom * Math.min(1, room(this.stage.width) / this.width, room(this.stage.height) / this.height);
  }

  /**
   * @param {number} right In pixels, as is `down`.
   * @param {number} down
   */
  pan(right, down) {
    this.x = Math.min(Math.max(this.x - right / this.scale, this.left), this.left + this.width);
    this.y = Math.min(Math.max(this.y - down / this.scale, this.top), this.top + this.height);
  }

  /**
   * Keeps still the point that is so far from the stage's centre.
   * @param {number} factor
   */
  magnify(factor, right = 0, down = 0) {
    const largest = (8 * this.zoom) / this.scale;
    const zoom = Math.min(Math.max(this.zoom * factor, 1), largest);
    const grown = zoom / this.zoom;
    this.zoom = zoom;
    this.pan(right * (1 - grown), down * (1 - grown));
    if (zoom > 1) return;
    this.x = this.left + this.width / 2;
    this.y = this.top + this.height / 2;
  }

  /**
   * Sized rather than transformed, so that a browser draws an SVG sharp at any zoom.
   * @param {HTMLElement} element
   * @param {Box} box
   */
  place(element, [x, y, width, height]) {
    element.style.left = `${this.stage.width / 2 + (x - this.x) * this.scale}px`;
    element.style.top = `${this.stage.height / 2 + (y - this.y) * this.scale}px`;
    element.style.width = `${width * this.scale}px`;
    element.style.height = `${height * this.scale}px`;
  }
}

/**
 * The plain wheel is left to the page, or a reader would get stuck in a picture.
 * @param {HTMLElement} stage
 * @param {Camera} camera
 * @param {() => void} paint
 */
function steer(stage, camera, paint) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {(factor: number, at: MouseEvent) => void} */
  const magnifyAt = (factor, at) => {
    const { x, y, width, height } = stage.getBoundingClientRect();
    camera.magnify(factor, at.clientX - x - width / 2, at.clientY - y - height / 2);
    paint();
  };
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  stage.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  stage.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((one) => one !== event);
    if (other) {
      const span = (/** @type {PointerEvent} */ one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
      return magnifyAt(span(event) / span(last), other);
    }
    camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    paint();
  });
  stage.addEventListener("dblclick", (event) => magnifyAt(event.shiftKey ? 0.5 : 2, event));
  stage.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    magnifyAt(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 100), event);
  }, { passive: false });

  /** @type {Record<string, () => void>} */
  const keys = {
    "+": () => camera.magnify(ZOOM_STEP),
    "=": () => camera.magnify(ZOOM_STEP),
    "-": () => camera.magnify(1 / ZOOM_STEP),
    0: () => camera.magnify(0),
    ArrowLeft: () => camera.pan(PAN_STEP, 0),
    ArrowRight: () => camera.pan(-PAN_STEP, 0),
    ArrowUp: () => camera.pan(0, PAN_STEP),
    ArrowDown: () => camera.pan(0, -PAN_STEP),
  };
  stage.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
    paint();
  });
}

/** @param {Side[]} sides */
export function pictureView(sides) {
  const camera = new Camera(sides.map((side) => side.picture));
  const view = el("div", camera.width > 2.2 * camera.height ? "pictures wide" : "pictures");
  view.style.setProperty("--shape", String(camera.width / camera.height));
  view.style.setProperty("--natural", `${camera.height + 2 * STAGE_MARGIN}px`);
  const percent = el("output", { "aria-label": "Zoom" });
  /** @type {[HTMLElement, Box][]} */
  const placed = [];
  const paint = () => {
    for (const [element, box] of placed) camera.place(element, box);
    percent.value = `${Math.round(camera.scale * 100)}%`;
    view.classList.toggle("zoomed", camera.zoom > 1);
  };

  const stages = sides.map(({ picture, caption, alt, marks = [] }) => {
    const image = el("img", { src: picture.src, alt, draggable: "false" });
    const help = `${alt}. Arrow keys pan; plus, minus and 0 zoom.`;
    const stage = el("div", { class: picture.lineArt ? "stage line-art" : "stage", tabindex: "0", role: "group", "aria-label": help }, image);
    placed.push([image, [picture.x, picture.y, picture.width, picture.height]]);
    for (const { box, look } of marks) placed.push([stage.appendChild(el("span", `mark ${look}`)), box]);
    steer(stage, camera, paint);
    view.append(el("figure", "", stage, caption && el("figcaption", "", caption)));
    return stage;
  });
  new ResizeObserver(() => {
    camera.stage = { width: stages[0].clientWidth, height: stages[0].clientHeight };
    paint();
  }).observe(stages[0]);

  const zoomBy = (/** @type {number} */ factor) => () => {
    camera.magnify(factor);
    paint();
  };
  const zoomOut = iconButton("minus", "Zoom out", zoomBy(1 / ZOOM_STEP));
  const zoomIn = iconButton("created", "Zoom in", zoomBy(ZOOM_STEP));
  view.append(el("div", "zoom", zoomOut, percent, zoomIn, iconButton("fit", "Fit", zoomBy(0))));
  return view;
}
