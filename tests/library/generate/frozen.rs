//! Version 1 of the generator, pinned. If a line here has to change, users' corpora have changed too.

use ninefold::generate::{ClueSymmetry, Difficulty, GeneratorBuilder, Kind, VERSION};
use ninefold::{Board, Registry, Symmetry};

use super::targets::on;

const JIGSAW: &str = "jigsaw:AAAABBEABBBBEADDDDEFFFDDEECFFFECCCCC";

/// One setting for each path through the generator.
fn settings() -> Vec<GeneratorBuilder> {
    vec![
        on("3x3"),
        on("3x3").kind(Kind::Full),
        on("3x3").clues(22),
        on("3x3").clues(25).symmetry(ClueSymmetry::Rotate180),
        on("3x3").kind(Kind::Minimal).clues(27),
        on("3x3").kind(Kind::Minimal).symmetry(ClueSymmetry::Mirror),
        on("3x3").difficulty(Difficulty::Singles).symmetry(ClueSymmetry::Dihedral),
        on("3x3").difficulty(Difficulty::Locked),
        on("3x3").difficulty(Difficulty::Search).clues(30),
        on("3x3").kind(Kind::Multiple),
        on("3x3").kind(Kind::Multiple).clues(50),
        on("3x3").kind(Kind::Unsolvable),
        on("3x3").kind(Kind::Unsolvable).clues(30),
        on("3x3").kind(Kind::Blanked).clues(36),
        on("2x3"),
        on("latin:5"),
        on("2x3+x"),
        on("3x3+windoku").clues(20),
        on(JIGSAW),
        on("2x5+x").kind(Kind::Full),
        on("4x4+windoku").kind(Kind::Full),
        on("5x5").kind(Kind::Blanked).clues(281),
    ]
}

fn output(spec: &str) -> Vec<Board> {
    let solver = || Registry::builtin().build(spec).unwrap();
    settings().into_iter().map(|settings| settings.build().unwrap().with_solver(solver()).board(3).unwrap()).collect()
}

#[test]
fn boards_and_shuffles_are_pinned() {
    let line = |board: &Board| {
        let image = Symmetry::random(board.layout(), 1, 2).apply(board);
        format!("{} {}\n", board.to_string_without_layout(), image.to_string_without_layout())
    };
    assert_eq!(VERSION, 1);
    assert_eq!(output("auto").iter().map(line).collect::<String>(), include_str!("version-1.txt"));
}

#[test]
fn the_solver_makes_no_difference() {
    let expected = output("auto");
    for spec in ["dlx", "propagate:order=random,seed=5"] {
        assert_eq!(output(spec), expected, "{spec}");
    }
    let registry = Registry::builtin();
    let simd = registry.entries().iter().find(|entry| entry.name() == "simd").unwrap();
    let levels = simd.options()[0].allowed_values().map(|level| format!("simd:level={level}"));
    for solver in levels.chain(["sat".into()]).filter_map(|spec| registry.build(&spec).ok()) {
        assert_eq!(on("3x3").build().unwrap().with_solver(solver).board(3).unwrap(), expected[0]);
    }
}

#[test]
fn a_board_does_not_depend_on_the_ones_before() {
    for settings in settings() {
        let mut used = settings.clone().build().unwrap();
        used.board(0).unwrap();
        assert_eq!(used.board(3), settings.build().unwrap().board(3));
    }
}
