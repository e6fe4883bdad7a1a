//! The module-wide use index of globals, and the edits that depend on it.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{EditError, Result};
use crate::body::uses::Strength;
use crate::{Const, ConstKind, Context, Global, Metadata, Module, Node, Use, Value, parallel};

/// One use of a global, either direct or nested in a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GlobalUse {
    /// An operand in the body of this function.
    Operand(Global, Use),
    /// The initializer, aliasee, resolver, prefix, prologue or personality of this global.
    Global(Global),
    /// A metadata node. This does not keep the global from being erased.
    Node(Node),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum User {
    Body(Global),
    Global(Global),
    Node(Node),
}

/// Maps a global to the constants that contain it, each with its user at the time of the last scan.
///
/// Entries are never removed, so each is validated when it is read. Changed users are rescanned on request.
#[derive(Default)]
struct Index {
    users: FxHashMap<Global, Vec<(User, Const)>>,
    known: FxHashSet<(User, Const)>,
    changed: Vec<Global>,
    changed_nodes: Vec<Node>,
    globals_seen: usize,
    nodes_seen: usize,
}

/// The index, which is built on first request.
#[derive(Default)]
pub(crate) struct GlobalUses {
    index: Mutex<Option<Index>>,
    /// Whether globals have been erased by a scan of the module, without the index.
    has_scanned: bool,
}

impl GlobalUses {
    fn built(&mut self) -> Option<&mut Index> {
        self.index.get_mut().unwrap_or_else(PoisonError::into_inner).as_mut()
    }

    pub fn mark_changed(&mut self, global: Global) {
        if let Some(index) = self.built().filter(|index| index.changed.last() != Some(&global)) {
            index.changed.push(global);
        }
    }

    pub fn mark_node_changed(&mut self, node: Node) {
        self.built().into_iter().for_each(|index| index.changed_nodes.push(node));
    }
}

impl Context {
    /// Calls `visit` once on each global that `constant` references. A block address references its function.
    pub fn for_each_global_in(&self, constant: Const, mut visit: impl FnMut(Global)) {
        if constant.index().is_none() {
            return constant.as_global().into_iter().for_each(visit);
        }
        let (mut seen, mut work) = (FxHashSet::default(), smallvec::SmallVec::<_, 8>::from([constant]));
        while let Some(constant) = work.pop() {
            let function = match self.const_kind(constant) {
                ConstKind::Global(global) => {
                    visit(global);
                    continue;
                }
                ConstKind::BlockAddress(address) => Some(self.block_address_target(address).0.into()),
                _ => None,
            };
            let parts = self.const_operands(constant).iter().copied().chain(function);
            work.extend(parts.filter(|&part| part.small_int().is_none() && seen.insert(part)));
        }
    }

    /// Returns `constant` with its subconstants replaced according to `replacements`, which memoizes the results.
    pub(super) fn substitute(&self, constant: Const, replacements: &mut FxHashMap<Const, Const>) -> Const {
        let operands = self.const_operands(constant);
        if let Some(&new) = replacements.get(&constant).or(operands.is_empty().then_some(&constant)) {
            return new;
        }
        let operands: Vec<_> = operands.iter().map(|&operand| self.substitute(operand, replacements)).collect();
        let new = self.const_with_operands(constant, &operands);
        replacements.insert(constant, new);
        new
    }
}

fn may_contain_global(context: &Context, constant: Const) -> bool {
    constant.small_int().is_none()
        && (!context.const_operands(constant).is_empty()
            || matches!(context.const_kind(constant), ConstKind::Global(_) | ConstKind::BlockAddress(_)))
}

/// Calls `visit` with each constant operand of `globals`, of their bodies and of `nodes`, and with its possible user.
fn for_each_constant(
    module: &Module,
    globals: &[Global],
    nodes: impl Iterator<Item = Node>,
    mut visit: impl FnMut(User, Const),
) {
    for &global in globals {
        module.global(global).operands().for_each(|constant| visit(User::Global(global), constant));
        let slots = module.function(global).map_or(&[][..], |function| &function.body.operands);
        for constant in slots.iter().filter_map(|slot| slot.value(0, module.id).unwrapped().as_const()) {
            visit(User::Body(global), constant);
        }
    }
    for node in nodes {
        module
            .node(node)
            .operands()
            .filter_map(Metadata::as_const)
            .for_each(|constant| visit(User::Node(node), constant));
    }
}

impl Index {
    /// Scans `module` in parallel, and returns an index that lists only the users of `targets`.
    fn for_targets(module: &Module, targets: &FxHashSet<Global>) -> Self {
        let find_users = |globals: &[Global], node_indices: std::ops::Range<usize>| {
            let mut found = Vec::new();
            for_each_constant(
                module,
                globals,
                node_indices.filter_map(|index| module.node_at(index)),
                |user, constant| {
                    if may_contain_global(module, constant) {
                        let mut is_target = false;
                        module.for_each_global_in(constant, |global| is_target |= targets.contains(&global));
                        found.extend(is_target.then_some((user, constant)));
                    }
                },
            );
            found
        };
        let globals = Vec::from_iter(module.globals());
        let mut found = parallel::map_batches(&globals, |_| 1, 256, |batch| find_users(batch, 0..0));
        found.extend(parallel::map_ranges(module.node_count(), 1 << 14, |indices| find_users(&[], indices)));
        let mut index =
            Self { globals_seen: module.global_count(), nodes_seen: module.node_count(), ..Self::default() };
        found.into_iter().flatten().for_each(|(user, constant)| index.add_user(module, user, constant));
        index
    }

    fn add_user(&mut self, context: &Context, user: User, constant: Const) {
        if may_contain_global(context, constant) && self.known.insert((user, constant)) {
            context.for_each_global_in(constant, |global| self.users.entry(global).or_default().push((user, constant)));
        }
    }

    fn refresh(&mut self, module: &Module) {
        let (seen, count) = (self.globals_seen, module.global_count());
        let mut changed = std::mem::take(&mut self.changed);
        match seen {
            0 => changed.extend(module.globals()),
            _ => changed.extend((seen..count).map(|index| Global::new(index as u32, module.id))),
        }
        let new_nodes = (self.nodes_seen..module.node_count()).filter_map(|index| module.node_at(index));
        let nodes = new_nodes.chain(std::mem::take(&mut self.changed_nodes));
        for_each_constant(module, &changed, nodes, |user, constant| self.add_user(module, user, constant));
        (self.globals_seen, self.nodes_seen) = (count, module.node_count());
    }
}

impl Module {
    /// Returns the constants that contain `global`, each with a possible user.
    fn users(&self, global: Global) -> Vec<(User, Const)> {
        let mut index = self.global_uses.index.lock().unwrap_or_else(PoisonError::into_inner);
        let index = index.get_or_insert_default();
        index.refresh(self);
        index.users.get(&global).cloned().unwrap_or_default()
    }

    /// Returns every use of `global`, whether direct or nested in a constant.
    ///
    /// The first call indexes the module. Later calls rescan only what has been edited since.
    pub fn uses_of_global(&self, global: Global) -> Vec<GlobalUse> {
        let mut uses = Vec::new();
        for (user, constant) in self.users(global) {
            match user {
                User::Body(id) => {
                    let operands = self
                        .function(id)
                        .into_iter()
                        .flat_map(|function| function.body.uses_of(constant.into(), Strength::Use));
                    uses.extend(operands.map(|operand| GlobalUse::Operand(id, operand)));
                }
                User::Global(id)
                    if !self.global(id).erased && self.global(id).operands().any(|own| own == constant) =>
                {
                    uses.push(GlobalUse::Global(id));
                }
                User::Node(node) if self.node(node).operands().any(|own| own == constant.into()) => {
                    uses.push(GlobalUse::Node(node));
                }
                User::Global(_) | User::Node(_) => {}
            }
        }
        uses
    }

    /// Replaces every use of the global `old` with `new`: in bodies, constants, other globals and metadata.
    ///
    /// # Errors
    /// If their types differ.
    pub fn replace_global_uses(&mut self, old: Global, new: impl Into<Const>) -> Result<()> {
        let new = new.into();
        self.check_global(old)?;
        self.check_const(new)?;
        if self.const_type(new) != self.global(old).ty {
            return Err(EditError::WrongType {
                value: format!("the replacement of {}", self.describe_global(old)),
                found: self.display_type(self.const_type(new)).to_string(),
                expected: format!("`{}`", self.display_type(self.global(old).ty)),
            });
        }
        self.replace_constants(old, FxHashMap::from_iter([(old.into(), new)]));
        Ok(())
    }

    /// Applies `replacements`, whose keys all reference `global`, throughout the module.
    pub(super) fn replace_constants(&mut self, global: Global, mut replacements: FxHashMap<Const, Const>) {
        for (user, constant) in self.users(global) {
            let new = self.substitute(constant, &mut replacements);
            if new != constant {
                self.replace_in_user(user, constant, new, new.into());
            }
        }
    }

    fn replace_in_user(&mut self, user: User, old: Const, new: Const, in_nodes: Metadata) {
        match user {
            User::Body(id) => {
                if let Some(Some(body)) = self.bodies.get_mut(id.index()) {
                    body.replace_uses(Value::Const(old), new.into(), Strength::Use);
                    body.replace_uses(Value::Const(old), new.into(), Strength::WeakUse);
                }
            }
            User::Global(id) => {
                self.context.globals[id.index()].operands_mut().filter(|own| **own == old).for_each(|own| *own = new);
            }
            User::Node(node) => {
                let mut builder = self.node(node).to_builder();
                self.context
                    .overwrite_node(node, builder.map_operands(|own| if own == old.into() { in_nodes } else { own }));
            }
        }
        if let Some(index) = self.global_uses.built() {
            index.add_user(&self.context, user, new);
        }
    }

    /// Erases `global`, as [`erase_globals`](Self::erase_globals) does.
    ///
    /// # Errors
    /// If anything but itself or metadata uses it.
    pub fn erase_global(&mut self, global: Global) -> Result<()> {
        self.erase_globals(&[global])
    }

    /// Erases `globals`, which may use each other. Metadata references to them become `null` or `poison`.
    ///
    /// # Errors
    /// If anything else uses one of them.
    pub fn erase_globals(&mut self, globals: &[Global]) -> Result<()> {
        globals.iter().try_for_each(|&global| self.check_global(global))?;
        let to_erase: FxHashSet<_> = globals.iter().copied().collect();
        // One scan costs much less than the full index, which pays off only if it is used again.
        if globals.is_empty() || self.global_uses.built().is_some() || self.global_uses.has_scanned {
            return self.erase_indexed_globals(globals, to_erase);
        }
        self.global_uses.index = Mutex::new(Some(Index::for_targets(self, &to_erase)));
        let result = self.erase_indexed_globals(globals, to_erase);
        self.global_uses = GlobalUses { index: Mutex::default(), has_scanned: true };
        result
    }

    fn erase_indexed_globals(&mut self, globals: &[Global], mut to_erase: FxHashSet<Global>) -> Result<()> {
        for &global in globals {
            for used in self.uses_of_global(global) {
                if let GlobalUse::Operand(user, _) | GlobalUse::Global(user) = used
                    && !to_erase.contains(&user)
                {
                    return Err(EditError::StillUsed {
                        value: self.describe_global(global),
                        user: self.describe_global(user),
                    });
                }
            }
        }
        for &global in globals.iter().filter(|global| to_erase.remove(global)) {
            for (user, constant) in self.users(global) {
                self.replace_in_user(user, constant, self.poison(self.const_type(constant)), Metadata::Null);
            }
            self.swap_body(global, None);
            let context = &mut self.context;
            context.global_order.remove(&mut context.global_links, global.index);
            context.globals[global.index()].erased = true;
            if let Some(name) = context.globals[global.index()].name {
                context.global_names.remove(&name);
            }
        }
        Ok(())
    }
}
