// The run time of `add-param` on ELF: makes all images use one slot. The pass builds the state, whose size depends on
// the type of the context.

#include "images.h"

// Sets `*owner`, a field of `state`, to the state that this image uses. If that is another image's, sets `*needs_lookup`.
void join(size_t type, void *state, void **owner, bool *needs_lookup) {
  if (*owner) return;
  choose_owner((uint32_t)type, state, owner);
  if (*owner != state) *needs_lookup = true;
}
