//! Who runs what, when.

use super::Manifest;
use crate::Rng;

/// The order in which entrants take blocks in one repeat, as `(entrant, block)`.
///
/// In each round every entrant takes one block, in a fresh order, so that a drift in the machine's speed falls on
/// all alike. They go round the blocks from points far apart, so that none finds the branch predictor taught by
/// another on the same puzzles.
pub(super) fn schedule(manifest: &Manifest, corpus: usize, repeat: usize) -> Vec<(usize, usize)> {
    let mut rng = Rng::derived(manifest.settings.seed, (repeat * manifest.corpora.len() + corpus) as u64);
    let mut blocks = rng.permutation(manifest.corpora[corpus].blocks);
    blocks.retain(|&block| manifest.holds(corpus, block));
    let entrants = manifest.entrants.len();
    let starts = rng.permutation(entrants);
    let block = |entrant: usize, round| blocks[(round + starts[entrant] * blocks.len() / entrants) % blocks.len()];
    (0..blocks.len())
        .flat_map(|round| rng.permutation(entrants).into_iter().map(move |entrant| (entrant, block(entrant, round))))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::schedule;
    use crate::Registry;
    use crate::study::{Prepared, Puzzles, Study};

    #[test]
    fn entrants_take_every_block_once_and_far_apart() {
        let study =
            Study::new(&Registry::builtin()).strategies(["dlx"; 4]).corpus(Puzzles::builtin("minimal").sample(24));
        let manifest = Prepared::new(study, &mut |_| {}).unwrap().manifest;
        let turns = schedule(&manifest, 0, 0);
        assert_eq!((turns.len(), BTreeSet::from_iter(&turns).len()), (4 * 24, 4 * 24));
        for round in turns.chunks(4) {
            assert_eq!(BTreeSet::from_iter(round.iter().map(|&(entrant, _)| entrant)).len(), 4);
        }
        for near in turns.windows(4 * 5) {
            assert_eq!(BTreeSet::from_iter(near.iter().map(|&(_, block)| block)).len(), near.len());
        }
        assert_eq!(turns, schedule(&manifest, 0, 0));
        assert_ne!(turns, schedule(&manifest, 0, 1));
    }
}
