//! The module `skedaddle._engine`. Its types are written out in `_engine.pyi`.

mod batch;
mod games;
mod study;

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use skedaddle_files::Access;
use skedaddle_rules::Side;
use strum::VariantNames;

use crate::battle::Reward;
use crate::setup::Setup;

pyo3::create_exception!(
    skedaddle,
    IllegalAction,
    PyValueError,
    "An action that the mask forbids. Nothing has changed."
);
pyo3::create_exception!(
    skedaddle,
    ScenarioError,
    PyValueError,
    "A scenario, or a change to it, that is refused."
);

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        IllegalAction, Scenario, ScenarioError,
        batch::Batch,
        games::{Both, One},
        study::study,
    };
}

fn refused(problems: impl ToString) -> PyErr {
    ScenarioError::new_err(problems.to_string())
}

fn agent(side: Side) -> &'static str {
    match side {
        Side::Union => "union",
        Side::Confederate => "confederate",
    }
}

fn side(name: &str) -> PyResult<Side> {
    let found = Side::BOTH.into_iter().find(|&side| agent(side).eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        PyValueError::new_err(format!("the side is union or confederate, and not `{name}`"))
    })
}

/// A scenario, opened once for all of its games.
#[pyclass(frozen)]
struct Scenario {
    setup: Arc<Setup>,
    reward: Reward,
}

#[pymethods]
impl Scenario {
    #[new]
    fn new(
        py: Python,
        name: PathBuf,
        settings: Vec<String>,
        reward: &str,
        folders: Vec<PathBuf>,
    ) -> PyResult<Self> {
        let reward = reward.parse().map_err(|_| {
            PyValueError::new_err(format!(
                "the reward is {}, and not `{reward}`",
                Reward::VARIANTS.join(" or ")
            ))
        })?;
        let access = Access::default().allowing(folders);
        let setup =
            py.detach(|| access.scenario(&name, &settings).map(Setup::new)).map_err(refused)?;
        Ok(Self { setup, reward })
    }

    #[getter]
    fn withdrawing(&self) -> &'static str {
        agent(self.setup.file.scenario.withdrawing)
    }

    #[staticmethod]
    fn built_in() -> Vec<&'static str> {
        skedaddle_files::built_in().collect()
    }

    #[staticmethod]
    fn feature_names() -> [Vec<String>; 3] {
        crate::observation::names()
    }

    /// The map's rows and columns, and the room for units.
    fn shape(&self, agent: &str) -> PyResult<(usize, usize, usize)> {
        let numbering = &self.setup.observer(side(agent)?).numbering;
        Ok((numbering.rows, numbering.columns, numbering.slots))
    }

    fn action_names(&self, agent: &str) -> PyResult<Vec<String>> {
        let numbering = &self.setup.observer(side(agent)?).numbering;
        Ok((0..numbering.count())
            .map(|number| numbering.name(number, &self.setup.file.scenario))
            .collect())
    }
}
