// Finds the state that a library has once in each process, and that outlives every image.
//
// The library's `image` variable must start with its pointer to that state.
#pragma once

#include "images.h"
#include "system.h"

struct process_search {
  void *process;
  // The path of the first library with a note, which is null if the executable has one.
  const char *library_path;
  bool has_image;
};

static bool check_process(const struct image_info *info, void *data) {
  struct process_search *search = data;
  if (!search->has_image) search->library_path = info->library_path;
  search->has_image = true;
  return (search->process = *(void **)info->state);
}

#if HAS_SYSTEM_CALLS
// A host without the run time may unload every image that has it, and load another later. So the address of the state
// is also recorded in the name of a mapping, which /proc/self/maps lists as " /memfd:NAMEADDRESS".

static void add_marker_mapping(const char *name, void *process) {
  enum { MFD_CLOEXEC = 1 };
  char full_name[64];
  append_decimal(append_string(full_name, name), (uintptr_t)process, 0);
  int descriptor = (int)SYSTEM_CALL(SYS_MEMFD_CREATE, full_name, MFD_CLOEXEC);
  map_memory(1, PROT_NONE, MAP_PRIVATE, descriptor, 0);
  close_file(descriptor);
}

static void *find_marker_mapping(const char *name) {
  char buffer[1024], line[160];
  size_t line_length = 0;
  void *process = NULL;
  int descriptor = open_file("/proc/self/maps", O_RDONLY);
  for (intptr_t size; !process && (size = SYSTEM_CALL(SYS_READ, descriptor, buffer, sizeof buffer)) > 0;) {
    for (const char *next = buffer; next != buffer + size && !process; next++) {
      if (*next != '\n') {
        // Only the path is kept, which starts at the first slash.
        if ((line_length || *next == '/') && line_length < sizeof line - 1) line[line_length++] = *next;
        continue;
      }
      line[line_length] = 0;
      line_length = 0;
      const char *rest = strip_prefix(line, "/memfd:");
      if (rest && (rest = strip_prefix(rest, name))) process = (void *)parse_decimal(rest);
    }
  }
  close_file(descriptor);
  return process;
}
#endif

// Returns the process's state, or else `size` zero bytes that become it. `name` is unique to the library.
static void *find_process_state(const char *name, size_t size) {
  struct process_search search;
  search.process = NULL;
  search.library_path = NULL;
  search.has_image = false;
  visit_images(note_type, check_process, &search);
  if (search.process) return search.process;
#if HAS_SYSTEM_CALLS
  if (!search.library_path) return allocate(size);
  void *process = find_marker_mapping(name);
  if (!process && (process = allocate(size))) add_marker_mapping(name, process);
  return process;
#else
  (void)name;
  return allocate(size);
#endif
}
