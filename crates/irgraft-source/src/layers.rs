//! Decomposes the type of a declaration into layers.

use crate::clang::{ClangType, Cursor};
use crate::parsed::{ParsedFile, find_best_matches, qualify_name};
use crate::{Error, Qualifiers, Source, SourceLocation};
use clang_sys::*;
use rustc_hash::FxHashSet;
use std::fmt;

/// A declaration and the layers of its type. It displays as a heading and one line per layer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// The name, qualified by the enclosing namespaces, classes and function.
    pub name: String,
    /// The location of the declared name.
    pub location: SourceLocation,
    /// The layers, outermost first.
    pub layers: Vec<Layer>,
}

/// One layer of a type. It displays as its qualifiers and kind, such as `const pointer`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// The type constructor that this layer applies to the next.
    pub kind: LayerKind,
    /// The qualifiers of this layer.
    pub qualifiers: Qualifiers,
    /// The whole type from here inwards, as C spells it.
    pub spelling: String,
}

/// A type constructor, or the innermost type.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// `*`
    Pointer,
    /// `^`
    BlockPointer,
    /// `&`
    Reference,
    /// `&&`
    RvalueReference,
    /// A pointer to a member of this class.
    MemberPointer(String),
    /// An array, with its length if that is given and constant.
    Array(Option<u64>),
    /// An array whose length is computed at run time.
    VariableArray,
    /// A function, which returns the next layer.
    Function {
        /// The parameters' types.
        parameters: Vec<String>,
        /// Whether `...` follows them.
        is_variadic: bool,
    },
    /// `_Atomic`
    Atomic,
    /// `_Complex`
    Complex,
    /// A vector of this many elements.
    Vector(u64),
    /// A typedef or `using` name.
    Typedef(String),
    /// Another way to write the next layer: `auto`, `decltype`, `typeof`, or a template with its arguments.
    Alias(String),
    /// The innermost type, such as `int` or `struct node`.
    Base(String),
}

impl Source {
    /// Returns the declarations named `name`, with their types: variables, functions, parameters, members or types.
    ///
    /// A name may be qualified, as in `Widget::size` or `main::argc`. A declaration at file scope is preferred to
    /// others, and one in the main file to those in headers.
    pub fn types_of(&self, name: &str) -> Result<Vec<Declaration>, Error> {
        let unit = self.parse()?;
        let parsed = ParsedFile::new_checked(self, &unit)?;
        let (mut own, mut included) = (Vec::new(), Vec::new());
        unit.root().find(|cursor| {
            if cursor.is_declaration()
                && cursor.has_name(|own_name| memchr::memmem::find(name.as_bytes(), own_name).is_some())
                && cursor.ty().is_some()
            {
                if cursor.location().offset().is_some() { &mut own } else { &mut included }.push(cursor);
            }
            false
        });
        let mut found = find_best_matches(own, name);
        if found.is_empty() {
            found = find_best_matches(included, name);
        }
        // Of several declarations of one entity, the last has the most complete type.
        let mut seen = FxHashSet::default();
        found.reverse();
        found.retain(|cursor| seen.insert(cursor.first_declaration()));
        let found: Vec<_> =
            found.into_iter().rev().filter_map(|cursor| describe_declaration(&parsed, cursor)).collect();
        if found.is_empty() { Err(parsed.not_found("declaration", name)) } else { Ok(found) }
    }
}

fn describe_declaration(parsed: &ParsedFile, cursor: Cursor) -> Option<Declaration> {
    let mut layers = Vec::new();
    let mut next = cursor.ty();
    while let Some(outer) = next {
        // Whether `struct a` or `ns::a` gets a layer of its own depends on the release.
        let ty = if outer.kind() == CXType_Elaborated { outer.inner()? } else { outer };
        next = ty.inner();
        let spelling = outer.spelling();
        let mut kind = classify_layer(ty, &spelling, next.is_some());
        if let (LayerKind::Alias(name), Some(inner)) = (&kind, next)
            && inner.inner().is_none()
            && name == strip_qualifiers(&inner.spelling())
        {
            (kind, next) = (LayerKind::Base(name.clone()), None);
        }
        let mut qualifiers = outer.qualifiers();
        if let LayerKind::Function { .. } = kind {
            // libclang shows those of a member function only in the spelling.
            let has = |word| spelling.rsplit(')').next().is_some_and(|end| end.split(' ').any(|own| own == word));
            (qualifiers.is_const, qualifiers.is_volatile) = (has("const"), has("volatile"));
        }
        layers.push(Layer { kind, qualifiers, spelling });
    }
    Some(Declaration { name: qualify_name(cursor, cursor.name()), location: parsed.locate(cursor.location())?, layers })
}

fn classify_layer(ty: ClangType, spelling: &str, has_inner: bool) -> LayerKind {
    let name = strip_qualifiers(spelling).to_owned();
    match ty.kind() {
        _ if !has_inner => LayerKind::Base(name),
        CXType_Pointer => LayerKind::Pointer,
        CXType_BlockPointer => LayerKind::BlockPointer,
        CXType_LValueReference => LayerKind::Reference,
        CXType_RValueReference => LayerKind::RvalueReference,
        CXType_MemberPointer => LayerKind::MemberPointer(ty.class().map(ClangType::spelling).unwrap_or_default()),
        CXType_ConstantArray | CXType_IncompleteArray | CXType_DependentSizedArray => LayerKind::Array(ty.length()),
        CXType_VariableArray => LayerKind::VariableArray,
        CXType_FunctionProto | CXType_FunctionNoProto => LayerKind::Function {
            parameters: ty.parameters().map(ClangType::spelling).collect(),
            is_variadic: ty.is_variadic(),
        },
        CXType_Atomic => LayerKind::Atomic,
        CXType_Complex => LayerKind::Complex,
        CXType_Vector | CXType_ExtVector => LayerKind::Vector(ty.length().unwrap_or(0)),
        CXType_Typedef => LayerKind::Typedef(name),
        CXType_Auto => LayerKind::Alias("auto".to_owned()),
        _ => LayerKind::Alias(name),
    }
}

fn strip_qualifiers(spelling: &str) -> &str {
    ["const ", "volatile ", "restrict ", "__restrict "]
        .iter()
        .fold(spelling, |rest, word| rest.trim_start_matches(word))
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.qualifiers.words("restrict").try_for_each(|word| write!(f, "{word} "))?;
        match &self.kind {
            LayerKind::Pointer => write!(f, "pointer"),
            LayerKind::BlockPointer => write!(f, "block pointer"),
            LayerKind::Reference => write!(f, "reference"),
            LayerKind::RvalueReference => write!(f, "rvalue reference"),
            LayerKind::MemberPointer(class) => write!(f, "pointer to member of {class}"),
            LayerKind::Array(Some(length)) => write!(f, "array of {length}"),
            LayerKind::Array(None) => write!(f, "array of unknown length"),
            LayerKind::VariableArray => write!(f, "array of variable length"),
            LayerKind::Function { parameters, is_variadic } => {
                let list: Vec<_> = parameters.iter().map(String::as_str).chain(is_variadic.then_some("...")).collect();
                write!(f, "function ({})", list.join(", "))
            }
            LayerKind::Atomic => write!(f, "atomic"),
            LayerKind::Complex => write!(f, "complex"),
            LayerKind::Vector(length) => write!(f, "vector of {length}"),
            LayerKind::Typedef(name) => write!(f, "typedef {name}"),
            LayerKind::Alias(name) | LayerKind::Base(name) => write!(f, "{name}"),
        }
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spelling = self.layers.first().map_or("", |layer| &layer.spelling);
        writeln!(f, "{}: {} '{spelling}'", self.location, self.name)?;
        self.layers.iter().try_for_each(|layer| writeln!(f, "  {layer}"))
    }
}
