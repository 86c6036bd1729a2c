//! The techniques, in the order in which they are tried. Each file has a `find`, and a `say` that puts it in words.

mod aligned_exclusion;
mod bug;
mod cycle;
mod deadly_pattern;
mod direct_hidden_set;
mod direct_locking;
mod dynamic_chain;
mod fish;
mod forcing_chain;
mod full_house;
mod hidden_set;
mod hidden_single;
mod locking;
mod multiple_chain;
mod naked_set;
mod naked_single;
mod nested_chain;
mod nishio;
mod technique;
mod unique_loop;
mod wing;

pub use technique::ParseTechniqueError;
pub(super) use technique::TechniqueSet;

use super::chains::{self, ChainSearch};
use super::collector::{Collector, Flow};
use super::grid::Grid;
use super::words::Words;
use Find::{Chain, Pattern};

#[derive(Clone, Copy)]
pub(super) enum Find {
    Pattern(fn(&Grid, &mut Collector<'_>) -> Flow),
    Chain(fn(&Grid, &mut ChainSearch, &mut Collector<'_>) -> Flow),
}

pub(super) struct Row {
    technique: Technique,
    name: &'static str,
    turn: u8,
    /// In tenths.
    lowest: u8,
    pub find: Find,
    /// Why the step's conclusion holds.
    pub say: fn(&Words<'_>) -> String,
}

macro_rules! table {
    ($($(#[$doc:meta])* $turn:literal $Variant:ident $name:literal $lowest:literal $find:expr, $say:path;)*) => {
        /// A way to make progress without guessing. It prints and parses as its name, such as `xy-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $Variant,)*
        }

        pub(super) static TABLE: [Row; [$($turn),*].len()] = [
            $(Row { technique: Technique::$Variant, name: $name, turn: $turn, lowest: $lowest, find: $find, say: $say }),*
        ];
    };
}

table! {
    /// The last empty cell of a house.
    1 FullHouse "full-house" 10 Pattern(full_house::find), full_house::say;
    /// The last place for a digit in a house.
    1 HiddenSingle "hidden-single" 12 Pattern(hidden_single::find), hidden_single::say;
    /// Pointing that uncovers a hidden single at once.
    2 DirectPointing "direct-pointing" 17 Pattern(direct_locking::find::<false>), direct_locking::say;
    /// Claiming that uncovers a hidden single at once.
    2 DirectClaiming "direct-claiming" 19 Pattern(direct_locking::find::<true>), direct_locking::say;
    /// A hidden pair that uncovers a hidden single at once.
    3 DirectHiddenPair "direct-hidden-pair" 20 Pattern(direct_hidden_set::find::<2>), direct_hidden_set::say;
    /// The last candidate of a cell.
    4 NakedSingle "naked-single" 23 Pattern(naked_single::find), naked_single::say;
    /// A hidden triple that uncovers a hidden single at once.
    5 DirectHiddenTriple "direct-hidden-triple" 25 Pattern(direct_hidden_set::find::<3>), direct_hidden_set::say;
    /// A digit's places in a box, or any house but a line, all lie in another house.
    6 Pointing "pointing" 26 Pattern(locking::find::<false>), locking::say;
    /// A digit's places in a row or column all lie in another house.
    6 Claiming "claiming" 28 Pattern(locking::find::<true>), locking::say;
    /// Two cells of a house with only two digits between them.
    7 NakedPair "naked-pair" 30 Pattern(naked_set::find::<2>), naked_set::say;
    /// Two lines in which a digit keeps to the same two crossing lines.
    8 XWing "x-wing" 32 Pattern(fish::find::<2>), fish::say;
    /// Two digits with only two places in a house between them.
    9 HiddenPair "hidden-pair" 34 Pattern(hidden_set::find::<2>), hidden_set::say;
    /// Three cells of a house with only three digits between them.
    10 NakedTriple "naked-triple" 36 Pattern(naked_set::find::<3>), naked_set::say;
    /// An X-wing of three lines.
    11 Swordfish "swordfish" 38 Pattern(fish::find::<3>), fish::say;
    /// Three digits with only three places in a house between them.
    12 HiddenTriple "hidden-triple" 40 Pattern(hidden_set::find::<3>), hidden_set::say;
    /// A cell with two candidates, each of which forces the same digit into another cell.
    13 XyWing "xy-wing" 42 Pattern(wing::find::<2>), wing::say;
    /// An XY-wing whose middle cell may hold that digit too.
    14 XyzWing "xyz-wing" 44 Pattern(wing::find::<3>), wing::say;
    /// Four cells that must not be left with two digits that could be swapped. It assumes uniqueness.
    15 UniqueRectangle "unique-rectangle" 45 Pattern(unique_loop::rectangles), unique_loop::say;
    /// The same with six cells or more. It assumes uniqueness.
    15 UniqueLoop "unique-loop" 46 Pattern(unique_loop::loops), unique_loop::say;
    /// Four cells of a house with only four digits between them.
    16 NakedQuad "naked-quad" 50 Pattern(naked_set::find::<4>), naked_set::say;
    /// An X-wing of four lines.
    17 Jellyfish "jellyfish" 52 Pattern(fish::find::<4>), fish::say;
    /// Four digits with only four places in a house between them.
    18 HiddenQuad "hidden-quad" 54 Pattern(hidden_set::find::<4>), hidden_set::say;
    /// Bivalue universal grave: a grid that must not be left with everything in twos. It assumes uniqueness.
    19 Bug "bug" 56 Pattern(bug::find), bug::say;
    /// Aligned pair exclusion: two cells must not together empty a cell that both see.
    20 AlignedPair "aligned-pair" 62 Pattern(aligned_exclusion::find::<2>), aligned_exclusion::say;
    /// A loop of alternating links on one digit.
    21 XCycle "x-cycle" 65 Chain(cycle::on_one_digit), cycle::say;
    /// A loop of cells with two candidates.
    21 YCycle "y-cycle" 65 Chain(cycle::on_pairs), cycle::say;
    /// A chain on one digit, along which a candidate rules itself out.
    21 XChain "x-chain" 66 Chain(forcing_chain::on_one_digit), forcing_chain::say;
    /// A chain with both kinds of link, along which a candidate rules itself out.
    21 ForcingChain "forcing-chain" 70 Chain(forcing_chain::mixed), forcing_chain::say;
    /// A loop with both kinds of link.
    21 MixedCycle "mixed-cycle" 70 Chain(cycle::mixed), cycle::say;
    /// Aligned triple exclusion: three cells must not together empty a cell that all see.
    22 AlignedTriple "aligned-triple" 75 Pattern(aligned_exclusion::find::<3>), aligned_exclusion::say;
    /// Following one digit, with all that each move rules out, to a contradiction.
    23 Nishio "nishio" 75 Chain(nishio::find), chains::say;
    /// Chains from every candidate of a cell, or every place of a digit in a house, that agree.
    24 MultipleChain "multiple-chain" 80 Chain(multiple_chain::find), chains::say;
    /// Chains in which earlier consequences open new links.
    25 DynamicChain "dynamic-chain" 85 Chain(dynamic_chain::unaided), chains::say;
    /// Dynamic chains that also use pointing, claiming, pairs and X-wings.
    26 DynamicChainPlus "dynamic-chain-plus" 90 Chain(dynamic_chain::with_patterns), chains::say;
    /// Those with forcing chains inside.
    27 NestedChain "nested-chain" 95 Chain(nested_chain::with_forcing_chains), chains::say;
    /// Those with multiple chains inside too.
    28 NestedMultipleChain "nested-multiple-chain" 100 Chain(nested_chain::with_multiple_chains), chains::say;
    /// Dynamic chains inside dynamic chains.
    29 NestedDynamicChain "nested-dynamic-chain" 105 Chain(nested_chain::with_dynamic_chains), chains::say;
    /// Dynamic chains with nested chains inside.
    30 DoublyNestedChain "doubly-nested-chain" 110 Chain(nested_chain::with_nested_chains), chains::say;
}
