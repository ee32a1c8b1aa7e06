// What the user has asked for, done in order. A later action waits for a slow one.

import { ask } from "./kit.js";

/** @import { Reply, Request } from "./protocol.d.ts" */

/** @typedef {(request: Request) => Promise<Reply>} Ask */

class Cancelled extends Error {}

export class Actions {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #cancellations = 0;

  /** @param {(ask: Ask) => Promise<unknown>} action Once cancelled, it gets no more replies. */
  add(action) {
    const cancellations = this.#cancellations;
    const check = () => {
      if (cancellations !== this.#cancellations) throw new Cancelled();
    };
    const done = this.#last
      .then(check)
      .then(() => action((request) => ask(request).finally(check)))
      .catch((error) => error instanceof Cancelled || reportError(error))
      .then(() => {
        document.body.ariaBusy = `${this.#last !== done}`;
      });
    this.#last = done;
    document.body.ariaBusy = "true";
  }

  /** Drops every unfinished action, for when the input that it was about has gone. */
  cancel() {
    this.#cancellations += 1;
  }
}
