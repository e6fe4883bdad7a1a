//! What each field of a debug-info node may point to.

use std::sync::LazyLock;

use irgraft_ir::{Field, FieldRow, FieldType, Metadata, NodeKind, NodeView, Versions};

use super::NodeRole;
use crate::verify::checker::{Checker, SharedState};
use crate::verify::violation::CheckResult;

/// A set of node kinds and of the other kinds of operand: null, numbers and strings.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::verify) struct OperandKinds(u64);

impl OperandKinds {
    const NULL: Self = Self(1 << 63);
    const NUMBER: Self = Self(1 << 62);
    const STRING: Self = Self(1 << 61);
    const ANY: Self = Self(u64::MAX);

    /// A kind from a later LLVM is allowed anywhere.
    const fn from_kinds(kinds: &[NodeKind]) -> Self {
        match kinds {
            [] => Self(1 << NodeKind::Unknown as u32),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::from_kinds(rest).0),
        }
    }

    const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// The operands that a field may reference, with their description for error messages.
#[derive(Clone, Copy)]
struct Rule {
    own: OperandKinds,
    /// The allowed elements, if the field references a list.
    elements: OperandKinds,
    expected: &'static str,
}

const fn optional(own: OperandKinds, expected: &'static str) -> Rule {
    Rule { own: own.or(OperandKinds::NULL), elements: OperandKinds::ANY, expected }
}

const fn required(own: OperandKinds, expected: &'static str) -> Rule {
    Rule { own, elements: OperandKinds::ANY, expected }
}

const fn list(elements: OperandKinds, expected: &'static str) -> Rule {
    Rule { elements, ..optional(OperandKinds::from_kinds(&[NodeKind::Tuple]), expected) }
}

fn rule(kind: NodeKind, field: Field) -> Rule {
    use NodeKind::*;
    let of = OperandKinds::from_kinds;
    let data_type = of(&[BasicType, FixedPointType, StringType, DerivedType, CompositeType, SubrangeType]);
    let any_type = data_type.or(of(&[SubroutineType]));
    let local_scope = of(&[Subprogram, LexicalBlock, LexicalBlockFile]);
    let scope = any_type.or(local_scope).or(of(&[File, CompileUnit, Namespace, CommonBlock, Module]));
    let computed = of(&[LocalVariable, GlobalVariable, Expression, DerivedType]).or(OperandKinds::NUMBER);
    let not_entities = of(&[Tuple, Location, Expression, AssignId, GlobalVariableExpression, Macro, MacroFile]);
    let entity = OperandKinds(!not_entities.or(OperandKinds::NUMBER).or(OperandKinds::STRING).0).or(of(&[]));
    match (kind, field) {
        (Location | LexicalBlock | LexicalBlockFile | LocalVariable | Label, Field::Scope) => {
            required(local_scope, "a subprogram or a lexical block")
        }
        (Module, Field::Scope) | (Module | LexicalBlock | LexicalBlockFile, Field::File) => {
            optional(OperandKinds::ANY, "")
        }
        (_, Field::Scope) => optional(scope, "a scope"),
        (CompileUnit, Field::File) => required(of(&[File]), "a file"),
        (_, Field::File) => optional(of(&[File]), "a file"),
        (_, Field::InlinedAt) => optional(of(&[Location]), "a location"),
        (Subprogram, Field::Type) => optional(of(&[SubroutineType]), "a subroutine type"),
        (LocalVariable, Field::Type) => optional(data_type, "a type other than a subroutine's"),
        (_, Field::Type | Field::BaseType | Field::ContainingType | Field::VtableHolder) => {
            optional(any_type, "a type")
        }
        (GenericSubrange, Field::LowerBound | Field::Stride) => required(computed, "a number, variable or expression"),
        (_, Field::Count | Field::LowerBound | Field::UpperBound | Field::Stride | Field::Bias | Field::Size) => {
            optional(computed, "a number, variable or expression")
        }
        (CompositeType, Field::Elements) => list(OperandKinds::ANY, "a list"),
        (CompositeType, Field::Discriminator) => optional(of(&[DerivedType]), "a member"),
        (CompositeType | Subprogram, Field::TemplateParams) => {
            list(of(&[TemplateTypeParameter, TemplateValueParameter]), "a list of template parameters")
        }
        (_, Field::Types) => list(any_type.or(OperandKinds::NULL), "a list of types"),
        (_, Field::ThrownTypes) => list(any_type, "a list of types"),
        (_, Field::Enums) => list(of(&[CompositeType]), "a list of enumerations"),
        (_, Field::RetainedTypes) => list(any_type.or(of(&[Subprogram])), "a list of types"),
        (_, Field::Globals) => list(of(&[GlobalVariableExpression]), "a list of global variable expressions"),
        (_, Field::Imports) => list(of(&[ImportedEntity]), "a list of imported entities"),
        (_, Field::Macros | Field::Nodes) => list(of(&[Macro, MacroFile]), "a list of macros"),
        (_, Field::RetainedNodes) => list(
            of(&[LocalVariable, Label, ImportedEntity, GlobalVariableExpression]).or(any_type),
            "a list of variables, labels, imported entities and types",
        ),
        (_, Field::Unit) => optional(of(&[CompileUnit]), "a compile unit"),
        (Subprogram, Field::Declaration) => optional(of(&[Subprogram]), "a subprogram"),
        (GlobalVariable, Field::Declaration) => optional(of(&[DerivedType]), "a static member"),
        (CommonBlock, Field::Declaration) => optional(of(&[GlobalVariable]), "a global variable"),
        (_, Field::Var) => required(of(&[GlobalVariable]), "a global variable"),
        (_, Field::Expr) => optional(of(&[Expression]), "an expression"),
        (_, Field::Entity) => optional(entity, "something that can be imported"),
        _ => optional(OperandKinds::ANY, ""),
    }
}

/// The rules of one field, with summaries that decide the common cases in one comparison.
struct FieldRules {
    references: Rule,
    /// The kinds of node and string that need no further check.
    always_valid: OperandKinds,
    /// Numbers below this need no further check.
    int_bound: u64,
}

impl FieldRules {
    fn new(kind: NodeKind, row: &FieldRow) -> Self {
        let references = rule(kind, row.field);
        let always_valid = match row.ty {
            FieldType::String => OperandKinds::STRING,
            _ if references.elements == OperandKinds::ANY && row.ty.node_versions() == Versions::ALL => references.own,
            _ => OperandKinds(0),
        };
        Self { references, always_valid, int_bound: max_int(row.ty).map_or(0, |max| max.saturating_add(1)) }
    }
}

/// Returns the largest non-negative number that a field of type `ty` may contain, or `None` if it takes no number.
fn max_int(ty: FieldType) -> Option<u64> {
    Some(match ty {
        FieldType::Node | FieldType::String | FieldType::Operands => return None,
        FieldType::Bool => 1,
        FieldType::U8 => u8::MAX.into(),
        FieldType::U16 | FieldType::Tag => u16::MAX.into(),
        FieldType::I32 => i32::MAX as u64,
        FieldType::U64 | FieldType::WideInt | FieldType::Size | FieldType::Bound | FieldType::ExpressionBound => {
            u64::MAX
        }
        _ => u32::MAX.into(),
    })
}

/// Returns whether `value` is a valid value for a field of type `ty` in some version.
fn has_field_type(value: Metadata, ty: FieldType) -> bool {
    match value {
        Metadata::Null => true,
        Metadata::Int(number) if ty == FieldType::I32 => i32::try_from(number as i64).is_ok(),
        Metadata::Int(number) => max_int(ty).is_some_and(|max| number <= max),
        Metadata::Word(_) => ty.names().is_some(),
        Metadata::String(_) if ty == FieldType::String => true,
        Metadata::Const(_) if ty == FieldType::WideInt => true,
        _ => ty.node_versions() != Versions::NONE,
    }
}

fn describe_field_type(ty: FieldType) -> String {
    match (ty, max_int(ty)) {
        (FieldType::String, _) => "a string".into(),
        (FieldType::I32, _) => "a signed 32-bit number".into(),
        (_, Some(max)) => format!("a number from 0 to {max}"),
        (_, None) => "a metadata reference".into(),
    }
}

/// The rules of one kind of node.
struct Rules {
    /// The rules of each field, by index.
    fields: Vec<FieldRules>,
    /// A mask of the fields that must be present.
    required: u32,
}

static RULES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    let rules_of = |&kind: &NodeKind| {
        let fields: Vec<_> = kind.fields().iter().map(|row| FieldRules::new(kind, row)).collect();
        let required = fields
            .iter()
            .zip(0..)
            .map(|(rule, at)| u32::from(!rule.references.own.has(OperandKinds::NULL)) << at)
            .sum();
        Rules { required, fields }
    };
    NodeKind::ALL.iter().map(rules_of).collect()
});

impl SharedState<'_> {
    #[inline(always)]
    fn class_of(&self, operand: Metadata) -> OperandKinds {
        match operand {
            Metadata::Null => OperandKinds::NULL,
            Metadata::Node(node) => OperandKinds(1 << self.node_kind(node) as u32),
            Metadata::String(_) => OperandKinds::STRING,
            _ => OperandKinds::NUMBER,
        }
    }

    fn describe_operand(&self, operand: Metadata) -> String {
        match operand {
            Metadata::Null => "`null`".into(),
            Metadata::Node(node) if self.node_kind(node) == NodeKind::Tuple => "a list".into(),
            Metadata::Node(node) => format!("a `{}`", self.node_kind(node)),
            Metadata::String(_) => "a string".into(),
            Metadata::Int(number) => format!("the number {number}"),
            _ => "a constant".into(),
        }
    }
}

impl Checker<'_> {
    #[inline]
    pub(super) fn check_fields(&mut self, view: NodeView<'_>) -> CheckResult {
        let kind = view.kind();
        let rules = &RULES[kind as usize];
        let missing = rules.required & !view.present();
        ensure!(
            missing == 0,
            "a `{kind}` needs a `{}`",
            kind.fields()[missing.trailing_zeros() as usize].field.spelling()
        );
        if view.present() & !self.available_fields[kind as usize] != 0 || kind.versions() != Versions::ALL {
            self.check_field_versions(view)?;
        }
        for (position, value) in view.positioned() {
            let rules = &rules.fields[position];
            match value {
                Metadata::Int(number) if number < rules.int_bound => {}
                Metadata::Node(_) | Metadata::String(_) if rules.always_valid.has(self.class_of(value)) => {}
                _ => self.check_field(kind, &kind.fields()[position], &rules.references, value)?,
            }
        }
        Ok(())
    }

    /// Rejects a node whose kind, or one of whose non-default fields, the module's version does not have.
    #[inline(never)]
    fn check_field_versions(&self, view: NodeView<'_>) -> CheckResult {
        let kind = view.kind();
        self.check_version(format_args!("`{kind}`"), kind.versions())?;
        view.fields().filter(|&(row, value)| value != Metadata::Int(row.default.into())).try_for_each(|(row, _)| {
            self.check_version(format_args!("the `{}` of a `{kind}`", row.field.spelling()), row.versions)
        })
    }

    #[inline(never)]
    fn check_field(&mut self, kind: NodeKind, row: &FieldRow, rule: &Rule, value: Metadata) -> CheckResult {
        let (module, field, &Rule { own, elements, expected }) = (self.module, row.field, rule);
        ensure!(
            has_field_type(value, row.ty),
            "the `{}` of a `{kind}` must be {}",
            field.spelling(),
            describe_field_type(row.ty),
            label("found {}", self.describe_operand(value))
        );
        match value {
            Metadata::Int(_) => return Ok(()),
            Metadata::Node(_) => self.check_version(
                format_args!("a node as the `{}` of a `{kind}`", field.spelling()),
                row.ty.node_versions(),
            )?,
            Metadata::String(_) | Metadata::Const(_) if row.ty == FieldType::Size => self.check_version(
                format_args!("a string or a constant as the `{}` of a `{kind}`", field.spelling()),
                row.ty.node_versions(),
            )?,
            _ => {}
        }
        match value {
            Metadata::Word(word) => self.report_unknown(format_args!("word `{}`", module.text(word))),
            _ => self.check_metadata_const(value)?,
        }
        let check = |checker: &Self, allowed: OperandKinds, operand| {
            ensure!(
                allowed == OperandKinds::ANY || allowed.has(checker.class_of(operand)),
                "the `{}` of a `{kind}` must be {expected}",
                field.spelling(),
                label("found {}", checker.describe_operand(operand))
            );
            Ok(())
        };
        check(self, own, value)?;
        if elements != OperandKinds::ANY
            && let Metadata::Node(node) = value
        {
            let mut list = module.node(node).elements();
            let should_memoize = list.len() > 32;
            let mut check_all = |checker: &mut Self| list.try_for_each(|element| check(checker, elements, element));
            if should_memoize {
                self.check_once(node, NodeRole::ListOf(elements), check_all)
            } else {
                check_all(self)
            }?;
        }
        Ok(())
    }
}
