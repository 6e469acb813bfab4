//! The review of a game, advice, and the puzzles.

use std::ops::ControlFlow;

use skedaddle_ai::Skill;
use skedaddle_coach::{Difficulty, Plan, Puzzle, Review, Theme, mine};
use skedaddle_files::{Players, Record, ScenarioFile, Source};
use skedaddle_rules::{Order, Side};

fn review(record: &Record, side: Side) -> Review {
    Review::of(record, side, |_| ControlFlow::Continue(())).unwrap()
}

/// Gives each order with its dice, and then has veterans play to the end.
fn played(mut record: Record, orders: &[(&str, &[u8])], seed: u64) -> Record {
    let mut game = record.game();
    let mut veterans = [seed, !seed].map(|own| Skill::Veteran.commander(own));
    let mut orders = orders.iter().peekable();
    while let Some(side) = game.position().to_act() {
        let order = match orders.next_if(|_| game.position().decision().is_none()) {
            Some((line, dice)) => {
                game.give_dice(dice);
                Order::read(line, record.scenario()).unwrap()
            }
            None => veterans[side as usize].order(game.view()),
        };
        // Other dice may have left a set order out of place.
        _ = record.apply(&mut game, &order, Vec::new());
        game.give_dice(&[]);
    }
    record
}

/// A road with the Union's exit at its west end.
fn road(turns: u16, more: &str, units: &str) -> Record {
    let hexes: Vec<String> = (1..=16).map(|column| format!("{column}02")).collect();
    let row = ".".repeat(16);
    let text = format!(
        "format = 1\n{more}\nclock.turns = {turns}\nmap.terrain = \"{row}\\n{row}\\n{row}\"
        map.roads = [[{}]]\nmap.exits.union = [102]\nunits = [{units}]",
        hexes.join(", ")
    );
    Record::begin(
        &ScenarioFile::read(Source::new("road", &text), &[]).unwrap(),
        1,
        Players::default(),
    )
}

const COLUMN: &str = "{ id = 'a', side = 'union', arm = 'infantry', hex = 602, men = 3000 },\
    { id = 'wagons', side = 'union', arm = 'train', hex = 502, men = 300 }";

#[test]
fn a_blunder_with_no_dice_is_the_costliest_half_and_none_of_it_is_luck() {
    let orders: [(&str, &[u8]); 6] = [
        ("march wagons 0302", &[]),
        ("end", &[]),
        ("end", &[]),
        ("burn wagons", &[]),
        ("end", &[]),
        ("end", &[]),
    ];
    let review = review(&played(road(6, "", COLUMN), &orders, 1), Side::Union);
    let [worst] = review.lessons() else { panic!("{review}") };
    assert!(worst.turn == 2 && worst.cost > 40.0, "{review}");
    assert!(worst.sentences().iter().any(|words| words.ends_with("rather than burn its wagons.")));
    assert!(review.halves.iter().all(|half| half.luck == 0.0));
}

#[test]
fn a_march_that_was_right_is_not_told_as_the_fault() {
    let orders: [(&str, &[u8]); 3] =
        [("march a 0102", &[]), ("march wagons 0102", &[]), ("end", &[])];
    let units = COLUMN.replace("602", "302").replace("502", "202");
    let review = review(&played(road(1, "", &units), &orders, 1), Side::Union);
    let told = review.lessons()[0].sentences().join(" ");
    assert!(told.contains("as before, but then leave the map, rather than stop there."), "{told}");
}

#[test]
fn the_same_orders_cost_the_same_whatever_the_dice_and_the_dice_are_luck() {
    let armies = "{ id = 'a', side = 'union', arm = 'infantry', hex = 1002, men = 3000 },\
        { id = 'b', side = 'csa', arm = 'infantry', hex = 1102, men = 4600 }";
    let first = |dice: &[u8]| {
        let game = played(
            road(3, "clock.first = 'confederate'", armies),
            &[("attack b 1002", dice), ("end", &[])],
            1,
        );
        let halves = review(&game, Side::Confederate).halves;
        halves.into_iter().find(|half| half.turn == 1).unwrap()
    };
    let (poor, good) = (first(&[1, 2]), first(&[6, 6]));
    assert!(poor.luck < -1.0 && good.luck > 1.0, "{} {}", poor.luck, good.luck);
    assert!((poor.cost - good.cost).abs() < 1.0, "{} {}", poor.cost, good.cost);
}

#[test]
fn under_fog_what_was_never_seen_changes_neither_a_review_nor_advice() {
    let [one, other] = [(1601, 900), (1603, 9000)].map(|(hex, men)| {
        let units = format!(
            "{COLUMN}, {{ id = 'b', side = 'csa', arm = 'infantry', hex = {hex}, men = {men} }}"
        );
        let record =
            played(road(2, "fog = true\nvictory.par = 50", &units), &[("end", &[] as &[u8]); 4], 1);
        (
            review(&record, Side::Union).to_json(),
            Plan::of_general(&record.position(0).seen_by(Side::Union)),
        )
    });
    assert!(one == other && one.0["halves"][0]["cost"].as_f64() > Some(0.0) && !one.1.0.is_empty());
}

#[test]
fn a_pursuer_who_has_seen_nobody_is_advised_and_reviewed() {
    let units =
        format!("{COLUMN}, {{ id = 'b', side = 'csa', arm = 'infantry', hex = 1602, men = 900 }}");
    let record = road(2, "fog = true\nclock.first = 'confederate'", &units);
    let view = record.position(0).seen_by(Side::Confederate);
    assert!(Plan::of_general(&view).advice(&view)[0].1.starts_with("Have b "));
    assert_eq!(review(&played(record, &[], 1), Side::Confederate).halves.len(), 2);
}

#[test]
fn each_puzzle_is_won_by_its_solution_on_dice_that_it_was_not_mined_on_and_lost_by_doing_nothing() {
    let all = Puzzle::all();
    assert!(all.len() >= 30 && all.is_sorted_by_key(|puzzle| puzzle.difficulty));
    for puzzle in all {
        let wins = |lines: &[String], seed| {
            let lines = lines.iter().map(String::as_str).chain(["end"]);
            let orders: Vec<(&str, &[u8])> = lines.map(|line| (line, &[][..])).collect();
            played(puzzle.begin(seed), &orders, seed).last().score.winner == Some(puzzle.side)
        };
        assert!((1..=3).contains(&puzzle.file().scenario.calendar.turns));
        assert!((9000..9010).all(|seed| wins(&puzzle.solution, seed)), "{}", puzzle.name);
        assert!(!wins(&[], 9000), "{}", puzzle.name);
        assert_eq!(Puzzle::of(&puzzle.begin(1)).map(|(_, own)| own), Some(puzzle));
    }
    for theme in [Theme::Guns, Theme::Sacrifice, Theme::Trap] {
        assert!(all.iter().any(|puzzle| puzzle.theme == theme), "{theme}");
    }
    for difficulty in [Difficulty::Easy, Difficulty::Middling, Difficulty::Hard] {
        assert!(all.iter().filter(|puzzle| puzzle.difficulty == difficulty).count() >= 5);
    }
}

#[test]
fn the_first_built_in_puzzle_is_mined_again_from_its_battle() {
    let first = Puzzle::all().iter().min_by_key(|puzzle| puzzle.battle).unwrap();
    let mut found = Vec::new();
    mine(0, first.battle + 1, |puzzle, _| found.push(puzzle.clone()));
    assert!(
        found.contains(first),
        "the commanders or the miner have changed, so mine the puzzles again"
    );
}
