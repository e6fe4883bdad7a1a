//! `Function`, `Argument` and `Block`.

use std::sync::OnceLock;

use irgraft::ir::{self, AttrIndex};
use irgraft::prelude::{ChangeSignatures, CloneFunction, Inst};
use irgraft::text::{Printer, parse_signature};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView};

use crate::Object;
use crate::analysis::{DominatorTree, Loop};
use crate::arguments::{Operand, to_block, to_type};
use crate::builder::Builder;
use crate::errors::{Result, create_edit_error, create_syntax_error};
use crate::globals::{self, GlobalValue};
use crate::metadata::SourceLocation;
use crate::value::{self, Scope, Value, get_base, wrap_beside};

/// A function definition or declaration.
#[pyclass(module = "irgraft", frozen, extends = GlobalValue)]
#[derive(Default)]
pub struct Function {
    /// The signature for calls, if `Module.declare` returned this handle for a function without a prototype.
    pub prototype: OnceLock<ir::Type>,
}

/// A parameter of a function definition.
#[pyclass(module = "irgraft", frozen, extends = Value)]
pub struct Argument;

/// A basic block.
#[pyclass(module = "irgraft", frozen, extends = Value)]
pub struct Block;

/// Formats the attributes at `index` of `list`.
pub fn format_attributes(module: &ir::Module, list: ir::AttrList, index: AttrIndex) -> Vec<String> {
    let (printer, attributes) = (Printer::without_numbering(module), module.attributes(module.attrs_at(list, index)));
    attributes.iter().map(|attribute| irgraft::BString::from(printer.attribute(attribute)).to_string()).collect()
}

fn get_attr_list(module: &ir::Module, function: ir::Global) -> ir::AttrList {
    module.global(function).as_function().map(|data| data.attributes).unwrap_or_default()
}

type Handle<'py> = Bound<'py, Function>;

/// Calls `read` with the scope of the body of `this`, which must be a definition.
fn read_body<'py, T>(this: &Handle<'py>, read: impl FnOnce(Scope<'_, 'py>) -> Result<T>) -> Result<T> {
    globals::read(this, |scope, id| read(scope.enter(id)?))
}

/// Returns handles for the values that `list` finds in the body of `this`. A declaration has none.
fn list_values<'py>(this: &Handle<'py>, list: fn(ir::Function<'_>) -> Vec<ir::Value>) -> Result<Vec<Object<'py>>> {
    globals::read(this, |scope, id| scope.enter(id).map_or(Ok(Vec::new()), |scope| scope.wrap_all(list(scope.body()))))
}

/// Returns a read-only buffer of the `u32`s that `list` computes from the body of `this`.
fn create_buffer<'py>(this: &Handle<'py>, list: fn(ir::Function<'_>) -> Vec<u32>) -> Result<Object<'py>> {
    let numbers = globals::read(this, |scope, id| Ok(scope.module.function(id).map(list).unwrap_or_default()))?;
    let bytes = PyBytes::new(this.py(), &numbers.iter().flat_map(|number| number.to_ne_bytes()).collect::<Vec<_>>());
    Ok(PyMemoryView::from(bytes.as_any())?.call_method1("cast", ("I",))?)
}

/// Returns a table from each of `indices`, which are below `count`, to its position.
fn compute_positions(count: usize, indices: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut positions = vec![0; count];
    indices.zip(0..).for_each(|(index, position)| positions[index] = position);
    positions
}

/// Applies the signature change that `describe` returns, and returns the function with the new signature.
fn change_signature<'py>(
    this: &Handle<'py>,
    describe: impl FnOnce(ir::Function<'_>) -> Result<ir::SignatureChange>,
) -> Result<Object<'py>> {
    let changed = globals::edit(this, |module, id| {
        let change = describe(module.try_function(id)?)?;
        let result = module.change_signatures(&[change], ir::SignatureOptions::default())?;
        let outcome = &result.outcomes()[0];
        let reason = outcome.skip_reason.map_or("", ir::SkipReason::text);
        outcome.changed.ok_or_else(|| create_edit_error(format!("the signature cannot be changed: {reason}")))
    })?;
    crate::module::Module::read(get_base(this).module.bind(this.py()), |scope| scope.wrap(changed))
}

fn check_index(index: usize, limit: usize) -> Result<()> {
    if index < limit { Ok(()) } else { Err(create_edit_error(format!("parameter index {index} is out of range"))) }
}

#[pymethods]
impl Function {
    /// The parameters of a definition.
    #[getter]
    fn arguments<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        list_values(this, |function| function.params().map(Into::into).collect())
    }

    /// The blocks, the entry block first. The list is a snapshot, so the function can be edited while iterating.
    #[getter]
    fn blocks<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        list_values(this, |function| function.blocks().map(Into::into).collect())
    }

    /// A snapshot of the instructions of all blocks.
    #[getter]
    fn instructions<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        list_values(this, |function| function.all_insts().map(Into::into).collect())
    }

    /// The entry block of a definition.
    #[getter]
    fn entry<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        read_body(this, |scope| scope.wrap(scope.body().entry()))
    }

    /// The function attributes, as the text format writes them.
    #[getter]
    fn attributes(this: &Bound<'_, Self>) -> Result<Vec<String>> {
        globals::read(this, |Scope { module, .. }, id| {
            Ok(format_attributes(module, get_attr_list(module, id), AttrIndex::Function))
        })
    }

    /// Where the function is defined, if it has debug info.
    #[getter]
    fn source_location(this: &Bound<'_, Self>) -> Result<Option<SourceLocation>> {
        globals::read(this, |Scope { module, .. }, id| {
            Ok(module
                .global_attachment(id, ir::StringId::DBG)
                .and_then(|node| module.source_location_of(node))
                .map(Into::into))
        })
    }

    /// Adds function attributes in the syntax of the text format, such as `'nounwind "key"="value"'`.
    fn add_attributes(this: &Bound<'_, Self>, text: &str) -> Result<()> {
        globals::edit(this, |module, id| {
            let parsed = parse_signature(module, &format!("void () {text}"));
            let (_, list) = parsed.map_err(|diagnostic| create_syntax_error(text, &diagnostic))?;
            let added = module.attributes(module.attrs_at(list, AttrIndex::Function));
            let list =
                module.edit_attrs(get_attr_list(module, id), AttrIndex::Function, |set| set.extend_from_slice(added));
            module.global_mut(id).as_function_mut().into_iter().for_each(|data| data.attributes = list);
            Ok(())
        })
    }

    /// Removes the function attribute `name`, such as `"noinline"`, or the string attribute with that key.
    fn remove_attribute(this: &Bound<'_, Self>, name: &str) -> Result<()> {
        globals::edit(this, |module, id| {
            let is_kept = |attribute: &ir::Attribute| match *attribute {
                ir::Attribute::String(key, _) => module.text(key) != name,
                _ => attribute.kind().is_none_or(|kind| kind.spelling() != name),
            };
            let list = module.edit_attrs(get_attr_list(module, id), AttrIndex::Function, |set| set.retain(is_kept));
            module.global_mut(id).as_function_mut().into_iter().for_each(|data| data.attributes = list);
            Ok(())
        })
    }

    /// Appends an empty block.
    #[pyo3(signature = (name = ""))]
    fn add_block<'py>(this: &Bound<'py, Self>, name: &str) -> Result<Object<'py>> {
        let block = globals::edit(this, |module, id| Ok(module.edit(id)?.add_block(name)))?;
        read_body(this, |scope| scope.wrap(block))
    }

    /// Returns a builder at the start of the function, after its leading `alloca`s.
    fn at_entry(this: &Bound<'_, Self>) -> Result<Builder> {
        globals::edit(this, |module, id| Ok(Builder::new(this, &module.edit(id)?.at_entry())))
    }

    /// Copies the function under a new `name`, and returns the copy.
    fn clone<'py>(this: &Bound<'py, Self>, name: &str) -> Result<Object<'py>> {
        wrap_beside(this, globals::edit(this, |module, id| Ok(module.clone_function(id, name)?.0))?)
    }

    /// Turns the definition into a declaration.
    fn delete_body(this: &Bound<'_, Self>) -> Result<()> {
        globals::edit(this, |module, id| Ok(module.delete_body(id)?))
    }

    /// Inserts a parameter at `index`, for which every call passes the constant `argument`, and returns the changed
    /// function. If other code can call the original, that becomes a thunk. Read its `arguments` again afterwards.
    fn insert_parameter<'py>(
        this: &Bound<'py, Self>,
        index: usize,
        name: &str,
        argument: &Object<'_>,
    ) -> Result<Object<'py>> {
        let argument = Operand::from_object(argument)?;
        change_signature(this, |function| {
            check_index(index, function.params().len() + 1)?;
            let (name, argument) = (function.intern_string(name), argument.resolve_constant(&function, None)?);
            Ok(ir::SignatureChange::insert(
                function,
                index,
                ir::NewParam { name, argument, attributes: ir::AttrSet::EMPTY },
            ))
        })
    }

    /// Removes the unused parameter at `index`, and returns the changed function.
    fn remove_parameter<'py>(this: &Bound<'py, Self>, index: usize) -> Result<Object<'py>> {
        change_signature(this, |function| {
            check_index(index, function.params().len())?;
            Ok(ir::SignatureChange::remove(function, index))
        })
    }

    /// Computes the dominator tree. It is a snapshot, which edits do not update.
    fn compute_dominators(this: &Bound<'_, Self>) -> Result<DominatorTree> {
        read_body(this, |scope| Ok(DominatorTree::new(scope, scope.body().dominators())))
    }

    /// Computes the post-dominator tree.
    fn compute_post_dominators(this: &Bound<'_, Self>) -> Result<DominatorTree> {
        read_body(this, |scope| Ok(DominatorTree::new(scope, scope.body().post_dominators())))
    }

    /// Finds the natural loops.
    fn find_loops(this: &Bound<'_, Self>) -> Result<Vec<Loop>> {
        read_body(this, Loop::find_all)
    }

    /// A buffer of `uint32`: for each of `instructions`, the index of its opcode in `irgraft.OPCODES`.
    #[getter]
    fn opcode_buffer<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        create_buffer(this, |function| function.all_insts().map(|inst| function.opcode(inst) as u32).collect())
    }

    /// A buffer of `uint32`: for each of `instructions`, the position of its block in `blocks`.
    #[getter]
    fn block_buffer<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        create_buffer(this, |function| {
            function
                .blocks()
                .zip(0..)
                .flat_map(|(block, position)| function.insts(block).map(move |_| position))
                .collect()
        })
    }

    /// A buffer of `uint32` pairs: the positions in `blocks` of the source and the target of each control-flow edge.
    #[getter]
    fn control_edge_buffer<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        create_buffer(this, |function| {
            let positions = compute_positions(function.block_count(), function.blocks().map(ir::Block::index));
            let edges = function.blocks().flat_map(|block| function.successors(block).flat_map(move |to| [block, to]));
            edges.map(|block| positions[block.index()]).collect()
        })
    }

    /// A buffer of `uint32` pairs: the positions in `instructions` of the definition and the user of each use.
    #[getter]
    fn data_edge_buffer<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        create_buffer(this, |function| {
            let positions = compute_positions(function.inst_count(), function.all_insts().map(Inst::index));
            let list_edges =
                |user| function.operands(user).filter_map(ir::Value::as_inst).flat_map(move |used| [used, user]);
            function.all_insts().flat_map(list_edges).map(|inst| positions[inst.index()]).collect()
        })
    }

    /// Returns the control-flow graph for a notebook, or `None` for a declaration or without Graphviz.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        let part = globals::read(this, |scope, id| Ok(irgraft::extract(scope.module, &[id], Default::default())))?;
        let draw = this.py().import("irgraft._notebook")?.getattr("draw_cfg")?;
        Ok(draw.call1((crate::module::Module::from(part),))?)
    }
}

#[pymethods]
impl Argument {
    /// The function that has this parameter.
    #[getter]
    fn function<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        value::read(this, |scope, _| scope.wrap(scope.body().id()))
    }

    /// The position of the parameter, counted from 0.
    #[getter]
    fn index(this: &Bound<'_, Self>) -> Result<usize> {
        value::read(this, |_, id| Ok(id.as_param().expect("the class is chosen by the kind of value").index()))
    }

    /// The parameter attributes, as the text format writes them.
    #[getter]
    fn attributes(this: &Bound<'_, Self>) -> Result<Vec<String>> {
        let index = AttrIndex::Param(Self::index(this)?);
        value::read(this, |scope, _| Ok(format_attributes(scope.module, scope.body().attr_list(), index)))
    }
}

fn get_block(value: ir::Value) -> ir::Block {
    value.as_block().expect("the class is chosen by the kind of value")
}

#[pymethods]
impl Block {
    /// The function that contains the block.
    #[getter]
    fn function<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        value::read(this, |scope, _| scope.wrap(scope.body().id()))
    }

    /// A snapshot of the instructions, without debug records.
    #[getter]
    fn instructions<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        value::read(this, |scope, id| scope.wrap_all(scope.body().insts(get_block(id))))
    }

    /// The last instruction, or `None` while the block is incomplete.
    #[getter]
    fn terminator<'py>(this: &Bound<'py, Self>) -> Result<Option<Object<'py>>> {
        value::read(this, |scope, id| scope.wrap_optional(scope.body().terminator(get_block(id))))
    }

    /// The target of each outgoing edge.
    #[getter]
    fn successors<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        value::read(this, |scope, id| scope.wrap_all(scope.body().successors(get_block(id))))
    }

    /// The source of each incoming edge.
    #[getter]
    fn predecessors<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        value::read(this, |scope, id| scope.wrap_all(scope.body().predecessors(get_block(id))))
    }

    /// Returns a builder at the start of the block, after its phis and its exception pad.
    fn at_start(this: &Bound<'_, Self>) -> Result<Builder> {
        value::edit(this, |function, id| Ok(Builder::new(this, &function.at_start(get_block(id))?)))
    }

    /// Returns a builder at the end of the block, before its terminator if it has one.
    fn at_end(this: &Bound<'_, Self>) -> Result<Builder> {
        value::edit(this, |function, id| Ok(Builder::new(this, &function.at_end(get_block(id))?)))
    }

    /// Adds a phi without incoming values.
    fn add_phi<'py>(this: &Bound<'py, Self>, r#type: &Object<'_>) -> Result<Object<'py>> {
        wrap_beside(
            this,
            value::edit(this, |function, id| Ok(function.add_phi(get_block(id), to_type(function, r#type)?)?))?,
        )
    }

    /// Inserts a new block on the edge to `successor`, and returns it.
    fn split_edge<'py>(this: &Bound<'py, Self>, successor: &Object<'_>) -> Result<Object<'py>> {
        wrap_beside(
            this,
            value::edit(this, |function, id| Ok(function.split_edge(get_block(id), to_block(successor)?)?))?,
        )
    }

    /// Makes the edges to `old` lead to `new`, and updates the phis of both.
    fn redirect_edge(this: &Bound<'_, Self>, old: &Object<'_>, new: &Object<'_>) -> Result<()> {
        value::edit(this, |function, id| Ok(function.redirect_edge(get_block(id), to_block(old)?, to_block(new)?)?))
    }

    /// Removes the block from its function. No other block may branch to it or use its values.
    fn erase(this: &Bound<'_, Self>) -> Result<()> {
        value::edit(this, |function, id| Ok(function.erase_blocks(&[get_block(id)])?))
    }
}
