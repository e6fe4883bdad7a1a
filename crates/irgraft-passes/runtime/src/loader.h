// Decides whether the loader has finished, before any constructor of the run time has run.
//
// Until then the C library and thread-local storage do not work. Instrumented code does run that early: ifunc resolvers
// with all that they call, and a static program's own `memcpy`. A constructor is the usual proof that the loader has
// finished, but a program with its own `_start` runs none, and a library's may call the executable first.
#pragma once

#include "images.h"
#include "system.h"

#if HAS_SYSTEM_CALLS
// The leading fields of `Elf64_Ehdr`.
struct elf_header {
  uint64_t unused[4], header_offset, more_unused[2];
  uint16_t header_count;
};

extern char __libc_start_main[] WEAK, __libc_init[] WEAK;
extern char __ehdr_start[] WEAK __attribute__((visibility("hidden")));

enum { PROBE_GLIBC, PROBE_BIONIC, PROBE_ENVIRONMENT, PROBE_ELF_HEADER, PROBE_COUNT };

// Each is the address of a weak symbol plus 1, which distinguishes an undefined symbol (1) from a pending relocation (0).
static char *volatile probes[PROBE_COUNT] = {__libc_start_main + 1, __libc_init + 1, (char *)&__environ + 1,
                                             __ehdr_start + 1};

static bool has_interpreter(const struct elf_header *file) {
  enum { PT_INTERP = 3 };
  const struct program_header *headers = (const void *)((const char *)file + file->header_offset);
  for (size_t index = 0; index < file->header_count; index++)
    if (headers[index].type == PT_INTERP) return true;
  return false;
}

static bool has_loader_finished(void) {
  if ((uintptr_t)probes[PROBE_GLIBC] == 1 && (uintptr_t)probes[PROBE_BIONIC] == 1) return true;
  // A shared C library sets `environ` after all relocations, whereas a static one sets it first. The executable's
  // relative relocations precede that of `environ`.
  char *environment = probes[PROBE_ENVIRONMENT], *file = probes[PROBE_ELF_HEADER];
  return (uintptr_t)environment > 1 && (uintptr_t)file > 1 && *(char ***)(environment - 1) &&
         has_interpreter((const struct elf_header *)(file - 1));
}

static bool has_thread_pointer(void) { return get_thread_pointer(); }
#else
static bool has_loader_finished(void) { return false; }

static bool has_thread_pointer(void) { return true; }
#endif
