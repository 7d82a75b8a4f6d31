// Reads and writes plain PNGs, and measures how far two pictures differ.
import zlib from "node:zlib";

function paeth(left, up, corner) {
  const [toLeft, toUp, toCorner] = [up - corner, left - corner, left + up - 2 * corner].map(Math.abs);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}

const PREDICTORS = [() => 0, (left) => left, (_, up) => up, (left, up) => (left + up) >> 1, paeth];

/** Decodes 8-bit RGB or RGBA without interlacing, which is what both renderers write. */
export function decodePng(bytes) {
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  const channels = { 2: 3, 6: 4 }[bytes[25]];
  if (bytes[24] !== 8 || !channels || bytes[28]) throw new Error("not a plain RGB or RGBA PNG");
  const parts = [];
  for (let at = 8; at < bytes.length; at += bytes.readUInt32BE(at) + 12) {
    if (bytes.toString("latin1", at + 4, at + 8) === "IDAT") parts.push(bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)));
  }
  const filtered = zlib.inflateSync(Buffer.concat(parts));
  const stride = width * channels;
  const data = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    const predict = PREDICTORS[filtered[y * (stride + 1)]];
    for (let x = 0, at = y * stride; x < stride; x++, at++) {
      const left = x >= channels ? data[at - channels] : 0;
      const up = y ? data[at - stride] : 0;
      const corner = y && x >= channels ? data[at - stride - channels] : 0;
      data[at] = filtered[at + y + 1] + predict(left, up, corner);
    }
  }
  return { width, height, channels, data };
}

/** An RGB PNG whose pixels are `colorAt(x, y)`. */
export function encodePng(width, height, colorAt) {
  const chunk = (type, body) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), body, Buffer.alloc(4)]);
    bytes.writeUInt32BE(body.length);
    // A gzip trailer holds the same CRC as a PNG chunk.
    const gzip = zlib.gzipSync(bytes.subarray(4, -4));
    bytes.writeUInt32BE(gzip.readUInt32LE(gzip.length - 8), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const rows = Array.from({ length: height }, (_, y) => [0, ...Array.from({ length: width }, (_, x) => colorAt(x, y)).flat()]);
  const signature = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
  return Buffer.concat([signature, chunk("IHDR", header), chunk("IDAT", zlib.deflateSync(Buffer.from(rows.flat()))), chunk("IEND", Buffer.alloc(0))]);
}

const TILE = 16;
const TOLERANCE = 96;

// Whether a pixel of `one` has a colour that `other` has nowhere within `reach` of that place.
// Anti-aliasing and font hinting move an edge by up to a pixel, and pass.
function isStray(one, other, x, y, reach) {
  for (let channel = 0; channel < 3; channel++) {
    const value = one.data[(y * one.width + x) * one.channels + channel];
    if (Math.abs(value - other.data[(y * other.width + x) * other.channels + channel]) <= TOLERANCE) continue;
    let [least, most] = [255, 0];
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, other.height - 1); row++) {
      for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, other.width - 1); column++) {
        const near = other.data[(row * other.width + column) * other.channels + channel];
        [least, most] = [Math.min(least, near), Math.max(most, near)];
      }
    }
    if (value < least - TOLERANCE || value > most + TOLERANCE) return true;
  }
  return false;
}

/** Tells whether two pictures of one size differ within three pixels of a place. */
export const nearDifference = (first, second) => (x, y) => {
  const rowOf = ({ width, channels, data }, row) =>
    data.subarray((row * width + Math.max(x - 3, 0)) * channels, (row * width + Math.min(x + 4, width)) * channels);
  const rows = [-3, -2, -1, 0, 1, 2, 3].map((offset) => y + offset).filter((row) => row >= 0 && row < first.height);
  return rows.some((row) => Buffer.compare(rowOf(first, row), rowOf(second, row)) !== 0);
};

/** The picture without a margin. */
export function inset({ width, height, channels, data }, margin) {
  const rows = Array.from({ length: height - 2 * margin }, (_, y) => {
    const start = ((y + margin) * width + margin) * channels;
    return data.subarray(start, start + (width - 2 * margin) * channels);
  });
  return { width: width - 2 * margin, height: height - 2 * margin, channels, data: Buffer.concat(rows) };
}

/**
 * Counts stray pixels. `worst` is the count in the worst 16 by 16 tile, so that one wrong
 * arrowhead weighs as much in a large drawing as in a small one. Where `isLoose(x, y)`, an edge
 * may be off by two pixels.
 */
export function compare(first, second, isLoose = () => false) {
  const [width, height] = [Math.min(first.width, second.width), Math.min(first.height, second.height)];
  const tiles = new Map();
  let total = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const strays = (reach) => isStray(first, second, x, y, reach) || isStray(second, first, x, y, reach);
      if (!strays(1) || (isLoose(x, y) && !strays(2))) continue;
      const tile = `${x - (x % TILE)},${y - (y % TILE)}`;
      tiles.set(tile, (tiles.get(tile) ?? 0) + 1);
      total += 1;
    }
  }
  const [at, worst] = [...tiles].reduce((most, entry) => (entry[1] > most[1] ? entry : most), [null, 0]);
  return { worst, at, total, pixels: width * height };
}
