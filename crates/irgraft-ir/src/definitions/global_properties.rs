//! The version ranges of the properties of globals.

use crate::{FunctionData, GlobalData, GlobalKind, VariableData, Versions};

impl VariableData {
    /// The versions that have `no_sanitize_address` and the other sanitizer properties.
    pub const SANITIZER_VERSIONS: Versions = Versions::since(15);
    /// The versions that have `code_model`.
    pub const CODE_MODEL_VERSIONS: Versions = Versions::since(18);
}

impl FunctionData {
    /// The versions that have `prefalign`.
    pub const PREFERRED_ALIGN_VERSIONS: Versions = Versions::since(23);
}

impl GlobalData {
    /// Returns the versions that have all the properties of the global, without regard to its attributes and operands.
    pub fn versions(&self) -> Versions {
        match &self.kind {
            GlobalKind::Variable(variable) if variable.code_model.is_some() => VariableData::CODE_MODEL_VERSIONS,
            GlobalKind::Variable(variable)
                if variable.no_sanitize_address
                    || variable.no_sanitize_hwaddress
                    || variable.sanitize_memtag
                    || variable.sanitize_address_dyninit =>
            {
                VariableData::SANITIZER_VERSIONS
            }
            GlobalKind::Function(function) if function.preferred_align.is_some() => {
                FunctionData::PREFERRED_ALIGN_VERSIONS
            }
            _ => Versions::ALL,
        }
    }
}
