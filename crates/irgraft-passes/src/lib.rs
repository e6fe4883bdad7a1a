//! irgraft's passes, and the registry that names them. Programs should use them through the `irgraft` crate.
//!
//! Each pass is one module with one entry in [`BUILT_IN`].

mod add_global;
mod add_param;
mod announce;
mod count_calls;
mod demangle;
mod error;
mod inject;
pub mod instrument;
mod options;
mod pass;
mod pipeline;
mod privatize_globals;
mod registry;
mod selection;
mod strip_padding;
mod syntax;
mod trace;

pub use add_param::MARKER_HEADER;
pub use demangle::demangle;
pub use error::{PipelineError, StepError};
pub use instrument::drop_stale_attributes;
pub use options::{OptionInfo, Options};
pub use pass::{Pass, PassError, PassInfo, Report, Stage, pluralize};
pub use pipeline::{Pipeline, Step};
pub use registry::{PassFactory, Registry};
pub use selection::{CrateFilter, Selection};

/// The passes that irgraft provides.
pub static BUILT_IN: &[PassInfo] = &[
    // One entry per line.
    announce::INFO,
    add_param::INFO,
    privatize_globals::INFO,
    inject::INFO,
    count_calls::INFO,
    trace::INFO,
    add_global::INFO,
    strip_padding::INFO,
];
