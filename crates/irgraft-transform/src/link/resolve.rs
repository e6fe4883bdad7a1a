//! Symbol resolution: which input supplies each comdat and each symbol, and the properties of the merged symbol.

use irgraft_ir::{Comdat, ComdatKind, Context, GlobalData, Linkage, StringId, UnnamedAddr, Visibility};

use super::error::{Diagnostics, LinkError};
use super::symbols::{InputSymbols, Symbol};

/// The precedence of a symbol. The first of the highest strength prevails.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Declaration,
    AvailableExternally,
    /// A definition in a discarded comdat. It prevails only if the selected comdat lacks the symbol.
    Discarded,
    LinkOnce,
    Weak,
    Common,
    Strong,
}

/// The outcome for one symbol name.
pub(super) struct Resolution {
    /// The position of the input that supplies the global.
    pub owner: usize,
    /// The owner's symbol, with the properties that all inputs contribute to.
    pub symbol: Symbol,
    strength: Strength,
    /// Whether some input has a definition that must be emitted even if nothing references it.
    is_retained: bool,
}

#[derive(Clone, Copy)]
pub(super) struct ComdatResolution {
    pub owner: usize,
    pub kind: ComdatKind,
    size: u64,
}

/// The resolved symbols and comdats. Both are found by the index of a name of the output.
pub(super) struct SymbolTable {
    /// In the order of first appearance.
    pub resolutions: Vec<Resolution>,
    indices: Vec<Option<u32>>,
    comdats: Vec<Option<ComdatResolution>>,
}

impl SymbolTable {
    /// Resolves the symbols of `inputs`, whose names are interned in `output`.
    pub fn resolve(inputs: &[InputSymbols], output: &Context, diagnostics: &mut Diagnostics<'_>) -> Self {
        let name_count = output.string_count();
        let mut table =
            Self { resolutions: Vec::new(), indices: vec![None; name_count], comdats: vec![None; name_count] };
        for (position, input) in inputs.iter().enumerate() {
            input
                .comdats
                .iter()
                .for_each(|&(comdat, size)| table.add_comdat(position, comdat, size, output, diagnostics));
        }
        for (position, input) in inputs.iter().enumerate() {
            for &symbol in &input.symbols {
                let comdat = symbol.comdat.map(|index| input.comdats[index as usize].0.name);
                let is_discarded = comdat.is_some_and(|name| table.is_comdat_discarded(name, position));
                table.add_symbol(Resolution::new(position, symbol, is_discarded), output, diagnostics);
            }
        }
        table
    }

    /// Returns the index in [`resolutions`](Self::resolutions) of the symbol `name`.
    pub fn find_symbol(&self, name: StringId) -> Option<usize> {
        self.indices.get(name.index())?.map(|index| index as usize)
    }

    /// Returns the ascending global indices of the definitions in `input`, which is at `position`, that do not prevail.
    pub fn list_overridden(&self, input: &InputSymbols, position: usize) -> Box<[u32]> {
        let is_overridden = |symbol: &&Symbol| {
            symbol.is_definition
                && self.find_symbol(symbol.name).is_some_and(|index| self.resolutions[index].owner != position)
        };
        let mut indices = Box::from_iter(input.symbols.iter().filter(is_overridden).map(|symbol| symbol.global_index));
        indices.sort_unstable();
        indices
    }

    /// Returns the outcome for the comdat `name`.
    pub fn find_comdat(&self, name: StringId) -> Option<ComdatResolution> {
        *self.comdats.get(name.index())?
    }

    /// Returns whether another input's copy of the comdat `name` replaces that of the input at `position`.
    pub fn is_comdat_discarded(&self, name: StringId, position: usize) -> bool {
        self.find_comdat(name)
            .is_some_and(|comdat| comdat.owner != position && comdat.kind != ComdatKind::NoDeduplicate)
    }

    fn add_comdat(
        &mut self,
        owner: usize,
        comdat: Comdat,
        size: u64,
        output: &Context,
        diagnostics: &mut Diagnostics<'_>,
    ) {
        use ComdatKind::{Any, Largest, SameSize};
        let Comdat { name, kind } = comdat;
        let selected = self.comdats[name.index()].get_or_insert(ComdatResolution { owner, kind, size });
        let (comdat, inputs) = (|| output.text(name).to_owned(), || diagnostics.name_pair(selected.owner, owner));
        let error = match (selected.kind, kind) {
            (Largest, Any | Largest) | (Any, Largest) => {
                selected.kind = Largest;
                if size > selected.size {
                    (selected.owner, selected.size) = (owner, size);
                }
                return;
            }
            (SameSize, SameSize) if size != selected.size => {
                LinkError::ComdatContentsMismatch { comdat: comdat(), kind, inputs: inputs() }
            }
            (first, _) if first != kind => {
                LinkError::ComdatKindMismatch { comdat: comdat(), kinds: [first, kind], inputs: inputs() }
            }
            _ => return,
        };
        diagnostics.errors.push(error);
    }

    fn add_symbol(&mut self, new: Resolution, output: &Context, diagnostics: &mut Diagnostics<'_>) {
        let name = new.symbol.name;
        let Some(index) = self.find_symbol(name) else {
            self.indices[name.index()] = Some(self.resolutions.len() as u32);
            return self.resolutions.push(new);
        };
        let old = &mut self.resolutions[index];
        let mismatch = |property, has_property: fn(&Symbol) -> bool| {
            let (with, without) = match (has_property(&old.symbol), has_property(&new.symbol)) {
                (true, false) => (old.owner, new.owner),
                (false, true) => (new.owner, old.owner),
                _ => return None,
            };
            let inputs = diagnostics.name_pair(with, without);
            Some(LinkError::SymbolMismatch { symbol: output.text(name).to_owned(), property, inputs })
        };
        let duplicate = || {
            let is_duplicate = old.strength == Strength::Strong && new.strength == Strength::Strong;
            (is_duplicate && new.symbol.linkage != Linkage::Appending).then(|| LinkError::DuplicateDefinition {
                symbol: output.text(name).to_owned(),
                inputs: diagnostics.name_pair(old.owner, new.owner),
            })
        };
        let are_definitions = old.symbol.is_definition && new.symbol.is_definition;
        let error = are_definitions
            .then(|| mismatch("an appending global", |symbol| symbol.linkage == Linkage::Appending))
            .flatten()
            .or_else(duplicate)
            .or_else(|| mismatch("thread-local", |symbol| symbol.is_thread_local));
        match error {
            Some(error) => diagnostics.errors.push(error),
            None => old.merge(new),
        }
    }
}

impl Resolution {
    fn new(owner: usize, symbol: Symbol, is_discarded: bool) -> Self {
        let strength = match symbol.linkage {
            _ if !symbol.is_definition => Strength::Declaration,
            Linkage::AvailableExternally => Strength::AvailableExternally,
            Linkage::LinkOnce | Linkage::LinkOnceOdr => Strength::LinkOnce,
            Linkage::Weak | Linkage::WeakOdr => Strength::Weak,
            Linkage::Common => Strength::Common,
            _ => Strength::Strong,
        };
        let is_retained = strength >= Strength::Weak;
        Self {
            owner,
            symbol,
            strength: if is_discarded { strength.min(Strength::Discarded) } else { strength },
            is_retained,
        }
    }

    fn merge(&mut self, mut other: Self) {
        let is_larger_common = other.strength == Strength::Common && other.symbol.size > self.symbol.size;
        if other.strength > self.strength || other.strength == self.strength && is_larger_common {
            std::mem::swap(self, &mut other);
        }
        self.is_retained |= other.is_retained;
        let (symbol, other) = (&mut self.symbol, other.symbol);
        symbol.visibility = match (symbol.visibility, other.visibility) {
            (Visibility::Default, visibility) | (_, visibility @ Visibility::Hidden) => visibility,
            (visibility, _) => visibility,
        };
        symbol.unnamed_addr = symbol.unnamed_addr.zip(other.unnamed_addr).map(|pair| match pair {
            (UnnamedAddr::Global, UnnamedAddr::Global) => UnnamedAddr::Global,
            _ => UnnamedAddr::Local,
        });
        match symbol.linkage {
            Linkage::Common if other.linkage == Linkage::Common => symbol.align = symbol.align.max(other.align),
            Linkage::Appending => symbol.size = symbol.size.saturating_add(other.size),
            Linkage::ExternWeak => symbol.linkage = other.linkage,
            _ => {}
        }
        if !symbol.is_definition {
            symbol.is_constant &= other.is_constant;
            symbol.is_dso_local &= other.is_dso_local;
        }
    }

    /// Updates `data`, a copy of the owner's global, with the properties that the other inputs contribute.
    pub fn apply(&self, data: &mut GlobalData) {
        let Symbol { linkage, visibility, unnamed_addr, align, is_dso_local, is_constant, .. } = self.symbol;
        (data.visibility, data.unnamed_addr, data.align, data.dso_local) =
            (visibility, unnamed_addr, align, is_dso_local);
        data.linkage = match (self.strength, linkage.is_odr()) {
            (Strength::Discarded, true) => Linkage::LinkOnceOdr,
            (Strength::Discarded, false) => Linkage::LinkOnce,
            (Strength::LinkOnce, _) if self.is_retained => retained_linkage(linkage),
            _ => linkage,
        };
        if visibility != Visibility::Default {
            data.dll_storage =
                data.dll_storage.filter(|_| visibility == Visibility::Protected && self.symbol.is_definition);
        }
        if let Some(variable) = data.as_variable_mut() {
            variable.constant = is_constant;
        }
    }
}

/// Returns the linkage that resolves as `linkage` does, but whose definition is kept even if it is unreferenced.
pub(super) fn retained_linkage(linkage: Linkage) -> Linkage {
    match linkage {
        Linkage::LinkOnce => Linkage::Weak,
        Linkage::LinkOnceOdr => Linkage::WeakOdr,
        _ => linkage,
    }
}
