// The classes of characters that internal/syntax/scanner knows.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "name_table.h"

enum { GREEK_EPSILON = 0x3b5, LONG_S = 0x17f, KELVIN_SIGN = 0x212a };

static bool in_ranges(const int32_t (*ranges)[2], size_t count, int32_t c) {
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = (low + high) / 2;
    if (c < ranges[middle][0]) high = middle;
    else if (c > ranges[middle][1]) low = middle + 1;
    else return true;
  }
  return false;
}

static bool starts_name(int32_t c) { return in_ranges(name_starts, sizeof name_starts / sizeof *name_starts, c); }

static bool continues_name(int32_t c) { return in_ranges(name_parts, sizeof name_parts / sizeof *name_parts, c); }

static bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }

static bool ends_line(int32_t c) { return c == '\n' || c == '\r'; }

// White space within a line, and the byte-order mark.
static bool is_blank(int32_t c) {
  switch (c) {
  case '\t': case '\v': case '\f': case ' ': case 0x85: case 0xa0: case 0x1680:
  case 0x2028: case 0x2029: case 0x202f: case 0x205f: case 0x3000: case 0xfeff:
    return true;
  default:
    return c >= 0x2000 && c <= 0x200a;
  }
}

static bool continues_word(int32_t c) {
  switch (c) {
  case '(': case ')': case '{': case '}': case '[': case ']': case ',': case '=': case '"': case '|':
  case 0xb7: case 0xd7: case 0x2016: case 0x2192: case 0x2225: case 0x2228: // the signs of the thesis's notation
    return false;
  default:
    return !is_blank(c) && !ends_line(c);
  }
}

// Folds only what can match a keyword.
static int32_t fold_case(int32_t c) {
  if (c == LONG_S) return 's';
  if (c == KELVIN_SIGN) return 'k';
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}
