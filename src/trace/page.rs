//! One self-contained page that replays several searches of a board side by side.

use askama::Template;
use serde::Serialize;

use super::{Drawing, Ending, follow};
use crate::text::{counted, grouped, list};
use crate::{Board, Count, Digit, Event, HouseKind, RuleKind, SolveError, Solver};

const STYLE: &str =
    concat!(include_str!("replay.css"), include_str!("drawing/rules.css"), include_str!("drawing/page.css"));
const SCRIPT: &str = concat!(include_str!("frame.js"), include_str!("replay.js"), include_str!("player.js"));
/// The solutions of one search that get a link.
const MOST_LINKS: usize = 12;

/// The first steps of one strategy's search.
pub(crate) struct Recording {
    pub name: String,
    pub ending: Ending,
    steps: Vec<u32>,
}

impl Recording {
    /// Searches as [`follow`] does, and keeps the steps that it shows.
    pub fn new(name: &str, solver: &mut Solver, board: &Board, solutions: u64, max_steps: u64) -> Self {
        let mut steps = Vec::new();
        let cells = board.layout().cells().len();
        let ending = follow(solver, board, solutions, max_steps, |step| steps.push(pack(step.event, cells)));
        Self { name: name.to_owned(), ending, steps }
    }
}

/// An event as one number, which `unpack` in `replay.js` reads.
fn pack(event: Event, cells: usize) -> u32 {
    let (kind, cell, digit) = match event {
        Event::Guess(cell, digit) => (0, cell.index(), digit.get()),
        Event::Place(cell, digit) => (1, cell.index(), digit.get()),
        Event::Clear(cell) => (2, cell.index(), 0),
        Event::DeadEnd => (3, 0, 0),
        Event::Solution => (4, 0, 0),
    };
    ((usize::from(digit) * cells + cell) * 5 + kind) as u32
}

/// The page for `recordings` of `board`. `title` says where the board came from, and `symbols` spell the digits.
pub(crate) fn replay_page(
    title: &str,
    board: &Board,
    symbols: Vec<String>,
    recordings: &[Recording],
) -> askama::Result<String> {
    let longest = recordings.iter().map(|recording| recording.ending.steps).max().unwrap_or(0);
    let drawing = Drawing::of(board.layout(), &symbols);
    let data = Data::new(board, symbols, recordings);
    Page {
        title,
        description: describe(board),
        drawing,
        headline: headline(recordings),
        lanes: recordings.iter().map(|recording| Lane::new(recording, longest)).collect(),
        data,
    }
    .render()
}

/// Such as `9×9, 4 givens, with cage and anti-knight`.
pub(crate) fn describe(board: &Board) -> String {
    let (side, givens) = (board.layout().side(), counted(board.givens().count() as u64, "given", "givens"));
    let is_used = |kind: &&RuleKind| board.layout().rules().iter().any(|rule| rule.kind() == **kind);
    match &Vec::from_iter(RuleKind::ALL.iter().filter(is_used))[..] {
        [] => format!("{side}×{side}, {givens}"),
        kinds => format!("{side}×{side}, {givens}, with {}", list(kinds, "and")),
    }
}

/// Sets the shortest search that ran to its end against the longest.
fn headline(recordings: &[Recording]) -> String {
    let finished =
        || recordings.iter().filter(|recording| recording.ending.outcome.is_ok() && !recording.ending.is_silent);
    let steps = |recording: &&Recording| recording.ending.steps;
    let (Some(short), Some(long)) = (finished().min_by_key(steps), finished().max_by_key(steps)) else {
        let finder =
            recordings.iter().find(|recording| recording.ending.stats.solutions() > 0 && !recording.ending.is_silent);
        return finder.map_or_else(
            || "No search was seen to its end".into(),
            |it| format!("{} finds a solution, but no search was seen to its end", it.name),
        );
    };
    let work = |Recording { ending, .. }: &Recording| {
        let guesses = counted(ending.stats.guesses(), "guess", "guesses");
        format!("{} and {guesses}", counted(ending.steps, "step", "steps"))
    };
    let is_unsolvable = short.ending.outcome == Ok(Count::Exact(0));
    let first =
        format!("{}{} takes {}", if is_unsolvable { "There is no solution: " } else { "" }, short.name, work(short));
    if short.ending.steps == long.ending.steps { first } else { format!("{first}; {} takes {}", long.name, work(long)) }
}

#[derive(Template)]
#[template(path = "trace/replay.html")]
struct Page<'a> {
    title: &'a str,
    description: String,
    headline: String,
    drawing: Drawing,
    lanes: Vec<Lane<'a>>,
    data: Data<'a>,
}

/// What the page says of one search before any script runs.
struct Lane<'a> {
    name: &'a str,
    steps: u64,
    /// Of the longest search.
    percent: f64,
    total: String,
    /// The steps of the first few solutions, and the words before them.
    solutions: Vec<u64>,
    solutions_lead: &'static str,
    outcome: String,
    /// Why the search did not end, if it did not.
    trouble: Option<String>,
    notices: Vec<String>,
}

impl<'a> Lane<'a> {
    fn new(Recording { name, ending, steps }: &'a Recording, longest: u64) -> Self {
        let total = counted(ending.steps, "step", "steps");
        let cut = ending.is_cut().then(|| {
            let shown = grouped(ending.shown);
            format!("Cut: the replay holds the first {shown} of {total}. The option --max-steps keeps more.")
        });
        let silence = "This strategy does not tell which digits it writes, so its grid cannot be replayed.";
        let unseen = match ending.unseen_guesses {
            0 => String::new(),
            count => format!(" The replay leaves out {} that wrote no digit.", counted(count, "guess", "guesses")),
        };
        let found = (1..).zip(steps).filter(|&(_, &step)| step == pack(Event::Solution, 0));
        let solutions = Vec::from_iter(found.map(|(number, _)| number).take(MOST_LINKS));
        Self {
            name,
            solutions_lead: match ending.stats.solutions() {
                1 => "A solution is at step",
                all if all == solutions.len() as u64 => "Solutions are at steps",
                _ => "The first solutions are at steps",
            },
            solutions,
            steps: ending.steps,
            percent: 100.0 * ending.steps as f64 / longest.max(1) as f64,
            total: match ending.outcome {
                Ok(_) => format!("{total}: {}", ending.in_short()),
                Err(SolveError::Stopped(_)) => format!("{}stopped at {total}", ending.found_first()),
                Err(SolveError::Unsupported(_)) => "unsupported".to_owned(),
                Err(_) => format!("failed at {total}"),
            },
            outcome: format!("In the end: {}.{unseen}", ending.describe()),
            trouble: ending.trouble(),
            notices: cut.into_iter().chain(ending.is_silent.then(|| silence.to_owned())).collect(),
        }
    }
}

/// The `Data` of `replay.js`.
#[derive(Serialize)]
struct Data<'a> {
    side: usize,
    symbols: Vec<String>,
    givens: Vec<u8>,
    marks: Vec<Vec<u8>>,
    regions: Vec<usize>,
    lanes: Vec<LaneData<'a>>,
}

#[derive(Serialize)]
struct LaneData<'a> {
    steps: &'a [u32],
    ending: String,
    state: &'static str,
}

impl<'a> LaneData<'a> {
    fn new(Recording { steps, ending, .. }: &'a Recording) -> Self {
        match ending.is_cut() {
            true => Self { steps, ending: "the recording is cut here".to_owned(), state: "" },
            false => Self {
                steps,
                ending: ending.in_short(),
                state: if ending.stats.solutions() > 0 { "" } else { "unsolved" },
            },
        }
    }
}

impl<'a> Data<'a> {
    fn new(board: &Board, symbols: Vec<String>, recordings: &'a [Recording]) -> Self {
        let layout = board.layout();
        let cells = || layout.cells().iter().copied();
        let house_among = |cell, kinds: &[_]| layout.houses_of(cell).find(|house| kinds.contains(&house.kind()));
        // A cell has room for three rows of three marks.
        let marked = cells().filter(|_| board.has_pencilmarks() && layout.side() <= 9);
        let marks = |cell| Some(board.candidates(cell)).filter(|&marks| marks != layout.digits()).unwrap_or_default();
        let region = |cell| house_among(cell, &[HouseKind::Box, HouseKind::Region]).map_or(0, |house| house.index());
        Self {
            side: layout.side(),
            symbols,
            givens: cells().map(|cell| board.given(cell).map_or(0, Digit::get)).collect(),
            marks: marked.map(|cell| marks(cell).iter().map(Digit::get).collect()).collect(),
            regions: cells().map(region).collect(),
            lanes: recordings.iter().map(LaneData::new).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Halt, Layout, Search, Strategy};

    /// Knows the answer, and tells only of a cell that the board does not have.
    struct Secretive;

    impl Strategy for Secretive {
        fn search(&mut self, _: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
            search.emit(|| Event::Guess(Layout::classic().cells()[80], Digit::MIN));
            search.solution(|cells| cells.fill(Digit::MIN))
        }
    }

    #[test]
    fn a_strategy_without_usable_events_is_not_called_the_shortest() {
        let board = Board::empty(&Layout::latin(1).unwrap());
        let recording = Recording::new("</script><b>", &mut Solver::new(Box::new(Secretive)), &board, 1, 10);
        assert_eq!(recording.steps, [pack(Event::Solution, 1)]);
        let page = replay_page("", &board, vec!["<".to_owned()], &[recording]).unwrap();
        assert!(page.contains("does not tell which digits") && page.contains("No search was seen to its end"));
        assert!(!page.contains("</script><b>") && page.contains(r#""symbols":["\u003c"]"#));
    }
}
