//! Deciding which globals of two modules correspond.
//!
//! Non-local globals correspond by name. The name of a local global depends on the order of compilation and linking,
//! so local globals correspond by base name and contents, and equal ones in the order in which they are first used.

use std::collections::VecDeque;
use std::hash::Hash;

use irgraft_ir::{Global, Linkage, Module, Reference};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fingerprint::fingerprint_global;
use super::shape::strip_numeric_suffixes;

/// Maps globals of the left module to globals of the right module.
pub(super) type GlobalPairs = FxHashMap<Global, Global>;

/// Returns the significant part of the name of `global`: nothing if it is private, and no suffix if it is internal.
pub(super) fn base_name(module: &Module, global: Global) -> &[u8] {
    match module.global(global).linkage {
        Linkage::Private => b"",
        Linkage::Internal => strip_numeric_suffixes(module.global_name(global)),
        _ => module.global_name(global),
    }
}

/// A global that has no partner yet, with its fingerprint.
type Candidate = (Global, u64);

/// Returns the globals of `module` that are not `paired`, in an order that depends on neither names nor layout.
fn list_candidates(module: &Module, paired: &FxHashSet<Global>) -> Vec<Candidate> {
    let (mut roots, unpaired): (Vec<_>, Vec<_>) = module.globals().partition(|global| paired.contains(global));
    let fingerprints: FxHashMap<_, _> =
        unpaired.par_iter().map(|&global| (global, fingerprint_global(module, global))).collect();
    if unpaired.is_empty() {
        return Vec::new();
    }
    roots.extend(unpaired);
    roots.sort_by_cached_key(|&global| {
        let is_local = module.global(global).linkage.is_local();
        (is_local, base_name(module, global), fingerprints.get(&global).copied(), module.global_name(global))
    });
    let (mut candidates, mut visited, mut worklist) = (Vec::new(), FxHashSet::<Reference>::default(), VecDeque::new());
    for root in roots {
        worklist.extend(Some(Reference::from(root)).filter(|&root| visited.insert(root)));
        while let Some(item) = worklist.pop_front() {
            candidates.extend(item.as_global().and_then(|global| Some((global, *fingerprints.get(&global)?))));
            module.for_each_reference(item, |reference| {
                let Reference::Const(constant) = reference else { return };
                let is_followed = constant
                    .as_global()
                    .map_or(constant.index().is_some(), |global| fingerprints.contains_key(&global));
                worklist.extend(Some(reference).filter(|&reference| is_followed && visited.insert(reference)));
            });
        }
    }
    candidates
}

/// Pairs the `candidates` that have equal keys, in order, and removes them.
fn pair_by_key<'m, K: Hash + Eq>(
    modules: [&'m Module; 2],
    candidates: &mut [Vec<Candidate>; 2],
    pairs: &mut GlobalPairs,
    key: impl Fn(&'m Module, Candidate) -> Option<K>,
) {
    let mut queues = FxHashMap::<K, VecDeque<Global>>::default();
    for &candidate in &candidates[1] {
        key(modules[1], candidate).into_iter().for_each(|key| queues.entry(key).or_default().push_back(candidate.0));
    }
    let mut taken = FxHashSet::default();
    candidates[0].retain(|&candidate| {
        let partner = key(modules[0], candidate).and_then(|key| queues.get_mut(&key)?.pop_front());
        taken.extend(partner);
        pairs.extend(partner.map(|partner| (candidate.0, partner)));
        partner.is_none()
    });
    candidates[1].retain(|candidate| !taken.contains(&candidate.0));
}

/// Returns the corresponding globals of `modules`, starting from the `known` pairs.
pub(super) fn pair_globals(modules @ [left, right]: [&Module; 2], known: &[(Global, Global)]) -> GlobalPairs {
    let mut pairs = GlobalPairs::from_iter(known.iter().copied());
    let mut taken = FxHashSet::from_iter(pairs.values().copied());
    for global in left.globals().filter(|&global| !left.global(global).linkage.is_local()) {
        let partner =
            right.find_global(left.global_name(global)).filter(|&partner| !right.global(partner).linkage.is_local());
        pairs.extend(
            partner
                .filter(|&partner| !pairs.contains_key(&global) && taken.insert(partner))
                .map(|partner| (global, partner)),
        );
    }
    let (left_candidates, right_candidates) =
        rayon::join(|| list_candidates(left, &pairs.keys().copied().collect()), || list_candidates(right, &taken));
    let candidates = &mut [left_candidates, right_candidates];
    pair_by_key(modules, candidates, &mut pairs, |module, (global, fingerprint)| {
        Some((base_name(module, global), fingerprint))
    });
    pair_by_key(modules, candidates, &mut pairs, |module, (global, _)| {
        Some(module.text(module.global(global).name()?))
    });
    pair_by_key(modules, candidates, &mut pairs, |module, (global, _)| {
        Some((base_name(module, global), std::mem::discriminant(&module.global(global).kind)))
    });
    pairs
}
