//! Aggregates calls by function.

use std::io::{BufRead, Read, Seek};

use bstr::{BString, ByteSlice};
use rustc_hash::FxHashMap;

use crate::{CallTree, Error, Function, Subtrees, Trace, Visitor, counts};

/// The time that a function takes, in nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Times {
    /// The time during which a call is open. A recursive call adds nothing to it.
    pub total_time: u64,
    /// The part of the total that is not spent in a traced callee.
    pub self_time: u64,
}

/// The calls of one function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionProfile {
    /// The demangled name. Symbols with the same name, such as the variants of a constructor, are one function.
    pub name: String,
    /// The first symbol with that name, or the name if it came from a table.
    pub symbol: BString,
    /// The source file, or an empty string.
    pub file: String,
    /// The source line, or 0.
    pub line: u32,
    /// The number of calls.
    pub calls: u64,
    /// The times, or `None` if the function is only in tables of `count-calls`.
    pub times: Option<Times>,
}

/// The merged calls of any number of traces and tables.
pub struct Profile {
    functions: Vec<FunctionProfile>,
    /// Maps a name, and what distinguishes a local function, to an index in `functions`.
    indices: FxHashMap<(String, BString), u32>,
    tree: Option<CallTree>,
    demangle: fn(&[u8]) -> String,
}

impl Profile {
    /// Creates an empty profile that names symbols with `demangle`. It builds a [`CallTree`] if `with_tree` is true.
    pub fn new(demangle: fn(&[u8]) -> String, with_tree: bool) -> Self {
        Self { functions: Vec::new(), indices: FxHashMap::default(), tree: with_tree.then(CallTree::new), demangle }
    }

    /// Returns the functions that were called, in the order of their first calls.
    pub fn functions(&self) -> &[FunctionProfile] {
        &self.functions
    }

    /// Returns the call tree, if the profile builds one.
    pub fn tree(&self) -> Option<&CallTree> {
        self.tree.as_ref()
    }

    /// Returns the index of the function with `name` and the local id of `function`, adding it if it is new.
    fn intern_function(&mut self, name: String, function: &Function) -> u32 {
        *self.indices.entry((name.clone(), function.local_id.clone())).or_insert_with(|| {
            let (symbol, file) = (function.symbol.clone(), function.file.to_str_lossy().into_owned());
            self.functions.push(FunctionProfile { name, symbol, file, line: function.line, calls: 0, times: None });
            self.functions.len() as u32 - 1
        })
    }

    /// Adds the tables of `count-calls` in `reader`. Returns false if the last line is truncated.
    ///
    /// # Errors
    /// Fails if `reader` does, or if a line is neither a heading nor a row.
    pub fn add_counts(&mut self, reader: impl BufRead) -> Result<bool, Error> {
        counts::read_rows(reader, |row| {
            let function =
                Function { symbol: row.name.into(), file: row.file.into(), line: 0, local_id: row.file.into() };
            let index = self.intern_function(row.name.to_str_lossy().into_owned(), &function);
            let calls = &mut self.functions[index as usize].calls;
            *calls = calls.saturating_add(row.calls);
        })
    }

    /// Adds the calls in `trace`. With `roots`, which has an element for each of its functions, adds only the calls of
    /// the selected functions and the calls that they make. `on_progress` is as for [`Trace::replay`].
    ///
    /// # Errors
    /// Fails if the trace cannot be replayed. The profile then contains the calls before the error.
    pub fn add_trace(
        &mut self,
        trace: &mut Trace<impl Read + Seek>,
        roots: Option<&[bool]>,
        on_progress: impl FnMut(u64),
    ) -> Result<(), Error> {
        let functions = trace.functions().to_vec();
        let indices = vec![None; functions.len()];
        let mut aggregator = Aggregator { profile: self, functions, indices, totals: Vec::new(), stack: Vec::new() };
        let result = match roots {
            Some(roots) => trace.replay(&mut Subtrees::new(&mut aggregator, roots), on_progress),
            None => trace.replay(&mut aggregator, on_progress),
        };
        let totals = aggregator.totals;
        for (function, totals) in self.functions.iter_mut().zip(totals).filter(|(_, totals)| totals.calls > 0) {
            let times = function.times.get_or_insert_default();
            function.calls = function.calls.saturating_add(totals.calls);
            times.total_time = times.total_time.saturating_add(totals.times.total_time);
            times.self_time = times.self_time.saturating_add(totals.times.self_time);
        }
        result
    }
}

/// The calls of one function in one trace.
#[derive(Clone, Copy, Default)]
struct Totals {
    calls: u64,
    times: Times,
    /// The number of calls that are open in the current thread.
    open_calls: u64,
}

/// An open call.
struct Frame {
    function: u32,
    node: Option<u32>,
    entry_time: u64,
    callee_time: u64,
}

struct Aggregator<'a> {
    profile: &'a mut Profile,
    functions: Vec<Function>,
    /// Maps each function of the trace to its index in the profile, once it has been called.
    indices: Vec<Option<u32>>,
    /// Indexed like the functions of the profile.
    totals: Vec<Totals>,
    stack: Vec<Frame>,
}

impl Aggregator<'_> {
    #[cold]
    fn add_function(&mut self, trace_index: usize) -> u32 {
        let function = &self.functions[trace_index];
        let index = self.profile.intern_function((self.profile.demangle)(&function.symbol), function);
        self.totals.resize(self.profile.functions.len(), Totals::default());
        *self.indices[trace_index].insert(index)
    }
}

impl Visitor for Aggregator<'_> {
    fn start_thread(&mut self, _: u32) {}

    #[inline]
    fn enter(&mut self, trace_index: usize, time: u64) {
        let function = self.indices[trace_index].unwrap_or_else(|| self.add_function(trace_index));
        let totals = &mut self.totals[function as usize];
        totals.calls += 1;
        totals.open_calls += 1;
        let node = self.profile.tree.as_mut().and_then(|tree| {
            tree.add_call(
                self.stack.last().map_or(Some(CallTree::ROOT), |caller| caller.node),
                function,
                self.stack.len(),
            )
        });
        self.stack.push(Frame { function, node, entry_time: time, callee_time: 0 });
    }

    #[inline]
    fn exit(&mut self, time: u64) {
        let frame = self.stack.pop().expect("each exit has an entry");
        let duration = time - frame.entry_time;
        let Totals { times, open_calls, .. } = &mut self.totals[frame.function as usize];
        *open_calls -= 1;
        times.self_time = times.self_time.saturating_add(duration - frame.callee_time);
        if *open_calls == 0 {
            times.total_time = times.total_time.saturating_add(duration);
        }
        if let Some(caller) = self.stack.last_mut() {
            caller.callee_time += duration;
        }
        if let Some((tree, node)) = self.profile.tree.as_mut().zip(frame.node) {
            tree.add_time(node, duration);
        }
    }
}
