// A plot of one person's total loss by round, up to their patience.

import { byId, fraction, svg, whenChanged } from "../frame/dom.js";
import { say } from "../frame/words.js";
import { Labels } from "./labels.js";

/** @import { Piece } from "./notes.js" */
/** @import { Standing } from "./standings.js" */
/** @import { Person } from "./story.d.ts" */

/** @typedef {{ x: number, y: number }} Point */

/**
 * Draws in pixels, so that labels keep their size at any width.
 * @param {Person} person
 * @param {Piece[]} pieces
 * @returns {(standing: Standing) => void} Shows how far along the curve they have come.
 */
export function drawCurve(person, pieces) {
  const plot = byId("plot");
  const em = Number.parseFloat(getComputedStyle(plot).fontSize);
  const [left, right] = [1.8 * em, plot.clientWidth - 0.8 * em];
  const [top, bottom] = [1.6 * em, plot.clientHeight - 1.7 * em];
  const end = person.curve[person.curve.length - 1];
  /** @type {(round: bigint, loss: bigint) => Point & { round: bigint }} */
  const locate = (round, loss) => ({
    round,
    x: left + (right - left) * fraction(round, BigInt(end.round)),
    y: bottom - (bottom - top) * fraction(loss, BigInt(end.loss)),
  });

  const corners = person.curve.map(({ round, loss }) => locate(BigInt(round), BigInt(loss)));
  const meeting = corners[corners.length - 1];
  const limit = locate(0n, BigInt(person.patience));
  const area = svg("polygon", { class: "area" });
  const past = svg("polyline", { class: "past" });
  const dot = svg("circle", { class: "now", r: 0.38 * em });
  const upright = `translate(${0.9 * em} ${(top + bottom) / 2}) rotate(-90)`;
  byId("curve").replaceChildren(
    area,
    svg("path", { class: "axis", d: `M${left} ${top - em}V${bottom}H${right}` }),
    svg("text", { class: "middle", transform: upright }, say("total_loss")),
    svg("path", { class: "limit", d: `M${left} ${limit.y}H${right}` }),
    svg("path", { class: "drop", d: `M${meeting.x} ${meeting.y}V${bottom}` }),
    svg("polyline", { class: "future", points: outline(corners) }),
    past,
    ...corners.map(({ x, y }) => svg("circle", { class: "corner", cx: x, cy: y, r: 0.2 * em })),
    svg("circle", { class: "meeting", cx: meeting.x, cy: meeting.y, r: 0.55 * em }),
    dot,
  );

  const labels = new Labels(byId("curve"), em, right);
  const axis = bottom + 1.3 * em;
  labels.insist(
    "key",
    left + em / 2,
    limit.y - em / 2,
    say("patience_line", { patience: person.patience }),
  );
  labels.insist("key end", right, axis, say("leaves_in", { round: person.round }));
  for (const { round, x } of corners.slice(0, -1)) labels.offer("middle", x, axis, `${round}`);
  labelPieces(labels, pieces, corners, em);

  return whenChanged(({ rank, round, left: patience }) => {
    const loss = BigInt(person.patience) - BigInt(patience);
    const now = rank === null ? meeting : locate(BigInt(round), loss);
    const trail = [...corners.filter((corner) => corner.round < now.round), now];
    area.setAttribute("points", outline([...trail, { x: now.x, y: bottom }]));
    past.setAttribute("points", outline(trail));
    dot.setAttribute("transform", `translate(${now.x} ${now.y})`);
  });
}

/** @param {Point[]} points */
function outline(points) {
  return points.map(({ x, y }) => `${x},${y}`).join(" ");
}

/**
 * The curve is concave, so there is room for slopes under it and for names above it.
 * @param {Labels} labels
 * @param {Piece[]} pieces
 * @param {Point[]} corners
 * @param {number} em
 */
function labelPieces(labels, pieces, corners, em) {
  const [origin, meeting, last] = [corners[0], corners[corners.length - 1], pieces.at(-1)];
  if (!last) return;
  const ending = say("last_slope", { loss: last.slope });
  labels.insist("slope last end", meeting.x - em / 2, origin.y - em / 2, ending);
  pieces.forEach((piece, index) => {
    const [from, to] = [corners[index], corners[index + 1]];
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2 + 1.2 * em];
    // Among close corners, nobody could tell which one a label meant.
    if (to.x - from.x < 1.5 * em) return;
    if (y < origin.y - em / 2) labels.offer("slope", x, y, say("slope", { loss: piece.slope }));
    if (index === 0) return;
    const name = say("who_leaves", { people: piece.leavers.join(say("list_separator")) });
    labels.offer("bend end", from.x - 0.3 * em, from.y - 0.4 * em, name);
  });
}
