// WIDL reserves no word, so src/scanner.c decides what each word is from what follows it.

const decimal = String.raw`([0-9]*\.)?[0-9]+([eE][-+]?[0-9]+)?`;

const commaSeparated = (item) => seq(item, repeat(seq(',', item)));

const list = ($, open, item, close) =>
  seq(open, choice(seq(commaSeparated(item), optional(','), choice(close, $.unfinished)), $.unfinished));

const parenthesized = ($) => seq('(', choice(seq($._expression, choice(')', $.unfinished)), $.unfinished));

const weighted = ($, ...between) => seq(choice('->', '→'), ...between, choice(repeat1($.number), $.unfinished));

const weightFunction = ($, name) => optional(alias(choice('uniform', name), $.function));

const operator = ($, keyword, ...symbols) => alias(choice(keyword, ...symbols), $.operator);

// A sequence that may be left unfinished before any of its parts.
const unfinishable = ($, first, ...rest) => choice(rest.length > 0 ? seq(first, unfinishable($, ...rest)) : first, $.unfinished);

const key = ($) => alias($._name, $.key);

const head = ($, ...parts) => seq('[', unfinishable($, ...parts, choice(']', seq(',', unfinishable($, ']')))));

const form = ($, keyword, squares, body = $.arguments) => seq(operator($, keyword), alias(squares, $.head), unfinishable($, body));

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
    $._inner_namespace,
    $._literal_number,
    $.constant,
    $._label_start,
    $._label_rest,
    $._if,
    $._case,
    $._each,
    $._pick,
    $._list,
    $._join,
    $._form,
  ],

  extras: ($) => [/[\t\v\f \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]/, $._line_break, $.comment],

  rules: {
    source_file: ($) =>
      repeat(seq(choice($.definition, $.import, $.expectation, $.unnamed_expression), $._declaration_end)),

    definition: ($) =>
      seq(
        field('name', alias($._defined_name, $.name)),
        choice($._body, seq(field('inputs', $.inputs), unfinishable($, $._body))),
      ),

    _body: ($) => seq('=', field('body', choice($._expression, $.distribution, $.unfinished))),

    import: ($) =>
      seq(alias($._import, 'import'), field('path', $.quoted), optional(seq('as', field('alias', alias($._name, $.namespace))))),

    expectation: ($) =>
      seq(
        alias($._expect, 'expect'),
        field('target', choice($.reference, $.use)),
        field('verb', $.verb),
        field('sentence', $.quoted),
      ),

    verb: () => choice('accepts', 'rejects', 'best', 'says'),

    unnamed_expression: ($) => $._expression,

    _expression: ($) => choice($._term, $.sequence),

    sequence: ($) => seq($._term, repeat1(seq(optional('·'), $._term))),

    _term: ($) =>
      choice($.word, $.quoted, $.unclosed_quote, $.epsilon, $.reference, $.group, $.or, $.interleave, $.lock, $._template_term),

    reference: ($) => seq(alias($._dollar, '$'), choice($._qualified_name, $._path)),

    _path: ($) => seq($.namespace, '.', repeat1(seq(alias($._inner_namespace, $.namespace), '.')), alias($._name, $.name)),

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

    _template_term: ($) => choice($.use, $.if, $.case, $.each, $.pick, $.list, $.join, $.form),

    inputs: ($) => list($, '[', $.field, ']'),

    field: ($) => seq(key($), optional('?'), unfinishable($, ':', choice($._value, $.quoted, $.unclosed_quote))),

    // Texts are left out, since in an argument they are read as expressions.
    _value: ($) => choice(alias($._literal_number, $.number), $.constant, $.items, $.record),

    items: ($) => choice(seq('[', ']'), list($, '[', choice($._value, $.quoted, $.unclosed_quote), ']')),

    record: ($) => choice(seq('{', '}'), list($, '{', $.field, '}')),

    use: ($) => seq($.reference, $.bindings),

    bindings: ($) => list($, '[', choice($.binding, $.reference), ']'),

    binding: ($) => seq(key($), unfinishable($, ':', choice($._value, $._expression))),

    if: ($) => form($, $._if, $._reference_head),

    case: ($) => form($, $._case, $._reference_head, $.branches),

    each: ($) => form($, $._each, $._each_head),

    pick: ($) => form($, $._pick, $._pick_head),

    list: ($) => form($, $._list, $._list_head, choice($.arguments, seq($._subscript, unfinishable($, $.arguments)))),

    join: ($) => form($, $._join, $._join_head),

    form: ($) => form($, $._form, $._form_head),

    _reference_head: ($) => head($, $.reference),

    _each_head: ($) => head($, key($), ':', $.reference),

    _pick_head: ($) => head($, commaSeparated(key($)), ':', $._expression),

    _list_head: ($) => head($, seq($._expression, repeat(seq(',', $.field)))),

    _join_head: ($) => head($, choice($.quoted, $.unclosed_quote)),

    _form_head: ($) => head($, choice(alias($.word, $.function), $.reference)),

    branches: ($) => list($, '(', $.branch, ')'),

    branch: ($) => seq(choice($.label, $.quoted, $.unclosed_quote), unfinishable($, ':', $._expression)),

    label: ($) => seq($._label_start, optional($._label_rest)),

    index: () => /[0-9]+/,

    number: () => new RegExp(`${decimal}(%|/${decimal})?`),

    quoted: () => /"([^"\\\r\n]|\\[^\r\n])*"/,

    unclosed_quote: () => /"([^"\\\r\n]|\\[^\r\n])*\\?/,

    comment: () => /#[^\r\n]*/,
  },
});
