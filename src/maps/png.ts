// A picture as a map, with one tile for each pixel.
import { type DecodedPng, decode } from "fast-png";
import { fileError, messageOf, TilesimError } from "../support/errors.js";
import { checkUnpackedSize } from "./limits.js";
import { EMPTY, type MapContents, type MapLayer, plainLayer } from "./types.js";
import { checkInflatedSize } from "./unpack.js";
import { colourName } from "./value-names.js";

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** The others say nothing about the pixels, and a colour profile could unpack to any size. */
const NEEDED_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
const INDEXED = 3;
const CHANNELS_BY_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** Each pass's first column and row, and its steps across and down. */
const ONE_PASS = [[0, 0, 1, 1]];
// biome-ignore format: a table
const ADAM7_PASSES = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function neededChunks(bytes: Uint8Array): { type: string; whole: Uint8Array; data: Uint8Array }[] {
  const chunks = [];
  const view = viewOf(bytes);
  for (let at = SIGNATURE_BYTES, type = ""; type !== "IEND"; ) {
    const end = at + FRAME_BYTES + (at + FRAME_BYTES <= bytes.length ? view.getUint32(at) : 0);
    if (end > bytes.length) throw new Error("it is cut short");
    type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if ((type === "IHDR") !== (at === SIGNATURE_BYTES)) throw new Error("it does not start with one header");
    if (NEEDED_CHUNKS.includes(type)) chunks.push({ type, whole: bytes.subarray(at, end), data: bytes.subarray(at + 8, end - 4) });
    at = end;
  }
  return chunks;
}

/** The decoder unpacks whatever it is given, so the header and the data's true size are checked first. */
function decodeBounded(bytes: Uint8Array, file: string): DecodedPng {
  const chunks = neededChunks(bytes);
  const header = chunks[0].data;
  const [width, height] = [0, 4].map((at) => viewOf(header).getUint32(at));
  const [depth, colourType, , , isInterlaced] = header.subarray(8);
  const bitsPerPixel = depth * CHANNELS_BY_TYPE[colourType];
  if (!(bitsPerPixel > 0)) throw new Error("its header is not valid");
  checkUnpackedSize(file, width, height, bitsPerPixel / 8);
  if (isInterlaced && depth < 8) {
    throw fileError(file, undefined, `an interlaced picture of ${depth}-bit pixels is not supported. Save it without interlacing.`);
  }
  const size = (isInterlaced ? ADAM7_PASSES : ONE_PASS).reduce((total, [left, top, across, down]) => {
    const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    return columns > 0 ? total + rows * (1 + Math.ceil((columns * bitsPerPixel) / 8)) : total;
  }, 0);
  const imageData = chunks.filter(({ type }) => type === "IDAT").map(({ data }) => data);
  checkInflatedSize(imageData, size);

  const stripped = new Uint8Array(chunks.reduce((total, { whole }) => total + whole.length, SIGNATURE_BYTES));
  stripped.set(bytes.subarray(0, SIGNATURE_BYTES));
  let at = SIGNATURE_BYTES;
  for (const { whole } of chunks) {
    stripped.set(whole, at);
    at += whole.length;
  }
  const picture = decode(stripped, { checkCrc: true });
  if (colourType === INDEXED && !picture.palette) throw new Error("it has no palette");
  // A colour picture may suggest a palette, which its pixels do not use.
  return colourType === INDEXED ? picture : { ...picture, palette: undefined };
}

/** One array element for each sample. Below 8 bits, a row packs them from the high end of each byte. */
function samplesOf({ width, height, depth, data }: DecodedPng): DecodedPng["data"] {
  if (depth >= 8) return data;
  const samples = new Uint8Array(width * height);
  const rowBytes = Math.ceil((width * depth) / 8);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      samples[y * width + x] = (data[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
    }
  }
  return samples;
}

function indexedLayer(picture: DecodedPng, palette: number[][]): MapLayer {
  const indices = samplesOf(picture);
  const isUsed = new Uint8Array(256);
  for (let tile = 0; tile < indices.length; tile++) isUsed[indices[tile]] = 1;
  if (isUsed.lastIndexOf(1) >= palette.length) throw new Error("a pixel is outside its palette");
  const isGrey = palette.every(([red, green, blue, alpha], index) => !isUsed[index] || alpha === 0 || (red === green && red === blue));
  const valueByIndex = palette.map(([red, , , alpha], index) => (alpha === 0 ? EMPTY : isGrey ? red : index));
  const values = new (valueByIndex.includes(EMPTY) ? Int32Array : Uint8Array)(indices.length);
  for (let tile = 0; tile < values.length; tile++) values[tile] = valueByIndex[indices[tile]];
  if (isGrey) return plainLayer("pixels", "grey", values);
  const names = new Map(palette.map(([red, green, blue], index) => [index, colourName((red << 16) | (green << 8) | blue)]));
  return { ...plainLayer("pixels", "palette", values), names };
}

/** Painting programs save grey pictures as colour ones, so the pixels decide which it is. */
function directLayer(picture: DecodedPng): MapLayer {
  const { width, height, depth, channels, transparency } = picture;
  const samples = samplesOf(picture);
  const [green, blue] = channels >= 3 ? [1, 2] : [0, 0];
  const hasAlpha = channels % 2 === 0;
  const isTransparent = (at: number): boolean =>
    hasAlpha ? samples[at + channels - 1] === 0 : (transparency?.every((sample, channel) => sample === samples[at + channel]) ?? false);

  let isGrey = true;
  let hasHoles = false;
  for (let at = 0; at < samples.length && isGrey; at += channels) {
    if (isTransparent(at)) hasHoles = true;
    else isGrey = samples[at] === samples[at + green] && samples[at] === samples[at + blue];
  }
  const values = new (hasHoles || !isGrey ? Int32Array : depth === 16 ? Uint16Array : Uint8Array)(width * height);
  // Optimisers lower the depth of a picture with few levels. White stays 255.
  const greyScale = depth < 8 ? 255 / ((1 << depth) - 1) : 1;
  const shift = depth === 16 ? 8 : 0;
  for (let tile = 0, at = 0; tile < values.length; tile++, at += channels) {
    if (isTransparent(at)) values[tile] = EMPTY;
    else if (isGrey) values[tile] = samples[at] * greyScale;
    else values[tile] = ((samples[at] >> shift) << 16) | ((samples[at + 1] >> shift) << 8) | (samples[at + 2] >> shift);
  }
  return plainLayer("pixels", !isGrey ? "colours" : depth === 16 ? "grey16" : "grey", values);
}

export function readPng(bytes: Uint8Array, file: string): MapContents {
  try {
    const picture = decodeBounded(bytes, file);
    const layer = picture.palette ? indexedLayer(picture, picture.palette) : directLayer(picture);
    return { width: picture.width, height: picture.height, layers: [layer] };
  } catch (error) {
    throw error instanceof TilesimError ? error : fileError(file, undefined, `this PNG picture is damaged: ${messageOf(error)}.`);
  }
}
