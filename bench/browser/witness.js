// Runs before the player. Before each reply it draws `shader` on a context of its own, and times single frames up to a
// one-pixel read on the true clock.
(() => {
  const now = performance.now.bind(performance);
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return;
  const program = gl.createProgram();
  const sources = ["void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }", Reflect.get(globalThis, "shader")];
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((stage, i) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, "#version 300 es\nprecision highp float;\n" + sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  gl.useProgram(program);
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 512, 512);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.viewport(0, 0, 512, 512);

  /** @param {boolean} draws */
  const frame = (draws) => {
    const start = now();
    if (draws) {
      gl.clearBufferfv(gl.COLOR, 0, [0.2, 0.2, 0.2, 1]);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return now() - start;
  };
  /** @type {number[][]} each a frame, and the fence alone */
  const readings = [];
  Object.assign(globalThis, { readings });
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (/** @type {any} */ data) {
    // Only the rounds time several runs at once. The first frame after another context's work is dropped.
    if (data instanceof Uint8Array && /"runs":\[(\[[\d.]+\],?){2,}\]/.test(new TextDecoder().decode(data)))
      readings.push(...Array.from({ length: 6 }, () => [frame(true), frame(false)]).slice(1));
    send.call(this, data);
  };
})();
