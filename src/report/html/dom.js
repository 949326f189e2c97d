"use strict";

// Children go in as nodes or as text, never as markup, so names and compiler messages stay text.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const byId = (id) => document.getElementById(id);

function replaceContent(id, ...children) {
  byId(id).replaceChildren();
  fill(byId(id), {}, children);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const threeDigits = (number) => String(Number(number.toPrecision(3)));
const duration = (ns) => (ns >= 1e5 ? `${threeDigits(ns / 1e6)} ms` : `${threeDigits(ns / 1e3)} µs`);
const percent = (ratio) => `${ratio >= 1 ? "+" : "−"}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;
const variantOf = (each) => each.id.slice(0, each.id.lastIndexOf("/"));
const meshOf = (each) => each.id.slice(each.id.lastIndexOf("/") + 1);
const isBad = (each) => ["fail", "missing", "error"].includes(each.status);
const statusMarks = { pass: "✓", fail: "✕", missing: "?", error: "!", skipped: "–", undecided: "≈" };
const statusLabel = (each) => `${statusMarks[each.status]} ${each.status}`;
const pictureUrl = (path) => path.split("/").map(encodeURIComponent).join("/");

function factList(facts) {
  return facts.filter(([, value]) => value).map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
}

function explanation(each) {
  const figures = each.comparison;
  return [
    each.message && html("pre", {}, each.message),
    figures?.differing_pixels > 0 && html("p", { class: "dim" },
      `${figures.differing_pixels.toLocaleString("en")} differing pixels, largest difference ` +
      `${figures.largest_difference}/255, RMSE ${figures.rmse.toFixed(3)}, PSNR ${figures.psnr_db.toFixed(1)} dB. ` +
      `Tolerance: ${each.tolerance}.`),
    each.accept && html("p", {}, "If the picture is right: ", html("code", {}, each.accept)),
  ];
}
