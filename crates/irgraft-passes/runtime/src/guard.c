// The reentrancy guard on ELF: while a thread runs a hook, it calls no other. All images share the guard, and it stays
// closed until the loader has finished.

#include "loader.h"

// One flag for the hooks of `inject`, and one for `announce`.
enum { FLAG_COUNT = 2 };

typedef volatile bool *flags_getter(void);

static _Thread_local bool thread_flags[FLAG_COUNT];
// The flags of a program without thread-local storage.
static bool global_flags[FLAG_COUNT];

static HOT volatile bool *get_thread_flags(void) { return thread_flags; }

static volatile bool *get_global_flags(void) { return global_flags; }

struct image {
  // Returns the flags that this image uses. It is null until the loader has finished.
  flags_getter *volatile get_flags;
  // Returns this image's own thread-local flags.
  flags_getter *get_own_flags;
  // The `struct image` whose flags this image uses, once its constructor has run.
  void *owner;
} image = {NULL, get_thread_flags, NULL};

// Enables hooks in an image whose constructor is still to run, since other constructors may call it.
static bool open_guard(const struct image_info *info, void *data) {
  (void)data;
  struct image *other = info->state;
  if (!other->get_flags) other->get_flags = other->get_own_flags;
  return false;
}

// The constructor.
REALIGN_STACK void load(void) {
  if (image.owner) return;
  if (!has_thread_pointer()) {
    image.get_flags = get_global_flags;
    return;
  }
  image.get_flags = get_thread_flags;
  visit_images(note_type, open_guard, NULL);
  choose_owner(note_type, &image, &image.owner);
  image.get_flags = ((struct image *)image.owner)->get_own_flags;
}

NOINLINE bool try_load(void) {
  if (!has_loader_finished()) return false;
  load();
  return true;
}

// Sets the flag at `index` and returns its address, for the caller to clear. Returns null if no hook may be called.
HOT volatile bool *enter(size_t index) {
  if (UNLIKELY(!image.get_flags) && !try_load()) return NULL;
  volatile bool *flag = image.get_flags() + index;
  if (*flag) return NULL;
  *flag = true;
  return flag;
}
