// Writes a trace file. docs/profiling.md describes the format.
//
// Events are stored through a shared mapping, so the kernel has them even if the process is killed. Each chunk is
// written with zeros before it is mapped, so a full disk fails a system call instead of raising SIGBUS.
#pragma once

#include "output_path.h"
#include "trace_clock.h"

enum { TRACE_VERSION = 1, TRACE_HEADER_SIZE = 128 };
#define TRACE_MAGIC UINT64_C(0x4543415254475249)  // "IRGTRACE"

enum trace_flag { TRACE_FINISHED = 1, TRACE_STOPPED = 2 };

struct trace_header {
  uint64_t magic;
  uint32_t version, flags;
  // The size of the header and of all complete chunks.
  uint64_t used_size;
  struct clock_sample start;
  // The length of a tick in nanoseconds, with 32 fractional bits.
  uint64_t tick_length;
  uint64_t end_ticks;
  // With `process_id`, this identifies the process across `exec`.
  uint64_t process_start_time;
  uint32_t process_id, reserved;
  char program_name[16];
};

enum chunk_kind { CHUNK_FUNCTIONS = 1, CHUNK_EVENTS = 2 };

struct chunk_header {
  uint32_t kind;
  // The size of the chunk, including this header.
  uint32_t size;
  // The first function id and the number of functions, or the stream id and the thread id.
  uint32_t fields[2];
};

enum {
  // Chunks of different threads do not share a cache line.
  CHUNK_ALIGNMENT = 64,
  MAX_EVENT_CHUNK_SIZE = 256 << 10,
  MAX_PAGE_SIZE = 64 << 10,
  WINDOW_SIZE = 16 << 20,
};

struct trace_file {
  struct output_path path;
  struct file_identity identity;
  int descriptor;
  volatile struct trace_header *header;
  // The mapping of `WINDOW_SIZE` bytes at `window_offset`. A window is never unmapped, since a thread that a signal has
  // interrupted may still store to it.
  char *window;
  uint64_t window_offset;
  // `MAX_EVENT_CHUNK_SIZE` zero bytes.
  const char *zeros;
};

// Returns the time at which this process started, in clock ticks since boot, or 0.
NOINLINE uint64_t get_process_start_time(void) {
  enum { FIELDS_AFTER_NAME = 20 };
  char status[512];
  read_short_file("/proc/self/stat", status, sizeof status);
  const char *field = "";
  int field_count = 0;
  for (const char *next = status; *next; next++) {
    if (*next == ')') field_count = 0;
    if (*next == ' ' && ++field_count == FIELDS_AFTER_NAME) field = next + 1;
  }
  return parse_decimal(field);
}

// Opens `name`, unless it is the trace of a running process or of the program that this process ran before `exec`.
static int open_trace_file(const char *name, bool is_exclusive) {
  enum { LOCK_EXCLUSIVE_NONBLOCKING = 6 };
  // `O_NONBLOCK` keeps the read below from hanging if `name` is a pipe or a terminal.
  int descriptor = open_file(name, O_RDWR | O_CREAT | O_NONBLOCK | (is_exclusive ? O_EXCL : 0));
  if (descriptor < 0) return descriptor;
  struct trace_header existing;
  // The mapping keeps the lock, even if the program closes the descriptor.
  bool is_in_use = SYSTEM_CALL(SYS_FLOCK, descriptor, LOCK_EXCLUSIVE_NONBLOCKING) == ERROR_WOULD_BLOCK ||
                   (SYSTEM_CALL(SYS_READ, descriptor, &existing, sizeof existing) == sizeof existing &&
                    existing.magic == TRACE_MAGIC && existing.process_id == get_process_id() &&
                    existing.process_start_time == get_process_start_time());
  if (!is_in_use && SYSTEM_CALL(SYS_FTRUNCATE, descriptor, 0) == 0) return descriptor;
  close_file(descriptor);
  return is_in_use ? ERROR_EXISTS : -1;
}

// Moves `descriptor` to a private number in `file`.
NOINLINE void adopt_descriptor(struct trace_file *file, int descriptor) {
  file->descriptor = duplicate_privately(descriptor);
  close_file(descriptor);
}

// Returns whether `file->descriptor` refers to the trace, reopening the file if the program has closed it.
static bool check_descriptor(struct trace_file *file) {
  if (is_same_file(file->descriptor, &file->identity)) return true;
  int descriptor = open_file(file->path.name, O_RDWR);
  if (is_same_file(descriptor, &file->identity)) {
    adopt_descriptor(file, descriptor);
    return true;
  }
  close_file(descriptor);
  return false;
}

// Writes `size` bytes of `data` at `offset`, or zeros if `data` is null. Signals must be blocked.
NOINLINE bool write_at(struct trace_file *file, uint64_t offset, const char *data, size_t size) {
  for (size_t done = 0; done < size;) {
    size_t length = data || size - done < MAX_EVENT_CHUNK_SIZE ? size - done : MAX_EVENT_CHUNK_SIZE;
    intptr_t result = SYSTEM_CALL(SYS_PWRITE, file->descriptor, data ? data + done : file->zeros, length, offset + done);
    if (result <= 0) {
      discard_write_signal();
      return false;
    }
    done += (size_t)result;
  }
  return true;
}

// Extends the file by `size` zero bytes at `offset`, and returns the address of up to `MAX_EVENT_CHUNK_SIZE` of them.
NOINLINE void *extend_file(struct trace_file *file, uint64_t offset, size_t size) {
  if (!check_descriptor(file) || !write_at(file, offset, NULL, size)) return NULL;
  if (!file->window || offset + MAX_EVENT_CHUNK_SIZE > file->window_offset + WINDOW_SIZE) {
    file->window_offset = offset & -(uint64_t)MAX_PAGE_SIZE;
    file->window = map_memory(WINDOW_SIZE, PROT_READ_WRITE, MAP_SHARED, file->descriptor, file->window_offset);
  }
  return file->window ? file->window + (offset - file->window_offset) : NULL;
}

// Creates the trace file of this process. In a forked child, `file` still describes the parent's.
static bool create_trace_file(struct trace_file *file, bool uses_counter) {
  enum { PR_GET_NAME = 16 };
  if (file->header && is_same_file(file->descriptor, &file->identity)) close_file(file->descriptor);
  file->header = NULL;
  file->window = NULL;
  if (!file->zeros) file->zeros = allocate(MAX_EVENT_CHUNK_SIZE);
  struct file_status status;
  int descriptor = open_output_file(&file->path, open_trace_file);
  if (!get_file_status(descriptor, &status)) return false;
  file->identity.words[0] = status.identity.words[0];
  file->identity.words[1] = status.identity.words[1];
  adopt_descriptor(file, descriptor);

  struct trace_header *header = extend_file(file, 0, TRACE_HEADER_SIZE);
  if (!header) return false;
  header->version = TRACE_VERSION;
  header->used_size = TRACE_HEADER_SIZE;
  header->process_id = get_process_id();
  header->process_start_time = get_process_start_time();
  SYSTEM_CALL(SYS_PRCTL, PR_GET_NAME, header->program_name);
  sample_clock(&header->start, uses_counter);
  header->tick_length = measure_tick_length(&header->start, uses_counter);
  file->header = header;
  file->header->magic = TRACE_MAGIC;
  return true;
}

// Appends a chunk with `payload_size` bytes of `payload`, or of zeros if it is null. Returns the address of its header.
NOINLINE struct chunk_header *append_chunk(struct trace_file *file, enum chunk_kind kind, uint32_t first_field,
                                           uint32_t second_field, const char *payload, size_t payload_size) {
  uint64_t offset = file->header->used_size;
  size_t size = (sizeof(struct chunk_header) + payload_size + CHUNK_ALIGNMENT - 1) & -(size_t)CHUNK_ALIGNMENT;
  volatile struct chunk_header *chunk = extend_file(file, offset, size);
  if (!chunk || (payload && !write_at(file, offset + sizeof *chunk, payload, payload_size))) return NULL;
  chunk->kind = kind;
  chunk->size = (uint32_t)size;
  chunk->fields[0] = first_field;
  chunk->fields[1] = second_field;
  file->header->used_size = offset + size;
  return (struct chunk_header *)chunk;
}

// Gives the kernel `advice` on the pages that lie wholly in `chunk`.
NOINLINE void advise_chunk(const struct chunk_header *chunk, int advice) {
  enum { PAGE_SIZE = BY_ARCHITECTURE(4096, MAX_PAGE_SIZE) };
  uintptr_t start = ((uintptr_t)chunk + PAGE_SIZE - 1) & -(uintptr_t)PAGE_SIZE;
  uintptr_t end = ((uintptr_t)chunk + chunk->size) & -(uintptr_t)PAGE_SIZE;
  if (start < end) SYSTEM_CALL(SYS_MADVISE, start, end - start, advice);
}
