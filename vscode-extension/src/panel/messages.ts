// What the host and the webview say to each other.
import type { Explanation, InputField, Location, Position, Realizations, TreeNode } from "./protocol";

/** The last good answer. It stays on show, out of date, while there is an error. */
export interface Answer<T> {
  value: T | null;
  error: string | null;
}

export interface Result {
  uri: string;
  ranking: Realizations;
  root: TreeNode;
  /** Asking for more sentences may give more. */
  more: boolean;
}

/** Values for a template as they were typed, by name. */
export type Inputs = Record<string, string>;

export interface FormMemory {
  typed: [template: string, inputs: Inputs][];
  line: string | null;
}

/** What the webview keeps for the host through a reload of the window. */
export interface Memory {
  anchor: Location | null;
  /** The name of the expression that the panel is about, even if it is broken. */
  name: string | null;
  question: string;
  form: FormMemory;
}

export interface State extends Memory {
  result: Answer<Result>;
  activity: "idle" | "searching" | "loading";
  samples: Answer<string[]>;
  explanation: Answer<Explanation>;
  explaining: boolean;
  /** How the last "Make this the best" stands: under way, or failed with a reason. */
  remedy: { busy: boolean; error: string | null };
  /** The inputs of the template on show, and the values that stand in for their examples. */
  fields: InputField[];
  inputs: Inputs;
  /** What is wrong with those values. The result is then the last good one. */
  inputError: string | null;
  /** How the last "Save as expect" ended. */
  saving: { done: boolean; error: string | null };
}

export const nothing = { value: null, error: null };

export const emptyState: State = {
  anchor: null,
  question: "",
  name: null,
  result: nothing,
  activity: "idle",
  samples: nothing,
  explanation: nothing,
  explaining: false,
  remedy: { busy: false, error: null },
  form: { typed: [], line: null },
  fields: [],
  inputs: {},
  inputError: null,
  saving: { done: false, error: null },
};

export const sentenceCount = { first: 5, most: 100 };
export const sampleCount = { first: 5, most: 1000 };

export type HostMessage = { type: "update"; state: Partial<State> } | { type: "focusQuestion" };

export type ViewMessage =
  | { type: "ready" | "moreSentences" | "moreSamples" | "makeBest" | "resetInputs" | "saveExpectation" }
  | { type: "setInput"; name: string; text: string }
  | { type: "explain" | "copy"; text: string }
  | { type: "reveal"; location: Location };

/** Rebuilds a message from the fields it should have, or gives undefined. */
export function parseViewMessage(data: unknown): ViewMessage | undefined {
  const { type, name, text, location } = fields(data);
  switch (type) {
    case "ready":
    case "moreSentences":
    case "moreSamples":
    case "makeBest":
    case "resetInputs":
    case "saveExpectation":
      return { type };
    case "setInput":
      return typeof name === "string" && typeof text === "string" ? { type, name, text } : undefined;
    case "explain":
    case "copy":
      return typeof text === "string" ? { type, text } : undefined;
    case "reveal": {
      const parsed = parseLocation(location);
      return parsed && { type, location: parsed };
    }
    default:
      return undefined;
  }
}

export function parseMemory(data: unknown): Memory {
  const { anchor, name, question, form } = fields(data);
  return { anchor: parseLocation(anchor) ?? null, name: textOf(name), question: textOf(question) ?? "", form: parseForm(form) };
}

function parseForm(data: unknown): FormMemory {
  const { typed, line } = fields(data);
  const form: FormMemory = { typed: [], line: textOf(line) };
  for (const pair of Object.values(fields(typed))) {
    const { 0: template, 1: inputs } = fields(pair);
    const texts = Object.entries(fields(inputs)).filter((entry): entry is [string, string] => typeof entry[1] === "string");
    if (typeof template === "string") form.typed.push([template, Object.fromEntries(texts)]);
  }
  return form;
}

function textOf(data: unknown): string | null {
  return typeof data === "string" ? data : null;
}

function parseLocation(data: unknown): Location | undefined {
  const { uri, range } = fields(data);
  const start = parsePosition(fields(range).start);
  const end = parsePosition(fields(range).end);
  return typeof uri === "string" && start && end ? { uri, range: { start, end } } : undefined;
}

function parsePosition(data: unknown): Position | undefined {
  const { line, character } = fields(data);
  return typeof line === "number" && typeof character === "number" ? { line, character } : undefined;
}

function fields(data: unknown): Record<string, unknown> {
  return typeof data === "object" && data !== null ? (data as Record<string, unknown>) : {};
}
