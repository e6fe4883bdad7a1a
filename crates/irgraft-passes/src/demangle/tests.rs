use super::{SourceNames, demangle};

/// Symbols that Clang 22 emits, each with its demangled name and its path.
#[rustfmt::skip]
const CXX_SYMBOLS: &[[&str; 3]] = &[
    ["_ZN2ns3addEii", "ns::add(int, int)", "ns::add"],
    ["_ZN2ns4nameB5cxx11Ev", "ns::name[abi:cxx11]()", "ns::name"],
    ["_ZN2ns3addEii.part.0.cold", "ns::add(int, int) [clone .part.0] [clone .cold]", "ns::add"],
    ["_ZN12_GLOBAL__N_11fEv", "(anonymous namespace)::f()", "(anonymous namespace)::f"],
    ["_ZThn8_N2ns1A1fEv", "non-virtual thunk to ns::A::f()", "ns::A::f"],
    ["_ZN2ns3BoxIiED2Ev", "ns::Box<int>::~Box()", "ns::Box::~Box"],
    ["_ZN2ns3BoxIiEltES1_", "ns::Box<int>::operator<(ns::Box<int>)", "ns::Box::operator<"],
    ["_ZN2ns3BoxIiEcvT_IlEEv", "ns::Box<int>::operator long<long>()", "ns::Box::operator long"],
    ["_ZN2ns4packIJRliEEEvDpOT_", "void ns::pack<long&, int>(long&, int&&)", "ns::pack"],
    ["_ZN2ns4packIJEEEvDpOT_", "void ns::pack<>()", "ns::pack"],
    ["_ZN2ns4pickIiEEPFvT_Ev", "void (*ns::pick<int>())(int)", "ns::pick"],
    ["_Z1fPA2_iM1AKFvvE", "f(int (*) [2], void (A::*)() const)", "f"],
    ["_ZZN2ns3runEiENKUlT_E_clIcEEDaS0_", "auto ns::run(int)::{lambda(auto:1)#1}::operator()<char>(char) const", "ns::run::{lambda#1}::operator()"],
    // Constraints
    ["_ZN2ns5twiceITk5SmalliEET_S1_", "int ns::twice<int>(int)", "ns::twice"],
    ["_ZN2ns4headIiQaa5SmallIT_EgtstS1_Li1EEES1_S1_", "int ns::head<int>(int)", "ns::head"],
    ["_ZN2ns4tailIiEET_S1_QrqXplfp_Li1EE", "int ns::tail<int>(int)", "ns::tail"],
    ["_ZN2ns5valueITnDaLi3EEEiv", "int ns::value<3>()", "ns::value"],
    ["_ZN2ns3BoxIiEF4peekES1_Q5SmallIT_E", "ns::Box<int>::peek(ns::Box<int>)", "ns::Box::peek"],
    ["_ZNH2ns3BoxIiE3getERS1_", "ns::Box<int>::get(ns::Box<int>&)", "ns::Box::get"],
    // Modules
    ["_ZN8geometryW6shapesW4flat1P1fES2_", "geometry::P@shapes.flat::f(geometry::P@shapes.flat)", "geometry::P::f"],
    ["_ZW6shapesW4flat1gPS0_1GN8geometryS0_1PE", "g@shapes.flat(G@shapes.flat*, geometry::P@shapes.flat)", "g"],
    ["_ZGIW6shapesWP4part", "initializer for module shapes:part", "initializer for module shapes:part"],
];

/// Symbols that rustc emits in its two schemes, each with its paths.
#[rustfmt::skip]
const RUST_SYMBOLS: &[(&str, &[&str])] = &[
    ("_RINvCscHQ4o6M1JYv_3app5applyNCNvB2_4main0EB2_", &["app::apply"]),
    ("_RNvMCscHQ4o6M1JYv_3appINtB2_6SquarehE4sideB2_", &["app::Square::side"]),
    ("_RNCNvMCscHQ4o6M1JYv_3appINtB4_6SquarehE4side0B4_", &["app::Square::side::{closure#0}"]),
    ("_RNvXs_CscHQ4o6M1JYv_3appINtB4_6SquarehENtB4_5Shape4areaB4_", &["app::Square::area"]),
    ("_RNvYINtCscHQ4o6M1JYv_3app6SquarehENtB5_5Shape5twiceB5_", &["app::Shape::twice"]),
    ("_RNvXNtCscHQ4o6M1JYv_3app6renderINtB4_6SquarehENtNtCsiNekjdl96nZ_4core3fmt7Display3fmt", &["app::Square::fmt", "app::render::Square::fmt"]),
    ("_RNvXs0_CscHQ4o6M1JYv_3appINtNtCs5SeityxpVkl_5alloc3vec3VechENtB5_5Shape4area", &["app::Vec::area"]),
    ("_RNvXs1i_NtCsiNekjdl96nZ_4core3fmtRINtCscHQ4o6M1JYv_3app6SquarehENtB6_7Display3fmtBz_", &["core::fmt::Square::fmt"]),
    ("_ZN3app15Square$LT$T$GT$4side17h2bb98b17c8d032c6E", &["app::Square::side"]),
    ("_ZN51_$LT$app..Square$LT$T$GT$$u20$as$u20$app..Shape$GT$4area17he0a37194acc9df04E", &["app::Square::area"]),
    ("_ZN56_$LT$alloc..vec..Vec$LT$u8$GT$$u20$as$u20$app..Shape$GT$4area17hdd376319b4f87a56E", &["app::Vec::area"]),
    ("_ZN44_$LT$$RF$T$u20$as$u20$core..fmt..Display$GT$3fmt17h26b281bc4e8b398dE", &["core::fmt::T::fmt"]),
    ("_ZN3app6render70_$LT$impl$u20$core..fmt..Display$u20$for$u20$app..Square$LT$u8$GT$$GT$3fmt17hd9f413aef91b2b46E", &["app::render::Square::fmt"]),
];

fn demangle_str(symbol: &str) -> String {
    String::from_utf8(demangle(symbol.as_bytes()).into_owned()).unwrap()
}

#[test]
fn cxx_symbols_have_names_and_paths() {
    for &[symbol, name, path] in CXX_SYMBOLS {
        assert_eq!(demangle_str(symbol), name);
        assert_eq!(SourceNames::from_symbol(symbol.as_bytes(), false).paths, [path]);
    }
}

#[test]
fn rust_symbols_have_the_paths_of_their_definitions() {
    assert_eq!(demangle_str("_ZN4core3fmt5write17h0123456789abcdefE"), "core::fmt::write");
    for &(symbol, paths) in RUST_SYMBOLS {
        assert_eq!(SourceNames::from_symbol(symbol.as_bytes(), false).paths, paths, "{symbol}");
    }
}

#[test]
fn other_symbols_are_unchanged() {
    for symbol in ["main", "i", "_Z", "_Znot", "_Z1fS9_", "_R", "_Z1é"] {
        assert_eq!(demangle_str(symbol), symbol);
    }
}

#[test]
fn exponential_name_stays_mangled_and_keeps_its_path() {
    let doublings = ('0'..='9').chain('A'..='X').map(|digit| format!("S_IS{digit}_S{digit}_E"));
    let symbol = format!("_Z1f1AIiiE{}", String::from_iter(doublings));
    assert_eq!(demangle_str(&symbol), symbol);
    assert_eq!(SourceNames::from_symbol(symbol.as_bytes(), true).paths, ["f"]);
}

#[test]
fn deep_nesting_stays_mangled() {
    for unit in ["P", "1AI", "Z", "DTng", "Tp", "F"] {
        let symbol = format!("_Z1f{}", unit.repeat(100_000));
        assert_eq!(demangle_str(&symbol), symbol);
    }
}

#[test]
fn mutated_symbols_give_bounded_names() {
    let symbols = CXX_SYMBOLS.iter().map(|row| row[0]).chain(RUST_SYMBOLS.iter().map(|row| row.0));
    for symbol in symbols {
        for (index, replacement) in
            (0..symbol.len()).flat_map(|index| ["", "S_", "T_", "é", "E"].map(|text| (index, text)))
        {
            let mutated = format!("{}{replacement}{}", &symbol[..index], &symbol[index + 1..]);
            let names = SourceNames::from_symbol(mutated.as_bytes(), true);
            assert!(names.declarations.iter().all(|name| name.len() <= super::max_output_length(&mutated)));
        }
    }
}
