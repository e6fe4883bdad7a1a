// Finds a library's state in each image of the process. An image is an executable or a shared library.
//
// On ELF, a note in the program headers points to the state. A shared symbol would not suffice, since `dlopen`,
// `-Bsymbolic` and version scripts each give an image its own copy. Elsewhere the state is a weak symbol, and there is
// one image as far as the loader merges that symbol.
#pragma once

#include "base.h"

struct image_info {
  // The variable that the image's note points to.
  void *state;
  // The path of a shared library, or null for the executable.
  const char *library_path;
};

// Returns true to end the iteration.
typedef bool image_visitor(const struct image_info *info, void *data);

#if HAS_NOTES
// The type of this library's note. The importer defines it.
extern const uint32_t note_type;

// `Elf32_Phdr` or `Elf64_Phdr`.
struct program_header {
  uint32_t type;
  uintptr_t offset, address, physical_address, file_size, memory_size;
  uint32_t rest[2];
};

// The leading fields of `struct dl_phdr_info`.
struct loaded_image {
  const char *base, *path;
  const struct program_header *headers;
  uint16_t header_count;
};

struct note {
  uint32_t name_size, descriptor_size, type;
  char name[8];
  // The distance from the note to the state.
  int32_t state_offset;
};

struct image_iteration {
  image_visitor *visit;
  void *data;
  uint32_t note_type;
  bool is_past_executable;
};

// A program that is linked without these functions has one image.
int dl_iterate_phdr(int (*callback)(const struct loaded_image *, size_t, void *), void *data) WEAK;
void *dlopen(const char *path, int flags) WEAK;

// Returns the state that the note of `type` in `loaded` points to, or null.
static void *find_state(const struct loaded_image *loaded, uint32_t type) {
  enum { PT_NOTE = 4 };
  const struct program_header *header = loaded->headers;
  for (; header != loaded->headers + loaded->header_count; header++) {
    if (header->type != PT_NOTE) continue;
    for (uintptr_t offset = 0; offset + sizeof(struct note) <= header->memory_size;) {
      const struct note *note = (const struct note *)((uintptr_t)loaded->base + header->address + offset);
      if (note->type == type && note->name_size == sizeof note->name) return (char *)note + note->state_offset;
      offset += offsetof(struct note, name) + ((note->name_size + 3) & ~3u) + ((note->descriptor_size + 3) & ~3u);
    }
  }
  return NULL;
}

// The callback of `dl_iterate_phdr`, which lists the executable first.
static int visit_loaded_image(const struct loaded_image *loaded, size_t size, void *data) {
  (void)size;
  struct image_iteration *iteration = data;
  struct image_info info = {find_state(loaded, iteration->note_type), iteration->is_past_executable ? loaded->path : 0};
  iteration->is_past_executable = true;
  return info.state && iteration->visit(&info, iteration->data);
}

// Calls `visit` with `data` for each image that has a note of `type`.
NOINLINE void visit_images(uint32_t type, image_visitor *visit, void *data) {
  struct image_iteration iteration = {visit, data, type, false};
  if (IS_DEFINED(dl_iterate_phdr)) dl_iterate_phdr(visit_loaded_image, &iteration);
}

// Prevents the library at `path` from being unloaded. Its constructors must have begun, so that this runs no code.
static void keep_library_loaded(const char *path) {
  enum { RTLD_LAZY = 1 };
  if (path && IS_DEFINED(dlopen)) dlopen(path, RTLD_LAZY);
}

struct owner_search {
  void *owner;
  const char *library_path;
  // The offset in each state of its pointer to the owner.
  size_t owner_offset;
};

static bool check_owner(const struct image_info *info, void *data) {
  struct owner_search *search = data;
  if (info->library_path && *(void **)((char *)info->state + search->owner_offset) != info->state) return false;
  search->owner = info->state;
  search->library_path = info->library_path;
  return true;
}

// Chooses the image whose thread-local variables all images use, and stores its state in `*owner`, a field of `state`.
//
// The owner is the executable, or else a library that is its own owner, or else this image. A library stays loaded once
// another image uses it.
static void choose_owner(uint32_t type, void *state, void **owner) {
  struct owner_search search = {state, NULL, (size_t)((char *)owner - (char *)state)};
  visit_images(type, check_owner, &search);
  *owner = search.owner;
  keep_library_loaded(search.library_path);
}
#else
#define visit_images(type, visit, data) ((void)0)
#endif
