//! One board's formula inside `batsat`, with the search's limits, counters and events wired in.

use std::cell::Cell as Shared;
use std::rc::Rc;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Theory, TheoryArg, Var, lbool};

use super::SatEncoding;
use super::clauses::Literal;
use super::encoding::{Encoding, Unfinished};
use crate::search::Probe;
use crate::search::resumable::Work;
use crate::{Board, Digit, Event, Halt, Search};

/// The words that a clause takes beside its literals, with its watches.
const CLAUSE_OVERHEAD: usize = 8;
/// The work of adding a clause, of a literal on the trail, and of learning from a conflict.
const CLAUSE: Work = 100;
const LITERAL: Work = 110;
const CONFLICT: Work = 8000;

type Between<'a> = &'a mut dyn FnMut(&mut Search<'_>) -> Result<Option<Work>, Halt>;

/// Answers "is there a solution like this?" about one board, and keeps what it learns between questions.
pub(in crate::strategies) struct Oracle {
    encoding: Encoding,
    solver: batsat::Solver<Hooks>,
    signals: Rc<Signals>,
    has_blocked: bool,
}

/// `batsat` has two kinds of callback, and these pass between them.
#[derive(Default)]
struct Signals {
    stop: Shared<bool>,
    /// Conflicts that the search has not been told about yet.
    conflicts: Shared<u64>,
    /// The words of memory in learnt clauses, or somewhat more.
    learnt: Shared<usize>,
    /// An answer is given up on once `learnt` passes this.
    most_learnt: Shared<Option<usize>>,
}

impl Signals {
    fn is_full(&self) -> bool {
        self.most_learnt.get().is_some_and(|most| self.learnt.get() > most)
    }
}

struct Hooks(Rc<Signals>);

impl Callbacks for Hooks {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.0.conflicts.update(|conflicts| conflicts + 1);
            self.0.learnt.update(|words| words + clause.len() + CLAUSE_OVERHEAD);
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.0.learnt.update(|words| words.saturating_sub(clause.len() + CLAUSE_OVERHEAD));
    }

    fn stop(&self) -> bool {
        self.0.stop.get() || self.0.is_full()
    }
}

fn lit(literal: Literal) -> Lit {
    Lit::new(Var::unsafe_from_idx(literal.unsigned_abs() - 1), literal > 0)
}

impl Oracle {
    /// It is `None` if the formula is too large.
    pub fn new(board: &Board, kind: SatEncoding, search: &mut Search<'_>) -> Result<Option<Self>, Halt> {
        let encoding = Encoding::new(board, kind);
        let signals = Rc::new(Signals::default());
        // Nearly all of our clauses are binary, so the default share of learnt ones is far more than pays.
        let options =
            SolverOpts { learntsize_factor: 0.05, min_learnts_lim: 2000, restart_first: 400, ..SolverOpts::default() };
        let mut solver = batsat::Solver::new(options, Hooks(Rc::clone(&signals)));
        for _ in &encoding.meanings {
            search.step()?;
            // Deciding that a cell holds a digit says far more than deciding that it does not.
            solver.new_var(lbool::TRUE, true);
        }
        let mut buffer = Vec::new();
        let added = encoding.clauses(|clause| {
            // The auxiliary variables follow from the others, so they are never decided.
            while clause.iter().any(|literal| literal.unsigned_abs() > solver.num_vars()) {
                solver.new_var(lbool::UNDEF, false);
            }
            buffer.clear();
            buffer.extend(clause.iter().copied().map(lit));
            solver.add_clause_reuse(&mut buffer);
            search.work += CLAUSE;
            search.step()
        });
        match added {
            Ok(_) => Ok(Some(Self { encoding, solver, signals, has_blocked: false })),
            Err(Unfinished::Sink(halt)) => Err(halt),
            Err(Unfinished::TooLarge) => Ok(None),
        }
    }

    /// Leaves every question undecided once the learnt clauses take more than so many 32-bit words.
    pub fn holding_at_most(self, words: usize) -> Self {
        self.signals.most_learnt.set(Some(words));
        self
    }

    pub fn propagations(&self) -> u64 {
        self.solver.num_propagations()
    }

    pub fn is_full(&self) -> bool {
        self.signals.is_full()
    }

    /// Looks for a solution of the board, or one that it shares with `part`, for a `turn` of work. Then `between`
    /// may do anything else, and grant another turn.
    pub fn ask(
        &mut self,
        part: Option<&Board>,
        turn: Work,
        search: &mut Search<'_>,
        between: Between<'_>,
    ) -> Result<Probe, Halt> {
        let Some(assumptions) = part.map_or(Some(Vec::new()), |part| self.assumptions(part)) else {
            search.dead_end();
            return Ok(Probe::Refuted);
        };
        self.signals.stop.set(false);
        let mut listener = Listener {
            encoding: &self.encoding,
            signals: &self.signals,
            pause_at: search.work.saturating_add(turn),
            search,
            between,
            assumptions: assumptions.len(),
            unshown_guess: None,
            trail_length: 0,
            trail_lengths: Vec::new(),
            halt: None,
        };
        let answer = self.solver.solve_limited_th(&mut listener, &assumptions);
        // The conflict that ends a refutation teaches nothing, so no callback has counted it.
        self.signals.conflicts.set(0);
        listener.halt.map_or(Ok(()), Err)?;
        Ok(if answer == lbool::TRUE {
            Probe::Found(self.model())
        } else if answer == lbool::FALSE {
            search.dead_end();
            Probe::Refuted
        } else {
            Probe::Undecided
        })
    }

    pub fn has_blocked(&self) -> bool {
        self.has_blocked
    }

    /// Rules out one solution.
    pub fn block(&mut self, solution: &[Digit]) {
        self.has_blocked = true;
        let cells = self.encoding.board().layout().cells().iter().zip(solution);
        let variables = cells.filter_map(|(&cell, &digit)| self.encoding.variable(cell, digit));
        self.solver.add_clause_reuse(&mut variables.map(|variable| lit(-variable)).collect());
    }

    /// The literals that narrow the board to `part`, or `None` if `part` has lost a given.
    fn assumptions(&self, part: &Board) -> Option<Vec<Lit>> {
        if self.encoding.board().givens().any(|(cell, digit)| !part.candidates(cell).contains(digit)) {
            return None;
        }
        let variables = self.encoding.meanings.iter().zip(1..);
        let excluded = variables.filter(|((cell, digit), _)| !part.candidates(*cell).contains(*digit));
        Some(excluded.map(|(_, variable)| lit(-variable)).collect())
    }

    fn model(&self) -> Vec<Digit> {
        let board = self.encoding.board();
        let mut digits = vec![Digit::MIN; board.layout().cells().len()];
        let values = self.encoding.meanings.iter().zip(self.solver.get_model());
        let chosen = values.filter(|&(_, &value)| value == lbool::TRUE).map(|(&meaning, _)| meaning);
        board.givens().chain(chosen).for_each(|(cell, digit)| digits[cell.index()] = digit);
        digits
    }
}

/// A theory that adds no rule. It is the only place where `batsat` reports its decisions.
struct Listener<'a, 's> {
    encoding: &'a Encoding,
    signals: &'a Signals,
    search: &'a mut Search<'s>,
    pause_at: Work,
    between: Between<'a>,
    /// The first so many levels hold assumptions, which are not guesses.
    assumptions: usize,
    /// Where on the trail the last decision stands, until an observer has been shown it.
    unshown_guess: Option<usize>,
    trail_length: usize,
    /// What it was at the start of each level.
    trail_lengths: Vec<usize>,
    halt: Option<Halt>,
}

impl Listener<'_, '_> {
    /// False if there is no further turn.
    fn guess(&mut self) -> Result<bool, Halt> {
        if self.search.work >= self.pause_at {
            let Some(turn) = (self.between)(self.search)? else { return Ok(false) };
            self.pause_at = self.search.work + turn;
        }
        self.search.guess().map(|()| true)
    }

    #[cold]
    fn show(&mut self, trail: &[Lit]) {
        let meaning = |lit: &Lit| self.encoding.meanings.get(lit.var().idx() as usize).filter(|_| lit.sign()).copied();
        if let Some((cell, digit)) = self.unshown_guess.take().and_then(|at| trail.get(at)).and_then(meaning) {
            self.search.emit(|| Event::Guess(cell, digit));
        }
        let mut grid = vec![None; self.encoding.board().layout().cells().len()];
        trail.iter().filter_map(meaning).for_each(|(cell, digit)| grid[cell.index()] = Some(digit));
        self.search.show(|cell| grid[cell.index()]);
    }
}

impl Theory for Listener<'_, '_> {
    fn create_level(&mut self) {
        self.trail_lengths.push(self.trail_length);
        if self.n_levels() <= self.assumptions || self.signals.stop.get() {
            return;
        }
        self.unshown_guess = Some(self.trail_length);
        let goes_on = self.guess().unwrap_or_else(|halt| {
            self.halt = Some(halt);
            false
        });
        self.signals.stop.set(!goes_on);
    }

    fn pop_levels(&mut self, count: usize) {
        self.trail_length = self.trail_lengths.drain(self.n_levels() - count..).next().unwrap_or(self.trail_length);
        self.unshown_guess = None;
        if self.halt.is_none() {
            self.search.work += CONFLICT * self.signals.conflicts.get();
            (0..self.signals.conflicts.take()).for_each(|_| self.search.dead_end());
        }
    }

    fn n_levels(&self) -> usize {
        self.trail_lengths.len()
    }

    fn partial_check(&mut self, acts: &mut TheoryArg) {
        if self.search.is_observed() {
            self.show(acts.model());
        }
        self.search.work += LITERAL * acts.model().len().saturating_sub(self.trail_length) as Work;
        self.trail_length = acts.model().len();
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        &[]
    }
}
