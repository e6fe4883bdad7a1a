//! The rules of debug-info nodes that go beyond what each field points to.

use irgraft_ir::debug_flags::*;
use irgraft_ir::{Field, FieldType, Metadata, Node, NodeKind, NodeView};

use crate::verify::checker::SharedState;
use crate::verify::versioned_rules::VersionedRule;
use crate::verify::violation::CheckResult;

fn is_definition(view: NodeView<'_>) -> bool {
    view.kind() == NodeKind::Subprogram && view.int(Field::SpFlags) & SUBPROGRAM_DEFINITION != 0
}

fn is_declaration(view: NodeView<'_>) -> bool {
    view.kind() == NodeKind::Subprogram && !is_definition(view)
}

fn has(view: NodeView<'_>, field: Field) -> bool {
    view.get(field) != Metadata::Null
}

fn has_text(view: NodeView<'_>, field: Field) -> bool {
    view.text(field).is_some_and(|text| !text.is_empty())
}

/// The tag without its `DW_TAG_`, unless it is from a later LLVM.
fn tag(view: NodeView<'_>) -> Option<&'static str> {
    let names = FieldType::Tag.names().filter(|_| !matches!(view.get(Field::Tag), Metadata::Word(_)))?;
    Some(names.name(view.int(Field::Tag)).unwrap_or("unknown"))
}

fn allows_tag(kind: NodeKind, tag: &str) -> bool {
    match tag {
        "null" => false,
        _ if kind == NodeKind::Generic => true,
        "member"
        | "pointer_type"
        | "typedef"
        | "const_type"
        | "reference_type"
        | "rvalue_reference_type"
        | "ptr_to_member_type"
        | "volatile_type"
        | "restrict_type"
        | "atomic_type"
        | "immutable_type"
        | "inheritance"
        | "friend"
        | "set_type"
        | "template_alias"
        | "variable"
        | "LLVM_ptrauth_type" => kind == NodeKind::DerivedType,
        "array_type" | "structure_type" | "union_type" | "class_type" | "enumeration_type" | "variant_part"
        | "variant" | "namelist" => kind == NodeKind::CompositeType,
        "base_type" => matches!(kind, NodeKind::BasicType | NodeKind::FixedPointType),
        "unspecified_type" => kind == NodeKind::BasicType,
        "string_type" => matches!(kind, NodeKind::BasicType | NodeKind::StringType),
        "template_value_parameter" | "GNU_template_template_param" | "GNU_template_parameter_pack" => {
            kind == NodeKind::TemplateValueParameter
        }
        "imported_module" | "imported_declaration" => kind == NodeKind::ImportedEntity,
        _ => false,
    }
}

impl SharedState<'_> {
    #[inline]
    pub(super) fn check_debug_node(&self, node: Node, view: NodeView<'_>) -> CheckResult {
        let kind = view.kind();
        if matches!(kind, NodeKind::Location | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile) {
            ensure!(
                !view.follow(Field::Scope).is_some_and(is_declaration),
                "the `scope` of a `{kind}` is a subprogram that is only declared"
            );
            ensure!(
                kind != NodeKind::LexicalBlock || view.int(Field::Line) != 0 || view.int(Field::Column) == 0,
                "a `{kind}` has a column but no line"
            );
            return Ok(());
        }
        self.check_other_debug_node(node, view)
    }

    fn check_other_debug_node(&self, node: Node, view: NodeView<'_>) -> CheckResult {
        let kind = view.kind();
        let tag = kind.position(Field::Tag).and_then(|_| tag(view));
        if let Some(tag) = tag {
            ensure!(allows_tag(kind, tag), "a `{kind}` cannot have the tag `DW_TAG_{tag}`");
            self.check_version(
                format_args!("a `{kind}` with the tag `DW_TAG_{tag}`"),
                kind.tag_versions(view.int(Field::Tag)),
            )?;
        }
        let has_flags = |mask| view.int(Field::Flags) & mask == mask;
        if matches!(kind, NodeKind::CompositeType | NodeKind::SubroutineType | NodeKind::Subprogram) {
            ensure!(!has_flags(FLAGS_REFERENCE), "a `{kind}` is flagged as both kinds of reference");
            ensure!(!has_flags(FLAGS_PASSING), "a `{kind}` is flagged as passed both by value and by reference");
        }
        match kind {
            NodeKind::Subprogram => self.check_subprogram(node, view)?,
            NodeKind::DerivedType => tag.map_or(Ok(()), |tag| self.check_derived_type(view, tag))?,
            NodeKind::CompositeType => tag.map_or(Ok(()), |tag| self.check_composite_type(view, tag))?,
            NodeKind::CompileUnit => self.check_unit(node, view)?,
            NodeKind::File => check_checksum(view)?,
            NodeKind::Subrange | NodeKind::GenericSubrange => {
                ensure!(
                    !has(view, Field::Count) || !has(view, Field::UpperBound),
                    "a `{kind}` has both `count` and `upperBound`"
                );
                ensure!(
                    kind != NodeKind::Subrange || view.int(Field::Count) as i64 >= -1,
                    "a `{kind}` has a `count` below -1"
                );
            }
            NodeKind::StringType => {
                ensure!(!has_flags(FLAGS_ENDIAN), "a `{kind}` is both big-endian and little-endian")
            }
            NodeKind::FixedPointType => {
                ensure!(matches!(view.int(Field::Encoding), 0xd | 0xe), "a `{kind}` needs a fixed-point encoding")
            }
            NodeKind::GlobalVariable => ensure!(
                view.int(Field::IsDefinition) == 0 || has(view, Field::Type),
                "a defined `{kind}` needs a `type`"
            ),
            NodeKind::GlobalVariableExpression => {
                if let (Some(variable), Some(expression)) = (view.follow(Field::Var), view.follow(Field::Expr)) {
                    self.check_fragment(variable, expression)?;
                }
            }
            NodeKind::Macro => {
                ensure!(matches!(view.int(Field::Type), 1 | 2), "a `{kind}` must define or undefine");
                ensure!(has_text(view, Field::Name), "a `{kind}` needs a `name`");
            }
            NodeKind::MacroFile => ensure!(view.int(Field::Type) == 3, "a `{kind}` must start a file"),
            NodeKind::Module => ensure!(has_text(view, Field::Name), "a `{kind}` needs a `name`"),
            NodeKind::AssignId => ensure!(view.is_distinct(), "a `{kind}` must be `distinct`"),
            _ => {}
        }
        Ok(())
    }

    /// The nodes in the list that `field` points to.
    fn listed<'a>(&'a self, view: NodeView<'a>, field: Field) -> impl Iterator<Item = NodeView<'a>> {
        view.follow(field).into_iter().flat_map(NodeView::children).map(|node| self.node(node))
    }

    fn check_subprogram(&self, node: Node, view: NodeView<'_>) -> CheckResult {
        ensure!(has(view, Field::File) || view.int(Field::Line) == 0, "a `DISubprogram` has a line but no file");
        ensure!(
            !view.follow(Field::Declaration).is_some_and(is_definition),
            "the `declaration` of a `DISubprogram` is a definition"
        );
        if is_definition(view) {
            ensure!(
                view.is_distinct() && has(view, Field::Unit),
                "a `DISubprogram` that is a definition must be `distinct` and have a `unit`"
            );
        } else {
            ensure!(!has(view, Field::Unit), "a `DISubprogram` that is not a definition cannot have a `unit`");
            ensure!(
                !has(view, Field::Declaration) || !self.enforces(VersionedRule::DeclarationWithoutDeclaration),
                "a `DISubprogram` that is not a definition cannot have a `declaration`"
            );
            ensure!(
                view.int(Field::Flags) & FLAG_ALL_CALLS_DESCRIBED == 0,
                "only a definition can have `DIFlagAllCallsDescribed`"
            );
        }
        if self.enforces(VersionedRule::RetainedNodeOwner) {
            for retained in self.listed(view, Field::RetainedNodes) {
                ensure!(
                    retained
                        .node(Field::Scope)
                        .and_then(|scope| self.owner_of(scope))
                        .is_none_or(|owner| self.is_same(owner, node)),
                    "a `DISubprogram` retains a `{}` of another",
                    retained.kind()
                );
            }
        }
        Ok(())
    }

    fn check_derived_type(&self, view: NodeView<'_>, own: &str) -> CheckResult {
        let is_address = matches!(own, "pointer_type" | "reference_type" | "rvalue_reference_type");
        ensure!(
            is_address || !has(view, Field::DwarfAddressSpace),
            "a `DW_TAG_{own}` cannot have a `dwarfAddressSpace`",
            label("only pointers and references do")
        );
        match own {
            "variable" => ensure!(
                view.int(Field::Flags) & FLAG_STATIC_MEMBER != 0,
                "a `DW_TAG_variable` type must be a static member"
            ),
            "ptr_to_member_type" => {
                let is_type = |class: NodeView<'_>| class.kind().spelling().ends_with("Type");
                ensure!(
                    !has(view, Field::ExtraData) || view.follow(Field::ExtraData).is_some_and(is_type),
                    "the `extraData` of a pointer to a member must be a type"
                );
            }
            "set_type" => {
                let is_discrete = |base: NodeView<'_>| match base.kind() {
                    NodeKind::BasicType => matches!(base.int(Field::Encoding), 2 | 5..=8),
                    kind => kind == NodeKind::SubrangeType || tag(base) == Some("enumeration_type"),
                };
                ensure!(
                    view.follow(Field::BaseType).is_none_or(is_discrete),
                    "a set must be of integers or of an enumeration"
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn check_composite_type(&self, view: NodeView<'_>, tag: &str) -> CheckResult {
        let flags = view.int(Field::Flags);
        ensure!(flags & FLAG_BLOCK_BY_REFERENCE == 0, "a `DICompositeType` cannot have `DIFlagReservedBit4`");
        let elements = view.follow(Field::Elements);
        if flags & FLAG_VECTOR != 0 {
            ensure!(
                self.listed(view, Field::Elements).map(NodeView::kind).eq([NodeKind::Subrange]),
                "the `elements` of a vector must be one `DISubrange`"
            );
        }
        ensure!(
            !self.enforces(VersionedRule::NonNullCompositeElements)
                || elements.is_none_or(|list| list.elements().all(|element| element != Metadata::Null)),
            "the `elements` of a `DICompositeType` contain `null`"
        );
        ensure!(
            tag == "variant_part" || !has(view, Field::Discriminator),
            "only a variant part can have a `discriminator`"
        );
        if tag == "array_type" {
            ensure!(
                has(view, Field::BaseType) || !self.enforces(VersionedRule::ArrayBaseType),
                "an array type needs a `baseType`"
            );
        } else {
            for field in [Field::DataLocation, Field::Associated, Field::Allocated, Field::Rank] {
                ensure!(!has(view, field), "only an array type can have `{}`", field.spelling());
            }
        }
        Ok(())
    }

    fn check_unit(&self, node: Node, view: NodeView<'_>) -> CheckResult {
        ensure!(view.is_distinct(), "a `DICompileUnit` must be `distinct`");
        if let Some(names) = FieldType::NameTableKind.names() {
            self.check_version("this `nameTableKind`", names.versions(view.int(Field::NameTableKind)))?;
        }
        ensure!(self.listed_units.contains(&node), "a `DICompileUnit` is not listed in `!llvm.dbg.cu`");
        ensure!(
            view.follow(Field::File).is_some_and(|file| has_text(file, Field::Filename)),
            "the file of a `DICompileUnit` has no name"
        );
        ensure!(
            self.listed(view, Field::Enums)
                .all(|listed| listed.kind() == NodeKind::Unknown || tag(listed) == Some("enumeration_type")),
            "the `enums` of a `DICompileUnit` must be enumerations"
        );
        ensure!(
            !self.listed(view, Field::RetainedTypes).any(is_definition),
            "the `retainedTypes` of a `DICompileUnit` contain a definition"
        );
        Ok(())
    }
}

fn check_checksum(file: NodeView<'_>) -> CheckResult {
    let has_kind = !matches!(file.get(Field::ChecksumKind), Metadata::Null | Metadata::Int(0));
    ensure!(
        has_kind == has(file, Field::Checksum),
        "a `DIFile` needs both a `checksumkind` and a `checksum`, or neither"
    );
    let digits = match file.get(Field::ChecksumKind) {
        Metadata::Int(1) => 32,
        Metadata::Int(2) => 40,
        Metadata::Int(3) => 64,
        _ => return Ok(()),
    };
    ensure!(
        file.text(Field::Checksum).is_none_or(|sum| sum.len() == digits && sum.iter().all(u8::is_ascii_hexdigit)),
        "the `checksum` of this `DIFile` must be {digits} hexadecimal digits"
    );
    Ok(())
}
