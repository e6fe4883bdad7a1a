//! `!tbaa`: an access tag, and the path through struct types that it names.
//!
//! Types come in two forms. The usual one starts with a name, and then has a type and an offset for each field. The
//! sized one starts with a parent, a size and a name, and its fields have sizes too.

use irgraft_ir::{Metadata, Node, NodeView};
use rustc_hash::FxHashSet;

use super::NodeRole;
use crate::verify::checker::Checker;
use crate::verify::violation::CheckResult;

fn len(view: NodeView<'_>) -> usize {
    view.elements().len()
}

/// Returns the element index at which each field of the type `view` starts.
fn field_positions(view: NodeView<'_>, sized: bool) -> impl Iterator<Item = usize> {
    if sized { (3..len(view)).step_by(3) } else { (1..len(view)).step_by(2) }
}

impl Checker<'_> {
    pub(super) fn check_access_tag(&mut self, node: Node) -> CheckResult {
        let (module, tag) = (self.module, self.module.node(node));
        let (Some(base), 3..) = (tag.element(0).as_node(), len(tag)) else {
            // LLVM reads a scalar type alone, which may end with a flag, as an access to that type.
            let is_flagged =
                len(tag) == 3 && tag.element(0).as_string().is_some() && tag.element(1).as_node().is_some();
            return if is_flagged { Ok(()) } else { self.check_scalar_type(node) };
        };
        let Some(access) = tag.element(1).as_node() else {
            fail!("the second element of a `!tbaa` tag must be a type")
        };
        let sized = len(module.node(access)) >= 3 && module.node(access).element(0).as_node().is_some();
        let numbers = if sized { 4 } else { 3 };
        ensure!(
            (numbers..=numbers + 1).contains(&len(tag)) && (2..len(tag)).all(|at| self.int_element(tag, at).is_some()),
            "a `!tbaa` tag must be two types, an offset{} and maybe a flag",
            if sized { ", a size" } else { "" }
        );
        ensure!(
            self.int_element(tag, numbers).is_none_or(|flag| flag.1 <= 1),
            "the last element of a `!tbaa` tag must be 0 or 1"
        );
        if !sized {
            self.check_scalar_type(access)?;
        }

        let mut offset = self.int_element(tag, 2).map_or(0, |offset| offset.1);
        let (mut at, mut seen, mut found) = (base, FxHashSet::default(), false);
        while len(module.node(at)) >= 2 && !(found && sized) {
            let view = module.node(at);
            ensure!(seen.insert(at), "the types of a `!tbaa` tag form a cycle");
            self.check_once(at, NodeRole::BaseType { sized }, |checker| checker.check_base_type(at, sized))?;
            if !found && self.is_same(at, access) {
                ensure!(offset == 0, "the offset of a `!tbaa` tag is not that of a field");
                found = true;
            }
            let start = |position: usize| self.int_element(view, position + 1).map_or(0, |start| start.1);
            let position = match field_positions(view, sized).take_while(|&position| start(position) <= offset).last() {
                Some(position) => position,
                None if sized && len(view) == 3 => 0,
                None => fail!("the offset of a `!tbaa` tag is not that of a field"),
            };
            offset -= if position == 0 { 0 } else { start(position) };
            let Metadata::Node(inner) = view.element(position) else { break };
            at = inner;
        }
        ensure!(found, "a `!tbaa` tag's base type does not contain its access type at its offset");
        Ok(())
    }

    fn check_scalar_type(&mut self, scalar: Node) -> CheckResult {
        self.check_once(scalar, NodeRole::ScalarType, |checker| {
            let (mut view, mut seen) = (checker.node(scalar), FxHashSet::default());
            loop {
                let has_no_offset =
                    len(view) == 2 || len(view) == 3 && checker.int_element(view, 2).is_some_and(|at| at.1 == 0);
                view = match (view.element(0), view.element(1)) {
                    (Metadata::String(_), Metadata::Node(parent)) if has_no_offset && seen.insert(parent) => {
                        checker.node(parent)
                    }
                    _ => fail!("a scalar type of `!tbaa` must be a name and a parent, and reach a root"),
                };
                if len(view) < 2 {
                    return Ok(());
                }
            }
        })
    }

    fn check_base_type(&mut self, ty: Node, sized: bool) -> CheckResult {
        let view = self.module.node(ty);
        if len(view) == 2 {
            return self.check_scalar_type(ty);
        }
        let has_head = if sized {
            len(view).is_multiple_of(3) && self.int_element(view, 1).is_some()
        } else {
            len(view) % 2 == 1 && view.element(0).as_string().is_some()
        };
        let is_field = |at: usize| {
            view.element(at).as_node().is_some()
                && (at + 1..at + 2 + usize::from(sized)).all(|at| self.int_element(view, at).is_some())
        };
        ensure!(
            has_head && field_positions(view, sized).all(is_field),
            "a struct type of `!tbaa` needs a type and an offset for each field"
        );
        ensure!(
            field_positions(view, sized).map(|at| self.int_element(view, at + 1).map(|offset| offset.1)).is_sorted(),
            "the offsets in a struct type of `!tbaa` must be in ascending order"
        );
        Ok(())
    }
}
