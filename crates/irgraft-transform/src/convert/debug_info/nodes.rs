//! Debug-info nodes, in the nearest form that the target version has.

use irgraft_ir::dwarf::{language, language_name, name_table_kind, tag};
use irgraft_ir::{
    Context, Field, FieldRow, FieldType, LlvmVersion, Metadata, Module, Node, NodeBuilder, NodeKind, NodeView,
    Presence, Versions,
};

use super::expressions::{add_expression, find_unsupported_operation, split_fragment};
use crate::convert::report::Findings;

/// Converts the nodes of one module to its version.
pub struct NodeConverter {
    target: LlvmVersion,
    /// For each node kind, a bit for each field that the target has.
    field_masks: Vec<u32>,
    /// Before LLVM 18, either every file of a unit embeds its source or none does.
    drops_embedded_source: bool,
    /// Before LLVM 23, the back end cannot emit a type or a static variable inside a lexical block.
    hoists_local_entities: bool,
}

impl NodeConverter {
    /// Creates a converter for `module`, which came from LLVM `source`.
    pub fn new(module: &Module, source: LlvmVersion) -> Self {
        let target = module.features().version;
        let mut files = module.all_nodes().filter(|&node| module.node_kind(node) == NodeKind::File);
        Self {
            target,
            field_masks: NodeKind::ALL.iter().map(|kind| kind.field_mask(target)).collect(),
            drops_embedded_source: target < 18
                && files.any(|file| module.node(file).get(Field::Source) == Metadata::Null),
            hoists_local_entities: source >= 23 && target < 23,
        }
    }

    /// Returns `node`, or a new node of `context` to import in its place.
    #[inline]
    pub fn convert(&self, context: &Context, node: Node, findings: &mut Findings) -> Node {
        use NodeKind::*;
        let view = context.node(node);
        let has_only_known_fields =
            view.present() & !self.field_masks[view.kind() as usize] == 0 && view.extras().len() == 0;
        match view.kind() {
            Tuple | Location | LocalVariable | LexicalBlock if has_only_known_fields => node,
            Expression if let Some(operation) = find_unsupported_operation(view, self.target) => {
                findings.weaken("expression with the DWARF operation", operation);
                add_expression(context, split_fragment(view).1)
            }
            kind if !kind.versions().contains(self.target) => {
                findings.weaken("debug-info node", kind.spelling());
                self.convert(context, context.add_node(&convert_kind(view)), findings)
            }
            _ => self.convert_fields(context, view, findings).map_or(node, |contents| context.add_node(&contents)),
        }
    }

    /// Returns the converted contents of `view`, if they differ.
    fn convert_fields(&self, context: &Context, view: NodeView<'_>, findings: &mut Findings) -> Option<NodeBuilder> {
        if view.extras().len() > 0 || view.operands().any(|value| matches!(value, Metadata::Word(_))) {
            findings.reject("a debug-info node has a kind, field or value that is unknown", Versions::NONE);
        }
        let mut contents = None;
        let mut set = |field, value| {
            let contents: &mut NodeBuilder = contents.get_or_insert_with(|| view.to_builder());
            _ = if value == Metadata::Null { contents.unset(field) } else { contents.set(field, value) };
        };
        for (row, value) in view.fields() {
            if let Some(converted) = self.convert_field(context, view, row, value) {
                let is_default = value == Metadata::Int(row.default.into()) && row.presence != Presence::Nullable;
                if value != Metadata::Null && !is_default {
                    findings.weaken("debug-info field", row.field.spelling());
                }
                set(row.field, converted);
            }
        }
        self.find_missing_field(context, view).into_iter().for_each(|(field, value)| set(field, value));
        contents
    }

    /// Returns the replacement for the `value` of a field, if the target needs one. `Null` removes the field.
    fn convert_field(
        &self,
        context: &Context,
        view: NodeView<'_>,
        row: &FieldRow,
        value: Metadata,
    ) -> Option<Metadata> {
        let target = self.target;
        let number = match (row.field, value) {
            _ if !row.versions.contains(target) => return Some(Metadata::Null),
            (_, Metadata::Node(_) | Metadata::String(_) | Metadata::Const(_))
                if row.ty == FieldType::Size && !row.ty.node_versions().contains(target) =>
            {
                return Some(Metadata::Null);
            }
            (Field::Source, _) if self.drops_embedded_source => return Some(Metadata::Null),
            (_, Metadata::Node(node)) => return self.convert_reference(context, view, row, node),
            (_, Metadata::Int(number)) => number,
            _ => return None,
        };
        // Other enumerators that the target has no name for are valid as numbers.
        let converted = match (row.ty, number) {
            (FieldType::Language, _) => convert_language(number, target),
            (FieldType::Tag, _) if view.kind().tag_versions(number).contains(target) => number,
            (FieldType::Tag, tag::variable) => tag::member,
            (FieldType::Tag, tag::variant) => tag::structure_type,
            (FieldType::Tag, _) => tag::typedef,
            (FieldType::NameTableKind, _) if !row.ty.names()?.versions(number).contains(target) => {
                name_table_kind::Default
            }
            _ => number,
        };
        (converted != number).then_some(converted.into())
    }

    fn convert_reference(&self, context: &Context, view: NodeView<'_>, row: &FieldRow, node: Node) -> Option<Metadata> {
        use NodeKind::*;
        match (view.kind(), row.field, context.node_kind(node)) {
            (.., Expression) if row.presence != Presence::Required => {
                find_unsupported_operation(context.node(node), self.target).map(|_| Metadata::Null)
            }
            (CompositeType | DerivedType | GlobalVariable, Field::Scope, LexicalBlock | LexicalBlockFile)
                if self.hoists_local_entities =>
            {
                context.enclosing_subprogram(node).map(Metadata::Node)
            }
            _ => None,
        }
    }

    /// Returns a field that the target requires and `view` lacks, with its value.
    fn find_missing_field(&self, context: &Context, view: NodeView<'_>) -> Option<(Field, Metadata)> {
        let lacks = |field| view.get(field) == Metadata::Null;
        match view.kind() {
            // A string literal.
            NodeKind::GlobalVariable
                if self.target < 15 && view.text(Field::Name).is_none_or(|name| name.is_empty()) =>
            {
                Some((Field::Name, context.intern_string(".str").into()))
            }
            NodeKind::Subrange if self.target < 19 && lacks(Field::Count) && lacks(Field::UpperBound) => {
                Some((Field::Count, u64::MAX.into()))
            }
            NodeKind::CompileUnit if self.target < 22 && lacks(Field::Language) => {
                Some((Field::Language, convert_language_name(view.int(Field::SourceLanguageName)).into()))
            }
            _ => None,
        }
    }
}

/// Returns `view`, whose kind the target lacks, as a node of an older kind with the fields that both have.
fn convert_kind(view: NodeView<'_>) -> NodeBuilder {
    let (kind, fields): (_, &[_]) = match view.kind() {
        NodeKind::FixedPointType => (NodeKind::BasicType, &[Field::Name, Field::Size, Field::Align, Field::Encoding]),
        NodeKind::SubrangeType => {
            (NodeKind::DerivedType, &[Field::Name, Field::Scope, Field::File, Field::Line, Field::BaseType])
        }
        _ => (NodeKind::Tuple, &[]),
    };
    let mut contents = NodeBuilder::new(kind);
    if kind == NodeKind::DerivedType {
        contents.set(Field::Tag, tag::typedef);
    }
    view.entries().filter(|entry| fields.contains(&entry.0)).for_each(|(field, value)| _ = contents.set(field, value));
    contents.distinct(view.is_distinct());
    contents
}

/// Returns the `DW_LANG_*` code that LLVM `target` knows and that is nearest to `code`.
#[allow(non_upper_case_globals, reason = "the constants have DWARF's names")]
fn convert_language(code: u64, target: LlvmVersion) -> u64 {
    use language::*;
    match code {
        _ if FieldType::Language.names().is_some_and(|names| names.versions(code).contains(target)) => code,
        C_plus_plus_17 | C_plus_plus_20 | HIP | HLSL | OpenCL_CPP | CPP_for_OpenCL | SYCL | Metal => C_plus_plus_14,
        Fortran18 => Fortran08,
        Ada2005 | Ada2012 => Ada95,
        Assembly => Mips_Assembler,
        _ => C11,
    }
}

/// Returns the `DW_LANG_*` code that every version knows for the `DW_LNAME_*` code `name`.
fn convert_language_name(name: u64) -> u64 {
    let find_same_name = || {
        let (languages, word) = (FieldType::Language.names()?, FieldType::LanguageName.names()?.name(name)?);
        languages.number([languages.prefix, word].concat().as_bytes())
    };
    let code = match name {
        language_name::C => language::C11,
        language_name::C_plus_plus => language::C_plus_plus_14,
        language_name::Ada => language::Ada95,
        language_name::Cobol => language::Cobol85,
        language_name::Fortran => language::Fortran08,
        language_name::OpenCL_C => language::OpenCL,
        language_name::Pascal => language::Pascal83,
        _ => find_same_name().unwrap_or(language::C11),
    };
    convert_language(code, LlvmVersion::OLDEST)
}
