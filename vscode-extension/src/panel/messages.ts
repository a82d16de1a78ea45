// What the host and the webview say to each other.
import type { Explanation, Location, Position, Realizations, TreeNode } from "./protocol";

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

/** What the webview keeps for the host through a reload of the window. */
export interface Memory {
  anchor: Location | null;
  /** The name of the expression that the panel is about, even if it is broken. */
  name: string | null;
  question: string;
}

export interface State extends Memory {
  result: Answer<Result>;
  activity: "idle" | "searching" | "loading";
  samples: Answer<string[]>;
  explanation: Answer<Explanation>;
  explaining: boolean;
  /** How the last "Make this the best" stands: under way, or failed with a reason. */
  remedy: { busy: boolean; error: string | null };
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
};

export const sentenceCount = { first: 5, most: 100 };
export const sampleCount = { first: 5, most: 1000 };

export type HostMessage = { type: "update"; state: Partial<State> } | { type: "focusQuestion" };

export type ViewMessage =
  | { type: "ready" | "moreSentences" | "moreSamples" | "makeBest" }
  | { type: "explain" | "copy"; text: string }
  | { type: "reveal"; location: Location };

/** Rebuilds a message from the fields it should have, or gives undefined. */
export function parseViewMessage(data: unknown): ViewMessage | undefined {
  const { type, text, location } = fields(data);
  switch (type) {
    case "ready":
    case "moreSentences":
    case "moreSamples":
    case "makeBest":
      return { type };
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
  const { anchor, name, question } = fields(data);
  return { anchor: parseLocation(anchor) ?? null, name: typeof name === "string" ? name : null, question: typeof question === "string" ? question : "" };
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
