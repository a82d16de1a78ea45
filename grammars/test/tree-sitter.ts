import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Mark } from './marks.js';

const highlightClasses: Record<string, string> = {
  'constant.builtin': 'constant',
  function: 'definition',
  'function.builtin': 'function',
  'variable.member': 'reference',
  'variable.parameter': 'key',
  type: 'distribution',
  module: 'namespace',
  'keyword.operator': 'operator',
  'keyword.import': 'keyword',
  operator: 'sign',
  'punctuation.bracket': 'bracket',
  'punctuation.delimiter': 'delimiter',
};

/** Runs a query, and gives each capture its name as its class. */
export function captures(query: string, path: string): Mark[] {
  const lineStarts = [0];
  readFileSync(path).forEach((byte, at) => byte === 0x0a && lineStarts.push(at + 1));
  const offset = (row?: string, column?: string) => (lineStarts[Number(row)] ?? NaN) + Number(column);
  const output = execFileSync('tree-sitter', ['query', resolve(query), resolve(path)], {
    cwd: 'tree-sitter-widl',
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
  return [...output.matchAll(/^ +capture: (?:\d+ - )?(\S+), start: \((\d+), (\d+)\), end: \((\d+), (\d+)\)/gm)].map(
    ([, name = '', ...at]) => ({ start: offset(at[0], at[1]), end: offset(at[2], at[3]), class: name }),
  );
}

export function highlights(path: string, query = 'tree-sitter-widl/queries/highlights.scm'): Mark[] {
  return captures(query, path).map((mark) => ({ ...mark, class: highlightClasses[mark.class] ?? mark.class }));
}

/** Plain words, the nodes that the Go parser also has, and errors. */
export function structure(path: string): Mark[] {
  return captures('test/structure.scm', path);
}
