import type { TreeNode } from "../../panel/protocol";
import { weightsText } from "../format";
import { chain, laneMargin, lanes, rail, wrapMargin, wrapped, type BoxKind, type Figure, type Lane, type Shape } from "./figure";
import { restOf } from "./path";

/** The width of a text, in the font of words or in the smaller one of labels. */
export type Measure = (text: string, font: "word" | "label") => number;

export interface Layout {
  width: number;
  height: number;
  shapes: Shape[];
}

const longestText = 40;
const boxHeight = 22;
const captionHeight = 16;
const turnWidth = 26;
const edge = 10;
/** The room that a lock's frame keeps for its padlock. */
export const padlockWidth = 12;

/** Lays out a tree, wrapping its sequences to keep within `room` where it can. */
export function layOut(root: TreeNode, room: number, measure: Measure): Layout {
  const figure = new Builder(measure).figure(root, room - 2 * edge);
  const width = figure.width + 2 * edge;
  const y = figure.up + 2;
  const shapes = [rail(root.id, [0, y], [edge, y]), rail(root.id, [width - edge, y], [width, y])];
  for (const x of [1, width - 1]) shapes.push({ kind: "bars", owner: root.id, points: [[x, y - 5], [x, y + 5]] });
  figure.draw(edge, y, shapes);
  return { width, height: y + figure.down + 2, shapes };
}

class Builder {
  constructor(private readonly measure: Measure) {}

  figure(node: TreeNode, room: number): Figure {
    switch (node.kind) {
      case "atom":
        return this.box("atom", node.id, node.text);
      case "eps":
        return this.box("eps", node.id, "ε");
      case "sequence":
        return this.sequence(node, room);
      case "lock":
        return this.frame("lock", node.id, this.sequence(node, room - padlockWidth - 10), "");
      case "reference":
        return this.frame("reference", node.id, this.sequence(node, room - 16), `$${node.text}`);
      case "or":
        return this.choice(node, room);
      case "interleave":
        return this.interleave(node, room);
    }
  }

  private sequence(node: TreeNode, room: number): Figure {
    const inner = node.children.length > 1 ? room - wrapMargin : room;
    const figures = this.arguments(node, inner).map(({ figure }) => figure);
    return figures.length > 1 ? wrapped(node.id, figures, room) : chain(node.id, figures);
  }

  private choice(node: TreeNode, room: number): Figure {
    const labels = node.children.map(({ weights }) => {
      const text = weightsText(weights);
      return { kind: "weight" as const, text, width: this.measure(text, "label") + 6 };
    });
    const inner = room - laneMargin - 6 - Math.max(0, ...labels.map(({ width }) => width));
    return lanes(node.id, this.arguments(node, inner).map((lane, index) => ({ ...lane, label: labels[index] })), "choice");
  }

  private interleave(node: TreeNode, room: number): Figure {
    const label = { kind: "turn", text: "", width: turnWidth } as const;
    const all = this.arguments(node, room - laneMargin - turnWidth - 10);
    const figure = lanes(node.id, all.map((lane, index) => (index < node.children.length ? { ...lane, label } : lane)), "parallel");
    return this.frame("interleave", node.id, figure, node.distribution ? "interleave, weighted" : "interleave");
  }

  private arguments(node: TreeNode, room: number): Lane[] {
    const all = node.children.map((child) => ({ owner: child.id, figure: this.figure(child, room) }));
    if (node.omitted > 0) all.push({ owner: restOf(node), figure: this.box("rest", restOf(node), `${node.omitted} more`) });
    return all;
  }

  private box(kind: BoxKind, owner: string, whole: string): Figure {
    const text = shorten(whole);
    const width = Math.max(boxHeight, Math.ceil(this.measure(text, "word")) + 16);
    const half = boxHeight / 2;
    return { width, up: half, down: half, draw: (x, y, shapes) => shapes.push({ kind, owner, x, y: y - half, width, height: boxHeight, text }) };
  }

  private frame(kind: "lock" | "reference" | "interleave", owner: string, inner: Figure, whole: string): Figure {
    const text = shorten(whole);
    const [left, right, pad] = kind === "lock" ? [padlockWidth + 5, 5, 3] : [8, 8, 5];
    const textWidth = Math.ceil(this.measure(text, "label")) + 6;
    const width = left + Math.max(inner.width, textWidth) + right;
    const up = inner.up + pad + (text ? captionHeight : 0);
    const down = inner.down + pad;
    return {
      width,
      up,
      down,
      draw(x, y, shapes) {
        shapes.push({ kind, owner, x, y: y - up, width, height: up + down, text: "" });
        const label = kind === "reference" ? "name" : "caption";
        if (text) shapes.push({ kind: label, owner, x: x + 4, y: y - up + 2, width: textWidth, height: captionHeight, text });
        shapes.push(rail(owner, [x, y], [x + left, y]));
        inner.draw(x + left, y, shapes);
        shapes.push(rail(owner, [x + left + inner.width, y], [x + width, y]));
      },
    };
  }
}

function shorten(text: string): string {
  if (text.length <= longestText) return text;
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return letters.length <= longestText ? text : `${letters.slice(0, longestText - 1).join("")}…`;
}
