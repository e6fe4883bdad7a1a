//! Dominator trees, loops and the call graph. Each is a snapshot, which later edits do not update.

use irgraft::{analysis, ir};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::Object;
use crate::arguments::{to_block, to_global};
use crate::errors::{Result, create_edit_error};
use crate::module::Module;
use crate::value::Scope;

/// The dominator or post-dominator tree of a function, as it was when the tree was computed.
#[pyclass(module = "irgraft", frozen)]
pub struct DominatorTree {
    module: Py<Module>,
    function: ir::Global,
    block_count: usize,
    tree: analysis::DominatorTree,
}

impl DominatorTree {
    pub fn new(scope: Scope<'_, '_>, tree: analysis::DominatorTree) -> Self {
        let function = scope.body();
        Self {
            module: scope.handle.clone().unbind(),
            function: function.id(),
            block_count: function.block_count(),
            tree,
        }
    }

    fn read<'py, T>(
        &self,
        block: &Object<'py>,
        read: impl FnOnce(Scope<'_, 'py>, ir::Block) -> Result<T>,
    ) -> Result<T> {
        Module::read(self.module.bind(block.py()), |scope| {
            let (scope, block) = (scope.enter(self.function)?, to_block(block)?);
            scope.body().check_value(block)?;
            if block.index() >= self.block_count {
                return Err(create_edit_error("the block was added after the dominator tree was computed"));
            }
            read(scope, block)
        })
    }
}

#[pymethods]
impl DominatorTree {
    /// Returns whether `dominator` dominates `block`. Every block dominates itself.
    fn dominates(&self, dominator: &Object<'_>, block: &Object<'_>) -> Result<bool> {
        let dominator = self.read(dominator, |_, dominator| Ok(dominator))?;
        self.read(block, |_, block| Ok(self.tree.dominates(dominator, block)))
    }

    /// Returns the immediate dominator of `block`, or `None` for a root or an unreachable block.
    fn get_parent<'py>(&self, block: &Object<'py>) -> Result<Option<Object<'py>>> {
        self.read(block, |scope, block| scope.wrap_optional(self.tree.parent(block)))
    }

    /// Returns the blocks that `block` immediately dominates.
    fn get_children<'py>(&self, block: &Object<'py>) -> Result<Vec<Object<'py>>> {
        self.read(block, |scope, block| scope.wrap_all(self.tree.children(block)))
    }
}

/// A natural loop.
#[pyclass(module = "irgraft", frozen, get_all)]
pub struct Loop {
    /// The block through which the loop is entered.
    header: Py<PyAny>,
    /// The blocks of the loop, including those of inner loops.
    blocks: Py<PyList>,
    /// The blocks of the loop that branch to its header.
    latches: Py<PyList>,
    /// The blocks outside the loop that it branches to.
    exit_blocks: Py<PyList>,
    /// The nesting depth, which is 1 for an outermost loop.
    depth: u32,
}

impl Loop {
    pub fn find_all(scope: Scope<'_, '_>) -> Result<Vec<Self>> {
        let function = scope.body();
        let wrap =
            |blocks: Vec<ir::Block>| -> Result<_> { Ok(PyList::new(scope.py(), scope.wrap_all(blocks)?)?.unbind()) };
        let describe = |found: analysis::Loop<'_>| {
            Ok(Self {
                header: scope.wrap(found.header())?.unbind(),
                blocks: wrap(found.blocks().to_vec())?,
                latches: wrap(found.latches(function).collect())?,
                exit_blocks: wrap(found.exit_blocks(function).collect())?,
                depth: found.depth(),
            })
        };
        analysis::Loops::new(function, &function.dominators()).iter().map(describe).collect()
    }
}

/// The direct calls of a module, as they were when the graph was computed.
#[pyclass(module = "irgraft", frozen)]
pub struct CallGraph {
    module: Py<Module>,
    global_count: usize,
    graph: analysis::CallGraph,
}

impl CallGraph {
    pub fn new(Scope { handle, module, .. }: Scope<'_, '_>) -> Self {
        Self {
            module: handle.clone().unbind(),
            global_count: module.global_count(),
            graph: analysis::CallGraph::new(module),
        }
    }

    fn read<'py, T>(
        &self,
        function: &Object<'py>,
        read: impl FnOnce(Scope<'_, 'py>, ir::Global) -> Result<T>,
    ) -> Result<T> {
        Module::read(self.module.bind(function.py()), |scope| match to_global(scope.module, function)? {
            function if function.index() < self.global_count => read(scope, function),
            _ => Err(create_edit_error("the function was added after the call graph was computed")),
        })
    }
}

#[pymethods]
impl CallGraph {
    /// Returns the functions that `function` calls directly.
    fn get_callees<'py>(&self, function: &Object<'py>) -> Result<Vec<Object<'py>>> {
        self.read(function, |scope, id| scope.wrap_all(self.graph.callees(id).iter().map(|edge| edge.function)))
    }

    /// Returns the functions that call `function` directly.
    fn get_callers<'py>(&self, function: &Object<'py>) -> Result<Vec<Object<'py>>> {
        self.read(function, |scope, id| scope.wrap_all(self.graph.callers(id).iter().map(|edge| edge.function)))
    }

    /// Returns whether `function` can call itself through direct calls.
    fn is_recursive(&self, function: &Object<'_>) -> Result<bool> {
        self.read(function, |_, id| Ok(self.graph.is_recursive(id)))
    }
}
