//! The version ranges of the debug-info constants that LLVM added after version 14.

use super::{NodeKind, NumberNames};
use crate::dwarf::{calling_convention, flag, language, name_table_kind, op, tag};
use crate::{LlvmVersion, Versions};

impl NumberNames {
    /// Returns the versions whose textual IR has a name for `number`.
    ///
    /// Older versions accept most such values as numbers. They accept neither form of a `DIExpression` operation or of
    /// a name table kind.
    pub fn versions(&self, number: u64) -> Versions {
        Versions::since(match (number, self.prefix) {
            (tag::LLVM_ptrauth_type, "DW_TAG_") => 16,
            (
                language::Kotlin
                | language::Zig
                | language::Crystal
                | language::C_plus_plus_17
                | language::C_plus_plus_20
                | language::C17,
                "DW_LANG_",
            ) => 16,
            (language::Fortran18 | language::Ada2005 | language::Ada2012, "DW_LANG_") => 16,
            (language::Mojo, "DW_LANG_") => 17,
            (
                language::HIP
                | language::Assembly
                | language::C_sharp
                | language::GLSL
                | language::GLSL_ES
                | language::HLSL
                | language::OpenCL_CPP,
                "DW_LANG_",
            ) => 19,
            (
                language::CPP_for_OpenCL | language::SYCL | language::Ruby | language::Move | language::Hylo,
                "DW_LANG_",
            ) => 19,
            (language::Metal, "DW_LANG_") => 20,
            (calling_convention::LLVM_M68kRTD, "DW_CC_") => 18,
            (
                calling_convention::LLVM_PreserveNone
                | calling_convention::LLVM_RISCVVectorCall
                | calling_convention::LLVM_SwiftTail,
                "DW_CC_",
            ) => 19,
            (calling_convention::LLVM_RISCVVLSCall, "DW_CC_") => 21,
            (op::eq | op::ne | op::lt | op::le | op::gt | op::ge | op::LLVM_user, "DW_OP_") => 17,
            (op::LLVM_extract_bits_sext | op::LLVM_extract_bits_zext, "DW_OP_") => 19,
            (op::GNU_implicit_pointer, "DW_OP_") => 21,
            (op::neg | op::abs | op::rot, "DW_OP_") => 22,
            (flag::NameIsSimplified, "DIFlag") => 22,
            // Several enumerations have no prefix.
            (name_table_kind::Apple, "") if self.name(number) == Some("Apple") => 17,
            _ => 14,
        })
    }

    /// Returns the name of `number` in LLVM `version`, without the prefix.
    #[inline]
    pub fn name_in(&self, number: u64, version: LlvmVersion) -> Option<&'static str> {
        self.name(number).filter(|_| self.versions(number).contains(version))
    }
}

impl NodeKind {
    /// Returns the versions in which a node of this kind may have `tag`, provided that the newest version allows it.
    #[inline]
    pub const fn tag_versions(self, tag: u64) -> Versions {
        Versions::since(match (self, tag) {
            (Self::DerivedType, tag::variable) => 18,
            (Self::DerivedType, tag::template_alias | tag::LLVM_ptrauth_type) => 19,
            (Self::CompositeType, tag::variant) => 21,
            _ => 14,
        })
    }
}
