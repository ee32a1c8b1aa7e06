// The kit's phrases, in the page's language. No script has a sentence of its own.

import { html } from "./dom.js";

/** @import { Content } from "./dom.js" */

/** @type {Record<string, string>} */
let phrases = {};

/** @param {Record<string, string>} table */
export function usePhrases(table) {
  phrases = table;
}

/**
 * @param {string} name
 * @param {Record<string, string | number | bigint>} slots
 */
export function say(name, slots = {}) {
  return phrases[name].replace(/\{(\w+)\}/g, (_, slot) => slots[slot].toString());
}

/**
 * Formats a terminal's plain text as HTML: code, subscripts, arrows and bold numbers.
 * @param {string} text
 * @returns {Content[]}
 */
export function typeset(text) {
  const tidy = text
    .replace(/(?<=[，。])\n/g, "") // Chinese has no space where a line was broken.
    .replace(/(?<=\p{Script=Han}) (?=-?\d)/gu, "\u00a0")
    .replaceAll(" -> ", "\u00a0→\u00a0")
    .replace(/(?<=_\d+) = /g, "\u00a0=\u00a0")
    .replace(/(?<=\[\d+,) /g, "\u00a0");
  return tidy.split(/(`[^`]*`|\b[a-z]_(?:i|\d+)|-?\d+)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith("`")) return html("code", {}, piece.slice(1, -1));
    const [letter, subscript] = piece.split("_");
    if (!subscript) return html("b", {}, signed(piece));
    return html("span", {}, html("var", {}, letter), html("sub", {}, subscript));
  });
}

/**
 * With a true minus sign.
 * @param {string} number
 */
export function signed(number) {
  return number.replace("-", "−");
}
