// Handing a screenshot to the library's reader.

import { runtime } from "./runtime.js";

const MAX_BYTES = 30_000_000;
// These two are those of pips_logic.screenshot.
const MAX_PIXELS = 50_000_000;
const WORKING_PIXELS = 2_000_000;

const SCRAMBLED =
  "this browser scrambles the pictures that a page reads, to prevent fingerprinting. Allow canvas " +
  "access for this site, or use another browser";
const HEIC = /^.{4}ftyp(hei|hev|mif1|msf1)/s;
const PICTURE = /^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|GIF8[79]a|.{4}ftyp)/s;

/** Whether `file` is for the call "screenshot". Its first bytes say so even where its name does not. */
export async function isPicture(file) {
  return file.type.startsWith("image/") || PICTURE.test(await firstBytes(file));
}

/** The server decodes a file itself. Pyodide has no decoder, so there a canvas does it. */
export async function pictureFields(file) {
  if (file.size > MAX_BYTES) {
    throw new Error(`the page reads pictures of up to ${MAX_BYTES / 1e6} MB`);
  }
  return runtime ? decoded(file) : { data: await asBase64(file) };
}

export function asBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("the browser could not read that file"));
    reader.readAsDataURL(blob.slice()); // A slice has no type, which could hold a comma.
  });
}

async function firstBytes(file) {
  const start = file.slice(0, 16).arrayBuffer();
  return String.fromCharCode(...new Uint8Array(await start.catch(() => [])));
}

async function decoded(file) {
  const image = await loaded(file);
  const area = image.naturalWidth * image.naturalHeight;
  // So far only the header has been read, so a huge picture has cost no memory.
  if (area > MAX_PIXELS) {
    const limit = `${MAX_PIXELS / 1e6} million pixels`;
    throw new Error(`the picture is too large: the limit is ${limit}. Crop it to the puzzle`);
  }
  const scale = Math.min(1, Math.sqrt(WORKING_PIXELS / area));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
    Math.max(1, Math.floor(side * scale)),
  );
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  if (isScrambled(context)) throw new Error(SCRAMBLED);
  return { pixels: await asBase64(new Blob([data])), width, height };
}

/** Paints one colour and reads it back. The faint noise that some browsers add does no harm. */
function isScrambled(context) {
  const colour = [200, 120, 40, 255];
  const area = [0, 0, Math.min(context.canvas.width, 16), Math.min(context.canvas.height, 16)];
  context.fillStyle = `rgb(${colour.slice(0, 3)})`;
  context.fillRect(...area);
  return context
    .getImageData(...area)
    .data.some((value, at) => Math.abs(value - colour[at % 4]) > 8);
}

async function loaded(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  const hasLoaded = await new Promise((resolve) => {
    image.onload = image.onerror = ({ type }) => resolve(type === "load");
  });
  URL.revokeObjectURL(image.src);
  if (hasLoaded) return image;
  throw new Error(
    HEIC.test(await firstBytes(file))
      ? "this browser cannot read a HEIC picture. Save it as PNG or JPEG, or take a screenshot"
      : "the picture is damaged, or is not PNG, JPEG or WebP. Take the screenshot again",
  );
}
