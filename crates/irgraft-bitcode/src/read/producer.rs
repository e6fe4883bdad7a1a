//! Identifies the producer of a file, and infers the LLVM version of its module.

use bstr::BString;
use irgraft_ir::{Function, LlvmVersion, Module};

use crate::ReadError;
use crate::codes::identification::llvm_major;

/// The contents of the identification block.
#[derive(Clone, Default)]
pub(super) struct Producer {
    pub name: Option<BString>,
    major: Option<u32>,
}

impl Producer {
    pub fn new(name: &[u8]) -> Self {
        Self { name: Some(name.into()), major: llvm_major(name) }
    }

    pub fn version(&self) -> Option<LlvmVersion> {
        self.major.map(LlvmVersion::nearest)
    }

    /// Appends the producer and a workaround to `error`, if an unsupported producer may be its cause.
    pub fn explain(&self, error: ReadError) -> ReadError {
        let (oldest, newest) = (LlvmVersion::OLDEST, LlvmVersion::NEWEST);
        let workaround = match self.major {
            Some(major) if oldest > major => format!("pass it through the `opt` of LLVM {oldest} to {newest} first"),
            Some(major) if newest < major || error.is_unsupported() => {
                "give it as text, from its own `llvm-dis`".into()
            }
            None if error.is_unsupported() => "give it as text, from `llvm-dis` or its own compiler".into(),
            _ => return error,
        };
        let name = self.name.as_ref().map_or("an unnamed producer".into(), |name| format!("{name:?}"));
        error.with_suffix(format_args!(
            "; the file is from {name} and irgraft reads the bitcode of LLVM {oldest} to {newest}, so {workaround}"
        ))
    }
}

/// Returns the minimum LLVM version that has every construct in `module`, for a producer that is not LLVM.
///
/// Attributes and types are accounted for as they are read.
pub(super) fn min_version_for_contents(module: &Module) -> LlvmVersion {
    let of_node = |index| {
        let node = module.node(module.node_at(index)?);
        node.fields().map(|(row, _)| row.versions.first).chain([node.kind().versions().first]).max()
    };
    let nodes = (0..module.node_count()).filter_map(of_node).max();
    let bodies = module.functions().filter_map(min_version_for_body).max();
    let globals = module.globals().map(|global| module.global(global).versions().first).max();
    nodes.max(bodies).max(globals).unwrap_or(LlvmVersion::OLDEST)
}

fn min_version_for_body(function: Function<'_>) -> Option<LlvmVersion> {
    let insts = function.blocks().flat_map(|block| function.insts_and_records(block));
    insts.map(|inst| function.descriptor(inst).versions().first).max()
}
