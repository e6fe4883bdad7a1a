//! Building the call of the hook at each site.

use std::hash::BuildHasher;

use irgraft_ir::{Builder, Callee, Const, EditError, Editor, Global, Inst, Module, Opcode, StringId, Type, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::accesses::{Direction, Extent, MemoryAccess};
use super::addresses::{AddressRules, AddressSlots};
use super::arguments::{Argument, parameter_types};
use super::lanes::build_size_of;
use super::sites::{CONTEXT_MARKER, Event, Plan, Site};
use super::values::{build_accessed_value, build_bits};
use crate::demangle;
use crate::instrument::{self, Targets};

/// The module-wide data from which hook arguments are built.
pub(super) struct HookCalls<'a> {
    arguments: &'a [Argument],
    plans: &'a [Plan],
    /// The symbol of each target, if an argument needs it.
    names: Vec<Vec<u8>>,
    /// The id of the first site of each target.
    first_ids: Vec<u64>,
    file_names: FxHashMap<StringId, Const>,
    callee_names: FxHashMap<Global, Const>,
    context_marker: Option<Callee>,
    address_rules: AddressRules,
}

/// The values that differ between the sites of a function.
#[derive(Default)]
struct SiteValues {
    address: Option<Value>,
    extent: Option<Extent>,
    value: Option<Value>,
}

impl<'a> HookCalls<'a> {
    /// Adds the strings and declarations that `arguments` need at the sites of `plans`, one for each of `targets`.
    pub fn new(
        module: &mut Module,
        arguments: &'a [Argument],
        targets: &Targets,
        plans: &'a [Plan],
    ) -> Result<Self, EditError> {
        let uses = |argument| arguments.contains(&argument);
        let names = match uses(Argument::Name) || uses(Argument::Demangled) || uses(Argument::Id) {
            true => targets.map(module, |function| targets.name(function).into_owned()),
            false => Vec::new(),
        };
        // The high half distinguishes this module's sites from those of the program's other modules.
        let first_id = FxBuildHasher.hash_one((instrument::module_file(module), &names)) << 32;
        let first_ids =
            plans.iter().scan(first_id, |id, plan| Some(std::mem::replace(id, *id + plan.sites.len() as u64)));

        let (mut file_names, mut callee_names) = (FxHashMap::default(), FxHashMap::default());
        for (&id, plan) in targets.ids().iter().zip(plans).filter(|_| uses(Argument::File) || uses(Argument::Callee)) {
            for site in &plan.sites {
                if uses(Argument::File) {
                    file_names.entry(site.file).or_insert_with(|| {
                        let file_name = module.text(site.file).to_owned();
                        module.c_string(file_name)
                    });
                }
                if let Event::Call(inst) = site.event
                    && uses(Argument::Callee)
                    && let Some(callee) = module.function(id).and_then(|function| function.as_call(inst)?.target)
                {
                    callee_names.entry(callee).or_insert_with(|| {
                        let symbol = module.global_name(callee).to_vec();
                        module.c_string(symbol.strip_prefix(b"\x01").unwrap_or(&symbol))
                    });
                }
            }
        }
        let marker_type = module.function_type(module.byte_pointer(), &[]);
        let passes_addresses = uses(Argument::Function) || arguments.iter().any(|argument| argument.exposes_pointers());
        Ok(Self {
            arguments,
            plans,
            names,
            first_ids: first_ids.collect(),
            file_names,
            callee_names,
            context_marker: uses(Argument::Context)
                .then(|| module.declare_function(CONTEXT_MARKER, marker_type))
                .transpose()?,
            address_rules: if passes_addresses { AddressRules::from_module(module) } else { AddressRules::default() },
        })
    }

    fn uses(&self, argument: Argument) -> bool {
        self.arguments.contains(&argument)
    }

    /// Inserts a call of `hook` at each site of `function`, which is the target at `target_index`.
    pub fn insert(&self, function: &mut Editor<'_>, target_index: usize, hook: Callee) -> Result<(), EditError> {
        let plan = &self.plans[target_index];
        if plan.sites.is_empty() {
            return Ok(());
        }
        let accessed = plan.sites.iter().filter_map(|site| match site.event {
            Event::Access(_, access) if self.uses(Argument::Address) => Some(access.address),
            _ => None,
        });
        let slots = AddressSlots::add(function, &self.address_rules, accessed)?;
        let exit_points = plan.exits.prepare(function)?;
        let access_points = self.prepare_accesses(function, &plan.sites)?;
        let name = || &self.names[target_index];
        let inserter = FunctionCalls {
            shared: self,
            hook,
            types: parameter_types(function, hook, self.arguments),
            name: self.uses(Argument::Name).then(|| function.c_string(name())),
            demangled: self.uses(Argument::Demangled).then(|| function.c_string(demangle(name()))),
            slots,
            exit_points,
            access_points,
        };
        // Code inserted at the start of a block precedes what is already there, so starts come last, in reverse.
        let is_start = |(site, _): &(&Site, u64)| matches!(site.event, Event::Entry | Event::Block(_));
        let sites =
            plan.sites.iter().enumerate().map(|(index, site)| (site, self.first_ids[target_index] + index as u64));
        let mut ordered = sites.clone().filter(|site| !is_start(site)).chain(sites.rev().filter(is_start));
        ordered.try_for_each(|(site, id)| inserter.insert_at(function, site, id))
    }

    /// Returns the instructions that follow those accesses whose hooks need a value that exists only afterwards.
    fn prepare_accesses(&self, function: &mut Editor<'_>, sites: &[Site]) -> Result<FxHashMap<Inst, Inst>, EditError> {
        let mut following = FxHashMap::default();
        for site in sites.iter().rev() {
            let Event::Access(inst, access) = site.event else { continue };
            let has_lanes = matches!(access.extent, Extent::Lanes(_));
            // Splitting in reverse order keeps the later splits for the loops over lanes short.
            if has_lanes {
                function.split_block(inst)?;
            }
            let has_result = matches!(function.opcode(inst), Opcode::Load | Opcode::AtomicRmw | Opcode::CmpXchg)
                || (has_lanes && access.direction == Direction::Load);
            if has_result && self.uses(Argument::Value) {
                following.extend(function.next_inst(inst).map(|next| (inst, next)));
            }
        }
        Ok(following)
    }
}

/// The per-function data from which hook arguments are built.
struct FunctionCalls<'a> {
    shared: &'a HookCalls<'a>,
    hook: Callee,
    types: Vec<Type>,
    name: Option<Const>,
    demangled: Option<Const>,
    slots: AddressSlots,
    exit_points: Vec<Inst>,
    /// Maps the accesses whose hooks run afterwards to the instructions that follow them.
    access_points: FxHashMap<Inst, Inst>,
}

impl FunctionCalls<'_> {
    fn insert_at(&self, function: &mut Editor<'_>, site: &Site, id: u64) -> Result<(), EditError> {
        let (mut builder, values) = match site.event {
            Event::Entry => (function.at_entry(), SiteValues::default()),
            Event::Block(block) => (function.at_start(block)?, SiteValues::default()),
            Event::Exit { index, .. } => (function.before(self.exit_points[index])?, SiteValues::default()),
            Event::Call(inst) => {
                let has_symbol = |target| self.shared.address_rules.has_symbol(target);
                let address =
                    function.as_call(inst).filter(|call| call.target.is_none_or(has_symbol)).map(|call| call.callee);
                (function.before(inst)?, SiteValues { address, ..SiteValues::default() })
            }
            Event::Access(inst, access) => self.prepare_access(function, inst, access)?,
        };
        let mut operands = Vec::with_capacity(self.types.len());
        for (&argument, &ty) in self.shared.arguments.iter().zip(&self.types) {
            let operand = self.build_argument(&mut builder, argument, site, id, &values)?;
            operands.push(convert_operand(&mut builder, operand, ty)?);
        }
        builder.call(self.hook, operands).map(drop)
    }

    fn prepare_access<'e, 'm>(
        &self,
        function: &'e mut Editor<'m>,
        inst: Inst,
        MemoryAccess { direction, address, extent }: MemoryAccess,
    ) -> Result<(Builder<'e, 'm>, SiteValues), EditError> {
        let (location, needs_value) = (function.location(inst), self.shared.uses(Argument::Value));
        let next = self.access_points.get(&inst).copied().unwrap_or(inst);
        if let Extent::Lanes(lanes) = extent {
            let lane = lanes.build_loop(function, next, address, needs_value)?;
            let values = SiteValues {
                address: Some(lane.address),
                extent: Some(Extent::Type(lane.element_type)),
                value: lane.value,
            };
            return Ok((function.before(lane.insertion_point)?.located(location), values));
        }
        let mut builder = function.before(next)?.located(location);
        let address = self.slots.expose(&mut builder, address, extent)?;
        let value = if needs_value { build_accessed_value(&mut builder, inst, direction)? } else { None };
        Ok((builder, SiteValues { address: Some(address), extent: Some(extent), value }))
    }

    /// Builds `argument` for `site`. Returns `None` if the site has no such value.
    fn build_argument(
        &self,
        builder: &mut Builder<'_, '_>,
        argument: Argument,
        site: &Site,
        id: u64,
        values: &SiteValues,
    ) -> Result<Option<Value>, EditError> {
        let shared = self.shared;
        let call = if let Event::Call(inst) = site.event { builder.as_call(inst) } else { None };
        let integer = |number: i64| Some(Value::from(builder.i64(number)));
        let mut scalar = match (argument, site.event) {
            (Argument::Param(index), Event::Call(_)) => call.and_then(|call| call.args.get(index)),
            (Argument::Param(index), _) => builder.view().param(index).map(Value::Param),
            (Argument::Return, Event::Exit { result, .. }) => result,
            (Argument::Return, _) => None,
            (Argument::Value, _) => values.value,
            (Argument::Name, _) => return Ok(self.name.map(Into::into)),
            (Argument::Demangled, _) => return Ok(self.demangled.map(Into::into)),
            (Argument::File, _) => return Ok(Some(shared.file_names[&site.file].into())),
            (Argument::Line, _) => return Ok(integer(site.line.into())),
            (Argument::Id, _) => return Ok(integer(id.cast_signed())),
            (Argument::Integer(number), _) => return Ok(integer(number)),
            (Argument::ParamCount, _) => return Ok(integer(builder.view().params().len() as i64)),
            (Argument::Function, _) => {
                return Ok(shared.address_rules.has_symbol(builder.id()).then(|| builder.id().into()));
            }
            (Argument::Callee, _) => return Ok(call.and_then(|call| Some(shared.callee_names[&call.target?].into()))),
            (Argument::Address, Event::Call(_)) => {
                return values.address.map(|callee| self.slots.hide_origin(builder, callee)).transpose();
            }
            (Argument::Address, _) => return Ok(values.address),
            (Argument::Context, _) => {
                return shared.context_marker.map(|marker| builder.call(marker, ()).map(Value::Inst)).transpose();
            }
            (Argument::Size, _) => {
                return match values.extent {
                    Some(Extent::Type(ty)) => build_size_of(builder, ty).map(Some),
                    Some(Extent::Bytes(length)) => Ok(Some(length)),
                    Some(Extent::Lanes(_)) | None => Ok(None),
                };
            }
        };
        if argument == Argument::Value {
            scalar = scalar.map(|value| self.slots.hide_origin(builder, value)).transpose()?;
        }
        build_bits(builder, scalar).map(Some)
    }
}

/// Converts `value` to the parameter type `ty`. An absent value becomes zero.
fn convert_operand(builder: &mut Builder<'_, '_>, value: Option<Value>, ty: Type) -> Result<Value, EditError> {
    let Some(value) = value else { return Ok(builder.zero(ty).into()) };
    match value.as_const().and_then(|constant| builder.signed_value(constant)) {
        Some(number) if builder.int_bits(ty).is_some() => Ok(builder.int(ty, number).into()),
        _ => builder.convert(value, ty),
    }
}
