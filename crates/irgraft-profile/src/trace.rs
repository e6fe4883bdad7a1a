//! Reads a trace file. `runtime/src/trace_file.h` in irgraft-passes writes it.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};

use bstr::{BString, ByteSlice};

use crate::Error;
use crate::events::{Decoder, Visitor, Word};

const MAGIC: &[u8] = b"IRGTRACE";
const VERSION: u32 = 1;
const HEADER_SIZE: u64 = 128;
const FLAG_FINISHED: u32 = 1;
const FLAG_STOPPED: u32 = 2;

const CHUNK_HEADER_SIZE: u64 = 16;
const CHUNK_ALIGNMENT: u64 = 64;
const CHUNK_FUNCTIONS: u32 = 1;
const CHUNK_EVENTS: u32 = 2;
const MAX_EVENT_CHUNK_SIZE: u64 = 256 << 10;

/// Returns whether `prefix`, the first bytes of a file, starts a trace.
pub fn is_trace(prefix: &[u8]) -> bool {
    prefix.starts_with(MAGIC)
}

/// A function that a trace describes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function {
    /// The mangled symbol.
    pub symbol: BString,
    /// The source file.
    pub file: BString,
    /// The source line, or 0 without debug info.
    pub line: u32,
    /// Distinguishes a local function from others with its symbol. It is empty for an external function.
    pub local_id: BString,
}

/// The process that wrote a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Process {
    /// The process id.
    pub id: u32,
    /// The name of the program, truncated to 15 bytes.
    pub name: BString,
}

/// Whether a trace contains all events of its process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Completeness {
    /// The program ran its destructors.
    Complete,
    /// The program crashed, was killed, called `_exit` or `exec`, or is still running.
    Unfinished,
    /// The program could not extend the file, and continued without recording.
    Stopped,
    /// The file is shorter than its header records.
    Truncated {
        /// The size of the file.
        actual_size: u64,
        /// The size that the header records.
        expected_size: u64,
    },
}

/// Converts ticks to nanoseconds.
#[derive(Clone, Copy)]
struct Clock {
    start_ticks: u64,
    start_nanoseconds: u64,
    /// Nanoseconds per tick, with 32 fractional bits.
    tick_length: u64,
}

impl Clock {
    #[inline]
    fn to_nanoseconds(self, ticks: u64) -> u64 {
        let elapsed = (u128::from(ticks.saturating_sub(self.start_ticks)) * u128::from(self.tick_length)) >> 32;
        self.start_nanoseconds.saturating_add(elapsed as u64)
    }
}

/// The payload of a chunk.
#[derive(Clone, Copy)]
struct Extent {
    offset: u64,
    size: u64,
}

/// The events of one thread.
struct Stream {
    thread_id: u32,
    chunks: Vec<Extent>,
}

/// An open trace file, whose chunks have been indexed.
pub struct Trace<R> {
    reader: R,
    buffer: Vec<u8>,
    file_size: u64,
    process: Process,
    completeness: Completeness,
    clock: Clock,
    /// The time of the last update of the header.
    end_ticks: u64,
    functions: Vec<Function>,
    streams: BTreeMap<u32, Stream>,
}

fn read_u32(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*bytes[offset..].first_chunk().expect("the header has this field"))
}

fn read_u64(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(*bytes[offset..].first_chunk().expect("the header has this field"))
}

/// Replaces the contents of `buffer` with `extent` of `reader`.
fn read_extent(reader: &mut (impl Read + Seek), extent: Extent, buffer: &mut Vec<u8>) -> Result<(), Error> {
    buffer.resize(extent.size as usize, 0);
    reader.seek(SeekFrom::Start(extent.offset))?;
    Ok(reader.read_exact(buffer)?)
}

fn split_words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

impl<R: Read + Seek> Trace<R> {
    /// Reads the header and the function descriptions from `reader`.
    ///
    /// # Errors
    /// Fails if `reader` does, if the file has another version, or if a header or a description is malformed.
    pub fn open(mut reader: R) -> Result<Self, Error> {
        let mut header = Vec::new();
        reader.rewind()?;
        (&mut reader).take(HEADER_SIZE).read_to_end(&mut header)?;
        if !is_trace(&header) {
            return Err(Error::malformed(0, "expected the magic number `IRGTRACE`"));
        }
        if header.len() < HEADER_SIZE as usize {
            return Err(Error::malformed(header.len() as u64, "the file is truncated within its header"));
        }
        let (version, flags, used_size) = (read_u32(&header, 8), read_u32(&header, 12), read_u64(&header, 16));
        if version != VERSION {
            return Err(Error::malformed(
                8,
                format!("the format version is {version}, but this reader supports {VERSION}"),
            ));
        }
        if used_size < HEADER_SIZE || !used_size.is_multiple_of(CHUNK_ALIGNMENT) {
            return Err(Error::malformed(16, format!("invalid file size {used_size}")));
        }
        let file_size = reader.seek(SeekFrom::End(0))?;
        let completeness = match flags {
            _ if file_size < used_size => Completeness::Truncated { actual_size: file_size, expected_size: used_size },
            _ if flags & FLAG_STOPPED != 0 => Completeness::Stopped,
            _ if flags & FLAG_FINISHED != 0 => Completeness::Complete,
            _ => Completeness::Unfinished,
        };
        let [start_ticks, start_nanoseconds, tick_length, end_ticks] = [24, 32, 40, 48].map(|at| read_u64(&header, at));
        let name = header[72..88].split_str("\0").next().unwrap_or_default().into();
        let mut trace = Self {
            reader,
            buffer: Vec::new(),
            file_size,
            process: Process { id: read_u32(&header, 64), name },
            completeness,
            clock: Clock { start_ticks, start_nanoseconds, tick_length },
            end_ticks: if file_size < used_size { 0 } else { end_ticks },
            functions: Vec::new(),
            streams: BTreeMap::new(),
        };
        trace.index_chunks(used_size)?;
        // A function's description may follow its first events, so a truncated file may lack it.
        trace.functions.push(Function { symbol: "(unknown)".into(), ..Function::default() });
        Ok(trace)
    }

    fn index_chunks(&mut self, used_size: u64) -> Result<(), Error> {
        let (mut offset, end) = (HEADER_SIZE, used_size.min(self.file_size));
        while offset + CHUNK_HEADER_SIZE <= end {
            read_extent(&mut self.reader, Extent { offset, size: CHUNK_HEADER_SIZE }, &mut self.buffer)?;
            let [kind, size, first_field, second_field] = [0, 4, 8, 12].map(|at| read_u32(&self.buffer, at));
            let size = u64::from(size);
            let max_size = if kind == CHUNK_EVENTS { MAX_EVENT_CHUNK_SIZE } else { u64::MAX };
            if size == 0 || !size.is_multiple_of(CHUNK_ALIGNMENT) || size > max_size.min(used_size - offset) {
                return Err(Error::malformed(offset + 4, format!("invalid chunk size {size}")));
            }
            let payload =
                Extent { offset: offset + CHUNK_HEADER_SIZE, size: size.min(end - offset) - CHUNK_HEADER_SIZE };
            match kind {
                CHUNK_FUNCTIONS => self.read_functions(payload, first_field, second_field, offset + size > end)?,
                CHUNK_EVENTS => {
                    let stream = Stream { thread_id: second_field, chunks: Vec::new() };
                    self.streams.entry(first_field).or_insert(stream).chunks.push(payload);
                }
                _ => return Err(Error::malformed(offset, format!("unknown chunk kind {kind}"))),
            }
            offset += size;
        }
        Ok(())
    }

    /// Reads the descriptions of `count` functions from `payload`, whose ids start at `first_id`.
    fn read_functions(&mut self, payload: Extent, first_id: u32, count: u32, is_truncated: bool) -> Result<(), Error> {
        if first_id as usize != self.functions.len() {
            let reason = format!("expected function id {}, found {first_id}", self.functions.len());
            return Err(Error::malformed(payload.offset - 8, reason));
        }
        read_extent(&mut self.reader, payload, &mut self.buffer)?;
        let mut strings = self.buffer.split_inclusive(|&byte| byte == 0).map_while(|text| text.strip_suffix(b"\0"));
        let mut offset = payload.offset;
        for _ in 0..count {
            let fields = std::array::from_fn(|_| strings.next());
            let [Some(symbol), Some(file), Some(line_text), Some(local_id)] = fields else {
                return if is_truncated {
                    Ok(())
                } else {
                    Err(Error::malformed(offset, "expected a function description"))
                };
            };
            let line = line_text.to_str().ok().and_then(|text| text.parse().ok());
            let line = line.ok_or_else(|| Error::malformed(offset, "the line of this function is not a number"))?;
            self.functions.push(Function { symbol: symbol.into(), file: file.into(), line, local_id: local_id.into() });
            offset += fields.iter().flatten().map(|field| field.len() as u64 + 1).sum::<u64>();
        }
        Ok(())
    }

    /// Returns the time at which the functions that have no exit event are taken to end.
    fn find_end_time(&mut self) -> Result<u64, Error> {
        let mut end_ticks = self.end_ticks;
        // Each chunk starts with the full time, but a truncated one may have no event.
        for &extent in self.streams.values().flat_map(|stream| stream.chunks.iter().rev().take(2)) {
            read_extent(&mut self.reader, extent, &mut self.buffer)?;
            let mut decoder = Decoder::default();
            split_words(&self.buffer).for_each(|word| _ = decoder.decode(word));
            end_ticks = end_ticks.max(decoder.ticks);
        }
        Ok(self.clock.to_nanoseconds(end_ticks))
    }

    /// Passes every event to `visitor`, and the number of bytes of each chunk that has been read to `on_progress`.
    ///
    /// A function without an exit event, such as a caller of `exit`, ends when the trace does.
    ///
    /// # Errors
    /// Fails if the reader does, or if an event is malformed.
    pub fn replay(&mut self, visitor: &mut impl Visitor, mut on_progress: impl FnMut(u64)) -> Result<(), Error> {
        let (end_time, clock, unknown_function) = (self.find_end_time()?, self.clock, self.functions.len() - 1);
        let is_truncated = matches!(self.completeness, Completeness::Truncated { .. });
        for stream in self.streams.values() {
            visitor.start_thread(stream.thread_id);
            let (mut decoder, mut depth, mut time) = (Decoder::default(), 0_u64, 0);
            for &extent in &stream.chunks {
                read_extent(&mut self.reader, extent, &mut self.buffer)?;
                for (index, word) in split_words(&self.buffer).enumerate() {
                    let error = |reason: String| Error::malformed(extent.offset + 4 * index as u64, reason);
                    let event = decoder.decode(word);
                    let event_time = time.max(clock.to_nanoseconds(decoder.ticks));
                    match event {
                        Word::Enter { function_id } => {
                            // A program that is still running may have added descriptions since the file was opened.
                            if function_id >= unknown_function as u64
                                && !is_truncated
                                && self.reader.seek(SeekFrom::End(0))? == self.file_size
                            {
                                return Err(error(format!("function id {function_id} has no description")));
                            }
                            visitor.enter(function_id.min(unknown_function as u64) as usize, event_time);
                            depth += 1;
                        }
                        Word::Exit if depth > 0 => {
                            visitor.exit(event_time);
                            depth -= 1;
                        }
                        Word::Unwind { depth: new_depth } => {
                            (new_depth..depth).for_each(|_| visitor.exit(event_time));
                            depth = depth.min(new_depth);
                        }
                        Word::NoEvent => continue,
                        Word::Exit => return Err(error("an exit event has no matching entry".into())),
                        Word::Invalid => return Err(error(format!("invalid event word {word:#010x}"))),
                    }
                    time = event_time;
                }
                on_progress(extent.size);
            }
            (0..depth).for_each(|_| visitor.exit(time.max(end_time)));
        }
        Ok(())
    }
}

impl<R> Trace<R> {
    /// Returns the functions that events refer to by index. The last represents those without a description.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// Returns the process that wrote the trace.
    pub fn process(&self) -> &Process {
        &self.process
    }

    /// Returns whether the trace contains all events of its process.
    pub fn completeness(&self) -> Completeness {
        self.completeness
    }
}
