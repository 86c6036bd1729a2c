//! Solving one board step by step, always by the first technique that applies.

use std::sync::Arc;

use super::Rating;
use super::Technique::{self, *};
use super::collector::{Collector, Interrupt};
use super::dispatcher::Dispatcher;
use super::finding::Finding;
use super::geometry::Geometry;
use super::grid::Grid;
use super::techniques::TechniqueSet;
use crate::{Board, Layout};

/// What singles outside a box or region rate.
const SINGLE_IN_LINE: Rating = Rating(15);

/// What complements a larger set or fish.
const COMPLEMENTS: TechniqueSet = TechniqueSet::of(&[
    HiddenSingle,
    NakedSingle,
    NakedPair,
    XWing,
    HiddenPair,
    NakedTriple,
    Swordfish,
    HiddenTriple,
    NakedQuad,
]);

pub(crate) struct Interrupted;

pub(crate) struct Engine {
    pub grid: Grid,
    pub chosen: TechniqueSet,
    /// Those that [`Engine::hurry`] has made pointless for this board.
    skipped: TechniqueSet,
    /// The rating that `skipped` was worked out for.
    hurried: Option<Rating>,
    dispatcher: Dispatcher,
}

impl Engine {
    pub fn new(chosen: TechniqueSet) -> Self {
        Self {
            grid: grid_for(&Layout::classic()),
            chosen,
            skipped: TechniqueSet::NONE,
            hurried: None,
            dispatcher: Dispatcher::default(),
        }
    }

    pub fn prepare(&mut self, layout: &Layout) {
        if self.grid.geometry.layout != *layout {
            self.grid = grid_for(layout);
        }
    }

    pub fn load(&mut self, board: &Board) {
        self.prepare(board.layout());
        self.grid.load(board);
        self.dispatcher.reset(0);
        (self.hurried, self.skipped) = (None, TechniqueSet::NONE);
    }

    /// The next step, not yet applied, or `None` if the board is full or no technique applies. It must not be broken.
    pub fn next(
        &mut self,
        wants_proofs: bool,
        interrupt: Interrupt<'_>,
    ) -> Result<Option<(Technique, Finding)>, Interrupted> {
        if self.grid.open_cells == 0 {
            return Ok(None);
        }
        let mut collector = Collector {
            wants_proofs,
            wants_inner_proofs: wants_proofs,
            skips_complements: self.chosen.includes(COMPLEMENTS),
            ..Collector::new(interrupt)
        };
        if collector.poll().is_ok() {
            self.dispatcher.search(&self.grid, self.chosen.without(self.skipped).iter(), &mut collector);
        }
        if collector.is_interrupted { Err(Interrupted) } else { Ok(collector.best) }
    }

    /// Everything that one technique finds in the position.
    pub fn every(
        &mut self,
        technique: Technique,
        interrupt: Interrupt<'_>,
    ) -> Result<Vec<(Technique, Finding)>, Interrupted> {
        let mut all = Vec::new();
        let mut collector = Collector {
            wants_proofs: true,
            wants_inner_proofs: true,
            skips_complements: false,
            all: Some(&mut all),
            ..Collector::new(interrupt)
        };
        self.dispatcher.search(&self.grid, (!self.grid.is_broken()).then_some(technique), &mut collector);
        if collector.is_interrupted { Err(Interrupted) } else { Ok(all) }
    }

    /// Makes, all at once, the easy moves that cannot raise the rating above `reached`.
    ///
    /// The easy techniques end in the same position in whatever order they are used, so no harder step changes.
    pub fn hurry(&mut self, reached: Rating) {
        let is_free = |technique: Technique| self.chosen.contains(technique) && technique.lowest_rating() <= reached;
        if !is_free(HiddenSingle) {
            return;
        }
        let geometry = &self.grid.geometry;
        let houses = if reached >= SINGLE_IN_LINE { geometry.house_count() } else { geometry.regions };
        self.grid.fill_singles(houses, is_free(NakedSingle));
        if self.hurried != Some(reached) {
            (self.hurried, self.skipped) = (Some(reached), self.pointless(reached));
        }
    }

    /// The techniques that can add nothing once [`Engine::hurry`] fills the singles that rate up to `reached`.
    fn pointless(&self, reached: Rating) -> TechniqueSet {
        let is_free = |technique: Technique| self.chosen.contains(technique) && technique.lowest_rating() <= reached;
        let is_pointless = |&technique: &Technique| match technique {
            FullHouse | HiddenSingle => reached >= SINGLE_IN_LINE,
            NakedSingle => is_free(NakedSingle),
            // The plain technique and a single make the same placement.
            DirectPointing => is_free(Pointing),
            // With three boxes to a band, direct pointing always gets there first.
            DirectClaiming => {
                is_free(Claiming) || self.grid.geometry.layout.is_classic() && self.chosen.contains(DirectPointing)
            }
            // In a small house, it is the naked set that complements the hidden one.
            DirectHiddenPair => [NakedSingle, NakedPair, HiddenPair].into_iter().all(is_free),
            DirectHiddenTriple => [NakedSingle, NakedPair, NakedTriple, HiddenTriple].into_iter().all(is_free),
            _ => false,
        };
        Technique::all().take_while(|&technique| technique != Pointing).filter(is_pointless).collect()
    }

    /// The least that the next step could rate, now that [`Engine::next`] has found none.
    pub fn least_untried(&self) -> Rating {
        let was_tried = |&technique: &Technique| self.chosen.contains(technique) && technique.can_search(&self.grid);
        let untried = Technique::all().filter(|technique| !was_tried(technique));
        // What defeats even the last technique is no easier than that.
        untried.chain(Technique::all().last()).map(Technique::lowest_rating).min().unwrap_or_default()
    }
}

fn grid_for(layout: &Layout) -> Grid {
    Grid::new(Arc::new(Geometry::new(layout)))
}
