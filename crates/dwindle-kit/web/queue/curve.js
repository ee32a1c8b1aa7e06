// One person's total loss against time, rising to meet their patience.

import { byId, fraction, sentence, svg } from "../frame/dom.js";

/** @import { Person } from "./story.d.ts" */
/** @import { Standing } from "./standings.js" */

/** @typedef {{ round: bigint, loss: bigint, x: number, y: number }} Point */

/** A generous width for a character of a label, in em. */
const CHARACTER = 0.65;

/**
 * Draws in pixels, so that labels keep their size at any width.
 * @param {number} number The person's, from 1.
 * @param {Person} person
 * @param {Standing} standing
 */
export function drawCurve(number, person, standing) {
  const plot = byId("plot");
  const em = Number.parseFloat(getComputedStyle(plot).fontSize);
  const [left, right] = [1.8 * em, plot.clientWidth - 0.8 * em];
  const [top, bottom] = [1.6 * em, plot.clientHeight - 1.7 * em];
  const end = person.curve[person.curve.length - 1];
  /** @type {(round: bigint, loss: bigint) => Point} */
  const locate = (round, loss) => ({
    round,
    loss,
    x: left + (right - left) * fraction(round, BigInt(end.round)),
    y: bottom - (bottom - top) * fraction(loss, BigInt(end.loss)),
  });

  const corners = person.curve.map(({ round, loss }) => locate(BigInt(round), BigInt(loss)));
  const meeting = corners[corners.length - 1];
  const limit = locate(0n, BigInt(person.patience));
  const now = standing.isGone ? meeting : locate(standing.round, limit.loss - standing.left);
  const past = [...corners.filter(({ round }) => round < now.round), now];
  const verdict = `leaves in round ${person.round}`;
  const upright = `translate(${0.9 * em} ${(top + bottom) / 2}) rotate(-90)`;

  byId("curve").replaceChildren(
    svg("polygon", { class: "area", points: outline([...past, { x: now.x, y: bottom }]) }),
    svg("path", { class: "axis", d: `M${left} ${top - em}V${bottom}H${right}` }),
    svg("text", { class: "middle", transform: upright }, "total loss"),
    ...roundTicks(corners, right - (verdict.length + 1) * CHARACTER * em, bottom + 1.3 * em, em),
    svg("path", { class: "limit", d: `M${left} ${limit.y}H${right}` }),
    svg("path", { class: "drop", d: `M${meeting.x} ${meeting.y}V${bottom}` }),
    svg("polyline", { class: "future", points: outline(corners) }),
    svg("polyline", { class: "past", points: outline(past) }),
    ...corners.map(({ x, y }) => svg("circle", { class: "corner", cx: x, cy: y, r: 0.2 * em })),
    svg("circle", { class: "meeting", cx: meeting.x, cy: meeting.y, r: 0.55 * em }),
    svg("circle", { class: "now", cx: now.x, cy: now.y, r: 0.38 * em }),
    ...slopeLabels(corners, bottom, em),
    svg("text", { class: "key", x: left + em / 2, y: limit.y - em / 2 }, `patience ${limit.loss}`),
    svg("text", { class: "key end", x: right, y: bottom + 1.3 * em }, verdict),
  );
  byId("curve-title").textContent = `Loss curve of person ${number}`;
  byId("curve-note").replaceChildren(...curveNote(person));
}

/** @param {{ x: number, y: number }[]} points */
function outline(points) {
  return points.map(({ x, y }) => `${x},${y}`).join(" ");
}

/**
 * The rounds of as many corners as fit, from the left up to `end`.
 * @param {Point[]} corners
 * @param {number} end
 * @param {number} y
 * @param {number} em
 */
function roundTicks(corners, end, y, em) {
  let free = 0;
  return corners.slice(0, -1).flatMap(({ round, x }) => {
    const half = (`${round}`.length * CHARACTER * em) / 2;
    if (x - half < free || x + half > end) return [];
    free = x + half + em;
    return [svg("text", { class: "middle", x, y }, `${round}`)];
  });
}

/**
 * The slope of each piece that has room for it underneath.
 * @param {Point[]} corners
 * @param {number} bottom
 * @param {number} em
 */
function slopeLabels(corners, bottom, em) {
  return corners.slice(1).flatMap((to, index) => {
    const from = corners[index];
    const label = `${(to.loss - from.loss) / (to.round - from.round)} a round`;
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2 + 1.2 * em];
    const width = label.length * CHARACTER * em;
    const fits = to.x - from.x > width / 2 && x + width < corners[corners.length - 1].x;
    return fits && y < bottom - em / 2 ? [svg("text", { class: "slope", x, y }, label)] : [];
  });
}

/** @param {Person} person */
function curveNote({ round, rank }) {
  if (round === "0") return ["With no patience to lose, they leave before the first round."];
  return sentence`The slope is their rank, so it bends only when someone ahead leaves. The fast
    method finds where it meets their patience without playing a turn: round ${round}, at rank
    ${rank}.`;
}
