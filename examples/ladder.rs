//! Measures one commander against another in paired games.
//!
//! `cargo run --release --no-default-features --example ladder -- general veteran 100 1001`
//!
//! A pair is one seed played twice with the sides swapped. It is won by whoever scored more as the
//! withdrawing side. Every fifth pair is the flagship, and the rest are random battles.

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use skedaddle_ai::Skill;
use skedaddle_files::{Recipe, ScenarioFile, Source, generate};
use skedaddle_lab::{Study, wilson};
use skedaddle_rules::Side;

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let mut word =
        || words.next().context("give two commanders, the number of pairs and the first seed");
    let [ours, theirs] =
        [word()?, word()?].map(|name| name.parse::<Skill>().map_err(|cause| anyhow!(cause)));
    let ours = ours?;
    let theirs = theirs?;
    let pairs: u64 = word()?.parse()?;
    let first: u64 = word()?.parse()?;

    let pair = |seed| Ok((seed, score(seed, ours, theirs)?, score(seed, theirs, ours)?));
    let results: Vec<(u64, f64, f64)> =
        (first..first + pairs).into_par_iter().map(pair).collect::<Result<_>>()?;
    for (name, flagship) in
        [("all", None), ("flagship", Some(true)), ("random battles", Some(false))]
    {
        let games: Vec<_> = results
            .iter()
            .filter(|(seed, ..)| flagship.is_none_or(|wanted| is_flagship(*seed) == wanted))
            .collect();
        let won = games.iter().filter(|(_, ours, theirs)| ours > theirs).count() as u64;
        let count = games.len() as u64;
        let mean = |pick: fn(&(u64, f64, f64)) -> f64| {
            games.iter().map(|game| pick(game)).sum::<f64>() / count.max(1) as f64
        };
        let [low, high] = wilson(won, count).map(|share| share * 100.0);
        println!(
            "{name}: {ours} won {won} of {count} pairs (95% interval {low:.0} to {high:.0}%), withdrawing with {:.1} against {:.1}",
            mean(|game| game.1),
            mean(|game| game.2),
        );
    }
    Ok(())
}

fn is_flagship(seed: u64) -> bool {
    seed.is_multiple_of(5)
}

fn score(seed: u64, withdrawing: Skill, pursuing: Skill) -> Result<f64> {
    let file = if is_flagship(seed) {
        ScenarioFile::open("change-of-base", &[])?
    } else {
        ScenarioFile::read(Source::new("random battle", &generate(Recipe::from_seed(seed))), &[])?
    };
    let commanders = Side::BOTH
        .map(|side| if side == file.scenario.withdrawing { withdrawing } else { pursuing });
    let outcome = Study::new(file, commanders.map(Into::into)).play(seed)?;
    anyhow::ensure!(outcome.forfeit.is_none(), "game {seed} was forfeited: {:?}", outcome.forfeit);
    Ok(outcome.score.into())
}
