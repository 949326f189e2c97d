"use strict";
/* exported isBad, statusOf, markLinks, filteredCases, gallery, figuresOf */

// The marks that a case can have, and the gallery.

/** @param {Case} each */
const variantOf = (each) => each.id.slice(0, each.id.lastIndexOf("/"));
/** @param {Case} each */
const meshOf = (each) => each.id.slice(each.id.lastIndexOf("/") + 1);
/** @param {Case} each */
const isBad = (each) => ["fail", "missing", "error"].includes(each.status);
/** @param {string} path */
const pictureUrl = (path) => path.split("/").map(encodeURIComponent).join("/");
/** @type {(path: string | undefined, alt: string) => Content} */
const picture = (path, alt) => path && html("img", { loading: "lazy", src: pictureUrl(path), alt });

/**
 * The first six are statuses. A case may have some of the others besides.
 * @type {{name: string, sign: string, look: string, meaning: string, holds?: (each: Case) => unknown}[]}
 */
const marks = [
  { name: "error", sign: "!", look: "bad", meaning: "It could not be drawn" },
  { name: "fail", sign: "✕", look: "bad", meaning: "Its picture changed, or it got slower" },
  { name: "missing", sign: "?", look: "bad", meaning: "It has no reference picture yet" },
  { name: "undecided", sign: "≈", look: "unsure", meaning: "Noise hides whether it got slower" },
  { name: "skipped", sign: "–", look: "dim", meaning: "This device cannot draw it" },
  { name: "pass", sign: "✓", look: "good", meaning: "Nothing is wrong with it" },
  { name: "changed within tolerance", sign: "±", look: "unsure", meaning: "It passes, but differs from a reference that this very driver drew", holds: (each) => each.changed_within_tolerance },
  { name: "undefined", sign: "⚠", look: "unsure", meaning: "A shader does something that GLSL leaves open", holds: (each) => each.undefined?.some((use) => !use.waiver) },
  { name: "waived", sign: "§", look: "dim", meaning: "The suite lets a finding pass, with a reason", holds: (each) => each.non_finite?.waiver || each.undefined?.some((use) => use.waiver) },
  { name: "identical", sign: "=", look: "dim", meaning: "Both versions send the GPU the same, so it was not timed", holds: (each) => each.against?.identical },
];

/** @param {Case} each */
const marksOf = (each) => marks.filter(({ name, holds }) => (holds ? holds(each) : each.status === name));

/** @param {Case} each */
const statusOf = (each) => marksOf(each).map(({ name, sign, look, meaning }) => html("span", { class: look, title: meaning }, `${sign} ${name} `));

/**
 * @param {Run} run
 * @param {string} chosen
 */
function markLinks(run, chosen) {
  const counts = groupBy(run.cases.flatMap(marksOf), ({ name }) => name);
  return marks.filter(({ name }) => counts.has(name)).map(({ name, sign, look, meaning }) =>
    link({ mark: name === chosen ? "" : name }, { class: `chip ${look}`, title: meaning, "aria-current": name === chosen }, `${sign} ${counts.get(name)?.length} ${name}`));
}

/**
 * @param {Run} run
 * @param {Place} place
 */
function filteredCases(run, { q, mark }) {
  const words = q.toLowerCase().split(/\s+/);
  return run.cases.filter((each) => (!mark || marksOf(each).some(({ name }) => name === mark)) &&
    words.every((word) => `${each.id} ${each.message ?? ""}`.toLowerCase().includes(word)));
}

/** @param {Case} each */
function tile(each) {
  const signs = marksOf(each).map(({ sign }) => sign).join(" ");
  return link({ case: each.id, among: "" }, { class: `tile ${marksOf(each)[0]?.look}`, title: `${each.id}: ${marksOf(each).map(({ name }) => name).join(", ")}` },
    picture(each.images?.actual ?? each.images?.reference, each.id),
    html("span", {}, meshOf(each)), html("span", {}, `${signs} ${each.status === "pass" && each.time_ns ? duration(each.time_ns.median) : each.status}`));
}

/** @param {Case[]} cases */
const gallery = (cases) => paged([...groupBy(cases, variantOf)], 50, ([variant, own]) =>
  html("div", { class: "row" }, html("h3", {}, variant), html("div", { class: "tiles" }, paged(own, 24, tile))));

/** @param {Case} each */
const figuresOf = ({ comparison, tolerance }) => comparison !== undefined && comparison.differing_pixels > 0 &&
  `${comparison.differing_pixels.toLocaleString("en")} pixels differ, by up to ${comparison.largest_difference}/255. ` +
  `The score is ${comparison.score.toFixed(2)}, and above 1 fails (${tolerance}).`;
