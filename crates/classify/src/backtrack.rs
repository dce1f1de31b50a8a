//! The least leaf of a search tree, pruned by the automorphisms met on the way (McKay's method).
//!
//! Each step down the tree chooses a line and writes some values to a *trace*. A leaf is an
//! arrangement, and its trace spells out the arranged grid. A branch ends as soon as its trace
//! exceeds the least so far. Two leaves with the same trace differ by an automorphism, which takes
//! a finished branch to the present one: so leave that, and try one line from each orbit only.

use std::cmp::Ordering;

use crate::ClassifyError;
use crate::limits::STEP_LIMIT;

/// A partial arrangement. Its choices and values must not depend on how the lines are numbered.
pub trait Node: Sized {
    type Value: Copy + Ord;

    /// The lines that may be chosen next, in increasing order; none at a leaf.
    fn choices(&self, trace: &mut Trace<Self::Value>) -> Vec<usize>;

    /// The node after choosing `line`, unless the trace refuses one of its values.
    fn child(&self, line: usize, trace: &mut Trace<Self::Value>) -> Option<Self>;

    /// The arrangement at a leaf.
    fn arrangement(&self) -> Vec<usize>;
}

/// The values written on the way to the present node, beside those of the least leaf.
pub struct Trace<V> {
    values: Vec<V>,
    least: Vec<V>,
    /// The length of their common beginning.
    shared: usize,
    pub steps: usize,
}

impl<V: Copy + Ord> Trace<V> {
    /// Writes a value, or refuses it if the trace would then exceed the least.
    #[inline]
    pub fn write(&mut self, value: V) -> Option<()> {
        self.steps += 1;
        if self.shared == self.values.len() {
            match self.least.get(self.shared).map(|least| value.cmp(least)) {
                Some(Ordering::Greater) => return None,
                Some(Ordering::Equal) => self.shared += 1,
                _ => {}
            }
        }
        self.values.push(value);
        Some(())
    }

    fn truncate(&mut self, length: usize) {
        self.values.truncate(length);
        self.shared = self.shared.min(length);
    }
}

/// An arrangement with the least trace, and how many arrangements share that trace.
pub fn least_leaf<N: Node>(root: &N, cells: usize) -> Result<(Vec<usize>, u128), ClassifyError> {
    let mut search = Backtrack {
        trace: Trace { values: Vec::with_capacity(cells), least: Vec::new(), shared: 0, steps: 0 },
        path: Vec::new(),
        least_path: Vec::new(),
        arrangement: Vec::new(),
        generators: Vec::new(),
        automorphisms: 1,
    };
    search.explore(root)?;
    Ok((search.arrangement, search.automorphisms))
}

struct Backtrack<V> {
    trace: Trace<V>,
    path: Vec<usize>,
    least_path: Vec<usize>,
    arrangement: Vec<usize>,
    generators: Vec<Vec<usize>>,
    /// The product of the orbit lengths at the finished nodes of `least_path`.
    automorphisms: u128,
}

impl<V: Copy + Ord> Backtrack<V> {
    /// Searches below `node`, and returns the depth at which to go on.
    fn explore(&mut self, node: &impl Node<Value = V>) -> Result<usize, ClassifyError> {
        let choices = node.choices(&mut self.trace);
        if choices.is_empty() {
            return Ok(self.visit_leaf(node.arrangement()));
        }
        let (depth, written) = (self.path.len(), self.trace.values.len());
        let mut orbits = Orbits::default();
        for &line in &choices {
            if self.trace.steps > STEP_LIMIT {
                return Err(ClassifyError::Limit);
            }
            if orbits.least(line) < line {
                continue;
            }
            if let Some(child) = node.child(line, &mut self.trace) {
                self.path.push(line);
                let resume = self.explore(&child)?;
                self.path.pop();
                if resume < depth {
                    return Ok(resume);
                }
            }
            self.trace.truncate(written);
            self.trace.steps += orbits.join(&self.generators, &self.path, &choices);
        }
        if self.least_path.starts_with(&self.path) {
            // Every choice as good as this one came later and was joined to it, so the orbit is whole.
            let orbit = choices.iter().filter(|&&x| orbits.least(x) == self.least_path[depth]);
            let product = self.automorphisms.checked_mul(orbit.count() as u128);
            self.automorphisms = product.ok_or(ClassifyError::Limit)?;
        }
        Ok(depth)
    }

    fn visit_leaf(&mut self, arrangement: Vec<usize>) -> usize {
        if self.trace.shared == self.trace.values.len() {
            let mut generator = vec![0; arrangement.len()];
            self.arrangement.iter().zip(arrangement).for_each(|(&from, to)| generator[from] = to);
            self.generators.push(generator);
            return self.path.iter().zip(&self.least_path).take_while(|(a, b)| a == b).count();
        }
        self.trace.least.clone_from(&self.trace.values);
        self.trace.shared = self.trace.values.len();
        self.least_path.clone_from(&self.path);
        (self.arrangement, self.automorphisms) = (arrangement, 1);
        self.path.len()
    }
}

/// The orbits of a node's choices under the known automorphisms that fix its path, as a forest.
#[derive(Default)]
struct Orbits {
    parents: Vec<usize>,
    generators_seen: usize,
}

impl Orbits {
    fn least(&self, mut line: usize) -> usize {
        while let Some(&parent) = self.parents.get(line).filter(|&&parent| parent != line) {
            line = parent;
        }
        line
    }

    /// Takes in the generators that are new since the last call, and returns the steps taken.
    fn join(&mut self, generators: &[Vec<usize>], path: &[usize], choices: &[usize]) -> usize {
        let new = &generators[std::mem::replace(&mut self.generators_seen, generators.len())..];
        for generator in new.iter().filter(|map| path.iter().all(|&line| map[line] == line)) {
            self.parents.extend(self.parents.len()..generator.len());
            for &line in choices {
                let (a, b) = (self.least(line), self.least(generator[line]));
                self.parents[a.max(b)] = a.min(b);
            }
        }
        new.len() * choices.len()
    }
}
