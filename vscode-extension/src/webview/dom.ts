// Builders of elements. A string child always becomes a text node, so users' words cannot become markup.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | null | undefined;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Sets what the server put between backticks as quotations. */
export function quoting(message: string): Child[] {
  return message.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? html("q", {}, part) : part));
}

export function button(label: Child, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

export function section(id: string, title: string, ...children: Child[]): HTMLDetailsElement {
  return html("details", { id, open: "" }, html("summary", {}, html("h2", {}, title)), ...children);
}

/** A table whose rows each start with their header. */
export function table(label: string, columns: string[], rows: HTMLTableRowElement[]): HTMLElement {
  const head = html("tr", {}, ...columns.map((column) => html("th", { scope: "col" }, column)));
  return html("div", { class: "table" }, html("table", { "aria-label": label }, html("thead", {}, head), html("tbody", {}, ...rows)));
}

export function row(header: Child, cells: Child[], className?: string): HTMLTableRowElement {
  return html("tr", { class: className }, html("th", { scope: "row" }, header), ...cells.map((cell) => html("td", {}, cell)));
}

/** A bar that is filled to a share between 0 and 1. The number always stands beside it. */
export function bar(share: number): SVGSVGElement {
  const filled = svg("rect", { class: "filled", width: `${(100 * share).toFixed(1)}%`, height: "100%" });
  return svg("svg", { class: "bar", "aria-hidden": true }, svg("rect", { width: "100%", height: "100%" }), filled);
}

/** A part of the page that is redrawn only when its data changes, and keeps the focus on the same `data-key`. */
export class Region {
  private drawn = "";

  constructor(readonly element: HTMLElement = html("div")) {}

  draw(data: unknown, build: () => Child[]): void {
    const drawn = JSON.stringify([data]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const focused = this.element.contains(document.activeElement);
    const key = document.activeElement?.getAttribute("data-key") ?? "";
    const children = build();
    this.element.replaceChildren();
    fill(this.element, {}, children);
    if (!focused) return;
    const find = (selector: string) => this.element.querySelector<HTMLElement>(selector);
    (find(`[data-key="${CSS.escape(key)}"]`) ?? find('[tabindex="0"]'))?.focus({ preventScroll: true });
  }
}

/** The item that an arrow key, Home or End leads to, with `back` and `forward` naming the arrows. */
export function step(key: string, at: number, count: number, back: string[], forward: string[]): number | undefined {
  if (back.includes(key)) return Math.max(at - 1, 0);
  if (forward.includes(key)) return Math.min(at + 1, count - 1);
  if (key === "Home") return 0;
  return key === "End" ? count - 1 : undefined;
}
