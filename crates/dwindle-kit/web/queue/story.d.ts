// The data that `explain/page.rs` writes. People count from 1.

/** A whole number in decimal, which may be too large for a `number`. */
type Exact = string;

export interface Story {
  /** Of the whole line, of which `people` may be only the front. */
  length: number;
  people: Person[];
  steps: Step[];
  answerHeading: string;
  answer: string;
}

export interface Person {
  patience: Exact;
  /** When they leave. */
  round: Exact;
  /** Their total loss, from round 0 to the round in which they leave. */
  curve: { round: Exact; loss: Exact }[];
}

export type Step = Turn | Quiet;

export interface Turn {
  kind: "turn";
  round: Exact;
  person: number;
  rank: number;
  before: Exact;
  after: Exact;
  leaves: boolean;
}

export type Departure = Turn & { scene: number };

export interface Quiet {
  kind: "quiet";
  heading: string;
  caption: string;
  /** The last of the rounds. */
  round: Exact;
  /** Afterwards, the patience of those in line, front first. */
  line: Exact[];
}
