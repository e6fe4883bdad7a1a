//! The native module of the `irgraft` Python package.
//!
//! A Python object is a handle: a reference to its `Module` and an id. Every method validates the id before it reads
//! through it, so a stale or foreign handle raises an exception.

mod analysis;
mod arguments;
mod builder;
mod constants;
mod errors;
mod fork;
mod function;
mod globals;
mod instruction_classes;
mod instructions;
mod metadata;
mod module;
mod passes;
mod programs;
mod types;
mod value;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        analysis::{CallGraph, DominatorTree, Loop},
        builder::Builder,
        constants::{Constant, ConstantAggregate, ConstantExpr, ConstantFloat, ConstantInt},
        function::{Argument, Block, Function},
        globals::{GlobalAlias, GlobalValue, GlobalVariable},
        instructions::Instruction,
        metadata::{Node, SourceLocation},
        module::Module,
        passes::run_cli,
        programs::{diff, link, parse, read},
        types::Type,
        value::Value,
    };

    #[pymodule_init]
    fn initialize(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let opcodes = irgraft::ir::Opcode::ALL.iter().map(|opcode| opcode.spelling());
        module.add("OPCODES", PyTuple::new(module.py(), opcodes)?)?;
        crate::fork::register_handler(module)?;
        crate::instruction_classes::add_classes(module)
    }
}

/// Any Python object.
type Object<'py> = Bound<'py, PyAny>;
