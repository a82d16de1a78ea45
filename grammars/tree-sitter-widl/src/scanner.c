// Scans words, names and line ends as internal/syntax/scanner does. Each needs a look at what follows it.

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

#include <string.h>

#include "characters.h"

enum Token {
  DECLARATION_END,
  LINE_BREAK, // one that ends nothing
  UNFINISHED, // stands for what a declaration still lacks when the next definition begins
  DEFINED_NAME,
  NAME,
  NAMESPACE,
  DOLLAR,
  WORD,
  EPSILON,
  OR,
  INTERLEAVE,
  LOCK,
  IMPORT,
  EXPECT,
  INNER_NAMESPACE, // a part of a reference between its first and its last
  LITERAL_NUMBER,
  CONSTANT,
  LABEL_START, // a label up to its first colon
  LABEL_REST,
  FIRST_FORM, // the keywords of forms follow in turn
};

static const char *const forms[] = {"if", "case", "each", "pick", "list", "join", "form"};

typedef struct {
  bool cutting_short; // between the first UNFINISHED of a declaration and its end
  bool in_template;   // from a declaration's inputs or its first form to its end
} Scanner;

// The start of a word, which is enough to know a keyword or a number by. A run of digits is kept as one 0.
typedef struct {
  int32_t start[sizeof "interleave"];
  size_t length;
  bool is_name;
} Word;

static bool emit(TSLexer *lexer, enum Token token) {
  lexer->result_symbol = token;
  return true;
}

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static int32_t next_after_blanks(TSLexer *lexer) {
  while (is_blank(lexer->lookahead)) advance(lexer);
  return lexer->lookahead;
}

static void add_to_word(Word *word, int32_t c) {
  word->is_name = word->length == 0 ? starts_name(c) : word->is_name && continues_name(c);
  if (word->length < sizeof word->start / sizeof *word->start) word->start[word->length] = c;
  word->length++;
}

// Takes characters for as long as they fit, up to an arrow, and ends the token there.
static void read_word(TSLexer *lexer, Word *word, bool (*fits)(int32_t)) {
  for (lexer->mark_end(lexer); !lexer->eof(lexer) && fits(lexer->lookahead); lexer->mark_end(lexer)) {
    int32_t c = lexer->lookahead;
    advance(lexer);
    if (c == '-' && lexer->lookahead == '>') return;
    if (!is_digit(c) || !is_digit(lexer->lookahead)) add_to_word(word, is_digit(c) ? '0' : c);
  }
}

static bool spells(const Word *word, const char *keyword, bool any_case) {
  if (word->length != strlen(keyword)) return false;
  for (size_t i = 0; i < word->length; i++) {
    if ((any_case ? fold_case(word->start[i]) : word->start[i]) != keyword[i]) return false;
  }
  return true;
}

static bool is_number(const Word *word) {
  char shape[sizeof "-0.0e-0"] = {0};
  if (word->length >= sizeof shape) return false;
  for (size_t i = 0; i < word->length; i++) {
    int32_t c = fold_case(word->start[i]);
    shape[i] = c == '+' ? '-' : c > 0 && c < 0x80 ? (char)c : '?';
  }
  const char *rest = shape + (*shape == '-');
  rest += strncmp(rest, "0.", 2) == 0 ? 2 : *rest == '.';
  return strcmp(rest, "0") == 0 || strcmp(rest, "0e0") == 0 || strcmp(rest, "0e-0") == 0;
}

// Gives the token of a form's keyword, or WORD.
static enum Token form_named(const Word *word) {
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    if (spells(word, forms[i], true)) return FIRST_FORM + i;
  }
  return WORD;
}

// Gives the first character of the next token, past line ends and comments.
static int32_t next_token_start(TSLexer *lexer) {
  for (bool in_comment = false; !lexer->eof(lexer); advance(lexer)) {
    int32_t c = lexer->lookahead;
    in_comment = c == '#' || (in_comment && !ends_line(c));
    if (!in_comment && !is_blank(c) && !ends_line(c)) return c;
  }
  return 0;
}

static void skip_quoted(TSLexer *lexer) {
  for (bool escaped = false; !lexer->eof(lexer) && !ends_line(lexer->lookahead);) {
    int32_t c = lexer->lookahead;
    advance(lexer);
    if (c == '"' && !escaped) return;
    escaped = c == '\\' && !escaped;
  }
}

// Tells a template's inputs from the head of a form by the = after them.
static bool inputs_follow(TSLexer *lexer) {
  for (size_t depth = 0;;) {
    int32_t c = next_token_start(lexer);
    if (c == 0 || c == '(' || c == '=') return false;
    advance(lexer);
    if (c == '"') skip_quoted(lexer);
    if (c == '[') depth++;
    if (c == ']' && --depth == 0) return next_after_blanks(lexer) == '=';
    while (continues_word(c) && !lexer->eof(lexer) && continues_word(lexer->lookahead)) advance(lexer);
  }
}

// Reads ahead only: the token has ended already.
static bool definition_follows(TSLexer *lexer) {
  bool indented = is_blank(lexer->lookahead);
  if (!starts_name(next_after_blanks(lexer))) return false;
  Word name = {0};
  for (; continues_name(lexer->lookahead); advance(lexer)) add_to_word(&name, lexer->lookahead);
  if (lexer->lookahead != '[') return next_after_blanks(lexer) == '=';
  return (!indented && form_named(&name) == WORD) || inputs_follow(lexer);
}

// Every token counts as valid while the parser recovers from an error.
static bool is_recovering(const bool *valid) { return valid[DECLARATION_END] && valid[DEFINED_NAME]; }

static bool scan_line_end(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  bool after_return = lexer->lookahead == '\r';
  if (!lexer->eof(lexer)) advance(lexer);
  if (after_return && lexer->lookahead == '\n') advance(lexer);
  lexer->mark_end(lexer);
  bool recovering = is_recovering(valid);
  if (!recovering && valid[DECLARATION_END]) return emit(lexer, DECLARATION_END);
  if (!recovering && valid[DEFINED_NAME]) return emit(lexer, LINE_BREAK);
  // Even where UNFINISHED is not valid, it leads the recovery to the nearest open bracket.
  scanner->cutting_short = lexer->eof(lexer) || definition_follows(lexer);
  return emit(lexer, scanner->cutting_short ? UNFINISHED : recovering ? DECLARATION_END : LINE_BREAK);
}

static bool continues_label(int32_t c) { return c != ':' && continues_word(c); }

static bool scan_label_start(TSLexer *lexer) {
  if (!continues_word(lexer->lookahead)) return false;
  Word label = {0};
  advance(lexer);
  read_word(lexer, &label, continues_label);
  return emit(lexer, LABEL_START);
}

// A label goes on past its first colon if the word ends in another, or if one follows the word: both 10:30: and 10:30 :.
static bool scan_label_rest(TSLexer *lexer) {
  bool ends_in_colon = false;
  advance(lexer);
  if (lexer->eof(lexer) || !continues_word(lexer->lookahead)) return false;
  for (; !lexer->eof(lexer) && continues_word(lexer->lookahead); advance(lexer)) {
    ends_in_colon = lexer->lookahead == ':';
    lexer->mark_end(lexer);
  }
  if (!ends_in_colon) lexer->mark_end(lexer);
  return (ends_in_colon || next_after_blanks(lexer) == ':') && emit(lexer, LABEL_REST);
}

static bool scan_name(const Scanner *scanner, TSLexer *lexer, const bool *valid) {
  if (!starts_name(lexer->lookahead)) return false;
  Word name = {0};
  read_word(lexer, &name, continues_name);
  if ((valid[NAMESPACE] || (valid[INNER_NAMESPACE] && scanner->in_template)) && lexer->lookahead == '.') {
    advance(lexer);
    return emit(lexer, !starts_name(lexer->lookahead) ? NAME : valid[NAMESPACE] ? NAMESPACE : INNER_NAMESPACE);
  }
  // Of all the places for a qualified name, only an opening brace may be left unfinished.
  bool may_be_key = valid[NAMESPACE] && valid[UNFINISHED] &&
                    (spells(&name, "other", false) || spells(&name, "perms", false) || spells(&name, "shuffles", false));
  return (!may_be_key || next_token_start(lexer) == '}') && emit(lexer, NAME);
}

// Gives WORD unless the word is a number or a constant. Where an expression could stand, it must also stand alone.
static enum Token classify_value(TSLexer *lexer, const Word *word, const bool *valid) {
  bool is_constant = spells(word, "true", false) || spells(word, "false", false) || spells(word, "null", false);
  if (!is_constant && !is_number(word)) return WORD;
  if (valid[WORD] && next_token_start(lexer) != ',' && lexer->lookahead != ']') return WORD;
  return is_constant ? CONSTANT : LITERAL_NUMBER;
}

static enum Token classify(Scanner *scanner, TSLexer *lexer, const Word *word, const bool *valid) {
  if (lexer->lookahead == '[' && word->is_name) {
    enum Token form = form_named(word);
    scanner->in_template = true;
    return valid[DEFINED_NAME] && (form == WORD || inputs_follow(lexer)) ? DEFINED_NAME : form;
  }
  if (lexer->lookahead == '(' || lexer->lookahead == '{') {
    if (spells(word, "or", true)) return OR;
    if (spells(word, "interleave", true)) return INTERLEAVE;
    if (spells(word, "lock", true)) return LOCK;
  }
  int32_t next = next_after_blanks(lexer);
  if (valid[DEFINED_NAME] && word->is_name && next == '=') return DEFINED_NAME;
  if (valid[IMPORT] && spells(word, "import", false) && next == '"') return IMPORT;
  if (valid[EXPECT] && spells(word, "expect", false) && next == '$') {
    advance(lexer);
    if (starts_name(lexer->lookahead)) return EXPECT;
  }
  if (valid[EPSILON] && (spells(word, "eps", false) || (word->length == 1 && word->start[0] == GREEK_EPSILON))) return EPSILON;
  return valid[CONSTANT] && !is_recovering(valid) ? classify_value(lexer, word, valid) : WORD;
}

static bool scan_word(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  Word word = {0};
  if (lexer->lookahead == '$') {
    advance(lexer);
    lexer->mark_end(lexer);
    if (starts_name(lexer->lookahead)) return emit(lexer, DOLLAR);
    word.start[word.length++] = '$';
  }
  read_word(lexer, &word, continues_word);
  return word.length > 0 && emit(lexer, classify(scanner, lexer, &word, valid));
}

static bool scan(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  if (scanner->cutting_short) {
    scanner->cutting_short = valid[UNFINISHED] && !valid[DECLARATION_END];
    return emit(lexer, scanner->cutting_short ? UNFINISHED : DECLARATION_END);
  }
  if (valid[LABEL_REST] && !is_recovering(valid) && lexer->lookahead == ':') return scan_label_rest(lexer);
  while (is_blank(lexer->lookahead)) lexer->advance(lexer, true);
  if (lexer->eof(lexer) && valid[DEFINED_NAME]) return false;
  if (lexer->eof(lexer) || ends_line(lexer->lookahead)) return scan_line_end(scanner, lexer, valid);
  if (lexer->lookahead == '#') return false;
  if (valid[WORD] || valid[CONSTANT] || (valid[DOLLAR] && lexer->lookahead == '$')) return scan_word(scanner, lexer, valid);
  if (valid[LABEL_START]) return scan_label_start(lexer);
  return valid[NAME] && scan_name(scanner, lexer, valid);
}

bool tree_sitter_widl_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  if (!scan(scanner, lexer, valid)) return false;
  scanner->in_template = scanner->in_template && lexer->result_symbol != DECLARATION_END;
  return true;
}

void *tree_sitter_widl_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_widl_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_widl_external_scanner_serialize(void *payload, char *buffer) {
  memcpy(buffer, payload, sizeof(Scanner));
  return sizeof(Scanner);
}

void tree_sitter_widl_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  *(Scanner *)payload = (Scanner){0};
  if (length == sizeof(Scanner)) memcpy(payload, buffer, length);
}
