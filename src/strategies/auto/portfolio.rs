//! The portfolio: asking the other strategies whether a board, or a part of it, has a solution.

use std::collections::BTreeMap;

use super::FastPath;
use super::members::{Account, Earnings, FAVOURITE, Member, Share, accounts};
use crate::infer::farkas;
use crate::infer::propagators::Balance;
use crate::search::Probe;
use crate::search::resumable::{Progress, Resumable, Work};
use crate::strategies::propagate::{Inference, ValueOrder};
use crate::strategies::{Dlx, MinBox, Propagate, SimdRules, Walk};
use crate::{Board, Halt, Search, Strategy};

/// The work of a move of the walk.
const MOVE: Work = 100;

/// Whether there is a solution that has not been reported.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Question {
    Whole,
    /// In the fast path's next subproblem.
    Part(Board),
}

impl Question {
    pub fn part(&self) -> Option<&Board> {
        if let Self::Part(part) = self { Some(part) } else { None }
    }
}

pub(super) struct Portfolio<'a> {
    accounts: Vec<Account>,
    pub earned: Earnings,
    board: &'a Board,
    /// What stands for the board until there is a solution.
    sample: Option<Board>,
    /// Either of those less what matching rules out, or `None` within if that is everything.
    narrowed: Option<Option<Board>>,
    /// Whether the board is known to have a second solution.
    pub has_several: bool,
    /// The last question, and who has had a turn on it and can go on from there.
    question: Question,
    under_way: Vec<Member>,
    engines: BTreeMap<Member, Box<dyn Resumable>>,
    walk: &'a mut Walk,
}

impl<'a> Portfolio<'a> {
    pub fn new(board: &'a Board, accounts: Vec<Account>, walk: &'a mut Walk) -> Self {
        let sample = with_one_house_filled(board);
        Self {
            accounts,
            earned: Earnings::default(),
            board,
            has_several: sample.is_some(),
            sample,
            narrowed: None,
            question: Question::Whole,
            under_way: Vec::new(),
            engines: BTreeMap::new(),
            walk,
        }
    }

    /// The member that is furthest behind, if it is owed a turn.
    pub fn next(&self) -> Option<Member> {
        let claims = self.accounts.iter().map(|account| (account.claim(self.earned), account.member));
        claims.filter(|&(claim, _)| claim >= 1.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, member)| member)
    }

    /// What lies round a solution is tight, however loose the board.
    pub fn note_solution(&mut self) {
        if self
            .accounts
            .iter()
            .any(|account| account.member == Member::Walk && account.share == Share::Steady(FAVOURITE))
        {
            (self.accounts, self.earned) = (accounts(self.board.layout(), FastPath::Large, false), Earnings::default());
        }
    }

    pub fn next_turn(&self, member: Member) -> Work {
        self.accounts.iter().find(|account| account.member == member).map_or(0, Account::next_turn)
    }

    /// An answer may come at once, but putting the question is not free.
    pub fn charge(&mut self, member: Member, work: Work) {
        let least = 100 * self.board.layout().cells().len() as Work;
        self.accounts
            .iter_mut()
            .filter(|account| account.member == member)
            .for_each(|account| account.spent += work.max(least));
    }

    pub fn dismiss(&mut self, member: Member) {
        self.accounts.retain(|account| account.member != member);
    }

    /// With one solution found, `sat` can still take the whole board: if it counts only one, there is no other.
    pub fn takes_whole(&self, member: Member, found: u64) -> bool {
        found == 0 || found == 1 && member == Member::Sat && !self.has_several
    }

    /// Says whether there was one that no longer stands for the board.
    pub fn drop_sample(&mut self, search: &Search<'_>) -> bool {
        let is_stale = self.sample.take_if(|_| search.stats().solutions() > 0).is_some();
        self.narrowed.take_if(|_| is_stale);
        is_stale
    }

    /// The board to encode, or `None` if it has no solution. Narrowing makes a large formula much smaller.
    pub fn for_sat(&mut self, search: &mut Search<'_>) -> Result<Option<Board>, Halt> {
        if self.board.layout().has_rules() { Ok(Some(self.whole().clone())) } else { self.narrowed(search) }
    }

    fn whole(&self) -> &Board {
        self.sample.as_ref().unwrap_or(self.board)
    }

    fn narrowed(&mut self, search: &mut Search<'_>) -> Result<Option<Board>, Halt> {
        if self.narrowed.is_none() {
            let mut matching = Propagate::new().infer(Inference::AllDiff);
            let candidates = matching.propagate_root(self.whole(), search)?;
            self.narrowed = Some(candidates.and_then(|sets| Board::from_candidates(self.board.layout(), sets).ok()));
        }
        Ok(self.narrowed.clone().flatten())
    }

    /// Gives a turn to any member but `sat`.
    pub fn ask(&mut self, member: Member, question: &Question, search: &mut Search<'_>) -> Result<Probe, Halt> {
        if *question != self.question {
            self.question = question.clone();
            self.under_way.clear();
        }
        let board = match question {
            Question::Part(part) => Some(part.clone()),
            Question::Whole if member == Member::Farkas => self.narrowed(search)?,
            Question::Whole => Some(self.whole().clone()),
        };
        let Some(board) = board else { return Ok(Probe::Refuted) };
        let (turn, before) = (self.next_turn(member), search.work);
        tracing::debug!(?member, turn, "auto asks for help");
        let answer = self.take_turn(member, &board, turn, search)?;
        self.charge(member, search.work - before);
        Ok(answer)
    }

    fn take_turn(&mut self, member: Member, board: &Board, turn: Work, search: &mut Search<'_>) -> Result<Probe, Halt> {
        let (layout, is_under_way) = (board.layout(), self.under_way.contains(&member));
        self.under_way.extend((!is_under_way).then_some(member));
        // Not the caller's seed: `auto` is not a random strategy.
        let (candidates, seed) = ((layout.cells().len() * layout.side()) as Work, search.stats().guesses());
        match member {
            Member::MinBox => backtrack(MinBox::new(), board, turn, candidates / 2 + 1, search),
            Member::Dlx => backtrack(Dlx::new(), board, turn, 2 * candidates, search),
            Member::Farkas => {
                search.work += turn;
                let is_refuted = farkas::refutes(board, 3 + turn / (2 * candidates), search)?;
                Ok(if is_refuted { Probe::Refuted } else { Probe::Undecided })
            }
            Member::Walk => {
                let answer = match if is_under_way { Probe::Undecided } else { self.walk.begin(board, seed, search)? } {
                    Probe::Undecided => self.walk.resume(layout, turn / MOVE, search)?,
                    answer => answer,
                };
                search.work +=
                    MOVE * (search.stats().guesses() - seed) + if is_under_way { 0 } else { 50 * candidates };
                Ok(answer)
            }
            _ => {
                let engine = self.engines.entry(member).or_insert_with(|| match member {
                    Member::Lanes => Box::new(SimdRules::new()),
                    Member::Matching => Box::new(Propagate::new().infer(Inference::AllDiff)),
                    Member::Restart => Box::new(Propagate::new().order(ValueOrder::Random)),
                    _ => Box::new(Propagate::new()),
                });
                let run = if is_under_way && member != Member::Restart { Resumable::resume } else { Resumable::begin };
                search.probe(board, u64::MAX, seed, &mut |search| run(&mut **engine, board, search, turn))
            }
        }
    }
}

/// A turn for a strategy that cannot pause, of which a guess takes about `price`.
fn backtrack(
    mut strategy: impl Strategy,
    board: &Board,
    turn: Work,
    price: Work,
    search: &mut Search<'_>,
) -> Result<Probe, Halt> {
    let guesses = search.stats().guesses();
    let answer = search.probe(board, turn / price + board.layout().cells().len() as u64 / 4, 0, &mut |search| {
        strategy.search(board, search).map(|()| Progress::Exhausted)
    });
    search.work += price * (20 + search.stats().guesses() - guesses);
    answer
}

/// If nothing tells the digits apart, any solution can be renamed to have them in order in one house. That spares a
/// refutation from trying every order.
fn with_one_house_filled(board: &Board) -> Option<Board> {
    let layout = board.layout();
    let mut candidates = Vec::from_iter(layout.cells().iter().map(|&cell| board.candidates(cell)));
    if candidates.iter().any(|&digits| digits != layout.digits())
        || !layout.rules().iter().all(|rule| rule.ignores_values())
    {
        return None;
    }
    // The house with most leftovers settles most, or else the one that is most nearly another.
    let mut leftovers = vec![0_u32; candidates.len()];
    if SimdRules::takes(layout) {
        Balance::all(layout).iter().flat_map(|law| &law.cells).for_each(|&cell| leftovers[usize::from(cell)] += 1);
    }
    let overlap = |house: &crate::House<'_>| {
        let mut shared = vec![0_u32; layout.houses().len()];
        house
            .cells()
            .iter()
            .flat_map(|&cell| layout.house_indices(cell))
            .for_each(|&other| shared[usize::from(other)] += 1);
        shared.iter().map(|count| count * count).sum::<u32>()
    };
    let house = layout
        .houses()
        .max_by_key(|house| (house.cells().iter().map(|cell| leftovers[cell.index()]).sum::<u32>(), overlap(house)))?;
    house.cells().iter().zip(layout.digits()).for_each(|(cell, digit)| candidates[cell.index()] = digit.into());
    Board::from_candidates(layout, &candidates).ok()
}
