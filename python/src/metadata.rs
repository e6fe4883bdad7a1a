//! `Node` and `SourceLocation`.

use std::collections::BTreeMap;

use irgraft::ir::{self, Metadata};
use irgraft::prelude::Show;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::Object;
use crate::errors::Result;
use crate::module::Module;
use crate::value::{Scope, compute_hash};

/// A metadata node. Its operands are nodes, constants, strings, integers or `None`.
#[pyclass(module = "irgraft", frozen)]
pub struct Node {
    module: Py<Module>,
    pub id: ir::Node,
}

/// A position in a source file. `line` and `column` count from 1, and are 0 if unknown.
#[pyclass(module = "irgraft", frozen, get_all, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct SourceLocation {
    directory: String,
    file: String,
    line: u32,
    column: u32,
}

impl From<ir::SourceLocation<'_>> for SourceLocation {
    fn from(ir::SourceLocation { directory, file, line, column }: ir::SourceLocation<'_>) -> Self {
        Self { directory: directory.to_string(), file: file.to_string(), line, column }
    }
}

#[pymethods]
impl SourceLocation {
    fn __str__(&self) -> String {
        let (directory, file) = (self.directory.as_str().into(), self.file.as_str().into());
        ir::SourceLocation { directory, file, line: self.line, column: self.column }.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<SourceLocation {}>", self.__str__())
    }
}

pub fn wrap_attachments(
    scope: Scope<'_, '_>,
    attachments: impl Iterator<Item = (ir::StringId, ir::Node)>,
) -> BTreeMap<String, Node> {
    attachments.map(|(kind, node)| (scope.module.text(kind).to_string(), Node::new(scope, node))).collect()
}

fn wrap_operand<'py>(scope: Scope<'_, 'py>, operand: Metadata) -> Result<Object<'py>> {
    let py = scope.py();
    Ok(match operand {
        Metadata::Node(node) => scope.wrap(node)?,
        Metadata::Const(constant) => scope.wrap(constant)?,
        Metadata::String(id) | Metadata::Word(id) => scope.module.text(id).to_string().into_bound_py_any(py)?,
        _ => operand.as_int().into_bound_py_any(py)?,
    })
}

impl Node {
    pub fn new(scope: Scope<'_, '_>, id: ir::Node) -> Self {
        Self { module: scope.handle.clone().unbind(), id }
    }

    fn read<'py, T>(
        &self,
        py: Python<'py>,
        read: impl FnOnce(Scope<'_, 'py>, ir::NodeView<'_>) -> Result<T>,
    ) -> Result<T> {
        Module::read(self.module.bind(py), |scope| {
            scope.module.check_id(self.id, "metadata node")?;
            read(scope, scope.module.node(self.id))
        })
    }
}

#[pymethods]
impl Node {
    /// The kind of a debug-info node, such as `"DISubprogram"`, or `"tuple"`.
    #[getter]
    fn kind(&self, py: Python<'_>) -> Result<String> {
        self.read(py, |_, node| {
            Ok(if node.kind() == ir::NodeKind::Tuple { "tuple".into() } else { node.kind().spelling().into() })
        })
    }

    /// Whether the node is `distinct`.
    #[getter]
    fn is_distinct(&self, py: Python<'_>) -> Result<bool> {
        self.read(py, |_, node| Ok(node.is_distinct()))
    }

    /// The elements of a tuple or an expression.
    #[getter]
    fn elements<'py>(&self, py: Python<'py>) -> Result<Vec<Object<'py>>> {
        self.read(py, |scope, node| node.elements().map(|element| wrap_operand(scope, element)).collect())
    }

    /// The fields of a debug-info node, by name.
    #[getter]
    fn fields<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        self.read(py, |scope, node| {
            node.entries()
                .try_for_each(|(field, value)| Ok(fields.set_item(field.spelling(), wrap_operand(scope, value)?)?))
        })?;
        Ok(fields)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        compute_hash(self.id)
    }

    fn __str__(&self, py: Python<'_>) -> Result<String> {
        self.read(py, |scope, _| Ok(scope.module.display(self.id).to_string().trim_end().to_owned()))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Node {}>", self.kind(py).as_deref().unwrap_or("(erased)"))
    }
}
