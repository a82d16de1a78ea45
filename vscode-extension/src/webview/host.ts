import type { Memory, ViewMessage } from "../panel/messages";

declare function acquireVsCodeApi(): { postMessage(message: ViewMessage): void; setState(memory: Memory): void };

const api = acquireVsCodeApi();

/** VS Code hands this to the host when it restores the panel. */
export function remember({ anchor, name, question, form }: Memory): void {
  api.setState({ anchor, name, question, form });
}

export function send(message: ViewMessage): void {
  api.postMessage(message);
}
