//! Merging module flags by their behaviors.

use irgraft_ir::{Context, Metadata, ModuleFlagBehavior as Behavior, Node, NodeKind, StringId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{Diagnostics, LinkError};

pub(super) const MODULE_FLAGS: &str = "llvm.module.flags";

/// The flags whose behavior LLVM changes when it reads older IR, with the version from which it does so.
const UPGRADED_BEHAVIORS: [(&str, u32, Behavior); 4] = [
    ("PIE Level", 14, Behavior::Max),
    ("PIC Level", 15, Behavior::Min),
    ("branch-target-enforcement", 15, Behavior::Min),
    ("sign-return-address", 15, Behavior::Min),
];

#[derive(Clone, Copy)]
pub(super) struct Flag {
    pub behavior: Behavior,
    name: StringId,
    value: Metadata,
}

impl Flag {
    /// Decodes `node`, or returns `None` if it is not a well-formed module flag.
    pub fn parse(context: &Context, node: Node) -> Option<Self> {
        use Behavior::*;
        let view = Some(context.node(node)).filter(|view| view.elements().len() == 3)?;
        let (number, name, value) =
            (int_value(context, view.element(0))?, view.element(1).as_string()?, view.element(2));
        let behavior = Behavior::from_code(number)?;
        let has_valid_value = match behavior {
            Require => context.node(value.as_node()?).element(0).as_string().is_some(),
            Append | AppendUnique => value.as_node().is_some(),
            Max | Min => int_value(context, value).is_some(),
            _ => true,
        };
        has_valid_value.then_some(Self { behavior, name, value })
    }

    fn upgrade_behavior(mut self, context: &Context) -> Self {
        let applies = |&(name, since, _): &(&str, u32, _)| {
            context.text(self.name).starts_with(name.as_bytes()) && context.features().version >= since
        };
        if let (Behavior::Error | Behavior::Max, Some(_), Some((.., behavior))) =
            (self.behavior, int_value(context, self.value), UPGRADED_BEHAVIORS.into_iter().find(applies))
        {
            self.behavior = behavior;
        }
        self
    }
}

fn int_value(context: &Context, value: Metadata) -> Option<u64> {
    context.unsigned_value(value.as_const()?)
}

fn describe_value(context: &Context, value: Metadata) -> String {
    let describe_scalar = |value: Metadata| match (int_value(context, value), value.as_string()) {
        (Some(number), _) => number.to_string(),
        (_, Some(text)) => format!("{:?}", context.text(text)),
        _ => "...".to_owned(),
    };
    match value.as_node().map(|node| context.node(node)).filter(|view| view.kind() == NodeKind::Tuple) {
        Some(list) => format!("the value !{{{}}}", Vec::from_iter(list.elements().map(describe_scalar)).join(", ")),
        None => format!("the value {}", describe_scalar(value)),
    }
}

struct MergedFlag {
    flag: Flag,
    /// The position of the input that supplied the value.
    owner: usize,
    /// The number of inputs that have the flag.
    input_count: usize,
    /// The elements of the lists that were appended to the value.
    appended: Vec<Metadata>,
}

/// The module flags of the inputs so far, as metadata of the output.
#[derive(Default)]
pub(super) struct FlagTable {
    flags: Vec<MergedFlag>,
    indices: FxHashMap<StringId, usize>,
    requirements: FxHashSet<(StringId, Metadata)>,
    /// The number of inputs that have any flags.
    input_count: usize,
}

impl FlagTable {
    /// Merges `nodes`, the imported flags of the input at `position`.
    pub fn merge(&mut self, output: &Context, nodes: &[Node], position: usize, diagnostics: &mut Diagnostics<'_>) {
        self.input_count += 1;
        for &node in nodes {
            let Some(flag) = Flag::parse(output, node).map(|flag| flag.upgrade_behavior(output)) else {
                diagnostics
                    .errors
                    .push(LinkError::MalformedFlag { input: diagnostics.input_names[position].to_owned() });
                continue;
            };
            let is_new = match flag.behavior {
                Behavior::Require => self.requirements.insert((flag.name, flag.value)),
                _ => *self.indices.entry(flag.name).or_insert(self.flags.len()) == self.flags.len(),
            };
            if is_new {
                self.flags.push(MergedFlag { flag, owner: position, input_count: 1, appended: Vec::new() });
            } else if flag.behavior != Behavior::Require {
                self.flags[self.indices[&flag.name]].merge(output, flag, position, diagnostics);
            }
        }
    }

    /// Checks the requirements, and returns the operands of `!llvm.module.flags`.
    pub fn finish(mut self, output: &Context, diagnostics: &mut Diagnostics<'_>) -> Vec<Node> {
        self.flags.iter_mut().for_each(|merged| merged.finish(output, self.input_count));
        for MergedFlag { flag, owner, .. } in
            self.flags.iter().filter(|merged| merged.flag.behavior == Behavior::Require)
        {
            let Some(pair) = flag.value.as_node().map(|pair| output.node(pair)) else { continue };
            let name = pair.element(0).as_string().unwrap_or(StringId::EMPTY);
            let actual = self.indices.get(&name).map(|&index| &self.flags[index]);
            if actual.is_none_or(|actual| actual.flag.value != pair.element(1)) {
                let describe = |actual: &MergedFlag| {
                    format!(
                        "{} from `{}`",
                        describe_value(output, actual.flag.value),
                        diagnostics.input_names[actual.owner]
                    )
                };
                diagnostics.errors.push(LinkError::FlagRequirement {
                    flag: output.text(name).to_owned(),
                    expected: describe_value(output, pair.element(1)),
                    actual: actual.map_or("no value".to_owned(), describe),
                    input: diagnostics.input_names[*owner].to_owned(),
                });
            }
        }
        let to_node = |MergedFlag { flag, .. }| {
            output.tuple([output.i32(flag.behavior.code() as i32).into(), flag.name.into(), flag.value])
        };
        self.flags.into_iter().map(to_node).collect()
    }
}

impl MergedFlag {
    fn merge(&mut self, output: &Context, new: Flag, position: usize, diagnostics: &mut Diagnostics<'_>) {
        use Behavior::*;
        let (old, owner) = (self.flag, self.owner);
        self.input_count += 1;
        let mismatch = |values| LinkError::FlagMismatch {
            flag: output.text(new.name).to_owned(),
            values,
            inputs: diagnostics.name_pair(owner, position),
        };
        let value_mismatch = || mismatch([old, new].map(|flag| describe_value(output, flag.value)));
        let [old_number, new_number] = [old, new].map(|flag| int_value(output, flag.value));
        let is_replaced = match (old.behavior, new.behavior) {
            (Error, Error) | (Override, Override) if old.value != new.value => {
                return diagnostics.errors.push(value_mismatch());
            }
            (Error, Error) | (Override, _) | (Warning, Warning) => false,
            (_, Override) => true,
            (Append, Append) | (AppendUnique, AppendUnique) => {
                return self
                    .appended
                    .extend(new.value.as_node().into_iter().flat_map(|list| output.node(list).elements()));
            }
            (Max, Max | Warning) | (Warning, Max) => new_number > old_number,
            (Min, Min | Warning) | (Warning, Min) => new_number.is_some() && new_number < old_number,
            _ => {
                return diagnostics
                    .errors
                    .push(mismatch([old, new].map(|flag| format!("the behavior {}", flag.behavior))));
            }
        };
        let behaviors = [old.behavior, new.behavior];
        if behaviors.contains(&Warning) && !behaviors.contains(&Override) && old.value != new.value {
            diagnostics.warnings.push(value_mismatch().to_string());
        }
        if old.behavior == Warning || new.behavior == Override {
            self.flag.behavior = new.behavior;
        }
        if is_replaced {
            (self.flag.value, self.owner) = (new.value, position);
        }
    }

    fn finish(&mut self, output: &Context, input_count: usize) {
        match (self.flag.behavior, self.flag.value) {
            // An input that lacks a `Min` flag counts as having the value 0.
            (Behavior::Min, Metadata::Const(value)) if self.input_count < input_count => {
                self.flag.value = output.zero(output.const_type(value)).into();
            }
            (behavior @ (Behavior::Append | Behavior::AppendUnique), Metadata::Node(list))
                if !self.appended.is_empty() =>
            {
                let (elements, mut seen) =
                    (output.node(list).elements().chain(self.appended.drain(..)), FxHashSet::default());
                self.flag.value = output
                    .tuple(elements.filter(|&element| behavior == Behavior::Append || seen.insert(element)))
                    .into();
            }
            _ => {}
        }
    }
}
