//! Debug info for changed parameters and for thunks.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{ChangeState, NewParam, ParamSource, SignatureChange, attributes};
use crate::error::Result;
use irgraft_ir::debug_flags::{FLAG_ARTIFICIAL, SUBPROGRAM_DEFINITION, SUBPROGRAM_LOCAL, SUBPROGRAM_OPTIMIZED};
use irgraft_ir::{
    AttrIndex, AttrKind, Attribute, Context, Editor, Field, Metadata, Module, Node, NodeBuilder, NodeKind, NodeView,
    Opcode, Param, Type, TypeKind,
};
use irgraft_ir::{dwarf, parallel, raw};

/// The source-level parameters of a changed function. Empty if its debug info has no variables.
///
/// They need not match those of the IR, where a struct may be split in two and a result may be a parameter.
#[derive(Clone, Default)]
pub(super) struct SourceParams(Vec<ParamSource>);

/// Returns the source-level type of `param`.
fn source_type(context: &Context, param: NewParam) -> Type {
    match attributes::find(context, param.attributes, AttrKind::ByVal) {
        Some(&Attribute::Type(_, ty)) => ty,
        _ => context.const_type(param.argument),
    }
}

/// Returns whether `param` is a number or a pointer, whose debug type can be derived from its IR type.
fn is_scalar(context: &Context, param: NewParam) -> bool {
    let kind = context.type_kind(source_type(context, param));
    matches!(kind, TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Pointer { .. })
}

/// Creates the debug type of `param`, if it is a scalar.
fn debug_type(context: &Context, param: NewParam) -> Option<Node> {
    let ty = source_type(context, param);
    let size = context.layout_of(ty)?.store_size * 8;
    let encoding = match context.type_kind(ty) {
        TypeKind::Pointer { .. } => {
            let mut pointer = NodeBuilder::new(NodeKind::DerivedType);
            pointer
                .set(Field::Tag, dwarf::tag::pointer_type)
                .set(Field::BaseType, Metadata::Null)
                .set(Field::Size, size);
            return Some(context.add_node(&pointer));
        }
        TypeKind::Int(1) => dwarf::encoding::boolean,
        TypeKind::Int(_) => dwarf::encoding::signed,
        TypeKind::Float(_) => dwarf::encoding::float,
        _ => return None,
    };
    let mut number = NodeBuilder::new(NodeKind::BasicType);
    let name = context.intern_string(context.display_type(ty).to_string());
    Some(context.add_node(number.set(Field::Name, name).set(Field::Size, size).set(Field::Encoding, encoding)))
}

/// The nodes that many changes share. Each is created on first use.
pub(super) struct SharedNodes {
    types: FxHashMap<NewParam, OnceLock<Option<Node>>>,
    empty_expression: OnceLock<Node>,
}

impl SharedNodes {
    pub fn new(changes: &[SignatureChange]) -> Self {
        let params = changes.iter().flat_map(SignatureChange::new_params);
        Self { types: params.map(|(_, param)| (param, OnceLock::new())).collect(), empty_expression: OnceLock::new() }
    }

    fn get_type(&self, context: &Context, param: NewParam) -> Option<Node> {
        *self.types[&param].get_or_init(|| debug_type(context, param))
    }
}

/// Returns the result and parameter types of `subprogram`. The list of a variadic function ends in a null.
fn listed_types(subprogram: NodeView<'_>) -> Option<NodeView<'_>> {
    subprogram.follow(Field::Type).filter(|ty| ty.kind() == NodeKind::SubroutineType)?.follow(Field::Types)
}

fn listed_count(subprogram: NodeView<'_>) -> usize {
    listed_types(subprogram).map_or(0, |types| types.elements().skip(1).take_while(|ty| ty.as_node().is_some()).count())
}

impl SourceParams {
    /// Orders the `count` source parameters. Unless they match the IR parameters one to one, they keep their order
    /// and new parameters come first or last.
    fn new(change: &SignatureChange, count: usize, match_the_ir: bool) -> Self {
        if match_the_ir {
            return Self(change.params.clone());
        }
        let is_new = |source: &ParamSource| matches!(source, ParamSource::New(_));
        let (first, rest) = change.params.split_at(change.params.iter().take_while(|source| is_new(source)).count());
        let old = (0..count).map(ParamSource::Old);
        Self(first.iter().copied().chain(old).chain(rest.iter().copied().filter(is_new)).collect())
    }

    /// Returns the `arg` field for the variable of `source`, or 0 if it is no longer a parameter.
    fn number(&self, source: ParamSource) -> u64 {
        self.0
            .iter()
            .position(|&other| other == source)
            .and_then(|position| u16::try_from(position + 1).ok())
            .map_or(0, u64::from)
    }

    /// Creates the new type of `subprogram`, if its old type lists its `count` parameters.
    fn subroutine_type(
        &self,
        context: &Context,
        shared: &SharedNodes,
        subprogram: NodeView<'_>,
        count: usize,
    ) -> Option<Node> {
        let old = listed_types(subprogram).filter(|_| listed_count(subprogram) == count)?;
        let params = self.0.iter().map(|source| match *source {
            ParamSource::Old(index) => old.element(index + 1),
            ParamSource::New(param) => shared.get_type(context, param).into(),
        });
        let types = context.tuple([old.element(0)].into_iter().chain(params).chain(old.elements().skip(count + 1)));
        Some(context.add_node(subprogram.follow(Field::Type)?.to_builder().set(Field::Types, types)))
    }

    /// Adds a debug variable and a debug record for the new parameter `param`.
    pub fn describe(&self, function: &mut Editor<'_>, shared: &SharedNodes, param: Param, new: NewParam) -> Result<()> {
        let number = self.number(ParamSource::New(new));
        let Some(scope) = function.subprogram().filter(|_| number != 0) else {
            return Ok(());
        };
        let subprogram = function.node(scope);
        let mut variable = NodeBuilder::new(NodeKind::LocalVariable);
        variable.set(Field::Name, new.name).set(Field::Arg, number).set(Field::Scope, scope);
        let variable = function.add_node(variable.set(Field::Type, shared.get_type(function, new)));
        let expression =
            *shared.empty_expression.get_or_init(|| function.add_node(&NodeBuilder::new(NodeKind::Expression)));
        let ty = source_type(function, new);
        let record = if attributes::find(function, new.attributes, AttrKind::ByVal).is_some() {
            function.at_entry().debug_record(Opcode::DbgDeclare, param, variable, expression)
        } else if subprogram.int(Field::SpFlags) & SUBPROGRAM_OPTIMIZED != 0 {
            function.at_entry().debug_record(Opcode::DbgValue, param, variable, expression)
        } else {
            // Unoptimized code does not track a value across registers, so it needs a stack slot.
            let slot = function.add_alloca(ty)?;
            let mut entry = function.at_entry();
            entry.store(param, slot)?;
            entry.debug_record(Opcode::DbgDeclare, slot, variable, expression)
        };
        record.map(drop)
    }
}

/// Gives each changed function's subprogram its new type, and the variables of its parameters their new numbers.
pub(super) fn renumber_params(module: &mut Module, all: &mut [ChangeState<'_>]) {
    const BATCH_LEN: usize = 256;
    let has_variables = |&subprogram: &Node| {
        module
            .node(subprogram)
            .follow(Field::Unit)
            .is_some_and(|unit| unit.int(Field::EmissionKind) == dwarf::emission_kind::FullDebug)
    };
    let subprogram_of = |changed: &ChangeState<'_>| module.function(changed.outcome.changed?)?.subprogram();
    let subprograms: Vec<_> =
        parallel::map_items(all, |changed| subprogram_of(changed).filter(has_variables)).collect();
    let variables = parameter_variables(module, &subprograms);
    let mut counts = vec![0; all.len()];
    variables.iter().for_each(|&(change, _, index)| counts[change] = counts[change].max(index + 1));

    let retype = |(index, changed): (usize, &mut ChangeState<'_>)| {
        let (node, function) = (subprograms[index]?, module.function(changed.outcome.changed?)?);
        let count = counts[index].max(listed_count(module.node(node)));
        let has_sret =
            (0..2).any(|at| module.has_attr(function.attr_list(), AttrIndex::Param(at), AttrKind::StructRet));
        let match_the_ir = !has_sret && count == module.signature(changed.old_type)?.params.len();
        changed.source_params = SourceParams::new(changed.change, count, match_the_ir);
        changed.source_params.0.retain(|source| !matches!(*source, ParamSource::New(new) if !is_scalar(module, new)));
        Some((node, changed.source_params.subroutine_type(module, changed.shared_nodes, module.node(node), count)?))
    };
    let retype_batch =
        |(batch, first): (&mut [ChangeState<'_>], usize)| Vec::from_iter((first..).zip(batch).filter_map(retype));
    let batches = all.chunks_mut(BATCH_LEN).zip((0..).step_by(BATCH_LEN)).collect();
    for (subprogram, ty) in parallel::concat(parallel::map_in_order(batches, retype_batch)) {
        raw::overwrite_field(module, subprogram, Field::Type, ty.into());
    }
    for (change, variable, index) in variables {
        let number = all[change].source_params.number(ParamSource::Old(index));
        raw::overwrite_field(module, variable, Field::Arg, number.into());
    }
}

/// Returns each parameter variable of `subprograms`, with the subprogram's index and the parameter's index.
///
/// All nodes are searched, since a variable may be named only where its function was inlined.
fn parameter_variables(context: &Context, subprograms: &[Option<Node>]) -> Vec<(usize, Node, usize)> {
    let owners: FxHashMap<_, _> =
        subprograms.iter().zip(0..).filter_map(|(&node, index)| Some((node?, index))).collect();
    let locate = |node| {
        let position = (context.node(node).int(Field::Arg) as usize).checked_sub(1)?;
        Some((*owners.get(&context.enclosing_subprogram(node)?)?, node, position))
    };
    let searched = if owners.is_empty() { 0 } else { context.node_count() };
    parallel::concat(parallel::map_ranges(searched, 1 << 12, |indices| {
        let mut variables = Vec::new();
        context.visit_nodes(indices, |node, kind| {
            if kind == NodeKind::LocalVariable {
                variables.push(node);
            }
        });
        variables.into_iter().filter_map(locate).collect()
    }))
}

/// Creates a subprogram for the thunk of the function with `subprogram`, and a location in it.
///
/// Without one, the body would lose all its debug info where it is inlined into the thunk.
pub(super) fn thunk_subprogram(thunk: &Editor<'_>, subprogram: Node, old_type: Metadata) -> (Node, Node) {
    let of_body = thunk.node(subprogram);
    let mut builder = NodeBuilder::new(NodeKind::Subprogram);
    builder.distinct(true).set(Field::Scope, of_body.get(Field::File)).set(Field::Flags, FLAG_ARTIFICIAL);
    let name = if of_body.get(Field::LinkageName) == Metadata::Null { Field::Name } else { Field::LinkageName };
    let copied = [name, Field::File, Field::Line, Field::Unit].map(|field| (field, of_body.get(field)));
    for (field, value) in copied.into_iter().chain([(Field::Type, old_type)]).filter(|it| it.1 != Metadata::Null) {
        builder.set(field, value);
    }
    let inherited = of_body.int(Field::SpFlags) & (SUBPROGRAM_LOCAL | SUBPROGRAM_OPTIMIZED);
    let own = thunk.add_node(builder.set(Field::SpFlags, SUBPROGRAM_DEFINITION | inherited));
    // A debugger steps into a function only if it has a line.
    (own, thunk.add_line_location(own, of_body.int(Field::Line)))
}
