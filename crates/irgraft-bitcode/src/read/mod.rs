//! The reader. It reads a module's tables first, and then its metadata nodes and function bodies in parallel.

mod attributes;
mod calls;
mod constants;
mod function;
mod globals;
mod instructions;
mod lazy;
mod local_metadata;
mod metadata;
mod module;
mod module_state;
mod nodes;
mod producer;
mod types;
mod values;

use irgraft_ir::limits;
pub use lazy::{LazyModule, Parsed};

use self::producer::Producer;
use crate::codes::{block, identification};
use crate::container::{MAGIC, is_bitcode, unwrap};
use crate::error::{ReadError, Result};
use crate::stream::{Record, Span, Stream};

/// A module that has been located in a buffer, but not decoded. [`find_modules`] returns these.
pub struct EncodedModule<'a> {
    stream: Stream<'a>,
    span: Span,
    string_table: Option<&'a [u8]>,
    producer: Producer,
    /// The byte offset of `stream` in the buffer.
    offset: usize,
}

impl<'a> EncodedModule<'a> {
    /// Decodes the whole module.
    ///
    /// # Errors
    /// Fails if the bitcode is malformed, or has records that irgraft does not support.
    pub fn read(&self) -> Result<Parsed, ReadError> {
        let mut module = self.read_lazily()?;
        module.materialize(&module.materializable_functions())?;
        module.finish()
    }

    /// Decodes the module except for its metadata and function bodies, which the result decodes on demand.
    ///
    /// # Errors
    /// Fails if that part of the bitcode is malformed, or has records that irgraft does not support.
    pub fn read_lazily(&self) -> Result<LazyModule<'a>, ReadError> {
        let tables = module::read(self.stream.clone(), self.span, self.string_table, &self.producer)
            .map_err(|error| self.producer.explain(error.offset_by(self.offset)))?;
        Ok(LazyModule::new(tables, self.producer.clone(), self.offset))
    }
}

/// Reads the only module in `bytes`, which are bitcode with or without Apple's wrapper header.
///
/// # Errors
/// Fails if the bitcode is malformed, contains several modules, or has records that irgraft does not support.
pub fn read(bytes: &[u8]) -> Result<Parsed, ReadError> {
    match <[_; 1]>::try_from(find_modules(bytes)?) {
        Ok([module]) => module.read(),
        Err(modules) => {
            Err(malformed!("the file contains {} modules, expected one; merge them with `irgraft link`", modules.len()))
        }
    }
}

/// Locates every module in `bytes`, in order. There is at least one.
///
/// A buffer has several modules if it is a split LTO unit, or if it is a concatenation of bitcode files, as is the
/// `.llvmbc` section of a linked program. Padding between the files is skipped.
///
/// # Errors
/// Fails if `bytes` are not bitcode, or if a top-level block is malformed or truncated.
pub fn find_modules(bytes: &[u8]) -> Result<Vec<EncodedModule<'_>>, ReadError> {
    let (len, limit) = (bytes.len() as u64, limits::MAX_FILE_BYTES);
    ensure!(len <= limit, "the file has {len} bytes, more than the limit of {limit}");
    let (mut modules, mut start) = (Vec::new(), 0);
    loop {
        let (bitcode, header_len) = unwrap(&bytes[start..]).map_err(|error| error.offset_by(start))?;
        let (offset, mut producer) = (start + header_len, Producer::default());
        let len = scan_file(bitcode, offset, &mut producer, &mut modules)
            .map_err(|error| producer.explain(error.offset_by(offset)))?;
        match skip_padding(bytes, offset + len) {
            Some(next) if is_bitcode(&bytes[next..]) => start = next,
            _ => return Ok(modules),
        }
    }
}

/// Returns the offset of the first byte from `offset` on that is not padding of an archive or a section.
fn skip_padding(bytes: &[u8], offset: usize) -> Option<usize> {
    bytes[offset..].iter().position(|&byte| byte != 0 && byte != b'\n').map(|len| offset + len)
}

/// Appends the modules of the bitcode file at the start of `bytes` to `modules`, and returns the file's length.
fn scan_file<'a>(
    bytes: &'a [u8],
    offset: usize,
    producer: &mut Producer,
    modules: &mut Vec<EncodedModule<'a>>,
) -> Result<usize> {
    if !bytes.starts_with(&MAGIC) {
        return Err(malformed!("this is not LLVM bitcode, which starts with the bytes 42 43 C0 DE").at(0, None));
    }
    let (mut stream, mut position) = (Stream::new(bytes), MAGIC.len());
    let (first_module, mut first_without_table) = (modules.len(), modules.len());
    while skip_padding(bytes, position).is_some_and(|next| !is_bitcode(&bytes[next..])) {
        let span = stream.top_level(position).map_err(|error| error.at(8 * position, None))?;
        match span.id {
            block::INFO => stream.read_block_info(span)?,
            block::IDENTIFICATION => read_identification(&stream, span, producer)?,
            block::MODULE => {
                // A top-level block info applies only to the module that follows it.
                let stream = std::mem::replace(&mut stream, Stream::new(bytes));
                modules.push(EncodedModule { stream, span, string_table: None, producer: producer.clone(), offset });
            }
            // A string table applies to the preceding modules that do not have one yet.
            block::STRING_TABLE => stream.read_records(span, &mut Record::default(), |record| {
                modules[first_without_table..].iter_mut().for_each(|module| module.string_table = Some(record.blob));
                first_without_table = modules.len();
                Ok(())
            })?,
            _ => {}
        }
        position = span.end / 8;
    }
    if modules.len() == first_module {
        return Err(malformed!("the file is truncated before its module block").at(8 * position, None));
    }
    Ok(position)
}

fn read_identification(stream: &Stream<'_>, span: Span, producer: &mut Producer) -> Result<()> {
    stream.read_records(span, &mut Record::default(), |record| {
        match (record.code, record.fields().optional()) {
            (identification::PRODUCER, _) => *producer = Producer::new(record.text(0)),
            (identification::EPOCH, epoch @ 1..) => return Err(unsupported!("unknown bitcode epoch {epoch}")),
            _ => {}
        }
        Ok(())
    })
}
