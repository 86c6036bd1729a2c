//! The implication graph: a position as candidates and groups. Exactly one member of each group is true.
//!
//! A cell's candidates are a group, and so are a digit's places in a house. So a true candidate makes the others in
//! all its groups false (weak links), and the last one left in a group is true (a strong link).
//! Chains need to know nothing else.

use crate::logic::bits::ones;
use crate::logic::grid::Grid;

/// That one candidate is true, or that it is false.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Literal(u16);

impl Literal {
    #[inline]
    pub fn on(candidate: usize) -> Self {
        Self((candidate as u16) << 1 | 1)
    }

    #[inline]
    pub fn off(candidate: usize) -> Self {
        Self((candidate as u16) << 1)
    }

    #[inline]
    pub fn candidate(self) -> usize {
        self.index() >> 1
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Links {
    rivals_in_cell: bool,
    last_in_cell: bool,
    last_in_house: bool,
    /// Whether a group of any size can come down to its last member, and not only a group of two.
    pub is_dynamic: bool,
}

impl Links {
    pub const ALL: Self = Self { rivals_in_cell: true, last_in_cell: true, last_in_house: true, is_dynamic: false };
    pub const ONE_DIGIT: Self = Self { rivals_in_cell: false, last_in_cell: false, ..Self::ALL };
    pub const PAIRS: Self = Self { rivals_in_cell: false, last_in_house: false, ..Self::ALL };

    pub const fn dynamic(self) -> Self {
        Self { is_dynamic: true, ..self }
    }
}

/// A candidate, and where its lists lie. Each list has what is in its cell first, and then what is in its houses.
#[derive(Clone, Copy)]
struct Node {
    cell: u16,
    digit: u8,
    weak_links: [u32; 3],
    groups: [u32; 2],
}

#[derive(Clone, Copy)]
struct Group {
    house: Option<u16>,
    members: [u32; 2],
}

#[derive(Default)]
pub(crate) struct ImplicationGraph {
    side: usize,
    nodes: Vec<Node>,
    groups: Vec<Group>,
    /// Every list of weak links, groups and members.
    lists: Vec<u16>,
    /// The number of each cell's candidate for each digit. Elsewhere it is stale.
    numbers: Vec<u16>,
    /// The same for each house's group for each digit.
    group_numbers: Vec<u16>,
    /// For each candidate, the last one that listed it as a rival. Two cells can share several houses.
    listed_for: Vec<u16>,
    /// For each group, the sum of its members' [`share`]s.
    pub tallies: Vec<u32>,
}

/// One in the low half and the candidate in the high half, so that a tally with a count of one names the last member.
#[inline]
pub(super) fn share(candidate: usize) -> u32 {
    (candidate as u32) << 16 | 1
}

#[inline]
pub(super) fn last_member(tally: u32) -> Option<usize> {
    (tally as u16 == 1).then_some((tally >> 16) as usize)
}

impl ImplicationGraph {
    pub fn build(&mut self, grid: &Grid) {
        let side = grid.geometry.side;
        self.side = side;
        self.nodes.clear();
        self.groups.clear();
        self.lists.clear();
        self.tallies.clear();
        self.numbers.resize(grid.marks.len() * side, 0);
        self.group_numbers.resize(grid.houses.len() * side, 0);
        for (cell, &marks) in grid.marks.iter().enumerate().filter(|&(_, &marks)| marks != 0) {
            let (start, group) = (self.lists.len(), self.groups.len() as u32);
            for digit in ones(marks) {
                self.numbers[cell * side + digit] = self.nodes.len() as u16;
                self.lists.push(self.nodes.len() as u16);
                self.nodes.push(Node { cell: cell as u16, digit: digit as u8, weak_links: [0; 3], groups: [group; 2] });
            }
            self.end_group(None, start);
        }
        for (house, state) in grid.houses.iter().enumerate() {
            for digit in ones(state.missing) {
                let start = self.lists.len();
                self.group_numbers[house * side + digit] = self.groups.len() as u16;
                for cell in grid.cells_at(house, grid.spots(house, digit)) {
                    self.lists.push(self.numbers[cell * side + digit]);
                }
                self.end_group(Some(house as u16), start);
            }
        }
        self.list_neighbours(grid);
    }

    fn list_neighbours(&mut self, grid: &Grid) {
        let Self { side, nodes, groups, lists, group_numbers, listed_for, .. } = self;
        listed_for.clear();
        listed_for.resize(nodes.len(), u16::MAX);
        for (node, number) in nodes.iter_mut().zip(0..) {
            let start = lists.len();
            lists.push(node.groups[0] as u16);
            for seat in grid.geometry.seats(node.cell.into()) {
                lists.push(group_numbers[seat.house as usize * *side + usize::from(node.digit)]);
            }
            node.groups = [start as u32, lists.len() as u32];
            node.weak_links[0] = lists.len() as u32;
            listed_for[usize::from(number)] = number;
            for group in start..lists.len() {
                let [from, to] = groups[usize::from(lists[group])].members;
                for member in from as usize..to as usize {
                    let rival = lists[member];
                    if std::mem::replace(&mut listed_for[usize::from(rival)], number) != number {
                        lists.push(rival);
                    }
                }
                node.weak_links[if group == start { 1 } else { 2 }] = lists.len() as u32;
            }
        }
    }

    fn end_group(&mut self, house: Option<u16>, start: usize) {
        self.groups.push(Group { house, members: [start as u32, self.lists.len() as u32] });
        self.tallies.push(self.lists[start..].iter().fold(0, |sum, &member| sum.wrapping_add(share(member.into()))));
    }

    /// How many candidates there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Its cell and digit.
    #[inline]
    pub fn candidate(&self, candidate: usize) -> (usize, usize) {
        (self.nodes[candidate].cell.into(), self.nodes[candidate].digit.into())
    }

    /// The inverse of [`ImplicationGraph::candidate`].
    #[inline]
    pub fn number(&self, cell: usize, digit: usize) -> usize {
        self.numbers[cell * self.side + digit].into()
    }

    /// The candidates that are false if this one is true.
    #[inline]
    pub fn weak_links(&self, candidate: usize, links: Links) -> &[u16] {
        let [in_cell, in_houses, end] = self.nodes[candidate].weak_links;
        &self.lists[if links.rivals_in_cell { in_cell } else { in_houses } as usize..end as usize]
    }

    /// The groups in which this candidate's going can leave a last one.
    #[inline]
    pub fn groups(&self, candidate: usize, links: Links) -> &[u16] {
        let [start, end] = self.nodes[candidate].groups;
        let end = if links.last_in_house { end } else { start + 1 };
        &self.lists[(start + u32::from(!links.last_in_cell)) as usize..end as usize]
    }

    /// How many candidates its cell has.
    #[inline]
    pub fn cell_size(&self, candidate: usize) -> usize {
        let [in_cell, in_houses, _] = self.nodes[candidate].weak_links;
        (in_houses - in_cell) as usize + 1
    }

    /// The candidates that are true if this one is false.
    #[inline]
    pub fn strong_links(&self, candidate: usize, links: Links) -> impl Iterator<Item = usize> {
        let without = move |&group: &u16| self.tallies[usize::from(group)].wrapping_sub(share(candidate));
        self.groups(candidate, links).iter().map(without).filter_map(last_member)
    }

    #[inline]
    pub fn members(&self, group: usize) -> &[u16] {
        let [start, end] = self.groups[group].members;
        &self.lists[start as usize..end as usize]
    }

    /// The house of a group, or `None` if it is a cell.
    #[inline]
    pub fn house_of(&self, group: usize) -> Option<usize> {
        self.groups[group].house.map(usize::from)
    }
}
