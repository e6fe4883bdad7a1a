//! The writer. It prints as LLVM does, in the syntax of the module's version.

mod attributes;
mod constants;
mod emitter;
mod globals;
mod instructions;
mod metadata;
mod numbering;
mod printer;
mod show;
mod sink;

use std::io;
use std::ops::Range;

use irgraft_ir::{GlobalKind, Module, raw};
pub use printer::{IrText, LocalNames, Printer, Show};

use self::emitter::Emitter;
use self::numbering::{CHUNK_LINES, Numbering, estimate_line_count};
use self::sink::OrderedSink;
use irgraft_ir::parallel;

/// An error from [`write()`].
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// Writing to the output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The module came from bitcode, and contains a construct with no known textual form.
    #[error("{0}")]
    Unrepresentable(String),
}

/// A part of the output that one thread prints.
enum Chunk {
    /// Everything before the globals.
    Header,
    /// Globals, by index in text order.
    Globals(Range<usize>),
    /// Attribute groups and named metadata.
    Lists,
    /// Metadata nodes, by number.
    Nodes(Range<usize>),
}

/// Writes `module` as text to `out`, in large chunks, so `out` needs no buffering.
///
/// # Errors
/// Returns an error if `out` fails or a construct has no textual form. Part of the module may have been written.
pub fn write(module: &Module, out: &mut (dyn io::Write + Send)) -> Result<(), WriteError> {
    let numbering = Numbering::new(module);
    let globals = &numbering.listed;
    let node_count = raw::kept_numbers(module) + numbering.new_nodes.len();
    let mut chunks = vec![Chunk::Header];
    chunks.extend(
        parallel::split_into_batches(globals.iter().map(|&global| estimate_line_count(module, global)), CHUNK_LINES)
            .into_iter()
            .map(Chunk::Globals),
    );
    chunks.push(Chunk::Lists);
    chunks.extend(
        (0..node_count).step_by(CHUNK_LINES).map(|first| Chunk::Nodes(first..node_count.min(first + CHUNK_LINES))),
    );

    let sink = OrderedSink::new(out);
    let mut emitters = parallel::create_workers(chunks.len() > 4, || Emitter::for_whole_module(module, &numbering));
    parallel::run_jobs(&mut emitters, chunks.len(), |emitter, index| {
        sink.write_chunk(index, |buffer| {
            emitter.out = buffer;
            match &chunks[index] {
                Chunk::Header => emitter.write_module_header(module),
                Chunk::Globals(positions) => parallel::walk_globals(module, &globals[positions.clone()])
                    .zip(positions.clone())
                    .for_each(|((global, _), position)| {
                        let kind = |position: usize| std::mem::discriminant(&module.global(globals[position]).kind);
                        let is_function = matches!(module.global(global).kind, GlobalKind::Function(_));
                        if position == 0 || is_function || kind(position - 1) != kind(position) {
                            emitter.write_text("\n");
                        }
                        emitter.write_global(module, global);
                    }),
                Chunk::Lists => {
                    emitter.write_attribute_groups();
                    emitter.write_named_metadata(module);
                    emitter.write_text(if node_count > 0 { "\n" } else { "" });
                }
                Chunk::Nodes(numbers) => {
                    numbers.clone().filter_map(|number| numbering.node_numbered(module, number)).for_each(|node| {
                        emitter.write_node_definition(node);
                    })
                }
            }
            match emitter.unrepresentable.take() {
                Some(construct) => Err(WriteError::Unrepresentable(construct)),
                None => Ok(std::mem::take(&mut emitter.out)),
            }
        })
    })
}
