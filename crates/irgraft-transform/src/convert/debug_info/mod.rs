//! Debug info: records, nodes, and the lists that own function-local entities.

mod expressions;
mod local_entities;
mod nodes;
mod records;

pub use local_entities::relocate_local_entities;
pub use nodes::NodeConverter;
pub use records::DebugRecords;
