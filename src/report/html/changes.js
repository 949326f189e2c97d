"use strict";
/* exported headline, describeChange, changeSections */

// What a gate and a history found. types.d.ts has the shapes of results.json.

/**
 * @param {Run} run
 * @returns {{verdict: string, look: string}}
 */
function headline(run) {
  const count = (/** @type {string} */ status) => run.cases.filter((each) => each.status === status).length;
  const failed = run.cases.filter(isBad).length;
  const rest = (/** @type {string[]} */ statuses) => statuses.filter(count).map((status) => `, ${count(status)} ${status}`).join("");
  if (run.cut_short) return { verdict: `✕ The run was cut short: ${run.cut_short}`, look: "bad" };
  if (failed > 0) return { verdict: `✕ ${failed} of ${run.cases.length} cases failed${rest(["skipped", "undecided"])}`, look: "bad" };
  if (count("undecided") > 0) return { verdict: `≈ ${count("undecided")} of ${run.cases.length} cases undecided${rest(["skipped"])}`, look: "unsure" };
  if (count("pass") === 0) return { verdict: `– No case ran${rest(["skipped"])}`, look: "unsure" };
  if (run.study && run.command !== "check" && run.command !== "accept") return { verdict: run.study.title ?? "Study", look: "" };
  if (!run.history) return { verdict: `✓ ${count("pass")} cases passed${rest(["skipped"])}`, look: "good" };
  const stepped = run.history.filter((commit) => commit.steps.some(isStep));
  const isSlower = stepped.some((commit) => commit.steps.some((step) => step.verdict === "slower"));
  return { verdict: `The cost stepped at ${stepped.length} of ${run.history.length} commits`, look: isSlower ? "bad" : "good" };
}

/** @param {Change} change */
const isStep = (change) => change.verdict === "slower" || change.verdict === "faster";

/**
 * With too few rounds an interval is open, and is stored as a very wide one.
 * @param {Change} change
 * @returns {change is TimedChange}
 */
const isBounded = (change) => change.low !== undefined && change.high !== undefined && change.high < 1e6 * change.low;

/** @param {Change} change */
function describeChange(change) {
  if (change.identical) return "identical, so not timed";
  const verdict = `${change.verdict}${change.allowed && change.verdict !== "same" ? ", allowed" : ""}`;
  return isBounded(change) ? `${percent(change.ratio)} (${percent(change.low)} to ${percent(change.high)}), ${verdict}` : verdict;
}

/** @param {string} verdict */
const colourOf = (verdict) => colour({ slower: 5, faster: 0, inconclusive: 3 }[verdict] ?? 6);

/** @param {number} change */
const percentTick = (change) => `${threeDigits(100 * change)}%`;

/** @param {Run} run */
function gateChart({ cases, against }) {
  const mostShown = 60;
  const changed = cases.flatMap(({ id, against: change }) => (change && isBounded(change) ? [{ id, ...change }] : []));
  if (!against || changed.length === 0) return false;
  const shown = changed.sort((a, b) => Math.abs(Math.log(b.ratio)) - Math.abs(Math.log(a.ratio))).slice(0, mostShown).sort((a, b) => b.ratio - a.ratio);
  const rows = shown.map(({ id, ratio, low, high, verdict, allowed }) => ({
    label: id,
    text: `${percent(ratio)} ${allowed && verdict === "slower" ? "allowed" : verdict}`,
    interval: [low - 1, high - 1],
    reach: [-against.threshold, against.threshold],
    bars: [{ from: 0, to: ratio - 1, colour: colourOf(verdict) }],
  }));
  const more = changed.length > shown.length ? ` These are the ${shown.length} largest changes of ${changed.length}.` : "";
  return barChart(`Change against ${against.name}`, `With the intervals that decided. A slowdown of ${percentTick(against.threshold)} ` +
    `or less passes, and one of ${percentTick(2.5 * against.threshold)} or more fails.${more}`, rows, percentTick);
}

/** @param {Case} each */
function replacedReference({ id, images }) {
  const side = (/** @type {string} */ caption, /** @type {string} */ path) => html("figure", {},
    html("img", { loading: "lazy", src: pictureUrl(path), alt: `${id}, ${caption}` }), html("figcaption", { class: "dim" }, caption));
  return html("div", { class: "card replaced" }, html("h3", {}, id), side("before", images?.before ?? ""), side("after", images?.reference ?? ""));
}

/**
 * The case's cost at each commit, over that of its first version. Commits at which it stepped are named.
 * @param {Case} each
 * @param {Commit[]} history
 */
function historyChart({ id, versions = [], drift }, history) {
  const positions = new Map(history.map(({ commit }, i) => [commit, i + 1]));
  const points = versions.map(({ commit, relative }) => ({ commit, at: positions.get(commit) ?? 0, change: relative.median - 1 }));
  const [left, right, top, bottom] = [52, chartWidth() - 20, 22, 200];
  const x = (/** @type {number} */ at) => left + ((right - left) * at) / (history.length + 0.5);
  const y = linearScale(Math.min(-0.02, ...points.map((point) => point.change)), Math.max(0.02, ...points.map((point) => point.change)), bottom, top);
  const line = `${points.map(({ at, change }, i) => (i === 0 ? `M${x(at)} ${y(change)}` : `H${x(at)}V${y(change)}`)).join("")}H${right}`;
  const dots = points.map(({ commit, at, change }) => {
    const step = history[at - 1]?.steps.find((own) => own.id === id);
    const isNamed = step !== undefined && step.verdict !== "same";
    const isLate = at > history.length / 4;
    return svg("g", {},
      svg("circle", { cx: x(at), cy: y(change), r: isNamed ? 4 : 2, fill: colourOf(step?.verdict ?? "same") },
        svg("title", {}, `${commit.slice(0, 7)} ${history[at - 1]?.subject ?? ""}${step ? `: ${describeChange(step)}` : ""}`)),
      isNamed && svg("text", { x: x(at) + (isLate ? -7 : 7), y: y(change) - 6, "text-anchor": isLate ? "end" : "start" },
        `${commit.slice(0, 7)} ${isBounded(step) ? percent(step.ratio) : "?"}`));
  });
  return figure(id, `Cost over that of the first version. Total drift: ${drift ? describeChange(drift) : "unknown"}.`, canvasFor(id, bottom + 22,
    y.ticks.map((tick) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      svg("text", { class: "dim", x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, percentTick(tick))]),
    svg("path", { d: line, fill: "none", stroke: colour(0), "stroke-width": 1.5 }), dots,
    svg("text", { class: "dim", x: left, y: bottom + 16 }, "oldest commit"),
    svg("text", { class: "dim", x: right, y: bottom + 16, "text-anchor": "end" }, `newest, ${history.length} later`)));
}

/** @param {Commit[]} history */
function stepTable(history) {
  const rows = history.flatMap(({ commit, subject, steps, errors = [] }) => [
    ...steps.filter((step) => step.verdict !== "same").map((step) => [commit.slice(0, 7), subject, step.id, describeChange(step)]),
    ...errors.slice(0, 1).map((error) => [commit.slice(0, 7), subject, "cannot be drawn", error.text])]);
  const row = (/** @type {"th" | "td"} */ tag, /** @type {(string | undefined)[]} */ cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  return rows.length > 0 && html("div", { class: "card scroll" },
    html("table", {}, row("th", ["Commit", "Subject", "Case", "Step"]), rows.map((cells) => row("td", cells))));
}

/**
 * @param {Run} run
 * @returns {Content}
 */
function changeSections(run) {
  const cards = (/** @type {Content} */ content) => html("div", { class: "cards" }, content);
  const { history } = run;
  const chart = gateChart(run);
  const replaced = run.cases.filter((each) => each.images?.before);
  const drifted = run.cases.filter((each) => each.versions).sort((a, b) => (b.drift?.ratio ?? 0) - (a.drift?.ratio ?? 0));
  return [
    chart && section("Changed cases", cards(chart)),
    replaced.length > 0 && section("References that this change replaced", cards(paged(replaced, 6, replacedReference))),
    history && section("History", stepTable(history), cards(paged(drifted, 12, (each) => historyChart(each, history)))),
  ];
}
