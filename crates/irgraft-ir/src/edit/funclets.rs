//! Funclet coloring. Windows exception handling deletes a call in a funclet that lacks the matching bundle.

use super::Editor;
use super::error::{Result, invalid};
use crate::{Block, Function, Inst, InstKind, Opcode, StringId};

#[derive(Clone, Copy, PartialEq, Eq)]
enum FuncletColor {
    Unreached,
    /// The funclet's pad, or `None` for the parent function.
    Funclet(Option<Inst>),
    /// Reachable from several funclets. The code generator clones the block for each.
    Shared,
}

/// The color of each block, by block index. Empty in a function with no funclets.
pub(super) struct Funclets(Vec<FuncletColor>);

/// Returns the funclet in the bundle of the first call in `block`. In other funclets that call is unreachable.
fn find_bundled_funclet(function: Function<'_>, block: Block) -> Option<FuncletColor> {
    let mut calls = function.insts(block).filter_map(|inst| function.as_call(inst));
    let call = calls.find(|call| match call.target {
        Some(target) => function.intrinsic_name(target).is_none(),
        None => function.called_assembly(call).is_none(),
    })?;
    let bundle = call.bundles().find(|bundle| bundle.0 == StringId::FUNCLET);
    Some(FuncletColor::Funclet(bundle.and_then(|bundle| bundle.1.get(0)?.as_inst())))
}

impl Funclets {
    fn compute(function: Function<'_>) -> Self {
        let own_pad = |block| {
            let first = function.first_non_phi(block);
            first.filter(|&first| matches!(function.opcode(first), Opcode::CatchPad | Opcode::CleanupPad))
        };
        if function.function_data().personality.is_none() || function.blocks().all(|block| own_pad(block).is_none()) {
            return Self(Vec::new());
        }
        let parent = |pad: Inst| match function.kind(pad) {
            InstKind::FuncletPad { parent, .. } | InstKind::CatchSwitch { parent, .. } => parent.as_inst(),
            _ => None,
        };
        let mut colors = vec![FuncletColor::Unreached; function.block_count()];
        let mut worklist = vec![(function.entry(), FuncletColor::Funclet(None))];
        while let Some((block, inherited)) = worklist.pop() {
            let incoming = own_pad(block).map_or(inherited, |pad| FuncletColor::Funclet(Some(pad)));
            let known = colors[block.index()];
            if known != incoming && known != FuncletColor::Shared {
                let color = if known == FuncletColor::Unreached { incoming } else { FuncletColor::Shared };
                colors[block.index()] = color;
                let outgoing = match function.terminator(block).map(|last| function.kind(last)) {
                    Some(InstKind::CatchRet { pad, .. }) => {
                        FuncletColor::Funclet(pad.as_inst().and_then(parent).and_then(parent))
                    }
                    _ => color,
                };
                worklist.extend(function.successors(block).map(|next| (next, outgoing)));
            }
        }
        for block in function.blocks() {
            if colors[block.index()] == FuncletColor::Shared {
                colors[block.index()] = find_bundled_funclet(function, block).unwrap_or(FuncletColor::Shared);
            }
        }
        Self(colors)
    }

    /// Gives the new block `to` the color of `from`.
    pub fn copy(&mut self, from: Block, to: Block) {
        if let Some(&color) = self.0.get(from.index()) {
            self.0.resize(to.index() + 1, FuncletColor::Unreached);
            self.0[to.index()] = color;
        }
    }
}

impl Function<'_> {
    /// Returns the blocks that are reachable from several Windows exception-handling funclets. A call must name
    /// exactly one funclet in its bundle, so no call can be inserted in these blocks.
    pub fn blocks_shared_by_funclets(self) -> Vec<Block> {
        let Funclets(colors) = Funclets::compute(self);
        (0..)
            .zip(colors)
            .filter(|&(_, color)| color == FuncletColor::Shared)
            .map(|(index, _)| self.body.block(index))
            .collect()
    }
}

impl Editor<'_> {
    /// Returns the `catchpad` or `cleanuppad` of the funclet that contains `block`.
    pub(super) fn funclet_of(&mut self, block: Block) -> Result<Option<Inst>> {
        if self.view().function_data().personality.is_none() {
            return Ok(None);
        }
        let covers = |known: &Funclets| known.0.is_empty() || block.index() < known.0.len();
        let funclets = self.funclets.take().filter(covers).unwrap_or_else(|| Funclets::compute(self.view()));
        match self.funclets.insert(funclets).0.get(block.index()) {
            Some(&FuncletColor::Funclet(pad)) => Ok(pad),
            Some(FuncletColor::Shared) => {
                invalid!("cannot insert a call in `{}`: it belongs to several funclets", self.describe(block))
            }
            Some(FuncletColor::Unreached) | None => Ok(None),
        }
    }
}
