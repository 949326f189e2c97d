"use strict";

// Pictures arrive in scripts, since a page opened from disk cannot read the pixels of an image file.
const encodedPictures = new Map();
const bundleLoads = new Map();

function receivePictures(pictures) {
  for (const [key, base64] of Object.entries(pictures)) encodedPictures.set(key, base64);
}

async function loadPicture(each, kind) {
  if (!each.images?.[kind]) return null;
  if (!bundleLoads.has(each.bundle)) {
    bundleLoads.set(each.bundle, new Promise((done) =>
      document.head.append(html("script", { src: `cases/@pixels/${each.bundle}.js`, onload: done, onerror: done }))));
  }
  await bundleLoads.get(each.bundle);
  const base64 = encodedPictures.get(`${each.number}/${kind}`);
  if (!base64) return null;
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
}

const probe = html("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });

function pixelOf(picture, x, y) {
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage(picture, -x, -y);
  return [...probe.getImageData(0, 0, 1, 1).data];
}

const viewNames = ["Side by side", "Slider", "Flip", "Difference"];

class Inspector {
  constructor() {
    this.view = 0;
    this.dialog = byId("inspector");
    replaceContent("views", viewNames.map((name, i) => html("button", { type: "button", onclick: () => this.setView(i) }, name)));
    byId("close").addEventListener("click", () => this.dialog.close());
    byId("divider").addEventListener("input", () => this.paint());
    this.dialog.addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("resize", () => this.dialog.open && this.paint());
  }

  async open(each, siblings) {
    this.current = each;
    this.siblings = siblings;
    const [reference, actual, difference] = await Promise.all(["reference", "actual", "difference"].map((kind) => loadPicture(each, kind)));
    if (this.current !== each) return;
    // A passing case keeps no picture of its own. Only if no pixel differs is that the reference exactly.
    this.pictures = { reference, actual: actual ?? (each.comparison?.differing_pixels === 0 ? reference : null), difference };
    this.flipped = false;
    this.fit();
    replaceContent("case-title", html("span", { class: isBad(each) ? "bad" : "good" }, statusLabel(each)), ` ${each.id}`);
    replaceContent("pixel");
    const time = each.time_ns;
    replaceContent("case-facts", explanation(each), html("dl", {}, factList([
      ["Frame", time && `${duration(time.median)} (${duration(time.low)} to ${duration(time.high)})` +
        (each.ns_per_pixel ? `, ${threeDigits(each.ns_per_pixel)} ns a shaded pixel` : "")],
      ["Costs", compilerLines(each)],
      ["Passes", each.time_ns && each.passes?.map((pass) => `${pass.name} ${duration(pass.time_ns.median)}`).join(", ")],
      ["Change", each.against && describeChange(each.against)],
      ["Compiling", each.compile && `${threeDigits(each.compile.compile_and_link_ms)} ms, then ` +
        `${threeDigits(each.compile.first_draw_ms)} ms at the first draw; cache ${each.compile.cache}`],
      ["Reference from", each.reference_renderer],
      ["Drawn by", each.renderer]])));
    if (!this.dialog.open) this.dialog.showModal();
    this.setView(this.view);
  }

  get anyPicture() { return this.pictures.actual ?? this.pictures.reference; }

  fit() {
    this.zoom = 1;
    this.centre = this.anyPicture ? [this.anyPicture.width / 2, this.anyPicture.height / 2] : [0, 0];
  }

  // What each canvas shows: a caption, and one picture or the two sides of the divider.
  panels() {
    const { reference, actual, difference } = this.pictures;
    const noActual = reference && !actual ? ": passed, so not kept (see --all-images)" : "";
    const before = [reference ? "Reference" : "Reference: none", reference];
    const after = [`This run${noActual}`, actual];
    const noMap = this.current.comparison?.differing_pixels === 0 ? "No pixel differs" : `No difference map${noActual}`;
    return [
      [before, after],
      [[`Left: ${before[0]}. Right: ${after[0]}`, reference, actual ?? reference]],
      [this.flipped ? after : before],
      [[difference ? "Orange fails. Blue differs, but is tolerated" : noMap, difference]],
    ][this.view];
  }

  setView(view) {
    this.flipped = view === 2 && this.view === 2 ? !this.flipped : true;
    this.view = view;
    [...byId("views").children].forEach((button, i) => button.setAttribute("aria-pressed", i === view));
    byId("divider").hidden = view !== 1;
    byId("stage").hidden = byId("views").hidden = !this.anyPicture;
    replaceContent("stage", this.panels().map(([caption]) => html("figure", {}, html("figcaption", { class: "dim" }, caption),
      html("canvas", {
        onwheel: (event) => this.onWheel(event),
        onpointerdown: (event) => event.target.setPointerCapture(event.pointerId),
        onpointermove: (event) => this.onPointer(event),
      }))));
    this.paint();
  }

  // Screen pixels for each picture pixel: a whole number when enlarging, so that pixels stay square and sharp.
  scaleIn(canvas) {
    const scale = this.zoom * Math.min(canvas.width / this.anyPicture.width, canvas.height / this.anyPicture.height);
    return scale >= 1 ? Math.floor(scale) : scale;
  }

  pointAt(event) {
    const canvas = event.target;
    const offset = [event.offsetX * devicePixelRatio - canvas.width / 2, event.offsetY * devicePixelRatio - canvas.height / 2];
    return offset.map((value, axis) => this.centre[axis] + value / this.scaleIn(canvas));
  }

  paint() {
    if (!this.anyPicture) return;
    const panels = this.panels();
    byId("stage").querySelectorAll("canvas").forEach((canvas, i) => {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      const context = canvas.getContext("2d");
      const scale = this.scaleIn(canvas);
      const origin = [canvas.width, canvas.height].map((side, axis) => Math.round(side / 2 - this.centre[axis] * scale));
      const sides = panels[i].slice(1);
      const cut = sides.length > 1 ? Math.round((canvas.width * byId("divider").value) / 100) : canvas.width;
      context.imageSmoothingEnabled = scale < 1;
      sides.forEach((picture, side) => {
        if (!picture) return;
        context.save();
        context.beginPath();
        context.rect(side * cut, 0, side === 0 ? cut : canvas.width, canvas.height);
        context.clip();
        context.drawImage(picture, ...origin, picture.width * scale, picture.height * scale);
        context.restore();
      });
      context.fillRect(cut, 0, 1, canvas.height);
    });
  }

  onWheel(event) {
    event.preventDefault();
    const before = this.pointAt(event);
    this.zoomBy(event.deltaY < 0 ? 2 : 0.5);
    const after = this.pointAt(event);
    this.centre = this.centre.map((value, axis) => value + before[axis] - after[axis]);
    this.paint();
  }

  zoomBy(factor) { this.zoom = Math.min(256, Math.max(1, this.zoom * factor)); }

  pan(dx, dy) {
    const scale = this.scaleIn(byId("stage").querySelector("canvas")) / devicePixelRatio;
    this.centre = [this.centre[0] - dx / scale, this.centre[1] - dy / scale];
  }

  onPointer(event) {
    if (event.buttons === 1) {
      this.pan(event.movementX, event.movementY);
      this.paint();
    }
    const [x, y] = this.pointAt(event).map(Math.floor);
    const values = [["reference", this.pictures.reference], ["this run", this.pictures.actual]]
      .filter(([, picture]) => picture && x >= 0 && y >= 0 && x < picture.width && y < picture.height)
      .map(([name, picture]) => {
        const pixel = pixelOf(picture, x, y);
        const hex = pixel.slice(0, 3).map((value) => value.toString(16).padStart(2, "0")).join("").toUpperCase();
        // A canvas keeps colour multiplied by alpha, which rounds it.
        return `${name} ${pixel[3] < 255 ? "about " : ""}#${hex} (${pixel.join(", ")})`;
      });
    replaceContent("pixel", values.length > 0 && `(${x}, ${y}): ${values.join(", ")}`);
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const actions = {
      f: () => this.setView(2), "+": () => this.zoomBy(2), "=": () => this.zoomBy(2), "-": () => this.zoomBy(0.5),
      0: () => this.fit(), "[": () => byId("divider").stepDown(5), "]": () => byId("divider").stepUp(5),
    };
    if (arrow && event.shiftKey && this.anyPicture) this.pan(60 * arrow[0], 60 * arrow[1]);
    else if (arrow?.[0] && event.target !== byId("divider")) {
      const count = this.siblings.length;
      this.open(this.siblings[(this.siblings.indexOf(this.current) - arrow[0] + count) % count], this.siblings);
    } else if (["1", "2", "3", "4"].includes(event.key)) this.setView(event.key - 1);
    else if (Object.hasOwn(actions, event.key)) actions[event.key]();
    else return;
    event.preventDefault();
    this.paint();
  }
}
