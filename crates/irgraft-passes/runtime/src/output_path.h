// Names the output file of a process.
//
// The pattern is made absolute at start-up, since the program may change its directory. `%p` in it expands to the
// process id. Without `%p`, a forked child appends `.PID`. A name with a process id never replaces an existing file,
// since ids are reused and survive `exec`: the id becomes `PID-2`, `PID-3` and so on.
#pragma once

#include "error_stream.h"

enum { MAX_PATH_LENGTH = HAS_POSIX ? 4096 : 512, MAX_NAME_ATTEMPTS = 10000 };

// The room for one more process id after `MAX_PATH_LENGTH` bytes.
enum { PATH_SLACK = 2 * MAX_DECIMAL_LENGTH + 8 };

struct output_path {
  // The pattern, which is empty if there is none.
  char pattern[MAX_PATH_LENGTH];
  // The last expansion of the pattern.
  char name[MAX_PATH_LENGTH + PATH_SLACK];
  // The length of the prefix of `pattern` that is the working directory, in which `%p` is not expanded.
  size_t directory_length;
  // The process that the pattern was resolved in. Any other is a forked child.
  uint32_t original_process_id;
  // Whether the pattern names a stream such as /dev/stderr, which is neither truncated nor given a suffix.
  bool is_device;
  bool is_too_long;
};

static bool is_absolute(const char *path) {
  return *path == '/' || (!HAS_POSIX && (*path == '\\' || path[1] == ':'));
}

// Sets the pattern of `path` to `pattern`, which must not be empty.
static void resolve_output_path(struct output_path *path, const char *pattern) {
  char *end = path->pattern;
  if (!is_absolute(pattern) && get_working_directory(end, MAX_PATH_LENGTH - 2)) {
    end = (char *)skip_string(end);
    end[-1] = '/';
  }
  path->directory_length = (size_t)(end - path->pattern);
  path->original_process_id = get_process_id();
  path->is_device = strip_prefix(pattern, "/dev/") && !strip_prefix(pattern, "/dev/shm/");
  path->is_too_long = skip_string(pattern) - pattern > path->pattern + MAX_PATH_LENGTH - end;
  append_string(end, path->is_too_long ? "..." : pattern);
}

NOINLINE char *append_process_id(char *output, uint32_t attempt) {
  output = append_decimal(output, get_process_id(), 0);
  return attempt > 1 ? append_decimal(append_string(output, "-"), attempt, 0) : output;
}

// Expands the pattern into `path->name`, and returns whether the name has a process id. An `attempt` above 0 forces one.
static bool expand_output_path(struct output_path *path, uint32_t attempt) {
  bool has_process_id = false;
  char *output = path->name;
  for (size_t index = 0; path->pattern[index] && !path->is_too_long; index++) {
    if (index >= path->directory_length && strip_prefix(path->pattern + index, "%p")) {
      output = append_process_id(output, attempt);
      has_process_id = true;
      index++;
    } else {
      *output++ = path->pattern[index];
    }
    path->is_too_long = output >= path->name + MAX_PATH_LENGTH;
  }
  *output = 0;
  if (has_process_id || path->is_device || path->is_too_long) return has_process_id;
  if (!attempt && get_process_id() == path->original_process_id) return false;
  append_process_id(append_string(output, "."), attempt);
  return true;
}

// Opens the file at `name`, which must not exist if `is_exclusive`. Returns `ERROR_EXISTS` to request another name.
typedef int file_opener(const char *name, bool is_exclusive);

// Opens the output file of this process with `open_name`, and leaves its name in `path->name`.
static int open_output_file(struct output_path *path, file_opener *open_name) {
  int descriptor = ERROR_EXISTS;
  for (uint32_t attempt = 0; descriptor == ERROR_EXISTS && attempt < MAX_NAME_ATTEMPTS; attempt++) {
    bool has_process_id = expand_output_path(path, attempt);
    descriptor = path->is_too_long ? -1 : open_name(path->name, has_process_id);
  }
  return descriptor;
}

NOINLINE void write_error_string(const struct error_stream *stream, const char *text) {
  write_error(stream, text, (size_t)(skip_string(text) - text - 1));
}

// Writes `problem`, the name of the file of `path` and `consequence` to `stream`.
static void report_file_error(const struct error_stream *stream, const char *problem, const struct output_path *path,
                              const char *consequence) {
  write_error_string(stream, problem);
  write_error_string(stream, path->name);
  write_error_string(stream, consequence);
}
