// The form's choices and labels, which follow the language and the problem.

import { byId, html } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say, usePhrases } from "../../crates/dwindle-kit/web/frame/words.js";
import { catalogs } from "./kit.js";

/** @import { Choice, Choices, Recipe } from "./protocol.d.ts" */

const field = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));

export class Form {
  /** The generator and the marker, which fold away. */
  sections = [...document.querySelectorAll("details")];

  constructor() {
    const names = catalogs.map(({ language, words }) => new Option(words.language_name, language));
    byId("language").append(...names);
    this.choose({ language: navigator.language.slice(0, 2) });
  }

  /** @returns {Choices} */
  get choices() {
    const [language, problem, method] = ["language", "problem", "method"].map(field);
    return { language: language.value, problem: problem.value, method: method.value };
  }

  /** @returns {Recipe} The generator's fields, even one that this problem hides. */
  get fields() {
    const [shape, n, seed, max] = ["shape", "n", "seed", "max"].map((id) => field(id).value);
    return { shape, n, seed, max };
  }

  get recipe() {
    return this.offer.hasFreeValues ? this.fields : { ...this.fields, max: undefined };
  }

  get offer() {
    return this.#catalog.problems[field("problem").selectedIndex];
  }

  get #catalog() {
    return catalogs[field("language").selectedIndex];
  }

  /**
   * Applies the choices that are valid, and updates the rest of the form to match.
   * @param {Partial<Choices & Recipe>} wanted
   */
  choose(wanted = {}) {
    const isKnown = catalogs.some(({ language }) => language === wanted.language);
    if (isKnown) field("language").value = wanted.language ?? "";
    this.#translate();
    offerChoices("problem", this.#catalog.problems, wanted.problem, ({ name }) => name);
    const { about, methods, shapes, hasFreeValues } = this.offer;
    offerChoices("method", methods, wanted.method, ({ about }) => about);
    offerChoices("shape", shapes, wanted.shape, ({ name }) => name);
    for (const id of /** @type {const} */ (["n", "seed", "max"])) {
      field(id).value = wanted[id] ?? field(id).value;
    }
    byId("problem-hint").textContent = about;
    byId("shape-hint").textContent =
      shapes.find(({ name }) => name === this.recipe.shape)?.about ?? "";
    byId("method-field").hidden = methods.every((method) => method.about === methods[0].about);
    byId("max-field").hidden = !hasFreeValues;
  }

  #translate() {
    usePhrases(this.#catalog.words);
    document.documentElement.lang = this.#catalog.htmlTag;
    for (const element of document.querySelectorAll("[data-say]")) {
      element.textContent = say(element.getAttribute("data-say") ?? "");
    }
    for (const id of ["language", "theme"]) byId(id).ariaLabel = say(id);
  }
}

/**
 * Fills a menu. Without the wanted choice, it shows the first.
 * @param {string} id
 * @param {Choice[]} choices
 * @param {string | undefined} wanted By default, the one that the menu has now.
 * @param {(choice: Choice) => string} label
 */
function offerChoices(id, choices, wanted, label) {
  const chosen = wanted ?? field(id).value;
  const options = choices.map((choice) => html("option", { value: choice.name }, label(choice)));
  byId(id).replaceChildren(...options);
  if (choices.some(({ name }) => name === chosen)) field(id).value = chosen;
}
