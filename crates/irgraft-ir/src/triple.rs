//! Target triples.

use std::fmt;

use bstr::{BStr, ByteSlice};

use crate::Context;

/// The architecture family of a [`Triple`]. Subarchitectures and both byte orders share a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants are the architectures' own names")]
pub enum Architecture {
    X86,
    X86_64,
    Arm,
    AArch64,
    Riscv32,
    Riscv64,
    PowerPc,
    PowerPc64,
    Mips,
    Mips64,
    LoongArch64,
    SystemZ,
    Wasm,
    Nvptx,
    AmdGpu,
    Spirv,
    Dxil,
    Bpf,
    Avr,
    Msp430,
    XCore,
    /// Any other architecture, or none.
    Other,
}

/// The operating system of a [`Triple`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants are the systems' own names")]
pub enum OperatingSystem {
    /// Linux, including Android.
    Linux,
    /// macOS, iOS and Apple's other systems.
    Darwin,
    FreeBsd,
    NetBsd,
    OpenBsd,
    /// Solaris and illumos.
    Solaris,
    /// Windows, including MinGW and Cygwin.
    Windows,
    Uefi,
    Aix,
    /// No operating system, as in `thumbv7em-none-eabi` and `riscv32-unknown-elf`.
    BareMetal,
    /// The triple is empty, so the module is for whichever machine compiles it.
    Unspecified,
    /// Any other system.
    Other,
}

/// The object file format of a [`Triple`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants are the formats' own names")]
pub enum ObjectFormat {
    Elf,
    MachO,
    Coff,
    Xcoff,
    Wasm,
    /// Any other format, or the unknown format of an empty triple.
    Other,
}

/// Prefixes of the first component. The first match applies.
const ARCHITECTURES: &[(&[&str], Architecture)] = &[
    (&["x86_64", "amd64"], Architecture::X86_64),
    (&["i386", "i486", "i586", "i686", "i786", "i886", "i986"], Architecture::X86),
    (&["aarch64", "arm64"], Architecture::AArch64),
    (&["arm", "thumb", "xscale"], Architecture::Arm),
    (&["riscv32"], Architecture::Riscv32),
    (&["riscv64"], Architecture::Riscv64),
    (&["powerpc64", "ppc64", "ppu"], Architecture::PowerPc64),
    (&["powerpc", "ppc"], Architecture::PowerPc),
    (&["mips64", "mipsisa64", "mipsn32"], Architecture::Mips64),
    (&["mips"], Architecture::Mips),
    (&["loongarch64"], Architecture::LoongArch64),
    (&["s390x", "systemz"], Architecture::SystemZ),
    (&["wasm"], Architecture::Wasm),
    (&["nvptx"], Architecture::Nvptx),
    (&["amdgcn", "amdgpu", "r600"], Architecture::AmdGpu),
    (&["spir"], Architecture::Spirv),
    (&["dxil"], Architecture::Dxil),
    (&["bpf"], Architecture::Bpf),
    (&["avr"], Architecture::Avr),
    (&["msp430"], Architecture::Msp430),
    (&["xcore"], Architecture::XCore),
];

/// Prefixes of any later component. The first match applies.
const OPERATING_SYSTEMS: &[(&[&str], OperatingSystem)] = &[
    (&["linux", "android"], OperatingSystem::Linux),
    (&["darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos", "driverkit"], OperatingSystem::Darwin),
    (&["freebsd"], OperatingSystem::FreeBsd),
    (&["netbsd"], OperatingSystem::NetBsd),
    (&["openbsd"], OperatingSystem::OpenBsd),
    (&["solaris", "illumos"], OperatingSystem::Solaris),
    (&["windows", "win32", "mingw", "cygwin"], OperatingSystem::Windows),
    (&["uefi"], OperatingSystem::Uefi),
    (&["aix"], OperatingSystem::Aix),
];

/// Suffixes of the last component that override the system's default format. The first match applies.
const OBJECT_FORMATS: &[(&str, ObjectFormat)] = &[
    ("xcoff", ObjectFormat::Xcoff),
    ("coff", ObjectFormat::Coff),
    ("elf", ObjectFormat::Elf),
    ("macho", ObjectFormat::MachO),
    ("goff", ObjectFormat::Other),
];

/// A parsed target triple, such as `x86_64-unknown-linux-gnu`.
///
/// Like LLVM, it accepts any text: components may be missing, out of position or unknown, and may end in a version.
///
/// ```
/// use irgraft_ir::{Architecture, OperatingSystem, Triple};
///
/// let triple = Triple::new("arm64-apple-macosx14.0.0");
/// assert_eq!((triple.architecture(), triple.operating_system()), (Architecture::AArch64, OperatingSystem::Darwin));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triple<'a>(&'a BStr);

impl<'a> Triple<'a> {
    /// Wraps `text`. Each query parses the components that it needs.
    pub fn new(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self(BStr::new(text))
    }

    /// Returns the first component as it is written, such as `thumbv7em`.
    pub fn architecture_name(self) -> &'a [u8] {
        self.0.split_str("-").next().unwrap_or_default()
    }

    fn later_components(self) -> impl Iterator<Item = &'a [u8]> {
        self.0.split_str("-").skip(1)
    }

    /// Returns whether a component after the architecture starts with `prefix`, such as `android` or `musl`.
    pub fn has_component(self, prefix: &str) -> bool {
        self.later_components().any(|component| component.starts_with_str(prefix))
    }

    /// Returns the architecture family.
    pub fn architecture(self) -> Architecture {
        let name = self.architecture_name();
        let row = ARCHITECTURES.iter().find(|row| row.0.iter().any(|prefix| name.starts_with_str(prefix)));
        row.map_or(Architecture::Other, |row| row.1)
    }

    /// Returns the operating system.
    pub fn operating_system(self) -> OperatingSystem {
        let has_only_bare_metal_components = || {
            let is_explicit = |component: &[u8]| matches!(component, b"none" | b"elf" | b"eabi" | b"eabihf" | b"macho");
            let is_vendor = |component: &[u8]| matches!(component, b"" | b"unknown" | b"pc" | b"apple" | b"esp");
            self.later_components().any(is_explicit)
                && self.later_components().all(|component| is_explicit(component) || is_vendor(component))
        };
        match OPERATING_SYSTEMS.iter().find(|row| row.0.iter().any(|prefix| self.has_component(prefix))) {
            Some(row) => row.1,
            None if self.0.is_empty() => OperatingSystem::Unspecified,
            None if has_only_bare_metal_components() => OperatingSystem::BareMetal,
            None => OperatingSystem::Other,
        }
    }

    /// Returns the object file format.
    pub fn object_format(self) -> ObjectFormat {
        let last_component = self.later_components().last().unwrap_or_default();
        if let Some(row) = OBJECT_FORMATS.iter().find(|row| last_component.ends_with_str(row.0)) {
            return row.1;
        }
        match (self.operating_system(), self.architecture()) {
            (OperatingSystem::Darwin, _) => ObjectFormat::MachO,
            (OperatingSystem::Windows | OperatingSystem::Uefi, _) => ObjectFormat::Coff,
            (OperatingSystem::Aix, _) => ObjectFormat::Xcoff,
            (_, Architecture::Wasm) => ObjectFormat::Wasm,
            (OperatingSystem::Unspecified, _) | (_, Architecture::Spirv | Architecture::Dxil) => ObjectFormat::Other,
            _ if self.has_component("zos") => ObjectFormat::Other,
            _ => ObjectFormat::Elf,
        }
    }

    /// Returns whether the target is Windows with the GNU toolchain: MinGW or Cygwin.
    pub fn is_windows_gnu(self) -> bool {
        self.operating_system() == OperatingSystem::Windows
            && ["gnu", "mingw", "cyg"].into_iter().any(|prefix| self.has_component(prefix))
    }

    /// Returns whether the target is a GPU or a shader format.
    pub fn is_gpu(self) -> bool {
        use Architecture::*;
        matches!(self.architecture(), Nvptx | AmdGpu | Spirv | Dxil)
    }

    /// Returns whether the object file format has comdats.
    pub fn has_comdats(self) -> bool {
        matches!(self.object_format(), ObjectFormat::Elf | ObjectFormat::Coff | ObjectFormat::Wasm) && !self.is_gpu()
    }

    /// Returns whether a `thread_local` variable works with no setup by the program.
    ///
    /// It does not on GPUs, on small processors, or where no operating system allocates the storage.
    pub fn has_thread_local_storage(self) -> bool {
        use Architecture::*;
        !self.is_gpu()
            && !matches!(self.architecture(), Bpf | Avr | Msp430 | XCore)
            && !matches!(self.operating_system(), OperatingSystem::BareMetal | OperatingSystem::Uefi)
    }
}

impl fmt::Display for Triple<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Context {
    /// Returns the module's [triple](Self::triple), for queries about the target.
    pub fn target(&self) -> Triple<'_> {
        Triple::new(self.triple())
    }
}

#[cfg(test)]
mod tests {
    use super::{Architecture as Arch, ObjectFormat as Format, OperatingSystem as System, Triple};

    #[test]
    fn triple_classifies_canonical_and_irregular_spellings() {
        for (text, expected) in [
            ("x86_64-pc-linux-gnu", (Arch::X86_64, System::Linux, Format::Elf, true)),
            ("aarch64-linux-android24", (Arch::AArch64, System::Linux, Format::Elf, true)),
            ("riscv32-none-linux", (Arch::Riscv32, System::Linux, Format::Elf, true)),
            ("arm64e-apple-ios17.0", (Arch::AArch64, System::Darwin, Format::MachO, true)),
            ("i686-w64-mingw32", (Arch::X86, System::Windows, Format::Coff, true)),
            ("x86_64-pc-windows-msvc-elf", (Arch::X86_64, System::Windows, Format::Elf, true)),
            ("powerpc64-ibm-aix7.2", (Arch::PowerPc64, System::Aix, Format::Xcoff, true)),
            ("wasm32-unknown-wasi", (Arch::Wasm, System::Other, Format::Wasm, true)),
            ("x86_64-unknown-uefi", (Arch::X86_64, System::Uefi, Format::Coff, false)),
            ("thumbv7em-unknown-none-eabihf", (Arch::Arm, System::BareMetal, Format::Elf, false)),
            ("thumbv7m-apple-none-macho", (Arch::Arm, System::BareMetal, Format::MachO, false)),
            ("nvptx64-nvidia-cuda", (Arch::Nvptx, System::Other, Format::Elf, false)),
            ("avr", (Arch::Avr, System::Other, Format::Elf, false)),
            ("--\u{e9}", (Arch::Other, System::Other, Format::Elf, true)),
            ("", (Arch::Other, System::Unspecified, Format::Other, true)),
        ] {
            let triple = Triple::new(text);
            let has_storage = triple.has_thread_local_storage();
            let actual = (triple.architecture(), triple.operating_system(), triple.object_format(), has_storage);
            assert_eq!(actual, expected, "{text}");
        }
    }
}
