//! `uselistorder` and `uselistorder_bb` directives, which are validated and then dropped.

use irgraft_ir::{Const, Function, Global, Metadata, Module, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::{Cursor, Name};
use super::error::Result;
use super::parser::Parser;

/// A module-level directive, which can be validated only when the module is complete.
pub struct UseListOrder<'s> {
    /// The offset of the directive in the source.
    start: usize,
    global: Global,
    /// For `uselistorder_bb`, the label of the block in the function `global`.
    label: Option<Name<'s>>,
    index_count: usize,
}

impl Parser<'_, '_> {
    /// Parses a use-list order, and returns whether there was one.
    pub fn parse_use_list_order(&mut self) -> Result<bool> {
        let start = self.at;
        let (global, label) = if self.eat_keyword("uselistorder_bb") {
            let (name_start, function) = (self.at, self.parse_name(b'@')?);
            let function = self.find_global(&function, name_start)?;
            self.expect(b',')?;
            (Some(function), Some(self.parse_name(b'%')?))
        } else if self.eat_keyword("uselistorder") {
            let ty = self.parse_value_type()?;
            match self.function.is_some() || ty == Type::METADATA {
                true => self.parse_value(ty).map(|_| (None, None))?,
                false => (self.parse_constant(ty)?.as_global(), None),
            }
        } else {
            return Ok(false);
        };
        self.expect(b',')?;
        let (list_start, mut indices) = (self.at, Vec::new());
        self.expect(b'{')?;
        self.parse_list(b'}', |parser| parser.parse_u32().map(|index| indices.push(index)))?;
        let is_identity = indices.is_sorted();
        indices.sort_unstable();
        if is_identity || !indices.iter().copied().eq(0..indices.len() as u32) {
            return Err(self.fail(
                list_start,
                "`uselistorder` indices are not a non-identity permutation",
                "expected each index once, in a new order",
            ));
        }
        let index_count = indices.len();
        self.state.use_list_orders.extend(global.map(|global| UseListOrder { start, global, label, index_count }));
        Ok(true)
    }
}

/// Checks that each of `orders` names an existing block, or has one index for each use of its global variable.
///
/// LLVM counts only the uses before a directive, so the count is checked only after the offset `globals_end`.
pub fn check_use_list_orders(
    module: &Module,
    source: &[u8],
    globals_end: usize,
    mut orders: Vec<UseListOrder<'_>>,
) -> Result<()> {
    let (use_counts, mut labels) = (std::cell::LazyCell::new(|| count_direct_uses(module)), FxHashMap::default());
    orders.sort_by_key(|order| order.start);
    for UseListOrder { start, global, label, index_count } in orders {
        let fail = |message: String, label: String| Err(Cursor::new(source, 0..0).fail_at(start, message, label));
        let name = || module.describe_global(global);
        if let Some(label) = label {
            let names = labels.entry(global).or_insert_with(|| module.function(global).map(collect_block_names));
            if !matches!((&label, names), (Name::Text(text), Some(names)) if names.contains(&**text)) {
                let message = format!("`{}` has no named block `{}`", name(), label.to_string_with_sigil('%'));
                return fail(message, "`uselistorder_bb` needs a named block of a defined function".into());
            }
        } else if start >= globals_end
            && module.global(global).as_variable().is_some()
            && let Some(use_count) = use_counts[global.index()].filter(|&use_count| use_count != index_count)
        {
            let message = format!("`uselistorder` has {index_count} indices for `{}`", name());
            return fail(message, format!("expected one for each use, of which there are {use_count}"));
        }
    }
    Ok(())
}

fn collect_block_names(function: Function<'_>) -> FxHashSet<&[u8]> {
    function.blocks().filter_map(|block| Some(&**function.name_of(block)?)).collect()
}

/// Returns the number of uses of each global, by index.
///
/// The count is `None` for a global that occurs inside another constant, since LLVM may fold that constant.
fn count_direct_uses(module: &Module) -> Vec<Option<usize>> {
    let in_globals =
        module.globals().flat_map(|global| module.global(global).operands()).map(|operand| (operand, true));
    let operands = module.functions().flat_map(|function| {
        let insts = function.blocks().flat_map(move |block| function.insts_and_records(block));
        insts.flat_map(move |inst| function.operands(inst))
    });
    let in_bodies = operands.filter_map(|value| Some((value.unwrapped().as_const()?, value.as_const().is_some())));
    let in_nodes = module.all_nodes().flat_map(|node| module.node(node).operands().filter_map(Metadata::as_const));

    let mut counts = vec![Some(0); module.global_count()];
    let (mut visited, mut worklist) = (FxHashSet::<Const>::default(), Vec::new());
    for (constant, is_use) in in_globals.chain(in_bodies).chain(in_nodes.map(|constant| (constant, false))) {
        match constant.as_global() {
            Some(global) => counts[global.index()].iter_mut().for_each(|count| *count += usize::from(is_use)),
            None => worklist.extend(visited.insert(constant).then_some(constant)),
        }
    }
    while let Some(constant) = worklist.pop() {
        if let Some(global) = constant.as_global() {
            counts[global.index()] = None;
        }
        worklist.extend(module.const_operands(constant).iter().filter(|&&operand| visited.insert(operand)));
    }
    counts
}
