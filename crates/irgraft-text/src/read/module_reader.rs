//! One attempt at reading a module: its header, then the headers of globals in parallel, then the rest in parallel.

use std::cmp::Reverse;
use std::ops::Range;

use irgraft_ir::raw::{self, FinishedBody};
use irgraft_ir::{Block, Function, Global, GlobalData, Module, VersionFeatures, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::{Cursor, Name};
use super::error::{Diagnostic, Result};
use super::globals::GlobalHeader;
use super::parser::{Parser, Scope, Stage, State};
use super::splitter::{self, Entity, EntityKind, JOB_BYTES};
use super::use_list_order::check_use_list_orders;
use super::version_inference::{Pointers, VersionConstraints};
use irgraft_ir::parallel;

/// The spans of a global's name and of each of its instructions.
pub type Spans = (Range<usize>, Vec<Range<usize>>);

/// The number of jobs between two calls of [`ReadOptions::release`].
const JOBS_PER_RELEASE: usize = 16;

pub type Release<'a> = dyn Fn(usize) + Sync + 'a;

#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    /// Whether to record the span of each global and instruction.
    pub record_spans: bool,
    /// See [`read_with_release`](super::read_with_release).
    pub release: &'a Release<'a>,
}

pub struct ReadResult {
    pub module: Module,
    pub constraints: VersionConstraints,
    pub warnings: Vec<Diagnostic>,
    /// Empty unless `record_spans` is set.
    pub spans: FxHashMap<Global, Spans>,
}

struct ParsedGlobal<'s> {
    global: Global,
    data: GlobalData,
    body: Option<FinishedBody>,
    /// The blocks by label, if the numbers in the text have gaps.
    labels: Option<FxHashMap<Name<'s>, Block>>,
    spans: Option<Spans>,
}

#[derive(Default)]
struct Worker<'s> {
    state: State<'s>,
    /// Each header with the index of its entity.
    headers: Vec<(usize, GlobalHeader<'s>, GlobalData)>,
    completed: Vec<ParsedGlobal<'s>>,
}

pub struct ModuleReader<'s, 'e> {
    source: &'s [u8],
    entities: &'e [Entity],
    pub module: Module,
    pub scope: Scope<'s>,
    workers: Vec<Worker<'s>>,
}

pub fn try_read(
    source: &[u8],
    entities: &[Entity],
    pointers: Pointers,
    options: ReadOptions<'_>,
) -> Result<ReadResult> {
    let mut features = VersionFeatures::default();
    features.typed_pointers = pointers == Pointers::Typed;
    let mut scope = Scope::new(source, pointers, Stage::Headers);
    scope.record_spans = options.record_spans;
    let workers = parallel::create_workers(source.len() > JOB_BYTES, Worker::default);
    let mut reader = ModuleReader { source, entities, module: Module::new(features), scope, workers };
    // Text before the first entity is often the cause of later errors, so it is checked first.
    let leading_text = reader.parser(Cursor::new(source, entities[0].range.clone()));
    if !matches!(leading_text.peek(), b'!' | b'^' | b'u') {
        leading_text.finish()?;
    }
    reader.read_module_header()?;
    let headers = reader.read_global_headers()?;
    reader.read_contents(&headers, options.release)?;
    reader.finish()
}

impl<'s, 'e> ModuleReader<'s, 'e> {
    pub fn cursors(&self, kind: EntityKind) -> impl Iterator<Item = Cursor<'s>> + use<'s, 'e> {
        let source = self.source;
        self.entities
            .iter()
            .filter(move |entity| entity.kind == kind)
            .map(|entity| Cursor::new(source, entity.range.clone()))
    }

    pub fn parser(&mut self, cursor: Cursor<'s>) -> Parser<'s, '_> {
        Parser::new(cursor, &self.module, &self.scope, &mut self.workers[0].state)
    }

    /// Assigns an id to each global. The result has one element per entity.
    fn read_global_headers(&mut self) -> Result<Vec<Option<(Global, GlobalHeader<'s>)>>> {
        const HEADERS_PER_JOB: usize = 256;
        let Self { source, entities, module, scope, workers } = self;
        let is_global = |&position: &usize| entities[position].kind == EntityKind::Global;
        let jobs = parallel::split_into_batches(
            (0..entities.len()).map(|position| is_global(&position).into()),
            HEADERS_PER_JOB,
        );
        parallel::run_jobs(workers, jobs.len(), |worker, job| {
            jobs[job].clone().filter(is_global).try_for_each(|position| -> Result<()> {
                let cursor = Cursor::new(source, entities[position].range.clone());
                let (header, data) = Parser::new(cursor, module, scope, &mut worker.state).parse_header()?;
                worker.headers.push((position, header, data));
                Ok(())
            })
        })?;
        let count = workers.iter().map(|worker| worker.headers.len()).sum();
        scope.globals.reserve(count);
        raw::reserve_globals(module, count);
        let mut lists: Vec<_> =
            workers.iter_mut().map(|worker| std::mem::take(&mut worker.headers).into_iter()).collect();
        let (mut headers, mut next_number) = (Vec::with_capacity(entities.len()), 0);
        for position in 0..entities.len() {
            let list = lists.iter_mut().find(|list| list.as_slice().first().is_some_and(|header| header.0 == position));
            let Some((_, mut header, data)) = list.and_then(Iterator::next) else {
                headers.push(None);
                continue;
            };
            let (cursor, start) = (Cursor::new(source, 0..0), header.name_span.start);
            match header.name {
                Name::Number(number) if number < next_number => {
                    let label = format!("expected `@{next_number}` or higher");
                    return Err(cursor.fail_at(start, format!("`@{number}` is out of order"), label));
                }
                Name::Number(number) => next_number = number.saturating_add(1),
                Name::Text(ref text) if text.is_empty() => {
                    (header.name, next_number) = (Name::Number(next_number), next_number.saturating_add(1));
                }
                Name::Text(_) => {}
            }
            let global = raw::add_global(module, data);
            if scope.globals.insert(header.name.clone(), global).is_some() {
                return Err(cursor.redefinition_error(start));
            }

            headers.push(Some((global, header)));
        }
        Ok(headers)
    }

    fn read_contents(&mut self, headers: &[Option<(Global, GlobalHeader<'s>)>], release: &Release<'_>) -> Result<()> {
        self.scope.stage = Stage::Contents;
        raw::freeze_interners(&mut self.module);
        let Self { source, entities, module, scope, workers } = self;
        let jobs = parallel::split_into_batches(entities.iter().map(|entity| entity.range.len()), JOB_BYTES);
        let running_job_count = workers.len();
        parallel::run_jobs(workers, jobs.len(), |worker, job| {
            // Function bodies look up names in the text of other functions, but metadata rarely does.
            if job % JOBS_PER_RELEASE == 0 && entities[jobs[job].start].kind == EntityKind::Nodes {
                release(entities[jobs[job - running_job_count.min(job)].start].range.start);
            }
            for position in jobs[job].clone() {
                let Entity { kind, range } = &entities[position];
                let mut parser = Parser::new(Cursor::new(source, range.clone()), module, scope, &mut worker.state);
                if let Some((global, header)) = &headers[position] {
                    worker.completed.push(parse_global_contents(&mut parser, *global, header)?);
                } else if *kind == EntityKind::Nodes {
                    parser.parse_node_definitions()?;
                }
            }
            Ok(())
        })
    }

    fn finish(mut self) -> Result<ReadResult> {
        self.install_nodes()?;
        // In a standalone summary index, `source_filename` is only the name of the file that `llvm-dis` was given.
        let module = &mut self.module;
        let is_empty = self.scope.globals.is_empty() && module.triple().is_empty() && module.named_metadata.is_empty();
        if is_empty && module.assembly.is_empty() && self.workers.iter().any(|worker| worker.state.has_summary) {
            module.source_filename = None;
        }
        let (mut labels, mut spans) = (FxHashMap::default(), FxHashMap::default());
        let (mut constraints, mut warnings) = (VersionConstraints::default(), Vec::new());
        let mut use_list_orders = Vec::new();
        for Worker { state, completed, .. } in std::mem::take(&mut self.workers) {
            constraints = constraints.merged(state.constraints);
            warnings.extend(state.warnings.into_values());
            use_list_orders.extend(state.use_list_orders);
            for done in completed {
                *self.module.global_mut(done.global) = done.data;
                labels.extend(done.labels.map(|own| (done.global, own)));
                spans.extend(done.spans.map(|own| (done.global, own)));
                if let Some(body) = done.body {
                    raw::set_body(&mut self.module, done.global, body);
                }
            }
        }
        self.declare_intrinsics();
        self.resolve_block_addresses(labels)?;
        let last_global = self.entities.iter().rfind(|entity| entity.kind == EntityKind::Global);
        check_use_list_orders(
            &self.module,
            self.source,
            last_global.map_or(0, |entity| entity.range.end),
            use_list_orders,
        )?;
        let module = self.module;
        let counts = [module.global_count(), module.const_count(), module.string_count(), module.node_count()];
        if counts.iter().any(|&count| count >= limits::MAX_ITEM_COUNT as usize) {
            let label =
                format!("the limit is {} each of globals, constants, strings and nodes", limits::MAX_ITEM_COUNT);
            return Err(Cursor::new(self.source, 0..0).fail_at(0, "module exceeds the size limit", label));
        }
        warnings.sort_by_key(|warning: &Diagnostic| warning.span.start);
        let mut reported = FxHashSet::default();
        warnings.retain(|warning| reported.insert(warning.message.clone()));
        Ok(ReadResult { module, constraints, warnings, spans })
    }

    fn install_nodes(&mut self) -> Result<()> {
        let chunks: Vec<_> = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.state.nodes)).collect();
        let defined: usize = chunks.iter().map(raw::NodeChunk::len).sum();
        let named = self.workers.iter().map(|worker| worker.state.node_bound as usize).max().unwrap_or(0);
        let installed = raw::set_nodes(&mut self.module, chunks, self.scope.deferred().sparse_node_ids.is_empty());
        // If the numbers have no gaps, as LLVM prints them, every referenced node is defined.
        if installed.is_ok() && named == defined {
            return Ok(());
        }
        let (cursor, mut numbers) = (Cursor::new(self.source, 0..0), FxHashSet::default());
        let mut definitions = splitter::node_numbers(self.source).filter(|&(.., is_definition)| is_definition);
        if let Some((start, ..)) = definitions.find(|&(_, number, _)| !numbers.insert(number)) {
            return Err(cursor.redefinition_error(start));
        }
        match splitter::node_numbers(self.source).find(|(_, number, _)| !numbers.contains(number)) {
            Some((start, number, _)) => {
                Err(cursor.fail_at(start, format!("`!{number}` is not defined"), "no node has this number"))
            }
            None => Ok(()),
        }
    }

    /// Appends the declarations of undeclared intrinsics, in LLVM's order.
    fn declare_intrinsics(&mut self) {
        let mut intrinsics: Vec<_> = self.scope.deferred().intrinsics.drain().collect();
        intrinsics.sort_by_key(|&((name, _), (_, last_call))| (self.module.text(name), Reverse(last_call)));
        for (rank, ((name, _), (global, _))) in (0..).zip(intrinsics) {
            self.module.undeclared_intrinsics.push((global, name));
            raw::share_pending_global(&self.module, global, rank);
        }
        raw::commit_pending_globals(&mut self.module);
    }

    fn resolve_block_addresses(&mut self, mut labels: FxHashMap<Global, FxHashMap<Name<'s>, Block>>) -> Result<()> {
        let mut addresses: Vec<_> = self.scope.deferred().block_addresses.drain().collect();
        addresses.sort_by_key(|&(_, (_, start))| start);
        for ((function, label), (address, start)) in addresses {
            let own = labels
                .entry(function)
                .or_insert_with(|| self.module.function(function).map(collect_labels).unwrap_or_default());
            let Some(&block) = own.get(&label) else {
                let message = format!(
                    "`{}` has no block `{}`",
                    self.module.describe_global(function),
                    label.to_string_with_sigil('%')
                );
                return Err(Cursor::new(self.source, 0..0).fail_at(
                    start,
                    message,
                    "expected a block of a defined function",
                ));
            };
            raw::resolve_block_address(&mut self.module, address, function, block);
        }
        Ok(())
    }
}

fn parse_global_contents<'s>(
    parser: &mut Parser<'s, '_>,
    global: Global,
    header: &GlobalHeader<'s>,
) -> Result<ParsedGlobal<'s>> {
    let mut data = parser.context.global(global).clone();
    parser.complete_global(header, &mut data)?;
    let body = if header.is_definition && data.as_function().is_some() {
        Some(parser.parse_body(global, header)?)
    } else {
        None
    };
    parser.finish()?;
    let State { locals, inst_spans, .. } = &mut *parser.state;
    let labels = (body.is_some() && locals.has_gaps).then(|| locals.blocks().collect());
    let spans = parser.scope.record_spans.then(|| (header.name_span.clone(), std::mem::take(inst_spans)));
    Ok(ParsedGlobal { global, data, body, labels, spans })
}

fn collect_labels<'s>(function: Function<'_>) -> FxHashMap<Name<'s>, Block> {
    let mut numbers = 0..;
    let labelled = function.locals().filter_map(|local| {
        let number = if function.name_of(local).is_none() { numbers.next() } else { None };
        let block = local.as_block()?;
        Some((number.map(Name::Number).or_else(|| Some(Name::Text(function.name_of(local)?.to_vec().into())))?, block))
    });
    labelled.collect()
}
