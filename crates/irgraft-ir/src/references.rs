//! The reference graph of a module: which types, constants, globals and nodes each item uses.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    AttrList, AttrSet, BlockAddress, Const, Context, Global, IdMapper, MapIds, Metadata, Module, Node, StringId, Type,
};

/// An item that another item references.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    /// A type.
    Type(Type),
    /// A constant, which may be the address of a global.
    Const(Const),
    /// A constant wrapped in metadata. It does not keep a global alive.
    WeakConst(Const),
    /// A metadata node.
    Node(Node),
}

/// Reports each id to `visit`, expanding attributes and block addresses to the items that they reference.
struct Visitor<'m, F> {
    context: &'m Context,
    visit: F,
}

impl<F: FnMut(Reference)> IdMapper for Visitor<'_, F> {
    fn map_type(&mut self, ty: Type) -> Type {
        (self.visit)(Reference::Type(ty));
        ty
    }

    fn map_const(&mut self, constant: Const) -> Const {
        (self.visit)(Reference::Const(constant));
        constant
    }

    fn map_weak_const(&mut self, constant: Const) -> Const {
        (self.visit)(Reference::WeakConst(constant));
        constant
    }

    fn map_node(&mut self, node: Node) -> Node {
        (self.visit)(Reference::Node(node));
        node
    }

    fn map_attr_set(&mut self, set: AttrSet) -> AttrSet {
        self.context.attributes(set).iter().for_each(|attribute| attribute.clone().map_ids(self));
        set
    }

    fn map_attr_list(&mut self, list: AttrList) -> AttrList {
        self.context.attr_sets(list).iter().copied().for_each(|mut set| set.map_ids(self));
        list
    }

    fn map_block_address(&mut self, address: BlockAddress) -> BlockAddress {
        self.map_const(self.context.block_address_target(address).0.into());
        address
    }
}

impl Module {
    /// Calls `visit` with each item that `item` references directly, in a deterministic order and with repetitions.
    ///
    /// For the address of a global, these are the references of its properties, its initializer and its body.
    ///
    /// ```
    /// # use irgraft::prelude::*;
    /// use irgraft::ir::Reference;
    ///
    /// let module = irgraft::parse("@x = global i32 0  @p = global ptr @x")?;
    /// let [x, p] = ["x", "p"].map(|name| Reference::from(module.find_global(name).unwrap()));
    /// let mut references = Vec::new();
    /// module.for_each_reference(p, |reference| references.push(reference));
    /// assert!(references.contains(&x));
    /// # Ok::<(), PassError>(())
    /// ```
    pub fn for_each_reference(&self, item: impl Into<Reference>, mut visit: impl FnMut(Reference)) {
        match item.into() {
            Reference::Type(ty) => self.subtypes(ty).map(Reference::Type).for_each(visit),
            Reference::Const(constant) => {
                let mut visitor = Visitor { context: self, visit };
                if let Some(global) = constant.as_global() {
                    self.global(global).clone().map_ids(&mut visitor);
                    if let Some(function) = self.function(global) {
                        function.body.visit_ids(&mut visitor);
                    }
                } else if let Some(entry) = self.const_entry(constant) {
                    entry.clone().map_ids(&mut visitor);
                }
            }
            Reference::WeakConst(constant) => match constant.as_global() {
                Some(global) => visit(Reference::Type(self.global(global).ty())),
                None => {
                    let weaken = |reference| match reference {
                        Reference::Const(operand) => visit(Reference::WeakConst(operand)),
                        _ => visit(reference),
                    };
                    self.const_entry(constant).cloned().map_ids(&mut Visitor { context: self, visit: weaken });
                }
            },
            Reference::Node(node) => {
                let mut visitor = Visitor { context: self, visit };
                self.node(node).operands().for_each(|mut operand: Metadata| operand.map_ids(&mut visitor));
            }
        }
    }

    /// Returns the items that are reachable from `roots`, following only the references that `filter` accepts.
    ///
    /// The members of a comdat are reachable from each other, because the linker keeps or discards them together.
    pub fn find_reachable(
        &self,
        roots: impl IntoIterator<Item = impl Into<Reference>>,
        filter: impl Fn(Reference) -> bool,
    ) -> FxHashSet<Reference> {
        let mut comdat_members = FxHashMap::<StringId, Vec<Reference>>::default();
        for global in self.globals() {
            if let Some(comdat) = self.global(global).comdat {
                comdat_members.entry(comdat.name).or_default().push(global.into());
            }
        }
        let mut reachable = FxHashSet::default();
        let mut worklist: Vec<_> = roots.into_iter().map(Into::into).filter(|&root| reachable.insert(root)).collect();
        while let Some(item) = worklist.pop() {
            let mut enqueue =
                |reference| worklist.extend(Some(reference).filter(|&r| filter(r) && reachable.insert(r)));
            self.for_each_reference(item, &mut enqueue);
            if let Some(comdat) = item.as_global().and_then(|global| self.global(global).comdat) {
                comdat_members.remove(&comdat.name).into_iter().flatten().for_each(enqueue);
            }
        }
        reachable
    }
}

impl Reference {
    /// Returns the global, if this is a strong reference to its address.
    pub fn as_global(self) -> Option<Global> {
        if let Self::Const(constant) = self { constant.as_global() } else { None }
    }
}

macro_rules! reference_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Reference {
            fn from(id: $source) -> Self {
                Self::$variant(id.into())
            }
        }
    )*};
}
reference_from!(Type => Type, Const => Const, Global => Const, Node => Node);
