// The system interface of `system.h` for Linux on x86-64 and AArch64.
//
// Raw system calls need no `errno`, no relocation and little stack, and a program cannot interpose them. A result from
// -4095 to -1 is a negated error number.
#pragma once

#if defined(__x86_64__)
#define BY_ARCHITECTURE(x86_64, aarch64) x86_64
#else
#define BY_ARCHITECTURE(x86_64, aarch64) aarch64
#endif

enum {
  SYS_CLOCK_GETTIME = BY_ARCHITECTURE(228, 113),
  SYS_CLOSE = BY_ARCHITECTURE(3, 57),
  SYS_DUP3 = BY_ARCHITECTURE(292, 24),
  SYS_FCNTL = BY_ARCHITECTURE(72, 25),
  SYS_FLOCK = BY_ARCHITECTURE(73, 32),
  SYS_FSTAT = BY_ARCHITECTURE(5, 80),
  SYS_FTRUNCATE = BY_ARCHITECTURE(77, 46),
  SYS_GETCWD = BY_ARCHITECTURE(79, 17),
  SYS_GETEGID = BY_ARCHITECTURE(108, 177),
  SYS_GETEUID = BY_ARCHITECTURE(107, 175),
  SYS_GETGID = BY_ARCHITECTURE(104, 176),
  SYS_GETPID = BY_ARCHITECTURE(39, 172),
  SYS_GETTID = BY_ARCHITECTURE(186, 178),
  SYS_GETUID = BY_ARCHITECTURE(102, 174),
  SYS_MADVISE = BY_ARCHITECTURE(28, 233),
  SYS_MEMFD_CREATE = BY_ARCHITECTURE(319, 279),
  SYS_MMAP = BY_ARCHITECTURE(9, 222),
  SYS_NANOSLEEP = BY_ARCHITECTURE(35, 101),
  SYS_OPENAT = BY_ARCHITECTURE(257, 56),
  SYS_PRCTL = BY_ARCHITECTURE(157, 167),
  SYS_PWRITE = BY_ARCHITECTURE(18, 68),
  SYS_READ = BY_ARCHITECTURE(0, 63),
  SYS_RT_SIGPROCMASK = BY_ARCHITECTURE(14, 135),
  SYS_RT_SIGTIMEDWAIT = BY_ARCHITECTURE(128, 137),
  SYS_WRITE = BY_ARCHITECTURE(1, 64),
};

enum {
  O_RDONLY = 0,
  O_WRONLY = 1,
  O_RDWR = 2,
  O_CREAT = 0100,
  O_EXCL = 0200,
  O_NOCTTY = 0400,
  O_TRUNC = 01000,
  O_APPEND = 02000,
  O_NONBLOCK = 04000,
  O_CLOEXEC = 02000000,
  O_PATH = 010000000,
};

enum { PROT_NONE = 0, PROT_READ_WRITE = 3, MAP_SHARED = 1, MAP_PRIVATE = 2, MAP_ANONYMOUS = 0x20 };
enum { MADV_DONTNEED = 4, MADV_WIPEONFORK = 18, MADV_POPULATE_WRITE = 23 };

// The mask of SIGPIPE and SIGXFSZ.
enum { WRITE_SIGNALS = 1 << (13 - 1) | 1 << (25 - 1) };

#define PRESERVE_ERRNO

NOINLINE intptr_t invoke_kernel(intptr_t first, intptr_t second, intptr_t third, intptr_t fourth, intptr_t fifth,
                                intptr_t sixth, intptr_t number) {
#if defined(__x86_64__)
  register intptr_t r10 __asm__("r10") = fourth, r8 __asm__("r8") = fifth, r9 __asm__("r9") = sixth;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
#else
  register intptr_t x0 __asm__("x0") = first, x1 __asm__("x1") = second, x2 __asm__("x2") = third;
  register intptr_t x3 __asm__("x3") = fourth, x4 __asm__("x4") = fifth, x5 __asm__("x5") = sixth;
  register intptr_t x8 __asm__("x8") = number;
  __asm__ volatile("svc #0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5), "r"(x8) : "memory", "cc");
  return x0;
#endif
}

// Makes the system call whose number is the first argument, with up to six more arguments.
#define SYSTEM_CALL(...) SYSTEM_CALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define SYSTEM_CALL_PADDED(number, a, b, c, d, e, f, ...) \
  invoke_kernel((intptr_t)(a), (intptr_t)(b), (intptr_t)(c), (intptr_t)(d), (intptr_t)(e), (intptr_t)(f), number)

// These references are weak, so that a program links without a C library.
extern char **__environ WEAK;
extern char __dso_handle WEAK __attribute__((visibility("hidden")));
uintptr_t getauxval(uintptr_t type) WEAK;
int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void), void *image) WEAK;
int pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void)) WEAK;

NOINLINE void sleep_briefly(void) {
  static const int64_t duration[2] = {0, 50000};
  SYSTEM_CALL(SYS_NANOSLEEP, duration);
}

static intptr_t write_bytes(int descriptor, const char *data, size_t size) {
  return SYSTEM_CALL(SYS_WRITE, descriptor, data, size);
}

// Returns whether a write that failed with `result` can succeed if it is repeated now.
static bool should_retry(intptr_t result) {
  if (result == ERROR_WOULD_BLOCK) sleep_briefly();
  return result == ERROR_WOULD_BLOCK || result == ERROR_INTERRUPTED;
}

NOINLINE int open_file(const char *path, int flags) {
  enum { AT_FDCWD = -100 };
  return (int)SYSTEM_CALL(SYS_OPENAT, AT_FDCWD, path, flags | O_CLOEXEC | O_NOCTTY, 0666);
}

static int create_file(const char *path, enum creation_mode mode) {
  int flag = mode == CREATE_EXCLUSIVE ? O_EXCL : mode == CREATE_APPENDING ? O_APPEND : O_TRUNC;
  return open_file(path, O_WRONLY | O_CREAT | flag);
}

NOINLINE void close_file(int descriptor) { SYSTEM_CALL(SYS_CLOSE, descriptor); }

// Reads up to `capacity - 1` bytes of the file at `path` into `buffer`, and terminates them.
NOINLINE void read_short_file(const char *path, char *buffer, size_t capacity) {
  int descriptor = open_file(path, O_RDONLY);
  intptr_t size = SYSTEM_CALL(SYS_READ, descriptor, buffer, capacity - 1);
  buffer[size > 0 ? size : 0] = 0;
  close_file(descriptor);
}

NOINLINE bool get_file_status(int descriptor, struct file_status *status) {
  return SYSTEM_CALL(SYS_FSTAT, descriptor, status) == 0;
}

// Returns whether a reader may wait for all descriptors of the file to be closed.
static bool is_pipe_or_socket(const struct file_status *status) {
  uint32_t type = status->words[BY_ARCHITECTURE(2, 0)] & 0170000;
  return type == 0010000 || type == 0140000;
}

static int duplicate_descriptor(int descriptor, int minimum) {
  enum { F_DUPFD_CLOEXEC = 1030 };
  return (int)SYSTEM_CALL(SYS_FCNTL, descriptor, F_DUPFD_CLOEXEC, minimum);
}

// Opens the file that `descriptor` refers to again, with `flags`.
NOINLINE int reopen_descriptor(int descriptor, int flags) {
  char path[sizeof "/proc/self/fd/" + MAX_DECIMAL_LENGTH];
  append_decimal(append_string(path, "/proc/self/fd/"), (uint64_t)descriptor, 0);
  return open_file(path, flags);
}

static bool get_working_directory(char *buffer, size_t capacity) {
  return SYSTEM_CALL(SYS_GETCWD, buffer, capacity) > 0 && *buffer == '/';
}

NOINLINE uint32_t get_process_id(void) { return (uint32_t)SYSTEM_CALL(SYS_GETPID); }

// Returns whether the program has privileges that its caller lacks, so that its environment cannot be trusted.
static bool is_privileged(void) {
  enum { AT_SECURE = 23, PR_GET_DUMPABLE = 3 };
  if (IS_DEFINED(getauxval)) return getauxval(AT_SECURE);
  return SYSTEM_CALL(SYS_GETUID) != SYSTEM_CALL(SYS_GETEUID) || SYSTEM_CALL(SYS_GETGID) != SYSTEM_CALL(SYS_GETEGID) ||
         SYSTEM_CALL(SYS_PRCTL, PR_GET_DUMPABLE) != 1;
}

NOINLINE void *map_memory(size_t size, int protection, int flags, int descriptor, uint64_t offset) {
  intptr_t address = SYSTEM_CALL(SYS_MMAP, 0, size, protection, flags, descriptor, offset);
  return (uintptr_t)address > (uintptr_t)-4096 ? NULL : (void *)address;
}

// Returns `size` zero bytes, which are never freed.
static void *allocate(size_t size) { return map_memory(size, PROT_READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }

// Like `allocate`, but the bytes are zero again in a forked child, even if no fork handler runs. Old kernels and
// emulators ignore the request, so a fork handler must clear them too.
NOINLINE void *allocate_wiped_on_fork(size_t size) {
  void *memory = allocate(size);
  if (memory) SYSTEM_CALL(SYS_MADVISE, memory, size, MADV_WIPEONFORK);
  return memory;
}

static char **get_environment(void) { return IS_DEFINED(__environ) ? __environ : NULL; }

// Calls `handler` in each forked child, until this image is unloaded.
static void register_fork_handler(void (*handler)(void)) {
  if (IS_DEFINED(__register_atfork))
    __register_atfork(NULL, NULL, handler, &__dso_handle);
  else if (IS_DEFINED(pthread_atfork))
    pthread_atfork(NULL, NULL, handler);
}

// Blocks the signals in `mask`, and returns the previous mask.
NOINLINE uint64_t block_signals(uint64_t mask) {
  enum { SIG_BLOCK = 0 };
  uint64_t previous_mask = 0;
  SYSTEM_CALL(SYS_RT_SIGPROCMASK, SIG_BLOCK, &mask, &previous_mask, sizeof mask);
  return previous_mask;
}

NOINLINE void restore_signals(uint64_t mask) {
  enum { SIG_SETMASK = 2 };
  SYSTEM_CALL(SYS_RT_SIGPROCMASK, SIG_SETMASK, &mask, NULL, sizeof mask);
}

// Removes the pending signal that a failed write has raised while `WRITE_SIGNALS` are blocked.
static void discard_write_signal(void) {
  static const uint64_t mask = WRITE_SIGNALS, no_timeout[2] = {0, 0};
  SYSTEM_CALL(SYS_RT_SIGTIMEDWAIT, &mask, NULL, no_timeout, sizeof mask);
}

// Returns the base of this thread's thread-local storage, or 0 if nothing has set it up.
static uintptr_t get_thread_pointer(void) {
  uintptr_t pointer = 0;
#if defined(__x86_64__)
  enum { SYS_ARCH_PRCTL = 158, ARCH_GET_FS = 0x1003 };
  SYSTEM_CALL(SYS_ARCH_PRCTL, ARCH_GET_FS, &pointer);
#else
  __asm__ volatile("mrs %0, tpidr_el0" : "=r"(pointer));
#endif
  return pointer;
}
