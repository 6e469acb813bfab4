//! Many games against a built-in commander, stepped together on threads.

use std::num::NonZeroUsize;

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{IllegalAction, Scenario, games};
use crate::actions::Action;
use crate::solo::Solo;

/// One game after another.
struct Slot {
    solo: Solo,
    seeds: Xoshiro256PlusPlus,
}

impl Slot {
    fn reset(&mut self, seed: Option<u64>) {
        if let Some(seed) = seed {
            self.seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        }
        self.solo.reset(seed.unwrap_or_else(|| self.seeds.random()));
    }
}

/// The observations, the masks, the rewards, and which games have ended.
type Step<'py> = (
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray2<i8>>,
    Bound<'py, PyArray1<f64>>,
    Bound<'py, PyArray1<bool>>,
);

#[pyclass]
pub struct Batch {
    slots: Vec<Slot>,
    pool: ThreadPool,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        scenario: &Scenario,
        agent: &str,
        opponent: &str,
        games: NonZeroUsize,
        threads: usize,
    ) -> PyResult<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let slot =
            |_| Ok(Slot { solo: games::solo(scenario, agent, opponent)?, seeds: rand::make_rng() });
        Ok(Self {
            slots: (0..games.get()).map(slot).collect::<PyResult<_>>()?,
            pool: pool.map_err(|error| PyOSError::new_err(error.to_string()))?,
        })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<Option<u64>>) -> PyResult<Step<'py>> {
        self.has_one_each("seed", seeds.len())?;
        self.each(py, seeds, |slot, seed| {
            slot.reset(seed);
            0.0
        })
    }

    /// A game that ended at the last step begins again, whatever its action.
    fn step<'py>(&mut self, py: Python<'py>, actions: Vec<i64>) -> PyResult<Step<'py>> {
        self.has_one_each("action", actions.len())?;
        let check = |(place, (slot, number)): (usize, (&Slot, i64))| {
            let action = (!slot.solo.has_ended).then(|| slot.solo.check(number)).transpose();
            action.map_err(|cause| IllegalAction::new_err(format!("in game {place}, {cause}")))
        };
        let actions: Vec<Option<Action>> =
            self.slots.iter().zip(actions).enumerate().map(check).collect::<PyResult<_>>()?;
        self.each(py, actions, |slot, action| {
            let Some(action) = action else {
                slot.reset(None);
                return 0.0;
            };
            slot.solo.take(action)
        })
    }

    fn result<'py>(&self, py: Python<'py>, game: usize) -> PyResult<Bound<'py, PyDict>> {
        games::result(py, &self.solo(game)?.battle)
    }

    fn picture<'py>(&self, py: Python<'py>, game: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let solo = self.solo(game)?;
        games::picture(py, &solo.battle, Some(solo.side))
    }

    fn save(&self, path: std::path::PathBuf, game: usize, force: bool) -> PyResult<()> {
        games::save(&self.solo(game)?.record(), path, force)
    }
}

impl Batch {
    fn solo(&self, game: usize) -> PyResult<&Solo> {
        let found = self.slots.get(game).map(|slot| &slot.solo);
        found.ok_or_else(|| {
            PyValueError::new_err(format!(
                "there is no game {game}: they go from 0 to {}",
                self.slots.len() - 1
            ))
        })
    }

    fn has_one_each(&self, what: &str, given: usize) -> PyResult<()> {
        let games = self.slots.len();
        let wrong = || {
            PyValueError::new_err(format!(
                "give one {what} for each of the {games} games, and not {given}"
            ))
        };
        (given == games).then_some(()).ok_or_else(wrong)
    }

    fn each<'py, T: Send>(
        &mut self,
        py: Python<'py>,
        inputs: Vec<T>,
        work: impl Fn(&mut Slot, T) -> f64 + Sync,
    ) -> PyResult<Step<'py>> {
        let Self { slots, pool } = self;
        let observer = slots[0].solo.battle.setup.observer(slots[0].solo.side);
        let (games, size, actions) = (slots.len(), observer.size(), observer.numbering.count());
        let observations = PyArray2::<f32>::zeros(py, [games, size], false);
        let mut masks = vec![0; games * actions];
        let rewards: Vec<f64> = {
            let mut writable = observations.readwrite();
            let rows = writable.as_slice_mut()?;
            py.detach(|| {
                let outputs = rows.par_chunks_mut(size).zip(masks.par_chunks_mut(actions));
                let stepped = slots.par_iter_mut().zip(inputs).zip(outputs).map(
                    |((slot, input), (observation, mask))| {
                        let reward = work(slot, input);
                        slot.solo.observe(observation, mask);
                        reward
                    },
                );
                pool.install(|| stepped.collect())
            })
        };
        Ok((
            observations,
            PyArray1::from_vec(py, masks).reshape([games, actions])?,
            PyArray1::from_vec(py, rewards),
            PyArray1::from_iter(py, slots.iter().map(|slot| slot.solo.has_ended)),
        ))
    }
}
