//! `sim` and `sweep`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use skedaddle_files::Access;
use skedaddle_lab::{Run, Study, Vary};

use super::refused;

/// The cells of the laboratory's CSV file, with its header first.
#[pyfunction]
pub fn study(
    py: Python,
    name: PathBuf,
    settings: Vec<String>,
    varied: Vec<(String, Vec<String>)>,
    commanders: [String; 2],
    seeds: (u64, u64),
    threads: usize,
    folders: Vec<PathBuf>,
) -> PyResult<Vec<Vec<String>>> {
    let [union, confederate] = commanders.map(|name| name.parse().map_err(PyValueError::new_err));
    let commanders = [union?, confederate?];
    let varied = varied.into_iter().map(|(key, values)| Vary::new(&key, values));
    let varied: Vec<Vary> = varied.collect::<Result<_, _>>().map_err(PyValueError::new_err)?;
    let mut run = Run::new(seeds.0..seeds.1);
    run.threads = threads;

    py.detach(|| {
        let study = Study::sweep_with(
            &Access::default().allowing(folders),
            &name,
            &settings,
            &varied,
            commanders,
        )
        .map_err(refused)?;
        let mut rows = vec![study.columns()];
        let mut signal = Ok(());
        let ran = study.run_rows(&run, |row| {
            rows.push(row);
            if signal.is_ok() {
                let check = |py: Python| py.check_signals();
                signal = Python::attach(check);
                run.stop.store(signal.is_err(), Ordering::Relaxed);
            }
        });
        signal?;
        ran.map(|_| rows).map_err(refused)
    })
}
