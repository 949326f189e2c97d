"use strict";
/* exported costSections, compilerLines */

// The tables of what the GPUs' compilers said. report/costs.cpp words them, for every format alike.

/**
 * @param {string} text
 * @returns {string}
 */
const lookOf = (text) => (/^dearer$| spills$/.test(text) ? "bad" : /^inconclusive$|\bloop\??$/.test(text) ? "unsure" : "");

/** @param {Table} table */
function costTable({ title, rows: [heading = [], ...rows] }) {
  const [name = "", ...remark] = title.split(/[:;] /);
  return html("section", {}, html("h2", {}, name.charAt(0).toUpperCase() + name.slice(1)),
    remark.length > 0 && html("p", { class: "dim" }, title.slice(name.length + 2)),
    html("div", { class: "card scroll" }, html("table", { class: "costs" },
      html("tr", {}, heading.map((cell) => html("th", {}, cell))),
      paged(rows, 100, (cells) => html("tr", {}, cells.map((cell) => html("td", { class: lookOf(cell) }, cell)))))));
}

/** @type {(tables: Table[]) => Content} */
const costSections = (tables) => tables.map(costTable);

/**
 * For the inspector: all that each compiler said of a case.
 * @param {Case} each
 */
function compilerLines({ passes = [] }) {
  const lines = passes.flatMap(({ name, cost = {} }) => Object.entries(cost).flatMap(([gpu, { vertex, fragment }]) =>
    [fragment, vertex].map(({ line }) => html("div", {}, html("b", {}, `${name}, ${gpu}: `), line))));
  return lines.length > 0 && html("details", {}, html("summary", {}, "The compilers' own lines"), html("div", { class: "mono" }, lines));
}
