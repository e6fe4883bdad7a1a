//! Cloning a function within its module.

use irgraft_ir::{
    EditError, Field, Function, Global, ImportHooks, Importer, Module, Node, NodeKind, NodeMapping, Reference, Value,
    ValueMap,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Adds [`clone_function`](Self::clone_function) to [`Module`].
pub trait CloneFunction {
    /// Copies the defined `function` under a new `name`. Returns the copy, and a map from the parameters, blocks,
    /// instructions and block addresses of the original to those of the copy.
    ///
    /// The copy has its own debug scopes and no comdat. Its recursive calls still call the original.
    ///
    /// ```
    /// # use irgraft::prelude::*;
    /// let mut module = irgraft::parse("define i32 @scale(i32 %by) { %y = mul i32 %by, 7  ret i32 %y }")?;
    /// let original = module.functions().next().unwrap();
    /// let (original, by) = (original.id(), original.param(0).unwrap());
    /// let (copy, map) = module.clone_function(original, "scale_by_3")?;
    /// let mut copy = module.edit(copy)?;
    /// copy.replace_all_uses_with(map.get(by), copy.i32(3))?;
    /// assert!(!copy.is_used(map.get(by)));
    /// # Ok::<(), PassError>(())
    /// ```
    ///
    /// # Errors
    /// If `function` is not a definition of this module, or `name` is taken.
    #[doc(alias = "CloneFunction")]
    fn clone_function(&mut self, function: Global, name: impl AsRef<[u8]>) -> Result<(Global, ValueMap), EditError>;
}

impl CloneFunction for Module {
    fn clone_function(&mut self, function: Global, name: impl AsRef<[u8]>) -> Result<(Global, ValueMap), EditError> {
        let original = self.edit(function)?;
        let data = original.data().copy_as(original.intern_string(name), original.data().value_type());
        let copy = self.add_global(data)?;
        self.import(|module| {
            let mut importer = Importer::with_hooks(module, module, LocalNodes::from_function(module, function));
            importer.import_definition(function, copy);
            [importer.finish()]
        });
        self.global_mut(copy).comdat = None;

        let [original, clone] = [function, copy].map(|id| self.function(id).expect("both functions have a body"));
        let mut map = ValueMap::new();
        list_values(original).zip(list_values(clone)).for_each(|(old, new)| map.insert(old, new));
        if let Some(subprogram) = clone.subprogram() {
            let mut contents = self.node(subprogram).to_builder();
            self.replace_node(subprogram, contents.set(Field::LinkageName, self.global(copy).name()));
        }
        Ok((copy, map))
    }
}

fn list_values(function: Function<'_>) -> impl Iterator<Item = Value> {
    let insts = function.blocks().flat_map(move |block| function.insts_and_records(block));
    let addresses = function.addressed_blocks().map(|(_, address)| Value::Const(address));
    let params = function.params().map(Value::Param);
    params.chain(function.blocks().map(Value::Block)).chain(insts.map(Value::Inst)).chain(addresses)
}

/// The nodes that cannot be shared between a function and its clone. The importer copies these, and no others.
struct LocalNodes(FxHashSet<Node>);

impl LocalNodes {
    /// Finds the subprogram and the assignment ids of `function`, and its scopes, variables, locations and tuples that
    /// reference one of those. Types and other subprograms stay shared.
    fn from_function(module: &Module, function: Global) -> Self {
        use NodeKind::*;
        let subprogram = module.function(function).and_then(Function::subprogram);
        let mut worklist = Vec::new();
        module.for_each_reference(function, |reference| {
            if let Reference::Node(node) = reference {
                worklist.push(node);
            }
        });
        let (mut parents, mut visited) = (FxHashMap::<Node, Vec<Node>>::default(), FxHashSet::default());
        let mut seeds = Vec::from_iter(subprogram);
        while let Some(node) = worklist.pop() {
            let view = module.node(node);
            let may_be_local = matches!(
                view.kind(),
                Tuple | Location | LexicalBlock | LexicalBlockFile | LocalVariable | Label | ImportedEntity | AssignId
            );
            if (may_be_local || Some(node) == subprogram) && visited.insert(node) {
                seeds.extend((view.kind() == AssignId).then_some(node));
                view.children().for_each(|child| parents.entry(child).or_default().push(node));
                worklist.extend(view.children());
            }
        }
        let mut local = FxHashSet::default();
        while let Some(node) = seeds.pop() {
            local.insert(node);
            seeds.extend(parents.remove(&node).into_iter().flatten());
        }
        Self(local)
    }
}

impl ImportHooks for LocalNodes {
    fn import_node(importer: &mut Importer<'_, Self>, node: Node) -> NodeMapping {
        if importer.hooks.0.contains(&node) { NodeMapping::Copy(node) } else { NodeMapping::Bind(node) }
    }
}
