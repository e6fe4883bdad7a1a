//! Types in clang's syntax tree.

use super::{Cursor, Unit, into_string};
use crate::Qualifiers;
use clang_sys::*;

#[derive(Clone, Copy)]
pub(crate) struct ClangType<'u> {
    unit: &'u Unit,
    raw: CXType,
}

impl<'u> ClangType<'u> {
    pub(super) fn new(unit: &'u Unit, raw: CXType) -> Option<Self> {
        (raw.kind != CXType_Invalid).then_some(ClangType { unit, raw })
    }

    pub fn kind(self) -> CXTypeKind {
        self.raw.kind
    }

    pub fn spelling(self) -> String {
        into_string(call!(clang_getTypeSpelling(self.raw)))
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers {
            is_const: call!(clang_isConstQualifiedType(self.raw)) != 0,
            is_volatile: call!(clang_isVolatileQualifiedType(self.raw)) != 0,
            is_restrict: call!(clang_isRestrictQualifiedType(self.raw)) != 0,
        }
    }

    /// Returns the type without typedefs or other sugar.
    pub fn canonical(self) -> Self {
        ClangType { raw: call!(clang_getCanonicalType(self.raw)), ..self }
    }

    /// Returns the type one layer down: the pointee, element, result or underlying type.
    pub fn inner(self) -> Option<Self> {
        let raw = match self.kind() {
            CXType_Pointer
            | CXType_BlockPointer
            | CXType_LValueReference
            | CXType_RValueReference
            | CXType_MemberPointer => call!(clang_getPointeeType(self.raw)),
            CXType_FunctionProto | CXType_FunctionNoProto => call!(clang_getResultType(self.raw)),
            CXType_Atomic => call!(clang_Type_getValueType(self.raw)),
            CXType_Elaborated => call!(clang_Type_getNamedType(self.raw)),
            CXType_Typedef => return Cursor::new(self.unit, call!(clang_getTypeDeclaration(self.raw))).aliased_type(),
            CXType_Auto | CXType_Unexposed => {
                let canonical = self.canonical();
                return (canonical.kind() != self.kind()).then_some(canonical);
            }
            _ => call!(clang_getElementType(self.raw)),
        };
        ClangType::new(self.unit, raw)
    }

    /// Returns the length of a vector, or of an array if it is constant.
    pub fn length(self) -> Option<u64> {
        call!(clang_getNumElements(self.raw)).try_into().ok()
    }

    /// Returns the class of a pointer to member.
    pub fn class(self) -> Option<Self> {
        ClangType::new(self.unit, call!(clang_Type_getClassType(self.raw)))
    }

    pub fn parameters(self) -> impl Iterator<Item = Self> {
        (0..call!(clang_getNumArgTypes(self.raw)))
            .filter_map(move |index| ClangType::new(self.unit, call!(clang_getArgType(self.raw, index as _))))
    }

    pub fn is_variadic(self) -> bool {
        self.kind() == CXType_FunctionProto && call!(clang_isFunctionTypeVariadic(self.raw)) != 0
    }
}
