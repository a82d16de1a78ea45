// Scans words, names and line ends as parser/scan.go does. Each needs a look at what follows it.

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
};

typedef struct {
  bool cutting_short; // between the first UNFINISHED of a declaration and its end
} Scanner;

// The start of a word, which is enough to know a keyword by.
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

// Takes characters for as long as they fit, up to an arrow, and ends the token there.
static void read_word(TSLexer *lexer, Word *word, bool (*fits)(int32_t)) {
  for (lexer->mark_end(lexer); !lexer->eof(lexer) && fits(lexer->lookahead); lexer->mark_end(lexer)) {
    int32_t c = lexer->lookahead;
    advance(lexer);
    if (c == '-' && lexer->lookahead == '>') return;
    word->is_name = word->length == 0 ? starts_name(c) : word->is_name && continues_name(c);
    if (word->length < sizeof word->start / sizeof *word->start) word->start[word->length] = c;
    word->length++;
  }
}

static bool spells(const Word *word, const char *keyword, bool any_case) {
  if (word->length != strlen(keyword)) return false;
  for (size_t i = 0; i < word->length; i++) {
    if ((any_case ? fold_case(word->start[i]) : word->start[i]) != keyword[i]) return false;
  }
  return true;
}

static bool definition_follows(TSLexer *lexer) {
  if (!starts_name(next_after_blanks(lexer))) return false;
  while (continues_name(lexer->lookahead)) advance(lexer);
  return next_after_blanks(lexer) == '=';
}

static bool scan_line_end(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  bool after_return = lexer->lookahead == '\r';
  if (!lexer->eof(lexer)) advance(lexer);
  if (after_return && lexer->lookahead == '\n') advance(lexer);
  lexer->mark_end(lexer);
  // Every token counts as valid while the parser recovers from an error.
  bool recovering = valid[DECLARATION_END] && valid[DEFINED_NAME];
  if (!recovering && valid[DECLARATION_END]) return emit(lexer, DECLARATION_END);
  if (!recovering && valid[DEFINED_NAME]) return emit(lexer, LINE_BREAK);
  // Even where UNFINISHED is not valid, it leads the recovery to the nearest open bracket.
  scanner->cutting_short = lexer->eof(lexer) || definition_follows(lexer);
  return emit(lexer, scanner->cutting_short ? UNFINISHED : recovering ? DECLARATION_END : LINE_BREAK);
}

static bool brace_closes_next(TSLexer *lexer) {
  for (bool in_comment = false; !lexer->eof(lexer); advance(lexer)) {
    int32_t c = lexer->lookahead;
    in_comment = c == '#' || (in_comment && !ends_line(c));
    if (!in_comment && !is_blank(c) && !ends_line(c)) return c == '}';
  }
  return false;
}

static bool scan_name(TSLexer *lexer, const bool *valid) {
  if (!starts_name(lexer->lookahead)) return false;
  Word name = {0};
  read_word(lexer, &name, continues_name);
  if (valid[NAMESPACE] && lexer->lookahead == '.') {
    advance(lexer);
    return emit(lexer, starts_name(lexer->lookahead) ? NAMESPACE : NAME);
  }
  // Of all the places for a name, only an opening brace may be left unfinished.
  bool may_be_key = valid[UNFINISHED] &&
                    (spells(&name, "other", false) || spells(&name, "perms", false) || spells(&name, "shuffles", false));
  return (!may_be_key || brace_closes_next(lexer)) && emit(lexer, NAME);
}

static enum Token classify(TSLexer *lexer, const Word *word, const bool *valid) {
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
  return spells(word, "eps", false) || (word->length == 1 && word->start[0] == GREEK_EPSILON) ? EPSILON : WORD;
}

static bool scan_word(TSLexer *lexer, const bool *valid) {
  Word word = {0};
  if (lexer->lookahead == '$') {
    advance(lexer);
    lexer->mark_end(lexer);
    if (starts_name(lexer->lookahead)) return emit(lexer, DOLLAR);
    word.start[word.length++] = '$';
  }
  read_word(lexer, &word, continues_word);
  return word.length > 0 && emit(lexer, classify(lexer, &word, valid));
}

bool tree_sitter_widl_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  if (scanner->cutting_short) {
    scanner->cutting_short = valid[UNFINISHED] && !valid[DECLARATION_END];
    return emit(lexer, scanner->cutting_short ? UNFINISHED : DECLARATION_END);
  }
  while (is_blank(lexer->lookahead)) lexer->advance(lexer, true);
  if (lexer->eof(lexer) && valid[DEFINED_NAME]) return false;
  if (lexer->eof(lexer) || ends_line(lexer->lookahead)) return scan_line_end(scanner, lexer, valid);
  if (lexer->lookahead == '#') return false;
  if (valid[WORD] || valid[DOLLAR]) return scan_word(lexer, valid);
  return valid[NAME] && scan_name(lexer, valid);
}

void *tree_sitter_widl_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_widl_external_scanner_destroy(void *payload) { ts_free(payload); }

// The state is one bit, which the length carries.
unsigned tree_sitter_widl_external_scanner_serialize(void *payload, char *buffer) {
  buffer[0] = 1;
  return ((Scanner *)payload)->cutting_short;
}

void tree_sitter_widl_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  (void)buffer;
  ((Scanner *)payload)->cutting_short = length > 0;
}
