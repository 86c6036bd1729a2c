//! A candidate is false if taking it as true leads, one link after another, to its being false.

use crate::logic::chains::{ChainSearch, Links, Literal, conclusion};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::Form;
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn on_one_digit(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, Links::ONE_DIGIT, collector)
}

pub(super) fn mixed(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, Links::ALL, collector)
}

fn find(_: &Grid, chains: &mut ChainSearch, links: Links, collector: &mut Collector<'_>) -> Flow {
    let ChainSearch { graph, survey, spare: branch, .. } = chains;
    // Cycles share the survey, and need it a little deeper.
    for &(candidate, nodes) in survey.refuted(graph, links, collector.most_nodes(Form::Basic).saturating_add(2)) {
        if nodes <= collector.most_nodes(Form::Basic) {
            collector.poll()?;
            let refuted = Literal::off(candidate);
            branch.spread(graph, Literal::on(candidate), links, nodes, Some(refuted));
            collector.offer(conclusion(
                graph,
                refuted,
                Form::Basic,
                nodes,
                [(&*branch, refuted)],
                collector.wants_proofs,
            ));
        }
    }
    Ok(())
}

pub(super) fn say(words: &Words<'_>) -> String {
    format!("{}, a contradiction", words.chain(0))
}
