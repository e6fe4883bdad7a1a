//! Merging the named structs whose source names and bodies agree.
//!
//! The source name omits the numeric suffix, which only tells apart the structs of one module. An opaque struct
//! agrees with any body. With typed pointers structs are recursive, so two are matched by assuming that they match,
//! and the assumptions are undone if a component differs.
//!
//! Equal structs of one input merge too. Otherwise a later input's struct would have several candidates, and the wrong
//! one would prevent the structs that contain it from merging.

use std::hash::{BuildHasher, Hash, Hasher};

use irgraft_analysis::{TypeShape, strip_numeric_suffixes};
use irgraft_ir::{Context, ImportHooks, Importer, StructName, Type, TypeKind, raw};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use smallvec::SmallVec;

/// The keys by which a named struct of an input is looked up.
#[derive(Clone, Copy)]
pub(super) struct StructKey {
    ty: Type,
    name_hash: u64,
    /// A hash of the source name and the body, which does not look behind pointers.
    body_hash: u64,
}

fn source_name(context: &Context, ty: Type) -> Option<&[u8]> {
    Some(match context.struct_name(ty)? {
        StructName::Named(name) => strip_numeric_suffixes(context.text(name)),
        StructName::Numbered(_) => b"",
    })
}

/// Returns the keys of the named structs of `context`, each after those that it contains by value.
pub(super) fn compute_struct_keys(context: &Context) -> Vec<StructKey> {
    let mut hashes = vec![None; context.type_count()];
    let members = |ty| context.subtypes(ty).filter(move |_| context.address_space(ty).is_none());
    let mut stack = Vec::from_iter(context.named_structs().iter().rev().map(|&ty| (ty, false)));
    let mut keys = Vec::with_capacity(stack.len());
    while let Some((ty, has_member_hashes)) = stack.pop() {
        if has_member_hashes {
            let mut hasher = FxHasher::default();
            (source_name(context, ty), TypeShape::new(context, ty)).hash(&mut hasher);
            context.pointee(ty).map(|pointee| source_name(context, pointee)).hash(&mut hasher);
            members(ty).for_each(|member| hashes[member.index()].hash(&mut hasher));
            let body_hash = hasher.finish();
            hashes[ty.index()] = Some(body_hash);
            if let Some(name) = source_name(context, ty) {
                keys.push(StructKey { ty, name_hash: FxBuildHasher.hash_one(name), body_hash });
            }
        } else if hashes[ty.index()].is_none() {
            // The provisional hash ends the traversal of an invalid struct that contains itself.
            hashes[ty.index()] = Some(0);
            stack.push((ty, true));
            stack.extend(members(ty).map(|member| (member, false)));
        }
    }
    keys
}

/// The named structs of the output.
#[derive(Default)]
pub(super) struct StructTable {
    by_body: FxHashMap<u64, SmallVec<Type, 1>>,
    /// The first struct with each source name, which opaque structs resolve to.
    by_name: FxHashMap<u64, Type>,
}

/// A partial mapping from the types of an input to those of the output.
struct Matcher<'m> {
    source: &'m Context,
    output: &'m Context,
    images: Vec<Option<Type>>,
    /// For each opaque struct of the output that receives a body, the struct of the source that supplies it.
    completions: FxHashMap<Type, Type>,
    worklist: Vec<(Type, Type)>,
    /// The pairs that the current attempt has added to `images`.
    assumptions: Vec<(Type, Type)>,
}

impl Matcher<'_> {
    /// Binds `ty` and its components in `importer` to the first of `candidates` that matches, unless `ty` has an image.
    /// Returns whether it has one afterwards.
    fn bind_first_match(
        &mut self,
        importer: &mut Importer<'_, impl ImportHooks>,
        ty: Type,
        candidates: &[Type],
    ) -> bool {
        if self.images[ty.index()].is_some() {
            return true;
        }
        let is_match = candidates.iter().any(|&candidate| self.try_match(ty, candidate));
        for (component, image) in self.assumptions.drain(..) {
            if is_match && self.source.struct_name(component).is_some() {
                importer.bind_type(component, image);
            }
        }
        is_match
    }

    /// Maps `ty` to `candidate`, and its components to those of `candidate`, or else changes nothing.
    fn try_match(&mut self, ty: Type, candidate: Type) -> bool {
        self.assumptions.clear();
        self.worklist.clear();
        self.worklist.push((ty, candidate));
        while let Some((ty, candidate)) = self.worklist.pop() {
            if !self.assume_match(ty, candidate) {
                for (ty, image) in self.assumptions.drain(..) {
                    self.images[ty.index()] = None;
                    if self.completions.get(&image) == Some(&ty) {
                        self.completions.remove(&image);
                    }
                }
                return false;
            }
        }
        true
    }

    fn assume_match(&mut self, ty: Type, candidate: Type) -> bool {
        let (source, output) = (self.source, self.output);
        if let Some(image) = self.images[ty.index()] {
            return image == candidate;
        }
        self.images[ty.index()] = Some(candidate);
        self.assumptions.push((ty, candidate));
        match (source.type_kind(ty), output.type_kind(candidate)) {
            _ if source_name(source, ty) != source_name(output, candidate) => false,
            (TypeKind::Opaque, _) => true,
            (_, TypeKind::Opaque) => *self.completions.entry(candidate).or_insert(ty) == ty,
            _ => {
                self.worklist.extend(source.subtypes(ty).zip(output.subtypes(candidate)));
                TypeShape::new(source, ty) == TypeShape::new(output, candidate)
            }
        }
    }
}

impl StructTable {
    /// Returns the structs of the output that may have the name and the body of `key`.
    fn list_candidates(&self, key: &StructKey) -> &[Type] {
        self.by_body.get(&key.body_hash).map_or(&[][..], |candidates| candidates.as_slice())
    }

    fn add_candidate(&mut self, key: &StructKey, image: Type) {
        let candidates = self.by_body.entry(key.body_hash).or_default();
        if !candidates.contains(&image) {
            candidates.push(image);
        }
    }

    /// Gives each named struct of the source of `importer` its image. `keys` are those of the source.
    pub fn merge(&mut self, importer: &mut Importer<'_, impl ImportHooks>, keys: &[StructKey]) {
        let (source, output) = (importer.source(), importer.destination());
        let (images, completions) = (vec![None; source.type_count()], FxHashMap::default());
        let mut matcher =
            Matcher { source, output, images, completions, worklist: Vec::new(), assumptions: Vec::new() };
        let (opaque, mut defined): (Vec<&StructKey>, Vec<&StructKey>) =
            keys.iter().partition(|key| source.type_kind(key.ty) == TypeKind::Opaque);
        // A struct constrains the structs that it contains and the opaque structs that it points to, so it goes first.
        for &key in defined.iter().rev() {
            matcher.bind_first_match(importer, key.ty, self.list_candidates(key));
        }
        for key in defined.iter().chain(&opaque) {
            let candidate = self.by_name.get(&key.name_hash).copied();
            matcher.bind_first_match(importer, key.ty, candidate.as_slice());
        }
        defined.retain(|key| matcher.images[key.ty.index()].is_none());
        for key in defined {
            let is_bound = matcher.bind_first_match(importer, key.ty, self.list_candidates(key));
            let image = importer.import_type(key.ty);
            if !is_bound {
                // This records the images of all the types that were just imported.
                matcher.try_match(key.ty, image);
            }
            self.add_candidate(key, image);
        }
        for key in keys {
            let image = importer.import_type(key.ty);
            self.by_name.entry(key.name_hash).or_insert(image);
            if let TypeKind::Struct { fields, packed } = source.type_kind(key.ty)
                && matcher.completions.get(&image) == Some(&key.ty)
            {
                raw::set_struct_body(output, image, &importer.import(fields.to_vec()), packed);
                self.add_candidate(key, image);
            }
        }
    }
}
