import type { Location, TreeNode } from "../src/panel/protocol";

export function at(line: number, start: number, end = start, uri = "file:///a.widl"): Location {
  return { uri, range: { start: { line, character: start }, end: { line, character: end } } };
}

/** A word, or an operator with its arguments. The word "" is `eps`. */
export type Sketch = string | [TreeNode["kind"], ...Sketch[]];

/** The tree that the server would give for a sketch. */
export function tree(sketch: Sketch, id = "0", weights: number[] = []): TreeNode {
  const node = { id, location: at(0, 4, 8), weights, distribution: null, omitted: 0 };
  if (typeof sketch === "string") return { ...node, kind: sketch === "" ? "eps" : "atom", text: sketch, children: [] };
  const [kind, ...rest] = sketch;
  const children = rest.map((child, index) => tree(child, `${id}.${index}`, kind === "or" ? [1 / rest.length] : []));
  return { ...node, kind, text: kind === "reference" ? "name" : "", children };
}
