// The address after `#`. Users keep these, so every later release must open format 1 as this does.

import { say } from "../../crates/dwindle-kit/web/frame/words.js";

/** @import { Catalog, Recipe } from "./protocol.d.ts" */

/**
 * @typedef {object} Link
 * @property {string} problem
 * @property {string} method
 * @property {string} language
 * @property {string | Recipe} input
 * @property {number} step
 */

const FORMAT = "1";
/** In characters. Mail and chat programs cut longer links. */
const LONGEST_LINK = 8000;

export class BrokenLink extends Error {}

/**
 * The text after `#`, unless the input is too long for it.
 * @param {Link} link
 */
export function formatLink({ problem, method, language, input, step }) {
  if (typeof input === "string" && input.length > LONGEST_LINK) return undefined;
  const source = typeof input === "string" ? { input } : input;
  const fields = Object.entries({ v: FORMAT, problem, method, lang: language, ...source });
  // The step comes last, so a link without it is known to be cut short.
  const kept = [...fields.filter(([name, value]) => name !== "max" || value), ["step", `${step}`]];
  const text = new URLSearchParams(kept).toString();
  return text.length > LONGEST_LINK ? undefined : text;
}

/**
 * @param {string} text What follows `#`.
 * @param {Catalog[]} catalogs
 * @returns {Link}
 * @throws {BrokenLink}
 */
export function parseLink(text, catalogs) {
  const fields = new URLSearchParams(text);
  /** @type {(field: string) => string} */
  const get = (field) => fields.get(field) ?? broken(say("link_lacks", { field }));
  /** @type {(field: string) => never} */
  const refuse = (field) => broken(say("link_value", { field, value: get(field).slice(0, 40) }));
  /** @type {<Kind extends { name: string }>(field: string, choices: Kind[]) => Kind} */
  const pick = (field, choices) => choices.find(({ name }) => name === get(field)) ?? refuse(field);

  if (get("v") !== FORMAT) broken(say("link_version", { version: get("v").slice(0, 40) }));
  const step = /^\d{1,9}$/.test(get("step")) ? Number(get("step")) : refuse("step");
  const catalog = catalogs.find(({ language }) => language === get("lang")) ?? refuse("lang");
  const offer = pick("problem", catalog.problems);
  const method = pick("method", offer.methods).name;
  const recipe = () => ({
    shape: pick("shape", offer.shapes).name,
    n: get("n"),
    seed: get("seed"),
    max: offer.hasFreeValues ? get("max") : "",
  });
  const input = fields.has("shape") ? recipe() : get("input");
  return { problem: offer.name, method, language: catalog.language, input, step };
}

/**
 * @param {string} reason
 * @returns {never}
 */
function broken(reason) {
  throw new BrokenLink(say("broken_link", { reason }));
}
