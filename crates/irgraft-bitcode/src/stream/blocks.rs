//! Reads blocks, abbreviation definitions and records.

use irgraft_ir::limits::MAX_ABBREVIATION_OPERANDS;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::*;
use crate::ReadError;
use crate::codes::{block, constant};
use crate::error::Result;

/// An abbreviation as a file defines it.
#[derive(Clone)]
pub(crate) struct Layout {
    code: Operand,
    operands: Box<[Operand]>,
    tail: Tail,
}

#[derive(Clone, Copy, PartialEq)]
enum Tail {
    None,
    Array(Operand),
    /// An array that is known to contain characters.
    Text(Operand),
    Blob,
    /// An error only if a record uses it: Zig defines a malformed abbreviation that it never uses.
    Malformed,
}

/// The bit range of a block's contents. The block can be opened at any time and on any thread.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub id: u64,
    width: u32,
    pub start: usize,
    pub end: usize,
    /// The maximum count of abbreviations that the block inherits from the block info.
    inherits: usize,
}

impl Span {
    /// Returns an upper bound on the count of records in the block.
    pub fn max_record_count(self) -> usize {
        (self.end - self.start) / self.width as usize
    }

    /// Locates `error` at the start of the block.
    pub fn locate(self, error: ReadError) -> ReadError {
        error.at(self.start, Some(self.id))
    }
}

pub(crate) enum Entry {
    Record,
    /// A nested block, which has been skipped.
    Block(Span),
}

/// A whole file, with the abbreviations that its blocks inherit.
#[derive(Clone)]
pub(crate) struct Stream<'a> {
    bytes: &'a [u8],
    inherited: FxHashMap<u64, Vec<Layout>>,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, inherited: FxHashMap::default() }
    }

    /// Reads the header of the top-level block at byte `offset`.
    pub fn top_level(&self, offset: usize) -> Result<Span> {
        let mut bits = Bits::new(self.bytes, 8 * offset);
        ensure!(bits.fixed(TOP_LEVEL_WIDTH) == ENTER_BLOCK, "expected the start of a block");
        let span = read_span(&mut bits)?;
        if span.end > 8 * self.bytes.len() {
            let missing = span.end / 8 - self.bytes.len();
            return Err(malformed!("the file is truncated: the last {missing} bytes of the block are missing")
                .at(8 * self.bytes.len(), Some(span.id)));
        }
        Ok(span)
    }

    fn inherited(&self, span: Span) -> &[Layout] {
        self.inherited.get(&span.id).map_or(&[], |layouts| &layouts[..layouts.len().min(span.inherits)])
    }

    /// Returns a span that opens the same block later, without the abbreviations that are defined in the meantime.
    pub fn defer(&self, span: Span) -> Span {
        Span { inherits: self.inherited(span).len(), ..span }
    }

    pub fn open(&self, span: Span) -> Block<'a, '_> {
        self.resume(span, span.start, self.inherited(span))
    }

    /// Opens a block at the entry at bit `position`, where the `inherited` abbreviations are defined.
    pub fn resume<'l>(&self, span: Span, position: usize, inherited: &'l [Layout]) -> Block<'a, 'l> {
        Block { bits: Bits::new(self.bytes, position), span, entry: position, inherited, own: Vec::new() }
    }

    /// Calls `each` on every record of a block, and locates its errors. Nested blocks are skipped.
    #[inline]
    pub fn read_records(
        &self,
        span: Span,
        record: &mut Record<'a>,
        mut each: impl FnMut(&mut Record<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut block = self.open(span);
        while block.next_record(record)? {
            each(record).map_err(|error| block.locate(error))?;
        }
        Ok(())
    }

    /// Reads the abbreviations that a block info block defines for other blocks.
    pub fn read_block_info(&mut self, span: Span) -> Result<()> {
        let (mut block, mut record, mut target) = (self.resume(span, span.start, &[]), Record::default(), None);
        let mut step = |block: &mut Block<'a, '_>| {
            block.entry = block.bits.position;
            match block.bits.fixed(span.width) {
                END_BLOCK => return Ok(false),
                DEFINE_ABBREVIATION => {
                    let target =
                        target.ok_or_else(|| malformed!("an abbreviation precedes the first `SETBID` record"))?;
                    self.inherited.entry(target).or_default().push(read_layout(&mut block.bits, target)?);
                }
                UNABBREVIATED => {
                    block.read_record(UNABBREVIATED, &mut record)?;
                    if record.code == block::SELECT {
                        target = Some(record.fields().next()?);
                    }
                }
                _ => return Err(malformed!("an entry is neither a record nor an abbreviation")),
            }
            block.check_position().map(|()| true)
        };
        while step(&mut block).map_err(|error| block.locate(error))? {}
        Ok(())
    }
}

/// A block that is being read.
pub(crate) struct Block<'a, 'l> {
    bits: Bits<'a>,
    span: Span,
    /// The bit offset of the most recent entry.
    pub entry: usize,
    inherited: &'l [Layout],
    own: Vec<Layout>,
}

impl<'a> Block<'a, '_> {
    /// Locates `error` at the most recent entry.
    #[cold]
    pub fn locate(&self, error: ReadError) -> ReadError {
        error.at(self.entry, Some(self.span.id))
    }

    pub fn position(&self) -> usize {
        self.bits.position
    }

    /// Moves to bit `position`, clamped to the end of the block.
    pub fn jump(&mut self, position: usize) {
        self.bits.position = position.min(self.span.end);
    }

    /// Returns every abbreviation that has been defined so far.
    pub fn layouts(&self) -> Vec<Layout> {
        [self.inherited, &self.own].concat()
    }

    /// Reads the next record or skips the next nested block. Returns `None` at the end of this block.
    #[inline(always)]
    pub fn next(&mut self, record: &mut Record<'a>) -> Result<Option<Entry>> {
        loop {
            self.entry = self.bits.position;
            let id = self.bits.fixed(self.span.width);
            let entry = match id {
                UNABBREVIATED.. => self.read_record(id, record).map(|()| Some(Entry::Record)),
                END_BLOCK => self.end().map(|()| None),
                ENTER_BLOCK => self.skip_block().map(|span| Some(Entry::Block(span))),
                DEFINE_ABBREVIATION => match self.define() {
                    Ok(()) => continue,
                    Err(error) => Err(error),
                },
            };
            return entry.map_err(|error| self.locate(error));
        }
    }

    /// Reads the next record, skipping nested blocks. Returns `false` at the end of this block.
    #[inline(never)]
    pub fn next_record(&mut self, record: &mut Record<'a>) -> Result<bool> {
        loop {
            match self.next(record)? {
                Some(Entry::Block(_)) => {}
                entry => return Ok(entry.is_some()),
            }
        }
    }

    #[inline]
    fn check_position(&self) -> Result<()> {
        ensure!(self.bits.position <= self.span.end, "an entry runs past the end of its block");
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        self.bits.align();
        ensure!(
            self.bits.position == self.span.end,
            "the block ends at bit {}, but its header gives bit {}",
            self.bits.position,
            self.span.end
        );
        Ok(())
    }

    fn skip_block(&mut self) -> Result<Span> {
        let span = read_span(&mut self.bits)?;
        self.bits.position = span.end;
        self.check_position().map(|()| span)
    }

    fn define(&mut self) -> Result<()> {
        self.own.push(read_layout(&mut self.bits, self.span.id)?);
        self.check_position()
    }

    /// Reads the length of an array whose elements take at least `width` bits.
    #[inline(always)]
    fn length(&self, bits: &mut Bits<'_>, width: u32) -> Result<usize> {
        let len = bits.vbr(6);
        let fits = len.saturating_mul(width.into()) <= self.span.end.saturating_sub(bits.position) as u64;
        ensure!(fits, "a record of {len} elements is longer than the rest of its block");
        Ok(len as usize)
    }

    #[inline(always)]
    fn read_record(&mut self, id: u64, record: &mut Record<'a>) -> Result<()> {
        let mut bits = self.bits;
        record.words.clear();
        record.text.clear();
        let tail = match id.checked_sub(FIRST_ABBREVIATION) {
            None => {
                record.code = bits.vbr(6);
                Tail::Array(Operand::Vbr(6))
            }
            Some(index) => {
                let index = index as usize;
                let layout = self.inherited.get(index).or_else(|| self.own.get(index - self.inherited.len()));
                let layout = layout.ok_or_else(|| malformed!("abbreviation {id} has not been defined"))?;
                record.code = bits.operand(layout.code);
                for &operand in &layout.operands {
                    record.words.push(bits.operand(operand));
                }
                layout.tail
            }
        };
        // Plain loops, since with a closure the position would live in memory.
        match tail {
            Tail::None => {}
            Tail::Malformed => return Err(malformed!("abbreviation {id} is malformed")),
            Tail::Array(Operand::Vbr(6)) => {
                for _ in 0..self.length(&mut bits, 6)? {
                    record.words.push(bits.vbr(6));
                }
            }
            Tail::Array(element) => {
                for _ in 0..self.length(&mut bits, element.min_width())? {
                    record.words.push(bits.operand(element));
                }
            }
            Tail::Text(element) => {
                record.text.resize(self.length(&mut bits, element.min_width())?, 0);
                for byte in &mut record.text {
                    *byte = bits.operand(element) as u8;
                }
            }
            Tail::Blob => {
                let len = self.length(&mut bits, 8)?;
                bits.align();
                record.blob = bits.bytes.get(bits.position / 8..).and_then(|rest| rest.get(..len)).unwrap_or_default();
                bits.position += 8 * len;
                bits.align();
            }
        }
        self.bits.position = bits.position;
        self.check_position()
    }
}

impl Operand {
    fn min_width(self) -> u32 {
        match self {
            Self::Literal(_) => 0,
            Self::Fixed(width) | Self::Vbr(width) => width,
            Self::Char6 => 6,
        }
    }
}

fn read_span(bits: &mut Bits<'_>) -> Result<Span> {
    let (id, width) = (bits.vbr(8), bits.vbr(4));
    bits.align();
    let words = bits.fixed(32) as usize;
    ensure!(bits.position <= 8 * bits.bytes.len(), "the file is truncated in the header of a block");
    ensure!((2..=32).contains(&width), "abbreviation id width {width} is not in the range 2 to 32");
    Ok(Span { id, width: width as u32, start: bits.position, end: bits.position + 32 * words, inherits: usize::MAX })
}

/// Reads one operand of an abbreviation definition. The inner `Err` is the encoding of an array or a blob.
#[inline(always)]
fn read_operand(bits: &mut Bits<'_>) -> Result<Result<Operand, u64>> {
    if bits.fixed(1) == 1 {
        return Ok(Ok(Operand::Literal(bits.vbr(8))));
    }
    Ok(match bits.fixed(3) {
        kind @ (FIXED | VBR) => Ok(match (kind, bits.vbr(5)) {
            (_, 0) => Operand::Literal(0),
            (FIXED, width @ 1..=32) => Operand::Fixed(width as u32),
            (VBR, width @ 2..=32) => Operand::Vbr(width as u32),
            (_, width) => return Err(malformed!("an abbreviation has an operand {width} bits wide")),
        }),
        CHAR6 => Ok(Operand::Char6),
        kind => Err(kind),
    })
}

fn read_layout(bits: &mut Bits<'_>, block: u64) -> Result<Layout> {
    let count = bits.vbr(5);
    ensure!(
        count <= MAX_ABBREVIATION_OPERANDS,
        "an abbreviation has {count} operands, and the limit is {MAX_ABBREVIATION_OPERANDS}"
    );
    // A function's metadata block repeats its definitions, so this is frequent.
    let (mut operands, mut rest) = (SmallVec::<Operand, 24>::new(), SmallVec::<_, 2>::new());
    for _ in 0..count {
        match read_operand(bits)? {
            Ok(operand) if rest.is_empty() => operands.push(operand),
            part => rest.push(part),
        }
    }
    let (&code, operands) = operands.split_first().ok_or_else(|| malformed!("an abbreviation has no code"))?;
    let mut tail = match rest[..] {
        [] => Tail::None,
        [Err(BLOB)] => Tail::Blob,
        [Err(ARRAY), Ok(element)] if element.min_width() > 0 => Tail::Array(element),
        _ => Tail::Malformed,
    };
    let contains_text = matches!(
        (block, code, operands.len()),
        (block::NAMES, _, 1..) | (block::CONSTANTS, Operand::Literal(constant::STRING | constant::C_STRING), 0)
    );
    if let (Tail::Array(element), true) = (tail, contains_text) {
        tail = Tail::Text(element);
    }
    Ok(Layout { code, operands: operands.into(), tail })
}
