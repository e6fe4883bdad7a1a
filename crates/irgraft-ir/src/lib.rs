//! The in-memory model of LLVM IR. Programs should use it through the `irgraft` crate.
//!
//! A [`Module`] consists of a shared [`Context`] of types, constants, attributes, metadata and globals, and a body for
//! each defined function. Every entity is identified by a small `Copy` id. A body is read through a [`Function`] and
//! modified through an [`Editor`]. Each body owns its storage, so bodies can be processed in parallel.

#[macro_use]
mod definitions;

mod attributes;
mod body;
mod cfg;
mod constants;
mod context;
mod data_layout;
mod diagnostic;
mod edit;
mod globals;
mod ids;
mod import;
mod intern;
pub mod limits;
mod list;
mod metadata;
mod module;
#[doc(hidden)]
pub mod parallel;
mod prefetch;
#[doc(hidden)]
pub mod raw;
mod references;
mod spelling;
mod strings;
mod triple;
mod types;
mod typing;
mod value;
mod version;

pub use attributes::{AttrIndex, Attribute, MemoryAccess, MemoryEffects, MemoryLocation};
pub use body::{
    Access, Bundle, Call, CallProperties, Function, InstDescriptor, InstKind, InstProperties, InstRef, OperandRef,
    Pairs, SourceLocation, Use,
};
pub use cfg::{DominatorTree, Frontiers, Predecessors};
pub use constants::{ConstExpr, ConstExprProperties, ConstKind, InRange, InlineAsm};
pub use context::Context;
pub use data_layout::{Align, DataLayout, DataLayoutError, StructLayout, TypeLayout};
pub use definitions::*;
pub use diagnostic::{Diagnostic, Severity, Site, SourceSnippet};
pub use edit::{
    Args, Builder, CallBuilder, Callee, EditError, Editor, ExpectedType, GlobalUse, IntoCallee, Operand, ValueMap,
};
pub use globals::{Comdat, FunctionData, GlobalData, GlobalKind, VariableData};
pub use ids::{AttrList, AttrSet, BlockAddress, Const, Global, IdMapper, MapIds, Node, StringId, Type};
pub use import::{ImportHooks, Imported, Importer, NodeMapping};
pub use metadata::{Metadata, NodeBuilder, NodeView, PlainLocation};
pub use module::{AssemblyProperty, Module};
pub use references::Reference;
pub use spelling::quoted_name;
pub use triple::{Architecture, ObjectFormat, OperatingSystem, Triple};
pub use types::{Signature, StructName, TypeKind};
pub use value::{ArgList, Block, Inst, MetadataValue, Operands, Param, Value};
pub use version::{LlvmVersion, VersionFeatures, Versions};
