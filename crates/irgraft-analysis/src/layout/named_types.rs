//! The structs, classes and unions of a module, by name.

use std::cmp::Reverse;

use irgraft_ir::dwarf::tag;
use irgraft_ir::{Field, StructName};
use rustc_hash::FxHashMap;

use super::debug::is_record;
use super::names::{keyword, qualified_name};
use super::{LayoutId, LayoutKind, Layouts};

/// A struct, class or union, with its names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedLayout {
    /// `struct ns::item` or a typedef's name from debug info, or `%struct.item` from IR.
    pub name: String,
    /// Its other names: typedefs, and `name` without the keyword or the `%`.
    pub aliases: Vec<String>,
    /// The layout of the type.
    pub layout: LayoutId,
}

impl NamedLayout {
    /// Whether `name` is one of the type's names. `name` may omit outer scopes.
    pub fn has_name(&self, name: &str) -> bool {
        let is_scope = |outer: &str| outer.is_empty() || (outer.ends_with("::") && !outer.contains('<'));
        self.name == name || self.aliases.iter().any(|alias| alias.strip_suffix(name).is_some_and(is_scope))
    }
}

impl Layouts<'_> {
    /// Returns every complete struct, class and union in debug info, sorted by decreasing padding.
    ///
    /// A type that several compile units describe identically is returned once.
    pub fn debug_records(&mut self) -> Vec<NamedLayout> {
        let context = self.context;
        let (mut records, mut typedefs) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for node in context.all_nodes() {
            let view = context.node(node);
            if is_record(view) {
                records.push((view, self.of_debug_type(node)));
            } else if view.int(Field::Tag) == tag::typedef {
                let layout = self.of_debug_type(node);
                if !self[layout].members().is_empty() {
                    typedefs.entry(layout).or_default().extend(qualified_name(view));
                }
            }
        }
        // The variants of a Rust enum are described as structs of the enum's size, whose gaps are not padding.
        let is_rust_enum =
            |scope| super::debug::elements(scope).any(|part| context.node(part).int(Field::Tag) == tag::variant_part);
        records.retain(|(view, _)| !view.follow(Field::Scope).is_some_and(is_rust_enum));
        let named = records.into_iter().map(|(view, layout)| {
            let mut aliases = typedefs.remove(&layout).unwrap_or_default();
            aliases.sort_unstable();
            let (keyword, own) = (keyword(view).unwrap_or_default(), qualified_name(view));
            let name = own.as_ref().map(|own| format!("{keyword} {own}")).or_else(|| aliases.first().cloned());
            let file = || view.follow(Field::File)?.text(Field::Filename);
            let unnamed = || format!("{keyword} {{...}} at {}:{}", file().unwrap_or_default(), view.int(Field::Line));
            aliases.extend(own);
            NamedLayout { name: name.unwrap_or_else(unnamed), aliases, layout }
        });
        self.sort_and_deduplicate(named.collect())
    }

    /// Returns every named IR struct that has a layout, sorted by decreasing padding.
    pub fn ir_records(&mut self) -> Vec<NamedLayout> {
        let context = self.context;
        let named = context.named_structs().iter().map(|&ty| {
            let mut aliases = Vec::new();
            if let Some(StructName::Named(name)) = context.struct_name(ty) {
                let name = context.text(name).to_string();
                if let Some((keyword @ ("struct" | "class" | "union"), own)) = name.split_once('.') {
                    aliases.extend([own.to_owned(), format!("{keyword} {own}")]);
                }
                aliases.push(name);
            }
            NamedLayout { name: context.display_type(ty).to_string(), aliases, layout: self.of_type(ty) }
        });
        let named = named.collect();
        self.sort_and_deduplicate(named)
    }

    fn sort_and_deduplicate(&self, mut records: Vec<NamedLayout>) -> Vec<NamedLayout> {
        records.retain(|record| matches!(self[record.layout].kind, LayoutKind::Struct(_) | LayoutKind::Union(_)));
        let totals = |record: &NamedLayout| (Reverse(self[record.layout].padding), self[record.layout].size);
        let members =
            |record: &NamedLayout| self[record.layout].members().iter().map(|own| (own.offset, own.size, own.name));
        let order = |left: &NamedLayout, right: &NamedLayout| {
            let by_totals = (totals(left), &left.name).cmp(&(totals(right), &right.name));
            by_totals.then_with(|| members(left).cmp(members(right)))
        };
        records.sort_by(order);
        records.dedup_by(|later, first| {
            let is_same = order(later, first).is_eq();
            if is_same {
                first.aliases.append(&mut later.aliases);
            }
            is_same
        });
        records
    }
}
