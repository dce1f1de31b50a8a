//! Numbered jobs on all threads.

use std::sync::Mutex;

use rayon::prelude::*;

/// The result of `job` for each number below `count`, in order.
pub fn on_all_threads<T: Send>(count: usize, job: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each(count, &|number| {
        let result = job(number);
        *results[number].lock().expect("only this job uses it") = Some(result);
    });
    let mut done = Vec::with_capacity(count);
    for result in results {
        done.push(result.into_inner().ok().flatten().expect("every job has run"));
    }
    done
}

/// Rayon's code is large. This is not generic, so that it is compiled once.
fn for_each(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(job);
}
