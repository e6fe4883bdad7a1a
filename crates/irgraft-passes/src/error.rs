//! The errors of parsing and running a pipeline.

use std::error::Error;
use std::sync::Arc;

use crate::PassError;

/// An invalid pass list or pass registration.
///
/// If a pass rejected its options, [`source`](Error::source) returns that pass's error.
#[derive(Clone, Debug)]
pub struct PipelineError {
    message: String,
    source: Option<Arc<dyn Error + Send + Sync>>,
}

impl std::fmt::Display for PipelineError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl Error for PipelineError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        // The `Arc` is dereferenced so that callers can downcast to the original type.
        Some(self.source.as_deref()?)
    }
}

impl From<String> for PipelineError {
    fn from(message: String) -> Self {
        Self { message, source: None }
    }
}

impl From<StepError> for PipelineError {
    fn from(error: StepError) -> Self {
        Self { message: error.to_string(), source: Some(error.source.into()) }
    }
}

/// The error of a pass, with the name of the pass.
#[derive(Debug, thiserror::Error)]
#[error("{pass_name}: {source}")]
#[non_exhaustive]
pub struct StepError {
    /// The name of the pass that failed.
    pub pass_name: String,
    /// The error that the pass returned, which can be downcast to its original type.
    pub source: PassError,
}

/// Returns a hint for the misspelt `name`: the most similar of `candidates`, or else all of them.
pub(crate) fn suggest_name<'a>(name: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> String {
    let scored = candidates.clone().map(|candidate| (strsim::jaro(name, candidate), candidate));
    match scored.max_by(|left, right| left.0.total_cmp(&right.0)) {
        Some((score, candidate)) if score > 0.75 => format!("did you mean `{candidate}`?"),
        Some(_) => format!("expected one of `{}`", candidates.collect::<Vec<_>>().join("`, `")),
        None => "there are none".into(),
    }
}
