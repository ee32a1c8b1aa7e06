// The queue's page. Scene 0 is the start, scene k follows step k, and the last is the answer.

import { byId, sentence } from "../frame/dom.js";
import { Player, readStory } from "../frame/player.js";
import { drawCurve } from "./curve.js";
import { Line } from "./line.js";
import { standingsAfter } from "./standings.js";
import { Timeline } from "./timeline.js";

/** @import { Narration } from "../frame/player.js" */
/** @import { Person, Quiet, Story, Turn } from "./story.d.ts" */

/** @type {Story} */
const story = readStory();
const departures = story.steps.flatMap((step, index) =>
  step.kind === "turn" && step.leaves ? [{ ...step, scene: index + 1 }] : [],
);
let selected = mostTelling(story.people);

const line = new Line(story.people, select);
const timeline = new Timeline(departures, ({ scene, person }) => {
  selected = person - 1;
  player.seek(scene);
});
const player = new Player({
  last: story.steps.length + 1,
  landmarks: departures.map(({ scene }) => scene),
  keys: { ArrowUp: () => select(selected - 1), ArrowDown: () => select(selected + 1) },
  draw,
});
new ResizeObserver(() => player.redraw()).observe(byId("plot"));

/** @param {number} index */
function select(index) {
  selected = Math.max(0, Math.min(index, story.people.length - 1));
  player.redraw();
  line.reveal(selected);
}

/**
 * The index of the person whose curve bends most often, or of the last of them to leave.
 * @param {Person[]} people
 */
function mostTelling(people) {
  const most = Math.max(...people.map(({ curve }) => curve.length));
  const last = departures.findLast(({ person }) => people[person - 1].curve.length === most);
  return last ? last.person - 1 : 0;
}

/**
 * @param {number} scene
 * @returns {Narration}
 */
function draw(scene) {
  const step = scene > 0 ? story.steps.at(scene - 1) : undefined;
  const active = step?.kind === "turn" ? step.person - 1 : undefined;
  const standings = standingsAfter(story, scene);
  line.draw(standings, active, selected);
  if (active !== undefined) line.reveal(active);
  timeline.draw(scene);
  if (story.people.length > 0) drawCurve(selected + 1, story.people[selected], standings[selected]);

  if (step) return step.kind === "turn" ? narrateTurn(step) : narrateQuiet(step);
  return scene === 0 ? narrateStart() : narrateAnswer(story);
}

function narrateStart() {
  const caption = sentence`In each round, front to back, everyone loses patience equal to their
    rank. Whoever runs out leaves at once, and those behind move up.`;
  return { heading: "Start", caption };
}

/** @param {Story} story */
function narrateAnswer({ length, people, answer }) {
  const whose = people.length < length ? `, of all ${length}` : "";
  return { heading: `Order of leaving${whose}`, caption: sentence`${answer}` };
}

/** @param {Turn} turn */
function narrateTurn({ round, person, rank, before, after, leaves }) {
  const heading = `Round ${round}`;
  if (round === "0") {
    const caption = sentence`Person ${person} has no patience, and ${"leaves"} at once.`;
    return { heading, caption, isAlarming: true };
  }
  const loss = sentence`Person ${person}, at rank ${rank}, loses ${rank}
    (${before} →\u00a0${after})`;
  const ending = leaves ? sentence` and ${"leaves"}.` : ["."];
  return { heading, caption: [...loss, ...ending], isAlarming: leaves };
}

/** @param {Quiet} quiet */
function narrateQuiet({ first, last }) {
  const rounds = BigInt(last) - BigInt(first) + 1n;
  const times = rounds === 1n ? ["once."] : sentence`${rounds} times.`;
  const heading = rounds === 1n ? `Round ${first}` : `Rounds ${first} to ${last}`;
  return { heading, caption: ["Nobody leaves. Everyone loses their rank ", ...times] };
}
