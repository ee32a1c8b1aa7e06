// The browser's history. Each entry holds the whole form, so that reloading or going Back loses nothing.

/** Safari allows 100 changes in 10 seconds. So after a burst, changes are this far apart. */
const GAP_MILLISECONDS = 125;
const BURST = 15;

export class Journal {
  /**
   * The change that waits its turn.
   * @type {[state: object, link: string] | undefined}
   */
  #waiting;
  #nextTurn = Number.NEGATIVE_INFINITY;

  constructor() {
    window.addEventListener("beforeunload", () => this.#flush());
    // It was meant for the entry that has just been left.
    window.addEventListener("popstate", () => {
      this.#waiting = undefined;
    });
  }

  /**
   * Changes the current entry.
   * @param {object} state
   * @param {string} link What follows `#`.
   */
  update(state, link) {
    const hasTurn = this.#waiting !== undefined;
    this.#waiting = [state, link];
    if (hasTurn) return;
    const now = performance.now();
    this.#nextTurn = Math.max(this.#nextTurn, now - BURST * GAP_MILLISECONDS) + GAP_MILLISECONDS;
    if (this.#nextTurn > now) setTimeout(() => this.#flush(), this.#nextTurn - now);
    else this.#flush();
  }

  /** Starts a new entry, and leaves the current one for Back. */
  branch() {
    this.#flush();
    history.pushState(null, "", "#");
  }

  #flush() {
    if (!this.#waiting) return;
    const [state, link] = this.#waiting;
    this.#waiting = undefined;
    try {
      history.replaceState(state, "", `#${link}`);
    } catch {
      // Firefox keeps at most 16 MB, which is far more than any input that can be explained.
      history.replaceState(null, "", `#${link}`);
    }
  }
}
