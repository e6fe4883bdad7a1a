//! Splits work into batches and runs them on the thread pool. The results never depend on the number of threads.
//!
//! Only `run_workers` uses rayon, and it is not generic, so a caller adds little to the compile time.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::prefetch::prefetch_functions;
use crate::{Function, Global, Module};

/// The number of batches for each thread in [`map_batches`]. More balance better, and fewer reuse their buffers more.
const BATCHES_PER_THREAD: usize = 16;

/// Splits the indices of `weights` into consecutive ranges whose weights add up to at least `batch_weight`, except
/// for the last.
pub fn split_into_batches(weights: impl Iterator<Item = usize>, batch_weight: usize) -> Vec<Range<usize>> {
    let (mut batches, mut remaining_weight) = (Vec::<Range<usize>>::new(), 0usize);
    for (index, weight) in weights.enumerate() {
        match batches.last_mut() {
            Some(last) if remaining_weight > 0 => last.end += 1,
            _ => {
                batches.push(index..index + 1);
                remaining_weight = batch_weight;
            }
        }
        remaining_weight = remaining_weight.saturating_sub(weight);
    }
    batches
}

/// Splits `items` into batches of about equal total `weight`, calls `map` on them in parallel, and returns the
/// results in order. A batch weighs at least `min_batch_weight`, so a small input stays on the calling thread.
///
/// The batch boundaries depend on the number of threads, so the concatenated results must not depend on them.
pub fn map_batches<'a, T: Sync, U: Send>(
    items: &'a [T],
    weight: impl Fn(&T) -> usize,
    min_batch_weight: usize,
    map: impl Fn(&'a [T]) -> U + Sync,
) -> Vec<U> {
    let weights: Vec<usize> = items.iter().map(weight).collect();
    let batch_weight = weights.iter().sum::<usize>() / (BATCHES_PER_THREAD * rayon::current_num_threads());
    let batches = split_into_batches(weights.into_iter(), batch_weight.max(min_batch_weight));
    map_in_order(batches, |batch| map(&items[batch]))
}

/// Calls `map` on each of `items`, which take about a microsecond each, in parallel. Returns the results in order.
pub fn map_items<'a, T: Sync, U: Send, F: Fn(&'a T) -> U + Sync>(
    items: &'a [T],
    map: F,
) -> std::iter::Flatten<std::vec::IntoIter<Vec<U>>> {
    map_batches(items, |_| 1, 128, |batch| batch.iter().map(&map).collect()).into_iter().flatten()
}

/// Returns the length of a batch of `count` functions. Their sizes vary widely, so many batches balance the threads.
pub(crate) fn get_function_batch_len(count: usize) -> usize {
    count.div_ceil(4 * BATCHES_PER_THREAD * rayon::current_num_threads()).max(1)
}

/// Iterates over `functions`, prefetching the storage of the next ones.
#[inline]
pub fn walk_functions<'m>(functions: &[Function<'m>]) -> impl Iterator<Item = Function<'m>> {
    functions.iter().enumerate().map(|(index, &function)| {
        prefetch_functions(&function, |distance| functions.get(index + distance).map(|next| (next.id, next.body)));
        function
    })
}

/// Iterates over `globals`, each with its body if it has one, prefetching the storage of the next ones.
#[inline]
pub fn walk_globals<'m>(
    module: &'m Module,
    globals: &[Global],
) -> impl Iterator<Item = (Global, Option<Function<'m>>)> {
    globals.iter().enumerate().map(move |(index, &global)| {
        let get_upcoming = |distance| module.function(*globals.get(index + distance)?).map(|next| (next.id, next.body));
        prefetch_functions(module, get_upcoming);
        (global, module.function(global))
    })
}

/// Calls `map` on every global of `module`, erased ones included, in parallel. The result is indexed by global.
pub fn map_globals<T: Send>(module: &Module, map: impl Fn(Global) -> T + Sync) -> Vec<T> {
    concat(map_ranges(module.global_count(), 1024, |indices| {
        indices.map(|index| map(Global::new(index as u32, module.id))).collect()
    }))
}

/// Splits `0..count` into ranges of `batch_len` indices, calls `map` on them in parallel, and returns the results in
/// order.
pub fn map_ranges<T: Send>(count: usize, batch_len: usize, map: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
    map_in_order((0..count).step_by(batch_len).map(|start| start..count.min(start + batch_len)).collect(), map)
}

/// Concatenates `batches` by moving their elements.
pub fn concat<T>(batches: Vec<Vec<T>>) -> Vec<T> {
    let mut all = Vec::with_capacity(batches.iter().map(Vec::len).sum());
    batches.into_iter().for_each(|mut batch| all.append(&mut batch));
    all
}

/// Calls `map` on each of a few large `items` in parallel, and returns the results in order.
pub fn map_in_order<T: Send, U: Send>(items: Vec<T>, map: impl Fn(T) -> U + Sync) -> Vec<U> {
    let mut slots: Vec<Option<U>> = items.iter().map(|_| None).collect();
    let worker_count = if items.len() > 1 { rayon::current_num_threads().min(items.len()) } else { 1 };
    let queue = Mutex::new(items.into_iter().zip(&mut slots));
    let take_next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    run_workers(worker_count, &|| std::iter::from_fn(take_next).for_each(|(item, slot)| *slot = Some(map(item))));
    slots.into_iter().map(|slot| slot.expect("every item has been mapped")).collect()
}

/// Creates one worker state for each thread, or a single one unless `is_parallel`.
pub fn create_workers<W>(is_parallel: bool, new: impl FnMut() -> W) -> Vec<W> {
    std::iter::repeat_with(new).take(if is_parallel { rayon::current_num_threads() } else { 1 }).collect()
}

/// Runs the jobs `0..count`, each with the state of one of `workers`.
///
/// # Errors
/// Returns the error of the failed job with the lowest index. A job starts only once all earlier ones have started,
/// so that does not depend on scheduling.
pub fn run_jobs<W: Send, E: Send>(
    workers: &mut [W],
    count: usize,
    job: impl Fn(&mut W, usize) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (worker_count, next_index) = (workers.len().min(count), AtomicUsize::new(0));
    let (idle_workers, failures) = (Mutex::new(workers.iter_mut()), Mutex::new(Vec::new()));
    run_workers(worker_count, &|| {
        let Some(worker) = idle_workers.lock().unwrap_or_else(PoisonError::into_inner).next() else { return };
        let mut indices =
            std::iter::repeat_with(|| next_index.fetch_add(1, Relaxed)).take_while(|&index| index < count);
        if let Some(failure) = indices.find_map(|index| Some((index, job(worker, index).err()?))) {
            next_index.store(count, Relaxed);
            failures.lock().unwrap_or_else(PoisonError::into_inner).push(failure);
        }
    });
    let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
    failures.into_iter().min_by_key(|failure| failure.0).map_or(Ok(()), |failure| Err(failure.1))
}

/// Calls `work` on the calling thread, and on `count - 1` others as they become available.
fn run_workers(count: usize, work: &(dyn Fn() + Sync)) {
    if count <= 1 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        (1..count).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}
