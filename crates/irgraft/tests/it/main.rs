//! The library, tried as a pass author would use it.

mod building;
mod comparison;
mod diagnostics;
mod editing;
mod examples;
mod extraction;
mod files;
mod foreign_ids;
mod globals;
mod importing;
mod inlining;
mod linking;
mod misuse;
mod random_modules;
mod registry;
mod signatures;
mod silent_misuse;
mod support;
mod use_lists;
mod utilities;
