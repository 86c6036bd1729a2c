//! The canonical forms seen so far, each stored whole, so that a hash only ever says where to look.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::canonical::{Canonical, CanonicalError};
use crate::{Board, Digit};

/// Forms are stored in blocks, as one vector would need twice its room while it grows.
const BLOCK: usize = 1 << 16;

/// A [canonical form](crate::canonical) in 36 bytes. Two boards have equal ones exactly if one is the other in disguise.
// Each row is a decimal number, which takes 30 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassKey([u32; 9]);

impl ClassKey {
    /// The key of a board's class. This is the costly part of [`Classes::insert`], so do it on many threads.
    ///
    /// # Errors
    /// If the board has no canonical form.
    pub fn of(board: &Board) -> Result<Self, CanonicalError> {
        let canonical = Canonical::of(board)?;
        let (board, layout, mut rows) = (canonical.board(), board.layout(), [0; 9]);
        for &cell in layout.cells() {
            rows[cell.row()] = 10 * rows[cell.row()] + u32::from(board.given(cell).map_or(0, Digit::get));
        }
        // A smaller board has no ninth row, so that can hold its shape, in a number that no row reaches.
        if let Some((height, width)) = layout.box_shape().filter(|_| !layout.is_classic()) {
            rows[8] = u32::MAX - (10 * height + width) as u32;
        }
        Ok(Self(rows))
    }
}

/// A set of classes of puzzles. Each takes under 50 bytes.
#[derive(Clone, Debug, Default)]
pub struct Classes {
    blocks: Vec<Vec<ClassKey>>,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl Classes {
    /// No classes.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Whether it has the board's class.
    ///
    /// # Errors
    /// If the board has no canonical form.
    pub fn contains(&self, board: &Board) -> Result<bool, CanonicalError> {
        let key = ClassKey::of(board)?;
        let is_it = |&number: &u32| self.blocks[number as usize / BLOCK][number as usize % BLOCK] == key;
        Ok(self.numbers.find(self.hasher.hash_one(key), is_it).is_some())
    }

    /// Adds the board's class, and says whether that is new.
    ///
    /// # Errors
    /// If the board has no canonical form.
    pub fn insert(&mut self, board: &Board) -> Result<bool, CanonicalError> {
        ClassKey::of(board).map(|key| self.insert_key(key))
    }

    /// The same, from its key.
    ///
    /// # Panics
    /// Past 2³² classes, which take 200 GB.
    pub fn insert_key(&mut self, key: ClassKey) -> bool {
        self.number_or_insert(key).is_none()
    }

    /// Classes are numbered from zero in the order in which they were first seen.
    pub(crate) fn number_or_insert(&mut self, key: ClassKey) -> Option<usize> {
        let hasher = self.hasher.clone();
        self.insert_by(key, |key| hasher.hash_one(key))
    }

    fn insert_by(&mut self, key: ClassKey, hash: impl Fn(&ClassKey) -> u64) -> Option<usize> {
        let number = self.len();
        let stored = |&number: &u32| &self.blocks[number as usize / BLOCK][number as usize % BLOCK];
        match self.numbers.entry(hash(&key), |number| *stored(number) == key, |number| hash(stored(number))) {
            Entry::Occupied(seen) => return Some(*seen.get() as usize),
            Entry::Vacant(place) => place.insert(number.try_into().expect("the memory ends first")),
        };
        if number.is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        self.blocks[number / BLOCK].push(key);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_tells_apart(count: usize, insert: impl Fn(&mut Classes, ClassKey) -> Option<usize>) {
        let key =
            |number: usize| ClassKey(std::array::from_fn(|row| u32::from(row == number % 9) * (number as u32 + 1)));
        let mut classes = Classes::new();
        (0..count).for_each(|number| assert_eq!(insert(&mut classes, key(number)), None));
        (0..count).for_each(|number| assert_eq!(insert(&mut classes, key(number)), Some(number)));
    }

    #[test]
    fn forms_with_one_hash_stay_apart() {
        assert_tells_apart(200, |classes, key| classes.insert_by(key, |_| 0));
    }

    #[test]
    fn forms_are_found_in_every_block() {
        assert_tells_apart(BLOCK + 10, Classes::number_or_insert);
    }
}
