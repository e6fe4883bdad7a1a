//! Selecting the archive members that the other inputs need, as lld does.
//!
//! A member is taken when it defines a symbol that is undefined so far, or that a later input references. A weak
//! reference takes no member.

use irgraft_ir::StringId;

use super::LinkInput;
use super::symbols::{Binding, InputSymbols};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    Undefined,
    /// The archive member with this file index defines the symbol, and has not been taken.
    Available(usize),
    Defined,
}

/// Returns the indices of the `inputs` to link, in the order in which a linker would load them.
///
/// Each name in `symbols` has an index below `name_count`. A symbol that satisfies `is_root` counts as undefined.
pub(super) fn select_inputs(
    inputs: &[LinkInput<'_>],
    symbols: &[InputSymbols],
    name_count: usize,
    is_root: impl Fn(StringId) -> bool,
) -> Vec<usize> {
    let same_member = |left: &LinkInput<'_>, right: &LinkInput<'_>| {
        left.archive_member.is_some() && left.archive_member == right.archive_member
    };
    let (mut files, mut end) = (Vec::new(), 0);
    for chunk in inputs.chunk_by(same_member) {
        files.push((end..end + chunk.len(), chunk[0].archive_member.is_some()));
        end += chunk.len();
    }
    if files.iter().all(|&(_, is_member)| !is_member) {
        return (0..inputs.len()).collect();
    }
    let names =
        |file: usize, binding| symbols[files[file].0.clone()].iter().flat_map(move |input| input.names(binding));
    let (mut states, mut selected) = (vec![State::Unseen; name_count], Vec::new());
    for (file, &(_, is_member)) in files.iter().enumerate() {
        let is_needed = |name: StringId| match states[name.index()] {
            State::Unseen => is_root(name),
            state => state == State::Undefined,
        };
        if is_member && !names(file, Binding::Defined).any(is_needed) {
            for name in names(file, Binding::Defined) {
                if states[name.index()] == State::Unseen {
                    states[name.index()] = State::Available(file);
                }
            }
            continue;
        }
        let (mut next, mut references) = (Some(file), Vec::new());
        loop {
            if let Some(file) = next.take() {
                selected.extend(files[file].0.clone());
                names(file, Binding::Defined).for_each(|name| states[name.index()] = State::Defined);
                let start = references.len();
                references.extend(names(file, Binding::Undefined));
                references[start..].reverse();
            }
            let Some(name) = references.pop() else { break };
            match states[name.index()] {
                State::Unseen => states[name.index()] = State::Undefined,
                State::Available(member) => next = Some(member),
                State::Undefined | State::Defined => {}
            }
        }
    }
    selected
}
