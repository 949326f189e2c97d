// What the benchmarks take from Node.js and from their peers, which the linters do not install.
declare module "@playwright/test";
declare module "node:fs";
declare module "pixelmatch";
declare module "pngjs";
declare const process: { argv: string[]; env: Record<string, string | undefined>; exitCode: number };
declare module "three";
declare module "three/addons/*";
declare module "three-custom-shader-material/vanilla";
declare module "@pixiv/three-vrm";
