//! One search for the next step: where the techniques hand in what they find.

use super::Technique;
use super::finding::{Finding, Form};
use super::rating::most_nodes;

/// The order to stop looking, as the step is found or a limit is reached. Pass it up with `?`.
pub(crate) struct Done;

pub(crate) type Flow = Result<(), Done>;

/// Says whether to give up. It is cheap, and once it says yes it always does.
pub(crate) type Interrupt<'a> = &'a mut dyn FnMut() -> bool;

pub(crate) struct Collector<'a> {
    /// The technique whose turn it is.
    pub technique: Technique,
    /// It found nothing at this time on the grid's clock, so it can skip all that has not changed since.
    pub since: u32,
    pub wants_proofs: bool,
    /// Whether a proof also keeps those of the patterns and chains inside it.
    pub wants_inner_proofs: bool,
    /// Whether the smaller sets and fish have had their turn, so that one which only complements them can be skipped.
    pub skips_complements: bool,
    pub best: Option<(Technique, Finding)>,
    /// Where every finding goes, if all are wanted and not only the best.
    pub all: Option<&'a mut Vec<(Technique, Finding)>>,
    pub interrupt: Interrupt<'a>,
    pub is_interrupted: bool,
}

impl<'a> Collector<'a> {
    pub fn new(interrupt: Interrupt<'a>) -> Self {
        let technique = Technique::FullHouse;
        Self {
            technique,
            since: 0,
            wants_proofs: false,
            wants_inner_proofs: false,
            skips_complements: true,
            best: None,
            all: None,
            interrupt,
            is_interrupted: false,
        }
    }

    pub fn has_found(&self) -> bool {
        self.best.is_some() || self.all.as_ref().is_some_and(|all| !all.is_empty())
    }

    /// Call it in any loop that can be long on a large board.
    #[inline]
    pub fn poll(&mut self) -> Flow {
        self.is_interrupted = self.is_interrupted || (self.interrupt)();
        if self.is_interrupted { Err(Done) } else { Ok(()) }
    }

    /// How many cells must be empty, or lines lack a digit, for a set of `size` to be worth looking for. With fewer than
    /// `enough`, the rest of them form an easier set that does the same.
    #[inline]
    pub fn room_for(&self, size: usize, enough: usize) -> usize {
        if self.skips_complements { enough } else { size + 1 }
    }

    /// Only a search for sets of four can take long enough to matter, and the others are too quick to pay for a poll.
    #[inline]
    pub fn poll_before_sets(&mut self, size: usize) -> Flow {
        if size >= 4 { self.poll() } else { Ok(()) }
    }

    /// Hands in a finding that competes with others. One that changes nothing is dropped.
    pub fn offer(&mut self, mut finding: Finding) {
        if finding.is_idle() {
            return;
        }
        finding.rank.rating += self.technique.lowest_rating().0;
        match &mut self.all {
            Some(all) => all.push((self.technique, finding)),
            None if self.best.as_ref().is_some_and(|(_, best)| best.rank <= finding.rank) => {}
            None => self.best = Some((self.technique, finding)),
        }
    }

    /// Hands in a finding of a technique whose first hit is as good as any.
    pub fn take(&mut self, finding: Finding) -> Flow {
        self.offer(finding);
        if self.best.is_some() { Err(Done) } else { Ok(()) }
    }

    /// The length of the longest chain of this form that would still win.
    pub fn most_nodes(&self, form: Form) -> usize {
        let Some((_, Finding { rank: best, .. })) = &self.best else { return usize::MAX };
        let Some(extra) = best.rating.checked_sub(self.technique.lowest_rating().0) else { return 0 };
        let rated_lower = extra.checked_sub(1).map_or(0, most_nodes);
        let wins_the_tie = best.nodes - usize::from(form >= best.form);
        rated_lower.max(wins_the_tie.min(most_nodes(extra)))
    }
}
