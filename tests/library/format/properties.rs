//! Seeded properties of the reader and the writer.

#[cfg(feature = "formats")]
use std::collections::BTreeSet;
use std::io::{self, Read};
use std::sync::LazyLock;

use ninefold::format::{Alphabet, Format, ReadError, Reader, Record, Writer};
use ninefold::{Board, DigitSet, Layout};
use quickcheck::{Arbitrary, Gen};

use super::grid;
use crate::support::{OTHER, PUZZLE, SOLUTION, for_all};

pub const FORMATS: &[Format] = &[
    Format::Line,
    Format::Grid,
    #[cfg(feature = "formats")]
    Format::Jsonl,
    #[cfg(feature = "formats")]
    Format::Csv,
];

fn below(rng: &mut Gen, bound: usize) -> usize {
    (u64::arbitrary(rng) >> 8) as usize % bound
}

/// A board from empty to nearly full, with or without pencilmarks.
fn random_board(layout: &Layout, pencilmarks: bool, rng: &mut Gen) -> Board {
    let density = [0, 3, 40, 100][below(rng, 4)];
    let mut used = vec![DigitSet::EMPTY; layout.houses().len()];
    let givens = Vec::from_iter(layout.cells().iter().map(|&cell| {
        let free = layout.houses_of(cell).fold(layout.digits(), |free, house| free - used[house.index()]);
        let given = free.iter().nth(below(rng, free.len().max(1))).filter(|_| below(rng, 100) < density);
        layout.houses_of(cell).for_each(|house| used[house.index()].extend(given));
        given
    }));
    if !pencilmarks {
        return Board::from_values(layout, &Vec::from_iter(givens.iter().map(|given| given.map_or(0, u8::from))))
            .unwrap();
    }
    let fewest = below(rng, 2) * 2;
    let mut marks = || {
        let marks = DigitSet::from_bits(u64::arbitrary(rng)) & layout.digits();
        if marks.len() == 1 || marks.len() < fewest { layout.digits() } else { marks }
    };
    Board::from_candidates(
        layout,
        &Vec::from_iter(givens.iter().map(|given| given.map_or_else(&mut marks, DigitSet::from))),
    )
    .unwrap()
}

fn layouts() -> Vec<Layout> {
    let named = "2x2 2x3 3x2 2x4 4x2 3x3 3x3+x 3x3+windoku 2x5 3x4 4x4 4x4+x 5x5 3x9 3x11 5x7 6x6 7x7 8x8 1x4 \
                 2x2+house:r1c1,r2c3,r3c2,r4c4 jigsaw:AAABCABBCCDBCDDD";
    let latin = [1, 2, 3, 4, 5, 8, 9, 10, 16, 25, 36].map(|side| Layout::latin(side).unwrap());
    let jigsaws =
        [2, 3, 9, 16, 40].map(|side| Layout::jigsaw((0..side * side).map(|cell| (cell + cell / side) % side)).unwrap());
    let usual = [7, 11, 15, 17, 26].map(|side| Layout::for_side(side).unwrap());
    named.split_whitespace().map(|name| name.parse().unwrap()).chain(latin).chain(jigsaws).chain(usual).collect()
}

#[test]
fn whatever_is_written_reads_back_the_same() {
    let mut rng = Gen::from_size_and_seed(100, 1);
    for layout in layouts() {
        let side = layout.side();
        let count = if side <= 9 {
            40
        } else if side <= 16 {
            8
        } else {
            2
        };
        let has_marks = |index: usize| index % 2 == 1 && (2..=36).contains(&side);
        let boards = Vec::from_iter((0..count).map(|index| random_board(&layout, has_marks(index), &mut rng)));
        let alphabets = [None, Some(Alphabet::FROM_ZERO), Some(Alphabet::LETTERS), Some(Alphabet::NUMBERS)];
        for (&format, alphabet) in
            FORMATS.iter().flat_map(|format| alphabets.iter().map(move |alphabet| (format, alphabet)))
        {
            if side > 16 && alphabet.is_some() && format != Format::Line {
                continue;
            }
            assert_reads_back(&boards, format, alphabet.as_ref());
        }
    }
}

/// No layout is stated, and no alphabet unless one was asked for in writing.
#[track_caller]
fn assert_reads_back(boards: &[Board], format: Format, alphabet: Option<&Alphabet>) {
    let mut writer = Writer::new(Vec::new(), format).with_alphabet(alphabet.cloned().unwrap_or_default());
    boards.iter().for_each(|board| writer.write(board).unwrap());
    let text = String::from_utf8(writer.into_inner()).unwrap();
    let mut reader = alphabet.cloned().into_iter().fold(Reader::new(text.as_bytes()), Reader::with_alphabet);
    for (index, board) in boards.iter().enumerate() {
        let found = reader.next().map(|record| record.map(Record::into_board).map_err(|error| error.to_string()));
        let shown = format!("{:.600}\n{:.600}\n{text:.1500}", format!("{board:?}"), format!("{found:?}"));
        assert!(found == Some(Ok(board.clone())), "{format:?} {alphabet:?} #{index}\n{shown}");
    }
    assert!(reader.next().is_none());
}

#[test]
fn any_board_on_any_layout_survives_every_format_with_no_flag() {
    fn property(seed: u64) {
        let rng = &mut Gen::from_size_and_seed(100, seed);
        let rules =
            ["", "", "", "+anti-knight", "+cage:r1c1,r1c2=3", "+thermo:r1c1,r2c1+even:r2c2", "+renban:r1c1-r1c3"];
        let mut any = || {
            let houses = if below(rng, 4) == 0 {
                Layout::for_side(1 + below(rng, 64)).unwrap()
            } else {
                rng.choose(&LAYOUTS).unwrap().clone()
            };
            let board = random_board(&houses, below(rng, 4) == 0 && (2..=16).contains(&houses.side()), rng);
            let text = format!("{}{}", board.to_string_with_layout(), rng.choose(&rules).unwrap());
            // The rules may not fit the layout or the givens.
            if houses.side() > 16 { board } else { text.parse().unwrap_or(board) }
        };
        let boards = [any(), any(), any()];
        for board in &boards {
            assert_eq!(board.to_string().parse::<Board>().ok().as_ref(), Some(board), "{board}");
            assert_eq!(format!("{board:#}").parse::<Board>().ok().as_ref(), Some(board), "{board:#}");
            #[cfg(feature = "formats")]
            assert_link_has_the_same_cells_and_rules(board);
        }
        FORMATS.iter().for_each(|&format| assert_reads_back(&boards, format, None));
    }
    static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(layouts);
    for_all(64, property as fn(_));
}

/// f-puzzles spells some houses another way, and has its own order of rules.
#[cfg(feature = "formats")]
fn assert_link_has_the_same_cells_and_rules(board: &Board) {
    let mut writer = Writer::new(Vec::new(), Format::Fpuzzles);
    if let Err(error) = writer.write(board) {
        return assert!(error.to_string().contains("has no candidate"), "{board}: {error}");
    }
    let meaning = |board: &Board| {
        let layout = board.layout();
        let houses = BTreeSet::from_iter(
            layout.houses().map(|house| BTreeSet::from_iter(house.cells().iter().map(|cell| cell.index()))),
        );
        let rules = BTreeSet::from_iter(layout.rules().iter().map(ToString::to_string));
        (Vec::from_iter(layout.cells().iter().map(|&cell| board.candidates(cell))), houses, rules)
    };
    let again: Board = String::from_utf8(writer.into_inner()).unwrap().parse().unwrap();
    assert!(meaning(&again) == meaning(board), "{board}");
}

#[test]
fn letters_alone_are_not_taken_to_count_from_a() {
    let board = Board::from_values(&Layout::for_side(16).unwrap(), &[[10, 16].as_slice(), &[0; 254]].concat()).unwrap();
    FORMATS.iter().for_each(|&format| assert_reads_back(std::slice::from_ref(&board), format, None));
    assert!(board.to_string_without_layout().parse::<Board>().unwrap_err().message().contains("A could be 10 or 1"));
}

/// A source that gives one byte at a time. No whole line is then ever in view, which rules out the fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut out[..1])
    }
}

/// Everything that can be seen of each record, which must be the same however the bytes arrive.
fn assert_same_when_trickled(bytes: &[u8], layout: Option<&Layout>) {
    let all = |reader: Reader<'_>| {
        let reader = layout.into_iter().fold(reader, Reader::with_layout);
        Vec::from_iter(reader.map(|record| format!("{record:?} {:?}", record.as_ref().err().map(ReadError::label))))
    };
    assert_eq!(all(Reader::new(bytes)), all(Reader::new(Trickle(bytes))), "{}", bytes.escape_ascii());
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Gen) {
    const TELLING: &[u8] = b"0123456789./:,;\t \r\n\"#[]{}|-+xAG\0\xff";
    let (place, byte) = (below(rng, bytes.len()), TELLING[below(rng, TELLING.len())]);
    match below(rng, 4) {
        0 => bytes.insert(place, byte),
        1 => drop(bytes.remove(place)),
        2 => bytes[place] = byte,
        _ => bytes[place] = u8::arbitrary(rng),
    }
}

#[test]
fn the_fast_path_gives_what_the_general_path_does() {
    let mut rng = Gen::from_size_and_seed(100, 3);
    let layouts = [None, None, Some("3x3+x".parse().unwrap()), Some("2x3".parse().unwrap())];
    for _ in 0..1500 {
        let (delimiter, end) =
            ([",", ";", "\t", " ", "|"][below(&mut rng, 5)], ["\n", "\r\n", "\r"][below(&mut rng, 3)]);
        let mut text =
            ["", "", "puzzle,solution\n", "solution,puzzle\n", "puzzle,regions\n"][below(&mut rng, 5)].to_owned();
        for _ in 0..8 {
            let puzzle = [PUZZLE, PUZZLE, OTHER, SOLUTION, &"0".repeat(81)][below(&mut rng, 5)]
                .replace('.', [".", "0"][below(&mut rng, 2)]);
            text += &if below(&mut rng, 3) == 0 { format!("{puzzle}\n") } else { format!("{puzzle},{SOLUTION}\n") };
        }
        let mut bytes = text.replace(',', delimiter).replace('\n', end).into_bytes();
        (0..below(&mut rng, 4)).for_each(|_| mutate(&mut bytes, &mut rng));
        assert_same_when_trickled(&bytes, layouts[below(&mut rng, 4)].as_ref());
    }
}

#[test]
fn the_fast_path_takes_ids_and_further_columns_as_the_general_path_does() {
    let mut rng = Gen::from_size_and_seed(100, 5);
    let files = [
        ("", "00015097c6c3 P  7.2"),
        ("", "P,HardestSudokusThread-00001;tarx0134,tarek,95532"),
        ("", "P:1:S"),
        ("", "\"P\" ED=1.2/1.2 # a ="),
        ("id,puzzle,solution,clues\n", "7,P,S,30"),
        ("source,start,answer\n", "a b,P,S,"),
        ("label,layout,puzzle,solution\n", "x,3x3,P,"),
        ("\"name\",\"puzzle\"\n", "\"a, b\",\"P\""),
    ];
    for round in 0..1600 {
        let (heading, row) = files[round % files.len()];
        let mut puzzle = || [PUZZLE, PUZZLE, OTHER, SOLUTION, &PUZZLE.replace('7', "5")][below(&mut rng, 5)].to_owned();
        let rows = Vec::from_iter((0..6).map(|_| {
            row.replace(":S", &format!(":{SOLUTION}")).replace(",S", &format!(",{SOLUTION}")).replace('P', &puzzle())
        }));
        let mut bytes = (heading.to_owned() + &rows.join(["\n", "\r\n"][below(&mut rng, 2)])).into_bytes();
        (0..below(&mut rng, 6)).for_each(|_| mutate(&mut bytes, &mut rng));
        assert_same_when_trickled(&bytes, None);
    }
}

#[test]
fn grids_read_the_same_however_they_arrive() {
    let mut rng = Gen::from_size_and_seed(100, 6);
    for round in 0..600 {
        let text = grid(PUZZLE, ["0", "."][round % 2], ["", " ", ",", "\t", ";"][round % 5]).repeat(3);
        let mut bytes = text.replace('\n', ["\n", "\r\n", " \n"][round % 3]).into_bytes();
        (0..below(&mut rng, 3)).for_each(|_| mutate(&mut bytes, &mut rng));
        assert_same_when_trickled(&bytes, None);
    }
}

#[test]
fn no_bytes_cause_a_panic() {
    let mut rng = Gen::from_size_and_seed(300, 4);
    let samples = [
        grid(PUZZLE, "", ";"),
        format!("{:#}\n", OTHER.parse::<Board>().unwrap()),
        format!("id,layout,puzzle\n\"a\",3x3+x,{PUZZLE}\n"),
        format!("[{{\"puzzle\":\"{PUZZLE}\"}},[[1,2,3,4],[0,0,0,0],[0,0,0,0],[0,0,0,0]]]\n"),
        format!("<?xml version='1.0'?><a><game data='{PUZZLE}'/></a>"),
        ".4.3.....3..2...\n".repeat(3),
    ];
    for round in 0..3000 {
        let mut bytes =
            (samples[round % samples.len()].clone() + &samples[below(&mut rng, samples.len())]).into_bytes();
        (0..below(&mut rng, 12)).for_each(|_| mutate(&mut bytes, &mut rng));
        assert_same_when_trickled(&bytes, None);
        assert!(Reader::new(&Vec::<u8>::arbitrary(&mut rng)[..]).count() > 0);
    }
}
