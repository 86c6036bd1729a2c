//! Small programs against the public API.

use std::error::Error;
use std::ops::ControlFlow;
use std::time::Duration;

use ninefold::format::{Alphabet, Format, ReadErrorKind, Reader, Writer};
use ninefold::generate::{ClueSymmetry, Corpus, Difficulty, GenerateError, Generator, Kind};
use ninefold::strategies::{Auto, Dlx, MinBox, Naive, Propagate, Sat, Simd};
use ninefold::{
    Board, BoardError, CancelToken, Count, Digit, DigitSet, Event, Halt, HouseKind, Layout, Limits, Registry, Search,
    Solution, SolveError, Solver, StopReason, Strategy, StrategyEntry, StrategyOption, Symmetry, Uniqueness,
    Unsupported, conformance,
};

type Outcome = Result<(), Box<dyn Error>>;

const UNIQUE: &str = ".4.3.....3..2...";
const SIX_SOLUTIONS: &str = ".4.......3..2...";

#[test]
fn boards_and_layouts() -> Outcome {
    let layout =
        Layout::builder(4).boxes(2, 2).diagonals().windows().house([(0, 0), (0, 3), (3, 0), (3, 3)]).build()?;
    assert_eq!(layout, "2x2+x+windoku+house:r1c1,r1c4,r4c1,r4c4".parse()?);
    assert_eq!((layout.side(), layout.box_shape(), layout.houses().len()), (4, Some((2, 2)), 16));
    assert_eq!(Layout::for_side(9)?, Layout::classic());
    assert_eq!(Layout::jigsaw("AABB".chars())?.side(), Layout::latin(2)?.side());

    let layout = Layout::boxed(2, 2)?;
    let board = Board::parse(UNIQUE, &layout)?;
    let cell = layout.cell(0, 1).ok_or("off the board")?;
    assert_eq!((cell.index(), cell.row(), cell.column(), cell.to_string().as_str()), (1, 0, 1, "r1c2"));
    assert_eq!((board.given(cell), board.givens().count(), board.has_pencilmarks()), (Digit::new(4), 4, false));
    assert_eq!(board.candidates(cell), DigitSet::from_bits(0b1000));
    assert_eq!(layout.houses_of(cell).map(|house| house.index()).collect::<Vec<_>>(), [0, 5, 8]);
    assert!(Board::from_candidates(&layout, &[layout.digits(); 16])?.has_pencilmarks());

    let Err(BoardError::Clash(clash)) = Board::from_values(&Layout::latin(2)?, &[1, 0, 1, 0]) else { panic!() };
    assert_eq!((clash.house_kind(), clash.house_index(), clash.digit()), (HouseKind::Column, 2, Digit::MIN));
    assert_eq!(clash.cells().map(|cell| cell.index()), [0, 2]);
    Ok(())
}

fn ask_every_question(mut solver: Solver<impl Strategy>) -> Outcome {
    let (unique, several): (Board, Board) = (UNIQUE.parse()?, SIX_SOLUTIONS.parse()?);
    solver.prepare(unique.layout())?;
    let solution = Solution::from_values(unique.layout(), &[1, 4, 2, 3, 3, 2, 4, 1, 4, 3, 1, 2, 2, 1, 3, 4])?;
    solution.check(&unique)?;
    assert_eq!(solver.solve(&unique)?.as_ref(), Some(&solution));
    match solver.uniqueness(&unique)? {
        Uniqueness::Unique(found) => assert_eq!(Board::from(&found).to_string(), "1423324143122134"),
        Uniqueness::None | Uniqueness::Multiple(_, _) => panic!("it is unique"),
    }
    assert_eq!((solver.count(&several, 2)?, solver.count(&several, 7)?), (Count::AtLeast(2), Count::Exact(6)));
    assert_eq!(solver.for_each(&several, |_| ControlFlow::Break(()))?.found(), 1);
    let mut solutions = 0;
    assert!(solver.observe(&several, u64::MAX, |event| solutions += u64::from(event == Event::Solution))?.is_exact());
    assert_eq!((solutions, solver.stats().solutions()), (6, 6));

    let token = CancelToken::new();
    solver.set_limits(Limits::new().guesses(0).time(Duration::from_secs(60)).cancel(token.clone()));
    assert_eq!(solver.solve(&several), Err(SolveError::Stopped(StopReason::Guesses)));
    token.cancel();
    assert_eq!(solver.solve(&unique), Err(SolveError::Stopped(StopReason::Cancelled)));
    Ok(())
}

#[test]
fn solvers_by_type_and_by_name() -> Outcome {
    ask_every_question(Solver::default())?;
    ask_every_question(Solver::new(Naive::new()))?;
    ask_every_question(Solver::new(MinBox::new().original(true)))?;
    ask_every_question(Solver::new(Dlx::new()))?;
    ask_every_question(Solver::new(Propagate::new()))?;
    ask_every_question(Solver::new(Sat::new()))?;
    ask_every_question(Solver::new(Simd::new()))?;
    ask_every_question(Solver::new(Auto::new()))?;
    for spec in
        ["min-box:original=true", "propagate:infer=alldiff,branch=min-any,order=random,seed=1", "simd:level=best"]
    {
        ask_every_question(Registry::builtin().build(spec)?)?;
    }
    Ok(())
}

/// Solves 1x1 boards, through every method that a strategy can call.
struct Tiny;

impl Strategy for Tiny {
    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if layout.side() == 1 { Ok(()) } else { Err(Unsupported::new("too large")) }
    }

    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let cell = board.layout().cells()[0];
        search.poll()?;
        search.add("looks", 1);
        match board.candidates(cell).len() {
            0 => search.dead_end(),
            1 => search.solution(|cells| cells[0] = Digit::MIN)?,
            _ => {
                search.guess()?;
                search.emit(|| Event::Guess(cell, Digit::MIN));
                return Err(search.unsupported("two digits"));
            }
        }
        Ok(())
    }
}

#[test]
fn an_outside_strategy() -> Outcome {
    let entry = StrategyEntry::with_options("me/tiny", "1x1 only", |options| options.get::<u8>("size").map(|_| Tiny));
    let entry = entry.option(StrategyOption::new("size", "1", "the side").values(["1"])).for_layouts("1x1");
    let registry = Registry::builtin().with(entry)?.with(StrategyEntry::new("me/plain", "no options", || Tiny))?;
    assert_eq!(registry.resolve("me/tiny")?, "me/tiny:size=1");

    let (layout, mut solver) = (Layout::latin(1)?, registry.build("me/tiny")?);
    assert_eq!(solver.count(&Board::empty(&layout), 5)?, Count::Exact(1));
    assert_eq!(solver.stats().counter("looks"), Some(1));
    assert!(matches!(solver.solve(&UNIQUE.parse()?), Err(SolveError::Unsupported(_))));
    assert_eq!(conformance::check_layouts(|| Tiny, std::slice::from_ref(&layout))?.layouts(), [layout]);
    Ok(())
}

#[test]
fn reading_and_writing() -> Outcome {
    let text = format!("first {UNIQUE}\n44..............\n");
    let mut reader = Reader::new(text.as_bytes()).with_layout(&Layout::boxed(2, 2)?);
    let record = reader.next().ok_or("no record")??;
    assert_eq!((record.line(), record.label(), record.solution()?), (1, Some("first"), None));
    let error = reader.next().ok_or("no record")?.unwrap_err();
    assert_eq!((error.kind(), error.line(), error.clash().is_some()), (ReadErrorKind::Invalid, Some(2), true));

    let mut writer = Writer::new(Vec::new(), Format::Line).with_alphabet("A-D".parse::<Alphabet>()?);
    writer.write(record.board())?;
    assert_eq!(writer.into_inner(), b".D.C.....C..B...\n");

    let mut formula = Vec::new();
    Sat::write_dimacs(record.board(), &mut formula)?;
    assert!(String::from_utf8(formula)?.contains("\np cnf "));
    Ok(())
}

#[test]
fn generating() -> Outcome {
    let builder = Generator::builder(1).layout(&Layout::classic()).kind(Kind::Unique).symmetry(ClueSymmetry::Rotate180);
    let board = builder.clues(36).difficulty(Difficulty::Singles).timeout(Duration::from_secs(60)).build()?.board(0)?;
    assert_eq!((board.givens().count(), Difficulty::of(&board)), (36, Difficulty::Singles));
    assert_eq!(Symmetry::random(board.layout(), 1, 0).apply(&board).givens().count(), 36);
    assert!(matches!(Generator::builder(1).clues(16).build(), Err(GenerateError::Impossible { .. })));
    for name in ["easy", "minimal", "hard", "multiple", "unsolvable", "16x16"] {
        assert!(!Corpus::named(name).ok_or(name)?.boards().is_empty());
    }
    Ok(())
}

#[cfg(feature = "parallel")]
#[test]
fn an_ordered_run() -> Outcome {
    let (boards, mut counts): ([Board; 2], _) = ([UNIQUE.parse()?, SIX_SOLUTIONS.parse()?], Vec::new());
    let flow = ninefold::Batch::new().threads(2).run(
        boards,
        Solver::default,
        |solver, board| solver.count(board, 9),
        |_, count| {
            counts.push(count);
            ControlFlow::<()>::Continue(())
        },
    );
    assert_eq!((flow, counts), (ControlFlow::Continue(()), vec![Ok(Count::Exact(1)), Ok(Count::Exact(6))]));
    Ok(())
}

#[test]
fn what_can_cross_threads() {
    fn is_send<T: Send>() {}
    fn is_shareable<T: Send + Sync + Clone + 'static>() {}
    is_send::<(Solver, Generator, Reader<'static>)>();
    is_shareable::<(Board, Layout, Solution, Limits, CancelToken, Registry, SolveError, BoardError)>();
}
