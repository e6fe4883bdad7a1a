//! The named lists of nodes that LLVM gives a meaning, module flags among them.

use bstr::BStr;
use irgraft_ir::ModuleFlagBehavior::{self, Append, AppendUnique, Max, Min, Require};
use irgraft_ir::{Metadata, Node, NodeKind, NodeView, StringId};
use rustc_hash::FxHashMap;

use crate::verify::checker::{Checker, SharedState};
use crate::verify::violation::CheckResult;
use crate::verify::{MAX_DIAGNOSTICS, Site};

impl Checker<'_> {
    pub fn check_named_metadata(&mut self) {
        let (shared, mut flags) = (self.shared, FxHashMap::default());
        for (name, nodes) in &shared.named_metadata {
            let name = shared.text(*name);
            if name.starts_with(b"llvm.dbg.") {
                self.site = Site::Module;
                self.report(shared.check_debug_list(name));
            }
            self.check_each_node(nodes, |view| match &**name {
                b"llvm.module.flags" => shared.check_module_flag(view, &mut flags),
                b"llvm.dbg.cu" if view.kind() != NodeKind::CompileUnit => fail!("`!{name}` must list compile units"),
                b"llvm.ident" | b"llvm.commandline"
                    if view.elements().len() != 1 || view.element(0).as_string().is_none() =>
                {
                    fail!("each node of `!{name}` must contain one string")
                }
                _ => Ok(()),
            });
        }
        self.check_each_node(shared.named_nodes("llvm.module.flags"), |flag| shared.check_requirement(flag, &flags));
    }

    fn check_each_node(&mut self, nodes: &[Node], mut check: impl FnMut(NodeView<'_>) -> CheckResult) {
        for &node in nodes {
            if self.errors < MAX_DIAGNOSTICS {
                self.site = Site::Node(node);
                self.report(check(self.node(node)));
            }
        }
    }
}

impl SharedState<'_> {
    #[inline]
    pub(in crate::verify) fn check_debug_version(&self) -> CheckResult {
        ensure!(
            self.has_debug_version,
            "debug info needs the module flag `Debug Info Version`, with the value 3",
            label("without it LLVM drops all debug info")
        );
        Ok(())
    }

    fn check_debug_list(&self, name: &BStr) -> CheckResult {
        ensure!(
            name == "llvm.dbg.cu",
            "`!{name}` has a reserved name",
            label("only `!llvm.dbg.cu` may start with `llvm.dbg.`")
        );
        self.check_debug_version()
    }

    fn check_module_flag(&self, flag: NodeView<'_>, seen: &mut FxHashMap<StringId, Metadata>) -> CheckResult {
        let (3, Some(behavior), Metadata::String(key)) =
            (flag.elements().len(), self.flag_behavior(flag), flag.element(1))
        else {
            fail!("a module flag must be a behavior from 1 to 8, a name and a value")
        };
        self.check_version(format_args!("the module flag behavior `{behavior}`"), behavior.versions())?;
        let (name, value, is_int) = (self.text(key), flag.element(2), self.int_element(flag, 2).is_some());
        let list = self.view(value);
        let (is_valid, expected) = match (behavior, &**name) {
            (Require, _) => (
                list.is_some_and(|pair| pair.elements().len() == 2 && pair.element(0).as_string().is_some()),
                "a name and a value",
            ),
            (Append | AppendUnique, _) if list.is_none() => (false, "a list"),
            (Max | Min, _) | (_, b"wchar_size" | b"SemanticInterposition") => (is_int, "an integer"),
            (_, b"CG Profile") => (
                list.is_some_and(|list| list.elements().all(|edge| self.is_profile_edge(edge))),
                "a list of callers, callees and counts",
            ),
            (_, b"Linker Options") => (
                self.named_metadata.iter().any(|list| self.text(list.0) == "llvm.linker.options"),
                "in `!llvm.linker.options`",
            ),
            _ => (true, ""),
        };
        ensure!(is_valid, "the value of the module flag `{name}` must be {expected}");
        ensure!(behavior == Require || seen.insert(key, value).is_none(), "there are two module flags called `{name}`");
        Ok(())
    }

    fn flag_behavior(&self, flag: NodeView<'_>) -> Option<ModuleFlagBehavior> {
        ModuleFlagBehavior::from_code(self.int_element(flag, 0)?.1)
    }

    fn is_profile_edge(&self, edge: Metadata) -> bool {
        let is_function = |end: Metadata| {
            let global = end.as_const().and_then(|end| self.strip_zero_offsets(end).as_global());
            end == Metadata::Null || global.is_some_and(|global| self.global(global).as_function().is_some())
        };
        self.view(edge).is_some_and(|edge| {
            edge.elements().len() == 3
                && edge.elements().take(2).all(is_function)
                && self.int_element(edge, 2).is_some()
        })
    }

    fn check_requirement(&self, flag: NodeView<'_>, values: &FxHashMap<StringId, Metadata>) -> CheckResult {
        if let (Some(Require), Some(pair)) = (self.flag_behavior(flag), self.view(flag.element(2)))
            && let Metadata::String(key) = pair.element(0)
        {
            ensure!(
                values.get(&key).is_some_and(|&value| self.is_same(value, pair.element(1))),
                "the module flag `{}` lacks the value that another requires",
                self.text(key)
            );
        }
        Ok(())
    }
}
