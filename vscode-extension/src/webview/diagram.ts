import type { Realization, TreeNode } from "../panel/protocol";
import { button, html, Region, section, step } from "./dom";
import { send } from "./host";
import { draw } from "./railroad/draw";
import { layOut, type Measure } from "./railroad/layout";
import { describeOrders } from "./railroad/orders";
import { noPath, pathOf, prune } from "./railroad/path";

/** A tree with more nodes than this opens with only the selected sentence's choices. */
const large = 120;
/** How far the picture is scaled to fit the width, before any zoom. */
const fit = { least: 0.75, most: 1.1 };

/** The railroad diagram, with its controls. It is one tab stop, and the arrow keys move through its words. */
export class Diagram {
  private root: TreeNode | undefined;
  private sentence: Realization | undefined;
  private nodes = new Map<string, TreeNode>();
  private zoom = 1;
  private pathOnly: boolean | undefined;
  private readonly canvas = new Region(html("div", { class: "canvas" }));
  private readonly orders = new Region(html("p", { class: "quiet orders" }));
  private readonly toggle = html("input", { type: "checkbox" });
  private readonly legend = html("span", { class: "quiet legend" });
  readonly element = section(
    "diagram",
    "Diagram",
    this.canvas.element,
    this.orders.element,
    html(
      "div",
      { class: "actions" },
      button("−", () => this.zoomBy(0.8), { "aria-label": "Zoom out", title: "Zoom out" }),
      button("+", () => this.zoomBy(1.25), { "aria-label": "Zoom in", title: "Zoom in" }),
      html("label", {}, this.toggle, "Path only"),
      this.legend,
    ),
  );

  constructor() {
    const canvas = this.canvas.element;
    canvas.addEventListener("click", ({ target }) => this.reveal(target));
    canvas.addEventListener("keydown", (event) => this.press(event));
    this.toggle.addEventListener("change", () => {
      this.pathOnly = this.toggle.checked;
      this.redraw();
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.redraw())).observe(canvas);
  }

  show(root: TreeNode, sentence: Realization | undefined): void {
    if (root === this.root && sentence === this.sentence) return;
    this.root = root;
    this.sentence = sentence;
    this.nodes = new Map();
    const index = (node: TreeNode) => {
      this.nodes.set(node.id, node);
      node.children.forEach(index);
    };
    index(root);
    // With several, only each one's tooltip can say which is meant.
    const weighted = [...this.nodes.values()].filter(({ distribution }) => distribution);
    const orders = weighted.length === 1 ? `Weights of the orders: ${describeOrders(weighted[0]?.distribution).join("; ")}.` : "";
    this.orders.draw(orders, () => [orders]);
    this.redraw();
  }

  private zoomBy(factor: number): void {
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.8 ** 6), 1.25 ** 4);
    this.redraw();
  }

  private redraw(): void {
    const { root, sentence, zoom } = this;
    const room = this.canvas.element.clientWidth;
    if (!root || room === 0) return;
    const atoms = sentence?.traced ? sentence.atoms.map(({ node }) => node) : undefined;
    const pathOnly = this.pathOnly ?? this.nodes.size > large;
    this.toggle.checked = pathOnly;
    this.canvas.draw([root, atoms, room, zoom, pathOnly], () => {
      const path = atoms ? pathOf(root, atoms) : noPath;
      this.legend.textContent = atoms ? (path.turns.size > 0 ? "Badges give the order taken." : "") : "No path was traced.";
      const layout = layOut(pathOnly ? prune(root, path) : root, room / zoom, measurer());
      const picture = draw(layout, this.nodes, path, zoom * Math.min(fit.most, Math.max(fit.least, room / layout.width)));
      picture.querySelector("[role=link]")?.setAttribute("tabindex", "0");
      return [picture];
    });
  }

  private reveal(target: EventTarget | null): void {
    const id = target instanceof Element ? target.closest("[role=link]")?.getAttribute("data-key") : undefined;
    const node = this.nodes.get(id ?? "");
    if (node) send({ type: "reveal", location: node.location });
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const links = [...this.canvas.element.querySelectorAll<SVGElement>("[role=link]")];
    const at = links.findIndex((link) => link === event.target);
    const next = step(event.key, at, links.length, ["ArrowLeft", "ArrowUp"], ["ArrowRight", "ArrowDown"]);
    if (next !== undefined) {
      for (const [index, link] of links.entries()) link.tabIndex = index === next ? 0 : -1;
      links[next]?.focus();
    } else if (event.key === "Enter") this.reveal(event.target);
    else return;
    event.preventDefault();
  }
}

/** Measures in the sizes that panel.css gives to the diagram's text. */
function measurer(): Measure {
  const context = html("canvas").getContext("2d");
  if (!context) throw new Error("The webview cannot measure text.");
  const family = getComputedStyle(document.body).fontFamily;
  return (text, font) => {
    context.font = `${font === "word" ? 13 : 11}px ${family}`;
    return context.measureText(text).width;
  };
}
