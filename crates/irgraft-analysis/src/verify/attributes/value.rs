//! The attributes of one parameter, argument or result.

use irgraft_ir::AttrKind::{self, *};
use irgraft_ir::{AttrIndex, AttrList, AttrSet, AttrTargets, Attribute, Type};

use super::AttrKindSet;
use crate::verify::checker::Checker;
use crate::verify::types::TypeProperties;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

const FOR_POINTERS: AttrKindSet = AttrKindSet::from_slice(&[
    AllocatedPointer,
    ByRef,
    ByVal,
    Captures,
    DeadOnReturn,
    DeadOnUnwind,
    Dereferenceable,
    DereferenceableOrNull,
    ElementType,
    InAlloca,
    Initializes,
    Nest,
    NoAlias,
    NoCapture,
    NonNull,
    Preallocated,
    ReadNone,
    ReadOnly,
    StructRet,
    SwiftError,
    Writable,
]);

/// Each row lists mutually exclusive attributes.
const EXCLUSIVE: &[&[AttrKind]] = &[
    &[ByVal, InAlloca, Preallocated, Nest, ByRef, StructRet],
    &[ByVal, InAlloca, Preallocated, Nest, ByRef, InReg],
    &[ReadNone, ReadOnly, WriteOnly],
    &[ReadNone, ReadOnly, Writable],
    &[InAlloca, ReadOnly],
    &[StructRet, Returned],
    &[ZExt, SExt, NoExt],
];

impl Checker<'_> {
    /// Checks the attributes of a value of type `ty`, and returns their names.
    pub(super) fn check_value_attrs(
        &mut self,
        list: AttrList,
        attr_index: AttrIndex,
        ty: Type,
    ) -> CheckResult<AttrKindSet> {
        let key = (self.attrs_at(list, attr_index), ty, attr_index == AttrIndex::Return);
        if key.0 == AttrSet::EMPTY {
            return Ok(AttrKindSet::default());
        }
        if let Some(&kinds) = self.verified_attributes.values.get(&key) {
            return Ok(kinds);
        }
        let kinds = self.check_new_value_attrs(key.0, attr_index, ty).map_err(|violation| match attr_index {
            AttrIndex::Param(index) => violation.within(format_args!("parameter {index}")),
            _ => violation.within("the result"),
        })?;
        self.verified_attributes.values.insert(key, kinds);
        Ok(kinds)
    }

    fn check_new_value_attrs(&mut self, set: AttrSet, attr_index: AttrIndex, ty: Type) -> CheckResult<AttrKindSet> {
        let kinds = self.check_attr_set(
            set,
            if attr_index == AttrIndex::Return { AttrTargets::RETURN } else { AttrTargets::PARAM },
        )?;
        EXCLUSIVE.iter().try_for_each(|group| kinds.check_exclusive(group))?;
        for attribute in self.attributes(set) {
            let Some(kind) = attribute.kind() else { continue };
            ensure!(
                !kinds.has(ImmArg) || matches!(kind, ImmArg | Range),
                "`immarg` and `{kind}` are mutually exclusive"
            );
            let applies = match kind {
                _ if FOR_POINTERS.has(kind) => self.is_scalar(ty, TypeProperties::POINTER),
                AllocAlign | SExt | ZExt => self.is_scalar(ty, TypeProperties::INT | TypeProperties::BYTE),
                Alignment => self.is(ty, TypeProperties::POINTER),
                NoFpClass => self.is_float_aggregate(ty),
                NoUndef => ty != Type::VOID,
                _ => true,
            };
            ensure!(applies, "`{kind}` is not allowed on {}", self.quote_type(ty));
            self.check_attr_argument(kind, attribute, ty)?;
        }
        Ok(kinds)
    }

    fn check_attr_argument(&self, kind: AttrKind, attribute: &Attribute, ty: Type) -> CheckResult {
        match *attribute {
            Attribute::Type(_, contained) => {
                self.check_pointee(ty, contained)?;
                if kind != ElementType && kind != StructRet {
                    ensure!(
                        !self.is(contained, TypeProperties::UNSIZED),
                        "`{kind}` needs a sized type",
                        label("found {}", self.quote_type(contained))
                    );
                    ensure!(
                        !self.enforces(VersionedRule::InMemoryArgumentSizeLimit)
                            || self.layout_of(contained).is_none_or(|layout| layout.size < 1 << 32),
                        "`{kind}` cannot pass 4 GiB or more",
                        label("found {}", self.quote_type(contained))
                    );
                }
                ensure!(
                    kind != ByVal || !self.is(contained, TypeProperties::NOT_LOCAL),
                    "{} cannot be allocated on the stack",
                    self.quote_type(contained)
                );
            }
            Attribute::Range(_, low, high) => {
                let bound = self.const_type(low);
                ensure!(
                    self.is(ty, TypeProperties::INT) && bound == self.scalar_type(ty) && bound == self.const_type(high),
                    "a `range` of {} is not allowed on {}",
                    self.quote_type(bound),
                    self.quote_type(ty)
                );
                ensure!(low != high || self.is_zero(low), "an empty `range` must be from 0 to 0");
            }
            Attribute::Ranges(_, ref ranges) => {
                let offsets = ranges.iter().flat_map(|&(start, end)| [start, end]);
                ensure!(
                    !ranges.is_empty() && offsets.is_sorted_by(|earlier, later| earlier < later),
                    "`{kind}` needs ascending, non-adjacent ranges"
                );
            }
            _ => {}
        }
        Ok(())
    }
}
