// The shapes of a railroad diagram, and the rails that join them.

export type Point = readonly [x: number, y: number];

/** `owner` is the id of the node whose being on the path lights the shape. `x` and `y` are a top left corner. */
export type Shape =
  | { kind: "rail" | "bars"; owner: string; points: Point[] }
  | { kind: BoxKind; owner: string; x: number; y: number; width: number; height: number; text: string };

export type BoxKind = "atom" | "eps" | "rest" | "weight" | "turn" | "caption" | "name" | "lock" | "reference" | "interleave";

/** Something with a rail that enters on its left and leaves on its right, at the same height. */
export interface Figure {
  width: number;
  /** How far it reaches above and below that rail. */
  up: number;
  down: number;
  /** Draws it with the rail's entry at (x, y). */
  draw(x: number, y: number, shapes: Shape[]): void;
}

export const bend = 8;
const gap = 10;
const laneGap = 7;
/** A short phrase reads better whole, even if the picture must shrink for it. */
const shortestRow = 200;

export function rail(owner: string, ...points: Point[]): Shape {
  return { kind: "rail", owner, points };
}

function most(figures: Figure[], measure: (figure: Figure) => number): number {
  return figures.reduce((largest, figure) => Math.max(largest, measure(figure)), 0);
}

/** Figures from left to right. */
export function chain(owner: string, figures: Figure[]): Figure {
  return {
    width: figures.reduce((sum, { width }, index) => sum + width + (index && gap), 0),
    up: most(figures, ({ up }) => up),
    down: most(figures, ({ down }) => down),
    draw(x, y, shapes) {
      figures.forEach((figure, index) => {
        if (index > 0) shapes.push(rail(owner, [x - gap, y], [x, y]));
        figure.draw(x, y, shapes);
        x += figure.width + gap;
      });
    },
  };
}

/** The room that a wrapped chain needs for its turns. */
export const wrapMargin = 5 * bend;

/** A chain that goes on in a new row when it runs out of room. */
export function wrapped(owner: string, figures: Figure[], room: number): Figure {
  const whole = chain(owner, figures);
  if (whole.width <= Math.max(room, shortestRow)) return whole;
  const groups: Figure[][] = [];
  let used = Infinity;
  for (const figure of figures) {
    used += gap + figure.width;
    if (used > room - wrapMargin) {
      groups.push([]);
      used = figure.width;
    }
    groups.at(-1)?.push(figure);
  }
  const rows = groups.map((group) => chain(owner, group));
  const { offsets, up, down } = pile(rows, 2 * bend);
  const width = most(rows, (row) => row.width) + wrapMargin;
  return {
    width,
    up,
    down,
    draw(x, y, shapes) {
      const left = x + 1.5 * bend;
      let from: Point[] = [[x, y]];
      rows.forEach((row, index) => {
        const level = y + (offsets[index] ?? 0);
        shapes.push(rail(owner, ...from, ...(index > 0 ? [[left - bend, level] as const] : []), [left, level]));
        row.draw(left, level, shapes);
        const end = left + row.width;
        const back = level + row.down + bend;
        from = [[end, level], [end + bend, level], [end + bend, back], [left - bend, back]];
        if (index < rows.length - 1) return;
        shapes.push(rail(owner, [end, level], [x + width - bend, level], [x + width - bend, y], [x + width, y]));
      });
    },
  };
}

/** The heights of figures' rails when they lie one below another, from the first's. */
function pile(figures: Figure[], space: number): { offsets: number[]; up: number; down: number } {
  let down = 0;
  const offsets = figures.map((figure, index) => {
    const offset = index && down + space + figure.up;
    down = offset + figure.down;
    return offset;
  });
  return { offsets, up: figures[0]?.up ?? 0, down };
}

export interface Lane {
  owner: string;
  figure: Figure;
  /** What stands on the rail before the figure: a choice's weight, or an argument's turn. */
  label?: { kind: "weight" | "turn"; text: string; width: number };
}

export const laneMargin = 4 * bend;

/** Lanes one below another. A choice branches off in curves; lanes that are all taken hang between double bars. */
export function lanes(owner: string, all: Lane[], style: "choice" | "parallel"): Figure {
  const figures = all.map(({ figure }) => figure);
  const { offsets, up, down } = pile(figures, laneGap);
  const labelWidth = all.reduce((widest, { label }) => Math.max(widest, label ? label.width + 6 : 0), 0);
  const margin = style === "choice" ? laneMargin / 2 : bend + 2;
  const width = 2 * margin + labelWidth + most(figures, (figure) => figure.width);
  return {
    width,
    up,
    down,
    draw(x, y, shapes) {
      const right = x + width;
      all.forEach(({ owner, figure, label }, index) => {
        const level = y + (offsets[index] ?? 0);
        const start = x + margin + labelWidth;
        const side = (edge: number, inward: number): Point[] =>
          style === "parallel" || index === 0 ? [[edge, level]] : [[edge, y], [edge + inward, y], [edge + inward, level]];
        shapes.push(rail(owner, ...side(x, bend), [start, level]));
        if (label) shapes.push({ ...label, owner, x: x + margin, y: level - 8, height: 16 });
        figure.draw(start, level, shapes);
        shapes.push(rail(owner, [start + figure.width, level], ...side(right, -bend).reverse()));
      });
      if (style === "choice") return;
      const bottom = y + (offsets.at(-1) ?? 0);
      for (const at of [x, x + 4, right - 4, right]) shapes.push({ kind: "bars", owner, points: [[at, y - bend], [at, bottom + bend]] });
    },
  };
}
