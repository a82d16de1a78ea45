// WIDL reserves no word, so src/scanner.c decides what each word is from what follows it.

const decimal = String.raw`([0-9]*\.)?[0-9]+([eE][-+]?[0-9]+)?`;

const commaSeparated = (item) => seq(item, repeat(seq(',', item)));

const list = ($, open, item, close) =>
  seq(open, choice(seq(commaSeparated(item), optional(','), choice(close, $.unfinished)), $.unfinished));

const parenthesized = ($) => seq('(', choice(seq($._expression, choice(')', $.unfinished)), $.unfinished));

const weighted = ($, ...between) => seq(choice('->', '→'), ...between, choice(repeat1($.number), $.unfinished));

const weightFunction = ($, name) => optional(alias(choice('uniform', name), $.function));

const operator = ($, keyword, ...symbols) => alias(choice(keyword, ...symbols), $.operator);

export default grammar({
  name: 'widl',

  // In the order of enum Token in src/scanner.c.
  externals: ($) => [
    $._declaration_end,
    $._line_break,
    $.unfinished,
    $._defined_name,
    $._name,
    $.namespace,
    $._dollar,
    $.word,
    $.epsilon,
    $._or,
    $._interleave,
    $._lock,
    $._import,
    $._expect,
  ],

  extras: ($) => [/[\t\v\f \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]/, $._line_break, $.comment],

  rules: {
    source_file: ($) =>
      repeat(seq(choice($.definition, $.import, $.expectation, $.unnamed_expression), $._declaration_end)),

    definition: ($) =>
      seq(
        field('name', alias($._defined_name, $.name)),
        '=',
        field('body', choice($._expression, $.distribution, $.unfinished)),
      ),

    import: ($) =>
      seq(alias($._import, 'import'), field('path', $.quoted), optional(seq('as', field('alias', alias($._name, $.namespace))))),

    expectation: ($) =>
      seq(alias($._expect, 'expect'), field('target', $.reference), field('verb', $.verb), field('sentence', $.quoted)),

    verb: () => choice('accepts', 'rejects', 'best'),

    unnamed_expression: ($) => $._expression,

    _expression: ($) => choice($._term, $.sequence),

    sequence: ($) => seq($._term, repeat1(seq(optional('·'), $._term))),

    _term: ($) => choice($.word, $.quoted, $.unclosed_quote, $.epsilon, $.reference, $.group, $.or, $.interleave, $.lock),

    reference: ($) => seq(alias($._dollar, '$'), $._qualified_name),

    _qualified_name: ($) => seq(optional(seq($.namespace, '.')), alias($._name, $.name)),

    group: parenthesized,

    lock: ($) => seq(operator($, $._lock, '×'), choice(parenthesized($), $.unfinished)),

    or: ($) =>
      seq(operator($, $._or, '∨'), optional($._subscript), choice(alias($._choices, $.arguments), $.unfinished)),

    interleave: ($) =>
      seq(operator($, $._interleave, '||', '‖', '∥'), optional($._subscript), choice($.arguments, $.unfinished)),

    _choices: ($) => list($, '(', choice($._expression, $.weighted), ')'),

    arguments: ($) => list($, '(', $._expression, ')'),

    weighted: ($) => seq($._expression, weighted($)),

    _subscript: ($) => choice($.distribution, $.distribution_reference),

    distribution_reference: ($) => seq('{', $._qualified_name, choice('}', $.unfinished)),

    distribution: ($) => list($, '{', $.entry, '}'),

    entry: ($) =>
      choice(
        seq(repeat1($.index), weighted($)),
        seq(optional('other'), 'perms', weighted($, weightFunction($, 'exp_mov_pen'))),
        seq('shuffles', weighted($, weightFunction($, 'proportional'))),
      ),

    index: () => /[0-9]+/,

    number: () => new RegExp(`${decimal}(%|/${decimal})?`),

    quoted: () => /"([^"\\\r\n]|\\[^\r\n])*"/,

    unclosed_quote: () => /"([^"\\\r\n]|\\[^\r\n])*\\?/,

    comment: () => /#[^\r\n]*/,
  },
});
