//! Every fallible edit rejects an id of another module, or of an erased global, and leaves the module unchanged.

use irgraft::ir::{
    Access, Align, AttrIndex, AttrList, AttrSet, Callee, GlobalData, InstDescriptor, NewParam, Node, ParamSource,
    SignatureChange,
};
use irgraft::prelude::*;

use crate::support::{edit, insts, text};

/// Both modules are parsed from this source, so each foreign id has an index that is valid in the other module.
const SOURCE: &str = "
    @g = global [2 x i64] zeroinitializer
    declare void @take(ptr)
    define void @f(ptr %p) {
      %loaded = load ptr, ptr %p
      call void @take(ptr %loaded)
      ret void
    }";

#[derive(Clone, Copy)]
struct Ids {
    ty: Type,
    signature: Type,
    constant: Const,
    variable: Global,
    function: Global,
    node: Node,
    attributes: AttrList,
}

fn collect_ids(module: &Module) -> Ids {
    let [variable, function] = ["g", "f"].map(|name| module.find_global(name).unwrap());
    Ids {
        ty: module.global(variable).value_type(),
        signature: module.global(function).value_type(),
        constant: module.const_gep(Type::I8, variable, &[1]).unwrap(),
        variable,
        function,
        node: module.tuple([module.i32(1)]),
        attributes: module.with_attr(AttrList::EMPTY, AttrIndex::Function, AttrKind::Cold),
    }
}

/// Asserts that `misuse` fails with `ForeignId` when it is given the ids of another module.
#[track_caller]
fn assert_foreign<T>(misuse: impl FnOnce(&mut Module, Ids) -> Result<T, EditError>) {
    let [mut module, other] = [(); 2].map(|()| irgraft::parse(SOURCE).unwrap());
    collect_ids(&module);
    let before = text(&module);
    let error = misuse(&mut module, collect_ids(&other)).err();
    assert!(matches!(error, Some(EditError::ForeignId { .. })), "{error:?}");
    assert_eq!(text(&module), before);
}

/// Runs [`assert_foreign`] on an edit of `@f`, which also receives the instruction `%loaded`.
#[track_caller]
fn assert_foreign_in_body<T>(misuse: impl FnOnce(&mut Editor<'_>, Inst, Ids) -> Result<T, EditError>) {
    assert_foreign(|module, ids| {
        let mut function = edit(module, "f");
        let [loaded] = insts(&function, ["loaded"]);
        misuse(&mut function, loaded, ids)
    });
}

#[test]
fn module_edits_reject_foreign_ids() {
    let get_own = |module: &Module, name: &str| module.find_global(name).unwrap();
    assert_foreign(|module, ids| module.edit(ids.function).map(drop));
    assert_foreign(|module, ids| module.define(ids.function).map(drop));
    assert_foreign(|module, ids| module.add_function("new", ids.signature).map(drop));
    assert_foreign(|module, ids| module.add_variable("new", ids.constant));
    assert_foreign(|module, ids| {
        let mut data = GlobalData::variable(module, "new", module.i32(0));
        data.attachments.push((module.intern_string("kind"), ids.node));
        module.add_global(data)
    });
    assert_foreign(|module, ids| module.declare_function("new", ids.signature));
    assert_foreign(|module, ids| module.declare_function_with("new", collect_ids(module).signature, ids.attributes));
    assert_foreign(|module, ids| module.move_body(ids.function, get_own(module, "take")));
    assert_foreign(|module, ids| module.move_body(get_own(module, "f"), ids.function));
    assert_foreign(|module, ids| module.rename_global(ids.variable, "new"));
    assert_foreign(|module, ids| module.move_global_after(get_own(module, "g"), ids.function));
    assert_foreign(|module, ids| module.add_constructor(ids.function, 0));
    assert_foreign(|module, ids| module.keep_globals(&[ids.variable], true));
    assert_foreign(|module, ids| module.replace_global_uses(get_own(module, "g"), ids.constant));
    assert_foreign(|module, ids| module.erase_global(ids.variable));
    assert_foreign(|module, ids| module.delete_body(ids.function));
    assert_foreign(|module, ids| module.clone_function(ids.function, "new"));
    assert_foreign(|module, ids| module.try_aggregate(ids.ty, &[module.i64(1); 2]));
    assert_foreign(|module, ids| module.const_gep(ids.ty, get_own(module, "g"), &[0]));
    assert_foreign(|module, ids| {
        let call = edit(module, "f").all_insts().nth(1).unwrap();
        module.inline_call(ids.function, call)
    });
    assert_foreign(|module, ids| {
        let param = NewParam { name: module.intern_string("new"), argument: ids.constant, attributes: AttrSet::EMPTY };
        let change = SignatureChange {
            function: get_own(module, "f"),
            params: vec![ParamSource::Old(0), ParamSource::New(param)],
        };
        module.change_signatures(&[change], Default::default())
    });
}

#[test]
fn body_edits_reject_foreign_ids() {
    assert_foreign_in_body(|f, inst, ids| f.set_operand(inst, 0, ids.variable));
    assert_foreign_in_body(|f, inst, ids| f.replace(inst, ids.constant));
    assert_foreign_in_body(|f, inst, ids| f.replace_all_uses_with(ids.constant, inst));
    assert_foreign_in_body(|f, inst, ids| f.set_attachment(inst, "kind", Some(ids.node)));
    assert_foreign_in_body(|f, inst, ids| {
        f.redefine(inst, InstDescriptor::new(Opcode::Freeze, ids.ty), &[inst.into()])
    });
    assert_foreign_in_body(|f, inst, ids| {
        f.edit_call(f.next_inst(inst).unwrap(), |_, call| call.attributes = ids.attributes)
    });
    assert_foreign_in_body(|f, inst, ids| {
        f.edit_call(f.next_inst(inst).unwrap(), |_, call| call.signature = ids.signature)
    });
    assert_foreign_in_body(|f, _, ids| f.add_phi(f.entry(), ids.ty));
    assert_foreign_in_body(|f, _, ids| f.add_alloca(ids.ty));
    assert_foreign_in_body(|f, _, ids| f.new_arg_list(&[ids.constant.into()]));
}

#[test]
fn builder_rejects_foreign_ids() {
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.load(ids.ty, inst));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.load_with(ids.ty, inst, Access::plain(None), Flags::NONE));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.store(inst, ids.variable));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.gep(ids.ty, inst, [0]));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.cast(Opcode::BitCast, inst, ids.ty));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.convert(inst, ids.ty));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.call(ids.function, [inst]));
    assert_foreign_in_body(|f, inst, ids| {
        f.after(inst)?.call(Callee { signature: ids.signature, address: inst.into() }, [inst])
    });
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.intrinsic("trap", &[], ids.ty, ()));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.memcpy(inst, ids.constant, 1, Align::ONE));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.located(Some(ids.node)).freeze(inst));
    assert_foreign_in_body(|f, inst, ids| f.after(inst)?.debug_record(Opcode::DbgValue, inst, ids.node, ids.node));
}

#[test]
fn a_constant_that_references_an_erased_global_is_rejected() {
    let mut module = irgraft::parse(SOURCE).unwrap();
    let ids = collect_ids(&module);
    module.erase_global(ids.variable).unwrap();
    assert_eq!(module.add_variable("new", ids.constant).unwrap_err().to_string(), "`@g` has been erased");
    let error = edit(&mut module, "f").at_entry().load(Type::I8, ids.constant).unwrap_err();
    assert_eq!(error.to_string(), "`@g` has been erased");
}
