"use strict";
/* exported chartsFor, devicesSideBySide */

// The charts of one ranking, and the same cases on several devices.

/** @type {Format} */
const nanoseconds = (ns) => `${threeDigits(ns)} ns`;

/** @param {Run} run */
const timedCases = (run) => /** @type {TimedCase[]} */ (run.cases.filter((each) => each.time_ns));

/** @param {Run} run */
const deviceName = (run) => run.device?.renderer ?? "the GPUs' compilers";

/**
 * Cases that share a rank share a shaded ground, with alternate ties left plain so that neighbours stay apart.
 * @param {{each: Case, rank: number, cost: Estimate, isUnsettled?: boolean}[]} entries
 * @param {Format} format
 * @returns {BarRow[]}
 */
function rankedRows(entries, format) {
  const ties = [...groupBy([...entries].sort((a, b) => a.rank - b.rank || a.cost.median - b.cost.median), ({ rank }) => rank).values()];
  return ties.flatMap((tied, i) => tied.map(({ each, rank, cost, isUnsettled }) => ({
    label: `${tied.length === 1 ? "" : isUnsettled ? "?" : "="}${rank}  ${each.ranking !== each.group ? each.variant : variantOf(each)}`,
    text: format(cost.median), shaded: i % 2 === 0, bars: [{ from: 0, to: cost.median, colour: colour(0) }], interval: [cost.low, cost.high],
  })));
}

/**
 * @param {TimedCase[]} cases
 * @param {Run} run
 */
function rankedCharts(cases, run) {
  const group = run.groups?.find(({ name }) => name === cases[0].group);
  const floor = group ? ` Over ${group.rounds} rounds, a case differed from its own copy by up to ${(100 * group.noise_floor).toFixed(1)}%.` : "";
  return [
    barChart("Ranked cost", `One frame. The true time lies on the whisker 95 times in 100. "=" marks equals, and "?" an order that noise hides.${floor}`,
      rankedRows(cases.map((each) => ({ each, rank: each.rank ?? 1, cost: each.time_ns, isUnsettled: each.rank_unsettled })), duration), timeTick),
    (cases[0].slopes ?? []).map(({ input }, i) => barChart(`Cost alone, ${input}`,
      "What one more repeat of the method adds to a pixel, without the rest of the frame.",
      rankedRows(cases.flatMap((each) => (each.slopes?.slice(i, i + 1) ?? []).map(({ rank, ns_per_pixel: cost }) =>
        ({ each, rank, cost, isUnsettled: each.finding?.standing !== "cheapest" }))), nanoseconds), threeDigits)),
  ];
}

/** @param {TimedCase[]} cases */
function passChart(cases) {
  const timesOf = (/** @type {Case} */ each) => (each.passes ?? []).flatMap(({ name, time_ns: time }) => (time ? [{ name, time: time.median }] : []));
  const several = cases.filter((each) => timesOf(each).length > 1);
  const names = [...new Set(several.flatMap(timesOf).map(({ name }) => name))];
  return several.length > 0 && barChart("Cost by pass", "Variants with more than one pass, in drawing order.", several.map((each) => {
    let total = 0;
    const bars = timesOf(each).map(({ name, time }) => ({ from: total, to: (total += time), colour: colour(names.indexOf(name)), tip: `${name}: ${duration(time)}` }));
    return { label: variantOf(each), bars, text: duration(total) };
  }), timeTick, legend(names, () => "■"));
}

/**
 * One chart for each swept number, through the cases that agree with the chosen ranking in everything else.
 * @param {TimedCase[]} chosen
 * @param {TimedCase[]} timed
 */
function sweepCharts(chosen, timed) {
  const keys = new Set(chosen.flatMap((each) => Object.keys(each.point ?? {})));
  return [...keys].map((key) => {
    const rest = (/** @type {Case} */ each) => [each.variant, ...Object.entries(each.point ?? {}).filter(([name]) => name !== key).map((pair) => pair.join("="))].join(" ");
    const wanted = new Set(chosen.map(rest));
    const valueOf = (/** @type {Case} */ { size = [], point }) => (key === "size" ? (size[0] * size[1]) / 1e6 : Number(point?.[key]));
    const alone = key !== "size" && chosen.every((each) => each.slopes);
    const lines = groupBy(timed.filter((each) => each.mesh === chosen[0].mesh && wanted.has(rest(each)) && Number.isFinite(valueOf(each))), rest);
    const series = [...lines].map(([name, line]) => ({
      name, points: line.map((each) => ({ x: valueOf(each), y: alone ? each.slopes?.[0].ns_per_pixel.median ?? 0 : each.time_ns.median })).sort((a, b) => a.x - b.x),
    }));
    return series.some((each) => each.points.length > 1) && plot(`Cost against ${key === "size" ? "resolution" : key}`,
      `${alone ? "The work alone, a shaded pixel" : "One frame"}${key === "size" ? ", by megapixels" : ""}.`, series, threeDigits, alone ? nanoseconds : timeTick);
  });
}

/**
 * @param {string} ranking
 * @param {Run} run
 */
function chartsFor(ranking, run) {
  const timed = timedCases(run);
  const cases = timed.filter((each) => each.ranking === ranking);
  return cases.length > 0 && [rankedCharts(cases, run), passChart(cases), sweepCharts(cases, timed)];
}

/**
 * Each case's picture and time on every device, and that time over the first device's.
 * @param {Run[]} runs
 */
function devicesSideBySide(runs) {
  const devices = runs.filter((run) => run.device).map((run) => ({ run, cases: new Map(run.cases.map((each) => [each.id, each])) }));
  const ids = [...new Set(devices.flatMap(({ cases }) => [...cases.keys()]))];
  const row = (/** @type {string} */ id) => {
    const base = devices[0].cases.get(id)?.time_ns;
    return html("div", { class: "card versus" }, html("h3", {}, id), html("div", { class: "tiles" }, devices.map(({ run, cases }, i) => {
      const each = cases.get(id);
      const number = String(runs.indexOf(run) + 1);
      if (!each) return html("span", { class: "tile dim" }, `${number}: not run`);
      const { time_ns: time, images } = each;
      return link({ device: number, case: id, among: "" }, { class: `tile ${marksOf(each)[0].look}`, title: deviceName(run) },
        picture(images?.actual ?? images?.reference, `${id} on ${deviceName(run)}`), html("span", {}, `${number}: ${marksOf(each)[0].sign} ${time ? duration(time.median) : each.status}`),
        time && base && html("span", {}, i === 0 ? "1×" : `${threeDigits(time.median / base.median)}× as long`));
    })));
  };
  return devices.length > 1 && section("Devices side by side",
    html("p", { class: "dim" }, devices.map(({ run }) => `${runs.indexOf(run) + 1}: ${deviceName(run)}. `), "A case that passes shows the reference that it matches."),
    html("div", { class: "wrap" }, paged(ids, 12, row)));
}
