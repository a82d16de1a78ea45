import { button, html, svg } from "./dom";
import { send } from "./host";

/** Tells everyone, screen readers included, that a copy was made. */
export const toast = html("div", { class: "toast", role: "status" });
let timer: number | undefined;

export function copy(text: string): void {
  send({ type: "copy", text });
  toast.textContent = "Copied";
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), 1500);
}

export function copyButton(text: string, label: string, tabindex = 0): HTMLButtonElement {
  const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: "M5.5 5.5h8v8h-8zM3.5 10.5h-1v-8h8v1" }));
  return button(icon, () => copy(text), { class: "icon", title: "Copy", "aria-label": label, "data-key": label, tabindex });
}
