//! Structural comparison, within a module or across two.
//!
//! The [`Comparator`] decides whether two types, constants, attribute lists or metadata graphs are equal. The module
//! diff builds on it: it pairs the globals of two modules, and aligns the instructions of each pair of functions.

mod bodies;
mod comparator;
mod debug_info;
mod fingerprint;
mod modules;
mod pairing;
mod shape;

pub use bodies::{BodyDiff, BodyRow};
pub use comparator::{Comparator, ItemPair, Outcome};
pub use modules::{CompareOptions, GlobalDiff, ModuleDiff, NamedNodeDiff, compare_modules};
pub use shape::{TypeShape, strip_numeric_suffixes};
