//! Tests the coach. In games between veterans one half is played at random, and the review is
//! asked which half cost most.
//!
//! `cargo run --release --no-default-features --example blunders`

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use skedaddle_ai::Skill;
use skedaddle_coach::Review;
use skedaddle_files::{Players, Recipe, Record, ScenarioFile, Source, generate};
use skedaddle_rules::Side;

const GAMES: u64 = 20;

fn main() -> Result<()> {
    println!("| Role | Fog | Costliest | Among the three | Its cost | Other halves' | Luck |");
    for (withdraws, fog) in [(true, false), (false, false), (true, true), (false, true)] {
        let (mut first, mut shown, mut cost, mut others, mut luck) = (0, 0, 0.0, Vec::new(), 0.0);
        for seed in 7001..7001 + GAMES {
            let text = generate(Recipe { units: 7, ..Recipe::from_seed(seed) });
            let file = ScenarioFile::read(Source::new("battle", &text), &[format!("fog={fog}")])?;
            let leaving = file.scenario.withdrawing;
            let side = if withdraws { leaving } else { leaving.enemy() };
            let turn = 1 + (seed % 4) as u16;
            let review =
                Review::of(&play(&file, seed, side, turn)?, side, |_| ControlFlow::Continue(()));
            let review = review.context("it was stopped")?;
            let place = review.lessons().iter().position(|half| half.turn == turn);
            first += u32::from(place == Some(0));
            shown += u32::from(place.is_some());
            for half in review.halves {
                luck += half.luck / GAMES as f64;
                if half.turn == turn {
                    cost += half.cost / GAMES as f64;
                } else {
                    others.push(half.cost);
                }
            }
        }
        let role = if withdraws { "Withdrawing" } else { "Pursuing" };
        let others = others.iter().sum::<f64>() / others.len() as f64;
        println!("| {role} | {fog} | {first} | {shown} | {cost:.1} | {others:.1} | {luck:+.1} |");
    }
    Ok(())
}

fn play(file: &ScenarioFile, seed: u64, blunderer: Side, turn: u16) -> Result<Record> {
    let mut record = Record::begin(file, seed, Players::default());
    let mut game = record.game();
    let mut veterans = [seed, !seed].map(|own| Skill::Veteran.commander(own));
    let mut random = Skill::Random.commander(seed);
    while let Some(side) = game.position().to_act() {
        let clock = game.position().clock();
        let blunders = (side, clock.side, clock.turn) == (blunderer, blunderer, turn);
        let commander = if blunders { &mut random } else { &mut veterans[side as usize] };
        let order = commander.order(game.view());
        record.apply(&mut game, &order, Vec::new())?;
    }
    Ok(record)
}
