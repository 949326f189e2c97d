"use strict";
/* exported causeCards */

// One card for each cause. report/causes.cpp groups the cases, for every format alike.

/**
 * @param {Run} run
 * @param {Cause} cause
 */
function causeCard(run, cause) {
  const cases = cause.cases.map((index) => run.cases[index]);
  const [lead] = cases;
  const [{ sign, look }] = marksOf(lead);
  const inspecting = (/** @type {Case} */ each) => ({ case: each.id, among: "causes" });
  const detail = (lead.message ?? "").replace(cause.title, "").trim();
  /** @type {[PictureKind, string][]} */
  const kinds = [["reference", "reference"], ["actual", "this run"], ["difference", "difference"]];
  const pictures = kinds.filter(([kind]) => lead.images?.[kind]).map(([kind, caption]) =>
    html("figure", {}, picture(lead.images?.[kind], `${lead.id}, ${caption}`), html("figcaption", { class: "dim" }, caption)));
  return html("article", { class: `card cause ${look}` },
    html("h3", {}, html("span", { class: look }, `${sign} ${lead.status} `), cause.title),
    cause.changed.length > 0 && html("p", { class: "edits" }, "Changed: ", cause.changed.map((input) => html("code", {}, input))),
    html("div", { class: "evidence" },
      pictures.length > 0 && link(inspecting(lead), { class: "pictures", "aria-label": `Inspect ${lead.id}` }, pictures),
      html("div", {},
        html("p", { class: "touched" }, html("b", {}, cases.length === 1 ? "1 case: " : `${cases.length} cases: `), paged(cases, 8, (each) => link(inspecting(each), {}, each.id))),
        detail && html("pre", {}, `${cases.length > 1 && lead.status === "fail" ? `${lead.id}: ` : ""}${detail}`))),
    cause.accept && command(cases.length > 1 ? "If they are right" : "If it is right", cause.accept));
}

/** @param {Run} run */
function causeCards(run) {
  const { causes } = run.words;
  return causes.length > 0 && section(causes.length === 1 ? "1 cause" : `${causes.length} causes`,
    html("div", { class: "cards" }, paged(causes, 12, (cause) => causeCard(run, cause))));
}
