// The queue's page. Scene 0 is the start, scene k follows step k, and the last is the answer.

import { byId } from "../frame/dom.js";
import { openStory, Player, start } from "../frame/player.js";
import { bringIntoSight, isInSight } from "../frame/scroll.js";
import { say } from "../frame/words.js";
import { drawCurve } from "./curve.js";
import { Line } from "./line.js";
import { piecesOf, writeNotes } from "./notes.js";
import { Standings } from "./standings.js";
import { Timeline } from "./timeline.js";

/** @import { Narration } from "../frame/player.js" */
/** @import { Departure, Person, Story } from "./story.d.ts" */

openStory((/** @type {Story} */ story) => {
  const { people, steps } = story;
  const departures = steps.flatMap((step, index) =>
    step.kind === "turn" && step.leaves ? [{ ...step, scene: index + 1 }] : [],
  );
  const standings = new Standings(story, departures);
  const line = new Line(people, pick);
  const timeline = new Timeline(departures, ({ scene, person }) => {
    select(person - 1);
    player.seek(scene);
  });
  /** The person whom the user chose, from 1. */
  let picked = start.person && start.person <= people.length ? start.person : undefined;
  let selected = picked ? picked - 1 : mostTelling(people, departures);
  let drawProgress = showCurve();
  const player = new Player({
    last: steps.length + 1,
    landmarks: departures.map(({ scene }) => scene),
    keys: { ArrowUp: () => pick(selected - 1), ArrowDown: () => pick(selected + 1) },
    draw,
    follow,
    person: () => picked,
  });
  new ResizeObserver(redrawCurve).observe(byId("plot"));

  function showCurve() {
    const ahead = departures.filter(({ person }) => person - 1 < selected);
    const pieces = piecesOf(people[selected], ahead);
    byId("curve-title").textContent = say("curve_title", { person: selected + 1 });
    writeNotes(people[selected], pieces);
    return drawCurve(people[selected], pieces);
  }

  /** @param {number} index */
  function select(index) {
    selected = Math.max(0, Math.min(index, people.length - 1));
    picked = selected + 1;
    redrawCurve();
  }

  function redrawCurve() {
    drawProgress = showCurve();
    player.redraw();
  }

  /**
   * Selects someone from the line, and brings their curve on screen.
   * @param {number} index
   */
  function pick(index) {
    select(index);
    line.focus(selected);
    bringIntoSight([byId("plot"), byId("curve-title"), byId("curve-panel")]);
  }

  /**
   * The index of the person whose turn a scene shows.
   * @param {number} scene
   */
  function activeIn(scene) {
    const step = steps[scene - 1];
    return step?.kind === "turn" ? step.person - 1 : undefined;
  }

  /** @param {number} scene */
  function draw(scene) {
    const now = standings.at(scene);
    line.draw(now, activeIn(scene), selected);
    drawProgress(now[selected]);
    timeline.draw(scene);
    return narrate(story, scene);
  }

  /** @param {number} scene */
  function follow(scene) {
    timeline.follow(scene);
    const active = activeIn(scene);
    const card = active === undefined ? undefined : line.reveal(active);
    // Someone who is watching a curve that they picked is not taken away from it.
    return picked && isInSight(byId("plot")) ? [] : [card, byId("line")];
  }
});

/**
 * The index of the person whose curve bends most often, or of the last of them to leave.
 * @param {Person[]} people
 * @param {Departure[]} departures
 */
function mostTelling(people, departures) {
  const most = Math.max(...people.map(({ curve }) => curve.length));
  const last = departures.findLast(({ person }) => people[person - 1].curve.length === most);
  return last ? last.person - 1 : 0;
}

/**
 * @param {Story} story
 * @param {number} scene
 * @returns {Narration}
 */
function narrate({ steps, answerHeading, answer }, scene) {
  if (scene === 0) return { heading: say("start"), caption: say("rule") };
  const step = steps.at(scene - 1);
  if (!step) return { heading: answerHeading, caption: answer };
  if (step.kind === "quiet") return step;
  const { round, person, rank, before, after, leaves } = step;
  const slots = { person, rank, before, after, fate: leaves ? say("leaves") : say("stays") };
  const turn = BigInt(before) < rank ? "short_turn" : "turn";
  const caption = say(round === "0" ? "no_patience" : turn, slots);
  return { heading: say("round", { round }), caption, isAlarming: leaves };
}
