//! Uses Skedaddle as a library: plays the flagship, and explains its first retreat.
//!
//! `cargo run --no-default-features --example worked_retreat`

use skedaddle_ai::Skill;
use skedaddle_files::{Markup, Ruling, ScenarioFile};
use skedaddle_rules::{Decision, Game};

fn main() -> anyhow::Result<()> {
    let mut game = Game::new(ScenarioFile::open("change-of-base", &[])?.scenario, 1862);
    let mut commanders = [Skill::Veteran, Skill::Veteran].map(|skill| skill.commander(0));

    while let Some(side) = game.position().to_act() {
        if let Some(Decision::Retreat(driven)) = game.position().decision() {
            let ruling =
                Ruling::new(game.position(), driven.from, driven.attacker, driven.kind, None)?;
            print!("\n{}", ruling.report().render(Markup::Text));
            break;
        }
        let order = commanders[side as usize].order(game.position());
        game.apply(&order)?;
        for event in game.events() {
            println!("{}", event.dispatch(game.position().scenario()));
        }
    }
    Ok(())
}
