"use strict";

const chartWidth = 580;
const colour = (index) => `var(--c${index % 7})`;
const markers = ["●", "■", "▲", "◆", "▼", "★"];
const marker = (index) => markers[index % markers.length];

// Maps values to positions, over round ticks that take in `low` and `high`.
function linearScale(low, high, from, to) {
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  const scale = (value) => from + (to - from) * Math.min(1, Math.max(0, (value / step - first) / count));
  scale.ticks = Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
  return scale;
}

function figure(title, note, ...content) {
  return html("figure", { class: "card" },
    html("figcaption", {}, html("h3", {}, title), html("p", { class: "dim" }, note)), content);
}

const canvasFor = (title, height, ...content) =>
  svg("svg", { viewBox: `0 0 ${chartWidth} ${height}`, role: "img", "aria-label": title }, content);

const legend = (names, mark) => html("div", { class: "legend" },
  names.map((name, i) => html("span", {}, html("span", { style: `color: ${colour(i)}` }, `${mark(i)} `), name)));

// Each row has a label, bars [{from, to, colour, tip}], a text, and perhaps an interval and a shaded ground.
function barChart(title, note, rows, format, footer) {
  const ends = rows.flatMap((row) => row.bars.map((bar) => bar.to));
  const x = linearScale(Math.min(0, ...ends, ...rows.map((row) => row.reach?.[0] ?? 0)),
    Math.max(0, ...ends, ...rows.map((row) => row.reach?.[1] ?? 0)), 185, chartWidth - 120);
  const bottom = rows.length * 18;
  const shorten = (label) => (label.length > 29 ? `${label.slice(0, 13)}…${label.slice(-15)}` : label);
  return figure(title, note, canvasFor(title, bottom + 18,
    rows.map((row, i) => row.shaded && svg("rect", { class: "tie", x: 0, y: i * 18, width: chartWidth, height: 18 })),
    x.ticks.map((tick) => [
      svg("line", { class: "grid", x1: x(tick), x2: x(tick), y1: 0, y2: bottom }),
      svg("text", { class: "dim", x: x(tick), y: bottom + 13, "text-anchor": "middle" }, format(tick))]),
    rows.map((row, i) => svg("g", { transform: `translate(0 ${i * 18})` },
      svg("text", { x: 4, y: 13 }, svg("title", {}, row.label), shorten(row.label)),
      row.bars.map((bar) => svg("rect", {
        x: x(Math.min(bar.from, bar.to)), width: Math.abs(x(bar.to) - x(bar.from)), y: 3, height: 12,
        fill: bar.colour, stroke: "var(--card)", "stroke-width": 0.5,
      }, svg("title", {}, bar.tip ?? row.text))),
      row.interval && svg("path", { class: "whisker", d: `M${x(row.interval[0])} 5v8m0-4H${x(row.interval[1])}m0-4v8` }),
      svg("text", { x: chartWidth - 4, y: 13, "text-anchor": "end" }, row.text)))), footer);
}

// Each series has a name and points [{x, y}], which a line joins.
function plot(title, note, series, formatX, formatY) {
  const points = series.flatMap((each) => each.points);
  const x = linearScale(0, Math.max(...points.map((point) => point.x)), 62, chartWidth - 30);
  const y = linearScale(0, Math.max(...points.map((point) => point.y)), 250, 12);
  return figure(title, note, canvasFor(title, 272,
    y.ticks.map((tick) => [
      svg("line", { class: "grid", x1: 62, x2: chartWidth - 30, y1: y(tick), y2: y(tick) }),
      svg("text", { class: "dim", x: 56, y: y(tick) + 4, "text-anchor": "end" }, formatY(tick))]),
    x.ticks.map((tick) => svg("text", { class: "dim", x: x(tick), y: 266, "text-anchor": "middle" }, formatX(tick))),
    series.map(({ name, points: own }, i) => svg("g", { fill: colour(i) },
      svg("polyline", { points: own.map((p) => `${x(p.x)},${y(p.y)}`).join(" "), fill: "none", stroke: colour(i), "stroke-width": 1.5 }),
      own.map((p) => svg("text", { x: x(p.x), y: y(p.y) + 4, "text-anchor": "middle", "font-size": 13 },
        svg("title", {}, `${name}: ${formatX(p.x)}, ${formatY(p.y)}`), marker(i)))))),
  legend(series.map((each) => each.name), marker));
}

const timeTick = (ns) => (ns === 0 ? "0" : duration(ns));

// Cases that share a rank share a shaded ground, with alternate ties left plain so that neighbours stay apart.
function rankedRows(cases, rankOf, estimateOf, format, isUnsettled) {
  const ties = [...groupBy([...cases].sort((a, b) => rankOf(a) - rankOf(b) || estimateOf(a).median - estimateOf(b).median), rankOf)];
  return ties.flatMap(([rank, tied], i) => tied.map((each) => {
    const { median, low, high } = estimateOf(each);
    return {
      label: `${tied.length === 1 ? "" : isUnsettled(each) ? "?" : "="}${rank}  ${each.ranking !== each.group ? each.variant : variantOf(each)}`, text: format(median), shaded: i % 2 === 0,
      bars: [{ from: 0, to: median, colour: colour(0) }], interval: [low, high],
    };
  }));
}

function rankedCharts(cases, group) {
  const floor = group ? ` ${group.rounds} rounds; noise floor ${(100 * group.noise_floor).toFixed(1)}%.` : "";
  return [
    barChart("Ranked cost", `One frame, with its 95% interval. "=" marks equals, and "?" an order that noise hides.${floor}`,
      rankedRows(cases, (each) => each.rank, (each) => each.time_ns, duration, (each) => each.rank_unsettled), timeTick),
    (cases[0].slopes ?? []).map(({ input }, i) => barChart(`Cost alone, ${input}`,
      "Nanoseconds a shaded pixel for one more repeat.",
      rankedRows(cases, (each) => each.slopes[i].rank, (each) => each.slopes[i].ns_per_pixel, (ns) => `${threeDigits(ns)} ns`, (each) => each.finding?.standing !== "cheapest"), threeDigits)),
  ];
}

function passChart(cases) {
  const several = cases.filter((each) => each.passes.length > 1);
  const names = [...new Set(several.flatMap((each) => each.passes.map((pass) => pass.name)))];
  return several.length > 0 && barChart("Cost by pass", "Variants with more than one pass, in drawing order.", several.map((each) => {
    let total = 0;
    const bars = each.passes.map(({ name, time_ns: time }) =>
      ({ from: total, to: (total += time.median), colour: colour(names.indexOf(name)), tip: `${name}: ${duration(time.median)}` }));
    return { label: variantOf(each), bars, text: each.passes.map((pass) => threeDigits(pass.time_ns.median / 1e6)).join(" + ") };
  }), timeTick, legend(names, () => "■"));
}

// One chart for each swept number, through the cases that agree with the chosen ranking in everything else.
function sweepCharts(chosen, timed) {
  const keys = new Set(chosen.flatMap((each) => Object.keys(each.point ?? {})));
  return [...keys].map((key) => {
    const rest = (each) => [each.variant, ...Object.entries(each.point ?? {}).filter(([name]) => name !== key).map((pair) => pair.join("="))].join(" ");
    const wanted = new Set(chosen.map(rest));
    const valueOf = (each) => (key === "size" ? (each.size[0] * each.size[1]) / 1e6 : Number(each.point?.[key]));
    const alone = key !== "size" && chosen.every((each) => each.slopes);
    const lines = groupBy(timed.filter((each) => each.mesh === chosen[0].mesh && wanted.has(rest(each)) && Number.isFinite(valueOf(each))), rest);
    const series = [...lines].map(([name, line]) => ({
      name, points: line.map((each) => ({ x: valueOf(each), y: alone ? each.slopes[0].ns_per_pixel.median : each.time_ns.median })).sort((a, b) => a.x - b.x),
    }));
    return series.some((each) => each.points.length > 1) && plot(`Cost against ${key === "size" ? "resolution" : key}`,
      `${alone ? "The work alone, a shaded pixel" : "One frame"}${key === "size" ? ", by megapixels" : ""}.`,
      series, threeDigits, alone ? (ns) => `${threeDigits(ns)} ns` : timeTick);
  });
}

function qualityChart(cases) {
  const alone = cases.every((each) => each.slopes);
  return cases.every((each) => each.quality) && plot("Cost against quality",
    `Across: the cost of ${alone ? "the work alone" : "a frame"}. Up: aliasing plus flicker. Lower left is better.`,
    cases.map((each) => ({
      // Methods that give one picture at one cost hide each other, so the legend has the figure too.
      name: `${each.variant} (${threeDigits(each.quality.aliasing + each.quality.flicker)})`,
      points: [{ x: alone ? each.slopes[0].ns_per_pixel.median : each.time_ns.median, y: each.quality.aliasing + each.quality.flicker }],
    })), alone ? (ns) => `${threeDigits(ns)} ns` : timeTick, threeDigits);
}

function deviceChart(cases, runs) {
  const lookups = runs.map((run) => new Map(run.cases.map((each) => [each.id, each.time_ns])));
  const rows = cases.flatMap((each, row) => lookups.map((times, i) => {
    const time = times.get(each.id);
    return {
      label: `${i + 1}: ${variantOf(each)}`, text: time ? duration(time.median) : "not timed", shaded: row % 2 === 0,
      bars: time ? [{ from: 0, to: time.median, colour: colour(i) }] : [], interval: time && [time.low, time.high],
    };
  }));
  return runs.length > 1 && barChart("Devices side by side", "One frame on each device.", rows, timeTick,
    legend(runs.map((run, i) => `${i + 1}: ${run.device.renderer}, ${run.device.version}`), () => "■"));
}

function chartsFor(ranking, run, runs) {
  const timed = run.cases.filter((each) => each.time_ns);
  const cases = timed.filter((each) => each.ranking === ranking);
  const group = run.groups?.find(({ name }) => name === cases[0].group);
  return [rankedCharts(cases, group), passChart(cases), sweepCharts(cases, timed),
    qualityChart(cases), deviceChart(cases, runs)];
}
