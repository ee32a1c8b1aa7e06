// The page of restore. The kit has written every scene, so this only draws them.

import { byId, html } from "../frame/dom.js";
import { openStory, Player } from "../frame/player.js";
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
    landmarks: landmarksOf(scenes, tree !== undefined),
    draw(index) {
      const scene = scenes[index];
      const isAlarming = scene.stage === "stuck";
      const working = scene.working.map((line) => html("li", {}, ...typeset(line)));
      byId("working").replaceChildren(...working);
      board.draw(rowsOf(story, scene), isAlarming);
      tree?.draw(scene.picture);
      return { ...scene, isAlarming };
    },
  });
});

/**
 * With a tree, each scene that places a value. Without one, only the last of them.
 * @param {Scene[]} scenes
 * @param {boolean} hasTree
 */
function landmarksOf(scenes, hasTree) {
  const placements = scenes.flatMap(({ stage }, index) => (stage === "placed" ? [index] : []));
  return hasTree ? placements : placements.slice(-1);
}
