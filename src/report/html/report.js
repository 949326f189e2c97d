"use strict";

const { bundles, costTables, results } = JSON.parse(byId("data").textContent);
const runs = [results, ...(results.other_devices ?? [])];
runs.flatMap((each) => each.cases).forEach((each, number) => Object.assign(each, { number, bundle: bundles[number] }));
const inspector = new Inspector();
let run = runs.find((each) => each.cases.some(isBad)) ?? results;

// Long lists come in pages, so that thousands of cases open at once.
function paged(items, pageSize, render) {
  const page = items.slice(0, pageSize).map(render);
  if (items.length <= pageSize) return page;
  const showMore = ({ target }) => target.replaceWith(...paged(items.slice(pageSize), pageSize * 4, render));
  return [...page, html("button", { type: "button", onclick: showMore }, `Show more (${items.length - pageSize} left)`)];
}

const picture = (path, alt) => path && html("img", { loading: "lazy", src: pictureUrl(path), alt, title: alt });

function showHeader() {
  const { verdict, look } = headline(run);
  document.title = `toonbench: ${verdict}`;
  replaceContent("verdict", html("span", { class: look }, verdict));
  const speeds = groupBy(run.cases.filter((each) => each.against), (each) => (each.against.identical ? "identical" : each.against.verdict));
  const trials = run.timer?.trials ?? [];
  replaceContent("facts", factList([
    ["Suite", run.suite],
    ["Device", run.device && `${run.device.renderer}${run.device.software ? ", a software renderer" : ""}; ${run.device.version}`],
    ["Compiled for", run.compilers?.map(({ gpu }) => gpu).join(", ")],
    ["Timer", trials.length > 0 ? html("details", {}, html("summary", {}, run.timer.method),
      trials.map((trial) => html("div", { class: "dim" }, `${trial.passed ? "✓" : "✕"} ${trial.method}: ${trial.detail}`))) : "not timed"],
    ["Against", run.against && `${run.against.name}: ${[...speeds].map(([speed, cases]) => `${cases.length} ${speed}`).join(", ")}`],
    ["Run", [`toonbench ${run.command ?? ""}`.trim(), run.shard && `shard ${run.shard.index}/${run.shard.count}`,
      run.date, run.toonbench && `version ${run.toonbench}`].filter(Boolean).join(", ")]]));
}

function showFindings() {
  // The table of changed costs tells a run of costs alone more briefly than cards would.
  const failures = run.cases.filter((each) => isBad(each) && (run.device || each.outcome !== "pass"));
  const undecided = run.cases.filter((each) => each.status === "undecided");
  const section = (title, ...content) => html("section", {}, html("h2", {}, title), content);
  const list = (title, items) => items?.length > 0 &&
    section(title, html("div", { class: "card" }, paged(items, 20, (item) => html("div", {}, item))));
  const card = (each) => html("article", { class: "card failure" },
    html("div", {}, html("h3", {}, html("span", { class: isBad(each) ? "bad" : "unsure" }, statusLabel(each)), ` ${each.id}`), explanation(each)),
    each.images && html("button", { class: "pictures", type: "button", "aria-label": `Inspect ${each.id}`, onclick: () => inspector.open(each, [...failures, ...undecided]) },
      ["reference", "actual", "difference"].map((kind) => picture(each.images[kind], kind))));
  replaceContent("findings",
    failures.length > 0 && section("Failures", paged(failures, 10, card)),
    undecided.length > 0 && section("Undecided", paged(undecided, 10, card)),
    changeSections(run),
    list(run.study?.title ?? "Conclusions", run.study?.conclusions), list("Notes", run.notes),
    costSections(costTables[runs.indexOf(run)]),
    list("New cases", run.against?.added), list("Removed cases", run.against?.removed),
    list("Orphaned references", run.orphans));
}

function showGallery() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const status = byId("status").value;
  const cases = run.cases.filter((each) => (!status || each.status === status) &&
    words.every((word) => `${each.id} ${each.message}`.toLowerCase().includes(word)));
  const meshes = [...new Set(cases.map(meshOf))];
  const tile = (each) => html("button", {
    type: "button", class: `tile ${isBad(each) ? "bad" : ""}`, title: `${each.id}: ${each.status}`, onclick: () => inspector.open(each, cases),
  }, picture(each.images?.actual ?? each.images?.reference, each.id),
  `${each.status !== "pass" || !each.time_ns ? statusLabel(each) : `✓ ${duration(each.time_ns.median)}`} · ${meshOf(each)}`);
  const row = ([variant, own]) => {
    const byMesh = new Map(own.map((each) => [meshOf(each), each]));
    return html("div", { class: "row" }, html("h3", {}, variant), meshes.map((mesh) => (byMesh.has(mesh) ? tile(byMesh.get(mesh)) : html("span"))));
  };
  replaceContent("gallery", paged([...groupBy(cases, variantOf)], 50, row));
  replaceContent("shown", `${cases.length} of ${run.cases.length}`);
}

function showCharts() {
  const ranking = byId("ranking").value;
  byId("timing").hidden = !ranking;
  replaceContent("charts", ranking && chartsFor(ranking, run, runs));
}

function showRun() {
  const option = (value, text) => html("option", { value }, text);
  replaceContent("status", option("", "Every status"),
    [...groupBy(run.cases, (each) => each.status)].map(([status, cases]) => option(status, `${status} (${cases.length})`)));
  replaceContent("ranking", [...new Set(run.cases.map((each) => each.ranking))].filter(Boolean).map((name) => option(name, name)));
  // With no pictures to browse, the times are the news.
  if (!run.cases.some((each) => each.images) && !run.against) byId("findings").after(byId("timing"));
  showHeader();
  showFindings();
  showGallery();
  showCharts();
}

const root = document.documentElement;
root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
byId("theme").addEventListener("click", () => root.classList.toggle("dark"));
replaceContent("device", runs.map((each, i) =>
  html("option", {}, `${headline(each).verdict[0]} ${i + 1}: ${each.device ? `${each.device.renderer}, ${each.device.version}` : "compilers"}`)));
byId("device").selectedIndex = runs.indexOf(run);
byId("device").hidden = runs.length === 1;
byId("device").addEventListener("change", ({ target }) => {
  run = runs[target.selectedIndex];
  showRun();
});
byId("search").addEventListener("input", showGallery);
byId("status").addEventListener("change", showGallery);
byId("ranking").addEventListener("change", showCharts);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search") || inspector.dialog.open) return;
  event.preventDefault();
  byId("search").focus();
});
showRun();
