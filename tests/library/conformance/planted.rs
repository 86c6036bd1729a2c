use std::sync::atomic::{AtomicU64, Ordering};

use ninefold::{
    Board, Cell, Digit, DigitSet, Event, Halt, HouseKind, Layout, RuleKind, Search, Strategy, Unsupported, conformance,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    ChangesAGiven,
    MissesASolution,
    RepeatsAtOnce,
    RepeatsAtTheEnd,
    IgnoresPencilmarks,
    IgnoresHouse(HouseKind),
    IgnoresTheLastHouse,
    DropsTheHalt,
    CountsNoGuesses,
    KeepsTheLastPuzzle,
    KeepsStateAfterAStop,
    KeepsTheFirstLayout,
    DiffersBetweenInstances,
    EmitsTheWrongCell,
    CountsWhenObserved,
    PanicsOnAFullBoard,
    Needs32BitMasks,
    RefusesPencilmarks,
    RefusesEverything,
    IgnoresRule(RuleKind),
    AsksRulesOfBlanksAlone,
}

/// Plain backtracking, but for one fault.
struct Planted {
    fault: Fault,
    /// The only side that it takes, so that the kit has to find the fault there.
    side: Option<usize>,
    /// The layout whose rules it obeys, if it says that it takes them.
    rules: Option<Layout>,
    grid: Vec<Option<Digit>>,
    found: Vec<Vec<Digit>>,
    first_layout: Option<Layout>,
    was_stopped: bool,
    serial: u64,
}

impl Planted {
    fn extend(&mut self, board: &Board, blanks: &[Cell], search: &mut Search<'_>) -> Result<(), Halt> {
        let Some((&cell, rest)) = blanks.split_first() else {
            return self.report(board, search);
        };
        let layout = self.first_layout.as_ref().filter(|first| first.side() == board.layout().side());
        let layout = layout.unwrap_or(board.layout());
        let houses = layout.houses_of(cell).filter(|house| match self.fault {
            Fault::IgnoresHouse(kind) => house.kind() != kind,
            Fault::IgnoresTheLastHouse => house.index() + 1 != layout.houses().len(),
            _ => true,
        });
        let seen: DigitSet =
            houses.flat_map(|house| house.cells()).filter_map(|peer| self.grid[peer.index()]).collect();
        let mut options = match self.fault {
            Fault::IgnoresPencilmarks => layout.digits(),
            Fault::Needs32BitMasks => board.candidates(cell) & DigitSet::from_bits(u32::MAX.into()),
            _ => board.candidates(cell),
        } - seen;
        if let Some(layout) = &self.rules {
            let is_hidden = |other| self.fault == Fault::AsksRulesOfBlanksAlone && board.given(other).is_some();
            options =
                layout.allowed_by_rules(cell, options, |other| self.grid[other.index()].filter(|_| !is_hidden(other)));
        }
        while let Some(digit) = options.pop_first() {
            match self.fault {
                _ if options.is_empty() => {}
                Fault::CountsNoGuesses => {}
                Fault::DropsTheHalt => _ = search.guess(),
                _ => search.guess()?,
            }
            let mut observed = 0;
            search.emit(|| {
                observed = u64::from(self.fault == Fault::CountsWhenObserved);
                Event::Place(
                    if self.fault == Fault::EmitsTheWrongCell { blanks[blanks.len() - 1] } else { cell },
                    digit,
                )
            });
            search.add("placements", 1 + observed + self.serial);
            self.grid[cell.index()] = Some(digit);
            self.extend(board, rest, search)?;
            self.grid[cell.index()] = None;
            search.emit(|| Event::Clear(cell));
        }
        Ok(())
    }

    fn report(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let mut digits: Vec<Digit> = self.grid.iter().flatten().copied().collect();
        self.found.push(digits.clone());
        match self.fault {
            // Two rows of one band trade places, so every house is still right.
            Fault::ChangesAGiven => digits[..2 * board.layout().side()].rotate_left(board.layout().side()),
            Fault::MissesASolution if self.found.len() == 5 => return Ok(()),
            Fault::RepeatsAtOnce => search.solution(|cells| cells.copy_from_slice(&digits))?,
            _ => {}
        }
        search.solution(|cells| cells.copy_from_slice(&digits))
    }
}

impl Strategy for Planted {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let cells = board.layout().cells();
        let is_stale = match self.fault {
            Fault::RefusesPencilmarks if board.has_pencilmarks() => return Err(search.unsupported("no pencilmarks")),
            Fault::KeepsTheLastPuzzle => true,
            Fault::KeepsStateAfterAStop => self.was_stopped,
            _ => false,
        };
        self.grid.resize(cells.len(), None);
        for &cell in cells {
            let old = self.grid[cell.index()].filter(|_| is_stale);
            self.grid[cell.index()] = board.given(cell).or(old);
        }
        let blanks: Vec<Cell> = cells.iter().copied().filter(|cell| self.grid[cell.index()].is_none()).collect();
        assert!(self.fault != Fault::PanicsOnAFullBoard || !blanks.is_empty(), "no first blank");
        self.found.clear();
        let outcome = self.extend(board, &blanks, search);
        self.was_stopped = outcome.is_err();
        if self.fault == Fault::KeepsTheLastPuzzle {
            // Only the givens stay, so the same puzzle twice over goes well.
            blanks.iter().for_each(|cell| self.grid[cell.index()] = None);
        }
        outcome?;
        if self.fault == Fault::RepeatsAtTheEnd && self.found.len() > 1 {
            search.solution(|cells| cells.copy_from_slice(&self.found[0]))?;
        }
        Ok(())
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if self.fault == Fault::RefusesEverything || self.side.is_some_and(|side| side != layout.side()) {
            return Err(Unsupported::new("not this layout"));
        }
        if self.fault == Fault::KeepsTheFirstLayout {
            self.first_layout.get_or_insert_with(|| layout.clone());
        }
        if let Some(rules) = &mut self.rules {
            let kept = layout.rules().iter().filter(|rule| self.fault != Fault::IgnoresRule(rule.kind()));
            *rules = layout.without_rules().with_rules(kept.cloned()).unwrap();
        }
        Ok(())
    }

    fn takes_rules(&self) -> bool {
        self.rules.is_some()
    }
}

fn check(fault: Fault, side: Option<usize>) -> Result<conformance::Coverage, conformance::Failure> {
    check_with(fault, side, false)
}

fn check_with(
    fault: Fault,
    side: Option<usize>,
    takes_rules: bool,
) -> Result<conformance::Coverage, conformance::Failure> {
    let instances = AtomicU64::new(0);
    conformance::check(|| Planted {
        fault,
        side,
        rules: takes_rules.then(Layout::classic),
        grid: Vec::new(),
        found: Vec::new(),
        first_layout: None,
        was_stopped: false,
        serial: instances.fetch_add(u64::from(fault == Fault::DiffersBetweenInstances), Ordering::Relaxed),
    })
}

const CAUGHT: [(Fault, &str, &str); 19] = [
    (Fault::ChangesAGiven, "solutions", "does not allow there"),
    (Fault::MissesASolution, "solutions", "which misses"),
    (Fault::RepeatsAtOnce, "solutions", "same solution twice"),
    (Fault::RepeatsAtTheEnd, "solutions", "same solution twice"),
    (Fault::IgnoresPencilmarks, "solutions", "does not allow there"),
    (Fault::IgnoresHouse(HouseKind::Diagonal), "solutions", "in diagonal"),
    (Fault::IgnoresHouse(HouseKind::Window), "solutions", "in window"),
    (Fault::IgnoresHouse(HouseKind::Region), "solutions", "in region"),
    (Fault::IgnoresHouse(HouseKind::Custom), "solutions", "in extra house"),
    (Fault::IgnoresTheLastHouse, "solutions", "wrong solution"),
    (Fault::DropsTheHalt, "limits", "told to halt"),
    (Fault::CountsNoGuesses, "limits", "Search::guess"),
    (Fault::KeepsTheLastPuzzle, "reuse", "last saw"),
    (Fault::KeepsStateAfterAStop, "reuse", "last stopped"),
    (Fault::KeepsTheFirstLayout, "reuse", "last saw"),
    (Fault::DiffersBetweenInstances, "determinism", "a second new strategy"),
    (Fault::EmitsTheWrongCell, "events", "replay to"),
    (Fault::CountsWhenObserved, "events", "no observer"),
    (Fault::PanicsOnAFullBoard, "solutions", "a panic: no first blank"),
];

fn assert_all_caught(side: Option<usize>) {
    for (fault, name, words) in CAUGHT {
        let Err(failure) = check(fault, side) else { panic!("{fault:?} was not caught") };
        let (text, board) = (failure.to_string(), failure.board().unwrap());
        assert!(text.contains(&format!("the {name} check")) && text.contains(words), "{fault:?}: {text}");
        assert!(text.contains("expected: ") && text.contains(&board.to_string()), "{fault:?}: {text}");
        assert_eq!(board.layout().side(), side.unwrap_or(4), "{fault:?}: {text}");
    }
}

#[test]
fn each_fault_is_caught_on_a_4x4_board() {
    assert_all_caught(None);
}

#[test]
fn each_fault_is_caught_in_a_strategy_that_takes_only_9x9_boards() {
    assert_all_caught(Some(9));
}

#[test]
fn a_fault_of_large_boards_is_caught() {
    assert_eq!(check(Fault::Needs32BitMasks, None).unwrap_err().board().unwrap().layout().side(), 36);
}

#[test]
fn the_failing_board_is_shrunk() {
    let failure = check(Fault::RepeatsAtTheEnd, Some(9)).unwrap_err();
    assert!(failure.board().unwrap().givens().count() >= 81 - 18, "{failure}");
}

#[test]
fn without_a_fault_it_passes() {
    let coverage = check(Fault::None, None).unwrap();
    assert_eq!((coverage.refused_layouts(), coverage.refused_boards()), (&[][..], 0));
}

#[test]
fn refusals_are_allowed_and_reported() {
    let coverage = check(Fault::RefusesPencilmarks, Some(4)).unwrap();
    assert!(coverage.refused_boards() > 0 && coverage.refused_layouts().contains(&Layout::classic()));
    assert!(check(Fault::RefusesEverything, None).unwrap_err().to_string().contains("every board was refused"));
}

#[test]
fn a_strategy_that_says_it_takes_rules_is_held_to_them() {
    let has_rules = |coverage: conformance::Coverage| coverage.layouts().iter().any(Layout::has_rules);
    assert!(has_rules(check_with(Fault::None, Some(4), true).unwrap()));
    assert!(!has_rules(check(Fault::None, Some(4)).unwrap()));
    for (fault, side, words) in [
        (Fault::IgnoresRule(RuleKind::Cage), 4, "the rule cage:r2c2,r2c3,r3c3=7 is broken"),
        (Fault::IgnoresRule(RuleKind::Skyscraper), 4, "the rule skyscraper"),
        (Fault::IgnoresRule(RuleKind::AntiKing), 4, "the rule anti-king"),
        (Fault::IgnoresRule(RuleKind::AntiKnight), 9, "the rule anti-knight"),
        (Fault::AsksRulesOfBlanksAlone, 4, "is broken"),
    ] {
        let failure = check_with(fault, Some(side), true).unwrap_err().to_string();
        assert!(failure.contains("the solutions check") && failure.contains(words), "{fault:?}: {failure}");
    }
}
