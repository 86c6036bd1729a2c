//! Rating, explaining and hinting.

use std::borrow::Cow;
use std::fmt;

use super::{Explanation, RateError, Rated, Rating, Step, Technique};
use crate::canonical::Canonical;
use crate::logic::{Engine, Interrupt, Interrupted, Translator};
use crate::search::watch::Watch;
use crate::{Board, Digit, Limits, SolveError, Solver, Stats, Symmetry, Unsupported};

/// Solves puzzles as a person does, always by the first [`Technique`] that applies.
///
/// It keeps its memory from one board to the next, so use one for many. It works on a board's
/// [canonical form](crate::canonical) where there is one, so a shuffled copy gets the same steps and rating.
///
/// The techniques know houses alone, so it refuses to rate or explain a board with [rules](crate::Rule).
pub struct Rater {
    engine: Engine,
    pub(super) solver: Solver,
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    OneSolution,
}

impl Default for Rater {
    fn default() -> Self {
        Self::new()
    }
}

impl Rater {
    /// A rater with every technique and no limits.
    pub fn new() -> Self {
        Self { engine: Engine::new(Technique::all().collect()), solver: Solver::default(), limits: Limits::new() }
    }

    /// The same rater with only these techniques. They are still tried in their usual order.
    #[must_use]
    pub fn with_techniques(mut self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        self.engine.chosen = techniques.into_iter().collect();
        self
    }

    /// The same rater with limits for each call. Guesses are made only to check that a puzzle has one solution.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.solver.set_limits(limits.clone());
        self.limits = limits;
        self
    }

    /// How hard a puzzle is.
    ///
    /// # Errors
    /// Unless it has exactly one solution and no rules, or if a limit is reached.
    pub fn rate(&mut self, board: &Board) -> Result<Rated, RateError> {
        self.watched(board, Needs::OneSolution, |engine, interrupt| rate(engine, board, Rating(u8::MAX), interrupt))
    }

    /// The rating of a puzzle that is known to be unique, unless it is above `most` or `interrupt` says to give up.
    pub(crate) fn rate_up_to(
        &mut self,
        most: Rating,
        board: &Board,
        interrupt: &mut dyn FnMut() -> bool,
    ) -> Option<Rating> {
        // What is found after the last turn that can rate so low would be too hard anyway.
        let last_turn = Technique::all().filter(|easy| easy.lowest_rating() <= most).map(|easy| easy.turn()).max();
        self.engine.chosen = Technique::all().filter(|technique| Some(technique.turn()) <= last_turn).collect();
        let score = rate(&mut self.engine, board, most, interrupt).ok()?.score();
        Some(score.rating()).filter(|&rating| score.is_exact() && rating <= most)
    }

    /// Every step of the solve.
    ///
    /// # Errors
    /// Unless the puzzle has exactly one solution and no rules, or if a limit is reached.
    pub fn explain(&mut self, board: &Board) -> Result<Explanation, RateError> {
        self.watched(board, Needs::OneSolution, |engine, interrupt| {
            let translator = load_for_steps(engine, board);
            let (mut steps, mut rated) = (Vec::new(), Rated::START);
            while let Some((technique, finding)) = engine.next(true, interrupt)? {
                rated.add(technique, Rating(finding.rank.rating), finding.placement.is_some());
                steps.push(translator.step(technique, &finding));
                finding.apply(&mut engine.grid);
            }
            Ok(Explanation { steps, rated: finish(engine, rated) })
        })
    }

    /// The first step, or `None` if the grid is full or no technique applies.
    ///
    /// # Errors
    /// Unless the puzzle has exactly one solution and no rules, or if a limit is reached.
    pub fn hint(&mut self, board: &Board) -> Result<Option<Step>, RateError> {
        self.watched(board, Needs::OneSolution, |engine, interrupt| {
            let translator = load_for_steps(engine, board);
            Ok(engine.next(true, interrupt)?.map(|(technique, finding)| translator.step(technique, &finding)))
        })
    }

    /// Every step that one technique finds in a position, whether or not an easier one applies. Of the chains that
    /// lead to one conclusion, not all are given, but the shortest found is.
    ///
    /// The board may have any number of solutions. If it has several, a technique that
    /// [assumes uniqueness](Technique::assumes_uniqueness) can lose some.
    ///
    /// # Errors
    /// If the board has rules, or a limit is reached.
    pub fn instances(&mut self, board: &Board, technique: Technique) -> Result<Vec<Step>, RateError> {
        self.watched(board, Needs::Nothing, |engine, interrupt| {
            let translator = load_for_steps(engine, board);
            Ok(engine.every(technique, interrupt)?.iter().map(|(_, found)| translator.step(technique, found)).collect())
        })
    }

    /// Runs `work` under the limits, after checking that the board has no rules and has what it `needs`.
    fn watched<T>(
        &mut self,
        board: &Board,
        needs: Needs,
        work: impl FnOnce(&mut Engine, Interrupt<'_>) -> Result<T, Interrupted>,
    ) -> Result<T, RateError> {
        if let Some(rule) = board.layout().rules().first() {
            let reason =
                format!("the techniques know houses alone, and this layout has rules such as +{}", rule.kind());
            return Err(SolveError::Unsupported(Unsupported::new(reason)).into());
        }
        let mut watch = Watch::new(&self.limits);
        watch.start().map_err(SolveError::Stopped)?;
        match (needs == Needs::OneSolution).then(|| self.solver.count(board, 2)).transpose()?.map(|count| count.found())
        {
            Some(0) => return Err(RateError::Unsolvable),
            Some(2..) => return Err(RateError::Multiple),
            _ => {}
        }
        let mut reason = None;
        let outcome = work(&mut self.engine, &mut || {
            reason = reason.or_else(|| watch.step().then(|| watch.check(&Stats::default()).err()).flatten());
            reason.is_some()
        });
        outcome.map_err(|Interrupted| SolveError::Stopped(reason.expect("only the watch interrupts")).into())
    }
}

/// Stops at the first step above `most`.
fn rate(engine: &mut Engine, board: &Board, most: Rating, interrupt: Interrupt<'_>) -> Result<Rated, Interrupted> {
    match Canonical::of(board) {
        Ok(canonical) => engine.load(canonical.board()),
        Err(_) => engine.load(&upright(board).0),
    }
    let mut rated = Rated::START;
    while let Some((technique, finding)) = engine.next(false, interrupt)? {
        rated.add(technique, Rating(finding.rank.rating), finding.placement.is_some());
        if finding.rank.rating > most.0 {
            break;
        }
        finding.apply(&mut engine.grid);
        rated.settled().into_iter().for_each(|reached| engine.hurry(reached));
    }
    Ok(finish(engine, rated))
}

fn finish(engine: &Engine, mut rated: Rated) -> Rated {
    if engine.grid.open_cells > 0 {
        rated.get_stuck(engine.least_untried());
    }
    rated
}

fn load_for_steps(engine: &mut Engine, board: &Board) -> Translator {
    let (upright, symmetry) = upright(board);
    engine.load(&upright);
    Translator::new(&engine.grid.geometry, symmetry.map(|symmetry| symmetry.inverse()).as_ref())
}

/// The board as the canonical form of its givens turns it, and that symmetry, if the layout has such forms.
fn upright(board: &Board) -> (Cow<'_, Board>, Option<Symmetry>) {
    let values: Vec<u8> = board.layout().cells().iter().map(|&cell| board.given(cell).map_or(0, Digit::get)).collect();
    let givens = Board::from_values(board.layout(), &values).ok();
    match givens.and_then(|givens| Canonical::of(&givens).ok()).map(|canonical| canonical.symmetry()) {
        Some(symmetry) => (Cow::Owned(symmetry.apply(board)), Some(symmetry)),
        None => (Cow::Borrowed(board), None),
    }
}

impl fmt::Debug for Rater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rater").field("limits", &self.limits).finish_non_exhaustive()
    }
}
