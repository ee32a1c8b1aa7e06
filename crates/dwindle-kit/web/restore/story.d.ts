// The data that `explain/page` writes. `step.rs` and `scene.rs` document each field.

/** A whole number in decimal, which may be too large for a `number`. */
type Exact = string;

export interface Story {
  method: "fast" | "range-min";
  length: number;
  steps: Step[];
  checks: Check[];
  nodes: TreeNode[];
  scenes: Scene[];
}

export type Step = Outcome & { number: number; position: number; slots: Slot[]; values: Value[] };

type Outcome =
  | { kind: "fit"; fit: Candidate }
  | { kind: "noFit"; under: Candidate; over: Candidate | null }
  | { kind: "zero"; value: number }
  | { kind: "noZero"; value: number; least: Exact };

export interface Candidate {
  value: number;
  terms: (number | null)[];
  total: Exact;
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

export type Scene = Stage & {
  heading: string;
  caption: string;
  working: string[];
  picture: NodeState[];
};

type Stage =
  | { stage: "start" | "answer"; index?: undefined }
  | { stage: "search" | "placed" | "update" | "stuck" | "check"; index: number };

export interface TreeNode {
  label: string;
  first: number;
  last: number;
  row: number;
  parent: number | null;
}

export interface NodeState {
  value: string;
  tag: string | null;
  mark: "current" | "path" | "passed" | "changed" | null;
}
