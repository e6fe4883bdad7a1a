// The run time of `trace`.
//
// Each thread appends 32-bit words to its own stream, which is a sequence of chunks of the file. A writer reserves words
// with one compare-and-swap on the stream's state and then fills them. A signal handler that records events in
// between makes the swap fail, or appends after the reserved words.
//
// `enter` returns the call depth, and `leave` unwinds to that depth. So frames that `longjmp` skips are closed too.

#include "loader.h"
#include "process.h"
#include "trace_file.h"

// The high half of a word. The low half is an operand, or the low 16 bits of the event's time.
enum code { CODE_EXIT = 1, CODE_UNWIND = 2, CODE_OPERAND = 3, CODE_CLOCK = 4, CODE_ENTER = 0x8000 };

enum { FUNCTION_ID_BITS = 15, MAX_TICK_GAP = 1 << 16, MAX_EVENT_WORDS = 6 };
enum { FIRST_CHUNK_SIZE = 512, STREAM_BUCKET_COUNT = 1024, STREAM_BLOCK_SIZE = 64 << 10 };

_Static_assert(MAX_EVENT_CHUNK_SIZE / sizeof(uint32_t) <= 1 << 16, "the number of free words has 16 bits");

// The depth that `enter` returns for a call that it has not recorded.
#define NO_DEPTH UINT32_MAX

// One rewritten module. The pass builds it.
struct unit {
  // The session in whose file the functions have ids from `first_id`.
  volatile uint32_t generation, first_id;
  uint32_t function_count, description_size;
  const char *descriptions;
  // For each function, the number of calls before the loader had finished.
  uint32_t early_counts[];
};

// The events of one thread. It is zero in a forked child.
struct stream {
  // From the highest bits: the call depth (32), the serial number of the chunk (16) and its number of free words (16).
  _Alignas(128) volatile uint64_t state;
  // The end of the current chunk.
  uint32_t *volatile end;
  volatile uint64_t last_ticks;
  volatile uint32_t generation;
  uint32_t id, thread_id;
  uintptr_t thread_pointer;
  struct chunk_header *chunk;
  struct stream *next_in_bucket;
};

// The state of one trace file. It is zero in a forked child, which starts its own.
struct session {
  uint32_t lock;
  volatile uint32_t generation;
  uint32_t process_id, function_count, stream_count;
  volatile bool is_stopped;
  // The unused part of the last block of streams.
  struct stream *free_stream, *free_end;
  struct stream *buckets[STREAM_BUCKET_COUNT];
};

struct process {
  struct session *session;
  struct error_stream error_stream;
  uint32_t last_generation, loaded_unit_count;
  bool uses_counter, is_disabled, has_unloaded;
  struct trace_file file;
};

struct image {
  // The process's state, which is null until the loader has finished.
  struct process *volatile process;
  volatile bool has_thread_pointer;
  // Whether the thread pointer is set and the clock is the cycle counter.
  volatile bool has_fast_path;
  bool is_attached;
} image;

// This image's cache of the thread's stream. It is volatile, so that it is not read before `has_thread_pointer`.
static _Thread_local struct stream *volatile cached_stream;

// Takes the session's lock with all signals blocked, and returns the previous signal mask.
NOINLINE uint64_t lock_session(struct session *session) {
  uint64_t signal_mask = block_signals(UINT64_MAX);
  while (__atomic_exchange_n(&session->lock, 1, __ATOMIC_ACQUIRE)) sleep_briefly();
  return signal_mask;
}

NOINLINE void unlock_session(struct session *session, uint64_t signal_mask) {
  __atomic_store_n(&session->lock, 0, __ATOMIC_RELEASE);
  restore_signals(signal_mask);
}

// Stops recording after the file could not be created or extended. The lock must be held.
NOINLINE void stop_session(struct process *process) {
  process->session->is_stopped = true;
  if (process->file.header) process->file.header->flags |= TRACE_STOPPED;
  report_file_error(&process->error_stream, "(irgraft) cannot write ", &process->file.path, "; the trace stops here\n");
}

// Updates the header's calibration, and whether the program has exited. The lock must be held.
NOINLINE void update_header(struct process *process) {
  volatile struct trace_header *header = process->file.header;
  header->tick_length = measure_tick_length((const struct clock_sample *)&header->start, process->uses_counter);
  header->end_ticks = read_ticks(process->uses_counter);
  bool is_finished = process->has_unloaded && !process->loaded_unit_count;
  header->flags = (header->flags & TRACE_STOPPED) | (is_finished ? TRACE_FINISHED : 0);
}

// Adds a stream for the thread with `thread_id` to `bucket`, and creates the file if this is the first.
static struct stream *add_stream(struct process *process, struct stream **bucket, uint32_t thread_id) {
  struct session *session = process->session;
  struct stream *stream = NULL;
  uint64_t signal_mask = lock_session(session);
  if (!session->generation) {
    session->generation = ++process->last_generation;
    session->process_id = get_process_id();
    if (!create_trace_file(&process->file, process->uses_counter)) stop_session(process);
  }
  if (!session->is_stopped && session->free_stream == session->free_end) {
    session->free_stream = allocate_wiped_on_fork(STREAM_BLOCK_SIZE);
    if (!session->free_stream) stop_session(process);
    session->free_end = session->free_stream + STREAM_BLOCK_SIZE / sizeof *stream;
  }
  if (!session->is_stopped) {
    stream = session->free_stream++;
    stream->generation = session->generation;
    stream->id = session->stream_count++;
    stream->thread_id = thread_id;
    stream->thread_pointer = get_thread_pointer();
    stream->next_in_bucket = *bucket;
    __atomic_store_n(bucket, stream, __ATOMIC_RELEASE);
  }
  unlock_session(session, signal_mask);
  return stream;
}

// Returns this thread's stream, or null if it has none. With `creates`, it has none only if the trace has stopped.
NOINLINE struct stream *find_stream(bool creates) {
  struct process *process = image.process;
  if (!process || process->is_disabled || process->session->is_stopped) return NULL;
  if (image.has_thread_pointer && cached_stream && cached_stream->generation) return cached_stream;
  // With signals blocked, a handler cannot add a second stream for this thread.
  uint64_t signal_mask = block_signals(UINT64_MAX);
  uint32_t thread_id = (uint32_t)SYSTEM_CALL(SYS_GETTID);
  struct stream **bucket = &process->session->buckets[thread_id % STREAM_BUCKET_COUNT];
  struct stream *stream = __atomic_load_n(bucket, __ATOMIC_ACQUIRE);
  while (stream && stream->thread_id != thread_id) stream = stream->next_in_bucket;
  // The id may be that of a thread that has exited.
  if (stream && stream->thread_pointer != get_thread_pointer()) stream = NULL;
  if (!stream && creates) stream = add_stream(process, bucket, thread_id);
  if (image.has_thread_pointer) cached_stream = stream;
  restore_signals(signal_mask);
  return stream;
}

// Gives the functions of `unit` their ids in the current file, and writes their descriptions.
static bool register_unit(struct process *process, struct unit *unit) {
  struct session *session = process->session;
  uint64_t signal_mask = lock_session(session);
  if (unit->generation != session->generation && !session->is_stopped) {
    if (append_chunk(&process->file, CHUNK_FUNCTIONS, session->function_count, unit->function_count, unit->descriptions,
                     unit->description_size)) {
      unit->first_id = session->function_count;
      session->function_count += unit->function_count;
      __atomic_store_n(&unit->generation, session->generation, __ATOMIC_RELEASE);
    } else {
      stop_session(process);
    }
  }
  unlock_session(session, signal_mask);
  return !session->is_stopped;
}

// Continues `stream` in a new chunk. Chunks double in size, so that a short thread takes little space.
NOINLINE bool add_event_chunk(struct process *process, struct stream *stream) {
  struct session *session = process->session;
  uint64_t signal_mask = lock_session(session);
  // A signal handler may have forked, and left this stream to the parent.
  bool can_continue = !session->is_stopped && stream->generation;
  if (can_continue) {
    size_t size = !stream->chunk ? FIRST_CHUNK_SIZE : stream->chunk->size << (stream->chunk->size < MAX_EVENT_CHUNK_SIZE);
    struct chunk_header *chunk =
        append_chunk(&process->file, CHUNK_EVENTS, stream->id, stream->thread_id, NULL, size - sizeof *chunk);
    if ((can_continue = chunk)) {
      if (stream->chunk) advise_chunk(stream->chunk, MADV_DONTNEED);
      advise_chunk(chunk, MADV_POPULATE_WRITE);
      update_header(process);
      // The serial number changes, so that an interrupted writer fails its swap.
      uint32_t serial = ((uint32_t)stream->state >> 16) + 1;
      stream->state = stream->state >> 32 << 32 | serial << 16 | (size - sizeof *chunk) / sizeof *stream->end;
      stream->end = (uint32_t *)((char *)chunk + size);
      stream->chunk = chunk;
      // Each chunk starts with the full time.
      stream->last_ticks = read_ticks(process->uses_counter) - MAX_TICK_GAP;
    } else {
      stop_session(process);
    }
  }
  unlock_session(session, signal_mask);
  return can_continue;
}

// Replaces the state of `stream` if it is still `expected`. This is atomic with respect to signals only.
INLINE bool swap_state(struct stream *stream, uint64_t expected, uint64_t desired) {
#if defined(__x86_64__)
  bool is_swapped;
  __asm__ volatile("cmpxchg{q %3, %1| %1, %3}" : "=@ccz"(is_swapped), "+m"(stream->state), "+a"(expected) : "r"(desired));
  return is_swapped;
#else
  return __atomic_compare_exchange_n(&stream->state, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
#endif
}

INLINE uint32_t make_word(uint32_t code, uint64_t value) { return code << 16 | (uint16_t)value; }

// Appends an event of one word to `stream`, whose state was `state`, and adds `depth_change` to the depth. The caller
// reads `ticks` after `state`, so that the events of a signal handler make the swap fail and times never decrease.
INLINE bool try_append_word(struct stream *stream, uint64_t state, uint64_t ticks, uint32_t code, int64_t depth_change) {
  if (UNLIKELY(!(uint16_t)state || ticks - stream->last_ticks >= MAX_TICK_GAP)) return false;
  volatile uint32_t *word = stream->end - (uint16_t)state;
  if (UNLIKELY(!swap_state(stream, state, state - 1 + ((uint64_t)depth_change << 32)))) return false;
  *word = make_word(code, ticks);
  stream->last_ticks = ticks;
  return true;
}

// Records the entry of the function with id `value` if `is_entry`, and otherwise unwinds to the depth `value`. Returns
// the previous depth.
static HOT uint32_t append_event(struct stream *stream, bool is_entry, uint32_t value) {
  struct process *process = image.process;
  for (;;) {
    uint64_t state = stream->state;
    uint32_t depth = (uint32_t)(state >> 32), free_count = (uint16_t)state;
    volatile uint32_t *output = stream->end - free_count;
    if (!is_entry && depth <= value) return depth;
    if (free_count < MAX_EVENT_WORDS) {
      if (!add_event_chunk(process, stream)) return NO_DEPTH;
      continue;
    }
    uint64_t ticks = read_ticks(process->uses_counter);
    bool sets_clock = ticks - stream->last_ticks >= MAX_TICK_GAP;
    uint32_t code = is_entry ? CODE_ENTER | (value & (CODE_ENTER - 1)) : depth == value + 1 ? CODE_EXIT : CODE_UNWIND;
    uint32_t operand = is_entry ? value >> FUNCTION_ID_BITS : code == CODE_UNWIND ? value : 0;
    uint32_t word_count = 3 * sets_clock + (operand > UINT16_MAX) + (operand > 0) + 1;
    uint64_t new_depth = is_entry ? depth + 1 : value;
    if (!swap_state(stream, state, new_depth << 32 | ((uint32_t)state - word_count))) continue;
    if (sets_clock) {
      *output++ = make_word(CODE_OPERAND, ticks >> 48);
      *output++ = make_word(CODE_OPERAND, ticks >> 32);
      *output++ = make_word(CODE_CLOCK, ticks >> 16);
    }
    if (operand > UINT16_MAX) *output++ = make_word(CODE_OPERAND, operand >> 16);
    if (operand > 0) *output++ = make_word(CODE_OPERAND, operand);
    *output = make_word(code, ticks);
    stream->last_ticks = ticks;
    return depth;
  }
}

static void clear_bytes(void *memory, size_t size) {
  for (volatile char *next = memory; size--;) *next++ = 0;
}

// Clears the session of the parent, where the kernel has not done so.
static void handle_fork(void) {
  struct session *session = image.process->session;
  if (!session || !(session->lock || session->generation) || session->process_id == get_process_id()) return;
  for (size_t index = 0; index < STREAM_BUCKET_COUNT; index++) {
    for (struct stream *stream = session->buckets[index], *next; stream; stream = next) {
      next = stream->next_in_bucket;
      clear_bytes(stream, sizeof *stream);
    }
  }
  clear_bytes(session, sizeof *session);
}

static void initialize_process(struct process *process) {
  identify_error_stream(&process->error_stream);
  process->uses_counter = is_counter_reliable();
  process->session = allocate_wiped_on_fork(sizeof *process->session);
  process->is_disabled = !process->session || is_privileged();
  if (process->is_disabled)
    return write_error_string(&process->error_stream, "(irgraft) no trace: the program is setuid or out of memory\n");
  const char *pattern = get_variable("IRGRAFT_TRACE=");
  resolve_output_path(&process->file.path, pattern && *pattern ? pattern : "irgraft.%p.trace");
}

// Enables tracing in an image whose constructors are still to run, since other constructors may call it.
static bool share_process(const struct image_info *info, void *data) {
  (void)data;
  struct image *other = info->state;
  other->process = image.process;
  other->has_thread_pointer = image.has_thread_pointer;
  other->has_fast_path = image.has_fast_path;
  return false;
}

// Connects this image to the process's state. The loader must have finished.
static REALIGN_STACK void attach_image(void) {
  if (image.is_attached) return;
  image.is_attached = true;
  struct process *process = find_process_state("irgraft.trace.", sizeof *process);
  if (!process) return;
  if (!process->session) initialize_process(process);
  image.process = process;
  image.has_thread_pointer = has_thread_pointer();
  image.has_fast_path = image.has_thread_pointer && process->uses_counter;
  visit_images(note_type, share_process, NULL);
  register_fork_handler(handle_fork);
}

static HOT size_t enter_slowly(struct unit *unit, size_t index) {
  if (UNLIKELY(!image.process) && has_loader_finished()) attach_image();
  if (!image.process) {
    __atomic_fetch_add(&unit->early_counts[index], 1, __ATOMIC_RELAXED);
    return NO_DEPTH;
  }
  struct stream *stream = find_stream(true);
  if (!stream) return NO_DEPTH;
  bool is_registered = __atomic_load_n(&unit->generation, __ATOMIC_ACQUIRE) == stream->generation;
  if (!is_registered && !register_unit(image.process, unit)) return NO_DEPTH;
  return append_event(stream, true, unit->first_id + (uint32_t)index);
}

NOINLINE void leave_slowly(size_t depth) {
  struct stream *stream = find_stream(false);
  if (stream) append_event(stream, false, (uint32_t)depth);
}

// Records the entry of the function at `index` in `unit`, and returns the depth to pass to `leave`.
HOT size_t enter(struct unit *unit, size_t index) {
  struct stream *stream;
  if (UNLIKELY(!image.has_fast_path || !(stream = cached_stream))) return enter_slowly(unit, index);
  if (UNLIKELY(__atomic_load_n(&unit->generation, __ATOMIC_ACQUIRE) != stream->generation))
    return enter_slowly(unit, index);
  // Few values are live across the counter, which takes two registers, so none has to be saved.
  uint64_t state = stream->state, ticks = read_counter();
  uint32_t id = unit->first_id + (uint32_t)index;
  if (UNLIKELY(id >= CODE_ENTER || !try_append_word(stream, state, ticks, CODE_ENTER | id, 1)))
    return enter_slowly(unit, index);
  return state >> 32;
}

// Records the exit of every frame of this thread above `depth`.
HOT void leave(size_t depth) {
  struct stream *stream;
  if (UNLIKELY(!image.has_fast_path || !(stream = cached_stream))) return leave_slowly(depth);
  uint64_t state = stream->state;
  if (UNLIKELY(state >> 32 != depth + 1 || !try_append_word(stream, state, read_counter(), CODE_EXIT, -1)))
    leave_slowly(depth);
}

// Returns the number of open frames of this thread in the high half, and the generation of its stream in the low half.
uint64_t save_depth(void) {
  struct stream *stream = find_stream(false);
  return stream ? stream->state >> 32 << 32 | stream->generation : 0;
}

// Unwinds to `saved`, a result of `save_depth`. The stream of a forked child has none of its parent's frames.
void restore_depth(uint64_t saved) {
  struct stream *stream = find_stream(false);
  if (stream) leave(stream->generation == (uint32_t)saved ? saved >> 32 : 0);
}

// Records the exit of the innermost frame of this thread.
void leave_innermost(void) {
  size_t depth = save_depth() >> 32;
  if (depth) leave(depth - 1);
}

// Adds `change` to the number of loaded units. The trace is complete when that number is zero.
NOINLINE void count_loaded_units(struct process *process, uint32_t change) {
  uint64_t signal_mask = lock_session(process->session);
  process->loaded_unit_count += change;
  process->has_unloaded |= change != 1;
  if (process->session->generation && process->file.header && process->loaded_unit_count <= 1) update_header(process);
  unlock_session(process->session, signal_mask);
}

// The constructor of `unit`. It records the calls that were made too early to be timed.
void load(struct unit *unit) {
  attach_image();
  if (!image.process || image.process->is_disabled) return;
  count_loaded_units(image.process, 1);
  for (size_t index = 0; index < unit->function_count; index++)
    for (; unit->early_counts[index]; unit->early_counts[index]--) leave(enter(unit, index));
}

// The destructor of a unit.
void unload(void) {
  if (image.process && !image.process->is_disabled) count_loaded_units(image.process, (uint32_t)-1);
}
