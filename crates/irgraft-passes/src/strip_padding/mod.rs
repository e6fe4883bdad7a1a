//! `strip-padding`: removes the loads and stores that touch only padding and have no observable effect.
//!
//! ```llvm
//! ; static struct { char tag; short count; } a, b;
//! %tag = load i8, ptr @a                                      %tag = load i8, ptr @a
//! %pad = load i8, ptr getelementptr (i8, ptr @a, i64 1)   =>
//! store i8 %tag, ptr @b                                       store i8 %tag, ptr @b
//! store i8 %pad, ptr getelementptr (i8, ptr @b, i64 1)
//! ```
//!
//! [`padding_accesses`] decides which accesses are removable.

mod sweep;

use std::collections::BTreeMap;

use irgraft_analysis::{AccessKind, Assumptions, PaddingAccess, padding_accesses};
use irgraft_ir::Module;

use crate::{OptionInfo, Options, Pass, PassError, PassInfo, Report, Stage, pluralize};

const WHOLE_PROGRAM: OptionInfo =
    OptionInfo::flag("whole-program", "no other file sees the globals that this one defines");
const VOLATILE: OptionInfo = OptionInfo::flag("volatile", "volatile accesses may be removed");
const ASSUME_UNOBSERVED: OptionInfo =
    OptionInfo::flag("assume-unobserved", "padding is never observed, so every non-atomic access to it is removed");

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "strip-padding",
    "remove the loads and stores that touch only struct padding",
    &[WHOLE_PROGRAM, VOLATILE, ASSUME_UNOBSERVED],
    configure,
)
.at(Stage::AfterOptimisation);

fn configure(options: &Options<'_>) -> Result<Box<dyn Pass>, PassError> {
    Ok(Box::new(StripPadding(Assumptions {
        whole_program: options.has(WHOLE_PROGRAM.name),
        volatile: options.has(VOLATILE.name),
        assume_unobserved: options.has(ASSUME_UNOBSERVED.name),
    })))
}

struct StripPadding(Assumptions);

impl Pass for StripPadding {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        let (removed, kept): (Vec<_>, Vec<_>) =
            padding_accesses(module, self.0).into_iter().partition(|access| access.reason.is_none());
        // Before any edit, since a reason may name an instruction that is removed.
        let explanations = kept.iter().filter_map(|access| explain_kept_access(module, access)).collect();
        let mut slots = 0;
        for accesses in removed.chunk_by(|left, right| left.function == right.function) {
            slots += sweep::erase_accesses(
                &mut module.edit(accesses[0].function)?,
                accesses.iter().map(|access| access.inst),
            )?;
        }
        Ok(Report { explanations, ..Report::new(format_summary(&removed, slots, &kept)) })
    }
}

fn explain_kept_access(module: &Module, access: &PaddingAccess) -> Option<String> {
    let location = module.function(access.function)?.source_location(access.inst).filter(|location| location.line != 0);
    Some(format!(
        "{}{}: kept a {} of {}: {}",
        module.describe_global(access.function),
        location.map_or_else(String::new, |location| format!(" at {location}")),
        access.kind,
        access.ranges.last()?,
        access.reason?.describe(module, |function| module.describe_global(function)),
    ))
}

fn format_summary(removed: &[PaddingAccess], slots: usize, kept: &[PaddingAccess]) -> String {
    let kinds = [AccessKind::Load, AccessKind::Store, AccessKind::Copy, AccessKind::Fill];
    let counts = kinds.map(|kind| (removed.iter().filter(|access| access.kind == kind).count(), kind));
    let counts: Vec<_> =
        counts.iter().filter(|count| count.0 > 0).map(|(count, kind)| pluralize(*count, &kind.to_string())).collect();
    let mut summary = match (&counts[..], kept) {
        ([], []) => return "no access lies wholly in padding".to_owned(),
        ([], _) => "removed nothing".to_owned(),
        ([only], _) => format!("removed {only} of padding"),
        ([first @ .., last], _) => format!("removed {} and {last} of padding", first.join(", ")),
    };
    if slots > 0 {
        summary += &format!(", and {}", pluralize(slots, "stack slot"));
    }
    if !kept.is_empty() {
        let mut by_remedy = BTreeMap::<_, usize>::new();
        kept.iter().for_each(|access| *by_remedy.entry((access.remedy.is_none(), access.remedy)).or_default() += 1);
        let parts = by_remedy.iter().map(|(&(_, remedy), count)| match remedy {
            Some(remedy) => format!("`{remedy}` would remove {count}"),
            None => format!("{count} atomic"),
        });
        let noun = if kept.len() == 1 { "access" } else { "accesses" };
        summary += &format!("; kept {} {noun} to padding ({})", kept.len(), parts.collect::<Vec<_>>().join(", "));
    }
    summary
}
