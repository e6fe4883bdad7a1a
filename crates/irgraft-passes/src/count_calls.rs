//! `count-calls`: each function counts its entries, and the program prints one table as it exits.
//!
//! ```llvm
//! define void @f() {                 define void @f() {
//!   ret void                   =>      call void @irgraft.count.increment(ptr @irgraft.counters, i64 7)
//! }                                    ret void
//!                                    }
//! ```
//!
//! The run time is `runtime/src/count.c`.

use irgraft_ir::{Global, Module, Type};

use crate::instrument::{self, Description, Effects, Library, Runtime, Targets};
use crate::{Pass, PassError, PassInfo, Report, Selection, demangle, pluralize};

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "count-calls",
    "count how often each function is entered, and print one table at exit",
    &[Selection::ONLY, Selection::SKIP],
    |options| Ok(Box::new(CountCalls(Selection::from_options(options)?))),
);

/// `UNIT_HEADER_SIZE` of `count.c`, in counters.
const UNIT_HEADER_LENGTH: usize = 576 / size_of::<u64>();

struct CountCalls(Selection);

/// Returns the key of a function's row, which `count_table.h` describes.
fn encode_key(Description { symbol, file, local_id, .. }: Description<'_>) -> Vec<u8> {
    let name = &*demangle(symbol);
    let discriminator = [if name == symbol { b"" } else { symbol }, local_id.as_bytes()].concat();
    instrument::join_c_strings([name, if local_id.is_empty() { b"" } else { file }, &discriminator])
}

/// Adds the module's `struct unit` and registers it. Returns it, with the function that increments a counter.
fn add_unit(module: &mut Module, targets: &Targets) -> Result<(Global, Global), PassError> {
    let runtime = Runtime::require(module, Library::Count, "`inject<call=HOOK;unguarded>` and count in the hook")?;
    instrument::mark_as_rewritten(module, INFO.name, "")?;
    let keys = instrument::describe_functions(module, targets, encode_key);
    let (keys, offsets) = instrument::add_text(module, "irgraft.keys", &keys)?;
    let zeros = module.zero(module.array_type(Type::I64, (UNIT_HEADER_LENGTH + targets.len()) as u64));
    let unit = instrument::add_internal_variable(module, "irgraft.counters", zeros);

    let [increment, load, unload] = runtime.import(module, ["increment", "load", "unload"])?;
    let load_args = [unit.into(), module.i32(targets.len() as i32), keys.into(), module.i32(offsets[targets.len()])];
    let constructor = instrument::add_caller(module, "irgraft.load_counters", load, &load_args)?;
    let destructor = instrument::add_caller(module, "irgraft.unload_counters", unload, &[unit.into()])?;
    instrument::add_early_constructor(module, constructor)?;
    instrument::add_late_destructor(module, destructor)?;
    Ok((unit, increment))
}

impl Pass for CountCalls {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        let targets = Targets::new(module, &self.0, None);
        if !targets.is_empty() {
            let (unit, increment) = add_unit(module, &targets)?;
            targets.instrument(module, Effects::Known, |function, index| {
                function.at_entry().call(increment, (unit, index as i32)).map(drop)
            })?;
        }
        let summary = format!("instrumented {}", pluralize(targets.len(), "function"));
        Ok(targets.report(summary))
    }
}
