"use strict";
/* exported barChart, plot, timeTick */

// Bars and plots. They are drawn at the size that they are shown at, so that their text stays readable on a phone.

const chartWidth = () => Math.min(570, document.documentElement.clientWidth - 54);
/** @param {number} index */
const colour = (index) => `var(--c${index % 7})`;
/** @param {number} index */
const marker = (index) => ["●", "■", "▲", "◆", "▼", "★"][index % 6];
/** @type {Format} */
const timeTick = (ns) => (ns === 0 ? "0" : duration(ns));

/**
 * Maps values to positions, over round ticks that take in `low` and `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} from
 * @param {number} to
 */
function linearScale(low, high, from, to) {
  const rough = (high - low || 1) / Math.min(4, Math.max(2, Math.abs(to - from) / 70));
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power;
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  const scale = (/** @type {number} */ value) => from + ((to - from) * (value / step - first)) / count;
  scale.ticks = Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
  return scale;
}

/** @type {(title: string, note: string, ...content: Content[]) => HTMLElement} */
const figure = (title, note, ...content) =>
  html("figure", { class: "card" }, html("figcaption", {}, html("h3", {}, title), html("p", { class: "dim" }, note)), content);

/** @type {(title: string, height: number, ...content: Content[]) => SVGElement} */
const canvasFor = (title, height, ...content) => svg("svg", { viewBox: `0 0 ${chartWidth()} ${height}`, role: "img", "aria-label": title }, content);

/** @type {(names: string[], mark: Format) => HTMLElement} */
const legend = (names, mark) => html("div", { class: "legend" },
  names.map((name, i) => html("span", {}, html("span", { style: `color: ${colour(i)}` }, `${mark(i)} `), name)));

/**
 * The axis takes in every interval whole. One too wide to be worth that ends in an arrow, and not in a cap.
 * @param {string} title
 * @param {string} note
 * @param {BarRow[]} rows
 * @param {Format} format
 * @param {Content} [footer]
 */
function barChart(title, note, rows, format, footer) {
  const width = chartWidth();
  const isNarrow = width < 480;
  const [rowHeight, barTop, longest] = isNarrow ? [32, 17, 34] : [18, 3, 24];
  const ends = [0, ...rows.flatMap((row) => [...row.bars.map((bar) => bar.to), ...(row.reach ?? [])])];
  const limit = 10 * Math.max(...ends.map(Math.abs));
  const all = [...ends, ...rows.flatMap((row) => row.interval ?? []).filter((end) => Math.abs(end) <= limit)];
  const [left, right] = isNarrow ? [18, width - 24] : [185, width - 120];
  const x = linearScale(Math.min(...all), Math.max(...all), left, right);
  const whisker = (/** @type {number[]} */ interval) => {
    const [low, high] = interval.map(x);
    const [from, to, y] = [Math.max(low, left), Math.min(high, right), barTop + 6];
    const end = (/** @type {number} */ at, /** @type {number} */ back) => `M${at + back} ${y - 4}L${at} ${y}l${back} 4`;
    return svg("path", { class: "whisker", d: `M${from} ${y}H${to}${end(from, low < left - 0.01 ? 5 : 0)}${end(to, high > right + 0.01 ? -5 : 0)}` },
      svg("title", {}, interval.map(format).join(" to ")));
  };
  const bottom = rows.length * rowHeight;
  const shorten = (/** @type {string} */ label) => (label.length > longest ? `${label.slice(0, longest - 15)}…${label.slice(-14)}` : label);
  return figure(title, note, canvasFor(title, bottom + 18,
    rows.map((row, i) => row.shaded && svg("rect", { class: "tie", x: 0, y: i * rowHeight, width, height: rowHeight })),
    x.ticks.map((tick) => [
      svg("line", { class: "grid", x1: x(tick), x2: x(tick), y1: 0, y2: bottom }),
      svg("text", { class: "dim tick", x: x(tick), y: bottom + 13, "text-anchor": "middle" }, format(tick))]),
    rows.map((row, i) => svg("g", { transform: `translate(0 ${i * rowHeight})` },
      svg("text", { x: 4, y: 13 }, svg("title", {}, row.label), shorten(row.label)),
      row.bars.map((bar) => svg("rect", {
        x: x(Math.min(bar.from, bar.to)), width: Math.abs(x(bar.to) - x(bar.from)), y: barTop, height: 12,
        fill: bar.colour, stroke: "var(--card)", "stroke-width": 0.5,
      }, svg("title", {}, bar.tip ?? row.text))),
      row.interval && whisker(row.interval),
      svg("text", { x: width - 4, y: 13, "text-anchor": "end" }, row.text)))), footer);
}

/**
 * A line joins the points of each series.
 * @param {string} title
 * @param {string} note
 * @param {Series[]} series
 * @param {Format} formatX
 * @param {Format} formatY
 */
function plot(title, note, series, formatX, formatY) {
  const points = series.flatMap((each) => each.points);
  const range = (/** @type {"x" | "y"} */ axis, /** @type {typeof Math.min} */ pick) => pick(0, ...points.map((point) => point[axis]));
  const [left, right] = [56, chartWidth() - 26];
  const x = linearScale(range("x", Math.min), range("x", Math.max), left, right);
  const y = linearScale(range("y", Math.min), range("y", Math.max), 250, 12);
  return figure(title, note, canvasFor(title, 272,
    y.ticks.map((tick) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      svg("text", { class: "dim", x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, formatY(tick))]),
    x.ticks.map((tick) => svg("text", { class: "dim", x: x(tick), y: 266, "text-anchor": "middle" }, formatX(tick))),
    series.map(({ name, points: own }, i) => svg("g", { fill: colour(i) },
      svg("polyline", { points: own.map((p) => `${x(p.x)},${y(p.y)}`).join(" "), fill: "none", stroke: colour(i), "stroke-width": 1.5 }),
      own.map((p) => svg("text", { x: x(p.x), y: y(p.y) + 4, "text-anchor": "middle", "font-size": 13 },
        svg("title", {}, `${name}: ${formatX(p.x)}, ${formatY(p.y)}`), marker(i)))))),
  legend(series.map((each) => each.name), marker));
}
