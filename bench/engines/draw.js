// Draws a variant of a suite with three.js itself. engines.py has settled its keys and put its files within reach.
import * as THREE from "three";

/** @typedef {Record<string, any>} Keys */

const revision = parseInt(THREE.REVISION, 10);
if (THREE.ColorManagement && revision < 152) THREE.ColorManagement.legacyMode = true;

/**
 * A colour as a suite has it, with no decoding.
 * @param {string | number[]} value
 * @returns {number[]}
 */
const numbersOf = (value) => (typeof value === "string" ? [1, 3, 5].map((at) => parseInt(value.slice(at, at + 2), 16) / 255) : value);

/** @param {number} value */
const toLinear = (value) => (value < 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** @param {number[]} numbers */
const colourOf = (numbers) => new THREE.Color(...numbers.slice(0, 3));

/** @param {Keys} keys */
async function textureOf({ file, filter = "linear", wrap = "clamp" }) {
  const texture = await new Promise((done) => new THREE.TextureLoader().load(file, done));
  texture.minFilter = texture.magFilter = filter === "nearest" ? THREE.NearestFilter : THREE.LinearFilter;
  texture.wrapS = texture.wrapT = wrap === "repeat" ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  return texture;
}

/**
 * @param {any} value
 * @param {Keys | undefined} own The material that the model file gave.
 */
function valueOf(value, own) {
  if (value.file) return textureOf(value);
  if (value.material) return { baseColorTexture: own?.map, baseColorFactor: own?.color }[String(value.material)];
  if (value.srgb) return colourOf(numbersOf(value.srgb).map(toLinear));
  return typeof value === "string" ? colourOf(numbersOf(value)) : value;
}

/**
 * @param {Keys} keys
 * @param {Keys} [own]
 */
async function materialOf(keys, own) {
  /** @type {Keys} */
  const values = {};
  for (const [name, value] of Object.entries(keys.uniforms ?? {})) values[name] = await valueOf(value, own);
  const side = { back: THREE.FrontSide, front: THREE.BackSide, none: THREE.DoubleSide }[String(keys.cull)] ?? own?.side ?? THREE.FrontSide;
  const uniforms = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
  const shaders = { vertexShader: keys.vertex, fragmentShader: keys.fragment };
  if (keys.builtin && keys.fragment) {
    const { default: Custom } = await import("three-custom-shader-material/vanilla");
    return new Custom({ baseMaterial: THREE[keys.builtin], ...shaders, uniforms, side });
  }
  if (keys.builtin) return Object.assign(new THREE[keys.builtin](), values, { side, flatShading: own?.flatShading, defines: { ...new THREE[keys.builtin]().defines, ...keys.defines } });
  const engine = { ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights), time: { value: keys.time ?? 0 }, resolution: { value: keys.size } };
  const Material = /attribute\s+\w*\s*vec. position/.test(keys.vertex) ? THREE.RawShaderMaterial : THREE.ShaderMaterial;
  return new Material({ ...shaders, uniforms: { ...engine, ...uniforms }, defines: keys.defines ?? {}, lights: true, side, extensions: { derivatives: true } });
}

/**
 * @param {Keys} keys
 * @param {Keys} mesh
 */
async function modelOf(keys, mesh) {
  if (mesh.arrays) {
    const geometry = new THREE.BufferGeometry();
    for (const [name, size] of Object.entries({ position: 3, normal: 3, uv: 2 }))
      geometry.attributes[name] = new THREE.BufferAttribute(new Float32Array(mesh.arrays[name]), size);
    return new THREE.Mesh(geometry, await materialOf(keys));
  }
  const loader = new (await import("three/addons/loaders/GLTFLoader.js")).GLTFLoader();
  loader.setMeshoptDecoder((await import("three/addons/libs/meshopt_decoder.module.js")).MeshoptDecoder);
  loader.setDRACOLoader(new (await import("three/addons/loaders/DRACOLoader.js")).DRACOLoader().setDecoderPath(`${keys.three}/examples/jsm/libs/draco/`));
  const { VRMLoaderPlugin } = await import("@pixiv/three-vrm");
  if (keys.extends) loader.register((/** @type {unknown} */ parser) => new VRMLoaderPlugin(parser));
  const { scene, animations, userData } = await loader.loadAsync(mesh.mesh);
  for (const part of scene.getObjectsByProperty("isObject3D", true)) {
    if (part.isPoints || part.isLine) part.layers.disableAll();
    if (part.isMesh && !keys.extends) part.material = await materialOf(keys, part.material);
  }
  const mixer = new THREE.AnimationMixer(scene);
  if (mesh.animation) mixer.clipAction(THREE.AnimationClip.findByName(animations, mesh.animation)).play();
  mixer.setTime(keys.time ?? 0);
  for (const [name, weight] of Object.entries(mesh.expressions ?? {})) userData.vrm.expressionManager.setValue(name, weight);
  userData.vrm?.expressionManager?.update();
  for (const material of userData.vrm?.materials ?? []) material.update?.(keys.time ?? 0);
  return scene;
}

/** @param {Keys} keys */
function lightsOf({ light, lights = [], extends: isVrm }) {
  // three-vrm divides by pi, and builtin:vrm does not.
  const intensity = isVrm ? Math.PI : 1;
  const made = [{ type: "directional", ...light }, ...lights].map((each) => {
    const colour = colourOf(numbersOf(each.color ?? [1, 1, 1]));
    const lamp = /** @type {Keys} */ ({
      directional: () => new THREE.DirectionalLight(colour, intensity),
      point: () => new THREE.PointLight(colour, intensity, each.range ?? 0, 2),
      spot: () => new THREE.SpotLight(colour, intensity, each.range ?? 0, (each.angle * Math.PI) / 180, each.penumbra ?? 0, 2),
    })[each.type]();
    lamp.position.fromArray(each.position ?? each.direction);
    lamp.target?.position.fromArray(each.target ?? [0, 0, 0]);
    lamp.target?.updateMatrixWorld();
    return lamp;
  });
  if (light.shadow) {
    const { size, distance, extent, bias } = light.shadow;
    made[0].castShadow = true;
    made[0].position.setLength(distance);
    made[0].shadow.mapSize.set(size, size);
    made[0].shadow.bias = bias;
    Object.assign(made[0].shadow.camera, { left: -extent, right: extent, top: extent, bottom: -extent });
  }
  return [...made, new THREE.AmbientLight(colourOf(numbersOf(light.ambient ?? [0, 0, 0])), intensity)];
}

/**
 * @param {Keys} keys
 * @param {Keys} mesh
 * @returns {Promise<string>} The picture, as a data URL.
 */
export async function draw(keys, mesh) {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(...keys.size);
  renderer.shadowMap.enabled = true;
  const mapping = { linear: "Linear", reinhard: "Reinhard", cineon: "Cineon", aces: "ACESFilmic", agx: "AgX", neutral: "Neutral" }[String(keys.tone_mapping)];
  if (mapping) renderer.toneMapping = THREE[`${mapping}ToneMapping`];
  renderer.toneMappingExposure = keys.exposure ?? 1;
  const model = await modelOf(keys, mesh);
  model.traverse((/** @type {Keys} */ part) => Object.assign(part, { castShadow: true, receiveShadow: true, frustumCulled: false }));
  const scene = new THREE.Scene().add(model, ...lightsOf(keys));
  const camera = new THREE.PerspectiveCamera(45, keys.size[0] / keys.size[1], ...keys.camera.clip);
  camera.position.fromArray(keys.camera.position);
  camera.lookAt(new THREE.Vector3(...keys.camera.target));
  renderer.render(scene, camera);
  const picture = renderer.domElement.toDataURL();
  renderer.forceContextLoss();
  return picture;
}
