//! Infers the target of a cross compiler from the name of its executable.

/// The components that end the target prefix, as in `arm-none-eabi-gcc-13`.
const DRIVER_NAMES: [&str; 6] = ["cc", "c++", "gcc", "g++", "clang", "clang++"];
/// The prefixes of the vendors, systems and environments that distinguish a triple from a wrapper's name.
const TRIPLE_COMPONENTS: &[&str] = &[
    "aix", "android", "apple", "cygwin", "darwin", "eabi", "elf", "freebsd", "fuchsia", "linux", "mingw", "netbsd",
    "none", "openbsd", "pc", "rtems", "solaris", "unknown", "wasi", "windows",
];
/// The targets that toolchains name by their architecture alone.
const BARE_ARCHITECTURES: [&str; 4] = ["avr", "bpf", "msp430", "wasm32"];

/// Returns the target triple of the compiler at `path`, or `None` if its name implies the host.
pub(crate) fn infer_target(path: &str) -> Option<String> {
    let name = path.rsplit(['/', '\\']).next()?;
    let name = name.strip_suffix(".exe").unwrap_or(name);
    if matches!(name, "emcc" | "em++") {
        return Some("wasm32-unknown-emscripten".to_owned());
    }
    let components: Vec<_> = name.split('-').collect();
    let is_driver = |component: &&str| {
        DRIVER_NAMES.contains(&component.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
    };
    let prefix = &components[..components.iter().rposition(is_driver)?];
    let is_triple = match prefix {
        [] => false,
        [architecture] => BARE_ARCHITECTURES.contains(architecture),
        [_, rest @ ..] => {
            rest.iter().any(|component| TRIPLE_COMPONENTS.iter().any(|known| component.starts_with(known)))
        }
    };
    is_triple.then(|| prefix.join("-"))
}

#[cfg(test)]
mod tests {
    use super::infer_target;

    #[test]
    fn cross_compiler_names_give_their_triple() {
        for (path, expected) in [
            ("aarch64-linux-gnu-gcc", "aarch64-linux-gnu"),
            ("/opt/gcc-arm/bin/arm-none-eabi-g++-13.2.1", "arm-none-eabi"),
            ("x86_64-w64-mingw32-gcc-posix", "x86_64-w64-mingw32"),
            (r"C:\ndk\aarch64-linux-android21-clang++.exe", "aarch64-linux-android21"),
            ("riscv32-esp-elf-cc", "riscv32-esp-elf"),
            ("avr-gcc", "avr"),
            ("emcc", "wasm32-unknown-emscripten"),
        ] {
            assert_eq!(infer_target(path).as_deref(), Some(expected), "{path}");
        }
    }

    #[test]
    fn host_compilers_and_wrappers_give_no_triple() {
        for path in
            ["cc", "gcc-14", "/usr/x86_64-linux-gnu/clang++-22", "ccache", "musl-gcc", "afl-clang-fast", "my-own-gcc"]
        {
            assert_eq!(infer_target(path), None, "{path}");
        }
    }
}
