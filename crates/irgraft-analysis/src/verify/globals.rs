//! Linkage, comdats, variables, aliases and ifuncs.

use irgraft_ir::{
    Const, ConstKind, DllStorage, Global, GlobalData, GlobalKind, Linkage, NodeKind, ObjectFormat, Opcode, StringId,
    Type, TypeKind, VariableData, Visibility,
};
use rustc_hash::FxHashMap;

use super::Site;
use super::checker::{Checker, SharedState};
use super::types::TypeProperties;
use super::versioned_rules::VersionedRule;
use super::violation::{CheckResult, check_name};

impl Checker<'_> {
    /// Checks `global`, except for its body.
    pub fn check_global(&mut self, global: Global) {
        self.site = Site::Global(global);
        let data = self.module.global(global);
        self.report(self.check_linkage(global, data));
        let status = self.check_type(data.value_type()).and_then(|()| match &data.kind {
            GlobalKind::Variable(variable) => self.check_variable(global, variable),
            GlobalKind::Function(function) => self.check_function_header(global, function),
            &GlobalKind::Alias(target) => self.check_alias(data, target),
            &GlobalKind::IFunc(resolver) => self.check_ifunc(data, resolver),
        });
        self.report(status);
        self.report(data.operands().try_for_each(|operand| self.check_const(operand)));
        self.report(self.check_global_attachments(global));
    }

    /// The rules that involve several globals.
    pub fn check_across_globals(&mut self, globals: &[Global]) {
        let (mut comdats, mut subprograms, mut aliases) =
            (FxHashMap::default(), FxHashMap::default(), FxHashMap::default());
        let shared = self.shared;
        let mut check = |global| {
            let data = shared.global(global);
            if let Some(comdat) = data.comdat {
                let first = *comdats.entry(comdat.name).or_insert(comdat.kind);
                ensure!(
                    first == comdat.kind,
                    "the comdat `${}` is both `{first}` and `{}`",
                    shared.text(comdat.name),
                    comdat.kind
                );
            }
            if let Some(subprogram) = shared.function(global).and_then(|function| function.subprogram()) {
                let first = *subprograms.entry(subprogram).or_insert(global);
                ensure!(
                    first == global,
                    "two functions have the same `DISubprogram`",
                    label("the other is `{}`", shared.describe_global(first))
                );
            }
            match data.kind {
                GlobalKind::Alias(_) => shared.check_aliasee_chain(global, &mut aliases),
                _ => Ok(()),
            }
        };
        for &global in globals {
            if self.errors < super::MAX_DIAGNOSTICS {
                self.site = Site::Global(global);
                self.report(check(global));
            }
        }
    }

    fn check_variable(&mut self, global: Global, variable: &VariableData) -> CheckResult {
        self.check_attrs_are_readable(variable.attributes)?;
        let data = self.global(global);
        if let Some(model) = variable.code_model {
            self.check_version(format_args!("`code_model \"{model}\"`"), model.versions())?;
        }
        let ty = data.value_type();
        let is_storable = self.is_first_class(ty) && ![Type::LABEL, Type::METADATA, Type::TOKEN].contains(&ty);
        ensure!(
            is_storable
                && self.type_kind(ty) != TypeKind::X86Amx
                && !self.is(ty, TypeProperties::SCALABLE | TypeProperties::NOT_GLOBAL),
            "a global variable cannot have type {}",
            self.quote_type(ty)
        );
        if let Some(initializer) = variable.initializer {
            let found = self.const_type(initializer);
            ensure!(
                found == ty,
                "the initializer has the wrong type",
                label("expected {}, found {}", self.quote_type(ty), self.quote_type(found))
            );
            ensure!(
                !self.is(ty, TypeProperties::UNSIZED) || !self.enforces(VersionedRule::SizedInitializer),
                "{} has no size, so it cannot be defined",
                self.quote_type(ty)
            );
            ensure!(
                data.linkage != Linkage::Common
                    || self.is_zero(initializer) && !variable.constant && data.comdat.is_none(),
                "a `common` variable must be zero, not `constant`, and in no comdat"
            );
        }
        match &**self.global_name(global) {
            b"llvm.global_ctors" | b"llvm.global_dtors" => {
                self.check_special_list(data, variable, SharedState::check_constructor_type)
            }
            b"llvm.used" | b"llvm.compiler.used" => {
                self.check_special_list(data, variable, SharedState::check_used_list)
            }
            _ => Ok(()),
        }
    }
}

impl SharedState<'_> {
    /// Returns whether `global` has nothing for the linker.
    fn is_defined_elsewhere(&self, global: Global) -> bool {
        self.is_declaration(global) || self.global(global).linkage == Linkage::AvailableExternally
    }

    /// Returns whether another definition may replace that of `global`.
    pub fn is_interposable(&self, global: Global) -> bool {
        let data = self.global(global);
        data.linkage.is_interposable() || self.semantic_interposition && !data.is_dso_local()
    }

    fn check_linkage(&self, global: Global, data: &GlobalData) -> CheckResult {
        let GlobalData { linkage, visibility, .. } = *data;
        check_name("a global", self.global_name(global))?;
        if self.is_declaration(global) {
            ensure!(
                matches!(linkage, Linkage::External | Linkage::ExternWeak),
                "a declaration cannot be `{linkage}`",
                label("it must be `external` or `extern_weak`")
            );
        } else {
            ensure!(linkage != Linkage::ExternWeak, "a definition cannot be `extern_weak`");
        }
        let is_array = matches!(self.type_kind(data.value_type()), TypeKind::Array { .. });
        ensure!(
            linkage != Linkage::Appending || is_array && data.as_variable().is_some(),
            "only an array can be `appending`"
        );
        ensure!(linkage != Linkage::Common || data.as_variable().is_some(), "only a variable can be `common`");
        ensure!(
            !linkage.is_local() || visibility == Visibility::Default,
            "`{linkage}` and `{visibility}` are mutually exclusive"
        );
        if let Some(comdat) = data.comdat {
            check_name("a comdat", self.text(comdat.name))?;
            ensure!(
                !self.is_defined_elsewhere(global),
                "a declaration or `available_externally` global cannot be in a comdat"
            );
            let is_coff = || self.target().object_format() == ObjectFormat::Coff;
            ensure!(
                linkage != Linkage::Private || Some(comdat.name) != data.name() || !is_coff(),
                "the global that names a comdat cannot be `private` on Windows"
            );
        }
        let Some(storage) = data.dll_storage else { return Ok(()) };
        ensure!(
            !linkage.is_local() || !self.enforces(VersionedRule::DllStorageLinkage),
            "`{linkage}` and `{storage}` are mutually exclusive"
        );
        let has_valid_visibility =
            visibility == Visibility::Default || visibility == Visibility::Protected && storage == DllStorage::Export;
        ensure!(
            has_valid_visibility || !self.enforces(VersionedRule::DllStorageVisibility),
            "`{visibility}` and `{storage}` are mutually exclusive"
        );
        if storage == DllStorage::Import {
            ensure!(!data.is_dso_local(), "a `dllimport` global cannot be `dso_local`, `hidden` or `protected`");
            ensure!(self.is_defined_elsewhere(global), "a definition cannot be `dllimport`");
        }
        Ok(())
    }

    fn check_special_list(
        &self,
        data: &GlobalData,
        variable: &VariableData,
        check: fn(&Self, Type, Option<Const>) -> CheckResult,
    ) -> CheckResult {
        ensure!(variable.initializer.is_none() || data.linkage == Linkage::Appending, "this list must be `appending`");
        match self.type_kind(data.value_type()) {
            TypeKind::Array { element, .. } => check(self, element, variable.initializer),
            _ => Ok(()),
        }
    }

    fn check_constructor_type(&self, entry: Type, _: Option<Const>) -> CheckResult {
        let is_valid = matches!(self.type_kind(entry), TypeKind::Struct { fields: &[Type::I32, function, data], .. }
            if self.address_space(function) == Some(self.data_layout().program_address_space())
                && self.pointee(function).is_none_or(|pointee| pointee == self.function_type(Type::VOID, &[]))
                && self.is_scalar(data, TypeProperties::POINTER));
        ensure!(
            is_valid,
            "a constructor or destructor is an `i32` priority, a `void ()` function and a pointer",
            label("found {}", self.quote_type(entry))
        );
        Ok(())
    }

    fn check_used_list(&self, entry: Type, list: Option<Const>) -> CheckResult {
        ensure!(
            self.is_scalar(entry, TypeProperties::POINTER),
            "this list must contain pointers",
            label("found {}", self.quote_type(entry))
        );
        let Some(list) = list else { return Ok(()) };
        let is_named = |&member: &Const| {
            self.strip_zero_offsets(member).as_global().is_some_and(|g| self.global(g).name().is_some())
        };
        ensure!(
            matches!(self.const_kind(list), ConstKind::Aggregate(members) if members.iter().all(is_named)),
            "this list must contain one or more globals, each with a name"
        );
        Ok(())
    }

    /// Returns `pointer` without the casts and `getelementptr`s that do not change its address.
    pub fn strip_zero_offsets(&self, mut pointer: Const) -> Const {
        loop {
            pointer = self.strip_const_casts(pointer);
            match (self.const_kind(pointer), self.const_operands(pointer)) {
                (ConstKind::Expr(expr), [base, indices @ ..])
                    if expr.opcode == Opcode::GetElementPtr && indices.iter().all(|&index| self.is_zero(index)) =>
                {
                    pointer = *base;
                }
                _ => return pointer,
            }
        }
    }

    fn check_alias(&self, data: &GlobalData, target: Const) -> CheckResult {
        let found = self.const_type(target);
        ensure!(
            found == data.ty(),
            "an alias must have the type of its target",
            label("{} and {}", self.quote_type(data.ty()), self.quote_type(found))
        );
        ensure!(
            matches!(self.const_kind(target), ConstKind::Global(_) | ConstKind::Expr(_)),
            "an alias must name a global or a constant expression"
        );
        if data.linkage == Linkage::AvailableExternally {
            ensure!(
                target.as_global().is_some_and(|target| self.global(target).linkage == data.linkage),
                "an `available_externally` alias must name a global with that linkage"
            );
        }
        Ok(())
    }

    /// Checks every global that `alias` references. `finished` maps each visited constant to whether its visit is over.
    fn check_aliasee_chain(&self, alias: Global, finished: &mut FxHashMap<Const, bool>) -> CheckResult {
        let (start, is_copy) = (Const::from(alias), self.is_defined_elsewhere(alias));
        let mut worklist = vec![(start, false)];
        let mut follow = || {
            while let Some((constant, leaving)) = worklist.pop() {
                if leaving {
                    finished.insert(constant, true);
                    continue;
                }
                let global = constant.as_global();
                let target = global.and_then(|global| match self.global(global).kind {
                    GlobalKind::Alias(target) => Some(target),
                    _ => None,
                });
                ensure!(finished.get(&constant) != Some(&false), "aliases form a cycle");
                if let Some(global) = global.filter(|_| constant != start) {
                    let name = || self.describe_global(global);
                    ensure!(
                        is_copy || !self.is_defined_elsewhere(global),
                        "an alias must reference a definition",
                        label("`{}` is not one", name())
                    );
                    ensure!(
                        target.is_none() || !self.is_interposable(global),
                        "an alias cannot reference an interposable alias",
                        label("`{}` is one", name())
                    );
                }
                if *finished.entry(constant).or_insert(false) {
                    continue;
                }
                worklist.push((constant, true));
                worklist
                    .extend(self.const_operands(constant).iter().copied().chain(target).map(|inner| (inner, false)));
            }
            Ok(())
        };
        let status = follow();
        finished.extend(worklist.into_iter().filter(|step| step.1));
        status
    }

    fn check_ifunc(&self, data: &GlobalData, resolver: Const) -> CheckResult {
        if !self.enforces(VersionedRule::IFuncResolverDefined) {
            return Ok(());
        }
        ensure!(data.linkage != Linkage::AvailableExternally, "an ifunc cannot be `{}`", data.linkage);
        let aliasee = |&global: &Global| match self.global(global).kind {
            GlobalKind::Alias(target) => self.strip_zero_offsets(target).as_global(),
            _ => None,
        };
        let end = std::iter::successors(self.strip_zero_offsets(resolver).as_global(), aliasee)
            .take(self.global_count())
            .last();
        let Some(function) = end.filter(|&end| !self.is_defined_elsewhere(end)).and_then(|end| self.function(end))
        else {
            fail!("the resolver of an ifunc must be a defined function")
        };
        let result = function.function_signature().result;
        ensure!(
            self.is_scalar(result, TypeProperties::POINTER) || !self.enforces(VersionedRule::IFuncResolverResult),
            "a resolver must return a pointer",
            label("it returns {}", self.quote_type(result))
        );
        Ok(())
    }

    fn check_global_attachments(&self, global: Global) -> CheckResult {
        let data = self.global(global);
        for &(kind, node) in &data.attachments {
            let view = self.node(node);
            if kind == StringId::DBG {
                self.check_debug_version()?;
                let expected = if data.as_function().is_some() {
                    NodeKind::Subprogram
                } else {
                    NodeKind::GlobalVariableExpression
                };
                let is_free = expected == NodeKind::Subprogram && self.is_declaration(global);
                ensure!(view.kind() == expected || is_free, "the `!dbg` of this global must be a `{expected}`");
            } else if self.text(kind) == "associated" && self.enforces(VersionedRule::AssociatedOperand) {
                let other = view
                    .element(0)
                    .as_const()
                    .filter(|&other| self.is_scalar(self.const_type(other), TypeProperties::POINTER));
                ensure!(
                    view.elements().len() == 1
                        && other.is_some_and(|other| self.strip_zero_offsets(other) != global.into()),
                    "`!associated` must contain one pointer, to another global"
                );
            } else if self.text(kind) == "absolute_symbol" && self.enforces(VersionedRule::AbsoluteSymbolRange) {
                self.check_ranges(view, self.int_type(self.data_layout().pointer_bits(data.address_space())), true)?;
            }
        }
        Ok(())
    }
}
