//! The losses and rejections of a conversion.

use std::cmp::Reverse;
use std::fmt;

use irgraft_ir::{Context, EditError, Global, LlvmVersion, Versions};
use rustc_hash::{FxHashMap, FxHashSet};

/// One kind of optimization hint or debug detail that a conversion dropped or made less precise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The category, such as `attribute` or `debug-info field`.
    pub category: &'static str,
    /// The keyword of the construct, such as `nofpclass`.
    pub name: &'static str,
    /// The number of occurrences.
    pub count: usize,
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} × {} `{}`", self.count, self.category, self.name)
    }
}

/// What a successful conversion weakened. It displays as a one-line summary.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConversionReport {
    /// The version of the input.
    pub source: LlvmVersion,
    /// The version of the output.
    pub target: LlvmVersion,
    /// The losses, the most frequent first.
    pub losses: Vec<Loss>,
}

impl fmt::Display for ConversionReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "converted LLVM {} to {}, ", self.source, self.target)?;
        match self.losses.iter().map(|loss| loss.count).sum::<usize>() {
            0 => out.write_str("with nothing weakened"),
            1 => out.write_str("weakening 1 optimization hint or debug detail"),
            count => write!(out, "weakening {count} optimization hints or debug details"),
        }
    }
}

/// A construct that has no equivalent in the target version.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rejection {
    /// A description of the construct, such as ``the intrinsic `llvm.get.fpenv.i256` ``.
    pub construct: String,
    /// The function or other global that contains it, such as `@main`. `None` for the module as a whole.
    pub global: Option<String>,
    /// The oldest version that has the construct, or `None` if no supported version is known to have it.
    pub first_version: Option<LlvmVersion>,
    /// The newest version that has the construct, if a later one removed it.
    pub last_version: Option<LlvmVersion>,
}

impl fmt::Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.global.iter().try_for_each(|global| write!(out, "in `{global}`: "))?;
        out.write_str(&self.construct)?;
        let last = self.last_version.unwrap_or(LlvmVersion::NEWEST);
        self.first_version.iter().try_for_each(|&first| write!(out, " needs {}", Versions { first, last }))
    }
}

/// The error of a conversion. It displays one line for each rejection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ConversionError {
    /// The version of the input.
    pub source_version: LlvmVersion,
    /// The requested version.
    pub target_version: LlvmVersion,
    /// Each rejected construct, once for each global that contains it. There is at least one.
    pub rejections: Vec<Rejection>,
}

impl fmt::Display for ConversionError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot convert LLVM {} to {}:", self.source_version, self.target_version)?;
        self.rejections.iter().try_for_each(|rejection| write!(out, "\n  {rejection}"))
    }
}

/// Accumulates losses and rejections.
#[derive(Clone, Default)]
pub struct Findings {
    loss_counts: FxHashMap<(&'static str, &'static str), usize>,
    rejections: Vec<Rejection>,
}

impl Findings {
    /// Counts one weakened construct.
    pub fn weaken(&mut self, category: &'static str, name: &'static str) {
        *self.loss_counts.entry((category, name)).or_default() += 1;
    }

    /// Rejects `construct`, which exists in `versions`. Pass [`Versions::NONE`] if `construct` states the reason itself.
    pub fn reject(&mut self, construct: impl Into<String>, versions: Versions) {
        let exists = versions.first <= versions.last;
        self.rejections.push(Rejection {
            construct: construct.into(),
            global: None,
            first_version: exists.then_some(versions.first),
            last_version: (exists && versions.last < LlvmVersion::NEWEST).then_some(versions.last),
        });
    }

    /// Rejects `construct` unless `target` is LLVM `first` or later.
    pub fn require(&mut self, target: LlvmVersion, first: u32, construct: impl fmt::Display) {
        if target < first {
            self.reject(construct.to_string(), Versions::since(first));
        }
    }

    /// Rejects the construct whose rewrite gave `result`, if that is an error.
    pub fn check(&mut self, result: Result<(), EditError>) {
        if let Err(error) = result {
            self.reject(error.to_string(), Versions::NONE);
        }
    }

    pub fn has_rejections(&self) -> bool {
        !self.rejections.is_empty()
    }

    /// Adds `other`, the findings in `global`.
    pub fn merge(&mut self, other: &Self, context: &Context, global: Global) {
        for (&key, count) in &other.loss_counts {
            *self.loss_counts.entry(key).or_default() += count;
        }
        if other.has_rejections() {
            let global = Some(context.describe_global(global));
            let locate = |rejection: &Rejection| Rejection { global: global.clone(), ..rejection.clone() };
            self.rejections.extend(other.rejections.iter().map(locate));
        }
    }

    pub fn finish(mut self, source: LlvmVersion, target: LlvmVersion) -> Result<ConversionReport, ConversionError> {
        if self.has_rejections() {
            let mut seen = FxHashSet::default();
            self.rejections.retain(|rejection| seen.insert(rejection.clone()));
            return Err(ConversionError {
                source_version: source,
                target_version: target,
                rejections: self.rejections,
            });
        }
        let mut losses: Vec<_> =
            self.loss_counts.into_iter().map(|((category, name), count)| Loss { category, name, count }).collect();
        losses.sort_by_key(|loss| (Reverse(loss.count), loss.category, loss.name));
        Ok(ConversionReport { source, target, losses })
    }
}
