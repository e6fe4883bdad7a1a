// Writes to the standard error that the program started with.
//
// A program may close descriptor 2 and reuse it for its data, so each write first checks the identity of the file.
#pragma once

#include "system.h"

enum { STANDARD_ERROR = 2 };

#if HAS_POSIX
struct error_stream {
  struct file_identity identity;
  // A private descriptor of the file, or 0.
  int duplicate;
  // Whether `identity` is set. It is zero if the program started without a standard error.
  bool is_identified;
  // Whether `duplicate` was opened with `O_PATH`, and must be reopened for writing.
  bool is_path_only;
};

// Records the current standard error in `stream`, unless one is recorded already.
static void identify_error_stream(struct error_stream *stream) {
  struct file_status status;
  if (!stream->is_identified && get_file_status(STANDARD_ERROR, &status)) {
    stream->identity.words[0] = status.identity.words[0];
    stream->identity.words[1] = status.identity.words[1];
  }
  stream->is_identified = true;
}

// Keeps `stream` writable after the program closes or replaces `descriptor`.
static void retain_error_stream(struct error_stream *stream, int descriptor) {
  if (stream->duplicate > 0 || !is_same_file(descriptor, &stream->identity)) return;
  stream->duplicate = duplicate_privately(descriptor);
}

NOINLINE bool has_duplicate(const struct error_stream *stream) {
  return stream->duplicate > 0 && is_same_file(stream->duplicate, &stream->identity);
}

NOINLINE void release_error_stream(struct error_stream *stream) {
  if (has_duplicate(stream)) close_file(stream->duplicate);
  stream->duplicate = 0;
  stream->is_path_only = false;
}

// Stops the duplicate in a forked child from keeping a pipe open. The child may be a daemon that closes its standard
// error, and whose caller waits for the end of that pipe.
static void detach_error_stream(struct error_stream *stream) {
#if HAS_SYSTEM_CALLS
  struct file_status status;
  if (stream->is_path_only || !has_duplicate(stream)) return;
  if (!get_file_status(stream->duplicate, &status) || !is_pipe_or_socket(&status)) return;
  int handle = reopen_descriptor(stream->duplicate, O_PATH);
  stream->is_path_only = SYSTEM_CALL(SYS_DUP3, handle, stream->duplicate, O_CLOEXEC) >= 0;
  close_file(handle);
  if (stream->is_path_only) return;
#endif
  release_error_stream(stream);
}

// Writes `size` bytes of `data` to the private descriptor of `stream`, if it has one.
static void write_to_duplicate(const struct error_stream *stream, const char *data, size_t size) {
  if (!has_duplicate(stream)) return;
  int descriptor = stream->duplicate;
#if HAS_SYSTEM_CALLS
  if (stream->is_path_only) descriptor = reopen_descriptor(descriptor, O_WRONLY | O_NONBLOCK);
#endif
  write_without_signals(descriptor, data, size);
  if (stream->is_path_only) close_file(descriptor);
}

// Returns whether descriptor 2 is the file of `stream`, as it is before the first constructor.
static bool is_standard_error(const struct error_stream *stream) {
  return !stream->is_identified || is_same_file(STANDARD_ERROR, &stream->identity);
}
#else
struct error_stream {
  bool unused;
};

#define identify_error_stream(stream) ((void)(stream))
#define retain_error_stream(stream, descriptor) ((void)(stream))
#define release_error_stream(stream) ((void)(stream))
#define detach_error_stream(stream) ((void)(stream))
#define write_to_duplicate(stream, data, size) ((void)(stream))
#define is_standard_error(stream) ((void)(stream), true)
#endif

// Writes `size` bytes of `data` to `stream`. A failure does not affect the program.
NOINLINE void write_error(const struct error_stream *stream, const char *data, size_t size) {
  if (is_standard_error(stream))
    write_without_signals(STANDARD_ERROR, data, size);
  else
    write_to_duplicate(stream, data, size);
}
