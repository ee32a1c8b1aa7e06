// The requests that `../src/lib.rs` takes, and its replies. `null` asks for the catalogs.

export type Request = { language: string; problem: string } & (
  | { verb: "generate"; recipe: Recipe }
  | { verb: "explain"; method: string; input: string }
  | { verb: "mark"; input: string; attempt: string }
);

export type Choices = Record<"language" | "problem" | "method", string>;

/** As it was typed. */
export type Recipe = Record<"shape" | "n" | "seed", string> & { max?: string };

export interface Reply {
  messages: Message[];
  input?: string | null;
  answer?: string | null;
  page?: string | null;
}

export interface Message {
  tone: "success" | "note" | "warning" | "error";
  text: string;
  pointer?: Pointer | null;
}

export interface Pointer {
  within: "input" | "attempt";
  line: number;
  column: number;
  marked: string;
}

export interface Catalog {
  language: string;
  htmlTag: string;
  words: Record<string, string>;
  problems: Offer[];
}

export interface Choice {
  name: string;
  about: string;
}

export interface Offer extends Choice {
  methods: Choice[];
  shapes: Choice[];
  hasFreeValues: boolean;
  sample: string;
}

/** The exports of `../src/exports.rs`. */
export interface Exports {
  memory: WebAssembly.Memory;
  request_buffer(length: number): number;
  respond(): number;
  reply_len(): number;
}
