//! Facts about a module that are worked out from it: whether it is valid, its loops and its call graph.
//! Programs should use this through the `irgraft` crate.

pub mod assembly;
mod call_graph;
mod call_paths;
mod compare;
mod layout;
mod loops;
mod padding;
mod source_variable;
mod variable_accesses;
mod verify;

pub use call_graph::{CallEdge, CallGraph};
pub use compare::{
    BodyDiff, BodyRow, Comparator, CompareOptions, GlobalDiff, ItemPair, ModuleDiff, NamedNodeDiff, Outcome, TypeShape,
    compare_modules, strip_numeric_suffixes,
};
pub use layout::{
    Layout, LayoutId, LayoutKind, Layouts, Leaf, Member, MemberKind, NamedLayout, Region, Reordering, Repeat,
};
pub use loops::{Loop, Loops};
pub use padding::{
    AccessKind, Assumptions, NotRemovableReason, PaddingAccess, PaddingRange, is_lifetime_marker, padding_accesses,
};
pub use source_variable::SourceVariable;
pub use variable_accesses::{VariableAccesses, find_base_object, find_variable_accesses};
pub use verify::verify;
