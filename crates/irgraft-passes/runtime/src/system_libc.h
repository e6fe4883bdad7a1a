// The system interface of `system.h` through the C library.
//
// The declarations use glibc's names, which the importer translates for the target.
#pragma once

// The result is declared as `int`, which is all that Windows returns, and no less than any system writes at once.
int write(int descriptor, const void *data, size_t size);
int creat(const char *path, int mode);
int close(int descriptor);
int *__errno_location(void);

static void restore_errno(const int *saved) { *__errno_location() = *saved; }

// Restores `errno` at the end of the enclosing scope.
#define PRESERVE_ERRNO __attribute__((cleanup(restore_errno), unused)) const int saved_errno = *__errno_location()

enum { WRITE_SIGNALS = 0 };
static uint64_t block_signals(uint64_t mask) { return mask; }
static void restore_signals(uint64_t mask) { (void)mask; }
static void discard_write_signal(void) {}

static intptr_t write_bytes(int descriptor, const char *data, size_t size) { return write(descriptor, data, size); }

// EINTR has the same value on every system.
static bool should_retry(intptr_t result) { return result < 0 && *__errno_location() == -ERROR_INTERRUPTED; }

static void close_file(int descriptor) { close(descriptor); }

#if HAS_POSIX
#define OPTIONAL
#else
// Firmware and WebAssembly may lack these functions.
#define OPTIONAL WEAK
#endif

int access(const char *path, int mode) OPTIONAL;
char *getcwd(char *buffer, size_t capacity) OPTIONAL;
int getpid(void) OPTIONAL;

// The flags of `open` differ between systems, so this uses `creat`.
static int create_file(const char *path, enum creation_mode mode) {
  if (mode == CREATE_EXCLUSIVE && IS_DEFINED(access) && access(path, 0) == 0) return ERROR_EXISTS;
  return creat(path, 0666);
}

static bool get_working_directory(char *buffer, size_t capacity) {
  return IS_DEFINED(getcwd) && getcwd(buffer, capacity);
}

static uint32_t get_process_id(void) { return IS_DEFINED(getpid) ? (uint32_t)getpid() : 0; }

#if HAS_POSIX
// `MAP_PRIVATE | MAP_ANONYMOUS`. The importer defines it.
extern const int anonymous_mapping_flags;

extern char **__environ;
int fcntl(int descriptor, int command, ...);
int fstat(int descriptor, struct file_status *status);
int getuid(void), geteuid(void), getgid(void), getegid(void);
int pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void));
#if UINTPTR_MAX > UINT32_MAX
void *mmap(void *address, size_t size, int protection, int flags, int descriptor, int64_t offset);
#define ZERO_OFFSET 0
#else
// `off_t` has 32 or 64 bits, and may be aligned to an even argument slot. Three zero words cover each case.
void *mmap(void *address, size_t size, int protection, int flags, int descriptor, int offset, int second, int third);
#define ZERO_OFFSET 0, 0, 0
#endif

NOINLINE bool get_file_status(int descriptor, struct file_status *status) {
  status->identity.words[0] = status->identity.words[1] = 0;
  return fstat(descriptor, status) == 0;
}

static int duplicate_descriptor(int descriptor, int minimum) {
  enum { F_DUPFD = 0, F_SETFD = 2, FD_CLOEXEC = 1 };
  int duplicate = fcntl(descriptor, F_DUPFD, minimum);
  if (duplicate >= 0) fcntl(duplicate, F_SETFD, FD_CLOEXEC);
  return duplicate;
}

static bool is_privileged(void) { return getuid() != geteuid() || getgid() != getegid(); }

NOINLINE void *allocate(size_t size) {
  enum { PROT_READ_WRITE = 3 };
  void *memory = mmap(NULL, size, PROT_READ_WRITE, anonymous_mapping_flags, -1, ZERO_OFFSET);
  return memory == (void *)-1 ? NULL : memory;
}

static void *allocate_wiped_on_fork(size_t size) { return allocate(size); }

static char **get_environment(void) { return __environ; }

static void register_fork_handler(void (*handler)(void)) { pthread_atfork(NULL, NULL, handler); }
#else
void *calloc(size_t count, size_t size);
char *getenv(const char *name);

static bool is_privileged(void) { return false; }

static void *allocate(size_t size) { return calloc(size, 1); }

static const char *get_variable(const char *prefix) {
  char name[32];
  append_string(name, prefix)[-1] = 0;
  return getenv(name);
}

static void register_fork_handler(void (*handler)(void)) { (void)handler; }
#endif
