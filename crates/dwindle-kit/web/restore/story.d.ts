// The data that `mod.rs` writes. `../step.rs` documents each field.

/** A whole number in decimal, which may be too large for a `number`. */
type Exact = string;

export interface Story {
  method: "fast" | "range-min";
  length: number;
  steps: Step[];
  checks: Check[];
  answer: string | null;
}

export type Step = Finding & { number: number; position: number; slots: Slot[]; values: Value[] };

type Finding =
  | { kind: "fit"; fit: Candidate }
  | { kind: "noFit"; sum: Exact; under: Candidate; over: Candidate | null }
  | { kind: "zero"; value: number }
  | { kind: "noZero"; value: number; least: Exact };

export interface Addition {
  terms: (number | null)[];
  total: Exact;
}

export interface Candidate extends Addition {
  value: number;
}

export interface Check extends Candidate {
  position: number;
}

export interface Slot {
  position: number;
  sum: Exact;
  before: Exact | null;
  after: Exact | null;
  value: number | null;
}

export interface Value {
  value: number;
  smaller: Exact | null;
}
