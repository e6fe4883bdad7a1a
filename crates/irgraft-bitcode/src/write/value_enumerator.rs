//! Assigns the module-level ids of types, attributes, values and metadata.

use std::ops::Deref;

use irgraft_ir::parallel;
use irgraft_ir::{
    AttrList, Attribute, Const, ConstKind, Global, GlobalKind, LlvmVersion, Module, Node, StringId, Type, VariableData,
};
use rustc_hash::FxHashMap;

use super::Result;
use super::constant_ids::{ConstantIds, collect};
use super::function_scan::{FunctionScan, ScannedBatch, scan_functions};
use super::metadata_enumerator::{Item, MetadataOwners, SharedMetadata};
use super::type_ids::TypeIds;
use super::uses::{Numbering, Uses};
use crate::codes::function::FIXED_SCOPES;
use crate::node_layout::Layouts;

/// The minimum instruction count of a batch of functions.
const MIN_BATCH_INSTS: usize = 2000;
const NO_ID: u32 = u32::MAX;

pub(super) struct ValueEnumerator<'m> {
    module: &'m Module,
    pub version: LlvmVersion,
    pub layouts: &'static Layouts,
    pub uses: Uses,
    pub types: TypeIds,
    /// In the order of their ids.
    pub globals: Vec<Global>,
    global_ids: Vec<u32>,
    pub constants: ConstantIds,
    pub owners: MetadataOwners<'m>,
    pub metadata: SharedMetadata,
    /// Maps each `blockaddress` to the position of its block in the function.
    pub block_numbers: FxHashMap<Const, u64>,
    /// For each function, the others that use the addresses of its blocks.
    pub block_address_users: FxHashMap<Global, Vec<Global>>,
}

impl Deref for ValueEnumerator<'_> {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        self.module
    }
}

impl<'m> ValueEnumerator<'m> {
    /// Enumerates `module`, and returns the result with the scanned function bodies in batches.
    pub fn new(module: &'m Module) -> (Self, Vec<ScannedBatch<'m>>) {
        let mut uses = Uses::default();
        FIXED_SCOPES.iter().for_each(|name| _ = uses.sync_scopes.add(module.intern_string(name)));
        let globals = in_id_order(module);
        let (owners, mut metadata) = (MetadataOwners::new(module), SharedMetadata::default());
        let (mut constants, scanned) = rayon::join(
            || scan_globals(module, &globals, &mut uses),
            || scan_bodies(module, &globals, &owners, &mut metadata),
        );
        scanned.iter().for_each(|(more, _)| uses.merge(more));
        metadata.constants.in_order().iter().for_each(|&constant| collect(module, constant, &mut constants, &mut uses));
        add_attribute_types(module, &mut uses);

        let mut global_ids = vec![NO_ID; module.global_count()];
        globals.iter().zip(0..).for_each(|(global, id)| global_ids[global.index()] = id);
        let (types, version) = (TypeIds::new(module, &uses.types), module.features().version);
        let mut constant_ids = ConstantIds::default();
        constant_ids.assign(module, &types, constants.in_order(), globals.len() as u32);
        let mut enumerator = Self {
            module,
            version,
            layouts: Layouts::for_version(version),
            uses,
            types,
            globals,
            global_ids,
            constants: constant_ids,
            owners,
            metadata,
            block_numbers: FxHashMap::default(),
            block_address_users: FxHashMap::default(),
        };
        let bodies: Vec<_> = scanned.into_iter().map(|(_, scans)| scans).collect();
        if module.block_addresses().next().is_some() {
            bodies.iter().flat_map(ScannedBatch::scans).for_each(|scan| enumerator.add_block_addresses(&scan));
        }
        (enumerator, bodies)
    }

    fn add_block_addresses(&mut self, scan: &FunctionScan<'_>) {
        let function = scan.function;
        if function.addressed_blocks().len() > 0 {
            let numbers: FxHashMap<_, u64> = function.blocks().zip(0..).collect();
            let numbered =
                function.addressed_blocks().filter_map(|(block, address)| Some((address, *numbers.get(&block)?)));
            self.block_numbers.extend(numbered);
        }
        for &constant in scan.constants {
            if let ConstKind::BlockAddress(address) = function.const_kind(constant) {
                let (target, _) = function.block_address_target(address);
                let users = self.block_address_users.entry(target).or_default();
                users.extend(Some(function.id()).filter(|user| *user != target && users.last() != Some(user)));
            }
        }
    }

    /// Returns the count of module-level values, which is the first value id of each function.
    pub fn value_count(&self) -> u32 {
        (self.globals.len() + self.constants.len()) as u32
    }

    #[inline]
    pub fn type_id(&self, ty: Type) -> u64 {
        self.types.id(ty)
    }

    /// Returns the id of `list` plus one, or 0 for the empty list.
    #[inline]
    pub fn attribute_id(&self, list: AttrList) -> u64 {
        self.uses.attribute_id(list)
    }

    #[inline(always)]
    pub fn metadata_id(&self, item: Item) -> u64 {
        self.metadata.id(&self.owners, item)
    }

    /// Returns the value id of a global, or of a constant in `constants`.
    #[inline(always)]
    pub fn constant_id(&self, constants: &ConstantIds, constant: Const) -> Result<u32> {
        match constant.as_global().map(|global| self.global_ids[global.index()]) {
            Some(NO_ID) => Err(erased_global()),
            Some(id) => Ok(id),
            None => Ok(constants.id(constant)),
        }
    }

    /// Appends the kind and the node of each attachment.
    #[inline]
    pub fn push_attachments(&self, words: &mut Vec<u64>, attachments: impl IntoIterator<Item = (StringId, Node)>) {
        for (kind, node) in attachments {
            words.extend([self.uses.metadata_kinds.id(kind), self.metadata_id(Item::Node(node))]);
        }
    }
}

#[cold]
fn erased_global() -> crate::WriteError {
    unencodable!("a global that has been erased is still used")
}

/// Returns the globals in id order: variables, functions, aliases, then ifuncs.
fn in_id_order(module: &Module) -> Vec<Global> {
    let mut sections: [Vec<Global>; 4] = Default::default();
    for global in module.globals() {
        let section = match module.global(global).kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Function(_) => 1,
            GlobalKind::Alias(_) => 2,
            GlobalKind::IFunc(_) => 3,
        };
        sections[section].push(global);
    }
    sections.concat()
}

/// Returns the attributes of `variable` as the function attributes of a list, which is how bitcode stores them.
pub(super) fn variable_attributes(module: &Module, variable: &VariableData) -> AttrList {
    module.attr_list(&[variable.attributes])
}

/// Adds what the records of `globals` reference to `uses`, and returns their constants.
fn scan_globals(module: &Module, globals: &[Global], uses: &mut Uses) -> Numbering<Const> {
    let mut constants = Numbering::default();
    // The types that nearly every instruction uses should have the shortest ids.
    [module.byte_pointer(), Type::I32, Type::I64, Type::I8, Type::I1].into_iter().for_each(|ty| uses.add_type(ty));
    for data in globals.iter().map(|&global| module.global(global)) {
        uses.add_type(data.value_type());
        uses.add_type(data.ty());
        data.operands().for_each(|constant| collect(module, constant, &mut constants, uses));
        match &data.kind {
            GlobalKind::Function(function) => {
                uses.add_attributes(function.attributes);
                continue;
            }
            GlobalKind::Variable(variable) => uses.add_attributes(variable_attributes(module, variable)),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {}
        }
        data.attachments.iter().for_each(|&(kind, _)| _ = uses.metadata_kinds.add(kind));
    }
    constants
}

/// Scans the function bodies, and numbers the metadata of the module-level block.
fn scan_bodies<'m>(
    module: &'m Module,
    globals: &[Global],
    owners: &MetadataOwners<'_>,
    shared: &mut SharedMetadata,
) -> Vec<(Uses, ScannedBatch<'m>)> {
    let named = module.named_metadata.iter().flat_map(|(_, nodes)| nodes);
    let bodiless = globals.iter().filter(|&&global| module.function(global).is_none());
    let attached = bodiless.flat_map(|&global| &module.global(global).attachments).map(|(_, node)| node);
    named.chain(attached).for_each(|&node| shared.add(owners, Item::Node(node)));

    let functions: Vec<_> =
        globals.iter().copied().filter(|&global| module.global(global).as_function().is_some()).collect();
    let weight = |&global: &Global| module.function(global).map_or(0, |body| body.inst_count() + 10);
    let scanned =
        parallel::map_batches(&functions, weight, MIN_BATCH_INSTS, |batch| scan_functions(module, owners, batch));
    scanned.iter().for_each(|(_, batch)| shared.add_shared(owners, &batch.items));
    shared.finish(owners);
    scanned
}

fn add_attribute_types(module: &Module, uses: &mut Uses) {
    let mut sets = Numbering::default();
    uses.attributes.iter().flat_map(|&list| module.attr_sets(list)).for_each(|&set| _ = sets.add(set));
    for attribute in sets.in_order().iter().flat_map(|&set| module.attributes(set)) {
        if let &Attribute::Type(_, ty) = attribute {
            uses.add_type(ty);
        }
    }
}
