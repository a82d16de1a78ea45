// Holds both grammars to the Go parser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { differences, type Mark } from './marks.js';
import { loadGrammar, tokenize, widlGrammar } from './textmate.js';
import { highlights, structure } from './tree-sitter.js';

const hardSpots = 'test/hard-spots.widl';

const savedAs: Record<string, (text: string) => string> = {
  crlf: (text) => text.replaceAll('\n', '\r\n'),
  cr: (text) => text.replaceAll('\n', '\r'),
  'byte-order-marks': (text) => `\ufeff${text}\ufeff${text}`,
  'byte-order-mark-before-name': (text) => `\ufefffirst = a\n${text}`,
  'no-break-spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'wide-spaces': (text) => text.replaceAll(' ', '\u3000\u202f'),
  'trailing-spaces': (text) => text.replaceAll('\n', ' \t\n'),
  'no-last-newline': (text) => text.trimEnd(),
  decomposed: (text) => text.normalize('NFD'),
};

const variants = Object.entries(savedAs).map(([name, save]) => {
  const path = `build/${name}.widl`;
  writeFileSync(path, save(readFileSync(hardSpots, 'utf8')));
  return path;
});

const samples = ['../examples', '../testdata/conformance', '../parser/testdata/format'].flatMap((folder) => {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.widl'));
  assert(names.length > 0, `${folder} holds no .widl file`);
  return names.map((name) => join(folder, name));
});

const readings = JSON.parse(
  execFileSync('build/tokens', [hardSpots, ...variants, ...samples], { encoding: 'utf8', maxBuffer: Infinity }),
) as Record<string, { tokens: Mark[]; nodes: Mark[] }>;

const grammar = await loadGrammar('source.widl');

for (const [path, { tokens, nodes }] of Object.entries(readings)) {
  const text = readFileSync(path);
  await test(`TextMate agrees on ${path}`, () => {
    assert.deepEqual(differences(text, tokens, tokenize(grammar, text)), []);
  });
  await test(`tree-sitter agrees on ${path}`, () => {
    assert.deepEqual(differences(text, [...tokens, ...nodes], [...highlights(path), ...structure(path)]), []);
  });
}

const hardText = readFileSync(hardSpots);
const hardTokens = readings[hardSpots]?.tokens ?? [];

await test('a TextMate grammar that reserves "or" is caught', async () => {
  const faulty = await loadGrammar('source.widl', widlGrammar.replace('(?=[({])', ''));
  assert.match(differences(hardText, hardTokens, tokenize(faulty, hardText)).join('\n'), /extra .* operator "or"/);
});

await test('a highlight query that colours plain words is caught', () => {
  writeFileSync('build/faulty.scm', `${readFileSync('tree-sitter-widl/queries/highlights.scm', 'utf8')}(word) @string`);
  const found = differences(hardText, hardTokens, highlights(hardSpots, 'build/faulty.scm'));
  assert.match(found.join('\n'), /extra .* string "tea"/);
});

for (const fence of ['```', '~~~~']) {
  await test(`a ${fence} fence in Markdown reads as a file does, and ends an open bracket`, async () => {
    const opening = `${fence}widl\n`;
    const text = Buffer.from(`${opening}${hardText.toString()}or(\n${fence}\nor(a)\n${fence}widlx\nor(a)\n`);
    const marks = tokenize(await loadGrammar('text.html.markdown'), text);
    const shifted = marks.map((mark) => ({ ...mark, start: mark.start - opening.length, end: mark.end - opening.length }));
    const inside = shifted.filter((mark) => mark.start >= 0 && mark.start < hardText.length);
    assert.deepEqual(differences(hardText, hardTokens, inside), []);
    assert.deepEqual(
      shifted.filter((mark) => mark.start >= hardText.length).map((mark) => mark.class),
      ['operator', 'bracket', 'fence', 'text.html.markdown', 'text.html.markdown', 'text.html.markdown'],
    );
  });
}
