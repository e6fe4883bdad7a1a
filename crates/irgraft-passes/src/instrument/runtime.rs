//! Imports the run time into a module, so that there is no library to link.
//!
//! The source is the C in `runtime/src`, and `runtime/ir` has its IR for each target family. Every definition becomes
//! `linkonce_odr` and hidden, so each executable or shared library keeps one copy.

use irgraft_ir::{
    Align, AttrIndex, AttrKind, AttrSet, Attribute, Comdat, ComdatKind, Const, ConstExpr, ConstExprProperties,
    ConstKind, EditError, Flags, Global, GlobalData, ImportHooks, Importer, Linkage, LlvmVersion, Module, Opcode, Type,
    TypeKind, Visibility,
};

use super::platform::{Family, Platform};
use super::{UNWIND_TABLE, default_attributes};
use crate::PassError;

/// One C file of the run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Library {
    Announce,
    Count,
    Guard,
    Slot,
    Trace,
}

impl Library {
    fn name(self) -> &'static str {
        ["announce", "count", "guard", "slot", "trace"][self as usize]
    }

    /// Returns the type of the ELF note that points to the library's `image`. It must change with that variable's layout.
    fn note_type(self) -> u32 {
        0x4952_0100 + self as u32
    }

    /// Returns the IR of the library for `family`, if it supports that family.
    fn find_ir(self, family: Family) -> Option<&'static str> {
        macro_rules! select {
            ($directory:literal: $($variant:ident $file:literal)*) => {{
                #[allow(unreachable_patterns)]
                match self {
                    $(Self::$variant => Some(include_str!(concat!("../../runtime/ir/", $directory, "/", $file, ".ll"))),)*
                    _ => None,
                }
            }};
        }
        match family {
            Family::LinuxX86_64 => {
                select!("linux-x86_64": Announce "announce" Count "count" Guard "guard" Slot "slot" Trace "trace")
            }
            Family::LinuxAArch64 => {
                select!("linux-aarch64": Announce "announce" Count "count" Guard "guard" Slot "slot" Trace "trace")
            }
            Family::Elf64 => select!("elf64": Announce "announce" Count "count" Guard "guard" Slot "slot"),
            Family::Elf32 => select!("elf32": Announce "announce" Count "count" Guard "guard" Slot "slot"),
            Family::Posix64 => select!("posix64": Announce "announce" Count "count"),
            Family::Basic64 => select!("basic64": Announce "announce" Count "count"),
            Family::Basic32 => select!("basic32": Announce "announce" Count "count"),
        }
    }
}

/// Makes the IR of LLVM 14 valid in any version.
struct VersionHooks;

impl ImportHooks for VersionHooks {
    /// Keeps the run time's structs out of the module's named types, unless typed pointers make them recursive.
    fn import_type(importer: &mut Importer<'_, Self>, ty: Type) -> Type {
        match importer.source().type_kind(ty) {
            TypeKind::Struct { fields, packed } if !importer.destination().features().typed_pointers => {
                let fields = importer.import(fields.to_vec());
                importer.destination().intern_type(TypeKind::Struct { fields: &fields, packed })
            }
            _ => importer.copy_type(ty),
        }
    }

    /// Drops the casts between pointer types that have become equal.
    fn import_const(importer: &mut Importer<'_, Self>, constant: Const) -> Const {
        let source = importer.source();
        match source.const_kind(constant) {
            ConstKind::Expr(ConstExpr { opcode: Opcode::BitCast, operands: &[pointer], .. }) => {
                let (pointer, ty) = importer.import((pointer, source.const_type(constant)));
                importer.destination().const_pointer_cast(pointer, ty)
            }
            _ => importer.copy_const(constant),
        }
    }

    /// Keeps only the attributes that affect the ABI, assembly or unwinding. The spelling of the others varies by version.
    fn import_attr_set(importer: &mut Importer<'_, Self>, set: AttrSet) -> AttrSet {
        let is_kept = |attribute: &&Attribute| {
            matches!(
                attribute.kind(),
                Some(AttrKind::SExt | AttrKind::ZExt | AttrKind::ElementType | AttrKind::NoUnwind)
            )
        };
        let kept: Vec<_> = importer.source().attributes(set).iter().filter(is_kept).cloned().collect();
        let kept = importer.import(kept);
        importer.destination().attr_set(&kept)
    }
}

/// Gives `global` one hidden definition in each image, which the linker selects among those of all modules.
pub(crate) fn merge_within_image(module: &mut Module, global: Global) {
    let has_comdats = module.target().has_comdats();
    set_merged_linkage(module.global_mut(global), has_comdats);
}

fn set_merged_linkage(data: &mut GlobalData, has_comdats: bool) {
    (data.linkage, data.visibility) = (Linkage::LinkOnceOdr, Visibility::Hidden);
    data.comdat = data.name().filter(|_| has_comdats).map(|name| Comdat { name, kind: ComdatKind::Any });
}

/// Lets the images of a process find each other's `state`, a variable that is [merged](merge_within_image).
///
/// On ELF this adds a note of `note_type`, whose layout is `struct note` in `images.h`. Elsewhere the loader merges
/// the variables of all images.
pub(crate) fn share_between_images(module: &mut Module, state: Global, note_type: u32) -> Result<(), EditError> {
    if !Platform::from_module(module).has_notes() {
        let data = module.global_mut(state);
        (data.linkage, data.visibility, data.dso_local) = (Linkage::WeakOdr, Visibility::Default, false);
        return Ok(());
    }
    let name = [module.global_name(state), &b".note"[..]].concat();
    if module.find_global(&name).is_some() {
        return Ok(());
    }
    let owner = module.bytes(b"irgraft\0");
    let ty = module.struct_type(&[Type::I32, Type::I32, Type::I32, module.const_type(owner), Type::I32]);
    let note = module.add_global(GlobalData::variable(module, name, module.zero(ty)))?;
    merge_within_image(module, note);

    let operands = &[state, note].map(|global| module.const_cast(Opcode::PtrToInt, global.into(), Type::I32));
    let offset = ConstExpr { opcode: Opcode::Sub, flags: Flags::NONE, operands, properties: ConstExprProperties::None };
    let offset = module.constant(Type::I32, ConstKind::Expr(offset));
    let contents = module.aggregate(ty, &[module.i32(8), module.i32(4), module.i32(note_type as i32), owner, offset]);
    let (section, comdat) = (module.intern_string(".note.irgraft"), module.global(state).comdat);
    let data = module.global_mut(note);
    (data.section, data.comdat, data.align) = (Some(section), comdat, Align::new(4));
    define_constant(data, contents);
    module.keep_globals(&[note], false)
}

fn define_constant(data: &mut GlobalData, value: Const) {
    if let Some(variable) = data.as_variable_mut() {
        (variable.initializer, variable.constant) = (Some(value), true);
    }
}

/// A library of the run time, prepared for import into one module.
pub(crate) struct Runtime {
    library: Library,
    source: Module,
}

impl Runtime {
    /// Prepares `library` for the target of `module`, or returns `None` if it does not support that target.
    pub fn load(module: &Module, library: Library) -> Result<Option<Self>, PassError> {
        let platform = Platform::from_module(module);
        let Some(text) = platform.family.and_then(|family| library.find_ir(family)) else { return Ok(None) };
        let mut source = irgraft_text::read(text.as_bytes(), Some(LlvmVersion::OLDEST))?.module;

        let null_stream = (!platform.has_stdout_variable()).then(|| source.zero(source.byte_pointer()));
        let target_constants = [
            ("note_type", Some(source.i32(library.note_type() as i32))),
            ("anonymous_mapping_flags", Some(source.i32(platform.anonymous_mapping_flags()))),
            ("stdout", null_stream),
        ];
        for (name, value) in target_constants {
            if let Some((global, value)) = source.find_global(name).zip(value) {
                define_constant(source.global_mut(global), value);
            }
        }

        let (prefix, has_comdats) = (format!("irgraft.{}.", library.name()), module.target().has_comdats());
        for global in source.globals().collect::<Vec<_>>() {
            let name = source.global_name(global);
            if !source.is_declaration(global) {
                source.rename_global(global, [prefix.as_bytes(), name].concat())?;
                set_merged_linkage(source.global_mut(global), has_comdats);
                continue;
            }
            if let Some(translated) = platform.translate_libc_name(name) {
                source.rename_global(global, translated)?;
            }
            if !platform.has_weak_references() {
                source.global_mut(global).linkage = Linkage::External;
            }
        }
        Ok(Some(Self { library, source }))
    }

    /// Like [`load`](Self::load), but an unsupported target is an error that recommends `alternative`.
    pub fn require(module: &Module, library: Library, alternative: &str) -> Result<Self, PassError> {
        let triple = module.target();
        Self::load(module, library)?
            .ok_or_else(|| format!("the run time does not support the target `{triple}`; use {alternative}").into())
    }

    fn symbol(&self, name: &str) -> String {
        format!("irgraft.{}.{name}", self.library.name())
    }

    /// Imports the functions with the C `names` into `module`, with all that they reference, and returns them.
    pub fn import<const N: usize>(&self, module: &mut Module, names: [&str; N]) -> Result<[Global; N], PassError> {
        let source = &self.source;
        let symbols = names.map(|name| self.symbol(name));
        module.import(|destination| {
            let mut importer = Importer::with_hooks(source, destination, VersionHooks);
            for global in symbols.iter().filter_map(|symbol| source.find_global(symbol)) {
                importer.import_global(global);
            }
            [importer.finish()]
        });
        self.set_attributes(module);
        if let Some(image) = module.find_global(self.symbol("image")) {
            share_between_images(module, image, self.library.note_type())?;
        }
        Ok(symbols.map(|symbol| module.find_global(symbol).expect("the library defines each name that a pass imports")))
    }

    /// Sets the function attributes of each function of the library that `module` has.
    fn set_attributes(&self, module: &mut Module) {
        let string_flag = |key: &str| Attribute::String(module.intern_string(key), module.intern_string(""));
        // `no-builtins` keeps loops from becoming calls of `memset`, which the program may define.
        let mut common =
            vec![AttrKind::NoUnwind.into(), AttrKind::NoInline.into(), UNWIND_TABLE, string_flag("no-builtins")];
        common.extend(default_attributes(module));
        let realign_stack = string_flag("stackrealign");
        for original in self.source.functions() {
            let Some(function) = module.find_global(original.name()) else { continue };
            let Some(old_list) = module.global(function).as_function().map(|data| data.attributes) else { continue };
            let list = module.edit_attrs(old_list, AttrIndex::Function, |attributes| {
                attributes.clone_from(&common);
                // The IR is already optimized, and optimizing it again in every module would slow each build.
                attributes.extend((!original.has_attribute(AttrKind::Hot)).then(|| AttrKind::OptimizeNone.into()));
                let realigns =
                    original.string_attr(original.attr_list(), AttrIndex::Function, "stackrealign").is_some();
                attributes.extend((realigns && !common.contains(&realign_stack)).then(|| realign_stack.clone()));
            });
            super::set_attributes(module, function, list);
        }
    }
}
