//! Intrinsics that the target has under another name, or with another parameter list.

use irgraft_ir::{
    AttrIndex, AttrKind, AttrList, AttrSet, Attribute, Const, Context, Editor, Inst, Intrinsic, Module, Signature,
    Type, TypeKind, Value, Versions,
};
use smallvec::SmallVec;

use super::{coroutines, lifetimes};
use crate::convert::values::{change_value_type, reinterpret};
use crate::error::Result;

/// Returns the form in which the version of `context` has the intrinsic `name` with the type `ty`, and its overloads.
pub fn find_form(context: &Context, name: &str, ty: Type) -> Option<(Intrinsic, Vec<Type>)> {
    let version = context.features().version;
    let form = Intrinsic::with_name(name).find(|form| form.versions().contains(version))?;
    Some((form, form.match_type(context, ty)?))
}

/// A change to the parameter list.
#[derive(Clone, Copy)]
enum Edit {
    None,
    /// Prepends the size of the object that the pointer addresses.
    AddSize,
    RemoveSize,
    /// Inserts the alignment after the pointer at this index, from its `align` attribute.
    AddAlignment(usize),
    /// Turns the alignment after the pointer at this index into an `align` attribute.
    RemoveAlignment(usize),
    /// Appends this many `i1 false`.
    AddFalse(usize),
    /// Appends `token none`.
    AddToken,
    RemoveToken,
    /// Appends `i32 0`.
    AddZero,
}

impl Edit {
    /// Returns the edit that turns the intrinsic `name` with `param_count` parameters into its other form.
    fn find(name: &str, param_count: usize) -> Option<Self> {
        Some(match (name, param_count) {
            ("lifetime.start" | "lifetime.end", 1) => Self::AddSize,
            ("lifetime.start" | "lifetime.end", 2) => Self::RemoveSize,
            ("masked.load" | "masked.gather", 3) => Self::AddAlignment(0),
            ("masked.load" | "masked.gather", 4) => Self::RemoveAlignment(0),
            ("masked.store" | "masked.scatter", 3) => Self::AddAlignment(1),
            ("masked.store" | "masked.scatter", 4) => Self::RemoveAlignment(1),
            ("coro.end", 2) => Self::AddToken,
            ("coro.end", 3) => Self::RemoveToken,
            ("nvvm.barrier0", 0) => Self::AddZero,
            // Forms from before LLVM 14, which LLVM still reads.
            ("ctlz" | "cttz", 1) => Self::AddFalse(1),
            ("objectsize", 2 | 3) => Self::AddFalse(4 - param_count),
            _ => return None,
        })
    }

    /// Applies the edit to a list of types, attribute sets or arguments, where `added` is the new element.
    fn apply<T: Copy>(self, items: &mut SmallVec<T, 8>, added: T) {
        match self {
            Self::None => {}
            Self::AddSize => items.insert(0, added),
            Self::RemoveSize => _ = items.remove(0),
            Self::AddAlignment(index) => items.insert(index + 1, added),
            Self::RemoveAlignment(index) => _ = items.remove(index + 1),
            Self::AddFalse(count) => items.resize(items.len() + count, added),
            Self::AddToken | Self::AddZero => items.push(added),
            Self::RemoveToken => _ = items.pop(),
        }
    }

    fn added_type(self) -> Type {
        match self {
            Self::AddSize => Type::I64,
            Self::AddFalse(_) => Type::I1,
            Self::AddToken => Type::TOKEN,
            _ => Type::I32,
        }
    }
}

/// Returns the names that the intrinsic `name` may have in another version.
fn get_aliases(name: &str) -> [String; 2] {
    let renamed = match name {
        "flt.rounds" => "get.rounding",
        "get.rounding" => "flt.rounds",
        "experimental.patchpoint.i64" => "experimental.patchpoint",
        "experimental.patchpoint" => "experimental.patchpoint.i64",
        "nvvm.barrier.cta.sync.aligned.all" => "nvvm.bar.sync",
        "nvvm.bar.sync" | "nvvm.barrier.n" | "nvvm.barrier0" => "nvvm.barrier.cta.sync.aligned.all",
        // Intrinsics of one target that a generic one has replaced.
        "arm.neon.vrinta" => "round",
        "arm.neon.vrintm" => "floor",
        "arm.neon.vrintn" | "arm.mve.vrintn" => "roundeven",
        "arm.neon.vrintp" => "ceil",
        "arm.neon.vrintx" => "rint",
        "arm.neon.vrintz" => "trunc",
        "wasm.sub.sat.signed" => "ssub.sat",
        "wasm.sub.sat.unsigned" => "usub.sat",
        "x86.bmi.pdep.32" | "x86.bmi.pdep.64" => "pdep",
        "x86.bmi.pext.32" | "x86.bmi.pext.64" => "pext",
        _ => name,
    };
    [
        renamed.to_owned(),
        name.strip_prefix("experimental.").map_or_else(|| format!("experimental.{name}"), str::to_owned),
    ]
}

/// Returns the form that the version of `context` has of the intrinsic `name` of a target, if it differs from the type
/// `ty`, which another version has, only in how its integer operands are divided into elements.
fn find_repacked_form(context: &Context, name: &str, ty: Type) -> Option<(Intrinsic, Vec<Type>)> {
    let mut forms = Intrinsic::with_name(name).filter(|form| form.is_target_specific());
    forms.clone().find(|form| form.match_type(context, ty).is_some())?;
    let form = forms.find(|form| form.versions().contains(context.features().version))?;
    let get_integer_bits = |ty| context.int_bits(context.scalar_type(ty)).and(context.bits_of(ty));
    let (expected, declared) = (context.subtypes(form.function_type(context, &[])?), context.subtypes(ty));
    let is_compatible = |(left, right): (Type, Type)| {
        left == right || get_integer_bits(left).is_some_and(|bits| get_integer_bits(right) == Some(bits))
    };
    (expected.clone().count() == declared.clone().count() && expected.zip(declared).all(is_compatible))
        .then(|| (form, Vec::new()))
}

/// Returns the versions whose verifiers accept `name` with the type `ty`, where the intrinsic table allows more.
pub fn get_overload_versions(context: &Context, name: &str, ty: Type) -> Versions {
    let has_vector_result =
        context.signature(ty).is_some_and(|signature| context.scalar_type(signature.result) != signature.result);
    match name {
        "lrint" | "llrint" if has_vector_result => Versions::since(18),
        "lround" | "llround" if has_vector_result => Versions::since(20),
        _ => Versions::ALL,
    }
}

/// Returns whether `ty` matches `form` only loosely: with `<1 x i64>` for `x86_mmx`, or with a named struct as result.
pub fn needs_casts(context: &Context, form: Intrinsic, overloads: &[Type], ty: Type) -> bool {
    let differs = |(expected, declared)| {
        expected != declared
            && (context.type_kind(expected) == TypeKind::X86Mmx || context.struct_name(declared).is_some())
    };
    form.function_type(context, overloads)
        .is_some_and(|expected| context.subtypes(expected).zip(context.subtypes(ty)).any(differs))
}

/// How to turn a call into one of the target's form of the intrinsic.
pub struct Redirection {
    form: Intrinsic,
    overloads: Vec<Type>,
    signature: Type,
    edit: Edit,
    /// The declaration of `form`, once [`declare`](Self::declare) has been called.
    address: Value,
}

impl Redirection {
    /// Finds the form that the version of `context` has of the intrinsic `name`, which is declared with the type `ty`.
    pub fn find(context: &Context, name: &str, ty: Type) -> Option<Self> {
        let declared = context.signature(ty)?;
        let result = match name {
            "coro.end" | "coro.end.async" if context.features().version >= 22 => Type::VOID,
            "coro.end" | "coro.end.async" => Type::I1,
            _ => declared.result,
        };
        let edits = [Some(Edit::None), Edit::find(name, declared.params.len())];
        edits.into_iter().flatten().find_map(|edit| {
            let mut params = declared.params.into();
            edit.apply(&mut params, edit.added_type());
            let edited = context.intern_type(TypeKind::Function(Signature { result, params: &params, ..declared }));
            let (form, overloads) = get_aliases(name)
                .iter()
                .find_map(|alias| find_form(context, alias, edited))
                .or_else(|| find_repacked_form(context, name, edited))?;
            let signature = form.function_type(context, &overloads)?;
            Some(Self { form, overloads, signature, edit, address: Const::FALSE.into() })
        })
    }

    pub fn declare(&mut self, module: &mut Module) -> Result<()> {
        self.address =
            module.declare_function(self.form.mangled_name(module, &self.overloads), self.signature)?.address;
        Ok(())
    }

    /// Redirects the call `inst`. Returns `false` if its arguments have no equivalent.
    pub fn apply(&self, editor: &mut Editor<'_>, inst: Inst) -> Result<bool> {
        let Some(call) = editor.as_call(inst) else { return Ok(false) };
        let (mut args, attributes): (SmallVec<_, 8>, _) = (call.args.collect(), call.attributes);
        let added = match self.edit {
            Edit::AddSize => editor.i64(lifetimes::get_object_size(editor.view(), args[0])),
            Edit::AddAlignment(index) => {
                match editor.find_attr(attributes, AttrIndex::Param(index), AttrKind::Alignment) {
                    Some(&Attribute::Int(_, bytes)) => editor.int(Type::I32, bytes.min(1 << 30) as i64),
                    _ => editor.i32(1),
                }
            }
            Edit::RemoveToken if args[2].as_const().is_none() => return Ok(false),
            edit => editor.zero(edit.added_type()),
        };
        let attributes = self.convert_attributes(editor, attributes, &args);
        self.edit.apply(&mut args, added.into());
        for (index, arg) in args.iter_mut().enumerate() {
            let expected = editor.signature(self.signature).and_then(|signature| signature.params.get(index).copied());
            if let Some(expected) = expected.filter(|&expected| expected != editor.type_of(*arg)) {
                *arg = reinterpret(&mut editor.before(inst)?, *arg, expected)?;
            }
        }
        let old_result = editor.type_of(inst);
        let result = editor.signature(self.signature).map_or(old_result, |signature| signature.result);
        let is_used = result != old_result && editor.is_used(inst);
        change_value_type(editor, inst.into(), result, |builder| match result {
            _ if !is_used => Ok(builder.poison(old_result).into()),
            Type::VOID => coroutines::build_end_result(builder),
            _ => reinterpret(builder, inst.into(), old_result),
        })?;
        editor.edit_call(inst, |_, call| {
            call.args.splice(.., args);
            (call.callee, call.signature, call.attributes) = (self.address, self.signature, attributes);
        })?;
        Ok(true)
    }

    /// Returns the `attributes` of a call with the original `args`, for the new parameter list.
    fn convert_attributes(&self, context: &Context, mut attributes: AttrList, args: &[Value]) -> AttrList {
        match self.edit {
            Edit::AddAlignment(index) => {
                attributes = context.without_attrs(attributes, AttrIndex::Param(index), &[AttrKind::Alignment])
            }
            Edit::RemoveAlignment(index) => {
                // Zero means the alignment of the element type.
                let get_element_align =
                    || Some(context.layout_of(context.scalar_type(*self.overloads.first()?))?.align.bytes());
                let bytes = args[index + 1]
                    .as_const()
                    .and_then(|bytes| context.unsigned_value(bytes))
                    .filter(|&bytes| bytes != 0);
                let align = Attribute::Int(AttrKind::Alignment, bytes.or_else(get_element_align).unwrap_or(1));
                attributes = context.with_attr(attributes, AttrIndex::Param(index), align);
            }
            _ if context.attr_sets(attributes).len() <= 1 => return attributes,
            _ => {}
        }
        let mut sets = (0..args.len()).map(|index| context.attrs_at(attributes, AttrIndex::Param(index))).collect();
        self.edit.apply(&mut sets, AttrSet::EMPTY);
        let is_void = context.signature(self.signature).is_some_and(|signature| signature.result == Type::VOID);
        sets.insert(0, if is_void { AttrSet::EMPTY } else { context.attrs_at(attributes, AttrIndex::Return) });
        sets.insert(0, context.attrs_at(attributes, AttrIndex::Function));
        context.attr_list(&sets)
    }
}
