//! `Type`.

use irgraft::ir::{self, TypeKind};
use pyo3::prelude::*;

use crate::errors::Result;
use crate::module::Module;
use crate::value::{Scope, compute_hash};

/// A type of one module. A property that does not apply to the kind of type is `None`.
#[pyclass(module = "irgraft", frozen)]
pub struct Type {
    module: Py<Module>,
    pub id: ir::Type,
}

impl Type {
    pub fn new(scope: Scope<'_, '_>, id: ir::Type) -> Self {
        Self { module: scope.handle.clone().unbind(), id }
    }

    fn read<T>(&self, py: Python<'_>, read: impl FnOnce(Scope<'_, '_>, ir::Type) -> T) -> Result<T> {
        Module::read(self.module.bind(py), |scope| {
            scope.module.check_id(self.id, "type")?;
            Ok(read(scope, self.id))
        })
    }
}

#[pymethods]
impl Type {
    /// One of `"integer"`, `"float"`, `"pointer"`, `"function"`, `"struct"`, `"array"`, `"vector"` and `"target"`, or
    /// else the type as text, such as `"void"`.
    #[getter]
    fn kind(&self, py: Python<'_>) -> Result<String> {
        self.read(py, |scope, ty| match scope.module.type_kind(ty) {
            TypeKind::Int(_) => "integer".into(),
            TypeKind::Float(_) => "float".into(),
            TypeKind::Pointer { .. } => "pointer".into(),
            TypeKind::Function(_) => "function".into(),
            TypeKind::Struct { .. } | TypeKind::Opaque => "struct".into(),
            TypeKind::Array { .. } => "array".into(),
            TypeKind::Vector { .. } => "vector".into(),
            TypeKind::Target { .. } => "target".into(),
            _ => scope.module.display_type(ty).to_string(),
        })
    }

    /// The name of a named struct.
    #[getter]
    fn name(&self, py: Python<'_>) -> Result<Option<String>> {
        self.read(py, |scope, ty| match scope.module.struct_name(ty)? {
            ir::StructName::Named(name) => Some(scope.module.text(name).to_string()),
            ir::StructName::Numbered(number) => Some(number.to_string()),
        })
    }

    /// The fields of a struct, the element of an array or vector, the pointee of a typed pointer, or the return type
    /// and the parameter types of a function.
    #[getter]
    fn elements(&self, py: Python<'_>) -> Result<Vec<Self>> {
        self.read(py, |scope, ty| scope.module.subtypes(ty).map(|element| Self::new(scope, element)).collect())
    }

    /// The number of members of a struct, array or fixed-length vector.
    #[getter]
    fn element_count(&self, py: Python<'_>) -> Result<Option<u64>> {
        self.read(py, |scope, ty| scope.module.member_count(ty))
    }

    /// Whether this is the type of a function that takes variable arguments.
    #[getter]
    fn is_variadic(&self, py: Python<'_>) -> Result<bool> {
        self.read(py, |scope, ty| scope.module.signature(ty).is_some_and(|signature| signature.variadic))
    }

    /// The bit width of an integer, floating-point, pointer or vector type.
    #[getter]
    fn width(&self, py: Python<'_>) -> Result<Option<u64>> {
        self.read(py, |scope, ty| scope.module.bits_of(ty))
    }

    /// The allocation size in bytes: C's `sizeof`.
    #[getter]
    fn size(&self, py: Python<'_>) -> Result<Option<u64>> {
        self.read(py, |scope, ty| scope.module.layout_of(ty).map(|layout| layout.size))
    }

    /// The ABI alignment in bytes.
    #[getter]
    fn alignment(&self, py: Python<'_>) -> Result<Option<u64>> {
        self.read(py, |scope, ty| scope.module.layout_of(ty).map(|layout| layout.align.bytes()))
    }

    /// The byte offset of each field of a struct.
    #[getter]
    fn field_offsets(&self, py: Python<'_>) -> Result<Option<Vec<u64>>> {
        self.read(py, |scope, ty| scope.module.struct_layout(ty).map(|layout| layout.offsets.to_vec()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        compute_hash(self.id)
    }

    fn __str__(&self, py: Python<'_>) -> Result<String> {
        self.read(py, |scope, ty| scope.module.display_type(ty).to_string())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Type {}>", self.__str__(py).as_deref().unwrap_or("(erased)"))
    }
}
