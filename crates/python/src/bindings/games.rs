//! Single games: with both sides to play, and with one.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use skedaddle_chart::Picture;
use skedaddle_files::{Access, Record};
use skedaddle_rules::{Position, Side};

use super::{IllegalAction, Scenario, agent, side};
use crate::battle::Battle;
use crate::solo::Solo;

/// The most that a picture measures, in pixels.
const PICTURE: [f32; 2] = [960.0, 720.0];

type Arrays<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<i8>>);

fn arrays<'py>(
    py: Python<'py>,
    battle: &Battle,
    side: Side,
    fill: impl FnOnce(&mut [f32], &mut [i8]),
) -> Arrays<'py> {
    let observer = battle.setup.observer(side);
    let (mut observation, mut mask) =
        (vec![0.0; observer.size()], vec![0; observer.numbering.count()]);
    fill(&mut observation, &mut mask);
    (PyArray1::from_vec(py, observation), PyArray1::from_vec(py, mask))
}

pub fn picture<'py>(
    py: Python<'py>,
    battle: &Battle,
    side: Option<Side>,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    // Once the game is over there is nothing to hide.
    let view = side.filter(|_| battle.to_act().is_some()).map(|side| battle.view(side));
    let position: &Position = view.as_deref().unwrap_or(battle.truth());
    let raster = py.detach(|| Picture::thumbnail(position, PICTURE));
    let [width, height] = raster.size().map(|length| length as usize);
    let pixels = raster.into_rgba();
    let colours = pixels.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied();
    PyArray1::from_iter(py, colours).reshape([height, width, 3])
}

/// How the game came out. It is empty until then.
pub fn result<'py>(py: Python<'py>, battle: &Battle) -> PyResult<Bound<'py, PyDict>> {
    let result = PyDict::new(py);
    if battle.to_act().is_none() {
        let score = battle.truth().snapshot().score;
        result.set_item("winner", score.winner.map(agent))?;
        result.set_item("score", score.total().thousandths() as f64 / 1000.0)?;
        result.set_item("par", score.par.thousandths() as f64 / 1000.0)?;
    }
    Ok(result)
}

pub fn save(record: &Record, path: PathBuf, force: bool) -> PyResult<()> {
    let saved = record.save_computers(&path, &Access::default().forcing(force));
    saved
        .map_err(|problem| PyOSError::new_err(problem.to_string().replace("--force", "force=True")))
}

#[pyclass]
pub struct Both(Battle);

#[pymethods]
impl Both {
    #[new]
    fn new(scenario: &Scenario) -> Self {
        Self(Battle::new(&scenario.setup, scenario.reward, 0))
    }

    fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }

    fn fork(&self, seed: u64) -> Self {
        Self(self.0.fork(seed))
    }

    fn to_act(&self) -> Option<&'static str> {
        self.0.to_act().map(agent)
    }

    /// Gives who is to act next, and the Union's and the Confederacy's rewards.
    fn step(&mut self, action: i64) -> PyResult<(Option<&'static str>, f64, f64)> {
        let battle = &mut self.0;
        battle.take(battle.check(action).map_err(IllegalAction::new_err)?);
        let next = battle.to_act();
        // Under fog a side is paid when it next has to act, since its view is at hand then.
        let waits = |side| next.is_some_and(|next| next != side);
        let is_fogged = battle.truth().hides();
        let [union, confederate] =
            Side::BOTH.map(|side| if is_fogged && waits(side) { 0.0 } else { battle.pay(side) });
        Ok((next.map(agent), union, confederate))
    }

    fn observe<'py>(&self, py: Python<'py>, agent: &str) -> PyResult<Arrays<'py>> {
        let side = side(agent)?;
        Ok(arrays(py, &self.0, side, |observation, mask| self.0.observe(side, observation, mask)))
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        result(py, &self.0)
    }

    fn actions_for(&self, order: &str) -> PyResult<Vec<usize>> {
        self.0.actions_for(order).map_err(IllegalAction::new_err)
    }

    fn picture<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        picture(py, &self.0, self.0.to_act())
    }

    fn save(&self, path: PathBuf, force: bool) -> PyResult<()> {
        save(&self.0.record(None), path, force)
    }
}

pub fn solo(scenario: &Scenario, agent: &str, opponent: &str) -> PyResult<Solo> {
    let skill = opponent.parse().map_err(PyValueError::new_err)?;
    Ok(Solo::new(Battle::new(&scenario.setup, scenario.reward, 0), side(agent)?, skill, 0))
}

#[pyclass]
pub struct One(Solo);

#[pymethods]
impl One {
    #[new]
    fn new(scenario: &Scenario, agent: &str, opponent: &str) -> PyResult<Self> {
        solo(scenario, agent, opponent).map(Self)
    }

    fn reset(&mut self, py: Python, seed: u64) {
        py.detach(|| self.0.reset(seed));
    }

    fn fork(&self, seed: u64) -> Self {
        Self(self.0.fork(seed))
    }

    /// Gives the reward, and whether the game has ended.
    fn step(&mut self, py: Python, action: i64) -> PyResult<(f64, bool)> {
        let action = self.0.check(action).map_err(IllegalAction::new_err)?;
        Ok((py.detach(|| self.0.take(action)), self.0.has_ended))
    }

    fn observe<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        arrays(py, &self.0.battle, self.0.side, |observation, mask| {
            self.0.observe(observation, mask);
        })
    }

    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let mut mask = vec![0; self.0.battle.setup.observer(self.0.side).numbering.count()];
        self.0.mask(&mut mask);
        PyArray1::from_vec(py, mask)
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        result(py, &self.0.battle)
    }

    fn actions_for(&self, order: &str) -> PyResult<Vec<usize>> {
        self.0.battle.actions_for(order).map_err(IllegalAction::new_err)
    }

    fn picture<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        picture(py, &self.0.battle, Some(self.0.side))
    }

    fn save(&self, path: PathBuf, force: bool) -> PyResult<()> {
        save(&self.0.record(), path, force)
    }
}
