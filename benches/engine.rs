//! Speed. `cargo bench --no-default-features` runs these; the throughput is in real orders.
#![expect(missing_docs, reason = "criterion's macros make an undocumented function")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use skedaddle_ai::Skill;
use skedaddle_files::{Players, Recipe, Record, ScenarioFile, Source, generate};
use skedaddle_rules::{Detail, Game, Side, Snapshot};

fn flagship() -> ScenarioFile {
    ScenarioFile::open("change-of-base", &[]).expect("the flagship is built in")
}

fn random_battle(units: u16) -> ScenarioFile {
    let recipe = Recipe { seed: 1, coast: true, withdrawing: Side::Union, units };
    ScenarioFile::read(Source::new("random battle", &generate(recipe)), &[])
        .expect("random battles are valid")
}

/// Plays a game from its opening, and counts the orders.
fn play(game: &mut Game, opening: &Snapshot, skill: Skill) -> u64 {
    let mut commanders = [skill.commander(1), skill.commander(2)];
    let mut orders = 0;
    game.restore(opening);
    while let Some(side) = game.position().to_act() {
        let order = commanders[side as usize].order(game.position());
        orders += u64::from(game.apply(&order).is_ok());
    }
    orders
}

fn games(criterion: &mut Criterion) {
    for (name, file) in [
        ("flagship", flagship()),
        ("20 a side", random_battle(20)),
        ("200 a side", random_battle(200)),
    ] {
        let mut group = criterion.benchmark_group(name);
        let opening = Snapshot::opening(&file.scenario);
        let mut game = Game::new(file.scenario, 1);
        game.keep_events(Detail::Nothing);
        for skill in [Skill::Recruit, Skill::Veteran] {
            group
                .sample_size(10)
                .throughput(Throughput::Elements(play(&mut game, &opening, skill)));
            group.bench_function(skill.to_string(), |bencher| {
                bencher.iter(|| play(&mut game, &opening, skill));
            });
        }
    }
}

fn seeking(criterion: &mut Criterion) {
    let mut record = Record::begin(&flagship(), 1, Players::default());
    let mut game = record.game();
    let mut commanders = [Skill::Veteran; 2].map(|skill| skill.commander(0));
    while let Some(side) = game.position().to_act() {
        let order = commanders[side as usize].order(game.position());
        record.apply(&mut game, &order, Vec::new()).expect("a veteran's orders are legal");
    }
    // The order before a stored snapshot is the farthest from one.
    criterion.bench_function("the slowest seek", |bencher| {
        bencher.iter(|| record.position(black_box(383)));
    });
}

criterion_group!(benches, games, seeking);
criterion_main!(benches);
