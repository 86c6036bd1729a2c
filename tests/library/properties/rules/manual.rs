//! `docs/rules.md` has a row for each rule, whose example works.

use ninefold::{Board, Layout, RuleKind, Solver};

#[test]
fn the_manual_has_an_example_of_each_rule() {
    let rows = include_str!("../../../../docs/rules.md").lines().filter(|line| line.starts_with("| `"));
    let examples = Vec::from_iter(rows.map(|row| row.split('`').nth(1).unwrap()));
    assert_eq!(examples.len(), RuleKind::ALL.len());
    for (example, kind) in examples.iter().zip(RuleKind::ALL) {
        let layout: Layout = format!("3x3+{example}").parse().unwrap();
        assert!(example.starts_with(kind.name()), "{example}");
        assert_eq!(Vec::from_iter(layout.rules().iter().map(|rule| rule.kind().name())), [kind.name()]);
        assert!(Solver::default().solve(&Board::empty(&layout)).unwrap().is_some(), "{layout}");
    }
}
