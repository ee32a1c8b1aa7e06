// The address after `#`. Users keep these, so every later release must open format 1 as this does.

import { say } from "../../crates/dwindle-kit/web/frame/words.js";
import { catalogs } from "./kit.js";

/** @import { Place } from "../../crates/dwindle-kit/web/frame/player.js" */
/** @import { Choices, Recipe } from "./protocol.d.ts" */

/**
 * @typedef {object} Link
 * @property {Choices} choices
 * @property {string | Recipe} input
 * @property {Place} place
 */

const FORMAT = "1";
/** In characters. Mail and chat programs cut longer links. */
const LONGEST_LINK = 8000;

export class BrokenLink extends Error {}

/**
 * The text after `#`, unless the input is too long for it.
 * @param {Link} link
 */
export function formatLink({ choices: { problem, method, language }, input, place }) {
  if (typeof input === "string" && input.length > LONGEST_LINK) return undefined;
  const source = typeof input === "string" ? { input } : input;
  const { scene: step, person } = place;
  // The step comes last, so a link without it is known to be cut short.
  const fields = { v: FORMAT, problem, method, lang: language, ...source, person, step };
  const kept = Object.entries(fields).filter(([, value]) => value !== undefined);
  const text = new URLSearchParams(kept.map(([name, value]) => [name, `${value}`])).toString();
  return text.length > LONGEST_LINK ? undefined : text;
}

/**
 * @param {string} text What follows `#`.
 * @returns {Link}
 * @throws {BrokenLink}
 */
export function parseLink(text) {
  const fields = new URLSearchParams(text);
  /** @type {(field: string) => string} */
  const get = (field) => fields.get(field) ?? broken(say("link_lacks", { field }));
  /** @type {(field: string) => never} */
  const refuse = (field) => broken(say("link_value", { field, value: get(field).slice(0, 40) }));
  /** @type {<Kind extends { name: string }>(field: string, choices: Kind[]) => Kind} */
  const pick = (field, choices) => choices.find(({ name }) => name === get(field)) ?? refuse(field);
  // A link that ends a sentence may bring its punctuation along.
  /** @type {(field: string) => number} */
  const number = (field) =>
    Number(/^(\d{1,9})([\p{P}\s>]\D*)?$/u.exec(get(field))?.[1] ?? refuse(field));

  if (get("v") !== FORMAT) broken(say("link_version", { version: get("v").slice(0, 40) }));
  const place = {
    scene: number("step"),
    person: fields.has("person") ? number("person") : undefined,
  };
  const [code] = get("lang").split(/[-_]/);
  const { language, problems } = catalogs.find((each) => each.language === code) ?? refuse("lang");
  const offer = pick("problem", problems);
  const method = pick("method", offer.methods).name;
  const recipe = () => ({
    shape: pick("shape", offer.shapes).name,
    n: get("n"),
    seed: get("seed"),
    max: offer.hasFreeValues ? get("max") : undefined,
  });
  const input = fields.has("shape") ? recipe() : get("input");
  return { choices: { problem: offer.name, method, language }, input, place };
}

/**
 * @param {string} reason
 * @returns {never}
 */
function broken(reason) {
  throw new BrokenLink(say("broken_link", { reason }));
}
