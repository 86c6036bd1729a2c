//! Propagate and branch, with each ingredient an option, so that a study can measure what each is worth.

mod branch;
mod infer;
mod options;
mod state;

use crate::Rng;
use crate::infer::bits::ones;
use crate::search::Private;
use crate::search::resumable::{Progress, Resumable, Work};
use crate::{Board, Digit, DigitSet, Halt, Layout, Search, Strategy, Unsupported};
use branch::{Brancher, Question};
use infer::Inferrer;
pub(crate) use options::Recipe;
pub use options::{Branching, Inference, ValueOrder};
use state::{Conflict, Mark, State};

/// `propagate`: inference to a fixed point, then a two-way split, for any layout. Its counter `propagations` is the
/// candidates that it removes.
///
/// Choose the ingredients by type, or by name, as in `Registry::builtin().build("propagate:infer=singles")`.
///
/// ```
/// use ninefold::Solver;
/// use ninefold::strategies::{Branching, Inference, Propagate};
///
/// let solver = Solver::new(Propagate::new().infer(Inference::Singles).branch(Branching::MinCell));
/// ```
#[derive(Clone, Debug)]
pub struct Propagate {
    recipe: Recipe,
    layout: Option<Layout>,
    state: State,
    inferrer: Inferrer,
    brancher: Brancher,
    seed: u64,
    rng: Rng,
    /// The guesses that stand. The other side of each, where the cell does not hold the digit, is still open.
    guesses: Vec<Guess>,
    /// Of the whole tree, for the subproblem in hand.
    share: f64,
}

#[derive(Clone, Copy, Debug)]
struct Guess {
    before: Mark,
    cell: usize,
    digit: Digit,
    /// That of its other side.
    share: f64,
}

/// Where a descent ends.
enum Leaf {
    Solution,
    Conflict(Conflict),
    /// It has done its work.
    Pause,
}

impl Propagate {
    /// The strategy with `infer=locked,branch=wdeg,order=rising,derive=true`.
    pub fn new() -> Self {
        Self::with_recipe(Recipe::default())
    }

    /// Chooses how much is inferred from the houses. A layout's rules are always filtered.
    #[must_use]
    pub fn infer(self, infer: Inference) -> Self {
        Self::with_recipe(Recipe { infer, ..self.recipe })
    }

    /// Chooses what to decide next.
    #[must_use]
    pub fn branch(self, branch: Branching) -> Self {
        Self::with_recipe(Recipe { branch, ..self.recipe })
    }

    /// Chooses which alternative to try first.
    #[must_use]
    pub fn order(self, order: ValueOrder) -> Self {
        Self::with_recipe(Recipe { order, ..self.recipe })
    }

    /// Chooses the seed for [`ValueOrder::Random`]. A solver's seed is added to it.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self::with_recipe(Recipe { seed, ..self.recipe })
    }

    /// Chooses whether to add the constraints that follow from a layout's rules, such as the sum of the rest of a house.
    #[must_use]
    pub fn derive(self, derive: bool) -> Self {
        Self::with_recipe(Recipe { derive, ..self.recipe })
    }

    pub(crate) fn with_recipe(recipe: Recipe) -> Self {
        Self {
            recipe,
            layout: None,
            state: State::default(),
            inferrer: Inferrer::default(),
            brancher: Brancher::default(),
            seed: recipe.seed,
            rng: Rng::new(recipe.seed),
            guesses: Vec::new(),
            share: 1.0,
        }
    }

    fn fit(&mut self, layout: &Layout) {
        if self.layout.as_ref() != Some(layout) {
            self.state = State::new(layout);
            self.inferrer = Inferrer::new(self.recipe, layout);
            self.brancher = Brancher::new(self.recipe.branch, layout);
            self.guesses = Vec::with_capacity(layout.cells().len());
            self.layout = Some(layout.clone());
        }
    }

    /// Loads a board and infers, with no guess. Gives the candidates, unless it finds that there is no solution.
    pub(super) fn propagate_root(
        &mut self,
        board: &Board,
        search: &mut Search<'_>,
    ) -> Result<Option<&[DigitSet]>, Halt> {
        self.rewind(board);
        if self.inferrer.apply(&mut self.state, search)?.is_some() {
            search.show(|cell| self.state.placed(cell.index()));
            search.dead_end();
            return Ok(None);
        }
        Ok(Some(&self.state.candidates))
    }

    fn removals(&self) -> u64 {
        self.state.undone + self.state.removals.len() as u64
    }

    /// Since the board was loaded.
    fn work(&self) -> Work {
        const REMOVAL: Work = 45;
        REMOVAL * self.removals() + self.state.steps
    }

    /// Infers and chooses, until its work comes to `pause_at` at the latest. With a `target`, every choice heads for that solution.
    fn descend(
        &mut self,
        board: &Board,
        target: Option<&[Digit]>,
        pause_at: Work,
        search: &mut Search<'_>,
    ) -> Result<Leaf, Halt> {
        loop {
            search.show(|cell| self.state.placed(cell.index()));
            let conflict = self.inferrer.apply(&mut self.state, search)?;
            search.show(|cell| self.state.placed(cell.index()));
            if let Some(conflict) = conflict {
                return Ok(Leaf::Conflict(conflict));
            }
            let Some(question) = self.brancher.choose(&self.state) else { return Ok(Leaf::Solution) };
            if self.work() > pause_at {
                return Ok(Leaf::Pause);
            }
            self.state.steps += self.state.candidates.len() as Work;
            let alternatives = question.alternatives(&self.state);
            let Some((cell, digit)) = self.first_to_try(question, alternatives, target) else {
                return Ok(Leaf::Conflict(question.conflict()));
            };
            let is_guess = alternatives.count_ones() > 1;
            search.choose(is_guess, || (board.layout().cells()[cell], digit))?;
            if is_guess {
                let whole = self.share;
                self.share /= f64::from(alternatives.count_ones());
                self.guesses.push(Guess { before: self.state.mark(), cell, digit, share: whole - self.share });
            }
            self.state.place(cell, digit);
        }
    }

    fn run(&mut self, board: &Board, pause_at: Work, search: &mut Search<'_>) -> Result<Progress, Halt> {
        loop {
            match self.descend(board, None, pause_at, search)? {
                Leaf::Pause => return Ok(Progress::Paused),
                Leaf::Conflict(conflict) => {
                    self.brancher.learn(&self.state, conflict, self.inferrer.cells_of(conflict));
                    search.dead_end();
                }
                Leaf::Solution => {
                    let digits = self.state.candidates.iter().filter_map(|candidates| candidates.first());
                    search.solution(|cells| cells.iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit))?;
                }
            }
            if !self.discard() {
                return Ok(Progress::Exhausted);
            }
        }
    }

    fn first_to_try(
        &mut self,
        question: Question,
        alternatives: u64,
        target: Option<&[Digit]>,
    ) -> Option<(usize, Digit)> {
        let mut answers = ones(alternatives).map(|bit| question.answer(&self.state, bit));
        match (target, self.recipe.order) {
            (Some(target), _) => answers.find(|&(cell, digit)| target[cell] == digit),
            (None, ValueOrder::Random) if alternatives != 0 => {
                answers.nth(self.rng.below(alternatives.count_ones() as usize))
            }
            _ => answers.next(),
        }
    }
}

impl Default for Propagate {
    fn default() -> Self {
        Self::new()
    }
}

impl Resumable for Propagate {
    fn begin(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt> {
        self.seed = self.recipe.seed.wrapping_add(search.seed());
        self.rewind(board);
        self.resume(board, search, work)
    }

    fn resume(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt> {
        let before = self.work();
        let progress = self.run(board, before + work, search);
        search.work += self.work() - before;
        progress
    }

    fn peek(&mut self, _: &Board) -> Vec<DigitSet> {
        self.state.candidates.clone()
    }

    fn discard(&mut self) -> bool {
        let Some(Guess { before, cell, digit, share }) = self.guesses.pop() else { return false };
        self.share = share;
        self.state.undo_to(before);
        self.inferrer.restart(&self.state, false);
        self.state.remove(cell, digit);
        true
    }

    fn rewind(&mut self, board: &Board) {
        self.fit(board.layout());
        self.state.load(board);
        self.inferrer.restart(&self.state, true);
        self.brancher.forget();
        self.rng = Rng::new(self.seed);
        self.guesses.clear();
        self.share = 1.0;
    }

    fn block(&mut self, board: &Board, solution: &[Digit], search: &mut Search<'_>) -> Result<bool, Halt> {
        self.descend(board, Some(solution), Work::MAX, search)?;
        Ok(self.discard())
    }

    fn share(&self) -> f64 {
        self.share
    }

    fn copy(&self) -> Box<dyn Resumable> {
        Box::new(self.clone())
    }

    fn split_off(&mut self) -> Option<Box<dyn Resumable>> {
        let mut other = (!self.guesses.is_empty()).then(|| self.clone())?;
        other.guesses = vec![self.guesses.remove(0)];
        other.discard();
        Some(Box::new(other))
    }
}

impl Strategy for Propagate {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let outcome = self.begin(board, search, Work::MAX / 2).map(drop);
        search.add("propagations", self.removals());
        outcome
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        self.fit(layout);
        Ok(())
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn splits_in_two(&self, _: Private) -> bool {
        true
    }
}
