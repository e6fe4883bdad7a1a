//! Maps globals, instructions and nodes of a module to spans in its text.

use std::ops::Range;
use std::sync::OnceLock;

use irgraft_ir::LlvmVersion;
use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::module_reader::{ReadOptions, Spans};
use super::splitter;

/// Finds the spans of globals, instructions and nodes. It parses the text again, so that modules do not store spans.
pub struct Locator<'s> {
    source: &'s [u8],
    /// In the order of [`Context::globals_in_text_order`](irgraft_ir::Context::globals_in_text_order).
    globals: Vec<Option<Spans>>,
    positions: FxHashMap<Vec<u8>, usize>,
    nodes: OnceLock<FxHashMap<u32, usize>>,
}

impl<'s> Locator<'s> {
    /// Parses `source` as [`read`](crate::read) does for `version`. If that fails, the locator finds no global.
    pub fn new(source: &'s [u8], version: Option<LlvmVersion>) -> Self {
        let mut locator = Self { source, globals: Vec::new(), positions: FxHashMap::default(), nodes: OnceLock::new() };
        if let Ok(mut outcome) =
            super::read_module(source, version, ReadOptions { record_spans: true, release: &|_| () })
        {
            for global in outcome.module.globals_in_text_order() {
                locator.positions.insert(outcome.module.global_name(global).to_vec(), locator.globals.len());
                locator.globals.push(outcome.spans.remove(&global));
            }
        }
        locator
    }

    /// Returns the span of a global's name or, with `inst_position`, of that instruction or debug record in its body.
    ///
    /// The global is identified by `global_name` or, if it is unnamed, by `listed_position`, its index in text order.
    pub fn span(
        &self,
        global_name: Option<&[u8]>,
        listed_position: usize,
        inst_position: Option<usize>,
    ) -> Option<Range<usize>> {
        let name = global_name.filter(|name| !name.is_empty());
        let position = name.map_or(Some(&listed_position), |name| self.positions.get(name))?;
        let (name, insts) = self.globals.get(*position)?.as_ref()?;
        inst_position.map_or(Some(name), |position| insts.get(position)).cloned()
    }

    /// Returns the span of the `!N` that starts the definition of node `number`.
    pub fn node_span(&self, number: u32) -> Option<Range<usize>> {
        let definitions =
            || splitter::node_numbers(self.source).filter(|node| node.2).map(|node| (node.1, node.0)).collect();
        let start = *self.nodes.get_or_init(definitions).get(&number)?;
        Some(Cursor::new(self.source, 0..0).span_from(start))
    }
}
