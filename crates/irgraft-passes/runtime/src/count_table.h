// Sorts, merges and formats the rows of `count-calls`.
#pragma once

#include "system.h"

// The key of a function is three consecutive strings: its name, its file if it is local, and a discriminator that
// distinguishes functions with equal names and files.
enum { KEY_STRING_COUNT = 3 };

struct row {
  uint64_t count;
  struct row *next;
  const char *key;
  // Whether another function has the same name, so that the row shows the file.
  bool is_ambiguous;
};

// Compares the first `string_count` strings of the keys of `left` and `right`.
NOINLINE int compare_keys(const struct row *left, const struct row *right, int string_count) {
  const char *left_byte = left->key, *right_byte = right->key;
  for (; *left_byte == *right_byte; left_byte++, right_byte++)
    if (!*left_byte && !--string_count) break;
  return *left_byte - *right_byte;
}

// Sorts the non-empty list `rows` by key, or first by descending count if `by_count`. Returns the first row.
NOINLINE struct row *sort_rows(struct row *rows, bool by_count) {
  if (!rows->next) return rows;
  struct row *left = NULL, *right = NULL;
  while (rows) {
    struct row *row = rows;
    rows = row->next;
    row->next = left;
    left = right;
    right = row;
  }
  left = sort_rows(left, by_count);
  right = sort_rows(right, by_count);
  struct row **tail = &rows;
  while (left) {
    bool is_left_first = by_count && left->count != right->count ? left->count > right->count
                                                                 : compare_keys(left, right, KEY_STRING_COUNT) < 0;
    struct row *first = is_left_first ? left : right;
    right = is_left_first ? right : left;
    *tail = first;
    tail = &first->next;
    left = first->next;
  }
  *tail = right;
  return rows;
}

// Merges the rows of the non-empty list `rows` that have equal keys, and returns them in the order of the table.
static struct row *merge_rows(struct row *rows) {
  rows = sort_rows(rows, false);
  for (struct row *row = rows, *next; (next = row->next);) {
    if (compare_keys(row, next, KEY_STRING_COUNT) == 0) {
      row->count += next->count;
      row->next = next->next;
      continue;
    }
    if (compare_keys(row, next, 1) == 0) row->is_ambiguous = next->is_ambiguous = true;
    row = next;
  }
  return sort_rows(rows, true);
}

// Returns the table of the sorted `rows`, whose keys have `key_size` bytes in all, and stores its length in `*length`.
static const char *format_table(const struct row *rows, size_t row_count, size_t key_size, size_t *length) {
  enum { COUNT_WIDTH = 12, MAX_ROW_OVERHEAD = MAX_DECIMAL_LENGTH + 8 };
  char *table = allocate((row_count + 1) * MAX_ROW_OVERHEAD + key_size);
  if (!table) return NULL;
  char *output = append_string(table, "       calls  function\n");
  for (const struct row *row = rows; row && row->count; row = row->next) {
    output = append_string(append_string(append_decimal(output, row->count, COUNT_WIDTH), "  "), row->key);
    const char *file = skip_string(row->key);
    if (row->is_ambiguous && *file) output = append_string(append_string(append_string(output, "  ("), file), ")");
    *output++ = '\n';
  }
  *length = (size_t)(output - table);
  return table;
}
