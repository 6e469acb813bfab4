//! What holds in any campaign on dots: its files, its records, its battles and its commanders.

use skedaddle_ai::{Skill, own_seed};
use skedaddle_campaign::dots::{Battle, Commander, Watcher, play_out};
use skedaddle_files::dots::{Record, TheatreFile, built_in};
use skedaddle_files::{Edit, Lines, Playable, Players, Source};
use skedaddle_referee::dots::Referee;
use skedaddle_rules::dots::{DotId, Game, Position};
use skedaddle_rules::{Side, Status};

const SAMPLE: &str = include_str!("../samples/dots-1.toml");

fn commanders(skills: [Skill; 2], seed: u64) -> [Commander; 2] {
    Side::BOTH.map(|side| Commander::new(skills[side as usize], own_seed(seed, side)))
}

fn recorded(file: &TheatreFile, skills: [Skill; 2], seed: u64) -> Record {
    let mut referee = Referee::new(Record::begin(file, seed, Players::default()));
    referee.play_out(&mut commanders(skills, seed), &mut ()).unwrap();
    referee.finish()
}

struct Auditor;

impl Watcher for Auditor {
    fn on_the_map(&mut self, game: &Game) {
        let (position, roll) = (game.position(), game.position().roll());
        for id in roll.units() {
            let strength = position[id].strength;
            assert_eq!(strength.men + strength.fallen + strength.captured, roll[id].men);
        }
        let guns =
            roll.units().map(|id| position[id].strength.guns + position[id].strength.wrecked);
        assert!(guns.sum::<u32>() <= roll.formations.iter().map(|unit| unit.guns).sum());
        // The sides share a dot only while the attacker's half goes on, or its battles do.
        let is_shared = roll.units().any(|id| position.is_engaged(id));
        assert!(!(is_shared && position.clock().over));

        for side in Side::BOTH.into_iter().filter(|_| position.hides()) {
            let (view, sight) = (position.seen_by(side), position.sight_of(side));
            for id in roll.army(side.enemy()) {
                assert!(view[id].march.route.is_empty() && view[id].rations() == 0);
                assert!(
                    view[id].station.status != Status::OnMap || sight[position[id].dot().index()]
                );
            }
        }
    }
}

#[test]
fn every_man_is_accounted_for_and_no_view_holds_more_than_is_seen_whoever_plays() {
    use Skill::{Random, Recruit, Veteran, Volunteer};
    let pairs = [[Random, Random], [Veteran, Random], [Recruit, Volunteer], [Veteran, Veteran]];
    for (name, fog) in built_in().flat_map(|name| [(name, false), (name, true)]) {
        let file = TheatreFile::open(name, &[format!("fog={fog}")]).unwrap();
        for (seed, skills) in (0..12).zip(pairs.into_iter().cycle()) {
            let mut game = Game::new(Position::opening(file.theatre.clone()), 0);
            play_out(&mut game, seed, &mut commanders(skills, seed), &mut Auditor);
            assert!(game.position().clock().over, "{name} {seed}");
        }
    }
}

#[test]
fn a_record_is_the_same_game_as_one_that_is_not_kept_and_reads_back_and_verifies() {
    for (seed, name) in (0..).zip(built_in()) {
        let file = TheatreFile::open(name, &[format!("fog={}", seed % 2 == 0)]).unwrap();
        let skills = [Skill::Veteran, Skill::Volunteer];
        let record = recorded(&file, skills, seed);
        let mut game = Game::new(Position::opening(file.theatre.clone()), 0);
        play_out(&mut game, seed, &mut commanders(skills, seed), &mut ());
        assert_eq!(game.position().snapshot(), record.last());

        let bytes = record.bytes().unwrap();
        let again = Record::read(name, &bytes[..]).unwrap();
        assert!(again.bytes().unwrap() == bytes);
        again.verify(name, Battle::belongs).unwrap();
        let cut = Record::read(name, &bytes[..bytes.len() - 20]).unwrap();
        assert!(cut.was_cut_off() && cut.entries().len() == record.entries().len() - 1);
    }
}

#[test]
fn the_samples_of_the_first_format_open_and_an_altered_record_does_not() {
    let text = include_str!("../samples/record-dots-1.jsonl");
    let record = Record::read("sample", text.as_bytes()).unwrap();
    assert!(
        record.last().clock.over && record.entries().iter().any(|entry| entry.battle.is_some())
    );
    assert_eq!(record.file().source().text(), SAMPLE);
    let (header, rest) = text.split_once('\n').unwrap();
    let altered = format!("{header}\n{}", rest.replacen("\"men\":2010", "\"men\":2009", 1));
    assert!(Record::read("", altered.as_bytes()).is_err());
}

#[test]
fn a_dots_ground_is_the_same_each_time_and_its_exits_are_its_open_roads() {
    let file = TheatreFile::open("tests/samples/dots-1.toml", &[]).unwrap();
    let mut grounds = std::collections::BTreeMap::new();
    for seed in 0..12 {
        let record = recorded(&file, [Skill::Veteran; 2], seed);
        for position in (0..record.entries().len()).map(|entries| record.position(entries)) {
            let Some((meeting, battle)) = position.meeting().zip(Battle::of(&position, seed))
            else {
                continue;
            };
            let map = &battle.scenario.map;
            let terrain: Vec<_> =
                map.hexes().map(|hex| (map.terrain(hex), map.on_road(hex))).collect();
            assert!(*grounds.entry(meeting.dot).or_insert(terrain.clone()) == terrain);
            let off_the_map = usize::from(position.country()[meeting.dot].exit.is_some());
            assert_eq!(
                map.exits(Side::Union).len(),
                position.roads_out(Side::Union, meeting.dot).len() + off_the_map
            );
        }
    }
    assert!(!grounds.is_empty());
}

#[test]
fn each_commander_does_better_than_the_one_below_him() {
    use Skill::{Random, Recruit, Veteran};
    let files: Vec<_> = built_in().map(|name| TheatreFile::open(name, &[]).unwrap()).collect();
    let total = |runner: Skill, hunter: Skill| -> i64 {
        let games = files.iter().flat_map(|file| (0..10).map(move |seed| (file, seed)));
        let scores = games.map(|(file, seed)| {
            let side = file.theatre.roll.withdrawing;
            let skills = Side::BOTH.map(|own| if own == side { runner } else { hunter });
            let mut game = Game::new(Position::opening(file.theatre.clone()), 0);
            play_out(&mut game, seed, &mut commanders(skills, seed), &mut ()).total().thousandths()
        });
        scores.sum()
    };
    assert!([Random, Recruit, Veteran].map(|skill| total(skill, Veteran)).is_sorted());
    assert!([Veteran, Recruit, Random].map(|skill| total(Veteran, skill)).is_sorted());
}

fn read(text: &str) -> Result<Playable, String> {
    Playable::alone(Source::new("mine.toml", text), &[]).map_err(|problems| problems.to_string())
}

#[test]
fn a_slip_is_named() {
    for (old, new, cause) in [
        ("[\"Rear\", \"Camp\"]", "[\"Rear\", \"Kamp\"]", "did you mean `Camp`"),
        ("[37.90, -78.00]", "[37.90, 78.00]", "minus sign"),
        ("[\"Church\", \"Wharf\"]", "[\"Church\", \"Mill\"]", "listed twice"),
        ("dots = [", "dot = [", "`dots`"),
        ("terrain = \"woods\"", "ground = \"olustee\"", "campaign on dots"),
        ("days = 3", "days = 61", "60"),
    ] {
        let error = read(&SAMPLE.replace(old, new)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    for (old, new, cause) in [
        ("  { between = [\"Church\", \"Wharf\"], miles = 8 },", "", "Wharf"),
        ("days = 3", "days = 1", "in time"),
    ] {
        let warnings = read(&SAMPLE.replace(old, new)).unwrap().all_warnings();
        assert!(warnings.iter().any(|own| own.message.contains(cause)), "{warnings:?}");
    }
    let unbridged = read(&SAMPLE.replace("bridge = \"Mill\"", "bridge = false")).unwrap();
    assert!(
        unbridged.dots().unwrap().theatre.country.roads.iter().all(|road| road.bridge.is_none())
    );
    for name in built_in() {
        assert_eq!(TheatreFile::open(name, &[]).unwrap().all_warnings(), []);
    }
}

#[test]
fn an_edit_keeps_the_comments_and_takes_roads_and_units_along() {
    let file = read(&format!("# Mine.\n{SAMPLE}")).unwrap();
    let renamed = file.edited(&Edit::RenameDot(DotId(0), "Old \"Camp\"".into())).unwrap();
    assert!(renamed.source().text().starts_with("# Mine."));
    assert_eq!(renamed.dots().unwrap().theatre.starts, file.dots().unwrap().theatre.starts);
    assert!(file.edited(&Edit::RenameDot(DotId(0), "Mill".into())).is_err());
    let smaller = file.edited(&Edit::RemoveDot(DotId(0))).unwrap();
    let theatre = &smaller.dots().unwrap().theatre;
    assert_eq!((theatre.country.roads.len(), theatre.starts.len()), (4, 3));
}
