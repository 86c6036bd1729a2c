//! `docs/rules.md` has a row for each rule, whose example works.

use ninefold::{Board, Layout, RuleKind, Solver};

#[test]
fn the_manual_has_an_example_of_each_rule() {
    let rows = include_str!("../../../../docs/rules.md").lines().filter(|line| line.starts_with("| `"));
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('`').skip(1).step_by(2).take(2))));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row[0])),
        Vec::from_iter(RuleKind::ALL.iter().map(|kind| kind.name()))
    );
    for row in rows {
        let layout: Layout = format!("3x3+{}", row[1]).parse().unwrap();
        assert_eq!(Vec::from_iter(layout.rules().iter().map(|rule| rule.kind().name())), [row[0]]);
        assert!(Solver::default().solve(&Board::empty(&layout)).unwrap().is_some(), "{layout}");
    }
}
