//! What the pass knows about the C library: its state, which no instance contains, and its replaceable functions.

/// Each process-wide resource, with the functions and variables that modify it or return a pointer into it.
const HIDDEN_STATE: &[(&str, &str)] = &[
    (
        "the random number generator",
        "rand srand random srandom initstate setstate drand48 erand48 lrand48 nrand48 mrand48 jrand48 srand48 seed48 \
         lcong48",
    ),
    ("the tokenizer's position", "strtok"),
    ("the option parser", "getopt getopt_long getopt_long_only __posix_getopt optarg optind opterr optopt optreset"),
    (
        "a static result buffer",
        "localtime gmtime asctime ctime getdate __localtime64 __gmtime64 __ctime64 strerror strsignal tmpnam ttyname \
         ctermid cuserid getlogin getpass ptsname crypt ecvt fcvt l64a inet_ntoa ether_ntoa ether_aton getpwnam \
         getpwuid getpwent getgrnam getgrgid getgrent getspnam gethostbyname gethostbyname2 gethostbyaddr gethostent \
         getservbyname getservbyport getservent getprotobyname getprotobynumber getprotoent getnetbyname \
         getnetbyaddr getmntent getutent getutxent localeconv nl_langinfo signgam",
    ),
    ("the multibyte shift state", "mblen mbtowc wctomb"),
    ("the hash table", "hcreate hsearch hdestroy"),
    ("the locale", "setlocale textdomain bindtextdomain _ZNSt6locale6globalERKS_"),
    ("the time zone", "tzset tzname timezone daylight"),
    ("the environment", "setenv unsetenv putenv clearenv environ"),
    ("the process attributes", "chdir fchdir chroot umask setrlimit setrlimit64 brk sbrk"),
    ("the standard streams' setup", "freopen freopen64"),
    ("the system log", "openlog closelog setlogmask"),
    (
        "the signal handlers and timers",
        "signal sigaction sigset bsd_signal sysv_signal __sysv_signal alarm ualarm setitimer",
    ),
    (
        "the process-wide handlers",
        "on_exit at_quick_exit __cxa_at_quick_exit pthread_atfork __register_atfork _ZSt13set_terminatePFvvE \
         _ZSt15set_new_handlerPFvvE",
    ),
    ("the destructors that run at thread exit", "pthread_key_create tss_create"),
    (
        "threads, which start on the default instance",
        "clone timer_create mq_notify CreateThread _beginthread _beginthreadex GOMP_parallel",
    ),
];

/// Variables of the C library and of the linker that are not worth a note: streams, names and section bounds.
const UNREMARKABLE_VARIABLES: &str = "stdin stdout stderr errno program_invocation_name program_invocation_short_name \
    sys_errlist sys_nerr sys_siglist error_message_count error_one_per_line error_print_progname mach_task_self_ \
    vm_page_size etext edata end _etext _edata _end _environ _iob _impure_ptr";

/// The prefixes of names that belong to the implementation, including those of C++'s `std` and of its type information.
const SYSTEM_PREFIXES: [&str; 7] = ["__", "_ZSt", "_ZNSt", "_ZNKSt", "_ZNSs", "_ZN9__gnu_cxx", "_ZT"];

/// The functions that the C library itself calls, in a program's version if it has one.
const REPLACEABLE_FUNCTIONS: &str = "malloc calloc realloc reallocarray free aligned_alloc memalign posix_memalign \
    valloc pvalloc malloc_usable_size memcpy memmove memset memcmp bcmp strlen";

/// The prefixes of the global `operator new` and `operator delete`.
const ALLOCATION_OPERATORS: [&str; 4] = ["_Znw", "_Zna", "_Zdl", "_Zda"];

fn is_listed(list: &str, name: &[u8]) -> bool {
    list.split(' ').any(|word| word.as_bytes() == name)
}

fn has_prefix(prefixes: &[&str], name: &[u8]) -> bool {
    prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}

/// Iterates over the process-wide resources, each with the symbols that give access to it.
pub(super) fn list_resources() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
    HIDDEN_STATE.iter().map(|&(resource, symbols)| (resource, symbols.split(' ')))
}

/// Returns whether the declared variable `name` belongs to the C or C++ library, or to the linker.
pub(super) fn is_system_variable(name: &[u8]) -> bool {
    has_prefix(&SYSTEM_PREFIXES, name)
        || matches!(name, [b'_', b'A'..=b'Y', ..])
        || is_listed(UNREMARKABLE_VARIABLES, name)
        || HIDDEN_STATE.iter().any(|(_, symbols)| is_listed(symbols, name))
}

/// Returns whether a public function called `name` replaces one of the C or C++ library for the whole process.
pub(super) fn is_replaceable(name: &[u8]) -> bool {
    // Placement `new` and `delete` are inline functions that allocate nothing.
    let is_placement = name.ends_with(b"mPv") || name.ends_with(b"jPv") || name.ends_with(b"PvS_");
    is_listed(REPLACEABLE_FUNCTIONS, name) || (has_prefix(&ALLOCATION_OPERATORS, name) && !is_placement)
}

/// Returns whether the C library may have a function called `name` that ends in `_r`, such as `strtok_r`.
pub(super) fn is_reentrant_variant(name: &[u8]) -> bool {
    let is_stateful = |stem: &[u8]| HIDDEN_STATE.iter().any(|(_, symbols)| is_listed(symbols, stem));
    name.strip_suffix(b"_r").is_some_and(|stem| is_stateful(stem) || is_listed("qsort readdir lgamma", stem))
}
