//! Conversion between LLVM versions.
//!
//! Each construct that the target version lacks is made equivalent, weakened or rejected. The stages are:
//!
//! 1. Typed pointers become opaque, unless the target keeps them.
//! 2. Bodies, globals and module flags are rewritten in place, the bodies in parallel.
//! 3. The result is imported into a new module. The import converts types, constants, attributes and metadata nodes,
//!    and leaves behind whatever is no longer referenced.
//! 4. Intrinsics get the target's names. For LLVM 14, each pointer then gets a pointee type.

mod abi;
mod asm_goto;
mod atomics;
mod attributes;
mod bodies;
mod copy;
mod debug_info;
mod globals;
mod half;
mod import;
mod intrinsics;
mod layout;
mod pointers;
mod report;
mod values;
mod wide_integers;

use irgraft_ir::{LlvmVersion, Module, VersionFeatures, raw};

use self::abi::AbiChange;
use self::attributes::AttributeConverter;
use self::bodies::BodyConverter;
use self::debug_info::DebugRecords;
use self::intrinsics::IntrinsicPlans;
use self::layout::LayoutChange;
use self::report::Findings;
pub use self::report::{ConversionError, ConversionReport, Loss, Rejection};

/// Converts the valid `module` to LLVM `version`, older or newer, and returns it with a report of what was weakened.
///
/// The result behaves the same, and keeps the memory layout and the calling convention of the original. Only
/// optimization hints and details of debug info can be lost. Clone `module` first to keep the original.
///
/// ```
/// # use irgraft::prelude::*;
/// let module = irgraft::parse("define i64 @get(ptr %p) { %v = load i32, ptr %p  %w = zext nneg i32 %v to i64  ret i64 %w }")?;
/// let (module, report) = irgraft::convert(module, irgraft::ir::LlvmVersion::OLDEST)?;
/// assert!(module.display(..).to_string().contains("bitcast i8* %p to i32*"));
/// assert_eq!(report.losses[0].to_string(), "1 × flag `nneg`");
/// # Ok::<(), PassError>(())
/// ```
///
/// # Errors
/// Lists every construct that has no equivalent in `version`.
#[doc(alias = "downgrade", alias = "upgrade")]
pub fn convert(module: Module, version: LlvmVersion) -> Result<(Module, ConversionReport), ConversionError> {
    convert_to_features(module, VersionFeatures::from_version(version))
}

/// Does what [`convert`] does, for `features` that need not be the defaults of their version.
pub(crate) fn convert_to_features(
    mut module: Module,
    features: VersionFeatures,
) -> Result<(Module, ConversionReport), ConversionError> {
    let (source, version) = (module.features().version, features.version);
    if module.features().typed_pointers && (!features.typed_pointers || layout::changes_for(&module, version)) {
        module = pointers::erase_pointee_types(module);
    }
    let mut in_place_features = features;
    in_place_features.typed_pointers = module.features().typed_pointers;
    raw::set_features(&mut module, in_place_features);
    let adds_pointee_types = features.typed_pointers && !in_place_features.typed_pointers;

    let mut findings = Findings::default();
    let layout = LayoutChange::apply(&mut module, &mut findings);
    let abi = AbiChange::new(&module, source, &mut findings);
    let intrinsics = IntrinsicPlans::new(&mut module, source, adds_pointee_types);
    let debug_records = DebugRecords::new(&mut module);
    let bodies = BodyConverter { source, layout: &layout, abi, intrinsics: &intrinsics, debug_records: &debug_records };
    let mut attributes = AttributeConverter::new(source, version, &layout);
    bodies.convert_all(&mut module, &mut attributes, &mut findings);
    globals::convert_globals(&mut module, &layout, abi, &mut attributes, &mut findings);
    globals::convert_module_properties(&mut module, source, &mut findings);
    debug_info::relocate_local_entities(&mut module, &mut findings);
    if adds_pointee_types {
        pointers::type_function_params(&mut module, &mut attributes);
    }

    let mut converted = import::import_converted(&module, source, features, &layout, &mut attributes, &mut findings);
    if !findings.has_rejections() {
        intrinsics::rename_declarations(&mut converted, adds_pointee_types, &mut findings);
    }
    if adds_pointee_types && !findings.has_rejections() {
        pointers::add_pointee_types(&mut converted, &mut findings);
    }
    findings.finish(source, version).map(|report| (converted, report))
}
