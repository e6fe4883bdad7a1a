// Definitions that the whole run time shares.
//
// Each `.c` file of this directory is one library, and includes the headers that it uses. `cargo xtask runtime`
// compiles each library to `../ir/FAMILY/LIBRARY.ll`, and a pass imports it with `irgraft.LIBRARY.` before every name.
//
// The code must not need an intrinsic or a compiler support function, so it copies no struct by assignment. It calls no
// string function of the C library either: a program may define its own, which may be instrumented.
//
// The target family sets these macros to 0 or 1:
//   HAS_SYSTEM_CALLS  The code makes raw Linux system calls, and needs no C library.
//   HAS_NOTES         `dl_iterate_phdr` lists the ELF images of the process.
//   HAS_POSIX         The system has `fork`, `mmap` and `fcntl`.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Marks a function that instrumented code calls on every event. All others are imported as `optnone`, which makes them
// cheap to compile.
#define HOT __attribute__((hot, noinline))
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE static __attribute__((noinline))
#define WEAK __attribute__((weak))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// Marks a function that calls the C library, and may be reached from a `_start` whose stack is misaligned.
#if defined(__x86_64__)
#define REALIGN_STACK __attribute__((force_align_arg_pointer, noinline))
#else
#define REALIGN_STACK __attribute__((noinline))
#endif

// Returns whether a weak symbol is defined. The volatile copy keeps the comparison from becoming a constant expression,
// which later LLVM versions do not have.
#define IS_DEFINED(symbol) is_not_null((const void *)&(symbol))
INLINE bool is_not_null(const void *volatile address) { return address; }

// Returns the rest of `text` after `prefix`, or null if `text` does not start with `prefix`.
NOINLINE const char *strip_prefix(const char *text, const char *prefix) {
  for (; *prefix; text++, prefix++)
    if (*text != *prefix) return NULL;
  return text;
}

// Returns the address after the terminator of `text`.
NOINLINE const char *skip_string(const char *text) {
  while (*text++) {}
  return text;
}

// Returns the value of the decimal digits at the start of `text`.
NOINLINE uint64_t parse_decimal(const char *text) {
  uint64_t value = 0;
  for (; *text >= '0' && *text <= '9'; text++) value = value * 10 + (uint64_t)(*text - '0');
  return value;
}

// Copies `text` and its terminator to `output`, and returns the address of the copied terminator.
NOINLINE char *append_string(char *output, const char *text) {
  while ((*output = *text++)) output++;
  return output;
}

enum { MAX_DECIMAL_LENGTH = 20 };

// Writes `value` to `output`, right-aligned in at least `width` columns and terminated. Returns the terminator's address.
NOINLINE char *append_decimal(char *output, uint64_t value, ptrdiff_t width) {
  if (value >= 10)
    output = append_decimal(output, value / 10, width - 1);
  else
    for (; width > 1; width--) *output++ = ' ';
  *output++ = (char)('0' + value % 10);
  *output = 0;
  return output;
}
