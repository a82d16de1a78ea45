import type { ViewMessage } from "../panel/messages";

declare function acquireVsCodeApi(): { postMessage(message: ViewMessage): void };

const api = acquireVsCodeApi();

export function send(message: ViewMessage): void {
  api.postMessage(message);
}
