//! Function attributes that must agree between a caller and an inlined callee, or that the caller inherits.

use bstr::{BStr, ByteSlice};
use irgraft_ir::{AttrIndex, AttrKind, Attribute, Context, Function, Global, Module, TypeKind};

/// The attributes that change how all code in a function is compiled. Each is a prefix of the attribute's name.
const MUST_MATCH: [&str; 15] = [
    "sanitize_",
    "safestack",
    "shadowcallstack",
    "strictfp",
    "denormal",
    "use-soft-float",
    "target-cpu",
    "target-abi",
    "aarch64_pstate_",
    "aarch64_new_",
    "aarch64_in",
    "aarch64_out_",
    "aarch64_preserves_",
    "vscale_range",
    "disable_sanitizer_instrumentation",
];

/// The restrictions that the caller takes over from the callee. Each is a prefix of the attribute's name.
const INHERITED: [&str; 7] = [
    "noimplicitfloat",
    "speculative_load_hardening",
    "null_pointer_is_valid",
    "no-jump-tables",
    "no-builtin",
    "probe-stack",
    "convergent",
];

/// The assumptions that the caller keeps only if the callee makes them too.
const ASSUMPTIONS: [&str; 7] = [
    "mustprogress",
    "less-precise-fpmad",
    "no-infs-fp-math",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "approx-func-fp-math",
    "unsafe-fp-math",
];

/// The stack protector levels, strongest first.
const STACK_PROTECTORS: [AttrKind; 3] =
    [AttrKind::StackProtectReq, AttrKind::StackProtectStrong, AttrKind::StackProtect];

const VECTOR_WIDTH: &str = "min-legal-vector-width";

fn get_name<'m>(context: &'m Context, attribute: &Attribute) -> &'m BStr {
    match *attribute {
        Attribute::String(key, _) => context.text(key),
        _ => attribute.kind().map_or("", AttrKind::spelling).into(),
    }
}

fn is_listed(context: &Context, attribute: &Attribute, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| get_name(context, attribute).starts_with_str(prefix))
}

fn get_attributes(function: Function<'_>) -> &[Attribute] {
    function.context().attributes(function.attrs_at(function.attr_list(), AttrIndex::Function))
}

fn get_string<'m>(function: Function<'m>, key: &str) -> Option<&'m BStr> {
    function.context().string_attr(function.attr_list(), AttrIndex::Function, key)
}

/// Returns whether `function` passes a vector to or from another function, whose ABI depends on the target features.
fn passes_vectors(function: Function<'_>) -> bool {
    let is_vector = |ty| matches!(function.type_kind(ty), TypeKind::Vector { .. });
    let contains_vector = |ty| is_vector(ty) || function.subtypes(ty).any(is_vector);
    let mut calls = function.all_insts().filter(|&inst| function.called_intrinsic(inst).is_none());
    calls.any(|inst| {
        function
            .as_call(inst)
            .is_some_and(|call| call.args.chain([inst.into()]).any(|value| contains_vector(function.type_of(value))))
    })
}

/// Returns the name of an attribute that prevents inlining `callee` into `caller`.
pub(super) fn find_conflict<'m>(caller: Function<'m>, callee: Function<'m>) -> Option<&'m BStr> {
    let (context, caller_attributes, callee_attributes) =
        (caller.context(), get_attributes(caller), get_attributes(callee));
    // A callee that names no CPU runs on any.
    let is_generic =
        |attribute| get_name(context, attribute) == "target-cpu" && get_string(callee, "target-cpu").is_none();
    let differs =
        |attribute: &Attribute| caller_attributes.contains(attribute) != callee_attributes.contains(attribute);
    let mut attributes = caller_attributes.iter().chain(callee_attributes);
    if let Some(attribute) = attributes
        .find(|&attribute| is_listed(context, attribute, &MUST_MATCH) && differs(attribute) && !is_generic(attribute))
    {
        return Some(get_name(context, attribute));
    }
    let [available, required] =
        [caller, callee].map(|function| get_string(function, "target-features").unwrap_or_default());
    let is_available = |feature: &[u8]| feature.is_empty() || available.split_str(",").any(|other| other == feature);
    let is_compatible = available == required || (required.split_str(",").all(is_available) && !passes_vectors(callee));
    (!is_compatible).then(|| "target-features".into())
}

/// Updates the attributes, personality and garbage collector of `caller`, so that they are valid for `callee`'s code.
pub(super) fn merge_into_caller(module: &mut Module, caller: Global, callee: Global) {
    let [caller, callee] = [caller, callee].map(|id| module.function(id).expect("both functions have been checked"));
    let callee_attributes = get_attributes(callee);
    let get_width = |function| get_string(function, VECTOR_WIDTH)?.to_str().ok()?.parse::<u64>().ok();
    let attributes = module.edit_attrs(caller.attr_list(), AttrIndex::Function, |attributes| {
        attributes
            .retain(|attribute| !is_listed(module, attribute, &ASSUMPTIONS) || callee_attributes.contains(attribute));
        let is_inherited = |attribute: &&Attribute| {
            is_listed(module, attribute, &INHERITED)
                && !matches!(**attribute, Attribute::String(_, value) if module.text(value) == "false")
        };
        attributes.extend(callee_attributes.iter().filter(is_inherited).cloned());
        // A function without the attribute allows any width.
        if get_width(caller).is_some_and(|width| get_width(callee).is_none_or(|required| required > width)) {
            attributes.retain(|attribute| get_name(module, attribute) != VECTOR_WIDTH);
            attributes.extend(
                callee_attributes.iter().filter(|attribute| get_name(module, attribute) == VECTOR_WIDTH).cloned(),
            );
        }
        // A caller without a stack protector may have disabled it deliberately, so it does not get one.
        if STACK_PROTECTORS.iter().any(|&kind| caller.has_attribute(kind)) {
            attributes.retain(|attribute| attribute.kind().is_none_or(|kind| !STACK_PROTECTORS.contains(&kind)));
            let strongest =
                STACK_PROTECTORS.into_iter().find(|&kind| caller.has_attribute(kind) || callee.has_attribute(kind));
            attributes.extend(strongest.map(Attribute::Flag));
        }
    });
    let personality = callee.function_data().personality.filter(|_| super::legality::has_exception_handling(callee));
    let (gc, caller) = (callee.function_data().gc, caller.id());
    let data = module.global_mut(caller).as_function_mut().expect("the caller is a function");
    (data.attributes, data.personality, data.gc) = (attributes, data.personality.or(personality), data.gc.or(gc));
}
