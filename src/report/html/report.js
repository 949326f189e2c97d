"use strict";

// Lays out the page for what its address says.

/** @type {{bundles: number[], words: Words[], results: Run}} */
const data = JSON.parse(byId("data").textContent ?? "");
const runs = [data.results, ...(data.results.other_devices ?? [])].map((run, i) => Object.assign(run, { words: data.words[i] }));
runs.flatMap((run) => run.cases).forEach((each, number) => Object.assign(each, { number, bundle: data.bundles[number] }));
const inspector = new Inspector();

/** @param {Run} run */
function showHeader(run) {
  const { verdict, look } = headline(run);
  document.title = `toonbench: ${verdict}`;
  replaceContent("verdict", html("span", { class: look }, verdict));
  const speeds = groupBy(run.cases.flatMap((each) => each.against ?? []), (change) => (change.identical ? "identical" : change.verdict));
  const trials = run.timer?.trials ?? [];
  replaceContent("summary", `${run.suite ?? "A suite"} on ${deviceName(run)}`, run.device?.software && ", a software renderer", run.against && `, against ${run.against.name}`);
  replaceContent("facts", factList([
    ["Suite", run.suite],
    ["Device", run.device && [run.device.renderer, run.device.version].filter(Boolean).join("; ")],
    ["Compiled for", run.compilers?.map(({ gpu }) => gpu).join(", ")],
    ["Timer", trials.length > 0 ? [run.timer?.method, trials.map((trial) => html("div", { class: "dim" }, `${trial.passed ? "✓" : "✕"} ${trial.method}: ${trial.detail}`))] : "not timed"],
    ["Against", run.against && `${run.against.name}: ${[...speeds].map(([speed, cases]) => `${cases.length} ${speed}`).join(", ")}`],
    ["Run", [`toonbench ${run.command ?? ""}`.trim(), run.shard && `shard ${run.shard.index}/${run.shard.count}`, run.date, run.toonbench && `version ${run.toonbench}`].filter(Boolean).join(", ")]]));
}

/**
 * @param {Run} run
 * @param {string} ranking
 */
function showFindings(run, ranking) {
  const costs = costSections(run.words.tables);
  replaceContent("findings", causeCards(run), studySections(run, runs, ranking), changeSections(run), listSection("Notes", run.notes),
    listSection("Waived", run.words.waived), devicesSideBySide(runs), !run.device && costs);
  replaceContent("appendix", run.device && costs, listSection("New cases", run.against?.added), listSection("Removed cases", run.against?.removed),
    listSection("References that no case wants", run.orphans));
}

/** @type {Map<string, string>} What each part of the page was last drawn for. */
const drawnFor = new Map();

/** @type {(part: string, inputs: unknown[], draw: () => void) => void} */
function drawIfChanged(part, inputs, draw) {
  if (drawnFor.get(part) !== JSON.stringify(inputs)) draw();
  drawnFor.set(part, JSON.stringify(inputs));
}

function show() {
  const place = currentPlace();
  const run = runs[Number(place.device) - 1] ?? runs.find((each) => each.cases.some(isBad)) ?? runs[0];
  const device = runs.indexOf(run);
  const rankings = [...new Set((run.device ? run.cases : runs.flatMap((each) => each.cases)).flatMap((each) => each.ranking ?? []))];
  const ranking = rankings.includes(place.ranking) ? place.ranking : rankings[0] ?? "";
  const cases = filteredCases(run, place);
  const isFiltered = Boolean(place.q.trim() || place.mark);

  drawIfChanged("header", [device], () => {
    showHeader(run);
    replaceContent("ranking", rankings.map((name) => html("option", { value: name }, name)));
  });
  drawIfChanged("findings", [device, run.study && ranking, chartWidth()], () => showFindings(run, ranking));
  drawIfChanged("charts", [device, ranking, chartWidth()], () => replaceContent("charts", chartsFor(ranking, run)));
  drawIfChanged("gallery", [device, place.q, place.mark], () => {
    replaceContent("marks", markLinks(run, place.mark), isFiltered && link({ q: "", mark: "" }, { class: "chip" }, "Show everything"));
    replaceContent("gallery", gallery(cases));
    replaceContent("shown", `${cases.length} of ${run.cases.length}`);
  });
  // What is searched for stands right under the search box.
  byId("findings").hidden = byId("appendix").hidden = isFiltered;
  byId("timing").hidden = isFiltered || !byId("charts").hasChildNodes();
  for (const [id, value] of Object.entries({ device: String(device + 1), search: place.q, ranking })) if (byId(id).value !== value) byId(id).value = value;

  const chosen = run.cases.find((each) => each.id === place.case);
  const among = place.among ? run.words.causes.flatMap((cause) => cause.cases.map((index) => run.cases[index])) : cases;
  inspector.show(chosen, chosen && among.includes(chosen) ? among : run.cases, run);
}

const root = document.documentElement;
root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
byId("theme").addEventListener("click", () => root.classList.toggle("dark"));
replaceContent("device", runs.map((run, i) => html("option", { value: i + 1 }, `${i + 1}: ${deviceName(run)} ${run.cases.some(isBad) ? "✕" : ""}`)));
byId("device").hidden = runs.length === 1;
byId("device").addEventListener("change", () => go({ device: byId("device").value }));
byId("ranking").addEventListener("change", () => go({ ranking: byId("ranking").value }));
byId("search").addEventListener("input", () => go({ q: byId("search").value }, currentPlace().q !== ""));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search") || inspector.dialog.open) return;
  event.preventDefault();
  byId("search").focus();
});
for (const event of ["hashchange", "popstate", "pageshow"]) addEventListener(event, show);
let shownWidth = chartWidth();
addEventListener("resize", () => {
  if (shownWidth !== chartWidth()) show();
  shownWidth = chartWidth();
});
show();
