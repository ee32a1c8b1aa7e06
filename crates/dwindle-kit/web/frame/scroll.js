// Scrolling to what a scene is about.

import { byId } from "./dom.js";

/** @typedef {Element | null | undefined} Subject */
/** @typedef {[from: number, to: number]} Span */

/** In pixels, so that a subject does not touch the caption or the player's bar. */
const CLEARANCE = 4;

/**
 * Scrolls `box`, and never the page, to centre the subjects if they are not in view.
 * @param {Element} box
 * @param {Subject[]} subjects The most important first.
 */
export function keepInView(box, ...subjects) {
  for (const [axis, spanOf] of Object.entries({ top: heightOf, left: widthOf })) {
    const room = spanOf(box);
    const [from, to] = fittingSpan(subjects, spanOf, room) ?? room;
    if (from < room[0] || to > room[1])
      box.scrollBy({ [axis]: (from + to - room[0] - room[1]) / 2 });
  }
}

/**
 * Scrolls the page as little as it takes to show the subjects, and never a page around it.
 * @param {Subject[]} subjects The most important first.
 */
export function bringIntoSight(subjects) {
  const room = sight();
  const [from, to] = fittingSpan(subjects, heightOf, room) ?? room;
  if (from < room[0]) scrollBy(0, from - room[0] - CLEARANCE);
  else if (to > room[1]) scrollBy(0, Math.min(to - room[1] + CLEARANCE, from - room[0]));
}

/** @param {Element} element */
export function isInSight(element) {
  const [[from, to], room] = [heightOf(element), sight()];
  return from >= room[0] && to <= room[1];
}

/**
 * The part of the window between the pinned caption and the bars that are pinned across the bottom.
 * @returns {Span}
 */
function sight() {
  let bottom = innerHeight;
  for (const part of document.querySelectorAll("footer, section")) {
    const { left, height } = part.getBoundingClientRect();
    if (left <= 0 && getComputedStyle(part).position === "sticky") bottom -= height;
  }
  return [byId("narration").offsetHeight, bottom];
}

/**
 * The span of the first subject, and of each later one that still fits in `room`.
 * @param {Subject[]} subjects
 * @param {(element: Element) => Span} spanOf
 * @param {Span} room
 */
function fittingSpan(subjects, spanOf, room) {
  const [first, ...others] = subjects.flatMap((subject) => (subject ? [spanOf(subject)] : []));
  return others.reduce((span, [from, to]) => {
    /** @type {Span} */
    const wider = [Math.min(span[0], from), Math.max(span[1], to)];
    return wider[1] - wider[0] <= room[1] - room[0] ? wider : span;
  }, first);
}

/** @type {(element: Element) => Span} */
function heightOf(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return [top, bottom];
}

/** @type {(element: Element) => Span} */
function widthOf(element) {
  const { left, right } = element.getBoundingClientRect();
  return [left, right];
}
