//! The parser's state: the symbol tables that all threads share, and each thread's own buffers and caches.

use std::hash::{BuildHasher, Hash};
use std::ops::{Deref, DerefMut, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};

use irgraft_ir::raw::{BodyWriter, NodeChunk};
use irgraft_ir::{
    AttrList, AttrSet, Attribute, Bundle, ComdatKind, Const, ConstKind, Context, Global, Node, NodeBuilder, StringId,
    Type, TypeKind, Value, Versions, limits,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cursor::{Cursor, Name};
use super::error::{Diagnostic, Result};
use super::locals::Locals;
use super::use_list_order::UseListOrder;
use super::version_inference::{Pointers, VersionConstraints};

/// The symbol tables of a text.
pub struct Scope<'s> {
    pub pointers: Pointers,
    pub stage: Stage,
    /// Each named type with its nesting depth.
    pub types: FxHashMap<Name<'s>, (Type, u32)>,
    pub comdats: FxHashMap<Name<'s>, ComdatKind>,
    pub groups: FxHashMap<u32, AttrSet>,
    pub globals: FxHashMap<Name<'s>, Global>,
    /// A node number below this bound is used directly as the node's id.
    pub dense_node_limit: u32,
    /// Whether to record the span of each instruction.
    pub record_spans: bool,
    deferred: Mutex<DeferredReferences<'s>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Globals have no ids yet. A constant is parsed only for its type, and is parsed again later.
    Headers,
    Contents,
    /// A standalone type or constant, whose names resolve in a finished module.
    Fragment,
}

/// Rare references that threads share and that are resolved after parsing.
#[derive(Default)]
pub struct DeferredReferences<'s> {
    /// Each block address with the offset of its first use.
    pub block_addresses: FxHashMap<(Global, Name<'s>), (Const, usize)>,
    /// Intrinsics that are called without a declaration, by name and type, with the offset of the last call.
    pub intrinsics: FxHashMap<(StringId, Type), (Global, usize)>,
    /// Ids for the node numbers that are too high to be ids.
    pub sparse_node_ids: FxHashMap<u32, u32>,
}

impl<'s> Scope<'s> {
    pub fn new(source: &[u8], pointers: Pointers, stage: Stage) -> Self {
        Self {
            pointers,
            stage,
            types: FxHashMap::default(),
            comdats: FxHashMap::default(),
            groups: FxHashMap::default(),
            globals: FxHashMap::default(),
            dense_node_limit: (source.len() / 4 + (1 << 16)).min(limits::MAX_ITEM_COUNT as usize / 2) as u32,
            record_spans: false,
            deferred: Mutex::default(),
        }
    }

    pub fn deferred(&self) -> MutexGuard<'_, DeferredReferences<'s>> {
        self.deferred.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A direct-mapped cache of interned ids, which avoids the lock on the shared table.
struct LookupCache<T>(Vec<Option<T>>);

impl<T> Default for LookupCache<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> LookupCache<T> {
    const SLOTS: usize = 1 << 11;

    #[inline]
    fn get(&mut self, key: impl Hash, matches: impl FnOnce(&T) -> bool, intern: impl FnOnce() -> T) -> T {
        if self.0.len() != Self::SLOTS {
            self.0 = vec![None; Self::SLOTS];
        }
        let slot = &mut self.0[FxBuildHasher.hash_one(key) as usize % Self::SLOTS];
        slot.filter(matches).unwrap_or_else(|| *slot.insert(intern()))
    }
}

/// One thread's results, caches and scratch buffers.
#[derive(Default)]
pub struct State<'s> {
    pub constraints: VersionConstraints,
    /// By message.
    pub warnings: FxHashMap<String, Diagnostic>,
    pub has_summary: bool,
    pub use_list_orders: Vec<UseListOrder<'s>>,
    pub nodes: NodeChunk,
    /// One more than the highest id of a referenced numbered node.
    pub node_bound: u32,
    /// Inline `!DIExpression` nodes by their text, since a few of them account for most uses.
    pub expressions: FxHashMap<&'s [u8], Node>,
    #[allow(clippy::vec_box, reason = "a builder is too large to move for each node")]
    pub builders: Vec<Box<NodeBuilder>>,
    pub attributes: Vec<Attribute>,
    pub body: BodyWriter,
    pub locals: Locals<'s>,
    pub operands: Vec<Value>,
    pub bundles: Vec<Bundle>,
    pub indices: Vec<u32>,
    pub inst_spans: Vec<Range<usize>>,
    strings: LookupCache<StringId>,
    types: LookupCache<Type>,
    constants: LookupCache<Const>,
    attr_sets: LookupCache<AttrSet>,
    attr_lists: LookupCache<AttrList>,
}

/// Reads one entity. It dereferences to its cursor.
pub struct Parser<'s, 'p> {
    pub cursor: Cursor<'s>,
    pub context: &'p Context,
    pub scope: &'p Scope<'s>,
    pub state: &'p mut State<'s>,
    /// The function whose body is being read.
    pub function: Option<Global>,
    pub depth: u32,
    /// The greatest depth reached in the type being read.
    pub max_depth: u32,
}

impl<'s> Deref for Parser<'s, '_> {
    type Target = Cursor<'s>;

    #[inline(always)]
    fn deref(&self) -> &Cursor<'s> {
        &self.cursor
    }
}

impl DerefMut for Parser<'_, '_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}

impl<'s, 'p> Parser<'s, 'p> {
    pub fn new(cursor: Cursor<'s>, context: &'p Context, scope: &'p Scope<'s>, state: &'p mut State<'s>) -> Self {
        Self { cursor, context, scope, state, function: None, depth: 0, max_depth: 0 }
    }

    /// Records that the construct at offset `at` exists only in `versions`.
    #[inline(always)]
    pub fn require_versions(&mut self, versions: Versions, at: usize) {
        if versions != Versions::ALL {
            self.state.constraints.require(versions, at);
        }
    }

    /// Consumes `keyword` if it is next, and records that it exists only in `versions`.
    #[inline]
    pub fn eat_versioned_keyword(&mut self, keyword: &str, versions: Versions) -> bool {
        let start = self.at;
        self.eat_keyword(keyword).then(|| self.require_versions(versions, start)).is_some()
    }

    /// Warns, once per `name`, that the `what` at offset `at` is unknown.
    #[cold]
    pub fn warn_unknown(&mut self, what: &str, name: &[u8], at: usize) {
        let message = format!("unknown {what} `{}`", bstr::BStr::new(name));
        if self.state.warnings.get(&message).is_none_or(|known| at < known.span.start) {
            let warning = self.fail_at(at, message.clone(), "preserved unchanged").diagnostic;
            self.state.warnings.insert(message, warning);
        }
    }

    /// Calls `read` one nesting level deeper.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.check_depth(self.depth)?;
        let result = read(self);
        self.depth -= 1;
        result
    }

    #[inline]
    pub fn check_depth(&mut self, depth: u32) -> Result<()> {
        self.max_depth = self.max_depth.max(depth);
        if depth > limits::MAX_NESTING_DEPTH {
            return Err(self.fail(
                self.at,
                "nesting is too deep",
                format!("the limit is {} levels", limits::MAX_NESTING_DEPTH),
            ));
        }
        Ok(())
    }

    /// Parses a comma-separated list of `item`, including the closing `close`.
    #[inline(always)]
    pub fn parse_list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(b',') {
                return if self.eat(close) { Ok(()) } else { Err(self.unclosed_list_error(close)) };
            }
        }
    }

    #[cold]
    fn unclosed_list_error(&self, close: u8) -> Box<super::error::Failure> {
        self.expected(&format!("`,` or `{}`", char::from(close)))
    }

    /// Calls `read` between `(` and `)`.
    #[inline]
    pub fn in_parentheses<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(b'(')?;
        let inner = read(self)?;
        self.expect(b')')?;
        Ok(inner)
    }

    /// Checks that the whole entity has been consumed.
    pub fn finish(&self) -> Result<()> {
        if self.is_done() { Ok(()) } else { Err(self.expected("a definition or a declaration")) }
    }

    #[inline]
    pub fn intern_string(&mut self, text: &[u8]) -> StringId {
        let context = self.context;
        // A long string rarely repeats, and caching it would hash it twice.
        if text.len() > 32 {
            return context.intern_string(text);
        }
        self.state.strings.get(text, |&known| context.text(known) == text, || context.intern_string(text))
    }

    #[inline]
    pub fn parse_interned_string(&mut self) -> Result<StringId> {
        let text = self.parse_string()?;
        Ok(self.intern_string(&text))
    }

    #[inline]
    pub fn intern_type(&mut self, kind: TypeKind<'_>) -> Type {
        let context = self.context;
        self.state.types.get(kind, |&known| context.type_kind(known) == kind, || context.intern_type(kind))
    }

    #[inline]
    pub fn intern_const(&mut self, ty: Type, kind: ConstKind<'_>) -> Const {
        let context = self.context;
        let matches = |&known: &Const| context.const_type(known) == ty && context.const_kind(known) == kind;
        self.state.constants.get((ty, kind), matches, || context.constant(ty, kind))
    }

    /// Interns and clears the attributes accumulated in the state.
    #[inline]
    pub fn take_attr_set(&mut self) -> AttrSet {
        let (context, State { attributes, attr_sets, .. }) = (self.context, &mut *self.state);
        if attributes.is_empty() {
            return AttrSet::EMPTY;
        }
        let set = attr_sets.get(
            &**attributes,
            |&known| context.attributes(known) == *attributes,
            || context.attr_set(attributes),
        );
        attributes.clear();
        set
    }

    #[inline]
    pub fn intern_attr_list(&mut self, sets: &[AttrSet]) -> AttrList {
        let Some(last) = sets.iter().rposition(|&set| set != AttrSet::EMPTY) else { return AttrList::EMPTY };
        let (context, sets) = (self.context, &sets[..=last]);
        self.state.attr_lists.get(sets, |&known| context.attr_sets(known) == sets, || context.attr_list(sets))
    }
}
