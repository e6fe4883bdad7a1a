//! Which globals reference which, for removing unreachable globals and for splitting a module.

use irgraft_ir::{ConstKind, Global, GlobalData, Linkage, Module, NodeKind, Reference, StringId, parallel};
use rustc_hash::{FxHashMap, FxHashSet};

/// The globals that one item references.
#[derive(Clone, Default)]
pub(super) struct References {
    pub globals: Vec<Global>,
    /// The functions whose block addresses it uses.
    pub addressed_functions: Vec<Global>,
}

impl References {
    /// Collects the globals that `root` references through constants, and through metadata other than debug info.
    pub fn collect(module: &Module, root: Reference) -> Self {
        let (mut references, mut visited, mut worklist) = (Self::default(), FxHashSet::default(), vec![root]);
        while let Some(item) = worklist.pop() {
            let is_tuple = matches!(item, Reference::Node(_));
            module.for_each_reference(item, |reference| {
                let reference = match reference {
                    Reference::Node(node) if module.node_kind(node) == NodeKind::Tuple => reference,
                    Reference::WeakConst(constant) if is_tuple => Reference::Const(constant),
                    Reference::Const(constant) if constant.index().is_some() || constant.as_global().is_some() => {
                        reference
                    }
                    _ => return,
                };
                if !visited.insert(reference) {
                    return;
                }
                if let Reference::Const(constant) = reference
                    && let ConstKind::BlockAddress(address) = module.const_kind(constant)
                {
                    references.addressed_functions.push(module.block_address_target(address).0);
                }
                match reference.as_global() {
                    Some(global) => references.globals.push(global),
                    None => worklist.push(reference),
                }
            });
        }
        references
    }
}

/// The references of every global of a module.
pub(super) struct ReferenceGraph<'m> {
    module: &'m Module,
    /// Indexed by global.
    references: Vec<References>,
}

impl<'m> ReferenceGraph<'m> {
    /// Scans the globals of `module` in parallel.
    pub fn new(module: &'m Module) -> Self {
        let collect = |global| match module.global(global).is_erased() {
            true => References::default(),
            false => References::collect(module, global.into()),
        };
        Self { module, references: parallel::map_globals(module, collect) }
    }

    /// Returns the references of `global`.
    pub fn references(&self, global: Global) -> &References {
        &self.references[global.index()]
    }

    /// Returns, indexed by global, whether it is reachable from `roots`.
    pub fn find_reachable(&self, roots: impl IntoIterator<Item = Global>) -> Vec<bool> {
        compute_closure(self.module, roots, |global| self.references(global).globals.iter().copied())
    }
}

/// Returns, indexed by global, whether it is reachable from `roots` through `successors` and comdat membership.
pub(super) fn compute_closure<I: Iterator<Item = Global>>(
    module: &Module,
    roots: impl IntoIterator<Item = Global>,
    successors: impl Fn(Global) -> I,
) -> Vec<bool> {
    let mut comdat_members = FxHashMap::<StringId, smallvec::SmallVec<Global, 1>>::default();
    for global in module.globals() {
        if let Some(comdat) = module.global(global).comdat {
            comdat_members.entry(comdat.name).or_default().push(global);
        }
    }
    let (mut is_reached, mut worklist) = (vec![false; module.global_count()], Vec::from_iter(roots));
    while let Some(global) = worklist.pop() {
        if !std::mem::replace(&mut is_reached[global.index()], true) {
            worklist.extend(successors(global).filter(|successor| !is_reached[successor.index()]));
            let members = module.global(global).comdat.and_then(|comdat| comdat_members.remove(&comdat.name));
            worklist.extend(members.into_iter().flatten());
        }
    }
    is_reached
}

/// Returns whether a definition with this `linkage` may be dropped when nothing in its module references it.
pub(super) fn is_discardable(linkage: Linkage) -> bool {
    linkage.is_local() || matches!(linkage, Linkage::LinkOnce | Linkage::LinkOnceOdr | Linkage::AvailableExternally)
}

/// Returns the global that `constant` is an offset from or a cast of.
pub(super) fn find_base_global(module: &Module, constant: irgraft_ir::Const) -> Option<Global> {
    std::iter::successors(Some(constant), |&outer| module.const_operands(outer).first().copied()).last()?.as_global()
}

/// Erases the discardable definitions of the linked `module` that neither `roots` nor the other definitions reach.
///
/// Unlike [`Module::remove_unreferenced_globals`], this keeps declarations and the globals that tuples reference.
pub(super) fn remove_unreferenced_definitions(module: &mut Module, roots: impl Iterator<Item = Global>) {
    // A local global outside a comdat was imported only because something references it.
    let may_be_unreferenced =
        |data: &GlobalData| is_discardable(data.linkage) && (!data.linkage.is_local() || data.comdat.is_some());
    if !module.globals().any(|global| may_be_unreferenced(module.global(global))) {
        return;
    }
    let retained = module.globals().filter(|&global| !is_discardable(module.global(global).linkage));
    let is_live = ReferenceGraph::new(module).find_reachable(retained.chain(roots));
    let unreferenced = Vec::from_iter(module.globals().filter(|global| !is_live[global.index()]));
    module.erase_globals(&unreferenced).expect("only debug info references an unreachable global");
}
