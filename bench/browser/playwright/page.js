// Shades a sphere's normals on one triangle, which is less drawing than toonbench does. There are 25 programs.
(() => {
  const gl = document.querySelector("canvas")?.getContext("webgl2", { antialias: false });
  if (!gl) return;
  /** @type {WebGLProgram[]} */
  const programs = [];

  /** @param {number} levels */
  const link = (levels) => {
    const program = gl.createProgram();
    const sources = [
      "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
      `out vec4 color;
       void main() {
         vec2 p = gl_FragCoord.xy / 256.0 - 1.0;
         float h = dot(vec3(p, sqrt(max(0.0, 1.0 - dot(p, p)))), vec3(0.577)) * 0.5 + 0.5;
         color = vec4(mix(vec3(0.5, 0.5, 0.8), vec3(1.0), floor(h * ${levels}.0) / ${levels}.0), 1.0);
       }`,
    ];
    [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((stage, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, "#version 300 es\nprecision highp float;\n" + sources[i]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    return program;
  };

  /** @param {number} number */
  const draw = (number) => {
    gl.useProgram((programs[number >> 2] ??= link(2 + (number >> 2))));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  Object.assign(globalThis, { draw });
})();
