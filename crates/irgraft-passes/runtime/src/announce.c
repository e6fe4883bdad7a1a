// The run time of `announce`.

#include "error_stream.h"
#include "images.h"

enum { STANDARD_OUTPUT = 1 };

struct error_stream image;

#if HAS_NOTES
// Copies the standard error that another image has recorded, since the program may have replaced descriptor 2 since.
static bool copy_error_stream(const struct image_info *info, void *data) {
  (void)data;
  const struct error_stream *other = info->state;
  if (!other->is_identified) return false;
  image.identity.words[0] = other->identity.words[0];
  image.identity.words[1] = other->identity.words[1];
  image.is_identified = true;
  if (!other->is_path_only) retain_error_stream(&image, other->duplicate);
  return true;
}
#endif

#if HAS_POSIX
static void handle_fork(void) {
  PRESERVE_ERRNO;
  detach_error_stream(&image);
}

// The constructor, for `stream=stderr`.
void load(void) {
  if (image.is_identified) return;
  PRESERVE_ERRNO;
  visit_images(note_type, copy_error_stream, NULL);
  identify_error_stream(&image);
  retain_error_stream(&image, STANDARD_ERROR);
  register_fork_handler(handle_fork);
}

// The destructor, for `stream=stderr`.
void unload(void) {
  PRESERVE_ERRNO;
  release_error_stream(&image);
}
#endif

// Like any write of the program's, this raises SIGPIPE if descriptor 2 is a closed pipe.
void print_to_error(const char *text, size_t size) {
  PRESERVE_ERRNO;
  if (is_standard_error(&image))
    write_all(STANDARD_ERROR, text, size);
  else
    write_to_duplicate(&image, text, size);
}

void print_to_output(const char *text, size_t size) {
  PRESERVE_ERRNO;
  write_all(STANDARD_OUTPUT, text, size);
}

// On systems where `stdout` is not a variable, the importer defines it as null, which flushes all streams.
extern void *stdout;
int fflush(void *stream);
int *__errno_location(void);

// Flushes `stdout`. Unlike a write to the stream, this allocates no buffer and does not set its orientation.
void flush_output(void) {
  int saved_errno = *__errno_location();
  fflush(stdout);
  *__errno_location() = saved_errno;
}
