// Why a loss curve bends where it does, and why it ends.

import { byId, html } from "../frame/dom.js";
import { say, typeset } from "../frame/words.js";

/** @import { Departure, Person } from "./story.d.ts" */

/**
 * A straight part of a curve.
 * @typedef {object} Piece
 * @property {bigint} start The round of the corner at which it starts.
 * @property {bigint} slope
 * @property {number[]} leavers Those ahead whose leaving made that corner.
 */

/**
 * @param {Person} person
 * @param {Departure[]} ahead The departures of those ahead of them.
 * @returns {Piece[]}
 */
export function piecesOf({ curve }, ahead) {
  const corner = (/** @type {Departure} */ { round }) => (round === "0" ? 0n : BigInt(round) - 1n);
  const byCorner = Map.groupBy(ahead, corner);
  return curve.slice(1).map((to, index) => {
    const from = curve[index];
    const start = BigInt(from.round);
    const slope = (BigInt(to.loss) - BigInt(from.loss)) / (BigInt(to.round) - start);
    return { start, slope, leavers: (byCorner.get(start) ?? []).map(({ person }) => person) };
  });
}

/** @param {Piece} piece */
export function leaversOf({ leavers }) {
  const people = leavers.join(say("list_separator"));
  return leavers.length === 1 ? say("one_leaver", { people }) : say("leavers", { people });
}

/**
 * @param {Person} person
 * @param {Piece[]} pieces
 */
export function writeNotes(person, pieces) {
  const bends = pieces.filter(({ leavers }) => leavers.length > 0).map(bendNote);
  const notes = [...(pieces.length > 1 ? [say("why_earlier")] : []), ...bends, say("curve_method")];
  byId("curve-note").replaceChildren(...typeset(endNote(person, pieces.at(-1))));
  byId("bends").replaceChildren(...notes.map((note) => html("li", {}, ...typeset(note))));
}

/** @param {Piece} piece */
function bendNote(piece) {
  const [leavers, { start, slope: rank }] = [leaversOf(piece), piece];
  if (start === 0n) return say("head_start", { leavers, rank });
  return say("bend", { corner: start, leavers, round: start + 1n, rank });
}

/**
 * @param {Person} person
 * @param {Piece | undefined} last
 */
function endNote({ patience, round, curve }, last) {
  if (!last) return say("no_curve");
  const loss = BigInt(curve[curve.length - 1].loss);
  if (round === "1") return say("only_round", { loss, patience });
  const [before, survived] = [BigInt(round) - 1n, loss - last.slope];
  return say("last_rounds", { before, survived, round, loss, patience });
}
