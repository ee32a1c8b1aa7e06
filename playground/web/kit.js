// Asking the kit, which runs in a worker.

import { byId } from "../../crates/dwindle-kit/web/frame/dom.js";
import { say } from "../../crates/dwindle-kit/web/frame/words.js";

/** @import { Catalog, Reply, Request } from "./protocol.d.ts" */

// A page on file:// may start a worker only from a blob.
const source = new Blob([byId("worker").textContent], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(source));
worker.postMessage(byId("kit").textContent);

/** @type {Catalog[]} One for each language. */
export const catalogs = await exchange(null);

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
export function ask(request) {
  return exchange(request).catch((cause) => {
    return { messages: [{ tone: "error", text: say("crashed", { cause }) }] };
  });
}

/** @param {Request | null} request */
function exchange(request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      if (data.failure) reject(data.failure);
      else resolve(data.reply);
    };
  });
}
