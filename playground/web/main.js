// The playground: it asks the kit about what is in the form, and keeps both in the browser's history.

import { byId, toggleTheme } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";
import { Actions } from "./actions.js";
import { TextBox } from "./box.js";
import { offerFiles } from "./files.js";
import { Form } from "./form.js";
import { Journal } from "./journal.js";
import { catalogs } from "./kit.js";
import { BrokenLink, formatLink, parseLink } from "./link.js";
import { messageElement, Stage, showAnswer } from "./results.js";

/** @import { Place } from "../../crates/dwindle-kit/web/frame/player.js" */
/** @import { Ask } from "./actions.js" */
/** @import { Choices, Message, Recipe } from "./protocol.d.ts" */

/** @typedef {ReturnType<typeof currentEntry>} Entry */

const boxes = {
  input: new TextBox("input", editInput),
  attempt: new TextBox("attempt", editAttempt),
};
const openInput = offerFiles(boxes.input, "input", document.documentElement, refuse);
offerFiles(boxes.attempt, "attempt", byId("marker"), (error) => refuse(error, "verdict"));
const form = new Form();
const [actions, journal, stage] = [new Actions(), new Journal(), new Stage(followPage, openInput)];
const { style } = document.documentElement;

/** The choices of the latest action to start. The menus may be ahead of them. */
let chosen = form.choices;
/**
 * What generated the input, until it is edited.
 * @type {Recipe | undefined}
 */
let recipe;
/**
 * Where the explanation stands, once one has been asked for.
 * @type {Place | undefined}
 */
let place;

byId("theme").addEventListener("click", () => {
  toggleTheme();
  remember();
});
onChoice("language", changeLanguage);
onChoice("method", changeMethod);
onChoice("problem", changeProblem);
onSubmit("explainer", async (ask) => (await explain(ask)) && stage.enter());
onSubmit("generator", generateAndExplain);
onSubmit("marker", mark);
byId("shape").addEventListener("change", () => form.choose());
byId("generator").addEventListener("input", remember);
for (const details of form.sections) details.addEventListener("toggle", remember);
// The theme and the language are the user's own, so Back leaves them alone.
window.addEventListener("popstate", ({ state }) => {
  // The browser drops an entry's state when its own address is opened again.
  if (!state) return location.hash.slice(1) === currentLink() ? remember() : openAddress();
  reopen({ ...state, choices: { ...state.choices, language: chosen.language } });
  remember();
});
byId("starting").remove();
byId("controls").hidden = false;
style.colorScheme = history.state?.theme ?? "";
if (history.state) reopen(history.state);
else openAddress();

/**
 * Queues an action, to run with the choices and the generator's fields as they are now.
 * @param {(ask: Ask, fields: Recipe) => Promise<unknown>} action
 */
function act(action) {
  const { choices, recipe: fields } = form;
  actions.add((ask) => {
    chosen = choices;
    return action(ask, fields);
  });
}

/** @type {(id: string, action: Parameters<typeof act>[0]) => void} */
function onChoice(id, action) {
  byId(id).addEventListener("change", () => {
    form.choose();
    act(action);
  });
}

/** @type {typeof onChoice} */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(action);
  });
  byId(id).addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) act(action);
  });
}

function currentEntry() {
  return {
    /** @type {Choices} */
    choices: chosen,
    input: recipe ?? boxes.input.text,
    place,
    fields: form.fields,
    attempt: boxes.attempt.text,
    isMarked: byId("verdict").hasChildNodes(),
    areOpen: form.sections.map(({ open }) => open),
    theme: style.colorScheme,
  };
}

function currentLink() {
  return (place && formatLink({ ...currentEntry(), place })) ?? "";
}

function remember() {
  const link = currentLink();
  journal.update(currentEntry(), link);
  byId("sharing").textContent = place ? say(link ? "shareable" : "too_long_to_share") : "";
}

/** @param {Entry} entry */
function reopen({ choices, fields, input, attempt, isMarked, areOpen, place: wanted }) {
  actions.cancel();
  clearResults();
  form.choose({ ...choices, ...fields });
  for (const [index, details] of form.sections.entries()) details.open = areOpen[index];
  const [text, source] = typeof input === "string" ? [input, undefined] : ["", input];
  [boxes.input.text, boxes.attempt.text] = [text, attempt];
  [chosen, recipe, place] = [form.choices, source, wanted];
  act(async (ask) => {
    if (source) boxes.input.text = await generate(ask, source);
    if (!wanted || (source && !boxes.input.text)) return;
    if ((await explain(ask, wanted)) && wanted.scene > 0) stage.enter();
    if (isMarked) await mark(ask);
  });
}

function openAddress() {
  const sample = { ...currentEntry(), input: form.offer.sample, isMarked: false };
  if (location.hash === "") return reopen({ ...sample, place: { scene: 0 } });
  try {
    const link = parseLink(location.hash.slice(1));
    const [, isMarkerOpen] = sample.areOpen;
    const generator = typeof link.input !== "string" && {
      fields: link.input,
      areOpen: [true, isMarkerOpen],
    };
    reopen({ ...sample, ...link, ...generator });
  } catch (error) {
    if (!(error instanceof BrokenLink)) throw error;
    reopen({ ...sample, place: undefined });
    refuse(error);
  }
}

/** @param {boolean} isReplaced */
function editInput(isReplaced) {
  actions.cancel();
  if (isReplaced || place || recipe) journal.branch();
  [chosen, recipe] = [form.choices, undefined];
  clearResults();
  remember();
}

/** @param {boolean} isReplaced */
function editAttempt(isReplaced) {
  if (isReplaced) journal.branch();
  tell("verdict", []);
  remember();
}

/** Removes all that was said of the input, which is no longer true. */
function clearResults() {
  place = undefined;
  for (const id of ["messages", "notes", "verdict", "sharing"]) byId(id).replaceChildren();
  showAnswer(null);
  stage.clear();
}

/** @param {Ask} ask */
async function changeLanguage(ask) {
  const { isMarked } = currentEntry();

  if (place) await explain(ask, place);
  else clearResults();
  if (isMarked) await mark(ask);
  remember();
}

/** @param {Ask} ask */
function changeMethod(ask) {
  journal.branch();
  return explain(ask);
}

/** @param {Ask} ask */
function changeProblem(ask) {
  journal.branch();
  const offers = catalogs[0].problems;
  const isOurs = recipe || ["", ...offers.map(({ sample }) => sample)].includes(boxes.input.text);
  if (isOurs) boxes.input.text = offers.find(({ name }) => name === chosen.problem)?.sample ?? "";
  recipe = undefined;
  return explain(ask);
}

/**
 * @param {Ask} ask
 * @param {Recipe} fields
 */
async function generateAndExplain(ask, fields) {
  const text = await generate(ask, fields);
  if (!text) return;
  journal.branch();
  [boxes.input.text, recipe] = [text, fields];
  if (await explain(ask)) stage.enter();
}

/**
 * Gives an input, which is empty if the fields were refused.
 * @param {Ask} ask
 * @param {Recipe} fields
 */
async function generate(ask, fields) {
  const { input, messages } = await ask({ verb: "generate", ...chosen, recipe: fields });
  tell("messages", messages);
  return input ?? "";
}

/**
 * Gives whether there was no error.
 * @param {Ask} ask
 * @param {Place} from
 */
async function explain(ask, from = { scene: 0 }) {
  clearResults();
  place = from;
  remember();
  const { messages, answer, page } = await ask({
    verb: "explain",
    ...chosen,
    input: boxes.input.text,
  });
  showAnswer(answer);
  if (page) stage.show(page, from);
  // With an error, all stays beside the input. Otherwise it goes with the answer.
  const hasError = messages.some(({ tone }) => tone === "error");
  tell(hasError ? "messages" : "notes", messages);
  return !hasError;
}

/** @param {Ask} ask */
async function mark(ask) {
  if (!place) await explain(ask);
  const [input, attempt] = [boxes.input.text, boxes.attempt.text];
  const { messages } = await ask({ verb: "mark", ...chosen, input, attempt });
  if (attempt === boxes.attempt.text) tell("verdict", messages);
  remember();
}

/** @type {(id: "messages" | "notes" | "verdict", messages: Message[]) => void} */
function tell(id, messages) {
  byId(id).replaceChildren(...messages.map((message) => messageElement(message, boxes)));
  // An error's place is selected at once.
  byId(id).querySelector(".error button")?.dispatchEvent(new Event("click"));
  if (messages.length > 0 && id !== "notes") byId(id).scrollIntoView({ block: "nearest" });
}

/** @type {(error: Error, id?: "messages" | "verdict") => void} */
function refuse({ message }, id = "messages") {
  tell(id, [{ tone: "error", text: message }]);
}

/**
 * @param {Place} now
 * @param {boolean} isFirst Whether the page has just opened, as near as it could to `place`.
 */
function followPage(now, isFirst) {
  if (isFirst && place && now.scene < place.scene) {
    const text = say("link_step", { step: place.scene, last: now.scene });
    byId("notes").append(messageElement({ tone: "warning", text }));
  }
  place = now;
  remember();
}
