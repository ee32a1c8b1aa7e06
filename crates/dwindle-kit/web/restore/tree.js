// The tree, drawn above the row that it covers. The kit says where each node goes.

import { byId, html, setText, svg, whenChanged } from "../frame/dom.js";
import { say, signed, typeset } from "../frame/words.js";

/** @import { NodeState, Story, TreeNode } from "./story.d.ts" */

export class Tree {
  #nodes;

  /** @param {Story} story */
  constructor({ method, length, nodes }) {
    const isFenwick = method === "fast";
    const rows = Math.max(...nodes.map(({ row }) => row)) + 1;
    const edges = svg("svg", { "aria-hidden": "true" });
    byId("tree").append(edges);
    byId("tree").style.setProperty("--rows", `${rows}`);
    this.#nodes = nodes.map((node) => {
      const parent = node.parent === null ? node : nodes[node.parent];
      const [x1, y1, x2, y2] = isFenwick ? stem(node, parent, rows) : branch(node, parent);
      const [across, down] = [percentOf(length), percentOf(rows)];
      const ends = { x1: across(x1), y1: down(y1), x2: across(x2), y2: down(y2) };
      return addNode(node, edges.appendChild(svg("line", ends)));
    });

    const base = isFenwick ? "values" : "slots";
    byId("figure").appendChild(byId(base)).classList.remove("scrolls");
    byId("figure").style.setProperty("--digits", byId(base).style.getPropertyValue("--digits"));
    byId("legend").before(byId(`${base}-hint`));
    byId(`${base}-panel`).remove();
    if (isFenwick) setText(byId("tree-title"), say("fenwick_tree"));
    byId("tree-hint").append(isFenwick ? say("fenwick_hint") : say("segment_hint"));
    byId("path-key").append(isFenwick ? say("taken_key") : say("path_key"));
    byId("tree-panel").hidden = false;
  }

  /** @param {NodeState[]} picture */
  draw(picture) {
    for (const [index, state] of picture.entries()) this.#nodes[index](state);
  }

  /** The numbers of the nodes that the scene speaks of. A whole node may be wider than a phone. */
  get marked() {
    const numbersOf = (/** @type {string} */ mark) => [
      ...byId("tree").querySelectorAll(`.${mark} .value`),
    ];
    // A Fenwick update climbs, so its latest node comes last.
    return [...numbersOf("current"), ...numbersOf("changed").reverse(), ...numbersOf("passed")];
  }
}

/** @param {number} whole */
function percentOf(whole) {
  return (/** @type {number} */ part) => `${(100 * part) / whole}%`;
}

/**
 * In a segment tree, an edge joins the middles of two ranges. It is given in columns and rows.
 * @param {TreeNode} node
 * @param {TreeNode} parent
 */
function branch(node, parent) {
  return [node, parent].flatMap(({ first, last, row }) => [(first - 1 + last) / 2, row + 0.5]);
}

/**
 * In a Fenwick tree, it rises from a value, through the node that ends there, to the parent.
 * @param {TreeNode} node
 * @param {TreeNode} parent
 * @param {number} rows
 */
function stem({ last }, parent, rows) {
  return [last - 0.5, rows, last - 0.5, parent.row + 0.5];
}

/**
 * @param {TreeNode} node
 * @param {SVGElement} edge
 */
function addNode({ label, first, last, row }, edge) {
  const [value, tag] = ["value", "tag"].map((part) => html("span", { class: part }));
  const box = html("div", {}, html("span", { class: "label" }, ...typeset(label)), value, tag);
  box.style.gridArea = `${row + 1} / ${first} / auto / ${last + 1}`;
  byId("tree").append(box);
  return whenChanged((/** @type {NodeState} */ state) => {
    setText(value, signed(state.value));
    setText(tag, signed(state.tag ?? ""));
    box.className = `node ${state.mark ?? ""}`;
    edge.setAttribute("class", state.mark ?? "");
  });
}
