//! If a chain from a true candidate comes back to it, the loop runs the other way too: either all the candidates that
//! it takes as true are true, or all the others are. So a cell that sees a digit of each kind does not hold it.

use smallvec::SmallVec;

use crate::logic::chains::{Branch, ChainSearch, ImplicationGraph, Links, Literal, conclusion};
use crate::logic::collector::{Collector, Flow};
use crate::logic::finding::{Finding, Form};
use crate::logic::grid::Grid;
use crate::logic::words::Words;

pub(super) fn on_one_digit(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, Links::ONE_DIGIT, collector)
}

pub(super) fn on_pairs(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, Links::PAIRS, collector)
}

pub(super) fn mixed(grid: &Grid, chains: &mut ChainSearch, collector: &mut Collector<'_>) -> Flow {
    find(grid, chains, Links::ALL, collector)
}

fn find(grid: &Grid, chains: &mut ChainSearch, links: Links, collector: &mut Collector<'_>) -> Flow {
    let ChainSearch { graph, survey, spare: branch, .. } = chains;
    // Whatever a cycle removes also rules itself out, along a part of that cycle.
    let longest = collector.most_nodes(Form::Basic).saturating_add(2);
    if survey.refuted(graph, links, longest).iter().all(|&(_, nodes)| nodes > longest) {
        return Ok(());
    }
    for source in (0..graph.len()).filter(|&source| graph.strong_links(source, links).next().is_some()) {
        collector.poll()?;
        branch.spread(graph, Literal::on(source), links, collector.most_nodes(Form::Basic).saturating_sub(1), None);
        // The loop closes where a true candidate rules out the source's only alternative.
        for partner in graph.strong_links(source, links) {
            for last in graph.weak_links(partner, links).iter().map(|&rival| Literal::on(rival.into())) {
                let Some(nodes) = branch.depth(last).map(|depth| depth + 1) else { continue };
                if last.candidate() != source && nodes <= collector.most_nodes(Form::Basic) {
                    close(grid, graph, branch, last, Literal::off(partner), collector);
                }
            }
        }
    }
    Ok(())
}

fn close(
    grid: &Grid,
    graph: &ImplicationGraph,
    branch: &Branch,
    last: Literal,
    closing: Literal,
    collector: &mut Collector<'_>,
) {
    let mut literals = SmallVec::<[Literal; 32]>::new();
    for literal in branch.path(graph, last) {
        if literal == closing {
            return;
        }
        literals.push(literal);
    }
    literals.push(closing);
    let mut removals = SmallVec::new();
    for on in literals.iter().filter(|literal| literal.holds()) {
        for &rival in graph.weak_links(on.candidate(), Links::ONE_DIGIT) {
            let (cell, digit) = graph.candidate(rival.into());
            let sees_off = |literal: &Literal| {
                let (other, its_digit) = graph.candidate(literal.candidate());
                !literal.holds() && its_digit == digit && grid.geometry.sees(cell, other)
            };
            let is_outside = || literals.iter().all(|literal| graph.candidate(literal.candidate()).0 != cell);
            if literals.iter().any(sees_off) && is_outside() && !removals.contains(&(cell as u16, digit as u8)) {
                removals.push((cell as u16, digit as u8));
            }
        }
    }
    if !removals.is_empty() {
        let mut finding =
            conclusion(graph, closing, Form::Basic, literals.len(), [(branch, last)], collector.wants_proofs);
        finding.chains.iter_mut().for_each(|chain| chain.push(graph.link_after(chain.len() - 1, closing)));
        collector.offer(Finding { removals, ..finding });
    }
}

pub(super) fn say(words: &Words<'_>) -> String {
    let both_ways = "Either all of that holds or the opposite of each does";
    format!("{}, which leads back to the start. {both_ways}", words.chain(0))
}
