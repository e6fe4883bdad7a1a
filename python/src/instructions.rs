//! `Instruction`, the base class of all instructions.

use std::collections::BTreeMap;

use irgraft::ir;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::Object;
use crate::arguments::{Operand, to_id, to_value};
use crate::builder::Builder;
use crate::errors::{Result, create_edit_error};
use crate::metadata::{Node, SourceLocation, wrap_attachments};
use crate::value::{self, Scope, Value, wrap_beside};

/// An instruction. Its subclass, such as `Load` or `Call`, gives names to its operands.
#[pyclass(module = "irgraft", frozen, subclass, extends = Value)]
pub struct Instruction;

fn get_id(value: ir::Value) -> ir::Inst {
    value.as_inst().expect("the class is chosen by the kind of value")
}

/// Validates the instruction `this`, and calls `read` with its scope and its id.
pub fn read<'py, C, T>(this: &Bound<'py, C>, read: impl FnOnce(Scope<'_, 'py>, ir::Inst) -> Result<T>) -> Result<T> {
    value::read(this, |scope, id| read(scope, get_id(id)))
}

/// Validates the instruction `this`, and calls `edit` with an editor of its function and its id.
pub fn edit<C, T>(this: &Bound<'_, C>, edit: impl FnOnce(&mut ir::Editor<'_>, ir::Inst) -> Result<T>) -> Result<T> {
    value::edit(this, |function, id| edit(function, get_id(id)))
}

#[pymethods]
impl Instruction {
    /// The operation, such as `"add"` or `"getelementptr"`.
    #[getter]
    fn opcode(this: &Bound<'_, Self>) -> Result<Py<PyString>> {
        static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let py = this.py();
        let intern = |opcode: &ir::Opcode| PyString::intern(py, opcode.spelling()).unbind();
        let names = NAMES.get_or_init(py, || ir::Opcode::ALL.iter().map(intern).collect());
        read(this, |scope, inst| Ok(names[scope.body().opcode(inst) as usize].clone_ref(py)))
    }

    /// The operands. The callee of a call is the last.
    #[getter]
    fn operands<'py>(this: &Bound<'py, Self>) -> Result<Vec<Object<'py>>> {
        read(this, |scope, inst| scope.wrap_all(scope.body().operands(inst)))
    }

    /// The flags, such as `"nsw"` and `"volatile"`.
    #[getter]
    fn flags(this: &Bound<'_, Self>) -> Result<Vec<&'static str>> {
        read(this, |scope, inst| Ok(scope.body().flags(inst).spellings().collect()))
    }

    #[setter]
    fn set_flags(this: &Bound<'_, Self>, names: Vec<String>) -> Result<()> {
        let flags = names.iter().try_fold(ir::Flags::NONE, |flags, name| {
            let flag = ir::Flags::from_spelling(name.as_bytes());
            flag.map(|flag| flags | flag).ok_or_else(|| create_edit_error(format!("unknown flag `{name}`")))
        })?;
        edit(this, |function, inst| Ok(function.set_flags(inst, flags)?))
    }

    /// The block that contains the instruction.
    #[getter]
    fn block<'py>(this: &Bound<'py, Self>) -> Result<Option<Object<'py>>> {
        read(this, |scope, inst| scope.wrap_optional(scope.body().block_of(inst)))
    }

    /// The function that contains the instruction.
    #[getter]
    fn function<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        read(this, |scope, _| scope.wrap(scope.body().id()))
    }

    /// Whether the instruction ends a block.
    #[getter]
    fn is_terminator(this: &Bound<'_, Self>) -> Result<bool> {
        read(this, |scope, inst| Ok(scope.body().opcode(inst).is_terminator()))
    }

    /// The source position, if the instruction has debug info.
    #[getter]
    fn source_location(this: &Bound<'_, Self>) -> Result<Option<SourceLocation>> {
        read(this, |scope, inst| Ok(scope.body().source_location(inst).map(Into::into)))
    }

    /// The metadata attachments, by the name of their kind, such as `"dbg"` or `"tbaa"`.
    #[getter]
    fn metadata(this: &Bound<'_, Self>) -> Result<BTreeMap<String, Node>> {
        read(this, |scope, inst| {
            let location = scope.body().location(inst).map(|node| (ir::StringId::DBG, node));
            Ok(wrap_attachments(scope, location.into_iter().chain(scope.body().attachments(inst))))
        })
    }

    /// Attaches `node` as the metadata of the given `kind`, or removes that attachment if `node` is `None`.
    fn set_metadata(this: &Bound<'_, Self>, kind: &str, node: Option<&Object<'_>>) -> Result<()> {
        let node = node.map(|node| to_id(node, "a Node", ir::Value::as_node)).transpose()?;
        edit(this, |function, inst| Ok(function.set_attachment(inst, kind, node)?))
    }

    /// Replaces the operand at `index` with a value or number of the same type.
    fn set_operand(this: &Bound<'_, Self>, index: usize, value: &Object<'_>) -> Result<()> {
        let value = Operand::from_object(value)?;
        edit(this, |function, inst| {
            let ty = function.operands(inst).get(index).map(|operand| function.type_of(operand));
            Ok(function.set_operand(inst, index, value.resolve(function, ty)?)?)
        })
    }

    /// Returns a builder immediately before the instruction, with its source location.
    fn before(this: &Bound<'_, Self>) -> Result<Builder> {
        edit(this, |function, inst| Ok(Builder::new(this, &function.before(inst)?)))
    }

    /// Returns a builder at the first point after the instruction has executed, with its source location.
    fn after(this: &Bound<'_, Self>) -> Result<Builder> {
        edit(this, |function, inst| Ok(Builder::new(this, &function.after(inst)?)))
    }

    /// Replaces every use of the instruction with `new`, and erases the instruction.
    fn replace_with(this: &Bound<'_, Self>, new: &Object<'_>) -> Result<()> {
        let new = Operand::from_object(new)?;
        edit(this, |function, inst| Ok(function.replace(inst, new.resolve(function, Some(function.type_of(inst)))?)?))
    }

    /// Removes the instruction, which must have no users.
    fn erase(this: &Bound<'_, Self>) -> Result<()> {
        edit(this, |function, inst| Ok(function.erase(inst)?))
    }

    /// Moves the instruction to immediately before `next`.
    fn move_before(this: &Bound<'_, Self>, next: &Object<'_>) -> Result<()> {
        let next = to_id(next, "an Instruction", ir::Value::as_inst)?;
        edit(this, |function, inst| Ok(function.move_before(inst, next)?))
    }

    /// Splits the block before the instruction, and returns the new block, which starts with it.
    fn split_block<'py>(this: &Bound<'py, Self>) -> Result<Object<'py>> {
        wrap_beside(this, edit(this, |function, inst| Ok(function.split_block(inst)?))?)
    }

    /// Inserts a block that runs before the instruction if `condition` is true, and returns it.
    fn insert_if_then<'py>(this: &Bound<'py, Self>, condition: &Object<'_>) -> Result<Object<'py>> {
        wrap_beside(this, edit(this, |function, inst| Ok(function.if_then(inst, to_value(condition)?)?))?)
    }
}
