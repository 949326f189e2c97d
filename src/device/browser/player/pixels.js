// Reads targets back as planes: one word a pixel, top row first.

/** Kept between reads, since a fresh page of memory costs more than reading into it. */
let floats = new Float32Array(0);

/**
 * Run-length coding, as replies.cpp describes it. A toon picture is mostly flat, and a phone's network is slow.
 * @param {Uint32Array} words
 */
export function pack(words) {
  const packed = new Uint32Array(words.length + 2);
  let size = 0;
  for (let start = 0; start < words.length; ) {
    // A run pays for its two counts only from three repeats on.
    let end = start + 1;
    while (end < words.length && (words[end] !== words[end - 1] || words[end] !== words[end + 1] || words[end] !== words[end + 2]))
      ++end;
    let next = end;
    while (next < words.length && words[next] === words[end - 1]) ++next;
    packed[size] = end - start;
    packed[size + 1] = next - end;
    packed.set(words.subarray(start, end), size + 2);
    size += 2 + end - start;
    start = next;
  }
  return packed.subarray(0, size);
}

/** @param {number} pixels @returns {Uint32Array} a packed plane in which nothing is marked */
export const unmarked = (pixels) => Uint32Array.of(1, pixels - 1, 0);

/** Reads the bound 8-bit framebuffer. @param {WebGL2RenderingContext} gl @param {number} width @param {number} height */
export function readBytes(gl, width, height) {
  const read = new Uint32Array(width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(read.buffer));
  const pixels = new Uint32Array(read.length);
  for (let y = 0; y < height; ++y) pixels.set(read.subarray(y * width, (y + 1) * width), (height - 1 - y) * width);
  return pixels;
}

/**
 * Reads the bound float framebuffer, and rounds it to 8 bits. In `marks`, which is packed, a pixel has 1 for NaN and
 * 2 for infinity in its first `channels`.
 * @param {WebGL2RenderingContext} gl @param {number} width @param {number} height @param {number} channels
 */
export function readFloats(gl, width, height, channels) {
  // In strips, as a whole 4K frame of floats is more than a phone lets a page have.
  const stripRows = Math.min(height, Math.ceil(2 ** 20 / width));
  if (floats.length < 4 * width * stripRows) floats = new Float32Array(4 * width * stripRows);
  const strip = floats;
  const pixels = new Uint32Array(width * height);
  // It clamps, rounds ties to even and takes NaN for 0, as the native readback does.
  const bytes = new Uint8ClampedArray(pixels.buffer);
  /** @type {Uint32Array | undefined} */
  let marks;
  for (let bottom = 0; bottom < height; bottom += stripRows) {
    const rows = Math.min(stripRows, height - bottom);
    gl.readPixels(0, bottom, width, rows, gl.RGBA, gl.FLOAT, strip);
    for (let row = 0; row < rows; ++row) {
      const from = 4 * width * row;
      const to = 4 * width * (height - 1 - bottom - row);
      if (roundRow(strip, from, bytes, to, 4 * width)) continue;
      marks ??= new Uint32Array(pixels.length);
      for (let i = 0; i < 4 * width; ++i) {
        if (i % 4 < channels && !Number.isFinite(strip[from + i])) marks[(to + i) >> 2] |= Number.isNaN(strip[from + i]) ? 1 : 2;
      }
    }
  }
  return { pixels, marks: marks ? pack(marks) : unmarked(pixels.length) };
}

/**
 * Returns whether all of the row is finite.
 * @param {Float32Array} source @param {number} from @param {Uint8ClampedArray} bytes @param {number} to @param {number} count
 */
function roundRow(source, from, bytes, to, count) {
  let sum = 0;
  for (let i = 0; i < count; i += 4) {
    const red = source[from + i], green = source[from + i + 1], blue = source[from + i + 2], alpha = source[from + i + 3];
    bytes[to + i] = Math.fround(red * 255);
    bytes[to + i + 1] = Math.fround(green * 255);
    bytes[to + i + 2] = Math.fround(blue * 255);
    bytes[to + i + 3] = Math.fround(alpha * 255);
    sum += red + green + blue + alpha;
  }
  return Number.isFinite(sum);
}
