"use strict";
/* exported receivePictures, loadPicture, Stage */

// The inspector's pictures: zoom, pan, the divider and the value of a pixel.

/**
 * Pictures arrive in scripts, since a page opened from disk cannot read the pixels of an image file.
 * @type {Map<string, string>}
 */
const encodedPictures = new Map();
/** @type {Map<number, Promise<unknown>>} */
const bundleLoads = new Map();

/** @param {Record<string, string>} pictures */
function receivePictures(pictures) {
  for (const [key, base64] of Object.entries(pictures)) encodedPictures.set(key, base64);
}

/**
 * @param {Case} each
 * @param {PictureKind} kind
 */
async function loadPicture(each, kind) {
  if (!each.images?.[kind]) return undefined;
  if (!bundleLoads.has(each.bundle)) {
    bundleLoads.set(each.bundle, new Promise((done) =>
      document.head.append(html("script", { src: `cases/@pixels/${each.bundle}.js`, onload: done, onerror: done }))));
  }
  await bundleLoads.get(each.bundle);
  const base64 = encodedPictures.get(`${each.number}/${kind}`);
  if (!base64) return undefined;
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
}

const probe = /** @type {CanvasRenderingContext2D} */ (html("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true }));

/**
 * @param {CanvasImageSource} source
 * @param {number} x
 * @param {number} y
 */
function pixelOf(source, x, y) {
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(source, -x, -y);
  return [...probe.getImageData(0, 0, 1, 1).data];
}

class Stage {
  /** @type {{reference?: ImageBitmap, actual?: ImageBitmap, difference?: ImageBitmap}} */
  pictures = {};
  /** @type {{canvas: HTMLCanvasElement, sides: (ImageBitmap | undefined)[]}[]} */
  panels = [];
  /** @type {number[] | undefined} The pixel that the cause names. */
  mark = undefined;
  zoom = 1;
  centre = [0, 0];
  /** @type {number[] | "divider" | undefined} What a drag holds: a point of the picture, or the divider. */
  held = undefined;

  get size() {
    const { width = 1, height = 1 } = this.pictures.actual ?? this.pictures.reference ?? {};
    return [width, height];
  }

  fit() {
    this.zoom = 1;
    this.centre = this.size.map((side) => side / 2);
  }

  jump() {
    if (!this.mark) return;
    this.zoom = Math.max(this.zoom, Math.max(...this.size) / 96);
    this.centre = this.mark.map((value) => value + 0.5);
  }

  /** @param {number} factor */
  zoomBy(factor) { this.zoom = Math.min(256, Math.max(1, this.zoom * factor)); }

  /** @param {number[]} by In screen pixels. */
  pan(by) {
    const scale = this.scaleIn(this.panels[0].canvas) / devicePixelRatio;
    this.centre = this.centre.map((value, axis) => value - by[axis] / scale);
  }

  /** @param {[string, ...(ImageBitmap | undefined)[]][]} panels A caption, and one picture or the two sides of the divider. */
  show(panels) {
    this.panels = panels.map(([, ...sides]) => ({
      sides,
      canvas: html("canvas", {
        onwheel: (event) => this.onWheel(event),
        onpointerdown: (event) => this.onPress(event),
        onpointermove: (event) => this.onMove(event),
        onlostpointercapture: () => (this.held = undefined),
      }),
    }));
    replaceContent("stage", panels.map(([caption], i) => html("figure", {}, html("figcaption", { class: "dim" }, caption), this.panels[i].canvas)));
    this.paint();
  }

  /** @param {HTMLCanvasElement} canvas */
  scaleIn(canvas) { return this.zoom * Math.min(canvas.width / this.size[0], canvas.height / this.size[1]); }

  /** @param {MouseEvent} event */
  pointAt({ target, offsetX, offsetY }) {
    const canvas = /** @type {HTMLCanvasElement} */ (target);
    const offset = [offsetX * devicePixelRatio - canvas.width / 2, offsetY * devicePixelRatio - canvas.height / 2];
    return offset.map((value, axis) => this.centre[axis] + value / this.scaleIn(canvas));
  }

  /** @type {(point: number[], event: MouseEvent) => void} */
  keepUnderPointer(point, event) {
    const now = this.pointAt(event);
    this.centre = this.centre.map((value, axis) => value + point[axis] - now[axis]);
  }

  paint() {
    for (const { canvas, sides } of this.panels) {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      const scale = this.scaleIn(canvas);
      const [left, top] = [canvas.width, canvas.height].map((side, axis) => Math.round(side / 2 - this.centre[axis] * scale));
      const cut = sides.length > 1 ? Math.round((canvas.width * byId("divider").valueAsNumber) / 100) : canvas.width;
      context.imageSmoothingEnabled = scale < 1;
      sides.forEach((side, i) => {
        if (!side) return;
        context.save();
        context.beginPath();
        context.rect(i * cut, 0, i === 0 ? cut : canvas.width, canvas.height);
        context.clip();
        context.drawImage(side, left, top, side.width * scale, side.height * scale);
        context.restore();
      });
      context.beginPath();
      if (sides.length > 1) context.rect(cut, 0, 0.01, canvas.height);
      if (this.mark && sides[0]) {
        const [x, y, radius] = [left + (this.mark[0] + 0.5) * scale, top + (this.mark[1] + 0.5) * scale, Math.max(14 * devicePixelRatio, 4 * scale)];
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
      }
      // Black on white shows on any picture.
      for (const [style, width] of Object.entries({ white: 3, black: 1 })) Object.assign(context, { strokeStyle: style, lineWidth: width * devicePixelRatio }).stroke();
    }
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    event.preventDefault();
    const point = this.pointAt(event);
    // A mouse's notch is about 100 pixels or 3 lines, and a touchpad sends many small steps.
    this.zoomBy(2 ** (-(event.deltaY * [1, 33, 300][event.deltaMode]) / 200));
    this.keepUnderPointer(point, event);
    this.paint();
  }

  /** @param {PointerEvent} event */
  onPress(event) {
    const canvas = /** @type {HTMLCanvasElement} */ (event.target);
    const isNearDivider = Math.abs(event.offsetX - (canvas.clientWidth * byId("divider").valueAsNumber) / 100) < 24;
    this.held = this.panels[0].sides.length > 1 && (isNearDivider || this.zoom === 1) ? "divider" : this.pointAt(event);
    canvas.setPointerCapture(event.pointerId);
    this.onMove(event);
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    if (this.held === "divider") byId("divider").valueAsNumber = (100 * event.offsetX) / this.panels[0].canvas.clientWidth;
    else if (this.held) this.keepUnderPointer(this.held, event);
    if (this.held) this.paint();
    const [x, y] = this.pointAt(event).map(Math.floor);
    const values = Object.entries({ reference: this.pictures.reference, "this run": this.pictures.actual }).flatMap(([name, source]) => {
      if (!source || x < 0 || y < 0 || x >= source.width || y >= source.height) return [];
      const pixel = pixelOf(source, x, y);
      const hex = pixel.slice(0, 3).map((value) => value.toString(16).padStart(2, "0")).join("").toUpperCase();
      // A canvas keeps colour multiplied by alpha, which rounds it.
      return `${name} ${pixel[3] < 255 ? "about " : ""}#${hex} (${pixel.join(", ")})`;
    });
    replaceContent("pixel", values.length > 0 && `(${x}, ${y}): ${values.join(", ")}`);
  }
}
