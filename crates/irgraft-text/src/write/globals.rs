//! The module header, and globals except for function bodies.

use bstr::ByteSlice;
use irgraft_ir::raw::{spell_string, spell_type_kind};
use irgraft_ir::{
    AssemblyProperty, AttrIndex, Attribute, ConstKind, Function, FunctionData, Global, GlobalData, GlobalKind, Linkage,
    Module, StringId, ThreadLocalMode, VariableData, Visibility,
};
use rustc_hash::FxHashSet;

use super::emitter::Emitter;
use crate::syntax;

impl Emitter<'_> {
    pub fn write_module_header(&mut self, module: &Module) {
        let (layout, triple) = (module.data_layout().text(), module.triple());
        let settings = [
            ("source_filename = ", module.source_filename.as_ref().map(|name| name.as_bstr())),
            ("target datalayout = ", (!layout.is_empty()).then_some(layout)),
            ("target triple = ", (!triple.is_empty()).then_some(triple)),
        ];
        for (key, value) in settings {
            value.into_iter().for_each(|value| self.write_setting(key, value));
        }
        self.write_text_if(!module.assembly.is_empty(), "\n");
        module.assembly_parts().for_each(|(text, properties)| self.write_assembly(text, properties));
        self.write_text_if(!module.named_structs().is_empty(), "\n");
        for &ty in module.named_structs() {
            self.write_type(ty);
            self.write_text(" = type ");
            spell_type_kind(&mut self.out, module, module.type_kind(ty));
            self.write_text("\n");
        }
        let (listed, mut seen) =
            (self.numbering.listed.iter().map(|&global| module.global(global)), FxHashSet::default());
        let functions_first = listed.clone().filter(|data| data.as_function().is_some()).chain(listed);
        for comdat in functions_first.filter_map(|data| data.comdat).filter(|comdat| seen.insert(comdat.name)) {
            self.write_name("\n$", module.text(comdat.name));
            self.write_text(" = comdat");
            self.write_word(comdat.kind.spelling());
            self.write_text("\n");
        }
    }

    fn write_assembly(&mut self, text: &[u8], properties: &[AssemblyProperty]) {
        let as_block = syntax::ASSEMBLY_BLOCKS.contains(self.context.features().version);
        if as_block {
            self.write_text(if properties.is_empty() { "module asm" } else { "module asm(" });
            self.write_joined(", ", properties, |emitter, (name, value)| {
                emitter.out.extend_from_slice(name);
                emitter.write_text(": ");
                spell_string(&mut emitter.out, value);
            });
            self.write_text(if properties.is_empty() { "\n" } else { ")\n" });
        }
        for line in text.strip_suffix(b"\n").unwrap_or(text).split_str("\n") {
            self.write_setting(if as_block { "    " } else { "module asm " }, line);
        }
    }

    fn write_setting(&mut self, key: &str, value: &[u8]) {
        self.write_text(key);
        spell_string(&mut self.out, value);
        self.write_text("\n");
    }

    pub fn write_global(&mut self, module: &Module, global: Global) {
        let data = module.global(global);
        if let GlobalKind::Function(function) = &data.kind {
            return self.write_function(global, function, module.function(global));
        }
        self.write_global_name(global);
        self.write_text(" =");
        self.write_text_if(data.linkage == Linkage::External && module.is_declaration(global), " external");
        self.write_linkage_prefix(data);
        match data.thread_local {
            Some(ThreadLocalMode::GeneralDynamic) => self.write_text(" thread_local"),
            Some(mode) => self.write_text(&format!(" thread_local({mode})")),
            None => {}
        }
        data.unnamed_addr.into_iter().for_each(|word| self.write_word(word.spelling()));
        match data.kind {
            GlobalKind::Variable(ref variable) => self.write_variable(data, variable),
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => {
                self.write_text(if matches!(data.kind, GlobalKind::Alias(_)) { " alias " } else { " ifunc " });
                self.write_type(data.value_type());
                self.write_text(", ");
                // Only these expressions are allowed here without their type.
                use irgraft_ir::Opcode::{AddrSpaceCast, BitCast, GetElementPtr, IntToPtr};
                match module.const_kind(target) {
                    ConstKind::Expr(expr)
                        if matches!(expr.opcode, AddrSpaceCast | BitCast | GetElementPtr | IntToPtr) =>
                    {
                        self.write_constant(target);
                    }
                    _ => self.write_typed_constant(target),
                }
                self.write_string_property(", partition ", data.partition);
                self.write_global_attachments(data, ", ");
            }
            GlobalKind::Function(_) => {}
        }
        self.write_text("\n");
    }

    fn write_linkage_prefix(&mut self, data: &GlobalData) {
        if data.linkage != Linkage::External {
            self.write_word(data.linkage.spelling());
        }
        self.write_text_if(data.dso_local && !data.is_implicitly_dso_local(), " dso_local");
        if data.visibility != Visibility::Default {
            self.write_word(data.visibility.spelling());
        }
        data.dll_storage.into_iter().for_each(|word| self.write_word(word.spelling()));
    }

    fn write_string_property(&mut self, key: &str, value: Option<StringId>) {
        if let Some(value) = value {
            self.write_text(key);
            self.write_string(value);
        }
    }

    fn write_comdat_and_alignment(&mut self, data: &GlobalData, separator: &str) {
        if let Some(comdat) = data.comdat {
            self.write_text(separator);
            self.write_text("comdat");
            if Some(comdat.name) != data.name() {
                self.write_name("($", self.context.text(comdat.name));
                self.write_text(")");
            }
        }
        if let Some(align) = data.align {
            self.write_text(separator);
            self.write_number_between("align ", align.bytes(), "");
        }
    }

    fn write_global_attachments(&mut self, data: &GlobalData, separator: &str) {
        for &(kind, node) in &data.attachments {
            self.write_text(separator);
            self.write_attachment(kind, node);
        }
    }

    fn write_variable(&mut self, data: &GlobalData, variable: &VariableData) {
        if data.address_space() != 0 {
            self.write_number_between(" addrspace(", data.address_space(), ")");
        }
        self.write_text_if(variable.externally_initialized, " externally_initialized");
        self.write_text(if variable.constant { " constant " } else { " global " });
        self.write_type(data.value_type());
        if let Some(initializer) = variable.initializer {
            self.write_text(" ");
            self.write_constant(initializer);
        }
        self.write_string_property(", section ", data.section);
        self.write_string_property(", partition ", data.partition);
        variable.code_model.into_iter().for_each(|model| self.write_text(&format!(", code_model \"{model}\"")));
        self.write_text_if(variable.no_sanitize_address, ", no_sanitize_address");
        self.write_text_if(variable.no_sanitize_hwaddress, ", no_sanitize_hwaddress");
        self.write_text_if(variable.sanitize_memtag, ", sanitize_memtag");
        self.write_text_if(variable.sanitize_address_dyninit, ", sanitize_address_dyninit");
        self.write_comdat_and_alignment(data, ", ");
        self.write_global_attachments(data, ", ");
        self.write_group_reference(variable.attributes);
    }

    pub fn write_function(&mut self, global: Global, function: &FunctionData, body: Option<Function<'_>>) {
        let (context, data) = (self.context, self.context.global(global));
        let attributes = |index| context.attrs_at(function.attributes, index);
        let keyword_attributes = self.in_print_order(attributes(AttrIndex::Function));
        let mut keyword_attributes =
            keyword_attributes.take_while(|attribute| !matches!(attribute, Attribute::String(..))).peekable();
        if keyword_attributes.peek().is_some() {
            self.write_text("; Function Attrs:");
            // An unknown attribute may contain a string with a line break, which would end the comment.
            keyword_attributes
                .filter(|attribute| attribute.kind().is_some())
                .for_each(|attribute| self.write_attribute(attribute, false));
            self.write_text("\n");
        }
        self.write_text(if body.is_some() { "define" } else { "declare" });
        match body {
            Some(body) => self.enter_function(body),
            None => self.write_global_attachments(data, " "),
        }
        self.write_linkage_prefix(data);
        self.write_calling_convention(function.convention);
        self.write_attr_set(attributes(AttrIndex::Return));
        let signature = context.signature(data.value_type()).expect("a function has a function type");
        self.write_text(" ");
        self.write_type(signature.result);
        self.write_text(" ");
        self.write_global_name(global);
        self.write_text("(");
        self.write_joined(", ", signature.params.iter().enumerate(), |emitter, (index, &ty)| {
            emitter.write_type(ty);
            emitter.write_attr_set(attributes(AttrIndex::Param(index)));
            if let Some((body, param)) = body.and_then(|body| Some((body, body.param(index)?))) {
                emitter.write_text(" ");
                emitter.write_value(body, param.into());
            }
        });
        self.write_text_if(signature.variadic, if signature.params.is_empty() { "..." } else { ", ..." });
        self.write_text(")");
        data.unnamed_addr.into_iter().for_each(|word| self.write_word(word.spelling()));
        self.write_code_address_space(data.address_space());
        self.write_group_reference(attributes(AttrIndex::Function));
        self.write_string_property(" section ", data.section);
        self.write_string_property(" partition ", data.partition);
        self.write_comdat_and_alignment(data, " ");
        function
            .preferred_align
            .into_iter()
            .for_each(|align| self.write_number_between(" prefalign(", align.bytes(), ")"));
        self.write_string_property(" gc ", function.gc);
        for (key, constant) in
            [(" prefix ", function.prefix), (" prologue ", function.prologue), (" personality ", function.personality)]
        {
            if let Some(constant) = constant {
                self.write_text(key);
                self.write_typed_constant(constant);
            }
        }
        if let Some(body) = body {
            self.write_global_attachments(data, " ");
            self.write_body(body);
        }
        self.write_text("\n");
    }
}
