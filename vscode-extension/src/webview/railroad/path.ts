import type { TreeNode } from "../../panel/protocol";

/** The way that one sentence takes through the tree. */
export interface Path {
  taken: Set<string>;
  /** For an argument of an interleave, its turns, from 1. It has several if another argument broke into it. */
  turns: Map<string, number[]>;
}

export const noPath: Path = { taken: new Set(), turns: new Map() };

/** Finds the path from the ids of a sentence's atoms, which may lie below where the tree was cut short. */
export function pathOf(root: TreeNode, atoms: string[]): Path {
  const path: Path = { taken: new Set(), turns: new Map() };
  const visit = (node: TreeNode, depth: number, within: string[][]) => {
    path.taken.add(node.id);
    const byChild = new Map<string, string[][]>();
    let turn = 0;
    let last: string | undefined;
    for (const parts of within) {
      const id = `${node.id}.${parts[depth] ?? ""}`;
      append(byChild, id, parts);
      if (node.kind === "interleave" && id !== last) append(path.turns, id, ++turn);
      last = id;
    }
    let children = node.children;
    if (node.kind === "or") children = within.length > 0 ? children.filter(({ id }) => byChild.has(id)) : silentChoice(node);
    if (node.omitted > 0 && node.kind !== "or") path.taken.add(restOf(node));
    if (byChild.size > children.filter(({ id }) => byChild.has(id)).length && node.omitted > 0) path.taken.add(restOf(node));
    for (const child of children) visit(child, depth + 1, byChild.get(child.id) ?? []);
  };
  visit(root, 1, atoms.map((id) => id.split(".")));
  return path;
}

/** The id of the box that stands for a node's omitted arguments. */
export function restOf(node: TreeNode): string {
  return `${node.id}.rest`;
}

/** The tree without the choices that the path passes by, which count as omitted. */
export function prune(node: TreeNode, path: Path): TreeNode {
  const taken = node.children.filter(({ id }) => path.taken.has(id));
  const kept = taken.length > 0 || path.taken.has(restOf(node)) ? taken : node.children;
  return { ...node, children: kept.map((child) => prune(child, path)), omitted: node.omitted + node.children.length - kept.length };
}

// A choice that gave no word leaves no atom behind, so it is known only if there is one such choice.
function silentChoice(node: TreeNode): TreeNode[] {
  const silent = node.children.filter(canBeSilent);
  return silent.length === 1 && node.omitted === 0 ? silent : [];
}

function canBeSilent(node: TreeNode): boolean {
  if (node.kind === "or") return node.omitted > 0 || node.children.some(canBeSilent);
  return node.kind !== "atom" && node.children.every(canBeSilent);
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
