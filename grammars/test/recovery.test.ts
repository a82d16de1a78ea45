// A broken declaration must cost nothing past the next definition.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import type { Mark } from './marks.js';
import { loadGrammar, tokenize } from './textmate.js';
import { structure } from './tree-sitter.js';

const whole = [
  'x = a · interleave{2 1 -> 0.5, other perms -> uniform 0.5}(\n  or{ns.d}("b c" -> 1/2, $ns.e),\n  lock((f g)),\n)',
  'x = {1 -> 0.5, shuffles -> proportional 0.5}',
  'x = ∨(×(a) → 1)',
  'import "a.widl" as b',
  'expect $a.b accepts "c"',
  't[a?: "b", c: [1, {d: null}]] = case[$a.b.c](1:2: if[$a](e), "f": $u[$a, g: 5, h: i])',
  't[a: 1] =\n  list[and, serial: true]{d}(each[v: $a](form[a]($v)), pick[u, v: b](join["-"](c)))',
  'expect $t[a: [1]] says "c"',
];

const slips: Record<string, (before: string, after: string) => string[]> = {
  'cut short': (before) => [before],
  'with a character lost': (before, after) => [before + after.slice(1)],
  'with a stray sign': (before, after) => [...'(){}[]|,=":'].map((sign) => before + sign + after),
};

const followers = [
  { next: 'next = or(tea -> 1)', tokens: 'definition sign operator bracket word sign number bracket', nodes: 'declaration or word' },
  { next: 'next[a: 1] = tea', tokens: 'definition bracket key delimiter number bracket sign word', nodes: 'declaration record field word' },
];

const grammar = await loadGrammar('source.widl');

const trials = followers.flatMap((follower) => Object.entries(slips).map(([name, slip]) => ({ ...follower, name, slip })));

for (const { name, slip, next, tokens, nodes } of trials) {
  const broken = whole.flatMap((source) => [...source].flatMap((_, at) => slip(source.slice(0, at), source.slice(at))));
  let size = 0;
  const cases = broken.map((source) => {
    const start = size + Buffer.byteLength(source) + 1;
    size = start + next.length + 1;
    return { source, start, end: size - 1 };
  });
  const text = Buffer.from(broken.map((source) => `${source}\n${next}\n`).join(''));

  const assertRecovers = (marks: Mark[], expected: string) => {
    const lost = cases.filter(({ start, end }) => {
      const within = marks.filter((mark) => mark.start >= start && mark.start < end && mark.end > start);
      return within.map((mark) => mark.class).join(' ') !== expected;
    });
    assert.deepEqual(lost.map(({ source }) => source), []);
  };

  await test(`TextMate recovers from a declaration ${name}, before ${next}`, () => {
    assertRecovers(tokenize(grammar, text), tokens);
  });

  await test(`tree-sitter recovers from a declaration ${name}, before ${next}`, () => {
    writeFileSync('build/broken.widl', text);
    assertRecovers(structure('build/broken.widl').toSorted((a, b) => a.start - b.start), nodes);
  });
}
