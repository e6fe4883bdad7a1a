//! The entities that are read before globals: settings, types, comdats, attribute groups and named metadata.

use std::collections::hash_map::Entry;

use irgraft_ir::{ComdatKind, DataLayout, StructName, raw};
use rustc_hash::FxHashMap;

use super::attributes::AttrPosition;
use super::cursor::{Cursor, Name};
use super::error::Result;
use super::module_reader::ModuleReader;
use super::splitter::EntityKind;
use crate::syntax;

impl<'s> ModuleReader<'s, '_> {
    pub fn read_module_header(&mut self) -> Result<()> {
        self.cursors(EntityKind::Setting).try_for_each(|cursor| self.parse_setting(cursor))?;
        self.parse_type_definitions()?;
        for mut cursor in self.cursors(EntityKind::Comdat) {
            let (start, name) = (cursor.at, cursor.parse_name(b'$')?);
            cursor.expect(b'=')?;
            cursor.expect_keyword("comdat")?;
            let kind = cursor.expect_word_in("a kind of comdat, such as `any`", ComdatKind::from_spelling)?;
            self.parser(cursor).finish()?;
            if self.scope.comdats.insert(name, kind).is_some() {
                return Err(cursor.redefinition_error(start));
            }
        }
        self.cursors(EntityKind::AttributeGroup).try_for_each(|cursor| self.parse_attribute_group(cursor))?;
        let mut positions = FxHashMap::default();
        for cursor in self.cursors(EntityKind::NamedMetadata) {
            let (name, nodes) = self.parser(cursor).parse_named_metadata()?;
            let lists = &mut self.module.named_metadata;
            match positions.entry(name) {
                Entry::Occupied(position) => Vec::extend(&mut lists[*position.get() as usize].1, nodes),
                Entry::Vacant(position) => {
                    position.insert(lists.len() as u32);
                    lists.push((name, nodes));
                }
            }
        }
        Ok(())
    }

    fn parse_setting(&mut self, mut cursor: Cursor<'s>) -> Result<()> {
        let value = |cursor: &mut Cursor<'s>| cursor.expect(b'=').and_then(|()| cursor.parse_string());
        if cursor.eat_keyword("source_filename") {
            self.module.source_filename = Some(value(&mut cursor)?.into_owned().into());
        } else if cursor.eat_keyword("module") {
            cursor.expect_keyword("asm")?;
            cursor = self.parse_assembly(cursor)?;
        } else if !cursor.eat_keyword("target") {
            return self.parser(cursor).finish();
        } else if cursor.eat_keyword("triple") {
            self.module.set_triple(value(&mut cursor)?.into_owned());
        } else {
            cursor.expect_keyword("datalayout")?;
            let (start, layout) = (cursor.at, DataLayout::parse(value(&mut cursor)?));
            self.module
                .set_data_layout(layout.map_err(|error| cursor.fail(start, error.to_string(), "in this layout"))?);
        }
        self.parser(cursor).finish()
    }

    /// Parses what follows `module asm`.
    fn parse_assembly(&mut self, cursor: Cursor<'s>) -> Result<Cursor<'s>> {
        let (mut parser, mut properties) = (self.parser(cursor), Vec::new());
        if parser.eat(b'(') {
            parser.parse_list(b')', |parser| {
                parser.require_versions(syntax::ASSEMBLY_BLOCKS, parser.at);
                let name = parser.expect_word_in("a property", |word| (!word.is_empty()).then_some(word))?;
                parser.expect(b':')?;
                parser.parse_string().map(|value| properties.push((name.into(), value.into_owned().into())))
            })?;
        }
        let mut lines = vec![parser.parse_string()?];
        while parser.peek() == b'"' {
            parser.require_versions(syntax::ASSEMBLY_BLOCKS, parser.at);
            lines.push(parser.parse_string()?);
        }
        let cursor = parser.cursor;
        lines.iter().for_each(|line| self.module.append_assembly(line, &properties));
        Ok(cursor)
    }

    /// Declares all structs first, so that they can be referenced before their definitions. Type aliases cannot.
    fn parse_type_definitions(&mut self) -> Result<()> {
        let mut definitions = Vec::new();
        for mut cursor in self.cursors(EntityKind::Type) {
            let (start, name) = (cursor.at, cursor.parse_name(b'%')?);
            cursor.expect(b'=')?;
            cursor.expect_keyword("type")?;
            let is_struct = cursor.at_keyword("opaque") || self.parser(cursor).at_struct();
            let ty = is_struct.then(|| match &name {
                Name::Text(text) => raw::new_struct(&self.module, StructName::Named(self.module.intern_string(text))),
                &Name::Number(number) => raw::new_struct(&self.module, StructName::Numbered(number)),
            });
            if let Some(ty) = ty {
                raw::append_struct(&mut self.module, ty);
                if self.scope.types.insert(name.clone(), (ty, 0)).is_some() {
                    return Err(cursor.redefinition_error(start));
                }
            }
            definitions.push((start, name, ty, cursor));
        }
        for (start, name, ty, cursor) in definitions {
            if let Some(ty) = ty {
                self.parser(cursor).parse_struct_definition(ty)?;
                continue;
            }
            let alias = self.parser(cursor).parse_type_alias()?;
            if self.scope.types.insert(name, alias).is_some() {
                return Err(cursor.redefinition_error(start));
            }
        }
        Ok(())
    }

    /// Parses an attribute group. A repeated definition adds to the earlier one.
    fn parse_attribute_group(&mut self, cursor: Cursor<'s>) -> Result<()> {
        let mut parser = self.parser(cursor);
        if !parser.eat_keyword("attributes") {
            return parser.finish();
        }
        let number = parser.eat_number_after(b'#').ok_or_else(|| parser.expected("a number such as `#0`"))?;
        parser.expect(b'=')?;
        parser.expect(b'{')?;
        if parser.peek() == b'}' {
            return Err(parser.expected("an attribute"));
        }
        let earlier = parser.scope.groups.get(&number).copied().unwrap_or_default();
        parser.state.attributes.extend_from_slice(parser.context.attributes(earlier));
        let set = parser.parse_attributes(AttrPosition::Group)?;
        parser.expect(b'}')?;
        parser.finish()?;
        self.scope.groups.insert(number, set);
        Ok(())
    }
}
