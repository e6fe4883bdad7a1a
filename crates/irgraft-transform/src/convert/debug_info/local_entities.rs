//! Function-local imports, types and static variables.
//!
//! They were once listed in the compile unit, and have moved to the `retainedNodes` of their subprogram. Each version
//! accepts only its own arrangement.

use irgraft_ir::debug_flags::SUBPROGRAM_DEFINITION;
use irgraft_ir::dwarf::tag;
use irgraft_ir::{Context, Field, Module, Node, NodeKind, NodeView};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::report::Findings;

/// The lists of a compile unit, each with the version that moved its local entries to their subprograms.
const UNIT_LISTS: [(Field, u32); 4] =
    [(Field::Imports, 17), (Field::Enums, 23), (Field::Globals, 23), (Field::RetainedTypes, 23)];

/// Returns the row of [`UNIT_LISTS`] for `entity`.
fn find_unit_list(entity: NodeView<'_>) -> Option<(Field, u32)> {
    use NodeKind::*;
    let field = match entity.kind() {
        ImportedEntity => Field::Imports,
        GlobalVariableExpression => Field::Globals,
        CompositeType if entity.int(Field::Tag) == tag::enumeration_type => Field::Enums,
        CompositeType | DerivedType | BasicType | StringType | SubrangeType | FixedPointType => Field::RetainedTypes,
        _ => return None,
    };
    UNIT_LISTS.into_iter().find(|row| row.0 == field)
}

/// Returns the subprogram that `entity` is local to.
fn find_owner(context: &Context, entity: Node) -> Option<Node> {
    use NodeKind::{LexicalBlock, LexicalBlockFile, Subprogram};
    let view = context.node(entity);
    let scope = view.follow(Field::Var).unwrap_or(view).node(Field::Scope)?;
    matches!(context.node_kind(scope), Subprogram | LexicalBlock | LexicalBlockFile)
        .then(|| context.enclosing_subprogram(scope))?
}

/// Sorts `subprograms` by the position of their function, and then by name. Node ids depend on thread scheduling.
fn sort_subprograms(module: &Module, mut subprograms: Vec<Node>) -> Vec<Node> {
    if subprograms.len() > 1 {
        let attached = module.functions().filter_map(|function| function.subprogram());
        let positions: FxHashMap<Node, usize> = attached.zip(0_usize..).collect();
        subprograms.sort_by_cached_key(|&subprogram| {
            let (position, view) = (positions.get(&subprogram).copied(), module.node(subprogram));
            (position, view.text(Field::LinkageName), view.text(Field::Name), view.int(Field::Line))
        });
    }
    subprograms
}

/// Moves each function-local entity to the list in which the version of `module` expects it.
pub fn relocate_local_entities(module: &mut Module, findings: &mut Findings) {
    let target = module.features().version;
    let read_list = |owner, field| module.node(owner).follow(field).into_iter().flat_map(NodeView::children);
    let mut sources = Vec::new();
    for &unit in module.named_nodes("llvm.dbg.cu") {
        sources.extend(UNIT_LISTS.iter().filter(|row| target >= row.1).map(|row| (unit, row.0)));
    }
    let subprograms = module.all_nodes().filter(|&node| module.node_kind(node) == NodeKind::Subprogram);
    let must_move = |entity: Node| find_unit_list(module.node(entity)).is_some_and(|row| target < row.1);
    let subprograms = subprograms.filter(|&node| read_list(node, Field::RetainedNodes).any(must_move));
    let subprograms = sort_subprograms(module, subprograms.collect());
    sources.extend(subprograms.into_iter().map(|subprogram| (subprogram, Field::RetainedNodes)));

    let (mut lists, mut moves) = (FxHashMap::<(Node, Field), Vec<Node>>::default(), Vec::new());
    for (owner, field) in sources {
        // Returns `None` for an entity that stays, and otherwise the list that it moves to, if any.
        let get_destination = |entity| match field {
            Field::RetainedNodes => {
                find_unit_list(module.node(entity)).filter(|row| target < row.1).map(|(list, _)| {
                    // An unused local type is dropped, as older versions of clang do.
                    module
                        .node(owner)
                        .node(Field::Unit)
                        .filter(|_| list != Field::RetainedTypes)
                        .map(|unit| (unit, list))
                })
            }
            _ => find_owner(module, entity).map(|subprogram| {
                let is_definition = module.node(subprogram).int(Field::SpFlags) & SUBPROGRAM_DEFINITION != 0;
                is_definition.then_some((subprogram, Field::RetainedNodes))
            }),
        };
        let move_count = moves.len();
        moves.extend(read_list(owner, field).filter_map(|entity| Some((entity, get_destination(entity)?))));
        if moves.len() > move_count {
            lists.insert(
                (owner, field),
                read_list(owner, field).filter(|&entity| get_destination(entity).is_none()).collect(),
            );
        }
    }
    for (entity, destination) in moves {
        match destination {
            Some(key @ (owner, field)) => {
                lists.entry(key).or_insert_with(|| read_list(owner, field).collect()).push(entity)
            }
            None => findings.weaken("entry of", "retainedNodes"),
        }
    }
    for ((owner, field), entities) in lists {
        let mut seen = FxHashSet::default();
        let list = module.tuple(entities.into_iter().filter(|&entity| seen.insert(entity)));
        let mut contents = module.node(owner).to_builder();
        module.replace_node(owner, contents.set(field, list));
    }
}
