//! Builds a type from the inside out, and spells it the way that C declares it.

use std::fmt;

/// `const`, `volatile` and `restrict`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each field is named after its qualifier")]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
}

impl Qualifiers {
    pub(crate) fn words(self, restrict: &'static str) -> impl Iterator<Item = &'static str> {
        let words = [(self.is_const, "const"), (self.is_volatile, "volatile"), (self.is_restrict, restrict)];
        words.into_iter().filter_map(|(is_set, word)| is_set.then_some(word))
    }

    /// Returns the qualifiers, each followed by a space. `__restrict` is the spelling that both C and C++ accept.
    fn prefix(self) -> String {
        self.words("__restrict").flat_map(|word| [word, " "]).collect()
    }
}

/// A C or C++ type. Each method derives a type from `self`. It displays as it would be written in a cast.
///
/// It needs no libclang. A type that the language forbids, such as an array of functions, can be spelled, and is
/// rejected when it is added to a file.
///
/// ```
/// use irgraft_source::Type;
///
/// assert_eq!(Type::int().pointer().pointer().declare("p"), "int **p");
/// let text = Type::char().constant().pointer();
/// let handlers = Type::void().function([Type::int(), text]).pointer().constant().array(4);
/// assert_eq!(handlers.declare("handlers"), "void (*const handlers[4])(int, const char *)");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Type {
    base: String,
    qualifiers: Qualifiers,
    /// Innermost first.
    wrappers: Vec<Wrapper>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Wrapper {
    /// `*`, `&`, `&&` or `Class::*`, which go before the name.
    Indirection(String, Qualifiers),
    Array(Option<u64>),
    /// The parameter list, and the qualifiers of a member function.
    Function(String, Qualifiers),
}

impl Type {
    /// Returns the type with the specifier `name`, such as `unsigned long`, `struct node` or `std::string`.
    pub fn named(name: impl Into<String>) -> Self {
        Type { base: name.into(), qualifiers: Qualifiers::default(), wrappers: Vec::new() }
    }

    /// Returns `void`.
    pub fn void() -> Self {
        Type::named("void")
    }

    /// Returns `char`.
    pub fn char() -> Self {
        Type::named("char")
    }

    /// Returns `int`.
    pub fn int() -> Self {
        Type::named("int")
    }

    /// Returns `double`.
    pub fn double() -> Self {
        Type::named("double")
    }

    /// Returns a pointer to this type.
    pub fn pointer(self) -> Self {
        self.indirect("*".to_owned())
    }

    /// Returns a C++ lvalue reference to this type.
    pub fn reference(self) -> Self {
        self.indirect("&".to_owned())
    }

    /// Returns a C++ rvalue reference to this type.
    pub fn rvalue_reference(self) -> Self {
        self.indirect("&&".to_owned())
    }

    /// Returns a pointer to a member of `class` that has this type.
    pub fn member_pointer(self, class: &str) -> Self {
        self.indirect(format!("{class}::*"))
    }

    /// Returns an array of `length` elements of this type.
    pub fn array(self, length: u64) -> Self {
        self.wrap(Wrapper::Array(Some(length)))
    }

    /// Returns an array of unknown bound with elements of this type.
    pub fn unsized_array(self) -> Self {
        self.wrap(Wrapper::Array(None))
    }

    /// Returns the type of a function that takes `parameters` and returns this type.
    pub fn function(self, parameters: impl IntoIterator<Item = Type>) -> Self {
        let list: Vec<_> = parameters.into_iter().map(|parameter| parameter.to_string()).collect();
        let list = if list.is_empty() { "void".to_owned() } else { list.join(", ") };
        self.wrap(Wrapper::Function(list, Qualifiers::default()))
    }

    /// Returns the type of a function that takes `parameters` and `...`, and returns this type.
    pub fn variadic_function(self, parameters: impl IntoIterator<Item = Type>) -> Self {
        self.function(parameters.into_iter().chain([Type::named("...")]))
    }

    /// Adds `const`. On an array it qualifies the elements, and on a function it makes a `const` member function.
    pub fn constant(mut self) -> Self {
        self.outer_qualifiers().is_const = true;
        self
    }

    /// Adds `volatile`, in the same way as [`constant`](Self::constant).
    pub fn volatile(mut self) -> Self {
        self.outer_qualifiers().is_volatile = true;
        self
    }

    /// Adds `restrict` to this pointer type.
    pub fn restrict(mut self) -> Self {
        self.outer_qualifiers().is_restrict = true;
        self
    }

    /// Returns the declaration of `name` with this type, without a `;`.
    pub fn declare(&self, name: &str) -> String {
        let mut declarator = name.to_owned();
        let mut follows_indirection = false;
        for wrapper in self.wrappers.iter().rev() {
            let is_indirection = matches!(wrapper, Wrapper::Indirection(..));
            // `[]` and `()` bind more tightly than `*`.
            if follows_indirection && !is_indirection {
                declarator = format!("({declarator})");
            }
            follows_indirection = is_indirection;
            declarator = match wrapper {
                Wrapper::Indirection(sign, qualifiers) => format!("{sign}{}{declarator}", qualifiers.prefix()),
                Wrapper::Array(Some(length)) => format!("{declarator}[{length}]"),
                Wrapper::Array(None) => format!("{declarator}[]"),
                Wrapper::Function(list, qualifiers) => format!("{declarator}({list}) {}", qualifiers.prefix()),
            };
            declarator.truncate(declarator.trim_end().len());
        }
        format!("{}{} {declarator}", self.qualifiers.prefix(), self.base).trim_end().to_owned()
    }

    fn indirect(self, sign: String) -> Self {
        self.wrap(Wrapper::Indirection(sign, Qualifiers::default()))
    }

    fn wrap(mut self, wrapper: Wrapper) -> Self {
        self.wrappers.push(wrapper);
        self
    }

    fn outer_qualifiers(&mut self) -> &mut Qualifiers {
        let outer = self.wrappers.iter_mut().rev().find_map(|wrapper| match wrapper {
            Wrapper::Indirection(_, qualifiers) | Wrapper::Function(_, qualifiers) => Some(qualifiers),
            Wrapper::Array(_) => None,
        });
        outer.unwrap_or(&mut self.qualifiers)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.declare(""))
    }
}
