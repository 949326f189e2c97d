// Compiles a program, and says what it reads.

/** @param {WebGL2RenderingContext} gl @param {WebGLProgram} program */
function interfaceOf(gl, program) {
  /** @param {number} what */
  const indices = (what) => Array.from({ length: gl.getProgramParameter(program, what) }, (_, i) => i);
  const all = indices(gl.ACTIVE_UNIFORMS);
  const blocks = indices(gl.ACTIVE_UNIFORM_BLOCKS);
  const [block, offset, arrayStride, matrixStride, rowMajor] = [
    gl.UNIFORM_BLOCK_INDEX, gl.UNIFORM_OFFSET, gl.UNIFORM_ARRAY_STRIDE, gl.UNIFORM_MATRIX_STRIDE, gl.UNIFORM_IS_ROW_MAJOR,
  ].map((what) => (blocks.length > 0 && all.length > 0 ? gl.getActiveUniforms(program, all, what) : all.map(() => -1)));
  for (const i of blocks) gl.uniformBlockBinding(program, i, i);
  return {
    uniforms: all.map((i) => {
      const { name, type, size } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      return {
        name, type, count: size, block: block[i], offset: offset[i],
        arrayStride: arrayStride[i], matrixStride: matrixStride[i], rowMajor: Number(rowMajor[i]),
      };
    }),
    blockSizes: blocks.map((i) => gl.getActiveUniformBlockParameter(program, i, gl.UNIFORM_BLOCK_DATA_SIZE)),
    attributes: indices(gl.ACTIVE_ATTRIBUTES)
      .map((i) => /** @type {WebGLActiveInfo} */ (gl.getActiveAttrib(program, i)).name)
      .map((name) => ({ name, location: gl.getAttribLocation(program, name) }))
      .filter(({ location }) => location >= 0),
  };
}

/**
 * `failed` is 1 for the vertex stage, 2 for the fragment stage, 3 for linking, and otherwise 0.
 * @param {WebGL2RenderingContext} gl @param {WebGLProgram} program @param {string} vertex @param {string} fragment
 */
export function link(gl, program, vertex, fragment) {
  const start = performance.now();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, i) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, [vertex, fragment][i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  let result;
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) {
    result = { failed: 0, log: "", ms: performance.now() - start, ...interfaceOf(gl, program) };
  } else {
    const stage = shaders.findIndex((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    const log = stage < 0 ? gl.getProgramInfoLog(program) : gl.getShaderInfoLog(shaders[stage]);
    result = { failed: stage < 0 ? 3 : stage + 1, log: (log ?? "").replaceAll("\0", "").slice(0, 65536) };
  }
  for (const shader of shaders) gl.deleteShader(shader);
  return result;
}
