//! Writing clauses, and the groups of them that say "exactly one".

/// Up to this many literals, "at most one" is a clause for each pair. Past it, those would swamp a large board.
const PAIRWISE_LIMIT: usize = 10;

/// A variable counted from one, negative if negated, as in DIMACS.
pub(super) type Literal = i32;

/// Stands for what the givens settle. Neither it nor its negation reaches the formula.
pub(super) const TRUE: Literal = Literal::MAX;

/// Hands clauses to a sink, and numbers the auxiliary variables.
///
/// The cells' digits fix every auxiliary variable, so the formula has one model for each solution. Once all cells
/// are decided, unit propagation alone finds any broken rule, so a solver need decide nothing else.
pub(super) struct Clauses<'s, E> {
    sink: &'s mut dyn FnMut(&[Literal]) -> Result<(), E>,
    pub variables: Literal,
    buffer: Vec<Literal>,
}

impl<'s, E> Clauses<'s, E> {
    pub fn new(sink: &'s mut dyn FnMut(&[Literal]) -> Result<(), E>, variables: Literal) -> Self {
        Self { sink, variables, buffer: Vec::new() }
    }

    /// Adds a clause in which some literals may be settled.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Literal>) -> Result<(), E> {
        self.buffer.clear();
        self.buffer.extend(literals.into_iter().filter(|&literal| literal != -TRUE));
        if self.buffer.contains(&TRUE) { Ok(()) } else { (self.sink)(&self.buffer) }
    }

    pub fn exactly_one(&mut self, group: &[Literal]) -> Result<(), E> {
        (self.sink)(group)?;
        self.no_two(group)
    }

    pub fn at_most_one(&mut self, group: &[Literal]) -> Result<(), E> {
        if group.len() <= PAIRWISE_LIMIT {
            return self.no_two(group);
        }
        // With no literal true, the rows and columns of `no_two` would be free.
        let none = self.fresh_variable();
        self.exactly_one(&[group, &[none]].concat())
    }

    /// "At most one", as a clause for each pair.
    pub fn no_pair(&mut self, group: &[Literal]) -> Result<(), E> {
        for (index, &a) in group.iter().enumerate() {
            group[..index].iter().try_for_each(|&b| (self.sink)(&[-b, -a]))?;
        }
        Ok(())
    }

    fn no_two(&mut self, group: &[Literal]) -> Result<(), E> {
        if group.len() <= PAIRWISE_LIMIT {
            return self.no_pair(group);
        }
        // Chen's product encoding: lay the literals out in a grid, and allow one row and one column.
        let width = group.len().isqrt();
        let (columns, rows) = (self.fresh_variables(width), self.fresh_variables(group.len().div_ceil(width)));
        for (index, &literal) in group.iter().enumerate() {
            (self.sink)(&[-literal, rows[index / width]])?;
            (self.sink)(&[-literal, columns[index % width]])?;
        }
        self.no_two(&rows)?;
        self.no_two(&columns)
    }

    pub fn fresh_variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    pub fn fresh_variables(&mut self, count: usize) -> Vec<Literal> {
        (0..count).map(|_| self.fresh_variable()).collect()
    }
}
