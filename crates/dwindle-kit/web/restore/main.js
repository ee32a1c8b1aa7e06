// The page of restore.

import { Player, readStory } from "../frame/player.js";
import { drawBoard, layOut } from "./board.js";
import { scenesOf } from "./scenes.js";

/** @type {import("./story.d.ts").Story} */
const story = readStory();
const { solving, checking } = scenesOf(story);
const scenes = [...solving, ...checking];

layOut(story);
new Player({
  last: scenes.length - 1,
  landmarks: [solving.length - 1],
  draw(index) {
    const scene = scenes[index]();
    drawBoard(story, scene);
    return scene;
  },
});
