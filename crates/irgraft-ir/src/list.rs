//! Index-based doubly linked lists, which store order separately from data.

/// The sentinel for an absent index.
pub(crate) const NONE: u32 = u32::MAX;

#[inline]
pub(crate) fn some(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}

/// The indices of an element's neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub previous: u32,
    pub next: u32,
}

impl Link {
    pub const DETACHED: Self = Self { previous: NONE, next: NONE };
}

/// The ends of a list whose elements index a slice of [`Link`]s. Many lists may share the slice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub first: u32,
    pub last: u32,
}

impl Default for List {
    fn default() -> Self {
        Self { first: NONE, last: NONE }
    }
}

impl List {
    /// Inserts `element` before `next`, or at the end if `next` is [`NONE`].
    #[inline]
    pub fn insert(&mut self, links: &mut [Link], element: u32, next: u32) {
        let to_previous = if next == NONE { &mut self.last } else { &mut links[next as usize].previous };
        let previous = std::mem::replace(to_previous, element);
        *if previous == NONE { &mut self.first } else { &mut links[previous as usize].next } = element;
        links[element as usize] = Link { previous, next };
    }

    /// Adds a link to `links`, and appends its element.
    #[inline(always)]
    pub fn push_new(&mut self, links: &mut Vec<Link>) {
        let element = links.len() as u32;
        let previous = std::mem::replace(&mut self.last, element);
        *links.get_mut(previous as usize).map_or(&mut self.first, |link| &mut link.next) = element;
        links.push(Link { previous, next: NONE });
    }

    #[inline]
    pub fn remove(&mut self, links: &mut [Link], element: u32) {
        let Link { previous, next } = std::mem::replace(&mut links[element as usize], Link::DETACHED);
        *if previous == NONE { &mut self.first } else { &mut links[previous as usize].next } = next;
        *if next == NONE { &mut self.last } else { &mut links[next as usize].previous } = previous;
    }

    #[inline]
    pub fn iter(self, links: &[Link]) -> Elements<'_> {
        Elements { links, rest: self }
    }
}

#[derive(Clone)]
pub(crate) struct Elements<'a> {
    links: &'a [Link],
    rest: List,
}

impl Iterator for Elements<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let element = self.rest.first;
        let link = self.links.get(element as usize)?;
        self.rest.first = if element == self.rest.last { NONE } else { link.next };
        Some(element)
    }
}

impl DoubleEndedIterator for Elements<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        let element = self.rest.last;
        if some(self.rest.first)? == element {
            self.rest.first = NONE;
        }
        self.rest.last = self.links[element as usize].previous;
        Some(element)
    }
}
