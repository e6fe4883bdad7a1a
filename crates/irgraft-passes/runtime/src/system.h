// The interface to the operating system. A function that fails returns a negative value, false or null.
#pragma once

#include "base.h"

// The leading bytes of `struct stat`, which contain the device and the inode number on every supported system.
struct file_identity {
  uint64_t words[2];
};

// A buffer that is at least as large as `struct stat` on every supported system.
struct file_status {
  struct file_identity identity;
  uint32_t words[60];
};

enum creation_mode { CREATE_TRUNCATING, CREATE_EXCLUSIVE, CREATE_APPENDING };

// The lowest number for a descriptor that the run time keeps open. Programs do not expect any to be open below it.
enum { FIRST_PRIVATE_DESCRIPTOR = 512 };

// Negated `errno` values of Linux.
enum { ERROR_INTERRUPTED = -4, ERROR_WOULD_BLOCK = -11, ERROR_EXISTS = -17 };

#if HAS_SYSTEM_CALLS
#include "system_linux.h"
#else
#include "system_libc.h"
#endif

// Writes all `size` bytes of `data` to `descriptor`.
NOINLINE bool write_all(int descriptor, const char *data, size_t size) {
  while (size) {
    intptr_t result = write_bytes(descriptor, data, size);
    if (result > 0) {
      data += result;
      size -= (size_t)result;
    } else if (!should_retry(result)) {
      return false;
    }
  }
  return true;
}

// Like `write_all`, but a closed pipe or a file size limit does not end the program with a signal.
NOINLINE bool write_without_signals(int descriptor, const char *data, size_t size) {
  uint64_t signal_mask = block_signals(WRITE_SIGNALS);
  bool is_written = write_all(descriptor, data, size);
  if (!is_written) discard_write_signal();
  restore_signals(signal_mask);
  return is_written;
}

#if HAS_POSIX
// Returns whether `descriptor` is open and refers to the file with `identity`.
NOINLINE bool is_same_file(int descriptor, const struct file_identity *identity) {
  struct file_status status;
  return get_file_status(descriptor, &status) && status.identity.words[0] == identity->words[0] &&
         status.identity.words[1] == identity->words[1];
}

// Returns a close-on-exec duplicate of `descriptor`, with a high number if the limit on descriptors allows it.
static int duplicate_privately(int descriptor) {
  int duplicate = -1;
  for (int minimum = FIRST_PRIVATE_DESCRIPTOR; minimum > 2 && duplicate < 0; minimum >>= 1)
    duplicate = duplicate_descriptor(descriptor, minimum);
  return duplicate;
}

// Returns the value of the environment variable whose name and `=` are `prefix`, or null.
static const char *get_variable(const char *prefix) {
  for (char **entry = get_environment(); entry && *entry; entry++) {
    const char *value = strip_prefix(*entry, prefix);
    if (value) return value;
  }
#if HAS_SYSTEM_CALLS
  // A program without a C library has no `environ`.
  enum { MAX_ENVIRONMENT_SIZE = 4 << 20 };
  char *entries = get_environment() ? NULL : allocate(MAX_ENVIRONMENT_SIZE + 1);
  if (entries) read_short_file("/proc/self/environ", entries, MAX_ENVIRONMENT_SIZE);
  for (const char *entry = entries; entry && *entry; entry = skip_string(entry)) {
    const char *value = strip_prefix(entry, prefix);
    if (value) return value;
  }
#endif
  return NULL;
}
#endif
