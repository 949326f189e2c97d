// The two ways to time frames in a page. Which of them reads true is for toonbench to find out.
import { link } from "./link.js";

/** @typedef {{ draw: () => void, picture: WebGLTexture, count: number }} Run */

/** A browser may round its clock to a millisecond. Counting spins up to the next step reads between the steps. */
class Clock {
  constructor() {
    const steps = Array.from({ length: 9 }, () => Clock.spin()).slice(2);
    /** @param {number[]} values */
    const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
    this.tickMs = median(steps.map(({ step }) => step));
    this.msPerSpin = median(steps.map(({ step, spins }) => step / spins));
  }

  static spin() {
    const before = performance.now();
    let now = before;
    let spins = 0;
    for (; now === before; ++spins) now = performance.now();
    return { now, step: now - before, spins };
  }

  /** @param {() => void} work @returns {number} milliseconds */
  time(work) {
    const start = Clock.spin().now;
    work();
    const { now, step, spins } = Clock.spin();
    return Math.max(0, now - start - Math.min(step, spins * this.msPerSpin));
  }
}

/** Lets the browser deliver events and query results. Unlike a timeout, it is not put off. */
const yieldToBrowser = () =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resume;
    port2.postMessage(0);
  });

export class Timer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.extension = gl.getExtension("EXT_disjoint_timer_query_webgl2");
    this.clock = new Clock();
    /** @type {WebGLQuery[] | undefined} the queries of the run that is being drawn */
    this.queries = undefined;
    this.sinkProgram = gl.createProgram();
    this.isSinkLinked = false;
    this.probe = 0;
    this.sinkVertices = gl.createVertexArray();
    this.sink = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.sink);
    const pixel = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, pixel);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 1);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixel);
    this.fenceMs = Math.min(...Array.from({ length: 8 }, () => this.clock.time(() => this.fence())));
  }

  /** finish() does not wait in a browser, but reading a pixel does. */
  fence() {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.sink);
    const pixel = new Uint8Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return pixel;
  }

  /** A browser reports a reset only later, and reads nothing meanwhile. So a new colour has to come back. */
  isAlive() {
    const { gl } = this;
    this.probe = (this.probe % 255) + 1;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.sink);
    gl.colorMask(true, true, true, true);
    gl.clearBufferfv(gl.COLOR, 0, [this.probe / 255, 0, 0, 0]);
    return this.fence()[0] === this.probe;
  }

  /**
   * A tiled GPU skips what a later frame covers before anything has read it. So each frame is blended into the one
   * pixel that the fence reads.
   * @param {WebGLTexture} picture
   */
  consume(picture) {
    const { gl } = this;
    if (!this.isSinkLinked) {
      link(gl, this.sinkProgram, "#version 300 es\nvoid main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }",
        "#version 300 es\nuniform lowp sampler2D picture; out lowp vec4 sum;\n" +
        "void main() { sum = texelFetch(picture, textureSize(picture, 0) / 2, 0); }");
      this.isSinkLinked = true;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.sink);
    gl.viewport(0, 0, 1, 1);
    gl.useProgram(this.sinkProgram);
    gl.bindVertexArray(this.sinkVertices);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, picture);
    gl.bindSampler(0, null);
    gl.colorMask(true, true, true, true);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_COLOR);
    gl.drawArrays(gl.POINTS, 0, 1);
    gl.flush();
  }

  beginSpan() {
    if (!this.queries) return;
    const query = this.gl.createQuery();
    this.queries.push(query);
    this.gl.beginQuery(this.extension.TIME_ELAPSED_EXT, query);
  }

  endSpan() {
    if (this.queries) this.gl.endQuery(this.extension.TIME_ELAPSED_EXT);
  }

  /** @param {Run} run */
  play({ draw, picture, count }) {
    for (let i = 0; i < count; ++i) {
      draw();
      this.consume(picture);
    }
  }

  /** Each run between two fences. @param {Run[]} runs */
  async byWallClock(runs) {
    this.fence();
    const times = runs.map((run) => this.clock.time(() => (this.play(run), this.fence())));
    await yieldToBrowser();
    return { isVoid: false, ms: times.reduce((sum, ms) => sum + ms), runs: times.map((ms) => [ms]) };
  }

  /** Each span in a query, with one fence after all runs. @param {Run[]} runs */
  async byQueries(runs) {
    const { gl } = this;
    // Reading the flag clears it.
    gl.getParameter(this.extension.GPU_DISJOINT_EXT);
    this.fence();
    /** @type {WebGLQuery[][]} */
    const queries = runs.map(() => []);
    const ms = this.clock.time(() => {
      runs.forEach((run, i) => {
        this.queries = queries[i];
        this.play(run);
      });
      this.queries = undefined;
      this.fence();
    });
    // The work is done, so a result that has not come by then never will.
    const giveUp = performance.now() + 2000;
    const isPending = () => !queries.flat().every((query) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE));
    await yieldToBrowser();
    while (isPending() && performance.now() < giveUp) await new Promise((resume) => setTimeout(resume, 1));
    const isVoid = isPending() || Boolean(gl.getParameter(this.extension.GPU_DISJOINT_EXT));
    const sums = queries.map((own, i) => {
      const spans = Array(own.length / runs[i].count).fill(0);
      own.forEach((query, k) => (spans[k % spans.length] += (gl.getQueryParameter(query, gl.QUERY_RESULT) ?? 0) / 1e6));
      return spans;
    });
    for (const query of queries.flat()) gl.deleteQuery(query);
    return { isVoid, ms, runs: sums };
  }
}
