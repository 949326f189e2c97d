"use strict";
/* exported studySections */

// A study's answer: what to ship, what each method looks like, and what it trades.

const errorMeaning = "Up: aliasing (jagged edges, as the error against a much finer picture) plus flicker (how that error moves " +
  "as the light turns), in steps of 255. Lower left is better.";

/** @param {Run[]} runs */
function recommendations(runs) {
  const all = runs.flatMap((run) => run.study?.recommendations ?? []);
  // GPUs that give the same answer for the same reason share a card.
  const alike = groupBy(all, ({ method, reason, sureness }) => [method, reason, sureness].join("\n"));
  return all.length > 0 && section("What to ship", html("div", { class: "cards" }, [...alike.values()].map((same) => html("article", { class: "card advice" },
    html("h3", {}, html("span", { class: "good" }, same[0].method), ` on ${same.map(({ where }) => where).join(", ")}`),
    html("p", {}, same[0].reason), html("p", { class: "dim" }, same[0].sureness)))));
}

/** @param {Run[]} runs */
function portraits(runs) {
  const pictured = runs.flatMap((run) => run.cases.filter((each) => each.images).map((each) => ({ run, each })));
  const methods = [...groupBy(pictured, ({ each }) => each.variant ?? variantOf(each))];
  return methods.length > 0 && section("The methods", html("div", { class: "tiles" }, methods.map(([name, [{ run, each }]]) =>
    link({ device: runs.length > 1 ? String(runs.indexOf(run) + 1) : "", case: each.id, among: "" }, { class: "tile", title: each.id },
      picture(each.images?.actual ?? each.images?.reference, each.id), html("span", {}, name)))));
}

/**
 * What a pixel of all passes costs on a GPU. Nothing for a method that loops, whose count is of one turn.
 * @param {Case} each
 * @param {string} gpu
 */
function countOn(each, gpu) {
  const costs = (each.passes ?? []).map(({ repeats = 1, cost }) => ({ repeats, fragment: cost?.[gpu]?.fragment }));
  if (costs.length === 0 || costs.some(({ fragment }) => !fragment || fragment.loops)) return undefined;
  return costs.reduce((sum, { repeats, fragment }) => sum + repeats * (fragment?.cycles ?? fragment?.instructions ?? 0), 0);
}

/**
 * For each device and GPU, at the setting of one ranking.
 * @param {Run[]} runs
 * @param {string} ranking
 */
function tradePlots(runs, ranking) {
  const judged = runs.map((run) => run.cases.filter((each) => each.quality && each.ranking === ranking)).find((cases) => cases.length > 0) ?? [];
  const errors = new Map(judged.map(({ id, quality }) => [id, (quality?.aliasing ?? 0) + (quality?.flicker ?? 0)]));
  const plots = runs.flatMap((run) => {
    const cases = run.cases.filter((each) => errors.has(each.id) && each.variant !== run.study?.baseline);
    /** @type {(where: string, across: string, costOf: (each: Case) => number | undefined, format: Format) => Content} */
    const trade = (where, across, costOf, format) => {
      const series = cases.map((each) => {
        const [x, y] = [costOf(each), errors.get(each.id) ?? 0];
        // Methods that give one picture at one cost hide each other, so the legend has the figure too.
        return { name: `${each.variant} (${x === undefined ? "no figure" : format(x)})`, points: x === undefined ? [] : [{ x, y }] };
      });
      return series.some(({ points }) => points.length > 0) && plot(where, `Across: ${across}. ${errorMeaning}`, series, format, threeDigits);
    };
    const isAlone = cases.every((each) => each.slopes);
    const hasCycles = (/** @type {string} */ gpu) => cases.some((each) => each.passes?.[0].cost?.[gpu]?.fragment.cycles !== undefined);
    return [
      trade(deviceName(run), isAlone ? "the time that the method adds to a pixel" : "the time of a frame",
        (each) => (isAlone ? each.slopes?.[0].ns_per_pixel : each.time_ns)?.median, isAlone ? nanoseconds : timeTick),
      ...(run.compilers ?? []).map(({ gpu }) => trade(gpu, `${hasCycles(gpu) ? "cycles" : "instructions"} a pixel, by its compiler`, (each) => countOn(each, gpu), threeDigits))];
  }).filter(Boolean);
  const choices = [...new Set(runs.flatMap((run) => run.cases.filter((each) => each.quality).map((each) => each.ranking ?? "")))];
  const chooser = html("select", { "aria-label": "Setting", autocomplete: "off" }, choices.map((name) => html("option", name === ranking ? { selected: "" } : {}, name)));
  chooser.addEventListener("change", () => go({ ranking: chooser.value }));
  return plots.length > 0 && html("section", { id: "trades" }, html("div", { class: "bar" }, html("h2", {}, "Cost against aliasing"), chooser), html("div", { class: "cards" }, plots));
}

/**
 * @param {Run} run
 * @param {Run[]} runs
 * @param {string} ranking
 * @returns {Content}
 */
function studySections(run, runs, ranking) {
  const ordered = [run, ...runs.filter((each) => each !== run)];
  return run.study && [recommendations(ordered), portraits(runs), tradePlots(ordered, ranking), listSection("Setting by setting", run.study.conclusions)];
}
