"use strict";
/* exported svg, replaceContent, groupBy, duration, percent, factList, section, paged, listSection, command */

/**
 * Children go in as nodes or as text, never as markup, so names and compiler messages stay text.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (Array.isArray(child)) fill(element, {}, child);
    else if (child) element.append(child);
  }
  return element;
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: Content[]) => HTMLElementTagNameMap[Tag]} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Content[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @param {string} id
 * @param {Content[]} children
 */
function replaceContent(id, ...children) {
  byId(id).replaceChildren();
  fill(byId(id), {}, children);
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** @type {Format} */
const threeDigits = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });
/** @type {Format} */
const duration = (ns) => (ns >= 1e5 ? `${threeDigits(ns / 1e6)} ms` : `${threeDigits(ns / 1e3)} µs`);
/** @type {Format} */
const percent = (ratio) => `${ratio >= 1 ? "+" : "−"}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;

/** @param {[string, Content][]} facts */
const factList = (facts) => facts.filter(([, value]) => value).map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
const section = (title, ...content) => html("section", {}, html("h2", {}, title), content);

/**
 * Long lists come in pages, so that thousands of cases open at once.
 * @template Item
 * @param {Item[]} items
 * @param {number} pageSize
 * @param {(item: Item) => HTMLElement} render
 * @returns {HTMLElement[]}
 */
function paged(items, pageSize, render) {
  const page = items.slice(0, pageSize).map((item) => render(item));
  if (items.length <= pageSize) return page;
  const more = html("button", { type: "button", class: "more" }, `Show ${items.length - pageSize} more`);
  more.addEventListener("click", () => more.replaceWith(...paged(items.slice(pageSize), pageSize * 4, render)));
  return [...page, more];
}

/** @type {(title: string, items?: string[]) => Content} */
const listSection = (title, items = []) =>
  items.length > 0 && section(title, html("div", { class: "card list" }, paged(items, 20, (item) => html("div", {}, item))));

/**
 * A command for the terminal, with a button that copies it.
 * @param {string} caption
 * @param {string} text
 */
function command(caption, text) {
  const code = html("code", {}, text);
  const button = html("button", { type: "button", class: "copy" }, "Copy");
  button.addEventListener("click", () => {
    // navigator.clipboard is absent on a page served over plain HTTP, as CI artifacts often are.
    getSelection()?.selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
  return html("div", { class: "command" }, html("span", { class: "dim" }, caption), code, button);
}
