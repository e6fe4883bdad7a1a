//! Read, rewrite and write LLVM IR, as text or bitcode, from LLVM 14 to 23, with no libLLVM.
//!
//! ```
//! use irgraft::prelude::*;
//!
//! let mut module = irgraft::parse("define i32 @get(ptr %p) { %v = load i32, ptr %p  ret i32 %v }")?;
//! let hook = module.declare("on_entry", "void (ptr, i32)")?;
//! for id in module.definitions() {
//!     let mut function = module.edit(id)?;
//!     let args = (function.name_as_c_string(), function.params().len());
//!     function.at_entry().call(hook, args)?;
//! }
//! irgraft::verify(&module)?;
//!
//! let text = module.display(..).to_string();
//! assert!(text.contains("call void @on_entry(ptr @.irgraft.str, i32 1)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read`], [`write`](fn@write) and [`verify`] lead to and from a [`Module`](ir::Module). A body is read through a
//! [`Function`](ir::Function), changed through an [`Editor`](ir::Editor), and added to through a
//! [`Builder`](ir::Builder). All of them dereference to [`Context`](ir::Context), which has the methods for types,
//! constants, attributes and metadata. `docs/library.md` in the repository is the guide.

mod declare;
mod diff;
mod error;
mod extraction;
mod input;
mod link;
mod mapping;
mod output;
mod replace;
mod verification;

pub use declare::Declare;
pub use diff::{Change, Diff, DiffLine, DiffOptions, EntityKind, LineKind, Snapshot, diff};
pub use error::Error;
pub use extraction::GlobalSelection;
pub use input::{Input, Parsed, parse, read};
pub use irgraft_bitcode::EMBEDDED_SECTION;
pub use irgraft_ir::{Diagnostic, Severity, Site, SourceSnippet};
pub use irgraft_transform::convert::{ConversionError, ConversionReport, Loss, Rejection, convert};
pub use irgraft_transform::link::{ExtractOptions, LinkError, extract};
pub use link::{Linked, Linker, find_module_files, link, read_response_file};
pub use output::{Format, write};
pub use replace::replace_file;
pub use verification::verify;

/// The byte strings of names and text.
pub use bstr::{BStr, BString};

/// The model: modules, functions, values, types, constants and metadata, with the editor and the builder.
pub mod ir {
    pub use irgraft_ir::{
        Access, Align, ArgList, Args, AttrIndex, AttrKind, AttrList, AttrSet, Attribute, Block, BlockAddress, Builder,
        Bundle, Call, CallBuilder, CallProperties, Callee, CallingConvention, CodeModel, Comdat, ComdatKind, Const,
        ConstExpr, ConstExprProperties, ConstKind, Context, DataLayout, DataLayoutError, DllStorage, EditError, Editor,
        ExpectedType, Field, Flags, FloatKind, FloatPredicate, Function, FunctionData, Global, GlobalData, GlobalKind,
        GlobalUse, InRange, InlineAsm, Inst, InstDescriptor, InstKind, InstProperties, IntPredicate, IntoCallee,
        Linkage, LlvmVersion, MemoryAccess, MemoryEffects, MemoryLocation, Metadata, MetadataValue, Module, Node,
        NodeBuilder, NodeKind, NodeView, Opcode, Operand, Operands, Ordering, Pairs, Param, Predicate, RmwOp,
        Signature, SourceLocation, StringId, StructLayout, StructName, ThreadLocalMode, Type, TypeKind, TypeLayout,
        UnnamedAddr, Use, Value, ValueMap, VariableData, VersionFeatures, Visibility, dwarf, limits,
    };
    pub use irgraft_ir::{
        Architecture, AssemblyProperty, FieldRow, FieldType, Intrinsic, NumberNames, ObjectFormat, OperatingSystem,
        Presence, Triple, Versions, quoted_name,
    };
    pub use irgraft_ir::{IdMapper, ImportHooks, Imported, Importer, MapIds, NodeMapping, Reference};
    pub use irgraft_transform::{
        ChangeSignatures, ChangedSignatures, NewParam, ParamSource, SignatureChange, SignatureOptions,
        SignatureOutcome, SkipReason, ThunkReason,
    };
}

/// The transformations that passes are built from. The prelude imports their extension traits.
pub mod transform {
    pub use irgraft_transform::*;
}

/// Analyses of functions and modules.
pub mod analysis {
    pub use irgraft_analysis::{
        AccessKind, Assumptions, CallEdge, CallGraph, Layout, LayoutId, LayoutKind, Layouts, Leaf, Loop, Loops, Member,
        MemberKind, NamedLayout, NotRemovableReason, PaddingAccess, PaddingRange, Region, Reordering, Repeat,
        SourceVariable, assembly, is_lifetime_marker, padding_accesses,
    };
    pub use irgraft_analysis::{
        BodyDiff, BodyRow, Comparator, CompareOptions, GlobalDiff, ItemPair, ModuleDiff, NamedNodeDiff, Outcome,
        compare_modules,
    };
    pub use irgraft_analysis::{VariableAccesses, find_base_object, find_variable_accesses};
    pub use irgraft_ir::{DominatorTree, Frontiers, Predecessors};
}

/// The built-in passes, and the interfaces for adding a pass.
pub mod passes {
    pub use irgraft_passes::{
        BUILT_IN, MARKER_HEADER, OptionInfo, Options, Pass, PassError, PassFactory, PassInfo, Pipeline, PipelineError,
        Registry, Report, Selection, Stage, Step, StepError, demangle, drop_stale_attributes, instrument, pluralize,
    };

    pub use irgraft_passes::CrateFilter;
}

/// Edits of C and C++ source, through the user's libclang.
#[cfg(feature = "source")]
pub mod source {
    pub use irgraft_source::{
        Declaration, Diagnostic, Edit, Error, Flags, Layer, LayerKind, LineColumn, Node, ParseLineColumnError,
        Placement, Position, Qualifiers, Rejection, Rename, Source, SourceLocation, SyntaxTree, Type,
    };
}

/// Printing parts of a module, and parsing types and constants.
pub mod text {
    pub use irgraft_text::{Diagnostic, IrText, LocalNames, Parse, Printer, Show, parse_signature};
}

/// The items that most passes need, for `use irgraft::prelude::*`.
pub mod prelude {
    pub use crate::ir::{
        AttrKind, Block, Builder, ChangeSignatures, Const, ConstKind, EditError, Editor, Flags, FloatPredicate,
        Function, Global, Inst, InstKind, IntPredicate, Linkage, Module, Opcode, Type, TypeKind, Value, ValueMap,
    };
    pub use crate::passes::{PassError, PassInfo, Report};
    pub use crate::text::{Parse, Show};
    pub use crate::transform::{CloneFunction, DemoteToStack, ExpandConstants, InlineCalls};
    pub use crate::{Declare, Format};
}
