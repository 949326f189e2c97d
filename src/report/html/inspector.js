"use strict";
/* exported Inspector */

// One case, large. The address says which case and which view.

const views = Object.entries({ "": "Side by side", slider: "Slider", flip: "Flip", difference: "Difference" });

/**
 * @param {Case} each
 * @param {Run} run
 */
function caseFacts(each, run) {
  const { time_ns: time, compile } = each;
  const found = (run.words.undefined[each.id] ?? []).filter((line) => !each.message?.includes(line));
  const passes = (each.passes ?? []).flatMap((pass) => (pass.time_ns ? `${pass.name} ${duration(pass.time_ns.median)}` : []));
  return [
    each.message && html("pre", {}, each.message),
    each.accept && command("If it is right", each.accept),
    html("dl", {}, factList([
      ["Changed", each.changed_inputs?.join(", ")],
      ["Difference", figuresOf(each)],
      ["Undefined", found.length > 0 && found.map((line) => html("div", {}, line))],
      ["NaN waived", each.non_finite?.waiver],
      ["Frame", time && `${duration(time.median)} (${duration(time.low)} to ${duration(time.high)})${each.ns_per_pixel ? `, ${nanoseconds(each.ns_per_pixel)} a shaded pixel` : ""}`],
      ["Passes", passes.join(", ")],
      ["Speed", each.against && describeChange(each.against)],
      ["Costs", compilerLines(each)],
      ["Compiling", compile && `${threeDigits(compile.compile_and_link_ms)} ms, then ${threeDigits(compile.first_draw_ms)} ms at the first draw; cache ${compile.cache}`],
      ["Reference from", each.reference_renderer],
      ["Drawn by", each.renderer]]))];
}

class Inspector {
  dialog = /** @type {HTMLDialogElement} */ (document.getElementById("inspector"));
  stage = new Stage();
  /** @type {Case | undefined} */
  current = undefined;
  /** @type {Case[]} */
  siblings = [];
  showsReference = false;

  constructor() {
    const { stage } = this;
    const slide = (/** @type {number} */ by) => (byId("divider").valueAsNumber += by);
    /** @type {[string, string[], () => unknown][]} The button, its keys and what they do. */
    const actions = [
      ["previous", ["ArrowLeft"], () => this.step(-1)], ["next", ["ArrowRight"], () => this.step(1)],
      ["close", [], () => go({ case: "", among: "", view: "" })],
      ["zoom-in", ["+", "="], () => stage.zoomBy(2)], ["zoom-out", ["-"], () => stage.zoomBy(0.5)],
      ["fit", ["0"], () => stage.fit()], ["jump", ["g"], () => stage.jump()],
      ["", ["["], () => slide(-5)], ["", ["]"], () => slide(5)], ["", ["f"], () => this.choose("flip")]];
    views.forEach(([view, name], i) => {
      byId("views").append(html("button", { type: "button", id: `view-${view}` }, name));
      actions.push([`view-${view}`, [String(i + 1)], () => this.choose(view)]);
    });
    /** @type {Map<string, () => void>} */
    this.keys = new Map();
    for (const [button, keys, action] of actions) {
      const act = () => {
        action();
        stage.paint();
      };
      if (button) byId(button).addEventListener("click", act);
      for (const key of keys) this.keys.set(key, act);
    }
    byId("divider").addEventListener("input", () => stage.paint());
    this.dialog.addEventListener("close", () => !this.dialog.open && currentPlace().case && this.current && byId("close").click());
    // On the window, since a control that is hidden while it has the focus passes no key on.
    addEventListener("keydown", (event) => this.dialog.open && this.onKey(event));
    addEventListener("resize", () => stage.paint());
  }

  /** @param {number} by */
  step(by) {
    const { siblings, current } = this;
    if (current && siblings.length > 1) go({ case: siblings[(siblings.indexOf(current) + by + siblings.length) % siblings.length].id });
  }

  /** @param {string} view */
  choose(view) {
    this.showsReference = view === currentPlace().view && !this.showsReference;
    go({ view }, true);
  }

  /**
   * @param {Case | undefined} each Nothing closes it.
   * @param {Case[]} siblings
   * @param {Run} run
   */
  async show(each, siblings, run) {
    const isNew = each !== this.current;
    this.current = each;
    this.siblings = siblings;
    if (!each) return this.dialog.close();
    if (!isNew) return this.showView(each);
    replaceContent("case-title", statusOf(each), each.id);
    replaceContent("case-facts", caseFacts(each, run));
    replaceContent("pixel");
    byId("viewer").hidden = !each.images?.actual && !each.images?.reference;
    if (!this.dialog.open) this.dialog.showModal();
    const [reference, actual, difference] = await Promise.all([loadPicture(each, "reference"), loadPicture(each, "actual"), loadPicture(each, "difference")]);
    if (this.current !== each) return undefined;
    // A passing case keeps no picture of its own. Only if no pixel differs is that the reference exactly.
    this.stage.pictures = { reference, actual: actual ?? (each.comparison?.differing_pixels === 0 ? reference : undefined), difference };
    this.stage.mark = each.non_finite?.first ?? each.where ?? each.undefined?.[0].first;
    byId("jump").hidden = !this.stage.mark;
    this.stage.fit();
    return this.showView(each);
  }

  /** @param {Case} each */
  showView(each) {
    const view = Math.max(0, views.findIndex(([name]) => name === currentPlace().view));
    [...byId("views").children].forEach((button, i) => button.setAttribute("aria-pressed", String(i === view)));
    byId("divider").hidden = view !== 1;
    const { reference, actual, difference } = this.stage.pictures;
    const notKept = reference && !actual ? ": passed, so not kept (see --all-images)" : "";
    /** @type {[string, ImageBitmap | undefined][]} */
    const [before, after] = [[reference ? "Reference" : "Reference: none", reference], [`This run${notKept}`, actual]];
    const noMap = each.comparison?.differing_pixels === 0 ? "No pixel differs" : `No difference map${notKept}`;
    /** @type {Parameters<Stage["show"]>[0][]} */
    const panels = [
      reference ? [before, after] : [after],
      [[`Left: ${before[0]}. Right: ${after[0]}. Drag the divider.`, reference, actual ?? reference]],
      [this.showsReference ? before : after],
      [[difference ? "Orange fails. Blue differs, but is tolerated." : noMap, difference]]];
    this.stage.show(panels[view]);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    const act = this.keys.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    if (arrow && event.shiftKey && !byId("viewer").hidden) {
      this.stage.pan(arrow);
      this.stage.paint();
    } else if (act && !(arrow && event.target === byId("divider") && !byId("divider").hidden)) act();
    else return;
    event.preventDefault();
  }
}
