//! Attributes: their positions, the types that they apply to, and their combinations.

mod function;
mod value;

use irgraft_ir::{AttrArgKind, AttrIndex, AttrKind, AttrList, AttrSet, AttrTargets, Attribute, Type, Versions};
use rustc_hash::FxHashMap;

use super::checker::Checker;
use super::violation::CheckResult;

/// A set of attribute kinds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct AttrKindSet(u128);

const _: () = assert!(AttrKind::ALL.len() <= u128::BITS as usize);

impl AttrKindSet {
    pub const fn from_slice(kinds: &[AttrKind]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::from_slice(rest).0),
        }
    }

    #[inline]
    pub fn has(self, kind: AttrKind) -> bool {
        self.0 >> kind as u32 & 1 != 0
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn iter(self) -> impl Iterator<Item = AttrKind> {
        let rest = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rest.map_while(|rest| AttrKind::ALL.get(rest.trailing_zeros() as usize).copied())
    }

    /// Rejects two of `group` together.
    fn check_exclusive(self, group: &[AttrKind]) -> CheckResult {
        let mut present = group.iter().filter(|&&kind| self.has(kind));
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            fail!("`{first}` and `{second}` are mutually exclusive")
        }
        Ok(())
    }
}

/// The attribute lists and sets that one checker has verified, with their attribute kinds.
#[derive(Default)]
pub(super) struct VerifiedAttributes {
    /// Keyed by attribute list and function type.
    lists: FxHashMap<(AttrList, Type), AttrKindSet>,
    /// Keyed by attribute set, value type, and whether the value is a result.
    values: FxHashMap<(AttrSet, Type, bool), AttrKindSet>,
    functions: FxHashMap<AttrSet, AttrKindSet>,
}

/// The attributes that at most one parameter may have.
const UNIQUE_PARAM_ATTRS: AttrKindSet = AttrKindSet::from_slice(&[
    AttrKind::Nest,
    AttrKind::Returned,
    AttrKind::StructRet,
    AttrKind::SwiftSelf,
    AttrKind::SwiftAsync,
    AttrKind::SwiftError,
]);

impl Checker<'_> {
    /// Checks the attributes of a function or call of type `signature`, except for those of variadic arguments.
    /// Returns the attribute kinds at all indices.
    #[inline]
    pub fn check_attr_list(&mut self, list: AttrList, signature: Type) -> CheckResult<AttrKindSet> {
        match self.verified_attributes.lists.get(&(list, signature)) {
            Some(&kinds) => Ok(kinds),
            None => self.check_new_attr_list(list, signature),
        }
    }

    #[inline(never)]
    fn check_new_attr_list(&mut self, list: AttrList, ty: Type) -> CheckResult<AttrKindSet> {
        let module = self.module;
        let Some(signature) = module.signature(ty) else { fail!("{} is not a function type", self.quote_type(ty)) };
        let mut kinds = AttrKindSet::default();
        for (index, &param) in signature.params.iter().enumerate() {
            kinds = self.check_param_attrs(list, index, param, signature.result, kinds)?;
            let misplaced = |kind| kinds.has(kind) && module.has_attr(list, AttrIndex::Param(index), kind);
            ensure!(
                index < 2 || !misplaced(AttrKind::StructRet),
                "`sret` is on parameter {index}",
                label("it must be on the first or the second")
            );
            ensure!(
                index + 1 == signature.params.len() || !kinds.has(AttrKind::InAlloca),
                "`inalloca` is on parameter {index}",
                label("it must be on the last")
            );
        }
        let on_result = self.check_value_attrs(list, AttrIndex::Return, signature.result)?;
        kinds = self.check_function_attrs(list, signature, kinds)?.with(kinds).with(on_result);
        self.verified_attributes.lists.insert((list, ty), kinds);
        Ok(kinds)
    }

    /// Checks the attributes of one parameter or argument, and adds their names to those of the `earlier` ones.
    pub fn check_param_attrs(
        &mut self,
        list: AttrList,
        index: usize,
        ty: Type,
        result: Type,
        earlier: AttrKindSet,
    ) -> CheckResult<AttrKindSet> {
        let own = self.check_value_attrs(list, AttrIndex::Param(index), ty)?;
        if let Some(repeated) = own.intersection(earlier).intersection(UNIQUE_PARAM_ATTRS).iter().next() {
            fail!("more than one parameter is `{repeated}`", label("the second is parameter {index}"))
        }
        if own.has(AttrKind::Returned) {
            let same_space = self.address_space(ty).is_some() && self.address_space(ty) == self.address_space(result);
            let same_size =
                [ty, result].iter().all(|&ty| self.lanes(ty).is_some()) && self.bits_of(ty) == self.bits_of(result);
            ensure!(
                ty == result || same_space || same_size,
                "parameter {index} cannot be `returned`",
                label("it is {}, and the result {}", self.quote_type(ty), self.quote_type(result))
            );
        }
        Ok(own.with(earlier))
    }

    /// Rejects attributes beyond the first `count` parameters or arguments.
    #[inline]
    pub fn check_attr_count(&self, list: AttrList, count: usize) -> CheckResult {
        let set_count = self.attr_sets(list).len();
        ensure!(
            set_count <= AttrIndex::Param(count).position(),
            "there are attributes for parameter {}",
            set_count - 3,
            label("there are only {count}, counted from 0")
        );
        Ok(())
    }

    /// Checks the rules for an attribute at any position. Returns the names in `set`.
    fn check_attr_set(&mut self, set: AttrSet, target: AttrTargets) -> CheckResult<AttrKindSet> {
        let (module, mut kinds) = (self.module, AttrKindSet::default());
        self.report_unknown_attrs(set);
        for attribute in module.attributes(set) {
            let Some(kind) = attribute.kind() else { continue };
            let target_name = match target {
                AttrTargets::FUNCTION => "a function",
                AttrTargets::RETURN => "a result",
                _ => "a parameter",
            };
            ensure!(kind.targets().contains(target), "`{kind}` is not allowed on {target_name}");
            self.check_version(format_args!("`{kind}`"), attribute.versions())?;
            let has_valid_argument = match (attribute, kind.arg_kind()) {
                (Attribute::Flag(_), arg_kind) => {
                    matches!(arg_kind, AttrArgKind::Flag | AttrArgKind::OptionalInt | AttrArgKind::UwTable)
                }
                (Attribute::Type(_, ty), AttrArgKind::Type) => self.check_type(*ty).map(|()| true)?,
                (Attribute::Range(..), AttrArgKind::Range) | (Attribute::Ranges(..), AttrArgKind::Ranges) => true,
                (Attribute::Int(_, bytes), AttrArgKind::Alignment) => bytes.is_power_of_two() && *bytes <= 1 << 32,
                (Attribute::Int(_, byte_count), AttrArgKind::Int) => {
                    ensure!(*byte_count != 0, "`{kind}` needs a byte count above 0");
                    true
                }
                (Attribute::Int(_, mask), AttrArgKind::FpClass) => (1..1 << 10).contains(mask),
                (Attribute::Int(..), arg_kind) => !matches!(
                    arg_kind,
                    AttrArgKind::Flag | AttrArgKind::Type | AttrArgKind::Range | AttrArgKind::Ranges
                ),
                _ => false,
            };
            ensure!(
                has_valid_argument,
                "attribute `{kind}` has an invalid argument",
                label("expected {:?}, found {attribute:?}", kind.arg_kind())
            );
            kinds = kinds.with(AttrKindSet::from_slice(&[kind]));
        }
        Ok(kinds)
    }

    /// Checks that the module's LLVM can read `set`, whose meaning it does not verify.
    pub fn check_attrs_are_readable(&mut self, set: AttrSet) -> CheckResult {
        self.report_unknown_attrs(set);
        self.module.attributes(set).iter().try_for_each(|attribute| {
            let Some(kind) = attribute.kind() else { return Ok(()) };
            let versions = Versions { first: attribute.versions().first, ..Versions::ALL };
            self.check_version(format_args!("`{kind}`"), versions)
        })
    }

    fn report_unknown_attrs(&mut self, set: AttrSet) {
        let module = self.module;
        for attribute in module.attributes(set) {
            match *attribute {
                Attribute::UnknownWord(word) => {
                    let name = module.text(word).split(|&byte| byte == b'(').next().unwrap_or_default();
                    self.report_unknown(format_args!("attribute `{}`", bstr::BStr::new(name)));
                }
                Attribute::UnknownCode(code, _) => self.report_unknown(format_args!("attribute number {code}")),
                _ => {}
            }
        }
    }
}
