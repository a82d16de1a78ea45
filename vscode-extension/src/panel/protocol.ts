// The server's answers, as docs/reference/protocol.md describes them. Both the host and the webview read these types.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export interface Subject {
  name: string | null;
  declarationRange: Range;
  range: Range;
  fragment: boolean;
}

/** The result of `widl/subject`. */
export interface Meant {
  location: Location;
  name: string | null;
  sentence: string | null;
  guessed: boolean;
  inputs: InputField[];
}

export interface InputField {
  name: string;
  type: "text" | "number" | "flag" | "list" | "record";
  optional: boolean;
  example: string;
  value: string | null;
}

export interface Samples {
  samples: string[];
  prose?: string[];
}

export interface Feature {
  kind: "column" | "model" | "words" | "phrases";
  name: string;
  weight: number;
  value: number;
  weighted: number;
}

export interface Atom {
  text: string;
  node: string;
  location: Location;
  space?: string;
  prose?: string;
}

export interface Realization {
  text: string;
  prose?: string;
  score: number;
  features: Feature[];
  traced: boolean;
  atoms: Atom[];
}

export interface Realizations extends Subject {
  metrics: { size: string; width: number; shortest: number; longest: number; cost: string } | null;
  optimal: boolean;
  confidence?: number;
  gap: number | null;
  final: boolean;
  realizations: Realization[];
}

export interface Distribution {
  listed: { order: number[]; log10: number[] }[];
  omitted: number;
  otherLog10: number[];
  penalized: boolean;
  shuffleLog10: number[];
}

export interface TreeNode {
  id: string;
  kind: "atom" | "eps" | "sequence" | "lock" | "or" | "interleave" | "reference";
  location: Location;
  text: string;
  weights: number[];
  distribution: Distribution | null;
  children: TreeNode[];
  omitted: number;
}

export interface Mismatch {
  matched: number;
  expected: string[];
  couldEnd: boolean;
  repairs: string[];
  tooLong: boolean;
  respelled: string | null;
}

export interface Step {
  word: string;
  ngram: string;
  log10: number;
  backoff: number;
  unknown: boolean;
  differs: boolean;
}

export interface Comparison {
  score: number;
  bestText: string;
  bestScore: number;
  optimal: boolean;
  confidence?: number;
  features: (Feature & { bestValue: number; difference: number })[];
  models: { name: string; kind?: string; steps: Step[]; bestSteps: Step[] }[];
}

export interface Explanation {
  text: string;
  outcome: "rejected" | "loses" | "ties" | "best";
  summary: string;
  mismatch: Mismatch | null;
  comparison: Comparison | null;
  cause: string | null;
  reading: Explanation | null;
  prose?: string;
  bestProse?: string;
}

export interface Status {
  state: "loading" | "ready" | "broken";
}
