// Makes the calls that toonbench sends: WebGL's own, and the few below.
import { link } from "./link.js";
import { pack, readBytes, readFloats, unmarked } from "./pixels.js";
import { inView, show, wantsPicture } from "./screen.js";
import { Timer } from "./timer.js";

/**
 * A call is its name, where its result goes (an object's number, 0 for nowhere or -1 for the reply), and its arguments.
 * @typedef {[string, number, ...any[]]} Call
 * @typedef {{ draw: () => void, framebuffer: WebGLFramebuffer, picture: WebGLTexture, width: number, height: number,
 *             isFloat: boolean }} Frame
 */

/** @type {Record<string, new (bytes: ArrayBuffer) => ArrayBufferView>} */
const arrays = { Int8Array, Uint8Array, Int32Array, Uint32Array, Float32Array };
const extensions = ["EXT_color_buffer_float", "EXT_float_blend", "OES_texture_float_linear"];

export class Gpu {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.timer = new Timer(gl);
    /** @type {Map<number, { value: any, remove?: string }>} */
    this.objects = new Map();
    /** @type {Uint32Array[]} the planes for the reply */
    this.planes = [];
    // On by default, and free to add noise to 8-bit targets.
    gl.disable(gl.DITHER);

    /** @type {Record<string, (...given: any[]) => any>} */
    this.ownCalls = {
      startAfresh: () => [...this.objects.keys()].forEach((number) => this.drop(number)),
      getError: () => {
        const first = gl.getError();
        for (let flags = 0; first !== gl.NO_ERROR && flags < 8; ++flags) gl.getError();
        return first;
      },
      link: (program, vertex, fragment) => link(gl, program, vertex, fragment),
      list: (steps) => () => {
        for (const step of steps) step();
      },
      frame: (draw, framebuffer, picture, width, height, isFloat) => ({ draw, framebuffer, picture, width, height, isFloat }),
      beginSpan: () => this.timer.beginSpan(),
      endSpan: () => this.timer.endSpan(),
      probe: (framebuffer, width, height, channels) => {
        gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
        this.planes.push(readFloats(gl, width, height, channels).marks);
      },
      render: (frame) => this.render(frame),
      time: (pairs, byQueries) => this.time(pairs, byQueries),
    };
  }

  describe() {
    const { gl, timer } = this;
    const names = gl.getExtension("WEBGL_debug_renderer_info");
    const renderer = String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    const isTouched = navigator.maxTouchPoints > 1;
    const sides = [screen.width, screen.height].sort((a, b) => a - b);
    return {
      // An iPad claims to be a Mac, and Safari gives all GPUs one name. The screen tells the models apart a little.
      userAgent: isTouched ? navigator.userAgent.replace("Macintosh", "iPad") : navigator.userAgent,
      renderer: isTouched && renderer === "Apple GPU" ? `${renderer}, ${sides.join("x")} screen` : renderer,
      vendor: String(gl.getParameter(names?.UNMASKED_VENDOR_WEBGL ?? gl.VENDOR)),
      extensions: extensions.filter((name) => gl.getExtension(name)),
      largestSide: Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE)),
      mostOutputs: gl.getParameter(gl.MAX_DRAW_BUFFERS),
      hasTimerQuery: Boolean(timer.extension),
      tickMs: timer.clock.tickMs,
      fenceMs: timer.fenceMs,
    };
  }

  /** @param {ArrayBuffer} message @returns {Promise<Uint8Array>} the reply */
  async answer(message) {
    const start = 4 + new Uint32Array(message, 0, 1)[0];
    /** @type {{ calls: Call[], dropped: number[] }} */
    const { calls, dropped } = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, start - 4)));
    /** @param {{ at: number, size: number }} data */
    const bytesOf = ({ at, size }) => message.slice(start + at, start + at + size);
    /** @type {unknown[] | string} */
    let results = [];
    this.planes = [];
    try {
      for (const call of calls) {
        const [name, place] = call;
        const value = this.bind(call, bytesOf)();
        if (place > 0) this.objects.set(place, { value, remove: name.startsWith("create") ? "delete" + name.slice(6) : undefined });
        if (place < 0) results.push(await value);
      }
    } catch (error) {
      results = String(error);
    }
    for (const number of dropped) this.drop(number);

    const json = new TextEncoder().encode(JSON.stringify(results));
    const parts = [Uint32Array.of(json.length), json, ...this.planes];
    const reply = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
    parts.reduce((at, part) => (reply.set(new Uint8Array(part.buffer, 0, part.byteLength), at), at + part.byteLength), 0);
    return reply;
  }

  /** @param {Call} call @param {(data: any) => ArrayBuffer} bytesOf @returns {() => any} */
  bind([name, , ...given], bytesOf) {
    const values = given.map((each) => {
      if (each === null || typeof each !== "object") return each;
      if (Array.isArray(each)) return each.map((call) => this.bind(call, bytesOf));
      if ("object" in each) return this.objects.get(each.object)?.value;
      return each.kind === "text" ? new TextDecoder().decode(bytesOf(each)) : new arrays[each.kind](bytesOf(each));
    });
    return (this.ownCalls[name] ?? Reflect.get(this.gl, name)).bind(this.gl, ...values);
  }

  /** @param {number} number */
  drop(number) {
    const object = this.objects.get(number);
    if (object?.remove) Reflect.get(this.gl, object.remove).call(this.gl, object.value);
    this.objects.delete(number);
  }

  /** @param {Frame} frame */
  read({ framebuffer, width, height, isFloat }) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    return isFloat ? readFloats(gl, width, height, 4) : { pixels: readBytes(gl, width, height), marks: unmarked(width * height) };
  }

  /** @param {Frame} frame */
  render(frame) {
    frame.draw();
    const { pixels, marks } = this.read(frame);
    this.planes.push(marks, pack(pixels));
    if (wantsPicture(100)) show(pixels, frame.width);
  }

  /** @param {Int32Array} pairs each a frame's number and a count @param {boolean} byQueries */
  async time(pairs, byQueries) {
    /** @type {(Frame & { count: number })[]} */
    const runs = [];
    for (let i = 0; i < pairs.length; i += 2) runs.push({ ...this.objects.get(pairs[i])?.value, count: pairs[i + 1] });
    const stayedInView = await inView();
    const times = await (byQueries ? this.timer.byQueries(runs) : this.timer.byWallClock(runs));
    const isVoid = times.isVoid || !stayedInView();
    const last = runs[runs.length - 1];
    if (last.width > 1 && wantsPicture(1500)) {
      show(this.read(last).pixels, last.width);
      // The screen is to be redrawn before the next batch, not during it.
      await new Promise((resume) => setTimeout(resume, 40));
    }
    return { ...times, isVoid };
  }
}
