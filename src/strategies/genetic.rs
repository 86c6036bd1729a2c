//! A genetic algorithm on full grids.
//!
//! Every box of an individual holds each digit once. A child takes each box whole from one of two parents, and mutates by
//! swapping two blanks of a box, so that stays true. The fitter a grid, the fewer digits its other houses lack.

use crate::{Board, Cell, Digit, DigitSet, Halt, Rng, Search, Strategy};

/// `genetic`: evolves a population of full grids. It finds one solution at most, and then gives up.
///
/// Each grid that it makes counts as a guess, and each start that comes to nothing as a dead end. Its counter `generations`
/// is over all the starts.
#[derive(Clone, Debug)]
pub struct Genetic {
    population: usize,
    tournament: usize,
    crossover: f64,
    mutation: f64,
    elite: usize,
    patience: u64,
    starts: u64,
}

impl Default for Genetic {
    fn default() -> Self {
        Self { population: 100, tournament: 3, crossover: 0.9, mutation: 0.1, elite: 2, patience: 100, starts: 100 }
    }
}

impl Genetic {
    /// The strategy with the defaults that `ninefold strategies` lists.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of individuals, which is at least 1.
    #[must_use]
    pub fn population(self, population: usize) -> Self {
        Self { population: population.max(1), ..self }
    }

    /// Sets how many individuals are drawn for each parent, which is the fittest of them.
    #[must_use]
    pub fn tournament(self, tournament: usize) -> Self {
        Self { tournament, ..self }
    }

    /// Sets the chance that a child has two parents.
    #[must_use]
    pub fn crossover(self, crossover: f64) -> Self {
        Self { crossover, ..self }
    }

    /// Sets the chance of a swap in each box of a child.
    #[must_use]
    pub fn mutation(self, mutation: f64) -> Self {
        Self { mutation, ..self }
    }

    /// Sets how many of the fittest live on unchanged. One child is always bred.
    #[must_use]
    pub fn elite(self, elite: usize) -> Self {
        Self { elite, ..self }
    }

    /// Sets the generations without a fitter grid after which it starts again.
    #[must_use]
    pub fn patience(self, patience: u64) -> Self {
        Self { patience, ..self }
    }

    /// Sets the starts after which it gives up.
    #[must_use]
    pub fn starts(self, starts: u64) -> Self {
        Self { starts, ..self }
    }

    /// Breeds a new population until it has a solution, or has stopped getting fitter. Gives its fittest.
    fn evolve(&self, genome: &Genome<'_>, rng: &mut Rng, search: &mut Search<'_>) -> Result<Individual, Halt> {
        let mut population = Vec::new();
        while population.len() < self.population {
            search.guess()?;
            population.push(genome.rate(genome.random(rng)));
        }
        let (mut record, mut stale) = (usize::MAX, 0);
        loop {
            population.sort_by_key(|individual| individual.cost);
            let fittest = &population[0];
            search.show(|cell| Some(fittest.digits[cell.index()]));
            (record, stale) = if fittest.cost < record { (fittest.cost, 0) } else { (record, stale + 1) };
            if fittest.cost == 0 || stale >= self.patience {
                return Ok(population.swap_remove(0));
            }
            let mut next = population[..self.elite.min(self.population - 1)].to_vec();
            while next.len() < self.population {
                search.guess()?;
                next.push(genome.rate(self.breed(genome, &population, rng)));
            }
            population = next;
            search.add("generations", 1);
        }
    }

    /// A child of a population that has its fittest first.
    fn breed(&self, genome: &Genome<'_>, population: &[Individual], rng: &mut Rng) -> Vec<Digit> {
        let mut select =
            || &population[(0..self.tournament.max(1)).map(|_| rng.below(population.len())).min().unwrap_or(0)];
        let (mut child, other) = (select().digits.clone(), select());
        let is_crossed = rng.fraction() < self.crossover;
        for blanks in &genome.boxes {
            if is_crossed && rng.below(2) == 0 {
                blanks.iter().for_each(|cell| child[cell.index()] = other.digits[cell.index()]);
            }
            if blanks.len() > 1 && rng.fraction() < self.mutation {
                let first = rng.below(blanks.len());
                let second = (first + 1 + rng.below(blanks.len() - 1)) % blanks.len();
                child.swap(blanks[first].index(), blanks[second].index());
            }
        }
        child
    }
}

impl Strategy for Genetic {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let (genome, mut rng) = (Genome::of(board), Rng::new(search.seed()));
        search.add("generations", 0);
        for _ in 0..self.starts {
            let fittest = self.evolve(&genome, &mut rng, search)?;
            if fittest.cost == 0 {
                search.solution(|cells| cells.copy_from_slice(&fittest.digits))?;
                break;
            }
            search.dead_end();
        }
        Err(search.give_up())
    }
}

#[derive(Clone)]
struct Individual {
    digits: Vec<Digit>,
    /// The digits that houses lack, and the cells that go against a given or their pencilmarks.
    cost: usize,
}

/// What the individuals for one board have in common.
struct Genome<'a> {
    board: &'a Board,
    /// The blanks of each box. A jigsaw's regions serve as boxes, and so do a Latin square's rows.
    boxes: Vec<Vec<Cell>>,
    /// What the givens and the pencilmarks leave for each cell.
    legal: Vec<DigitSet>,
    /// One such grid.
    ancestor: Vec<Digit>,
}

impl<'a> Genome<'a> {
    fn of(board: &'a Board) -> Self {
        let (layout, given) =
            (board.layout(), |cells: &[Cell]| cells.iter().filter_map(|&cell| board.given(cell)).collect());
        let mut ancestor = Vec::from_iter(layout.cells().iter().map(|&cell| board.given(cell).unwrap_or(Digit::MIN)));
        let mut boxes = Vec::new();
        for cells in layout.regions().map(|region| region.cells()) {
            let blanks = Vec::from_iter(cells.iter().copied().filter(|&cell| board.given(cell).is_none()));
            blanks.iter().zip(layout.digits() - given(cells)).for_each(|(cell, digit)| ancestor[cell.index()] = digit);
            boxes.push(blanks);
        }
        let legal = |&cell: &Cell| match board.given(cell) {
            Some(digit) => digit.into(),
            None => layout.houses_of(cell).fold(board.candidates(cell), |legal, house| legal - given(house.cells())),
        };
        Self { board, boxes, legal: layout.cells().iter().map(legal).collect(), ancestor }
    }

    fn random(&self, rng: &mut Rng) -> Vec<Digit> {
        let mut digits = self.ancestor.clone();
        for blanks in &self.boxes {
            let mut places = blanks.clone();
            rng.shuffle(&mut places);
            blanks.iter().zip(places).for_each(|(from, to)| digits[to.index()] = self.ancestor[from.index()]);
        }
        digits
    }

    fn rate(&self, digits: Vec<Digit>) -> Individual {
        let layout = self.board.layout();
        let held = |cells: &[Cell]| cells.iter().map(|cell| digits[cell.index()]).collect::<DigitSet>().len();
        let lacking: usize = layout.houses().map(|house| layout.side() - held(house.cells())).sum();
        let illegal = digits.iter().zip(&self.legal).filter(|&(&digit, legal)| !legal.contains(digit)).count();
        Individual { digits, cost: lacking + illegal }
    }
}
