//! Conversion between typed and opaque pointers.
//!
//! A pointee type is inferred only where it is certain: for allocas, globals, `getelementptr` results and parameters
//! with a type attribute, and for a phi or `select` of such values. Every other pointer, and every pointer in memory,
//! is `i8*`. A use that needs another type gets a `bitcast`.

mod bodies;
mod constants;
mod erase;
mod globals;
mod types;

pub use self::constants::type_constant;
pub use self::erase::erase_pointee_types;
pub use self::globals::{add_pointee_types, type_function_params};
pub use self::types::{typed_signature, with_pointee};
