//! Linking modules into one, and extracting part of a module.
//!
//! Linking has three phases. The symbols of all inputs are listed in parallel. Archive members are selected and symbols
//! are resolved from those lists alone. Then each batch of inputs is imported while the next is loaded, so that memory
//! holds the output and two batches. The bodies of discarded definitions are never decoded.

mod appending;
mod assembly;
mod debug_types;
mod error;
mod extract;
mod flags;
mod input_import;
mod internalize;
mod loading;
mod members;
mod output;
mod references;
mod resolve;
mod split;
mod structs;
mod symbols;
mod target;

use bstr::BString;
pub use error::LinkError;
pub use extract::{ExtractOptions, extract, needs_only_selected_bodies};
use irgraft_ir::{Global, Module, VersionFeatures, parallel, raw};
use rustc_hash::FxHashSet;

use self::error::Diagnostics;
use self::loading::dialect;
use self::output::Output;
use self::resolve::SymbolTable;

/// A batch is complete once it has this many bytes of encoded input, and this many inputs.
const BATCH_BYTES: usize = 2 << 20;
const MIN_BATCH_LEN: usize = 4;

/// Selects functions of a module whose globals have been read, but whose bodies have not.
pub type BodyFilter<'a> = &'a (dyn Fn(&Module, Global) -> bool + Sync);

/// Selects symbols by name.
pub type SymbolFilter<'a> = &'a (dyn Fn(&[u8]) -> bool + Sync);

/// A module that is decoded on demand. Each error is a message that does not name the input.
pub trait EncodedInput: Send + Sync {
    /// Returns the size of the encoding in bytes.
    fn size(&self) -> usize;

    /// Calls `visit` with the globals of the module, and the functions among them whose bodies were left undecoded.
    fn read_symbols(&self, visit: &mut dyn FnMut(&Module, &[Global])) -> Result<(), String>;

    /// Returns the module, with at least the bodies that `needs_body` selects, and the reader's warnings.
    fn read_module(&self, needs_body: BodyFilter<'_>) -> Result<(Module, Vec<String>), String>;
}

/// A global symbol of an object file or shared library.
pub struct NativeSymbol {
    /// The name, as IR would spell it.
    pub name: BString,
    /// Whether the file defines the symbol.
    pub is_definition: bool,
    /// Whether the symbol has weak binding.
    pub is_weak: bool,
}

/// What an input consists of.
pub enum InputContents<'a> {
    /// A module in memory.
    Module(&'a Module),
    /// A module that is decoded on demand.
    Encoded(Box<dyn EncodedInput + 'a>),
    /// Machine code. Its symbols select archive members and are never internalized.
    Native(Vec<NativeSymbol>),
}

/// One input of [`link`].
pub struct LinkInput<'a> {
    /// The name that diagnostics use.
    pub name: String,
    /// Identifies the archive member that contains the input, if it is linked only when it defines an undefined symbol.
    /// Consecutive inputs of the same member are selected together.
    pub archive_member: Option<usize>,
    /// The module or machine code.
    pub contents: InputContents<'a>,
}

/// The options of [`link`].
#[derive(Clone, Copy, Default)]
pub struct LinkOptions<'a> {
    /// Whether to give internal linkage to all but the roots, and remove what they do not reach.
    pub internalize: bool,
    /// Selects symbols by name as roots, in addition to `main`. Roots also select archive members.
    pub keep: Option<SymbolFilter<'a>>,
    /// Is called with the number of inputs that are linked so far, and their total.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

/// The result of [`link`].
pub struct LinkOutput {
    /// The merged module, which has not been verified.
    pub module: Module,
    /// The indices of the inputs that were linked, in link order.
    pub selected: Vec<usize>,
    /// The `source_filename` of each linked module that has one.
    pub source_filenames: Vec<BString>,
    /// The warnings, each of which names its inputs.
    pub warnings: Vec<String>,
}

/// Returns the values of `results`, or all of their errors.
fn collect_results<T>(results: Vec<Result<T, LinkError>>) -> Result<Vec<T>, Vec<LinkError>> {
    let mut errors = Vec::new();
    let values = results.into_iter().filter_map(|result| result.map_err(|error| errors.push(error)).ok()).collect();
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}

/// Returns how many of the first `inputs` form the next batch.
fn batch_len(inputs: &[&LinkInput<'_>], features: VersionFeatures) -> usize {
    let mut bytes = 0;
    let is_complete = |(index, input): (usize, &&LinkInput<'_>)| {
        bytes += if let InputContents::Encoded(encoded) = &input.contents { encoded.size() } else { 0 };
        bytes >= BATCH_BYTES && index + 1 >= MIN_BATCH_LEN
    };
    // With typed pointers, a reference to a symbol needs the type of its definition, which may be in any input.
    let last = inputs.iter().enumerate().position(is_complete).filter(|_| !features.typed_pointers);
    last.map_or(inputs.len(), |last| last + 1)
}

/// Links `inputs` into one module by LLVM's rules, converting each to the newest version among them.
///
/// The result does not depend on the number of threads.
///
/// # Errors
/// Fails with every error of the first phase that has any, such as all duplicate definitions.
pub fn link(inputs: &[LinkInput<'_>], options: LinkOptions<'_>) -> Result<LinkOutput, Vec<LinkError>> {
    let mut module = Module::default();
    let mut symbols =
        collect_results(parallel::map_in_order(inputs.iter().collect(), |input| input.list_symbols(&module)))?;
    raw::freeze_interners(&mut module);
    let is_root = |name: &[u8]| name == b"main" || options.keep.is_some_and(|keep| keep(name));
    let selected = members::select_inputs(inputs, &symbols, module.string_count(), |name| is_root(module.text(name)));
    let native_symbols = selected.iter().flat_map(|&index| &symbols[index].native_symbols);
    let native_names = FxHashSet::from_iter(native_symbols.filter(|_| options.internalize).map(|symbol| symbol.0));

    let indices = Vec::from_iter(selected.iter().copied().filter(|&index| symbols[index].features.is_some()));
    let module_symbols = Vec::from_iter(indices.iter().map(|&index| std::mem::take(&mut symbols[index])));
    let modules = Vec::from_iter(indices.iter().map(|&index| &inputs[index]));
    let newest = module_symbols.iter().filter_map(|input| input.features).max_by_key(|&features| dialect(features));
    let features = newest.ok_or_else(|| vec![LinkError::NoModules])?;
    raw::set_features(&mut module, features);
    let input_names = modules.iter().map(|input| input.name.as_str()).collect();
    let mut diagnostics = Diagnostics { input_names, ..Diagnostics::default() };
    let table = SymbolTable::resolve(&module_symbols, &module, &mut diagnostics);
    diagnostics.check()?;
    drop(symbols);
    let overridden =
        Vec::from_iter((0..).zip(&module_symbols).map(|(position, input)| table.list_overridden(input, position)));
    let source_filenames = module_symbols.into_iter().filter_map(|input| input.source_filename).collect();

    let load_batch = |start: usize| {
        let positions = start..start + batch_len(&modules[start..], features);
        collect_results(parallel::map_in_order(positions.collect(), |position| {
            modules[position].load(features, &overridden[position])
        }))
    };
    let (mut output, mut batch, mut start) = (Output::new(module, &table, diagnostics), load_batch(0)?, 0);
    while !batch.is_empty() {
        let end = start + batch.len();
        batch = rayon::join(|| output.import_batch(batch, start), || load_batch(end)).1?;
        start = end;
        options.progress.inspect(|progress| progress(start, modules.len()));
    }
    let (mut module, warnings) = output.finish()?;

    let restorations = split::take_restorations(&mut module);
    if options.internalize {
        restorations.iter().for_each(|restoration| restoration.apply(&mut module));
        let is_root = |module: &Module, global| {
            is_root(module.global_name(global))
                || module.global(global).name().is_some_and(|name| native_names.contains(&name))
        };
        if !internalize::internalize(&mut module, is_root) {
            return Err(vec![LinkError::NoRoots]);
        }
        module.remove_unreferenced_globals();
        module.remove_unreferenced_types();
    } else {
        references::remove_unreferenced_definitions(
            &mut module,
            restorations.iter().map(|restoration| restoration.global),
        );
        restorations.iter().for_each(|restoration| restoration.apply(&mut module));
    }
    Ok(LinkOutput { module, selected, source_filenames, warnings })
}
