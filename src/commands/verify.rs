//! `verify`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow, ensure};
use skedaddle_files::Verifier;
use skedaddle_lab::pool;
use skedaddle_rules::RULES_VERSION;

/// Reports on each in the order given, as far as the first that fails.
pub fn run(records: &[PathBuf], threads: Option<u16>, out: &mut dyn Write) -> Result<()> {
    let threads = threads.map_or_else(pool::cores, usize::from).min(records.len());
    // A pipe might never end, so it is not opened until all before it have passed.
    let check = |verifier: &mut Verifier, job, _: &AtomicBool| {
        let path = &records[job as usize];
        (path, path.is_file().then(|| verdict(verifier, path)))
    };
    let mut done = Ok(());
    let jobs = 0..records.len() as u64;
    pool::in_order(jobs, threads, &AtomicBool::new(false), check, |(path, early)| {
        let verdict = early.unwrap_or_else(|| verdict(&mut Verifier::default(), path));
        done = verdict.and_then(|verdict| Ok(writeln!(out, "{verdict}")?));
        if done.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
    .map_err(|error| anyhow!("--threads: they cannot be started: {error}"))?;
    done
}

fn verdict(verifier: &mut Verifier, path: &Path) -> Result<String> {
    if path.is_file() && skedaddle_files::dots::Record::is_one(path) {
        return super::dots::verdict(path);
    }
    let record = verifier.verify(path)?;
    let name = path.display();
    let orders = record.orders();
    ensure!(
        !record.was_cut_off(),
        "{name}, line {}: the record is cut off here; the {orders} orders before it verify",
        record.entries().len() + 2
    );
    let clock = record.last().clock;
    let end = if clock.over {
        "the end of the game".into()
    } else {
        format!("turn {}, unfinished", clock.turn)
    };
    let verdict = match record.older_rules() {
        None => format!("verified, {orders} orders to {end}."),
        Some((version, _)) if !record.has_current_rules() => format!(
            "the checksums are right, {orders} orders to {end}. Its rules are older \
             (version {version}, and this release has version {RULES_VERSION}), so the orders were not played again."
        ),
        Some((version, older)) => format!(
            "verified, {orders} orders to {end}. For the first {older} the rules are older \
             (version {version}), so only their checksums were checked."
        ),
    };
    Ok(format!("{name}: {verdict}"))
}
