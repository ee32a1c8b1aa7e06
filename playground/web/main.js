// The playground: it asks the kit about what is in the form, and keeps the address up to date.

import { byId, toggleTheme } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";
import { TextBox } from "./box.js";
import { Form } from "./form.js";
import { ask, describe } from "./kit.js";
import { BrokenLink, formatLink, parseLink } from "./link.js";
import { messageElement, Stage, showAnswer } from "./results.js";

/** @import { Message, Pointer, Recipe, Reply, Request } from "./protocol.d.ts" */
/** @import { Link } from "./link.js" */

/** Browsers refuse to change the address as often as a slider moves. */
const ADDRESS_MILLISECONDS = 150;

const catalogs = await describe();
const form = new Form(catalogs);
const boxes = { input: new TextBox("input"), attempt: new TextBox("attempt") };
const stage = new Stage(followScene);

/**
 * The last input that the playground put in the box, which is safe to replace.
 * @type {{ text: string, recipe?: Recipe }}
 */
let supplied = { text: "" };
/**
 * The explanation that is shown.
 * @type {Link | undefined}
 */
let shown;
/** The step to which the page was sent, until it says where it is. */
let awaitedStep = 0;
let requests = 0;
let addressTimer = 0;

byId("theme").addEventListener("click", toggleTheme);
byId("shape").addEventListener("change", () => form.choose());
byId("method").addEventListener("change", () => explain());
byId("language").addEventListener("change", () => {
  const step = shown && inputOf(shown) === boxes.input.text ? shown.step : 0;
  form.choose();
  return explain(step);
});
byId("problem").addEventListener("change", () => {
  form.choose();
  if ([supplied.text, ""].includes(boxes.input.text)) supply(form.offer.sample);
  supplied.recipe = undefined;
  return explain();
});
onSubmit("explainer", async () => (await explain()) && stage.enter());
onSubmit("generator", async () => (await generate()) && (await explain()) && stage.enter());
onSubmit("marker", mark);
window.addEventListener("hashchange", openAddress);
byId("starting").remove();
byId("controls").hidden = false;
await openAddress();

/**
 * @param {string} id
 * @param {() => unknown} action
 */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  byId(id).addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) action();
  });
}

async function openAddress() {
  clearTimeout(addressTimer);
  shown = undefined;
  stage.show(null, 0);
  showAnswer(null);
  byId("sharing").textContent = "";
  supply(form.offer.sample);
  if (location.hash === "") return explain();
  try {
    const { input, step, ...choices } = parseLink(location.hash.slice(1), catalogs);
    const isTyped = typeof input === "string";
    form.choose(isTyped ? choices : { ...choices, ...input });
    supply(isTyped ? input : "");
    if (!isTyped) byId("generator-details").toggleAttribute("open", true);
    const isClean = (isTyped || (await generate())) && (await explain(step));
    if (isClean && step > 0) stage.enter();
  } catch (error) {
    if (!(error instanceof BrokenLink)) throw error;
    tell("messages", [{ tone: "error", text: error.message }]);
  }
}

/**
 * @param {string} text
 * @param {Recipe} [recipe]
 */
function supply(text, recipe) {
  boxes.input.text = text;
  supplied = { text: boxes.input.text, recipe };
}

/** @param {Link} link */
function inputOf({ input }) {
  return typeof input === "string" ? input : supplied.text;
}

/** Gives whether it made an input. */
async function generate() {
  const { recipe } = form;
  const reply = await request("messages", { verb: "generate", ...form.choices, recipe });
  if (reply?.input) supply(reply.input, recipe);
  return Boolean(reply?.input);
}

/** Gives whether all went well, with nothing to read first. */
async function explain(step = 0) {
  const [{ choices }, { text }] = [form, boxes.input];
  const input = (text === supplied.text && supplied.recipe) || text;
  const reply = await request("messages", { verb: "explain", ...choices, input: text });
  if (!reply) return false;
  tell("verdict", []);
  for (const box of Object.values(boxes)) box.relabel();
  showAnswer(reply.answer);
  stage.show(reply.page, step);
  [shown, awaitedStep] = [{ ...choices, input, step }, step];
  writeAddress();
  return reply.messages.length === 0;
}

async function mark() {
  if (!shown || inputOf(shown) !== boxes.input.text) await explain();
  const [input, attempt] = [boxes.input.text, boxes.attempt.text];
  await request("verdict", { verb: "mark", ...form.choices, input, attempt });
}

/**
 * Asks the kit and shows its messages. Returns nothing if a later request was made meanwhile.
 * @param {string} place The id of the element for the messages.
 * @param {Request} question
 * @returns {Promise<Reply | undefined>}
 */
async function request(place, question) {
  const number = ++requests;
  document.body.ariaBusy = "true";
  const reply = await ask(question);
  if (number !== requests) return undefined;
  document.body.ariaBusy = "false";
  tell(place, reply.messages);
  return reply;
}

/**
 * @param {string} place
 * @param {Message[]} messages
 */
function tell(place, messages) {
  const point = (/** @type {Pointer} */ pointer) => boxes[pointer.within].point(pointer);
  byId(place).replaceChildren(...messages.map((message) => messageElement(message, point)));
  const fault = messages.find(({ tone }) => tone === "error")?.pointer;
  if (fault) point(fault);
  if (messages.length > 0) byId(place).scrollIntoView({ block: "nearest" });
}

/** @param {number} scene */
function followScene(scene) {
  if (!shown) return;
  if (scene < awaitedStep) {
    const text = say("link_step", { step: awaitedStep, last: scene });
    byId("messages").append(messageElement({ tone: "warning", text }));
  }
  [shown.step, awaitedStep] = [scene, 0];
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, ADDRESS_MILLISECONDS);
}

function writeAddress() {
  const link = shown && formatLink(shown);
  history.replaceState(null, "", `#${link ?? ""}`);
  byId("sharing").textContent = link ? say("shareable") : say("too_long_to_share");
}
