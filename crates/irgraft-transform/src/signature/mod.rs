//! Inserting, removing and reordering parameters.
//!
//! A parallel scan finds the [call sites](call_sites) and the address uses. The [plan] selects the functions that
//! change and those that need a thunk, [split] gives each body its new global, and [rewrite] edits bodies in parallel.

mod attributes;
mod call_sites;
mod debug;
mod outcome;
mod plan;
mod rewrite;
mod split;

pub use outcome::{ChangedSignatures, SignatureOutcome, SkipReason, ThunkReason};

use irgraft_ir::parallel;

use self::call_sites::CallSites;
use self::debug::{SharedNodes, SourceParams};
use crate::error::{Result, invalid};
use irgraft_ir::{
    AttrKind, AttrSet, Const, Context, EditError, Field, Function, Global, Metadata, Module, Signature, StringId, Type,
    TypeKind,
};

/// A parameter to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NewParam {
    /// The name, in the IR and in debug info.
    pub name: StringId,
    /// The initial argument at every call, which determines the type. See [`ChangedSignatures::new_arguments`].
    pub argument: Const,
    /// The parameter attributes, which call sites repeat.
    pub attributes: AttrSet,
}

/// The origin of a parameter of a changed function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParamSource {
    /// The existing parameter with this index.
    Old(usize),
    /// A new parameter.
    New(NewParam),
}

/// The new parameter list of one function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureChange {
    /// The function definition to change.
    pub function: Global,
    /// The new parameter list. An existing parameter that is not listed is removed.
    pub params: Vec<ParamSource>,
}

impl SignatureChange {
    /// Creates a change that inserts `param` at `index`.
    ///
    /// # Panics
    /// If `index` is greater than the number of parameters.
    pub fn insert(function: Function<'_>, index: usize, param: NewParam) -> Self {
        let mut params = Vec::with_capacity(function.params().len() + 1);
        params.extend((0..function.params().len()).map(ParamSource::Old));
        params.insert(index, ParamSource::New(param));
        Self { function: function.id(), params }
    }

    /// Creates a change that removes the parameter at `index`.
    pub fn remove(function: Function<'_>, index: usize) -> Self {
        let kept = (0..function.params().len()).filter(|&other| other != index);
        Self { function: function.id(), params: kept.map(ParamSource::Old).collect() }
    }

    /// Returns the new parameters, each with its index.
    fn new_params(&self) -> impl Iterator<Item = (usize, NewParam)> {
        self.params.iter().enumerate().filter_map(|(position, source)| match *source {
            ParamSource::New(param) => Some((position, param)),
            ParamSource::Old(_) => None,
        })
    }

    /// Returns the new index of the parameter at index `old`.
    fn position(&self, old: usize) -> Option<usize> {
        self.params.iter().position(|&source| source == ParamSource::Old(old))
    }

    /// Returns the function type `old` after the change. Parameters after the first `count` stay last.
    fn applied_to(&self, context: &Context, old: Signature<'_>, count: usize) -> Type {
        let own = self.params.iter().map(|source| match *source {
            ParamSource::Old(index) => old.params[index],
            ParamSource::New(param) => context.const_type(param.argument),
        });
        let params: smallvec::SmallVec<_, 12> = own.chain(old.params[count..].iter().copied()).collect();
        context.intern_type(TypeKind::Function(Signature { params: &params, ..old }))
    }

    fn check(&self, module: &Module) -> Result<()> {
        let name = || module.describe_global(self.function);
        let function = module.try_function(self.function)?;
        let mut listed = smallvec::SmallVec::<bool, 32>::from_elem(false, function.params().len());
        for (position, source) in self.params.iter().enumerate() {
            let attributes = match *source {
                ParamSource::New(param) => {
                    module.check_const(param.argument)?;
                    module.check_id((param.name, param.attributes), "name or attribute set of the new parameter")?;
                    param.attributes
                }
                ParamSource::Old(index) if listed.get_mut(index).is_some_and(|seen| !std::mem::replace(seen, true)) => {
                    module.attrs_at(function.attr_list(), irgraft_ir::AttrIndex::Param(index))
                }
                ParamSource::Old(index) => {
                    return invalid!("`{}` has no parameter {index}, or it is listed twice", name());
                }
            };
            if position > 1 && attributes::find(module, attributes, AttrKind::StructRet).is_some() {
                return invalid!("the `sret` parameter of `{}` can only be first or second", name());
            }
        }
        for param in function.params().filter(|param| !listed[param.index()]) {
            if let Some(user) = function.users(param).next() {
                return Err(EditError::StillUsed { value: function.describe(param), user: function.describe(user) });
            }
        }
        Ok(())
    }
}

/// Controls the names and linkage of the functions that [`ChangeSignatures::change_signatures`] changes.
#[derive(Clone, Copy, Debug)]
pub struct SignatureOptions<'a> {
    /// The suffix for a changed function's name. Code outside the module may still call the old name.
    pub suffix: &'a str,
    /// Whether the linker may merge changed inline functions and templates, as it did the old ones. Set this only if
    /// `suffix` identifies the same change in every translation unit.
    pub merge: bool,
    /// Whether a function that needs a thunk and cannot have one is copied, so that direct calls can go to the copy.
    pub copy: bool,
}

impl Default for SignatureOptions<'_> {
    fn default() -> Self {
        Self { suffix: ".new", merge: false, copy: false }
    }
}

/// The intermediate state of one change.
struct ChangeState<'a> {
    change: &'a SignatureChange,
    outcome: SignatureOutcome,
    old_type: Type,
    /// The type of the function's subprogram before the change.
    old_debug_type: Metadata,
    source_params: SourceParams,
    shared_nodes: &'a SharedNodes,
    /// The old and the new attributes of one call of the function. Most of its calls have the same.
    call_attributes: std::sync::OnceLock<[irgraft_ir::AttrList; 2]>,
}

/// Adds signature changes to [`Module`].
pub trait ChangeSignatures {
    /// Inserts, removes or reorders the parameters of any number of functions, and updates every direct call,
    /// attribute and debug record. Takes time linear in the module size, so pass all `changes` at once.
    ///
    /// A changed function gets a new name. Where the old signature may still be called, through a pointer or from
    /// another file, the old global stays as a thunk that calls the new one, and every address keeps pointing at it.
    /// A function that cannot be changed safely is skipped, and its outcome gives the reason. Instruction and block
    /// ids remain valid, but a [`Param`](irgraft_ir::Param) is an index and must be looked up again.
    ///
    /// ```
    /// use irgraft::ir::{AttrSet, NewParam, SignatureChange, SignatureOptions};
    /// use irgraft::prelude::*;
    ///
    /// let mut module = Module::default();
    /// let mut function = module.add_function("worklist", module.function_type(Type::VOID, &[Type::I32]))?;
    /// function.at_entry().ret_void()?;
    /// let worklist = function.id();
    ///
    /// let depth = NewParam { name: module.intern_string("depth"), argument: module.i64(0), attributes: AttrSet::EMPTY };
    /// let change = SignatureChange::insert(module.function(worklist).unwrap(), 0, depth);
    /// let changed = module.change_signatures(&[change], SignatureOptions::default())?;
    ///
    /// let body = module.function(changed.outcomes()[0].changed.unwrap()).unwrap();
    /// assert_eq!(body.function_signature().params, [Type::I64, Type::I32]);
    /// assert_eq!(module.global(body.id()).linkage, Linkage::Internal);
    /// // `worklist` is visible to other files, so it is now a thunk that passes the new argument.
    /// assert_eq!(changed.new_arguments(worklist).len(), 1);
    /// # Ok::<(), EditError>(())
    /// ```
    ///
    /// # Errors
    /// If a function has no body or is listed twice, an old parameter does not exist or is listed twice, one that is
    /// to be removed is used, or `sret` would come later than second.
    fn change_signatures(
        &mut self,
        changes: &[SignatureChange],
        options: SignatureOptions<'_>,
    ) -> Result<ChangedSignatures>;
}

impl ChangeSignatures for Module {
    fn change_signatures(
        &mut self,
        changes: &[SignatureChange],
        options: SignatureOptions<'_>,
    ) -> Result<ChangedSignatures> {
        let mut change_of = vec![None; self.global_count()];
        let results = parallel::map_items(changes, |change| change.check(self).map_err(Box::new));
        for (index, (change, result)) in changes.iter().zip(results).enumerate() {
            result.map_err(|error| *error)?;
            if change_of[change.function.index()].replace(index as u32).is_some() {
                return invalid!("`{}` is given two new signatures", self.describe_global(change.function));
            }
        }
        let call_sites = CallSites::new(self, changes, &change_of);
        let mut outcomes = plan::plan(self, changes, &change_of, &call_sites, options.copy);
        let before = |change: &SignatureChange| {
            let subprogram = self.global_attachment(change.function, StringId::DBG);
            (self.global(change.function).value_type(), subprogram.map(|node| self.node(node).get(Field::Type)))
        };
        let before: Vec<_> = parallel::map_items(changes, before).collect();
        split::split(self, changes, &mut outcomes, options)?;
        let shared_nodes = SharedNodes::new(changes);
        let mut all: Vec<_> = (changes.iter().zip(&outcomes).zip(before))
            .map(|((change, &outcome), (old_type, old_debug_type))| ChangeState {
                change,
                outcome,
                old_type,
                old_debug_type: old_debug_type.into(),
                source_params: SourceParams::default(),
                shared_nodes: &shared_nodes,
                call_attributes: Default::default(),
            })
            .collect();
        debug::renumber_params(self, &mut all);
        let arguments = rewrite::rewrite_bodies(self, &all, &call_sites)?;
        Ok(ChangedSignatures { outcomes, arguments })
    }
}
