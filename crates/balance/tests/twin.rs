//! The step beside its slow twin, which tries every choice.

use std::sync::atomic::AtomicBool;

use bimagic_balance::{Choice, Effort, Step};
use bimagic_grid::Random;
use itertools::Itertools;

static GO_ON: AtomicBool = AtomicBool::new(false);

type Lists = Vec<Vec<[i128; 2]>>;

fn effort(seed: u64) -> Effort<'static> {
    Effort::new(Random::new(seed, 0), &GO_ON)
}

fn sum(lists: &Lists, choice: &[usize]) -> [i128; 2] {
    [0, 1].map(|k| lists.iter().zip(choice).map(|(list, &option)| list[option][k]).sum())
}

fn twin(lists: &Lists, target: [i128; 2]) -> Vec<Choice> {
    let choices = lists.iter().map(|list| 0..list.len()).multi_cartesian_product();
    choices.filter(|choice| sum(lists, choice) == target).collect()
}

fn step(lists: &Lists, target: [i128; 2]) -> Step<2> {
    let mut step = Step::new(target);
    lists.iter().for_each(|list| step.push(list.iter().copied()));
    step
}

/// Lists of these sizes, with options (x, x(x-1)/2) for random x below `bound`, and a target that one
/// random choice hits.
fn planted(sizes: &[usize], bound: usize, random: &mut Random) -> (Lists, [i128; 2]) {
    let mut option = |_| random.below(bound) as i128;
    let numbers = sizes.iter().map(|&size| (0..size).map(&mut option).collect_vec()).collect_vec();
    let lists: Lists =
        numbers.iter().map(|it| it.iter().map(|x| [*x, x * (x - 1) / 2]).collect()).collect();
    let target = sum(&lists, &sizes.iter().map(|&size| random.below(size)).collect_vec());
    (lists, target)
}

#[test]
fn all_solutions_are_those_of_the_twin() {
    let (mut with, mut without) = (0, 0);
    for seed in 0..400 {
        let random = &mut Random::new(seed, 1);
        let sizes = (0..random.below(9)).map(|_| 1 + random.below(5)).collect_vec();
        let (mut lists, mut target) = planted(&sizes, [2, 10, 1000][random.below(3)], random);
        // Multiples of a high power of 2 are the worst case for the hash.
        let scale = [1, -3, 1 << 20, 1 << 90][random.below(4)];
        lists.iter_mut().flatten().chain([&mut target]).for_each(|it| it[1] *= scale);
        target[0] += random.below(2) as i128;

        let (expected, step) = (twin(&lists, target), step(&lists, target));
        let all = step.all(usize::MAX, &mut effort(seed)).unwrap();
        assert_eq!(all.into_iter().sorted().collect_vec(), expected, "seed {seed}");
        let (mut solutions, effort) = (step.solutions(), &mut effort(seed));
        let streamed = std::iter::from_fn(|| solutions.next(effort));
        assert_eq!(streamed.sorted().collect_vec(), expected, "seed {seed}");
        if let Some(fewer) = expected.len().checked_sub(1) {
            assert_eq!(step.all(fewer, effort), None);
        }
        *if expected.is_empty() { &mut without } else { &mut with } += 1;
    }
    assert!(with > 100 && without > 100);
}

#[test]
fn only_a_step_with_no_solution_is_ruled_out() {
    let mut ruled_out = 0;
    for seed in 0..400 {
        let random = &mut Random::new(seed, 2);
        let (mut lists, mut target) = planted(&[3, 2, 4], 50, random);
        let scale = [1, 2, 3, 4, 6][random.below(5)];
        lists
            .iter_mut()
            .flatten()
            .chain([&mut target])
            .for_each(|it| it[1] = it[0] + scale * it[1]);
        assert!(!step(&lists, target).is_ruled_out(), "seed {seed}");
        target[1] += 1;
        let is_ruled_out = step(&lists, target).is_ruled_out();
        assert!(
            if is_ruled_out { twin(&lists, target).is_empty() } else { scale == 1 },
            "seed {seed}"
        );
        ruled_out += usize::from(is_ruled_out);
    }
    assert!((200..400).contains(&ruled_out));
}

/// The second sizes make rounds that outgrow the cache. No twin can follow there, but the target is so
/// rare that the planted solution is the only one.
#[test]
fn large_rounds_find_a_planted_solution() {
    for (sizes, bound) in
        [([3000, 3000, 3000, 3000], 1 << 24), ([70_000, 1 << 10, 70_000, 1 << 10], 1 << 28)]
    {
        let (lists, target) = planted(&sizes, bound, &mut Random::new(5, 1));
        let all = step(&lists, target).all(10, &mut effort(0)).unwrap();
        assert_eq!(all.iter().map(|choice| sum(&lists, choice)).collect_vec(), [target]);
    }
}

#[test]
fn the_forecast_is_near_the_true_number_of_solutions() {
    for seed in 0..10 {
        let (lists, target) = planted(&[6; 12], 100, &mut Random::new(seed, 1));
        let step = step(&lists, target);
        let found = step.all(usize::MAX, &mut effort(seed)).unwrap().len() as f64;
        let ratio = step.forecast(&effort(seed)).solutions / found;
        assert!((0.5..2.0).contains(&ratio), "seed {seed}: {ratio}");
    }
}

#[test]
fn rare_targets_are_hit_alike_on_any_number_of_threads() {
    // These need narrowing, merges at several levels, and rounds on several threads.
    for (sizes, bound) in
        [(vec![2; 90], 1 << 18), (vec![8; 100], 1 << 22), (vec![500; 10], 1 << 19)]
    {
        let (lists, target) = planted(&sizes, bound, &mut Random::new(7, 1));
        let step = step(&lists, target);
        assert!(step.forecast(&effort(0)).rarity > 50.0);
        let three = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let (mut solutions, effort) = (step.solutions(), &mut effort(seed));
            pool.install(|| [(); 3].map(|()| solutions.next(effort).unwrap()))
        };
        let found = three(1, 0);
        assert!(found.iter().all(|choice| sum(&lists, choice) == target));
        assert!(found == three(2, 0) && found == three(7, 0) && found != three(2, 1));
    }
}

#[test]
fn the_first_success_does_not_depend_on_the_threads() {
    let first = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let effort = &mut effort(3);
        let found = pool
            .install(|| effort.first(&|part| Some(part.random.bits()).filter(|it| it % 5 == 0)));
        (found.unwrap(), effort.random.bits())
    };
    assert!(first(1) == first(3) && first(1) == first(40));
}

#[test]
fn a_search_with_no_solution_ends() {
    let (mut lists, mut target) = planted(&[4; 60], 1000, &mut Random::new(1, 1));
    lists.iter_mut().flatten().for_each(|option| option[0] *= 3);
    target[0] = 3 * target[0] + 1;
    assert_eq!(step(&lists, target).solve(&mut effort(0)), None);
    lists.push(Vec::new());
    assert_eq!(step(&lists, target).all(1, &mut effort(0)), Some(Vec::new()));
}

#[test]
fn a_stop_or_a_spent_budget_is_not_taken_for_a_full_search() {
    let (lists, target) = planted(&[4; 16], 1000, &mut Random::new(1, 1));
    let (step, stop) = (step(&lists, target), AtomicBool::new(true));
    assert!(step.all(usize::MAX, &mut effort(0)).is_some_and(|all| !all.is_empty()));
    assert_eq!(step.all(usize::MAX, &mut effort(0).with_budget(50_000.0)), None);
    assert_eq!(step.all(usize::MAX, &mut Effort::new(Random::new(0, 0), &stop)), None);
    assert_eq!(step.solve(&mut Effort::new(Random::new(0, 0), &stop)), None);
}
