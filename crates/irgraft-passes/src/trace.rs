//! `trace`: records each entry and exit of a function with a timestamp, for `irgraft report`.
//!
//! ```llvm
//! define void @f() {                 define void @f() {
//!   ret void                   =>      %depth = call i64 @irgraft.trace.enter(ptr @irgraft.traced, i64 7)
//! }                                    call void @irgraft.trace.leave(i64 %depth)
//!                                      ret void
//!                                    }
//! ```
//!
//! The run time is `runtime/src/trace.c`.

use irgraft_ir::{EditError, Editor, Flags, Function, Global, Module, Type};

use crate::instrument::{self, Description, Effects, Exits, Library, Runtime, Targets};
use crate::{OptionInfo, Options, Pass, PassError, PassInfo, Report, Selection, pluralize};

const MIN_INSTRUCTIONS: OptionInfo =
    OptionInfo::value("min-instructions", "N", "skip functions with fewer IR instructions").or("0");

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "trace",
    "record every entry and exit with a timestamp, for `irgraft report`",
    &[MIN_INSTRUCTIONS, Selection::ONLY, Selection::SKIP],
    |options| Ok(Box::new(Trace::new(options)?)),
);

struct Trace {
    selection: Selection,
    min_instructions: usize,
}

/// Returns the number of instructions in `function`, excluding the debug and lifetime markers that compiler flags add.
fn count_instructions(function: Function<'_>) -> usize {
    let is_marker = |name: &[u8]| name.starts_with(b"dbg.") || name.starts_with(b"lifetime.");
    function.all_insts().filter(|&inst| !function.called_intrinsic(inst).is_some_and(|name| is_marker(name))).count()
}

/// Returns a function's entry in a chunk of functions, which docs/profiling.md describes.
fn encode_description(Description { symbol, file, line, local_id, .. }: Description<'_>) -> Vec<u8> {
    instrument::join_c_strings([symbol, file, itoa::Buffer::new().format(line).as_bytes(), local_id.as_bytes()])
}

/// Adds the module's `struct unit`, and registers it with the run time.
fn add_unit(module: &mut Module, runtime: &Runtime, targets: &Targets) -> Result<Global, PassError> {
    let descriptions = instrument::describe_functions(module, targets, encode_description);
    let (descriptions, offsets) = instrument::add_text(module, "irgraft.descriptions", &descriptions)?;
    let fields = [
        module.i32(0),
        module.i32(0),
        module.i32(targets.len() as i32),
        module.i32(offsets[targets.len()]),
        module.const_pointer_cast(descriptions, module.byte_pointer()),
        module.zero(module.array_type(Type::I32, targets.len() as u64)),
    ];
    let unit = module.aggregate(module.struct_type(&fields.map(|field| module.const_type(field))), &fields);
    let unit = instrument::add_internal_variable(module, "irgraft.traced", unit);

    let [load, unload] = runtime.import(module, ["load", "unload"])?;
    let constructor = instrument::add_caller(module, "irgraft.load_traced", load, &[unit.into()])?;
    instrument::add_early_constructor(module, constructor)?;
    let destructor = instrument::add_caller(module, "irgraft.unload_traced", unload, &[])?;
    instrument::add_late_destructor(module, destructor)?;
    Ok(unit)
}

/// Closes the frames that `longjmp` skips as soon as `setjmp` returns, in every function of `module`.
fn unwind_after_setjmp(module: &mut Module, runtime: &Runtime) -> Result<(), PassError> {
    let callees: Vec<_> = module.globals().filter(|&global| instrument::may_return_twice(module, global)).collect();
    if callees.is_empty() {
        return Ok(());
    }
    let [save_depth, restore_depth] = runtime.import(module, ["save_depth", "restore_depth"])?;
    let rewrite = |function: &mut Editor<'_>| -> Result<(), EditError> {
        let view = function.view();
        let is_setjmp = |&inst: &_| {
            view.as_call(inst).and_then(|call| call.target).is_some_and(|target| callees.contains(&target))
                && !view.flags(inst).contains(Flags::MUSTTAIL)
        };
        for call in view.all_insts().filter(is_setjmp).collect::<Vec<_>>() {
            let depth = function.before(call)?.call(save_depth, ())?;
            function.after(call)?.call(restore_depth, [depth])?;
        }
        Ok(())
    };
    Ok(module.edit_functions(rewrite).map(drop)?)
}

impl Trace {
    fn new(options: &Options<'_>) -> Result<Self, PassError> {
        let min_instructions = options.parse(MIN_INSTRUCTIONS.name)?.unwrap_or_default();
        Ok(Self { selection: Selection::from_options(options)?, min_instructions })
    }

    fn instrument(module: &mut Module, targets: &Targets) -> Result<(), PassError> {
        let runtime = Runtime::require(module, Library::Trace, "`count-calls`, or `inject` with your own hooks")?;
        instrument::mark_as_rewritten(module, INFO.name, "")?;
        let exits = Exits::plan(module, targets.ids())?;
        let unit = add_unit(module, &runtime, targets)?;
        let [enter, leave, leave_innermost] = runtime.import(module, ["enter", "leave", "leave_innermost"])?;
        targets.instrument(module, Effects::Known, |function, index| {
            // The depth would move to a coroutine's frame, which may be freed before the exit.
            let keeps_depth = !instrument::is_coroutine(function.view());
            let insertion_points = exits[index].prepare(function)?;
            let depth = function.at_entry().call(enter, (unit, index as i32))?;
            insertion_points.into_iter().try_for_each(|exit| {
                let mut code = function.before(exit)?;
                if keeps_depth { code.call(leave, [depth]) } else { code.call(leave_innermost, ()) }.map(drop)
            })
        })?;
        unwind_after_setjmp(module, &runtime)
    }
}

impl Pass for Trace {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        let targets = Targets::with_exclusions(module, &self.selection, |function| {
            let is_small = self.min_instructions > 0 && count_instructions(function) < self.min_instructions;
            is_small.then_some("it has fewer than `min-instructions` instructions")
        });
        if !targets.is_empty() {
            Self::instrument(module, &targets)?;
        }
        let summary = format!("instrumented {}", pluralize(targets.len(), "function"));
        Ok(targets.report(summary))
    }
}
