//! Finds the accesses that touch only padding, and which of them are removable.
//!
//! Layouts only select candidates. Data-flow analysis must prove them dead, and it relies on no type:
//!
//! 1. `objects` finds the variables that have padding.
//! 2. `pointers` tracks their addresses, and records where one escapes.
//! 3. `candidates` lists the accesses through those pointers, and selects those that touch only padding.
//! 4. `liveness` keeps every candidate that can affect an observable value.
//!
//! The analysis is flow-insensitive, so threads, signals, recursion and `longjmp` need no special handling.

mod candidates;
mod constants;
mod liveness;
mod memory;
mod objects;
mod offsets;
mod pointers;

use std::fmt;
use std::ops::Range;

use irgraft_ir::{Global, Inst, Module};

use liveness::Liveness;
pub use memory::{AccessKind, is_lifetime_marker};

/// Assumptions about the program that make more accesses removable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assumptions {
    /// Padding is never observed, so every non-atomic access to it is removable.
    pub assume_unobserved: bool,
    /// Volatile accesses are removable on the same terms as others.
    pub volatile: bool,
    /// No other module references the variables that this one defines.
    pub whole_program: bool,
}

impl fmt::Display for Assumptions {
    /// Formats these as options of `strip-padding`, such as `whole-program;volatile`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = [
            (self.whole_program, "whole-program"),
            (self.volatile, "volatile"),
            (self.assume_unobserved, "assume-unobserved"),
        ];
        out.pad(&options.iter().filter(|option| option.0).map(|option| option.1).collect::<Vec<_>>().join(";"))
    }
}

/// An instruction that reads or writes only padding. For a copy, that may be true of one side only.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PaddingAccess {
    /// The function that contains the instruction.
    pub function: Global,
    /// The instruction.
    pub inst: Inst,
    /// The kind of the access.
    pub kind: AccessKind,
    /// Whether the access is volatile.
    pub volatile: bool,
    /// The padding that the access may touch: first the ranges that it reads, then those that it writes.
    pub ranges: Vec<PaddingRange>,
    /// The reason why the access is not removable, or `None` if it is.
    pub reason: Option<NotRemovableReason>,
    /// The weakest additional assumptions that would make the access removable, if it is not and any would.
    pub remedy: Option<Assumptions>,
}

/// A range of padding in one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PaddingRange {
    /// `@name` for a global. For a local, its source name, or else `%name`.
    pub object: String,
    /// The byte offsets in the variable. With a variable index, those in the first element that it may select.
    pub bytes: Range<u64>,
    /// The stride of a variable index in bytes, or 0 if there is none.
    pub stride: u64,
    /// Whether the bytes are written rather than read.
    pub written: bool,
}

impl fmt::Display for PaddingRange {
    /// Formats the range as in `@items bytes 1-3 + 8*i`, with the last byte included.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.bytes.start, self.bytes.end - 1) {
            (first, last) if first == last => write!(out, "{} byte {first}", self.object)?,
            (first, last) => write!(out, "{} bytes {first}-{last}", self.object)?,
        }
        if self.stride == 0 { Ok(()) } else { write!(out, " + {}*i", self.stride) }
    }
}

/// The reason why an access to padding is not removable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotRemovableReason {
    /// The access is atomic.
    Atomic,
    /// The access is volatile.
    Volatile,
    /// Another module may read the written global.
    Visible,
    /// The written object is defined in another module, or belongs to the caller.
    Foreign,
    /// The linker or assembly can reference the written global by its section or its name.
    Exposed,
    /// The initializer or aliasee of the given global contains the address of the written object.
    StoredIn(Global),
    /// The address of the written object escapes at the given function and instruction.
    Escapes(Global, Inst),
    /// The given function and instruction may read the written bytes.
    Read(Global, Inst),
    /// The loaded value flows to the given function and instruction, which is live.
    Used(Global, Inst),
    /// The access copies padding to memory that is not known to be padding.
    CopiedOut,
}

impl NotRemovableReason {
    /// Returns the reason as text, with its source location in `module`. `name` returns the display name of a function.
    pub fn describe(self, module: &Module, name: impl Fn(Global) -> String) -> String {
        let at = |id: Global, inst| {
            let Some(function) = module.function(id) else { return name(id) };
            let what = match function.as_call(inst).and_then(|call| call.target) {
                Some(callee) => format!("a call of {}", name(callee)),
                None => format!("`{}`", function.opcode(inst)),
            };
            match function.source_location(inst).filter(|location| location.line != 0) {
                Some(location) => format!("{what} at {location}"),
                None => format!("{what} in {}", name(id)),
            }
        };
        match self {
            Self::Atomic => "it is atomic".into(),
            Self::Volatile => "it is volatile".into(),
            Self::Visible => "another file may read the object".into(),
            Self::Foreign => "the object belongs to another file or to the caller".into(),
            Self::Exposed => "the linker or assembly can reach the object".into(),
            Self::StoredIn(global) => format!("the address escapes into {}", module.describe_global(global)),
            Self::Escapes(function, inst) => format!("the address escapes through {}", at(function, inst)),
            Self::Read(function, inst) => format!("the bytes may be read by {}", at(function, inst)),
            Self::Used(function, inst) => format!("the value goes to {}", at(function, inst)),
            Self::CopiedOut => "the bytes are copied to what may be data".into(),
        }
    }
}

/// Returns every access in `module` that touches only padding, in order, with its removability under `assumptions`.
///
/// Removable accesses must be removed together: a store may be dead only because a load of it is.
pub fn padding_accesses(module: &Module, assumptions: Assumptions) -> Vec<PaddingAccess> {
    let table = candidates::collect_accesses(module);
    if table.candidates.is_empty() {
        return Vec::new();
    }
    let liveness = Liveness::new(module, &table);
    let reasons = liveness.solve(assumptions);
    let none = Assumptions::default();
    let remedies = [
        Assumptions { whole_program: true, ..none },
        Assumptions { volatile: true, ..none },
        Assumptions { whole_program: true, volatile: true, ..none },
        Assumptions { assume_unobserved: true, ..none },
    ];
    let outcomes = remedies.map(|remedy| {
        liveness.solve(Assumptions {
            whole_program: remedy.whole_program || assumptions.whole_program,
            volatile: remedy.volatile || assumptions.volatile,
            ..remedy
        })
    });
    let mut names = objects::ObjectNames::default();
    let accesses = table.candidates.iter().enumerate().map(|(index, access)| {
        let remedy = remedies.iter().zip(&outcomes).find(|(_, outcome)| outcome[index].is_none());
        // A reason that remains under `whole-program;volatile` is more informative than one that they remove.
        let reason = reasons[index].map(|present| outcomes[2][index].unwrap_or(present));
        PaddingAccess {
            function: access.function,
            inst: access.inst,
            kind: access.kind,
            volatile: access.volatile,
            ranges: table.list_ranges(module, access, &mut names),
            reason,
            remedy: reason.and(remedy).map(|(&remedy, _)| remedy),
        }
    });
    accesses.collect()
}
