// Small scenes that between them use every feature of Excalidraw's look.

let serial = 0;

function element(type, x, y, width, height, fields = {}) {
  serial += 1;
  const id = `e${String(serial).padStart(7, "0")}`;
  return { id, type, x, y, width, height, seed: (serial * 7919 * 104729) % 2147483647, ...fields };
}

function linear(type, x, y, points, fields = {}) {
  const extent = (axis) => Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));
  return element(type, x, y, extent(0), extent(1), { points, ...fields });
}

function text(x, y, width, content, fields = {}) {
  const { fontSize = 20, fontFamily = 5 } = fields;
  const height = content.split("\n").length * fontSize * 1.25;
  const common = { text: content, originalText: content, fontSize, fontFamily, lineHeight: 1.25 };
  return element("text", x, y, width, height, { ...common, ...fields });
}

function labelled(container, content, width) {
  const label = text(container.x + (container.width - width) / 2, container.y + container.height / 2 - 12.5, width, content, {
    containerId: container.id, textAlign: "center", verticalAlign: "middle",
    angle: container.type === "arrow" ? 0 : container.angle, frameId: container.frameId,
  });
  return [{ ...container, boundElements: [{ id: label.id, type: "text" }] }, label];
}

const scene = (elements, appState = {}, files = {}) => ({ type: "excalidraw", version: 2, elements, appState, files });
const grid = (rows, columns, make) => rows.flatMap((row, y) => columns.flatMap((column, x) => make(row, column, x, y)));

const FILLS = ["solid", "hachure", "cross-hatch", "zigzag"];
const STROKES = ["solid", "dashed", "dotted"];
const OUTLINES = [["rectangle", null], ["rectangle", { type: 3 }], ["diamond", null], ["diamond", { type: 2 }], ["ellipse", null]];
const HEADS = [
  "arrow", "bar", "triangle", "triangle_outline", "dot", "circle", "circle_outline", "diamond", "diamond_outline",
  "crowfoot_one", "crowfoot_many", "crowfoot_one_or_many",
];
const BEND = [[0, 0], [60, 45], [120, -10], [170, 30]];
const LOOP = [[0, 0], [110, 10], [130, 80], [60, 50], [10, 90], [0, 0]];

const shapes = (roughness) =>
  scene(grid(FILLS, OUTLINES, (fillStyle, [type, roundness], x, y) =>
    element(type, x * 170, y * 120, 140 + y, 90 + x, {
      fillStyle, roundness, roughness, backgroundColor: "#a5d8ff", strokeColor: "#1971c2",
      strokeWidth: [1, 2, 4][(x + y) % 3], strokeStyle: STROKES[(x + 2 * y) % 3],
    })));

const sizes = () =>
  scene(grid([[8, 6], [18, 16], [45, 30], [330, 70], [640, 40]], OUTLINES, ([width, height], [type, roundness], x, y) =>
    element(type, x * (y < 4 ? width + 20 : 30), y * 90, width, height, { roundness, roughness: 1 + (x % 2) })));

const arrowheads = () =>
  scene(grid(HEADS, [0, 1, 2, 3], (head, kind, x, y) =>
    linear("arrow", x * 220, y * 75, [[[0, 0], [170, 20]], BEND, BEND, [[0, 0], [22, 6]]][kind], {
      startArrowhead: head, endArrowhead: head, roundness: kind === 2 ? { type: 2 } : null,
      roughness: (x + y) % 3, strokeStyle: STROKES[x % 3],
    })), { viewBackgroundColor: "#fff9db" });

const lines = () =>
  scene([
    ...grid([null, { type: 2 }], FILLS, (roundness, fillStyle, x, y) =>
      linear("line", x * 170, y * 120, LOOP, { roundness, fillStyle, backgroundColor: "#b2f2bb", roughness: (x + 1) % 3 })),
    linear("line", 0, 270, BEND, { backgroundColor: "#b2f2bb" }),
    linear("arrow", 220, 260, [[0, 0], [80, 0], [80, 90], [60, 90], [60, 130], [-90, 130]], { elbowed: true }),
    ...labelled(linear("arrow", 360, 270, [[0, 0], [260, 20]], { roundness: { type: 2 } }), "straight", 78),
    ...labelled(linear("arrow", 360, 330, [[0, 0], [120, 60], [260, 0]], { roundness: { type: 2 } }), "odd", 36),
    ...labelled(linear("arrow", 0, 450, [[0, 0], [120, 70], [400, -10], [600, 60]], { roundness: { type: 2 } }), "even", 43),
  ]);

function freehand() {
  const wave = Array.from({ length: 60 }, (_, i) => [i * 3 + 14 * Math.sin(i / 3), 30 * Math.sin(i / 5)]);
  const ring = Array.from({ length: 41 }, (_, i) => [50 * Math.sin((i * Math.PI) / 20), 40 - 40 * Math.cos((i * Math.PI) / 20)]);
  const zigzag = [[0, 0], [30, 60], [31, 2], [60, 64], [63, 0], [90, 58], [20, 30]];
  return scene(grid([true, false], [wave, ring, zigzag, [[0, 0], [50, 30]], [[0, 0], [0.0001, 0.0001]]], (simulatePressure, points, x, y) =>
    linear("freedraw", x * 180 + (x ? 90 : 0), y * 130, points, {
      simulatePressure, pressures: simulatePressure ? [] : points.map((_, i) => 0.5 + 0.4 * Math.sin(i / 4)),
      strokeWidth: 1 + y, backgroundColor: "#ffc9c9", fillStyle: FILLS[y],
    })));
}

const fonts = () =>
  scene([
    ...[1, 2, 3, 5, 6, 7, 8].map((fontFamily, y) => text(0, y * 34, 560, "AVATAR: To find a quick, waffly => 0123 é ß", { fontFamily })),
    text(0, 250, 560, "Привет, мир. Γειά σου. Zażółć. 你好，世界 こんにちは 안녕"),
    ...["left", "center", "right"].map((textAlign, x) => text(x * 190, 300, 170, "One\nand another\n\nend", { textAlign, fontSize: 16 })),
    text(0, 400, 300, "Large & <red>", { fontSize: 44, strokeColor: "#e03131" }),
  ]);

function composition(appState) {
  const frame = element("frame", 0, 260, 330, 170, { name: "A frame that clips" });
  const inFrame = { frameId: frame.id, backgroundColor: "#ffec99" };
  return scene([
    ...OUTLINES.flatMap(([type, roundness], x) =>
      labelled(element(type, x * 130, 20, 170, 100, { roundness, angle: 0.3 + x * 1.2, opacity: 100 - x * 15, backgroundColor: "#d0bfff" }), "Turned", 66)),
    linear("arrow", 20, 180, BEND, { angle: 0.3, strokeColor: "teal" }),
    element("rectangle", 260, 170, 90, 50, { backgroundColor: "#e0313180", strokeColor: "transparent" }),
    element("rectangle", 380, 170, 90, 50, { backgroundColor: "hsl(120, 60%, 70%)", strokeColor: "rgba(0, 0, 200, 0.6)", strokeSharpness: "round" }),
    element("rectangle", 900, 900, 50, 50, { isDeleted: true }),
    ...labelled(element("ellipse", 210, 330, 200, 140, inFrame), "Clipped label", 124),
    element("rectangle", 20, 280, 100, 60, inFrame),
    frame,
    element("frame", 440, 260, 110, 100, { name: "A name that is far too long" }),
    element("frame", 570, 260, 110, 100, { name: null }),
    element("embeddable", 440, 380, 240, 90, { link: "https://example.com/page", roundness: { type: 3 } }),
  ], appState);
}

function images(png) {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><rect width="60" height="40" fill="#ffd43b"/><circle cx="20" cy="20" r="14" fill="#1864ab"/></svg>';
  const file = (id, mimeType, bytes) => ({ id, mimeType, dataURL: `data:${mimeType};base64,${bytes.toString("base64")}` });
  const variants = [
    {}, { scale: [-1, 1] }, { scale: [1, -1], angle: 0.4 }, { roundness: { type: 3 }, opacity: 60 },
    { crop: { x: 10, y: 5, width: 30, height: 20, naturalWidth: 60, naturalHeight: 40 } },
  ];
  return scene(
    grid(["bitmap", "vector"], variants, (fileId, fields, x, y) => element("image", x * 150, y * 130, 120, 80, { fileId, status: "saved", ...fields })),
    {}, { bitmap: file("bitmap", "image/png", png), vector: file("vector", "image/svg+xml", Buffer.from(svg)) });
}

/** Scenes by name. `png` is a 60 by 40 image to show in one of them. */
export function featureScenes(png) {
  serial = 0;
  return {
    "shapes-architect": shapes(0), "shapes-artist": shapes(1), "shapes-cartoonist": shapes(2), sizes: sizes(),
    arrowheads: arrowheads(), lines: lines(), freehand: freehand(), fonts: fonts(),
    composition: composition({}), dark: composition({ theme: "dark" }), images: images(png),
  };
}
