"use strict";
/* exported go, link */

// The page shows what its address says and nothing else, so links, reload and Back all work, from disk too.

/** @returns {Place} */
function currentPlace() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const read = (/** @type {string} */ key) => parameters.get(key) ?? "";
  return { device: read("device"), q: read("q"), mark: read("mark"), ranking: read("ranking"), case: read("case"), among: read("among"), view: read("view") };
}

/** @param {Partial<Place>} changes */
function addressWith(changes) {
  const entries = Object.entries({ ...currentPlace(), ...changes }).filter(([, value]) => value);
  return `#${String(new URLSearchParams(entries)).replaceAll("%2F", "/") || "all"}`;
}

/**
 * @param {Partial<Place>} changes
 * @param {boolean} [isSmallStep] Such as a typed letter, which Back should not stop at.
 */
function go(changes, isSmallStep = false) {
  history[isSmallStep ? "replaceState" : "pushState"](null, "", addressWith(changes));
  show();
}

/**
 * A real link, which can be copied or opened in a new tab.
 * @param {Partial<Place>} changes
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
function link(changes, attributes, ...content) {
  const element = html("a", { ...attributes, href: addressWith(changes) }, content);
  for (const event of ["pointerdown", "focus"]) element.addEventListener(event, () => element.setAttribute("href", addressWith(changes)));
  return element;
}
