// The run time of `count-calls`.
//
// Each rewritten module is a unit, with one counter for each function. Every increment is atomic, so counts are exact.
// To avoid contention a unit has several copies of its counters, called shards, and the stack address selects one. That
// needs no thread-local storage, so it works before the loader has finished.
//
// When a unit is unloaded, its counts move to rows in the process's state. The last unit prints the table.

#include "count_table.h"
#include "output_path.h"
#include "process.h"

enum { SHARD_COUNT = HAS_POSIX ? 64 : 1, UNIT_HEADER_SIZE = 576 };

// A 32-bit target may lack 64-bit atomic instructions, so there a counter has two words.
struct counter {
  _Alignas(8) uintptr_t words[sizeof(uint64_t) / sizeof(uintptr_t)];
};

// The pass allocates a unit as zero bytes, so that it needs no relocation.
struct unit {
  union {
    struct {
      // The copies of `counters` that threads use. Shard 0 is never allocated.
      struct counter *volatile shards[SHARD_COUNT];
      struct unit *next;
      // The keys of the functions, in order.
      const char *keys;
      // The number of counters, which is 0 until the unit's constructor has run.
      size_t function_count;
      size_t key_size;
    };
    char header[UNIT_HEADER_SIZE];
  };
  // The counters that are used while no shard is available.
  struct counter counters[];
};

_Static_assert(sizeof(struct unit) == UNIT_HEADER_SIZE, "count_calls.rs allocates this many bytes before the counters");

struct process {
  struct error_stream error_stream;
  struct row *rows;
  // Upper bounds for the size of the table.
  size_t row_count, key_size;
  size_t loaded_unit_count;
  // The process whose calls are in `rows`.
  uint32_t process_id;
  bool is_initialized;
  // Whether this process has already written the file at `path.name`.
  bool has_written_file;
  struct output_path path;
};

struct image {
  struct process *process;
  struct unit *units;
} image;

INLINE void increment_counter(struct counter *counter) {
  uintptr_t previous = __atomic_fetch_add(&counter->words[0], 1, __ATOMIC_RELAXED);
#if UINTPTR_MAX == UINT32_MAX
  if (UNLIKELY(previous == UINT32_MAX)) __atomic_fetch_add(&counter->words[1], 1, __ATOMIC_RELAXED);
#endif
  (void)previous;
}

// Returns the value of `counter`, and resets it. A counter that is zero is not written, so its page stays unallocated.
NOINLINE uint64_t take_counter(struct counter *counter) {
  uint64_t value = 0;
  for (size_t index = 0; index < sizeof counter->words / sizeof *counter->words; index++)
    if (*(volatile uintptr_t *)&counter->words[index])
      value += (uint64_t)__atomic_exchange_n(&counter->words[index], 0, __ATOMIC_RELAXED) << 32 * index;
  return value;
}

#if HAS_POSIX
enum { REGION_SIZE_BITS = 16, REGION_HASH_BITS = 12 };

// Maps the hash of a stack region to its shard, or to 0. Regions get shards in turn, so concurrent threads rarely share.
static volatile uint8_t region_shards[1 << REGION_HASH_BITS];
static uint32_t region_count;

NOINLINE void increment_without_shard(struct unit *unit, size_t index, size_t region_hash) {
  struct counter *counters = unit->counters;
  if (unit->function_count) {
    if (!region_shards[region_hash])
      region_shards[region_hash] = 1 + __atomic_fetch_add(&region_count, 1, __ATOMIC_RELAXED) % (SHARD_COUNT - 1);
    struct counter *volatile *shard = &unit->shards[region_shards[region_hash]], *expected = NULL;
    // Other threads, signal handlers and an instrumented `mmap` use the unit's own counters during the allocation.
    if (__atomic_compare_exchange_n(shard, &expected, counters, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
      PRESERVE_ERRNO;
      struct counter *allocated = allocate_wiped_on_fork(unit->function_count * sizeof *allocated);
      if (allocated) *shard = counters = allocated;
    }
  }
  increment_counter(&counters[index]);
}

// Counts one call of the function at `index` in `unit`.
HOT void increment(struct unit *unit, size_t index) {
  char stack_marker;
  uint32_t region = (uint32_t)((uintptr_t)&stack_marker >> REGION_SIZE_BITS);
  size_t region_hash = region * 0x9E3779B1u >> (32 - REGION_HASH_BITS);
  struct counter *counters = unit->shards[region_shards[region_hash]];
  if (UNLIKELY(!counters))
    increment_without_shard(unit, index, region_hash);
  else
    increment_counter(&counters[index]);
}
#else
HOT void increment(struct unit *unit, size_t index) { increment_counter(&unit->counters[index]); }
#endif

// Resets all counters of `unit`. Unless `rows` is null, adds each to the row at its function's index.
NOINLINE void drain_unit(struct unit *unit, struct row *rows) {
  for (size_t shard = 0; shard < SHARD_COUNT; shard++) {
    struct counter *counters = shard ? unit->shards[shard] : unit->counters;
    for (size_t index = 0; counters && index < unit->function_count; index++) {
      uint64_t count = take_counter(&counters[index]);
      if (rows && count) rows[index].count += count;
    }
  }
}

// Moves the counts of `unit` to new rows of `process`. With `keeps_locals`, a local function that was never called also
// gets a row, so that the name of another is known to be ambiguous.
NOINLINE void collect_unit(struct process *process, struct unit *unit, bool keeps_locals) {
  struct row *rows = allocate(unit->function_count * sizeof *rows + unit->key_size);
  if (!rows) return write_error_string(&process->error_stream, "(irgraft) out of memory: some calls are missing\n");
  drain_unit(unit, rows);
  struct row *end = rows + unit->function_count;
  char *key_copy = (char *)end;
  const char *key = unit->keys;
  for (struct row *row = rows; row != end; row++) {
    const char *file = skip_string(key), *next_key = skip_string(skip_string(file));
    if (row->count || (keeps_locals && *file)) {
      row->key = key_copy;
      row->next = process->rows;
      process->rows = row;
      process->row_count++;
      process->key_size += (size_t)(next_key - key);
      while (key != next_key) *key_copy++ = *key++;
    }
    key = next_key;
  }
}

static bool collect_image(const struct image_info *info, void *process) {
  for (struct unit *unit = ((struct image *)info->state)->units; unit; unit = unit->next)
    collect_unit(process, unit, false);
  return false;
}

static int open_table_file(const char *name, bool is_exclusive) {
  enum creation_mode mode = image.process->path.is_device ? CREATE_APPENDING : CREATE_TRUNCATING;
  return create_file(name, is_exclusive ? CREATE_EXCLUSIVE : mode);
}

// Writes the table of `process`. If more units are loaded later, a file is rewritten with the totals, whereas a stream
// gets a second table with only the new calls.
static void write_table(struct process *process) {
  if (!process->rows || !(process->rows = merge_rows(process->rows))->count) return;
  size_t length;
  const char *table = format_table(process->rows, process->row_count, process->key_size, &length);
  if (!table) return write_error_string(&process->error_stream, "(irgraft) out of memory: no table of calls\n");
  struct output_path *path = &process->path;
  bool is_written = false;
  if (*path->pattern) {
    int descriptor =
        process->has_written_file ? open_table_file(path->name, false) : open_output_file(path, open_table_file);
    if (descriptor >= 0) {
      is_written = write_without_signals(descriptor, table, length);
      close_file(descriptor);
    }
    if (!is_written) report_file_error(&process->error_stream, "(irgraft) cannot create ", path, " for IRGRAFT_COUNTS\n");
  }
  if (!is_written) write_error(&process->error_stream, table, length);
  process->has_written_file = is_written && !path->is_device;
  if (!process->has_written_file) process->rows = NULL;
}

static void handle_fork(void) {
  PRESERVE_ERRNO;
  for (struct unit *unit = image.units; unit; unit = unit->next) drain_unit(unit, NULL);
  detach_error_stream(&image.process->error_stream);
}

static bool keep_own_image_loaded(const struct image_info *info, void *data) {
  (void)data;
#if HAS_NOTES
  if (info->state == &image) keep_library_loaded(info->library_path);
#endif
  return info->state == &image;
}

static void initialize_process(struct process *process) {
  process->is_initialized = true;
  identify_error_stream(&process->error_stream);
  const char *pattern = is_privileged() ? NULL : get_variable("IRGRAFT_COUNTS=");
  if (!pattern || !*pattern) return;
  resolve_output_path(&process->path, pattern);
  // Without a marker mapping, a library that is loaded after the last is unloaded would replace the file's counts.
  if (!HAS_SYSTEM_CALLS) visit_images(note_type, keep_own_image_loaded, NULL);
}

// The constructor of `unit`, which has `function_count` counters and `key_size` bytes of `keys`.
void load(struct unit *unit, size_t function_count, const char *keys, size_t key_size) {
  PRESERVE_ERRNO;
  if (!image.process) {
    if (!(image.process = find_process_state("irgraft.count.", sizeof *image.process))) return;
    if (!image.process->is_initialized) initialize_process(image.process);
    register_fork_handler(handle_fork);
  }
  if (!image.process->loaded_unit_count++ && !*image.process->path.pattern)
    retain_error_stream(&image.process->error_stream, STANDARD_ERROR);
  unit->keys = keys;
  unit->key_size = key_size;
  unit->function_count = function_count;
  unit->next = image.units;
  image.units = unit;
}

// The destructor of `unit`.
void unload(struct unit *unit) {
  if (!unit->function_count) return;
  PRESERVE_ERRNO;
  struct process *process = image.process;
  if (process->process_id != get_process_id()) {
    // Any rows belong to the parent of this process.
    process->process_id = get_process_id();
    process->rows = NULL;
    process->has_written_file = false;
  }
  collect_unit(process, unit, true);
  if (!HAS_NOTES) {
    // The list is shared by all images, and would outlive the unit.
    struct unit **link = &image.units;
    while (*link != unit) link = &(*link)->next;
    *link = unit->next;
  }
  if (--process->loaded_unit_count) return;
  // Destructors may have called units that were already collected.
  visit_images(note_type, collect_image, process);
  write_table(process);
  release_error_stream(&process->error_stream);
}
