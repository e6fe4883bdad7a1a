//! Merging target triples and data layouts.

use bstr::{BStr, BString, ByteSlice};
use irgraft_ir::{Architecture, DataLayout, Module, Triple};

use super::error::{Diagnostics, LinkError};

/// The first target of the inputs so far, each part with the position of the input that has it.
#[derive(Default)]
pub(super) struct Target {
    triple: Option<(BString, usize)>,
    layout: Option<(BString, usize)>,
}

/// Splits `triple` into the names of its system and environment, and the numbers of their versions.
fn split_platform(triple: &BStr) -> (Vec<&[u8]>, Vec<u32>) {
    let (mut names, mut versions) = (Vec::new(), Vec::new());
    for component in triple.split_str("-").skip(1) {
        const VERSIONED: [&str; 13] = [
            "darwin",
            "macos",
            "ios",
            "tvos",
            "watchos",
            "xros",
            "driverkit",
            "freebsd",
            "netbsd",
            "openbsd",
            "android",
            "msvc",
            "aix",
        ];
        match VERSIONED.into_iter().find(|name| component.starts_with_str(name)) {
            Some(name) => {
                names.push(if name == "darwin" { b"macos" } else { name.as_bytes() });
                versions.extend(
                    component
                        .split(|byte| !byte.is_ascii_digit())
                        .filter_map(|digits| digits.to_str().ok()?.parse::<u32>().ok()),
                );
            }
            // These vendors do not affect the ABI, and clang and rustc disagree about them.
            None if matches!(
                component,
                b"" | b"unknown" | b"pc" | b"none" | b"redhat" | b"suse" | b"alpine" | b"w64"
            ) => {}
            None => names.push(component),
        }
    }
    (names, versions)
}

/// Returns whether code for the two triples can be in one module. They may differ in vendor and system version.
fn are_compatible(first: &BStr, second: &BStr) -> bool {
    let architecture = |triple| {
        let (triple, name) = (Triple::new(triple), Triple::new(triple).architecture_name());
        let variant: &[u8] = match (triple.architecture(), name) {
            (Architecture::X86 | Architecture::X86_64, _) | (Architecture::AArch64, b"arm64" | b"aarch64") => b"",
            (Architecture::Arm, _) => name.strip_prefix(b"arm").or(name.strip_prefix(b"thumb")).unwrap_or(name),
            _ => name,
        };
        (triple.architecture(), variant)
    };
    architecture(first) == architecture(second) && split_platform(first).0 == split_platform(second).0
}

impl Target {
    /// Merges the target of `source`, the input at `position`. An empty triple or layout is compatible with any.
    pub fn merge(&mut self, source: &Module, position: usize, diagnostics: &mut Diagnostics<'_>) {
        let mismatch = |property, (first, owner): &(BString, usize), second: &BStr| LinkError::TargetMismatch {
            property,
            values: [first.clone(), second.to_owned()],
            inputs: diagnostics.name_pair(*owner, position),
        };
        let (triple, layout) = (source.triple(), source.data_layout().text());
        if !triple.is_empty() {
            let known = self.triple.get_or_insert_with(|| (triple.to_owned(), position));
            if !are_compatible(known.0.as_bstr(), triple) {
                return diagnostics.errors.push(mismatch("target triple", known, triple));
            }
            if split_platform(triple).1 > split_platform(known.0.as_bstr()).1 {
                *known = (triple.to_owned(), position);
            }
        }
        if !layout.is_empty() {
            let known = self.layout.get_or_insert_with(|| (layout.to_owned(), position));
            if known.0 != layout {
                diagnostics.errors.push(mismatch("data layout", known, layout));
            }
        }
    }

    /// Sets the target of `output`.
    pub fn apply(self, output: &mut Module) {
        output.set_triple(self.triple.unwrap_or_default().0);
        if let Some(Ok(layout)) = self.layout.map(|(text, _)| DataLayout::parse(text)) {
            output.set_data_layout(layout);
        }
    }
}
