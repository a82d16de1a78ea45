import type { TreeNode } from "../../panel/protocol";
import { svg } from "../dom";
import { bend, type Point, type Shape } from "./figure";
import type { Layout } from "./layout";
import { describeOrders } from "./orders";
import type { Path } from "./path";

type Box = Extract<Shape, { text: string }>;

/** Turns a layout into SVG. What leads to the source has the role `link`, and its node's id as `data-key`. */
export function draw({ width, height, shapes }: Layout, nodes: Map<string, TreeNode>, path: Path, scale: number): SVGSVGElement {
  const frames = svg("g");
  const boxes = svg("g");
  // The lit rails come last, since they share stretches with the others.
  const [unlit, lit] = [[], []] as [string[], string[]];
  for (const shape of shapes) {
    const taken = path.taken.has(shape.owner);
    if ("points" in shape) {
      (taken ? lit : unlit).push(rounded(shape.points));
      continue;
    }
    const element = drawBox(shape, nodes.get(shape.owner), path);
    element.classList.toggle("taken", taken);
    (["lock", "reference", "interleave"].includes(shape.kind) ? frames : boxes).append(element);
  }
  const rails = [svg("path", { class: "rail", d: unlit.join("") }), svg("path", { class: "rail taken", d: lit.join("") })];
  const size = { width: Math.floor(width * scale), height: Math.ceil(height * scale), viewBox: `0 0 ${width} ${height}` };
  return svg("svg", { ...size, class: "railroad", role: "group", "aria-label": "Railroad diagram" }, frames, ...rails, boxes);
}

function drawBox({ kind, owner, x, y, width, height, text }: Box, node: TreeNode | undefined, path: Path): SVGGElement {
  const turns = kind === "turn" ? path.turns.get(owner) : undefined;
  if (kind === "turn" && !turns) return svg("g");
  if (turns) text = turns.length > 2 || turns.join().length > 4 ? `${turns[0] ?? ""}…` : turns.join();
  const group = svg(
    "g",
    { class: kind },
    svg("rect", { x, y, width, height, rx: kind === "atom" || kind === "eps" || turns ? height / 2 : 4 }),
    text && svg("text", { x: x + width / 2, y: y + height / 2 }, text),
  );
  const describe = (title: string) => group.append(svg("title", {}, title));
  if (turns) describe(`Taken in turn ${turns.join(", ")}`);
  if (kind === "weight") describe("The probability of this choice");
  if (kind === "caption") describe(["Every lane is taken, in any order.", ...describeOrders(node?.distribution)].join("\n"));
  if (kind === "lock") {
    describe("Locked: nothing comes between these words");
    group.append(svg("path", { class: "padlock", d: `M${x + 5} ${y + 7}h7v4h-7zm1.5 0v-2a2 2 0 0 1 4 0v2` }));
  }
  if (node && ["atom", "eps", "name", "caption"].includes(kind)) {
    const name = kind === "atom" ? node.text : text;
    if (kind !== "caption") describe(`${name}\nGo to source`);
    group.setAttribute("role", "link");
    group.setAttribute("aria-label", path.taken.has(owner) ? `${name}, on the path` : name);
    group.setAttribute("data-key", owner);
    group.setAttribute("tabindex", "-1");
  }
  return group;
}

/** Path data for a line whose corners are rounded. */
function rounded(points: Point[]): string {
  const towards = ([x, y]: Point, [toX, toY]: Point) => {
    const reach = (distance: number) => Math.sign(distance) * Math.min(bend, Math.abs(distance));
    return `${x + reach(toX - x)} ${y + reach(toY - y)}`;
  };
  const commands = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return (before ? "L" : "M") + point.join(" ");
    return `L${towards(point, before)}Q${point.join(" ")} ${towards(point, after)}`;
  });
  return commands.join("");
}
