//! The portfolio: asking the other strategies whether a board, or a part of it, has a solution.

use std::cell::{LazyCell, OnceCell};

use super::budgets::{Budgets, Member, Turn, When};
use crate::infer::farkas;
use crate::infer::singles;
use crate::search::Probe;
use crate::strategies::propagate::{Inference, Recipe, ValueOrder};
use crate::strategies::sat::Oracle;
use crate::strategies::walk::Openness;
use crate::strategies::{Dlx, MinBox, Propagate, Walk};
use crate::{Board, DigitSet, Halt, Layout, Search};

/// `sat` starts afresh when its learnt clauses take this many words, which keeps a run of any length under 1 GB.
const MOST_LEARNT: usize = 24 << 20;

/// Where the fast path stands.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub round: u32,
    /// How many of its guesses stand.
    pub depth: usize,
}

pub(super) struct Portfolio<'a> {
    board: &'a Board,
    budgets: &'a Budgets,
    /// The board less what matching rules out, or `None` if that is everything.
    narrowed: &'a OnceCell<Option<Board>>,
    matching: Propagate,
    walk: &'a mut Walk,
    /// Whether the walk is under way on the whole board, so that it can go on where it left off.
    is_walking: bool,
    /// Encoded when first needed, and then kept for what it has learnt.
    oracle: Option<Oracle<'a>>,
    is_too_large_for_sat: bool,
}

/// Whether the blanks have more than five candidates for every four rules that each is under, its own cell included.
///
/// On blanked grids from 20x20 up, the walk overtakes clause learning about there, with boxes and without.
pub(super) fn is_loose(layout: &Layout, candidates: &[DigitSet]) -> bool {
    let Openness { blanks, choices } = Openness::of(candidates);
    let (side, houses) = (layout.side() as u64, layout.houses().len() as u64);
    4 * choices * side > 5 * blanks * (houses + side)
}

impl<'a> Portfolio<'a> {
    pub fn new(
        board: &'a Board,
        budgets: &'a Budgets,
        walk: &'a mut Walk,
        narrowed: &'a OnceCell<Option<Board>>,
    ) -> Self {
        let matching = Propagate::with_recipe(Recipe { infer: Inference::AllDiff, ..Recipe::default() });
        Self { board, budgets, narrowed, matching, walk, is_walking: false, oracle: None, is_too_large_for_sat: false }
    }

    /// Gives each member of this round its turn on `part`, or on the whole board, until one can tell.
    pub fn decide(
        &mut self,
        part: Option<&Board>,
        situation: Situation,
        search: &mut Search<'_>,
    ) -> Result<Probe, Halt> {
        let (board, layout) = (part.unwrap_or(self.board), self.board.layout());
        let is_loose =
            LazyCell::new(|| singles::propagate(board).is_some_and(|candidates| is_loose(layout, &candidates)));
        for Turn { member, budget, rounds, when } in self.budgets.turns {
            let applies = match when {
                When::Always => true,
                When::Deep => situation.depth > layout.side(),
                When::Loose => *is_loose,
                When::Tight => !*is_loose,
            };
            if applies && rounds.contains(&situation.round) {
                let budget = budget.saturating_mul(2_u64.saturating_pow(situation.round - rounds.start));
                tracing::debug!(?member, budget, "auto asks for help");
                match self.ask(*member, part, budget, search)? {
                    Probe::Undecided => {}
                    answer => return Ok(answer),
                }
            }
        }
        Ok(Probe::Undecided)
    }

    fn ask(
        &mut self,
        member: Member,
        part: Option<&Board>,
        budget: u64,
        search: &mut Search<'_>,
    ) -> Result<Probe, Halt> {
        let board = part.unwrap_or(self.board);
        match member {
            Member::Restart => {
                let recipe = Recipe { order: ValueOrder::Random, seed: search.stats().guesses(), ..Recipe::default() };
                search.probe(&mut Propagate::with_recipe(recipe), board, budget)
            }
            Member::Narrowing => match part {
                Some(part) => search.probe(&mut self.matching, part, 0),
                None => Ok(if self.narrowed(search)?.is_some() { Probe::Undecided } else { Probe::Refuted }),
            },
            Member::Matching => search.probe(&mut self.matching, board, budget),
            Member::Dlx => search.probe(&mut Dlx::new(), board, budget),
            Member::MinBox => search.probe(&mut MinBox::new(), board, budget),
            Member::Farkas => {
                let narrowed = if part.is_some() { part } else { self.narrowed(search)? };
                let is_refuted = narrowed.map_or(Ok(true), |board| farkas::refutes(board, budget, search))?;
                Ok(if is_refuted { Probe::Refuted } else { Probe::Undecided })
            }
            Member::Walk => {
                let goes_on = std::mem::replace(&mut self.is_walking, part.is_none()) && part.is_none();
                let blanks = (board.layout().cells().len() - board.givens().count()) as u64;
                // Not the caller's seed: `auto` is not a random strategy.
                match if goes_on { Probe::Undecided } else { self.walk.begin(board, budget, search)? } {
                    Probe::Undecided => self.walk.resume(board.layout(), budget.saturating_mul(blanks), search),
                    answer => Ok(answer),
                }
            }
            Member::Sat => {
                let Some(narrowed) = self.narrowed(search)? else { return Ok(Probe::Refuted) };
                self.oracle.take_if(|oracle| oracle.is_full());
                if self.oracle.is_none() && !self.is_too_large_for_sat {
                    self.oracle = Oracle::new(narrowed, Default::default(), search)?
                        .map(|oracle| oracle.holding_at_most(MOST_LEARNT));
                    self.is_too_large_for_sat = self.oracle.is_none();
                }
                let Some(oracle) = &mut self.oracle else { return Ok(Probe::Undecided) };
                oracle.ask(part.unwrap_or(narrowed), budget, search)
            }
        }
    }

    /// It makes for a smaller formula than the board does.
    fn narrowed(&mut self, search: &mut Search<'_>) -> Result<Option<&'a Board>, Halt> {
        if self.narrowed.get().is_none() {
            let candidates = self.matching.propagate_root(self.board, search)?;
            _ = self.narrowed.set(candidates.and_then(|sets| Board::from_candidates(self.board.layout(), sets).ok()));
        }
        Ok(self.narrowed.get().and_then(Option::as_ref))
    }
}
