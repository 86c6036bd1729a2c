//! The moves of a tabu search. Their constants were tuned together, on blanked grids from 25x25 to 49x49.

use smallvec::SmallVec;

use super::choice::{AXES, Choice, DIGIT};
use super::cover::Cover;
use super::marginals::{DOUBLE, Marginals, log2};
use super::{Openness, boxed};
use crate::Rng;
use crate::infer::bits::ones;
use crate::{Cell, Digit, DigitSet, Event, Halt, Layout, Search};

/// Gaps take longer to meet on a larger or looser board, so the looks at swaps between two kicks are the geometric
/// mean of its blanks and its choices, over this.
const SIZE_PER_LOOK: u64 = 22;
/// Fewer looks than this could not work off the swaps that one kick opens.
const FEWEST_LOOKS: u64 = 40;
/// With more empty cells than this, kicks grow rarer, or they would open gaps faster than swaps close them.
const CROWDED: usize = 12;
/// A dropped choice may not come back for up to this many moves. Without that, most swaps undo the last.
const TABU: usize = 7;
/// A swap's chance is the new choice's marginal over the old one's, to this power, in sixteenths.
const SWAP_GREED: i32 = 10;
/// A kick likewise favours a likely choice, and spares likely ones.
const KICK_GREED: i32 = 11;
const KICK_MERCY: i32 = 10;
/// Each choice that a kick drops beyond two makes it this much less likely.
const THIRD_VICTIM: i32 = 7 * DOUBLE;

/// More than any but a nearly empty board fills. Swaps that do not fit are lost, and kicks go on without them.
const QUEUE_LENGTH: usize = 1 << 14;

#[derive(Clone, Copy, Debug, Default)]
struct Waiting {
    choice: Choice,
    /// The move from which it may be swapped in. It wraps round.
    ready: u32,
}

#[derive(Clone, Debug)]
pub(super) struct TabuSearch {
    cover: Cover,
    marginals: Marginals,
    /// The choices that may be swaps, because two gaps cross at them. Each comes round until that no longer holds.
    queue: Box<[Waiting; QUEUE_LENGTH]>,
    head: usize,
    tail: usize,
    rng: Rng,
    moves: u64,
    looks_per_kick: usize,
}

impl Default for TabuSearch {
    fn default() -> Self {
        let (cover, marginals, queue) = (Cover::default(), Marginals::default(), boxed(Waiting::default()));
        Self { cover, marginals, queue, head: 0, tail: 0, rng: Rng::new(0), moves: 0, looks_per_kick: 0 }
    }
}

impl TabuSearch {
    /// Gives each cell in turn its likeliest digit that clashes with nothing, and queues the swaps that leaves.
    pub fn start(
        &mut self,
        layout: &Layout,
        candidates: &[DigitSet],
        seed: u64,
        search: &mut Search<'_>,
    ) -> Result<(), Halt> {
        let Openness { blanks, choices } = Openness::of(candidates);
        self.looks_per_kick = ((blanks * choices).isqrt() / SIZE_PER_LOOK).max(FEWEST_LOOKS) as usize;
        (self.head, self.tail, self.moves, self.rng) = (0, 0, 0, Rng::new(seed));
        self.marginals.estimate(layout, candidates, search)?;
        self.cover.load(layout, candidates);
        let cells = layout.cells().iter().map(|cell| Choice::new(cell.row(), cell.column(), 0));
        for cell in cells.clone() {
            let free = self.cover.along(DIGIT, cell).filter(|&choice| !self.cover.holders(choice).any(Choice::is_some));
            if let Some(choice) = free.max_by_key(|&choice| self.marginals.of(choice)) {
                self.make_move(layout, choice, &[], search)?;
            }
        }
        for cell in cells {
            for choice in self.cover.along(DIGIT, cell) {
                self.enqueue(choice, self.moves, lie_open(self.cover.line_holders(choice)));
            }
        }
        Ok(())
    }

    /// Makes about so many moves, or fewer if that leaves no cell empty.
    pub fn run(&mut self, layout: &Layout, moves: u64, search: &mut Search<'_>) -> Result<(), Halt> {
        let last = self.moves.saturating_add(moves);
        while self.moves < last {
            let mut looks = self.looks_per_kick * self.cover.empty.max(CROWDED) / CROWDED;
            while self.cover.empty > 0
                && let Some((choice, peer)) = self.next_swap(&mut looks)
            {
                match peer.is_some() {
                    true => self.make_move(layout, choice, &[peer], search)?,
                    false => self.make_move(layout, choice, &[], search)?,
                }
            }
            if self.cover.empty == 0 {
                break;
            }
            let choice = self.next_kick(layout.side());
            self.make_move(layout, choice, &self.peers(choice), search)?;
            search.add("kicks", 1);
        }
        Ok(())
    }

    /// The digit that has been chosen for a cell, if any.
    pub fn digit_at(&self, cell: Cell) -> Option<Digit> {
        let holder = self.cover.line_holders(Choice::new(cell.row(), cell.column(), 0))[DIGIT];
        holder.is_some().then(|| holder.digit())
    }

    /// The next queued choice that is to be taken, with the one that it clashes with if any. It uses up `looks`.
    ///
    /// Whether a choice is taken is a coin toss, so the conditions are combined without a branch for each.
    #[inline(always)]
    fn next_swap(&mut self, looks: &mut usize) -> Option<(Choice, Choice)> {
        while *looks > 0 && self.head != self.tail {
            let Waiting { choice, ready } = self.queue[self.head % QUEUE_LENGTH];
            (self.head, *looks) = (self.head + 1, *looks - 1);
            let holders = self.cover.line_holders(choice);
            let (mut peer, is_open) = (holders[0].or(holders[1]).or(holders[2]), lie_open(holders));
            let mut is_swap = is_open;
            for holder in self.cover.house_holders(choice) {
                is_swap &= !holder.is_some() | !peer.is_some() | (holder == peer);
                peer = peer.or(holder);
            }
            let is_ready = (self.moves as u32).wrapping_sub(ready) as i32 >= 0;
            let is_lucky = self.noise() > (self.marginals.of(peer) - self.marginals.of(choice)) * SWAP_GREED / 16;
            if is_swap & (!peer.is_some() | is_ready & is_lucky) {
                return Some((choice, peer));
            }
            self.enqueue(choice, ready.into(), is_open);
        }
        None
    }

    /// The best choice, give or take some noise, for a random gap.
    fn next_kick(&mut self, side: usize) -> Choice {
        let axis = AXES[self.rng.below(3)];
        let (first, gaps) = loop {
            let first = self.rng.below(side);
            if let gaps @ 1.. = self.cover.gaps(axis, first) {
                break (first, gaps);
            }
        };
        let start = self.rng.below(side);
        let second = start + gaps.rotate_right(start as u32).trailing_zeros() as usize;
        let point = Choice::new(0, 0, 0).moved((axis + 1) % 3, first).moved((axis + 2) % 3, second);
        let scored = self.cover.along(axis, point).map(|choice| (self.kick_score(choice) + self.noise(), choice));
        scored.max().expect("singles leave every gap two choices").1
    }

    #[inline(always)]
    fn kick_score(&self, choice: Choice) -> i32 {
        let lines = self.cover.line_holders(choice);
        let (mut victims, mut their_odds, mut last) = (0, 0, Choice::NONE);
        let mut count = |holder: Choice, is_new: bool| {
            victims += i32::from(is_new);
            their_odds += self.marginals.of(holder) * i32::from(is_new);
        };
        lines.into_iter().for_each(|holder| count(holder, holder.is_some()));
        for holder in self.cover.house_holders(choice) {
            count(holder, holder.is_some() & (holder != lines[1]) & (holder != lines[2]) & (holder != last));
            last = holder;
        }
        // With one victim it is a swap, which the queue has just turned down.
        let penalty = if victims == 1 { 100 * DOUBLE } else { (victims - 2) * THIRD_VICTIM };
        (self.marginals.of(choice) * KICK_GREED - their_odds * KICK_MERCY) / 16 - penalty
    }

    /// Every choice that stands and clashes with this one.
    fn peers(&self, choice: Choice) -> SmallVec<[Choice; 8]> {
        let mut peers = SmallVec::new();
        for holder in self.cover.holders(choice) {
            if holder.is_some() && !peers.contains(&holder) {
                peers.push(holder);
            }
        }
        peers
    }

    /// Takes `choice` in place of `peers`, and queues the swaps that their gaps make possible.
    #[inline(always)]
    fn make_move(
        &mut self,
        layout: &Layout,
        choice: Choice,
        peers: &[Choice],
        search: &mut Search<'_>,
    ) -> Result<(), Halt> {
        for &peer in peers {
            search.emit(|| Event::Clear(peer.cell(layout)));
            self.cover.release(peer);
        }
        search.choose(!peers.is_empty(), || (choice.cell(layout), choice.digit()))?;
        self.cover.take(choice);
        self.moves += 1;
        for &peer in peers {
            for axis in AXES {
                let places = self.cover.crossings(axis, peer) & !(1 << peer.at(axis));
                // There is most often one place or none, which needs no branch.
                self.enqueue(peer.moved(axis, places.trailing_zeros() as usize), self.moves, places != 0);
                for place in ones(places & places.wrapping_sub(1)) {
                    self.enqueue(peer.moved(axis, place), self.moves, true);
                }
            }
            let pause = 1 + self.rng.below(TABU) as u64;
            self.enqueue(peer, self.moves + pause, true);
        }
        Ok(())
    }

    #[inline(always)]
    fn enqueue(&mut self, choice: Choice, ready: u64, is_wanted: bool) {
        self.queue[self.tail % QUEUE_LENGTH] = Waiting { choice, ready: ready as u32 };
        self.tail += usize::from(is_wanted);
    }

    /// A random number that exceeds the [`log2`] of any `x` from 1 up with a chance of `1 / x`.
    #[inline(always)]
    fn noise(&mut self) -> i32 {
        24 * DOUBLE + 1 - log2((self.rng.next_u64() >> 40) as i32 as f32 + 1.0)
    }
}

/// Whether two or more of a choice's three lines are gaps.
#[inline(always)]
fn lie_open(holders: [Choice; 3]) -> bool {
    holders.map(|holder| u8::from(holder.is_some())).iter().sum::<u8>() < 2
}
