//! Control flow: orders of blocks, dominators, post-dominators and frontiers. Nothing here recurses.
//!
//! Each result is a snapshot that borrows nothing, so a function can be edited while one is in use.

mod dominators;
mod edges;
mod frontiers;
mod idom;
mod lists;
mod order;
mod post_dominators;
#[cfg(test)]
mod tests;

pub use dominators::DominatorTree;
pub use frontiers::Frontiers;
pub use lists::Predecessors;
