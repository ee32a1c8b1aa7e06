// What the user has asked for, done in order. A later action waits for a slow one.

import { ask } from "./kit.js";

/** @import { Reply, Request } from "./protocol.d.ts" */

/** @typedef {(request: Request) => Promise<Reply>} Ask */

export class Actions {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #controller = new AbortController();

  /** @param {(ask: Ask) => Promise<unknown>} action Once cancelled, it gets no more replies. */
  add(action) {
    const { signal } = this.#controller;
    const check = () => signal.throwIfAborted();
    const done = this.#last
      .then(check)
      .then(() => action((request) => ask(request).finally(check)))
      .catch((error) => error === signal.reason || reportError(error))
      .then(() => {
        document.body.ariaBusy = `${this.#last !== done}`;
      });
    this.#last = done;
    document.body.ariaBusy = "true";
  }

  /** Drops every unfinished action, for when the input that it was about has gone. */
  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}
