//! What `auto` does when a board takes more than one slice of work.
//!
//! The fast path goes on in slices. Each slice that finds no solution earns the portfolio some work: a little if the
//! fast path's tree looks as if it will end, and more than the slice itself if not.
//!
//! The portfolio only says whether a subproblem has a solution. If it has none, the fast path drops it. If it has one, that
//! is reported and the fast path goes on round it. So nothing is reported twice, and a board with millions of
//! solutions is still counted at full speed.

use super::LARGEST_MEDIUM_SIDE;
use super::members::Member;
use super::portfolio::{Portfolio, Question};
use super::ring::{Piece, Ring};
use crate::search::Probe;
use crate::search::resumable::{Progress, Work};
use crate::{Board, Halt, Search};

/// A division costs a little, so there is one piece for every so many slices.
const SLICES_PER_PIECE: Work = 4;
/// There are at most so many pieces, and fewer if their cells would be more than so many.
const MOST_PIECES: usize = 256;
const MOST_CELLS: usize = 1 << 16;
/// A search has gone astray if its tree seems this many times larger than what it has seen of it.
const ASTRAY: f64 = 16384.0;
/// What a slice earns in any case, which bounds the loss.
const LEAST_URGENCY: f64 = 1.0 / 64.0;

pub(super) struct Schedule<'a> {
    board: &'a Board,
    ring: &'a Ring<'a>,
    pub portfolio: Portfolio<'a>,
    /// The piece that has just had its slice. Questions are about its next subproblem.
    piece: Option<Piece>,
    slice: Work,
    /// By the fast path.
    spent: Work,
    /// How many times larger its tree seems than what it has seen, as a running geometric mean.
    gap: Option<f64>,
}

impl<'a> Schedule<'a> {
    /// For a search that has had its first slice.
    pub fn new(board: &'a Board, ring: &'a Ring<'a>, portfolio: Portfolio<'a>, slice: Work) -> Self {
        Self { board, ring, portfolio, piece: None, slice, spent: 0, gap: None }
    }

    /// Runs everything but `sat`, until that is owed a turn on a question or the search is over.
    pub fn run(&mut self, search: &mut Search<'_>) -> Result<Option<Question>, Halt> {
        loop {
            while let Some(piece) = &mut self.piece
                && let Some(member) = self.portfolio.next()
            {
                search.add("escalations", 1);
                // Early wrong guesses can make a part far harder than the whole.
                let question = match self.portfolio.takes_whole(member, search.stats().solutions()) {
                    true => Ok(Question::Whole),
                    false => Board::from_candidates(self.board.layout(), &piece.peek(self.board)).map(Question::Part),
                };
                match question {
                    Ok(question) if member == Member::Sat => return Ok(Some(question)),
                    Ok(question) => {
                        let answer = self.portfolio.ask(member, &question, search)?;
                        self.take_answer(&question, answer, search)?;
                    }
                    Err(_clash) => {
                        self.piece = self.piece.take().and_then(|mut piece| piece.discard().then_some(piece))
                    }
                }
            }
            self.put_back();
            let found = search.stats().solutions();
            let Some((piece, progress)) = self.ring.advance(search)? else { return Ok(None) };
            if progress == Progress::Paused {
                self.take_piece(piece, found, search);
            }
        }
    }

    /// Takes in a piece that has had a slice, before which there were `found` solutions.
    pub fn take_piece(&mut self, piece: Piece, found: u64, search: &Search<'_>) {
        self.spent += self.slice;
        let urgency = self.urgency(piece.share(), search.stats().guesses());
        if search.stats().solutions() == found {
            self.portfolio.earned.work += self.slice as f64;
            self.portfolio.earned.urgent += self.slice as f64 * urgency;
        } else {
            self.portfolio.note_solution();
        }
        self.piece = Some(piece);
    }

    pub fn take_answer(&mut self, question: &Question, answer: Probe, search: &mut Search<'_>) -> Result<(), Halt> {
        let Some(mut piece) = self.piece.take_if(|_| !matches!(answer, Probe::Undecided)) else { return Ok(()) };
        if *question == Question::Whole {
            self.ring.clear();
            piece.rewind(self.board);
        }
        if let Probe::Found(solution) = answer {
            search.show(|cell| Some(solution[cell.index()]));
            search.solution(|cells| cells.copy_from_slice(&solution))?;
            self.piece = piece.block(self.board, &solution, search)?.then_some(piece);
            self.portfolio.note_solution();
            // More solutions are likely close by, and the fast path finds those sooner.
            self.put_back();
        } else {
            self.piece = piece.discard().then_some(piece);
        }
        Ok(())
    }

    fn put_back(&mut self) {
        let Some(mut piece) = self.piece.take() else { return };
        let most = MOST_PIECES.min(MOST_CELLS / self.board.layout().cells().len());
        // The other half of a large board's tree would only go astray.
        let is_worth_it = !self.is_large() || self.gap.is_some_and(|gap| gap < ASTRAY);
        if is_worth_it
            && self.ring.len() + 1 < most.min((self.spent / (SLICES_PER_PIECE * self.slice)) as usize)
            && let Some(other) = piece.split_off()
        {
            self.ring.push(other);
        }
        self.ring.push(piece);
    }

    /// Knuth's estimate of a tree's size is one over the share of a leaf. It is rough, but for a hard puzzle it is some
    /// hundred times the guesses so far, and after a wrong early guess it is millions of times.
    fn urgency(&mut self, share: f64, guesses: u64) -> f64 {
        let seen = (1.0 / (share * guesses.max(1) as f64)).clamp(1.0, ASTRAY * ASTRAY);
        let gap = *self.gap.insert(self.gap.map_or(seen, |gap| (gap * (gap * seen).sqrt()).sqrt()));
        // No classic puzzle needs a second slice, and on a large board a tree search seldom recovers.
        let is_lost = self.board.layout().is_classic() && !self.board.has_pencilmarks() || self.is_large();
        if is_lost { 1.0 } else { (gap / ASTRAY).clamp(LEAST_URGENCY, 1.0) }
    }

    fn is_large(&self) -> bool {
        self.board.layout().side() > LARGEST_MEDIUM_SIDE
    }
}
