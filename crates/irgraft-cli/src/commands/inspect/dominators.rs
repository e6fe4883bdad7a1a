//! `irgraft inspect dominators`

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use irgraft::ir::Block;
use irgraft::text::Printer;
use serde::Serialize;

use super::ModuleArgs;
use super::instructions::Locals;
use super::names::{FAINT, LOCAL, Name, Names, paint};
use super::sections::print_sections;
use super::tree_writer::TreeWriter;
use crate::session::Session;

/// Show each function's dominator tree
#[derive(clap::Args)]
#[command(after_help = "Example:\n  irgraft inspect dominators app.ll -f main --frontiers")]
pub struct Args {
    #[command(flatten)]
    module_args: ModuleArgs,

    /// Show post-dominators
    #[arg(long)]
    post: bool,

    /// Show each block's dominance frontier too
    #[arg(long)]
    frontiers: bool,
}

#[derive(Serialize)]
struct Tree<'a> {
    #[serde(flatten)]
    name: &'a Name,
    /// In preorder. The list is flat, since deeply nested JSON would overflow the stack of its parser.
    blocks: Vec<BlockRow>,
    unreachable: Vec<String>,
}

#[derive(Serialize)]
struct BlockRow {
    name: String,
    parent: Option<String>,
    depth: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    frontier: Option<Vec<String>>,
    #[serde(skip)]
    is_last: bool,
}

pub fn run(Args { module_args, post, frontiers }: Args, session: &Session) -> Result<()> {
    let module = module_args.read_selected(session)?;
    let (names, printer) = (Names::new(&module), Printer::new(&module));
    print_sections(module_args.view.json, &module_args.view.select(&module)?, |&function| {
        let locals = Locals::new(&printer, function);
        let tree = if post { function.post_dominators() } else { function.dominators() };
        let frontiers = frontiers.then(|| tree.frontiers(function));

        // Siblings are listed in layout order.
        let slot = |parent: Option<Block>| parent.map_or(0, |parent| parent.index() + 1);
        let mut children = vec![Vec::new(); function.block_count() + 1];
        for block in function.blocks().rev().filter(|&block| tree.contains(block)) {
            children[slot(tree.parent(block))].push(block);
        }
        let (mut blocks, mut path) = (Vec::new(), vec![None]);
        while let Some(&parent) = path.last() {
            let Some(block) = children[slot(parent)].pop() else {
                path.pop();
                continue;
            };
            blocks.push(BlockRow {
                name: locals.name(block),
                parent: parent.map(|parent| locals.name(parent)),
                depth: path.len() - 1,
                frontier: frontiers
                    .as_ref()
                    .map(|all| all.of(block).iter().map(|&member| locals.name(member)).collect()),
                is_last: children[slot(parent)].is_empty(),
            });
            path.push(Some(block));
        }
        let unreachable = function.blocks().filter(|&block| !tree.contains(block)).map(|block| locals.name(block));
        Tree { name: names.get(function.id()), blocks, unreachable: unreachable.collect() }
    })
}

impl Display for Tree<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.name.heading())?;
        let mut writer = TreeWriter::default();
        for block in &self.blocks {
            let text = fmt::from_fn(|out| {
                paint(LOCAL, &block.name).fmt(out)?;
                let mut frontier = block.frontier.iter().filter(|frontier| !frontier.is_empty());
                frontier.try_for_each(|member| paint(FAINT, format_args!("  frontier {}", member.join(", "))).fmt(out))
            });
            writer.write_line(out, block.depth, block.is_last, text)?;
        }
        if self.unreachable.is_empty() { Ok(()) } else { writeln!(out, "unreachable: {}", self.unreachable.join(", ")) }
    }
}
