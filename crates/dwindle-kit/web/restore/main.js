// The page of restore. The kit has written every scene, so this only draws them.

import { byId, html } from "../frame/dom.js";
import { openStory, Player } from "../frame/player.js";
import { keepInView } from "../frame/scroll.js";
import { typeset } from "../frame/words.js";
import { Board } from "./board.js";
import { rowsOf } from "./rows.js";
import { Tree } from "./tree.js";

/** @import { Scene, Story } from "./story.d.ts" */

openStory((/** @type {Story} */ story) => {
  const { method, nodes, scenes } = story;
  const board = new Board(story);
  const tree = nodes.length > 0 ? new Tree(story) : undefined;
  document.body.classList.add(method, tree ? "with-tree" : "flat");
  new Player({
    last: scenes.length - 1,
    landmarks: scenes.flatMap(({ stage }, index) => (stage === "placed" ? [index] : [])),
    draw(index) {
      const scene = scenes[index];
      const isAlarming = scene.stage === "stuck";
      const working = scene.working.map((line) => html("li", {}, ...typeset(line)));
      byId("working").replaceChildren(...working);
      byId("working").scrollTop = 0;
      board.draw(rowsOf(story, scene), isAlarming);
      tree?.draw(scene.picture);
      return { ...scene, isAlarming };
    },
    follow(index) {
      const [slot, value] = board.follow();
      const { stage } = scenes[index];
      if (!tree || stage === "check") return [slot, value];
      // One row of cells stands under the tree, and the other has its own panel.
      const [under, apart] = method === "fast" ? [value, slot] : [slot, value];
      const isOutcome = stage === "placed" || stage === "stuck";
      const inFigure = isOutcome ? [under, ...tree.marked] : [...tree.marked, under];
      keepInView(byId("tree-scroller"), ...inFigure);
      return [...inFigure, byId("figure"), apart];
    },
  });
});
