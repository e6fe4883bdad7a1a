//! The points at which a function is left, for passes that pair each entry with exactly one exit.

use irgraft_ir::{AttrKind, EditError, Editor, Function, Global, Inst, Module, Opcode};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::personality::Personalities;
use super::unwinding::UnwindPaths;
use super::{c_frames, coroutines, tail_calls};

/// The exits of one function: returns, guaranteed tail calls, and unwinding.
#[derive(Default)]
#[doc(alias = "EscapeEnumerator")]
pub struct Exits {
    /// Each `ret` and `resume`, or the tail call that must stay next to the `ret`.
    insts: Vec<Inst>,
    unwind_paths: UnwindPaths,
    is_coroutine: bool,
    /// Whether exceptions can leave unobserved, because the function's personality runs no cleanups.
    pub misses_exceptions: bool,
}

impl Exits {
    /// Finds the exits of each of `functions`, and gives those that need a cleanup a personality.
    ///
    /// This may change their blocks, so call it before recording other instructions or blocks. It also removes
    /// `nounwind` from the C functions that an exception can pass through.
    ///
    /// # Errors
    /// Fails if the name of the personality belongs to something else, or if a body is malformed.
    pub fn plan(module: &mut Module, functions: &[Global]) -> Result<Vec<Self>, EditError> {
        if functions.is_empty() {
            return Ok(Vec::new());
        }
        tail_calls::duplicate_returns(module, functions)?;
        let personalities = Personalities::from_module(module);
        let c_frames = match personalities.unwinds_through_c() {
            true => c_frames::allow_unwinding(module)?,
            false => FxHashSet::default(),
        };
        let find = |&id: &Global| module.function(id).map_or_else(Self::default, |f| Self::find(f, &personalities));
        let all_exits: Vec<_> = functions.par_iter().map(find).collect();

        let needs_cleanup = functions.iter().zip(&all_exits).filter(|(_, exits)| exits.unwind_paths.needs_cleanup());
        let needs_cleanup = Vec::from_iter(needs_cleanup.map(|(&id, _)| id));
        let is_unwinder_optional =
            needs_cleanup.iter().all(|id| c_frames.contains(id)) && !c_frames::loads_unwinder_at_run_time(module);
        personalities.assign(module, &needs_cleanup, is_unwinder_optional)?;
        Ok(all_exits)
    }

    fn find(function: Function<'_>, personalities: &Personalities) -> Self {
        let terminators = function.blocks().filter_map(|block| function.terminator(block));
        let insts = terminators.filter_map(|inst| match function.opcode(inst) {
            Opcode::Ret => Some(tail_calls::find_guaranteed_tail_call(function, inst).unwrap_or(inst)),
            Opcode::Resume => Some(inst),
            _ => None,
        });
        let mut exits =
            Self { insts: insts.collect(), is_coroutine: coroutines::is_coroutine(function), ..Self::default() };
        if !function.has_attribute(AttrKind::NoUnwind) && personalities.has_exceptions() {
            // The exit has already been reported when a guaranteed tail call unwinds.
            let tail_calls = FxHashSet::from_iter(exits.insts.iter().copied());
            let cleanup_kind = personalities.cleanup_kind(function);
            let paths = UnwindPaths::find(function, cleanup_kind, &tail_calls);
            match cleanup_kind {
                Some(_) => exits.unwind_paths = paths,
                None => exits.misses_exceptions = paths.needs_cleanup(),
            }
        }
        exits
    }

    /// Iterates over the exits. Each is the instruction that leaves, or `None` for the cleanup that will be added.
    pub fn iter(&self) -> impl Iterator<Item = Option<Inst>> {
        self.insts.iter().copied().map(Some).chain(self.unwind_paths.needs_cleanup().then_some(None))
    }

    /// Returns whether the function can never be left.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Makes every exit explicit. Returns the instruction before which to insert code for each item of [`Self::iter`].
    ///
    /// # Errors
    /// Fails if `function` is not the one that these exits were found in, or if one of them has been erased.
    pub fn prepare(&self, function: &mut Editor<'_>) -> Result<Vec<Inst>, EditError> {
        let mut insertion_points = self.insts.clone();
        insertion_points.extend(self.unwind_paths.reroute(function)?);
        if self.is_coroutine {
            // Only the ramp has an entry, but the resume parts share its unwinding code.
            for point in &mut insertion_points {
                if matches!(function.opcode(*point), Opcode::Resume | Opcode::CleanupRet) {
                    let block = function.before(*point)?.block();
                    let is_in_ramp = coroutines::build_is_in_ramp(function, block)?;
                    let ramp_block = function.if_then(*point, is_in_ramp)?;
                    *point = function.terminator(ramp_block).expect("`if_then` adds a branch");
                }
            }
        }
        Ok(insertion_points)
    }
}

/// Routes the exceptions that pass the calls of `function` through a new cleanup, and returns its terminator.
///
/// Returns `None` if no call may unwind, or if the target has no exceptions.
///
/// # Errors
/// Fails if `function` has no body, or if the name of the personality belongs to something else.
pub fn add_cleanup(module: &mut Module, function: Global) -> Result<Option<Inst>, EditError> {
    Ok(add_cleanups(module, &[function])?[0])
}

/// Works as [`add_cleanup`] does for each of `functions`, and scans the module only once.
pub(crate) fn add_cleanups(module: &mut Module, functions: &[Global]) -> Result<Vec<Option<Inst>>, EditError> {
    let personalities = Personalities::from_module(module);
    let add_to = |&function: &Global| {
        let paths = Exits::find(module.edit(function)?.view(), &personalities).unwind_paths;
        if paths.needs_cleanup() {
            personalities.assign(module, &[function], false)?;
        }
        paths.reroute(&mut module.edit(function)?)
    };
    functions.iter().map(add_to).collect()
}
