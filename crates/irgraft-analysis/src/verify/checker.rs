//! The state of a run of the verifier: what all threads share, and what each keeps to itself.

use std::fmt::{self, Display};
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32};

use irgraft_ir::{Global, Module, Node, NodeKind, StringId, Type, Versions, parallel};
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::VerifiedAttributes;
use super::intrinsics::IntrinsicDeclaration;
use super::metadata::{Assignments, Attachment, NodeRole};
use super::versioned_rules::VersionedRule;
use super::violation::CheckResult;
use super::{Diagnostic, Severity, Site};

/// Facts about the module. The atomic ones are computed on first use, to the same value by whichever thread asks.
pub(super) struct SharedState<'m> {
    pub module: &'m Module,
    /// The intrinsic that each global declares, by index.
    pub intrinsics: Vec<Option<Box<IntrinsicDeclaration<'m>>>>,
    pub attachment_kinds: FxHashMap<StringId, Attachment>,
    pub listed_units: FxHashSet<Node>,
    pub has_debug_version: bool,
    pub semantic_interposition: bool,
    pub has_convergence_tokens: bool,
    pub type_properties: Vec<AtomicU16>,
    pub verified_constants: Vec<AtomicBool>,
    /// The cache of [`SharedState::owner_of`], by node index.
    pub owners: Vec<AtomicU32>,
    pub assignments: Assignments,
    /// By node kind: a mask of the fields that the module's version has.
    pub available_fields: Vec<u32>,
}

pub(super) fn default_vec<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

impl<'m> SharedState<'m> {
    pub fn new(module: &'m Module) -> Self {
        let find_intrinsic =
            |global| IntrinsicDeclaration::from_global(module, global).filter(|_| !module.global(global).is_erased());
        let intrinsics = parallel::map_globals(module, |global| find_intrinsic(global).map(Box::new));
        let flag = |name| module.unsigned_value(module.module_flag(name)?.as_const()?);
        Self {
            module,
            has_convergence_tokens: intrinsics.iter().flatten().any(|found| found.produces_convergence_token()),
            intrinsics,
            attachment_kinds: Attachment::by_string_id(module),
            listed_units: module.named_nodes("llvm.dbg.cu").iter().copied().collect(),
            has_debug_version: flag("Debug Info Version") == Some(3),
            semantic_interposition: flag("SemanticInterposition").is_some_and(|on| on != 0),
            type_properties: default_vec(module.type_count()),
            verified_constants: default_vec(module.const_count()),
            owners: default_vec(module.node_count()),
            assignments: Assignments::new(module),
            available_fields: NodeKind::ALL.iter().map(|kind| kind.field_mask(module.features().version)).collect(),
        }
    }

    /// Returns whether the module is for LLVM `major` or later, for tables whose rows have a first version.
    #[inline]
    pub fn is_at_least(&self, major: u32) -> bool {
        self.features().version >= major
    }

    /// Returns whether the module's version has `rule`.
    #[inline]
    pub fn enforces(&self, rule: VersionedRule) -> bool {
        rule.versions().contains(self.features().version)
    }

    /// Rejects `construct` unless the module's version is in `versions`.
    ///
    /// A vendor's bitcode is exempt, since its version number says little about its contents.
    #[inline]
    pub fn check_version(&self, construct: impl Display, versions: Versions) -> CheckResult {
        let version = self.features().version;
        ensure!(
            versions.contains(version) || self.producer.as_ref().is_some_and(|name| !name.starts_with(b"LLVM")),
            "{construct} needs {versions}",
            label("the module is for LLVM {version}")
        );
        Ok(())
    }

    #[inline]
    pub fn intrinsic(&self, global: Global) -> Option<&IntrinsicDeclaration<'m>> {
        self.intrinsics.get(global.index())?.as_deref()
    }

    /// Formats `ty` in backquotes.
    pub fn quote_type(&self, ty: Type) -> impl Display {
        fmt::from_fn(move |out| write!(out, "`{}`", self.display_type(ty)))
    }
}

impl Deref for SharedState<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.module
    }
}

/// Checks one chunk of globals, bodies or nodes, in order.
pub(super) struct Checker<'m> {
    pub shared: &'m SharedState<'m>,
    /// The part of the module that is being checked.
    pub site: Site,
    pub diagnostics: Vec<Diagnostic>,
    pub errors: usize,
    pub verified_attributes: VerifiedAttributes,
    pub verified_nodes: FxHashSet<(Node, NodeRole)>,
    pub body_buffers: super::body::Buffers,
    unknown: FxHashSet<String>,
}

impl<'m> Checker<'m> {
    pub fn new(shared: &'m SharedState<'m>) -> Self {
        Self {
            shared,
            site: Site::Module,
            diagnostics: Vec::new(),
            errors: 0,
            verified_attributes: VerifiedAttributes::default(),
            verified_nodes: FxHashSet::default(),
            body_buffers: Default::default(),
            unknown: FxHashSet::default(),
        }
    }

    /// Records the violation in `status`, if any, at the current site.
    #[inline]
    pub fn report(&mut self, status: CheckResult) {
        if let Err(violation) = status {
            let (message, label) = *violation.0;
            self.push_diagnostic(Severity::Error, message, label);
            self.errors += 1;
        }
    }

    /// Records, at its first site, something that a later LLVM may know.
    #[cold]
    pub fn report_unknown(&mut self, what: fmt::Arguments<'_>) {
        let message = format!("unknown {what}");
        if self.unknown.insert(message.clone()) {
            let label = "it may come from a later LLVM, and is preserved unchanged".into();
            self.push_diagnostic(Severity::Warning, message, label);
        }
    }

    #[cold]
    fn push_diagnostic(&mut self, severity: Severity, message: String, label: String) {
        let mut diagnostic = Diagnostic::new(None, message);
        (diagnostic.severity, diagnostic.label, diagnostic.site) = (severity, label, self.site);
        self.diagnostics.push(diagnostic);
    }

    /// Runs `check` unless `node` has passed in this `role` before.
    #[inline]
    pub fn check_once(
        &mut self,
        node: Node,
        role: NodeRole,
        check: impl FnOnce(&mut Self) -> CheckResult,
    ) -> CheckResult {
        if !self.verified_nodes.contains(&(node, role)) {
            check(self)?;
            self.verified_nodes.insert((node, role));
        }
        Ok(())
    }
}

impl<'m> Deref for Checker<'m> {
    type Target = SharedState<'m>;

    #[inline]
    fn deref(&self) -> &SharedState<'m> {
        self.shared
    }
}
