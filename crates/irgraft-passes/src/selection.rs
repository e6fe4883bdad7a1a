//! Selection of functions by name.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use globset::{Candidate, GlobBuilder, GlobSet, GlobSetBuilder};

use crate::PassError;
use crate::demangle::{SourceNames, find_rust_crate};

/// A set of functions: those that match a glob of `only`, if there is one, and no glob of `skip`.
///
/// A glob is matched against the symbol, and against the qualified name of the C++ or Rust definition without return type,
/// generic arguments, ABI tags or parameters. A glob that spells any of those, and so contains `(`, `<`, `@`, `abi:` or a
/// space, is also matched against the demangled name, with and without its return type and parameters.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    only: Globs,
    skip: Globs,
    only_usage: GlobUsage,
    crate_filter: CrateFilter,
}

/// A restriction of Rust functions by the name of the crate that defines them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum CrateFilter {
    /// Every crate.
    #[default]
    All,
    /// The crates with these names.
    Only(Vec<String>),
    /// Every crate but those with these names.
    Except(Vec<String>),
}

impl CrateFilter {
    /// Returns whether the function `symbol` passes the filter. A symbol that is not a mangled Rust name always does.
    fn includes(&self, symbol: &[u8]) -> bool {
        match self {
            Self::All => true,
            Self::Only(names) => find_rust_crate(symbol).is_none_or(|name| names.contains(&name)),
            Self::Except(names) => find_rust_crate(symbol).is_none_or(|name| !names.contains(&name)),
        }
    }
}

/// Globs, each with a flag that is set once it has matched. Clones share the flags.
#[derive(Clone, Debug, Default)]
pub(crate) struct GlobUsage(Arc<[(String, AtomicBool)]>);

impl GlobUsage {
    fn mark_matched(&self, index: usize) {
        self.0[index].1.store(true, Ordering::Relaxed);
    }

    pub fn unmatched_globs(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, has_matched)| !has_matched.load(Ordering::Relaxed)).map(|(glob, _)| glob.as_str())
    }
}

#[derive(Clone, Debug, Default)]
struct Globs {
    set: GlobSet,
    /// For each glob, whether it spells more than a path. Others would match return types and arguments by accident.
    is_declaration: Vec<bool>,
}

impl Globs {
    fn compile(patterns: &[&str]) -> Result<Self, globset::Error> {
        let mut set = GlobSetBuilder::new();
        for pattern in patterns {
            set.add(GlobBuilder::new(pattern).backslash_escape(true).build()?);
        }
        let is_declaration =
            patterns.iter().map(|pattern| pattern.contains(['(', '<', '@', ' ']) || pattern.contains("abi:"));
        Ok(Self { set: set.build()?, is_declaration: is_declaration.collect() })
    }

    /// Returns the indices of the globs that match `symbol` or its `names`, possibly with duplicates.
    fn find_matches(&self, symbol: &[u8], names: &SourceNames) -> Vec<usize> {
        let find = |name: &[u8]| self.set.matches_candidate(&Candidate::from_bytes(name));
        let mut indices = find(symbol);
        indices.extend(names.paths.iter().flat_map(|path| find(path.as_bytes())));
        let declarations = names.declarations.iter().flat_map(|declaration| find(declaration.as_bytes()));
        indices.extend(declarations.filter(|&index| self.is_declaration[index]));
        indices
    }
}

impl Selection {
    /// Creates a selection from the globs `only` and `skip`.
    ///
    /// # Errors
    /// Fails if a glob is malformed.
    pub fn new<'a>(
        only: impl IntoIterator<Item = &'a str>,
        skip: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, PassError> {
        let only = Vec::from_iter(only);
        let only_usage = GlobUsage(only.iter().map(|&glob| (glob.to_owned(), AtomicBool::new(false))).collect());
        let (only, skip) = (Globs::compile(&only)?, Globs::compile(&Vec::from_iter(skip))?);
        Ok(Self { only, skip, only_usage, crate_filter: CrateFilter::All })
    }

    /// Restricts the selection to `filter`, unless it has `only` globs.
    pub(crate) fn set_default_crates(&mut self, filter: &CrateFilter) {
        if self.only.set.is_empty() {
            self.crate_filter = filter.clone();
        }
    }

    /// Records matches in `shared`, which every selection with the same `only` globs can use.
    pub(crate) fn share_usage(&mut self, shared: &OnceLock<GlobUsage>) {
        self.only_usage = shared.get_or_init(|| self.only_usage.clone()).clone();
    }

    /// Returns whether the function whose linkage name is `symbol` is selected.
    pub fn includes(&self, symbol: &[u8]) -> bool {
        if !self.crate_filter.includes(symbol) {
            return false;
        }
        if self.only.set.is_empty() && self.skip.set.is_empty() {
            return true;
        }
        let needs_declarations = self.only.is_declaration.contains(&true) || self.skip.is_declaration.contains(&true);
        let names = SourceNames::from_symbol(symbol, needs_declarations);
        let only_matches = self.only.find_matches(symbol, &names);
        only_matches.iter().for_each(|&index| self.only_usage.mark_matched(index));
        (self.only.set.is_empty() || !only_matches.is_empty()) && self.skip.find_matches(symbol, &names).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::{CrateFilter, Selection};

    fn matches(glob: &str, symbol: &str) -> bool {
        Selection::new([glob], []).unwrap().includes(symbol.as_bytes())
    }

    #[test]
    fn skip_overrides_only() {
        let selection = Selection::new(["ns::*", "ma?n"], ["ns::sub"]).unwrap();
        let actual =
            ["_ZN2ns3addEii", "_ZN2ns3subEii", "main", "other"].map(|name| selection.includes(name.as_bytes()));
        assert_eq!(actual, [true, false, true, false]);
    }

    #[test]
    fn crate_filter_applies_to_rust_symbols_without_only_globs() {
        let symbols = ["_RNvCs1_3app4main", "_RNvNtCs1_4core3ptr9drop_glue", "exported", "_ZN4core3addEii"];
        let select = |only: &[&str], filter: CrateFilter| {
            let mut selection = Selection::new(only.iter().copied(), []).unwrap();
            selection.set_default_crates(&filter);
            symbols.map(|symbol| selection.includes(symbol.as_bytes()))
        };
        assert_eq!(select(&[], CrateFilter::Only(vec!["app".into()])), [true, false, true, true]);
        assert!(!CrateFilter::Only(vec!["app".into()]).includes(b"__rust_try"));
        assert_eq!(select(&[], CrateFilter::Except(vec!["app".into()])), [false, true, true, true]);
        assert_eq!(select(&["core::ptr::*"], CrateFilter::Only(vec!["app".into()])), [false, true, false, false]);
    }

    #[test]
    fn path_globs_ignore_return_types_and_arguments() {
        // geometry::Point app::make<geometry::Point>(geometry::Point)
        let symbol = "_ZN3app4makeIN8geometry5PointEEET_S3_";
        assert!(matches("app::make", symbol) && matches("app::*", symbol) && matches("*::make", symbol));
        assert!(!matches("geometry::*", symbol) && !matches("*geometry::*", symbol) && !matches("*::Point", symbol));
    }

    #[test]
    fn declaration_globs_distinguish_overloads_and_instantiations() {
        let symbol = "_ZN3app4makeIiEET_S1_";
        for glob in ["app::make<int>", "app::make<*>(int)", "int app::make<int>(int)"] {
            assert!(matches(glob, symbol), "{glob}");
        }
        assert!(!matches("app::make<char>", symbol) && !matches("app::make*(char)", symbol));
    }
}
