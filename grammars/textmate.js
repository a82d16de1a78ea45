// Prints widl.tmLanguage.json. TextMate cannot name a part of a regular expression, so the parts are named here.
import process from 'node:process';

const re = String.raw;

const space = re`[\s\x{FEFF}]`;
const name = re`[\p{L}_](?:[\p{L}\p{M}\p{Nd}_]|-(?!>))*+`;
const wordCharacter = re`(?!->)[^\s\x{FEFF}(){}\[\],="|·‖∥∨×→]`;
const wordEnd = `(?!${wordCharacter})`;
const quotedText = re`"(?:[^"\\]|\\.)*+"`;
const decimal = re`(?:[0-9]*+\.)?[0-9]++(?:[eE][-+]?[0-9]++)?`;
const lineEnd = `${space}*(?:#|$)`;
const formKeyword = '(?i:if|case|each|pick|list|join|form)';
const qualifiedName = re`(?:(${name})(\.))?(${name})`;
const itemStartInBraces = re`(?<![^\s\x{FEFF}{,>→])`;
const beforeToken = re`(?=[^\s\x{FEFF}#])`;
// In Markdown, \G stands after the indentation of a fence.
const lineStart = re`(?:^|\G)${space}*`;
// Whatever is left open ends here.
const nextDefinition = re`^(?=${space}*(?!${formKeyword}\[)${name}(?:\[|${space}*=))`;

const scope = (prefix) => ({ name: `${prefix}.widl` });
const token = (prefix, match) => ({ ...scope(prefix), match });
const groups = (...parts) =>
  Object.fromEntries(parts.map((part, i) => [i + 1, typeof part === 'string' ? scope(part) : part]));
const rules = (...parts) => parts.map((part) => (typeof part === 'string' ? { include: `#${part}` } : part));

/** A stretch that has no closing token of its own. */
const stretch = (begin, captures, end, ...patterns) => ({
  begin,
  beginCaptures: groups(...captures),
  end: `${end}|${nextDefinition}`,
  patterns: rules(...patterns),
});

const opening = (kind) => `punctuation.section.${kind}.begin`;
const closedBy = (kind, rule) => ({ ...rule, endCaptures: groups(`punctuation.section.${kind}.end`) });

const parentheses = (...patterns) => closedBy('parens', stretch(re`(\()`, [opening('parens')], re`(\))`, ...patterns));
const braces = (...patterns) => closedBy('braces', stretch(re`(\{)`, [opening('braces')], re`(\})|(?=[()\]])`, ...patterns));
const squaresAfter = (before, captures, ...patterns) =>
  closedBy('brackets', stretch(re`${before}(\[)`, [...captures, opening('brackets')], re`(\])|(?=\))`, ...patterns));
const squares = (...patterns) => squaresAfter('', [], ...patterns);

const sigil = 'variable.other.sigil';
const namespace = 'entity.name.namespace';
const accessor = 'punctuation.accessor';
const reference = 'variable.other.reference';
const definedName = 'entity.name.function';
const assignment = 'keyword.operator.assignment';
const parameter = 'variable.parameter';
const colon = 'punctuation.separator.key-value';
const comma = 'punctuation.separator.comma';
const operator = 'keyword.control.operator';

// A template may have the name of a form. Any of these, after the square bracket, tells it from that form.
const inputsAfterKeyword = [
  lineEnd,
  `(?:${quotedText}|[^"(=#])*+=`,
  re`(?<!(?i:each|pick)\[)${space}*${name}\??${space}*:`,
].join('|');

const declarations = {
  definition: {
    patterns: [
      // After a line that ends in =, a leading import or expect is a plain word.
      {
        ...stretch(
          `${lineStart}(${name})${space}*(=)(?=${lineEnd})`,
          [definedName, assignment],
          `(?!${nextDefinition})${beforeToken}((?:import|expect)${wordEnd})?`,
          'comment',
        ),
        endCaptures: groups('meta.word'),
      },
      { match: `${lineStart}(${name})${space}*(=)`, captures: groups(definedName, assignment) },
    ],
  },
  template: stretch(
    re`${lineStart}(?!${formKeyword}\[(?!${inputsAfterKeyword}))(${name})(?=\[)`,
    [definedName],
    '$',
    squaresAfter(re`\G`, [], 'values'),
    stretch('(=)', [assignment], beforeToken, 'comment'),
    'template-expression',
  ),
  import: {
    begin: `${lineStart}(import)(?=${space}*")`,
    beginCaptures: groups('keyword.control.import'),
    end: '$',
    patterns: rules(
      'comment',
      'quoted',
      { match: `(as)${wordEnd}(?:${space}+(${name}))?`, captures: groups('keyword.control.as', namespace) },
      'word',
    ),
  },
  expect: stretch(
    re`${lineStart}(expect)(?=${space}+\$[\p{L}_])`,
    ['keyword.control.expect'],
    '$',
    'comment',
    'quoted',
    'use',
    'reference',
    token('keyword.control.verb', `(?:accepts|rejects|best|says)${wordEnd}`),
    'word',
  ),
};

const expressions = {
  expression: {
    patterns: rules(
      'comment',
      'quoted',
      'use',
      'reference',
      'form',
      token(operator, re`(?i:or|lock|interleave)(?=[({])|\|\||[‖∥∨×]`),
      parentheses('expression'),
      'distribution',
      'weights',
      'comma',
      token('keyword.operator.concatenation', '·'),
      token('constant.language.epsilon', `(?:eps|ε)${wordEnd}`),
      token('invalid.illegal', re`[\[\]|]`),
      'word',
    ),
  },
  distribution: braces(
    'comment',
    'weights',
    'comma',
    token('constant.numeric.index', `${itemStartInBraces}[0-9]++${wordEnd}`),
    // Alone in braces, these name a distribution.
    token('keyword.other.key', re`(?:other|perms|shuffles)${wordEnd}(?!${space}*\})`),
    { match: `${itemStartInBraces}${qualifiedName}${wordEnd}`, captures: groups(namespace, accessor, 'entity.name.type') },
    'word',
  ),
  weights: stretch(
    '(->|→)',
    ['keyword.operator.arrow'],
    re`(?=[,(){}\]])`,
    'comment',
    token('constant.numeric.weight', `${itemStartInBraces}${decimal}(?:%|/${decimal})?${wordEnd}`),
    token('support.function', `(?:uniform|exp_mov_pen|proportional)${wordEnd}`),
    'word',
  ),
  quoted: {
    ...scope('string.quoted.double'),
    begin: '(")',
    beginCaptures: groups('punctuation.definition.string.begin'),
    end: '(")|$',
    endCaptures: groups('punctuation.definition.string.end'),
    patterns: [token('constant.character.escape', re`\\(?:["\\/bfnrt]|u\h{4})`), token('invalid.illegal.escape', re`\\.`)],
  },
  reference: { match: re`(\$)${qualifiedName}`, captures: groups(sigil, namespace, accessor, reference) },
  comment: token('comment.line.number-sign', '#.*'),
  comma: token(comma, ','),
  // Taking each word whole keeps the other rules from matching inside one, as in C# or color(.
  word: token('meta.word', `(?:${wordCharacter})+`),
};

const scalars = (end) => [
  token('constant.numeric', `[-+]?${decimal}${end}`),
  token('constant.language', `(?:true|false|null)${end}`),
];

const form = (keywords, head, body = 'template-expression') =>
  closedBy(
    'parens',
    stretch(
      re`((?i:${keywords}))(?=\[)`,
      [operator],
      re`(\))|(?=[^\s\x{FEFF}#\[{(])`,
      'comment',
      squares('comment', ...head),
      'distribution',
      stretch(re`(\()`, [opening('parens')], re`(?=\))`, body),
    ),
  );

// A label may hold colons of its own, as 10:30 does. Otherwise it ends at the first.
const label = `(?:${wordCharacter})+(?=:${wordEnd})|(?:${wordCharacter})++(?=${space}+:)|(?:${wordCharacter})+?(?=:)`;

const templates = {
  // Only here may a reference have more than two parts.
  'template-expression': { patterns: rules('use', 'path', parentheses('template-expression'), 'expression') },
  path: {
    match: re`(\$)((?:${name}\.)*)(${name})`,
    captures: groups(sigil, { patterns: [token(namespace, name), token(accessor, re`\.`)] }, reference),
  },
  values: {
    patterns: rules(
      'comment',
      'quoted',
      {
        match: re`(${name})(\?)?${space}*(:)`,
        captures: groups(parameter, 'keyword.operator.optional', colon),
      },
      ...scalars(wordEnd),
      'compound',
      'comma',
      'word',
    ),
  },
  compound: { patterns: [squares('values'), braces('values')] },
  use: squaresAfter(
    re`(\$)${qualifiedName}`,
    [sigil, namespace, accessor, reference],
    stretch(
      `(${name})(?=${space}*:)`,
      [parameter],
      re`(?=[,)\]])`,
      // A number or a constant is a value only if it is the whole argument.
      {
        ...stretch(re`\G${space}*(:)`, [colon], beforeToken, 'comment', ...scalars(re`(?=${space}*(?:[,\]]|$)|${space}+#)`), 'compound'),
        applyEndPatternLast: true,
      },
      'template-expression',
    ),
    'template-expression',
  ),
  form: {
    patterns: [
      form('if|join', ['template-expression']),
      form('case', ['template-expression'], 'branches'),
      form('each|pick', [token(parameter, name), stretch('(:)', [colon], re`(?=[)\]])`, 'template-expression'), 'comma']),
      form('list', [stretch('(,)', [comma], re`(?=[)\]])`, 'values'), 'template-expression']),
      form('form', ['path', 'comma', token('support.function', `(?:${wordCharacter})+`)]),
    ],
  },
  branches: {
    patterns: rules(
      'comment',
      stretch(
        `(?:(${quotedText})|(${label}))${space}*(:)`,
        [{ patterns: rules('quoted') }, 'entity.name.tag.label', colon],
        '(?=[,)])',
        'template-expression',
      ),
      'template-expression',
    ),
  },
};

const grammar = {
  name: 'WIDL',
  scopeName: 'source.widl',
  fileTypes: ['widl'],
  patterns: rules('definition', 'template', 'import', 'expect', 'expression'),
  repository: { ...declarations, ...expressions, ...templates },
};

process.stdout.write(`${JSON.stringify(grammar, null, 2)}\n`);
