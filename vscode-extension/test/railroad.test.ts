import assert from "node:assert/strict";
import { test } from "node:test";
import type { TreeNode } from "../src/panel/protocol";
import { probability, weightsText } from "../src/webview/format";
import type { Shape } from "../src/webview/railroad/figure";
import { layOut } from "../src/webview/railroad/layout";
import { describeOrders } from "../src/webview/railroad/orders";
import { pathOf, prune } from "../src/webview/railroad/path";
import { tree, type Sketch } from "./panelTrees";

const lay = (root: TreeNode, room = 600) => layOut(root, room, (text) => 7 * text.length);
const boxes = (shapes: Shape[], ...kinds: string[]) => shapes.filter((shape) => "text" in shape).filter(({ kind }) => kinds.includes(kind));
const texts = (root: TreeNode, kind: string) => boxes(lay(root).shapes, kind).map(({ text }) => text);

function randomTrees(count: number): TreeNode[] {
  let seed = 1;
  const below = (n: number) => (seed = (seed * 48271) % 2147483647) % n;
  const sketch = (depth: number): Sketch => {
    const kind = (["sequence", "or", "interleave", "lock", "reference"] as const)[below(6)];
    if (kind === undefined || depth === 0) return "w".repeat(below(12));
    return [kind, ...Array.from({ length: kind === "reference" ? 1 : 1 + below(5) }, () => sketch(depth - 1))];
  };
  return Array.from({ length: count }, () => tree(sketch(4)));
}

test("nothing leaves the picture, no labels overlap, and no rail crosses a word", () => {
  for (const [index, root] of randomTrees(80).entries()) {
    const { width, height, shapes } = lay(root, 200 + 10 * index);
    const points = shapes.flatMap((s) => ("points" in s ? s.points : [[s.x, s.y] as const, [s.x + s.width, s.y + s.height] as const]));
    assert.ok(points.every(([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height), `tree ${index} leaves the picture`);
    const labels = boxes(shapes, "atom", "eps", "weight", "turn", "name", "caption");
    const hits = (box: (typeof labels)[number], left: number, top: number, right: number, bottom: number) =>
      box.x < right && left < box.x + box.width && box.y < bottom && top < box.y + box.height;
    for (const a of labels) {
      assert.ok(!labels.some((b) => a !== b && hits(b, a.x, a.y, a.x + a.width, a.y + a.height)), `tree ${index} overlaps at ${a.owner}`);
    }
    const words = boxes(shapes, "atom", "eps");
    for (const line of shapes.filter((shape) => "points" in shape)) {
      line.points.reduce(([x0, y0], [x1, y1]) => {
        assert.ok(x0 === x1 || y0 === y1, `tree ${index} has a slanted rail`);
        const crossed = words.some((word) => hits(word, Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)));
        assert.ok(!crossed, `tree ${index}: a rail of ${line.owner} crosses a word`);
        return [x1, y1];
      });
    }
  }
});

test("a rail meets both ends of every word", () => {
  for (const root of randomTrees(40)) {
    const { shapes } = lay(root, 300);
    const ends = new Set(shapes.flatMap((s) => ("points" in s ? [s.points[0], s.points.at(-1)].map(String) : [])));
    for (const { x, y, width, height } of boxes(shapes, "atom", "eps")) {
      assert.ok(ends.has(String([x, y + height / 2])) && ends.has(String([x + width, y + height / 2])));
    }
  }
});

test("a long sequence wraps to the room, even within frames", () => {
  const root = tree(["reference", ["or", ["lock", ...Array<string>(40).fill("word")], "other"]]);
  assert.ok(lay(root, 5000).width > 2000);
  assert.ok(lay(root, 320).width <= 320);
});

test("weights, names and omitted arguments are labelled", () => {
  const root = { ...tree(["or", ["reference", "a"], "b".repeat(100), ""]), omitted: 7 };
  assert.deepEqual(texts(root, "weight"), ["0.333", "0.333", "0.333"]);
  assert.deepEqual(texts(root, "name"), ["$name"]);
  assert.deepEqual(texts(root, "rest"), ["7 more"]);
  assert.deepEqual(texts(root, "atom"), ["a", `${"b".repeat(39)}…`]);
  assert.equal(weightsText([0.3, 0.125, 0.00001]), "0.30  0.125  1e−5");
  assert.equal(probability(-375), "1e−375");
});

test("an interleave's weights number its lanes from 1", () => {
  const distribution = { listed: [{ order: [1, 0], log10: [-1] }], omitted: 0, otherLog10: [-2], penalized: false, shuffleLog10: [] };
  assert.deepEqual(describeOrders(distribution), ["lanes 2 1 → 0.1", "each other order → 0.01", "no shuffles"]);
});

test("the path gives an interleave's turns, several for an argument that is broken into", () => {
  const root = tree(["interleave", ["sequence", "in", "iraq"], ["or", "a", ["lock", "b", "c"]]]);
  const { taken, turns } = pathOf(root, ["0.0.0", "0.1.1.0", "0.1.1.1", "0.0.1"]);
  assert.deepEqual([...taken], ["0", "0.0", "0.0.0", "0.0.1", "0.1", "0.1.1", "0.1.1.0", "0.1.1.1"]);
  assert.deepEqual([...turns], [["0.0", [1, 3]], ["0.1", [2]]]);
});

test("a choice that gave no word lights up only if it is the one possible", () => {
  const root = tree(["sequence", ["or", "very", ""], ["or", "", ["or", "a", ""]], "good"]);
  assert.deepEqual([...pathOf(root, ["0.2"]).taken], ["0", "0.0", "0.0.1", "0.1", "0.2"]);
});

test("a path through an omitted choice lights the box for the rest", () => {
  const root = { ...tree(["or", "a", "b"]), omitted: 20 };
  assert.deepEqual([...pathOf(root, ["0.11.3"]).taken], ["0", "0.rest"]);
  assert.deepEqual([...pathOf(root, ["0.1"]).taken], ["0", "0.1"]);
});

test("pruning keeps the path, and counts the choices that it drops", () => {
  const root = tree(["sequence", ["or", "a", "b", "c"], "d"]);
  const pruned = prune(root, pathOf(root, ["0.0.1", "0.1"]));
  assert.deepEqual(texts(pruned, "atom"), ["b", "d"]);
  assert.deepEqual(texts(pruned, "rest"), ["2 more"]);
});
