//! Copying a whole module with other version features.

use irgraft_ir::{ImportHooks, Importer, Module, VersionFeatures, raw};

/// Returns a copy of `source` with `features`, made by `hooks`. Unreferenced intrinsics, types and nodes are omitted.
pub fn copy_module(source: &Module, features: VersionFeatures, hooks: impl ImportHooks) -> Module {
    let (mut destination, mut named_metadata) = (source.new_empty(), Vec::new());
    raw::set_features(&mut destination, features);
    destination.import(|destination| {
        let mut importer = Importer::with_hooks(source, destination, hooks).defer_nodes();
        for global in source.globals().filter(|&global| source.intrinsic_name(global).is_none()) {
            importer.import_global(global);
        }
        named_metadata = importer.import(source.named_metadata.clone());
        [importer.finish()]
    });
    destination.named_metadata = named_metadata;
    for (text, properties) in source.assembly_parts() {
        destination.append_assembly(text, if features.version >= 23 { properties } else { &[] });
    }
    destination
}
