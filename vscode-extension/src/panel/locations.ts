import type { Result } from "./messages";
import type { Location, Position, Range, TreeNode } from "./protocol";

export interface Edit {
  range: Range;
  text: string;
}

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

export function isEmpty(range: Range): boolean {
  return compare(range.start, range.end) === 0;
}

export function contains(outer: Range, inner: Range): boolean {
  return compare(outer.start, inner.start) <= 0 && compare(inner.end, outer.end) <= 0;
}

export function sameLocation(a: Location, b: Location): boolean {
  return a.uri === b.uri && contains(a.range, b.range) && contains(b.range, a.range);
}

/** Whether the server named this location in the result. The host opens no other. */
export function mentions(result: Result, location: Location): boolean {
  const inTree = (node: TreeNode): boolean => sameLocation(node.location, location) || node.children.some(inTree);
  return (
    inTree(result.root) ||
    result.ranking.realizations.some(({ atoms }) => atoms.some((atom) => sameLocation(atom.location, location)))
  );
}

/** Where a range lies after an edit. A position within the replaced text goes to the end of the new text. */
export function shiftRange(range: Range, edit: Edit): Range {
  return { start: shiftPosition(range.start, edit), end: shiftPosition(range.end, edit) };
}

function shiftPosition(position: Position, { range, text }: Edit): Position {
  if (compare(position, range.start) < 0) return position;
  const lines = text.split(/\r\n|\r|\n/);
  const line = range.start.line + lines.length - 1;
  const character = (lines.length === 1 ? range.start.character : 0) + (lines.at(-1)?.length ?? 0);
  if (compare(position, range.end) <= 0) return { line, character };
  if (position.line === range.end.line) return { line, character: character + position.character - range.end.character };
  return { line: line + position.line - range.end.line, character: position.character };
}
