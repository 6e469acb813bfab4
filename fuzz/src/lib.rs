//! What the fuzz targets share. Whatever a reader accepts is also played, since the rules trust it.

use std::sync::LazyLock;

use skedaddle_ai::Skill;
use skedaddle_campaign::dots::{Commander, play_out};
use skedaddle_files::{ScenarioFile, Source};
use skedaddle_rules::{Game, dots};

pub static SAMPLE: LazyLock<ScenarioFile> = LazyLock::new(|| {
    ScenarioFile::read(
        Source::new("sample", include_str!("../../tests/samples/scenario-1.toml")),
        &[],
    )
    .unwrap()
});

pub fn play_on(mut game: Game) {
    let mut commanders = [Skill::Veteran, Skill::Random].map(|skill| skill.commander(1));
    for _ in 0..40 {
        let Some(side) = game.position().to_act() else { return };
        let order = commanders[side as usize].order(game.position());
        game.apply(&order).unwrap();
    }
}

pub fn march_on(position: dots::Position) {
    let mut commanders = [Skill::Veteran, Skill::Random].map(|skill| Commander::new(skill, 1));
    play_out(&mut dots::Game::new(position, 1), 1, &mut commanders, &mut ());
}
