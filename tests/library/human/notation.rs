//! The notation for positions that docs/techniques.md defines.

use ninefold::human::Step;
use ninefold::{Board, Digit, DigitSet, Layout};

fn digits(text: &str) -> DigitSet {
    text.chars().filter_map(|symbol| Digit::new(symbol.to_digit(10)? as u8)).collect()
}

pub fn position(text: &str) -> Board {
    let layout = Layout::classic();
    let house = |name: &str| layout.houses().find(|house| house.to_string() == name).expect(name).cells();
    let cells = |names: &str| -> Vec<_> {
        let cell = |name| *layout.cells().iter().find(|cell| cell.to_string() == name).expect(name);
        names.split_whitespace().map(cell).collect()
    };
    let mut marks = vec![layout.digits(); 81];
    for fact in text.split("; ") {
        if let Some((names, kept)) = fact.split_once('{') {
            cells(names).iter().for_each(|cell| marks[cell.index()] &= digits(kept));
        } else if let Some((name, givens)) = fact.split_once(" = ") {
            for (cell, given) in house(name).iter().zip(givens.chars()).filter(|&(_, given)| given != '.') {
                marks[cell.index()] = digits(&given.to_string());
            }
        } else if fact.len() == 81 {
            crate::support::board(fact).givens().for_each(|(cell, digit)| marks[cell.index()] = digit.into());
        } else {
            let (confined, (name, places)) =
                fact.split_once(" in ").map(|(a, b)| (a, b.split_once(':').unwrap())).unwrap();
            for cell in house(name).iter().filter(|cell| !cells(places).contains(cell)) {
                marks[cell.index()] -= digits(confined);
            }
        }
    }
    Board::from_candidates(&layout, &marks).unwrap()
}

/// What a step does, as `r1c1=5` and `r1c1≠5`.
pub fn results(step: &Step) -> Vec<String> {
    let removals = step.removals().iter().map(|(cell, digit)| format!("{cell}≠{digit}"));
    step.placement().map(|(cell, digit)| format!("{cell}={digit}")).into_iter().chain(removals).collect()
}
