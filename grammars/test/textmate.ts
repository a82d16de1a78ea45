import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import type { Mark } from './marks.js';

await oniguruma.loadWASM(readFileSync('node_modules/vscode-oniguruma/release/onig.wasm').buffer);

/** The first prefix that fits a token's innermost scope gives its class. */
const classes = Object.entries({
  'meta.word': 'word',
  comment: 'comment',
  string: 'string',
  'punctuation.definition.string': 'string',
  'constant.character.escape': 'string',
  'constant.language': 'constant',
  'constant.numeric': 'number',
  'entity.name.function': 'definition',
  'entity.name.namespace': 'namespace',
  'entity.name.type': 'distribution',
  'entity.name.tag': 'label',
  'variable.parameter': 'key',
  variable: 'reference',
  'support.function': 'function',
  'keyword.control.operator': 'operator',
  'keyword.operator': 'sign',
  keyword: 'keyword',
  'punctuation.section': 'bracket',
  'punctuation.separator': 'delimiter',
  'punctuation.accessor': 'delimiter',
  'punctuation.definition.markdown': 'fence',
  fenced_code: 'fence',
});

export const widlGrammar = readFileSync('widl.tmLanguage.json', 'utf8');

/** Loads a scope. Markdown is an empty grammar with ours injected into it. */
export async function loadGrammar(scope: string, widl = widlGrammar): Promise<textmate.IGrammar> {
  const sources: Record<string, string> = {
    'source.widl': widl,
    'markdown.widl.codeblock': readFileSync('widl.markdown.tmLanguage.json', 'utf8'),
    'text.html.markdown': JSON.stringify({ scopeName: 'text.html.markdown', patterns: [] }),
  };
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: (name) => Promise.resolve(textmate.parseRawGrammar(sources[name] ?? '', 'grammar.json')),
    getInjections: (name) => (name === 'text.html.markdown' ? ['markdown.widl.codeblock'] : []),
  }).loadGrammar(scope);
  assert(grammar);
  return grammar;
}

/** Gives all but white space. Text that has no class is marked with its scope. */
export function tokenize(grammar: textmate.IGrammar, text: Buffer): Mark[] {
  const marks: Mark[] = [];
  let [state, at] = [textmate.INITIAL, 0];
  for (const [, line = '', ending = ''] of text.toString().matchAll(/([^\r\n]*)(\r\n|\r|\n|$)/g)) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const { startIndex, endIndex, scopes } of tokens) {
      const [source, scope, start] = [line.slice(startIndex, endIndex), scopes.at(-1) ?? '', at];
      const kind = classes.find(([prefix]) => scope.startsWith(prefix))?.[1];
      const previous = marks.at(-1);
      at += Buffer.byteLength(source);
      if (previous && kind === 'string' && !scope.includes('string.begin')) {
        previous.end = at;
      } else if (kind ?? source.trim()) {
        marks.push({ start, end: at, class: kind ?? scope });
      }
    }
    [state, at] = [ruleStack, at + ending.length];
  }
  return marks;
}
