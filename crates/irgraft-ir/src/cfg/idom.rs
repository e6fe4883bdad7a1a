//! Immediate dominators by Lengauer and Tarjan's algorithm with path compression: O(edges × log blocks) at worst.

use crate::list::NONE;

/// A reached vertex. Its position among the others, and each link here, is a number in depth-first order.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// The caller's id for the vertex.
    pub id: u32,
    /// Its immediate dominator. Until that is known, the next vertex with the same semidominator.
    pub dominator: u32,
    /// Its parent in the search, which path compression moves further up.
    ancestor: u32,
    semi: u32,
    /// The vertex with the least semidominator from here up to, but not including, `ancestor`.
    best: u32,
    /// The first vertex that has this one as its semidominator.
    bucket: u32,
    /// The first incoming edge from a vertex with a higher number.
    late_edge: u32,
}

struct Edge {
    from: u32,
    next: u32,
}

/// Returns the vertices reachable from `root`, each after its immediate dominator. Ids are less than `count`.
pub(super) fn immediate_dominators<I: Iterator<Item = u32>>(
    count: usize,
    root: u32,
    edges_from: impl Fn(u32) -> I,
) -> Vec<Vertex> {
    let (mut vertices, edges) = search(count, root, edges_from);
    let mut path = Vec::new();
    for at in (0..vertices.len() as u32).rev() {
        let mut worklist = vertices[at as usize].bucket;
        while worklist != NONE {
            let best = least_on_path(&mut vertices, worklist, at, &mut path);
            // A `best` with a lower semidominator shares its dominator, which is not known yet.
            let dominator = if vertices[best as usize].semi < at { best } else { at };
            worklist = std::mem::replace(&mut vertices[worklist as usize].dominator, dominator);
        }
        if at == 0 {
            break;
        }
        let Vertex { mut semi, mut late_edge, ancestor: parent, .. } = vertices[at as usize];
        while let Some(edge) = edges.get(late_edge as usize) {
            let best = least_on_path(&mut vertices, edge.from, at, &mut path);
            (semi, late_edge) = (semi.min(vertices[best as usize].semi), edge.next);
        }
        vertices[at as usize].semi = semi;
        vertices[at as usize].dominator =
            if semi == parent { parent } else { std::mem::replace(&mut vertices[semi as usize].bucket, at) };
    }
    for at in 1..vertices.len() {
        let Vertex { dominator, semi, .. } = vertices[at];
        if dominator != semi {
            vertices[at].dominator = vertices[dominator as usize].dominator;
        }
    }
    vertices
}

/// Numbers the vertices depth first. An edge to a higher number bounds a semidominator at once; the rest are listed.
#[inline]
fn search<I: Iterator<Item = u32>>(count: usize, root: u32, edges_from: impl Fn(u32) -> I) -> (Vec<Vertex>, Vec<Edge>) {
    let vertex = |id, number, parent| Vertex {
        id,
        dominator: NONE,
        ancestor: parent,
        semi: parent,
        best: number,
        bucket: NONE,
        late_edge: NONE,
    };
    let mut numbers = vec![NONE; count];
    let (mut vertices, mut edges, mut path) =
        (Vec::with_capacity(count), Vec::with_capacity(count), Vec::with_capacity(count));
    numbers[root as usize] = 0;
    vertices.push(vertex(root, 0, 0));
    path.push((0, edges_from(root)));
    while let Some((from, targets)) = path.last_mut() {
        let (from, Some(id)) = (*from, targets.next()) else {
            path.pop();
            continue;
        };
        let number = numbers[id as usize];
        match vertices.get_mut(number as usize) {
            Some(to) if from < number => to.semi = to.semi.min(from),
            Some(_) if from == number => {}
            Some(to) => edges.push(Edge { from, next: std::mem::replace(&mut to.late_edge, edges.len() as u32) }),
            None => {
                let number = vertices.len() as u32;
                numbers[id as usize] = number;
                vertices.push(vertex(id, number, from));
                path.push((number, edges_from(id)));
            }
        }
    }
    (vertices, edges)
}

/// The vertex with the least semidominator among `start` and those of its ancestors that are numbered above `floor`.
#[inline]
fn least_on_path(vertices: &mut [Vertex], start: u32, floor: u32, path: &mut Vec<u32>) -> u32 {
    let mut top = start;
    while vertices[top as usize].ancestor > floor {
        path.push(top);
        top = vertices[top as usize].ancestor;
    }
    let Vertex { ancestor, mut best, .. } = vertices[top as usize];
    while let Some(below) = path.pop() {
        let own = vertices[below as usize].best;
        if vertices[own as usize].semi <= vertices[best as usize].semi {
            best = own;
        }
        (vertices[below as usize].best, vertices[below as usize].ancestor) = (best, ancestor);
    }
    best
}
