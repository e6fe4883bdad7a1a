//! What the target offers to added code.

use irgraft_ir::{Architecture, Context, ObjectFormat, OperatingSystem, Triple};

/// A set of targets that share one compilation of the run time. `xtask/src/runtime.rs` has the same list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// Raw system calls, and no need for a C library.
    LinuxX86_64,
    LinuxAArch64,
    /// A POSIX C library with `dl_iterate_phdr`.
    Elf64,
    Elf32,
    /// A POSIX C library.
    Posix64,
    /// A C library with `write` and `creat`: Windows, WebAssembly and firmware.
    Basic64,
    Basic32,
}

impl Family {
    /// Returns the family of the module's target, or `None` if that cannot have a C library.
    fn from_module(context: &Context) -> Option<Self> {
        use Architecture::*;
        use OperatingSystem::*;
        let (triple, layout) = (context.target(), context.data_layout());
        let architecture = triple.architecture();
        // LLVM takes a missing data layout from the triple.
        let is_narrow = matches!(architecture, X86 | Arm | Riscv32 | PowerPc | Mips)
            || triple.architecture_name().ends_with(b"32")
            || triple.has_component("gnux32");
        let pointer_bits = if layout.text().is_empty() && is_narrow { 32 } else { layout.pointer_bits(0) };
        let address_spaces =
            [layout.program_address_space(), layout.globals_address_space(), layout.alloca_address_space()];
        if triple.is_gpu() || matches!(architecture, Bpf | Avr | Msp430) || address_spaces != [0; 3] {
            return None;
        }
        let system = triple.operating_system();
        let is_elf = matches!(system, Linux | FreeBsd | NetBsd | OpenBsd | Solaris)
            && triple.object_format() == ObjectFormat::Elf;
        let is_little_endian = !triple.architecture_name().ends_with(b"_be");
        Some(match (pointer_bits, system, architecture) {
            (64, Linux, X86_64) if is_elf => Self::LinuxX86_64,
            (64, Linux, AArch64) if is_elf && is_little_endian => Self::LinuxAArch64,
            (64, ..) if is_elf => Self::Elf64,
            (32, ..) if is_elf => Self::Elf32,
            (64, Darwin | Unspecified, _) => Self::Posix64,
            (64, ..) => Self::Basic64,
            (32, ..) => Self::Basic32,
            _ => return None,
        })
    }
}

/// The properties of a target that instrumentation depends on.
#[derive(Clone, Copy)]
pub(crate) struct Platform {
    /// `None` if the target cannot have the run time.
    pub family: Option<Family>,
    system: OperatingSystem,
    is_android: bool,
    is_windows_gnu: bool,
    is_mips: bool,
}

impl Platform {
    pub fn from_module(context: &Context) -> Self {
        let triple: Triple<'_> = context.target();
        Self {
            family: Family::from_module(context),
            system: triple.operating_system(),
            is_android: triple.has_component("android"),
            is_windows_gnu: triple.is_windows_gnu(),
            is_mips: matches!(triple.architecture(), Architecture::Mips | Architecture::Mips64),
        }
    }

    /// Returns whether the run time makes raw system calls, and so runs nothing that a program can interpose.
    pub fn has_system_calls(self) -> bool {
        matches!(self.family, Some(Family::LinuxX86_64 | Family::LinuxAArch64))
    }

    /// Returns whether the images of a process find each other through ELF notes.
    pub fn has_notes(self) -> bool {
        self.has_system_calls() || matches!(self.family, Some(Family::Elf64 | Family::Elf32))
    }

    /// Returns whether the system has `fork` and `fcntl`.
    pub fn has_posix(self) -> bool {
        self.has_notes() || self.family == Some(Family::Posix64)
    }

    /// Returns whether C's `stdout` is a variable, rather than a macro that expands to something private.
    pub fn has_stdout_variable(self) -> bool {
        matches!(self.system, OperatingSystem::Linux | OperatingSystem::Darwin | OperatingSystem::FreeBsd)
    }

    /// Returns whether a weak reference resolves to a function of the C library. Windows has no such references.
    pub fn has_weak_references(self) -> bool {
        self.system != OperatingSystem::Windows
    }

    /// Returns `MAP_PRIVATE | MAP_ANONYMOUS`.
    pub fn anonymous_mapping_flags(self) -> i32 {
        const MAP_PRIVATE: i32 = 2;
        MAP_PRIVATE
            | match self.system {
                OperatingSystem::Linux if self.is_mips => 0x800,
                OperatingSystem::Linux | OperatingSystem::Unspecified => 0x20,
                OperatingSystem::Solaris => 0x100,
                _ => 0x1000,
            }
    }

    /// Returns the name of a personality function that runs cleanups and that comes with the compiler.
    pub fn default_personality(self) -> Option<&'static str> {
        use OperatingSystem::*;
        match self.system {
            Windows if self.is_windows_gnu => Some("__gcc_personality_seh0"),
            Windows => Some("__CxxFrameHandler3"),
            Linux | Darwin | FreeBsd | NetBsd | OpenBsd | Solaris | Unspecified => Some("__gcc_personality_v0"),
            _ => None,
        }
    }

    /// Returns this system's name for the symbol that glibc calls `name`, if it differs.
    pub fn translate_libc_name(self, name: &[u8]) -> Option<&'static str> {
        use OperatingSystem::*;
        Some(match (name, self.system) {
            (b"__errno_location", Linux) if self.is_android => "__errno",
            (b"__errno_location", Darwin | FreeBsd) => "__error",
            (b"__errno_location", NetBsd | OpenBsd | BareMetal) => "__errno",
            (b"__errno_location", Solaris) => "___errno",
            (b"__errno_location", Windows) => "_errno",
            (b"__environ", Linux) if self.is_android => "environ",
            (b"__environ", Darwin | FreeBsd | NetBsd | OpenBsd | Solaris) => "environ",
            (b"stdout", Darwin | FreeBsd) => "__stdoutp",
            (b"fstat", NetBsd) => "__fstat50",
            (b"access", Windows) => "_access",
            (b"close", Windows) => "_close",
            (b"creat", Windows) => "_creat",
            (b"getcwd", Windows) => "_getcwd",
            (b"getpid", Windows) => "_getpid",
            (b"write", Windows) => "_write",
            _ => return None,
        })
    }
}
