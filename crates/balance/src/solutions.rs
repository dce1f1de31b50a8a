//! Solutions one after another: from one tree while it lasts, then from a new one.

use std::collections::VecDeque;

use crate::bits::exp2;
use crate::meet::{Meeting, Round};
use crate::narrow::Narrowed;
use crate::scheme::work_for_all;
use crate::tree::Tree;
use crate::{Choice, Effort, Step};

/// A step with fewer solutions than this many bits is searched in full, since random parts of it
/// would give the same few again and again.
const FEW_SOLUTIONS: f64 = 4.0;

/// So is one with less freedom than this, as that is quicker than narrowing it.
const SMALL_FREEDOM: f64 = 20.0;

/// When this many solutions were expected in a row and none came, the estimate is wrong, most likely
/// because a congruence rules the target out.
const MOST_MISSED: f64 = 12.0;

/// A tree is dropped for another once it has failed to give this many solutions that were expected of it. That
/// happens by chance only once in e⁸ times. But a congruence can rule out a whole tree, and a large one takes minutes.
const MOST_MISSED_IN_TREE: f64 = 8.0;

/// A solution that would take more work than this, about a day, is not sought.
const HOPELESS: f64 = 1e14;

/// The work of preparing a tree, and the further work for each of the step's options.
const WORK_TO_PREPARE: (f64, f64) = (5000.0, 60.0);

/// Random solutions of a [`Step`]. They end if it is small enough to be searched in full, and
/// otherwise they may repeat.
pub struct Solutions<'a, const D: usize> {
    step: &'a Step<D>,
    search: Option<TreeSearch>,
    /// How many solutions were expected of the trees that have ended since the last one was found.
    missed: f64,
    is_exhausted: bool,
}

/// The search of one tree.
struct TreeSearch {
    tree: Tree,
    meeting: Meeting,
    /// The number of solutions that the tree should hold, or 0 once it has given one.
    expected: f64,
    /// The number that each round should hold.
    expected_per_round: f64,
    /// The rounds that were run ahead, and the number of the next after them.
    ahead: VecDeque<Round>,
    next_round: usize,
    current: Round,
    /// Whether some solutions may have been passed over.
    overflowed: bool,
}

impl<const D: usize> Step<D> {
    /// A random solution. `None` proves nothing, unless the step was small enough to search in full.
    pub fn solve(&self, effort: &mut Effort) -> Option<Choice> {
        self.solutions().next(effort)
    }

    /// Random solutions, one after another.
    pub fn solutions(&self) -> Solutions<'_, D> {
        Solutions { step: self, search: None, missed: 0.0, is_exhausted: self.has_empty_list() }
    }

    /// Every solution once; or `None` if there are more than `most`, or the effort is not enough.
    pub fn all(&self, most: usize, effort: &mut Effort) -> Option<Vec<Choice>> {
        if self.has_empty_list() {
            return Some(Vec::new());
        }
        effort.spend(work_to_prepare(self));
        let mut search = TreeSearch::new(self, Narrowed::whole(self), effort)?;
        let found =
            std::iter::from_fn(|| search.tree.is_whole.then(|| search.next(self, effort))?);
        let found: Vec<_> = found.take(most.saturating_add(1)).collect();
        let is_complete = search.tree.is_whole && !search.overflowed && !effort.is_over();
        (is_complete && found.len() <= most).then_some(found)
    }
}

impl<const D: usize> Solutions<'_, D> {
    /// The next solution, or `None` if there are no more or none was found with this effort.
    pub fn next(&mut self, effort: &mut Effort) -> Option<Choice> {
        while !self.is_exhausted && self.missed < MOST_MISSED && !effort.is_over() {
            let search = match &mut self.search {
                Some(search) => search,
                None => {
                    let narrowed = self.narrowed(effort)?;
                    self.search.insert(TreeSearch::new(self.step, narrowed, effort)?)
                }
            };
            if let Some(choice) = search.next(self.step, effort) {
                (self.missed, search.expected) = (0.0, 0.0);
                return Some(choice);
            }
            // One tree counts for little, whatever it promised: the next may have better luck.
            self.missed += search.expected.min(2.0);
            self.is_exhausted = search.tree.is_whole;
            self.search = None;
        }
        None
    }

    /// The part of the step to search next, unless the effort is not enough for it.
    fn narrowed(&self, effort: &mut Effort) -> Option<Narrowed> {
        effort.spend(work_to_prepare(self.step));
        let freedom = self.step.freedom();
        let (mut narrowed, mut work) = (None, work_for_all(freedom));
        if freedom >= SMALL_FREEDOM {
            let spread = self.step.spread();
            if freedom - spread.rarity() >= FEW_SOLUTIONS || freedom > 4.0 * effort.list_bits() {
                let part = Narrowed::random(self.step, &spread, effort)?;
                (work, narrowed) = (part.scheme.work, Some(part));
            }
        }
        let is_in_reach = work < HOPELESS.min(effort.left());
        is_in_reach.then(|| narrowed.unwrap_or_else(|| Narrowed::whole(self.step)))
    }
}

fn work_to_prepare<const D: usize>(step: &Step<D>) -> f64 {
    WORK_TO_PREPARE.0 + WORK_TO_PREPARE.1 * step.size() as f64
}

impl TreeSearch {
    fn new<const D: usize>(
        step: &Step<D>,
        narrowed: Narrowed,
        effort: &mut Effort,
    ) -> Option<Self> {
        let rarity = narrowed.rarity;
        let (tree, lists) = Tree::build(step, narrowed, effort)?;
        let meeting = Meeting::new(lists, tree.zero_bits);
        let expected = exp2(meeting.freedom() + f64::from(tree.zero_bits) - rarity);
        Some(Self {
            // A tree whose merges came out empty must count too, or such trees could go on for ever.
            expected: expected.max(1.0 / 64.0),
            expected_per_round: expected / meeting.rounds() as f64,
            tree,
            meeting,
            ahead: VecDeque::new(),
            next_round: 0,
            current: Round::default(),
            overflowed: false,
        })
    }

    fn next<const D: usize>(&mut self, step: &Step<D>, effort: &mut Effort) -> Option<Choice> {
        let mut missed = 0.0;
        loop {
            while let Some(places) = self.current.matches.pop() {
                let choice = self.tree.choice(places);
                if step.error(&choice) == [0; D] {
                    return Some(choice);
                }
            }
            if missed > MOST_MISSED_IN_TREE {
                self.overflowed = true;
                return None;
            }
            missed += self.expected_per_round;
            if self.ahead.is_empty() && self.next_round < self.meeting.rounds() {
                self.ahead = self.meeting.run_from(self.next_round, effort.switch()).into();
                self.next_round += self.ahead.len();
            }
            // How many rounds are run ahead depends on the threads, so each is paid for when used.
            self.current = self.ahead.pop_front().filter(|_| !effort.is_over())?;
            self.overflowed |= self.current.overflowed;
            effort.spend(self.meeting.work_per_round());
        }
    }
}
