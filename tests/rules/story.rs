//! A game's turning points, and the film of them.

use skedaddle_ai::Skill;
use skedaddle_chart::Format;
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::Side;
use skedaddle_story::Story;

fn fought(name: &str, settings: &[&str], skills: [Skill; 2]) -> Record {
    let settings: Vec<String> = settings.iter().map(|&setting| setting.into()).collect();
    let mut record =
        Record::begin(&ScenarioFile::open(name, &settings).unwrap(), 3, Players::default());
    let mut game = record.game();
    let mut commanders = skills.map(|skill| skill.commander(1));
    while let Some(side) = game.position().to_act() {
        let order = commanders[side as usize].order(game.view());
        record.apply(&mut game, &order, Vec::new()).unwrap();
    }
    record
}

/// A film's seconds and bytes.
fn filmed(record: &Record, story: &Story) -> (f32, usize) {
    let mut bytes = Vec::new();
    story.export(record, true, Format::Gif, &mut bytes, &|_| ()).unwrap();
    let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
    (frames.map(|frame| f32::from(frame.unwrap().delay) / 100.0).sum(), bytes.len())
}

#[test]
fn the_turns_with_the_greatest_swings_are_chapters() {
    let record = fought("sailors-creek", &[], [Skill::Veteran; 2]);
    let moments = Story::moments(&record);
    for turn in [1, 3] {
        let score = |moment| Some(if moment > turn { 20.0 } else { 70.0 });
        let story = Story::from_scores(&record, (0..moments.len()).map(score).collect());
        let chapter = story.chapters.iter().find(|chapter| chapter.scores == Some([70.0, 20.0]));
        assert!((moments[turn]..moments[turn + 1]).contains(&chapter.unwrap().start));
        assert!(
            story.chapters.is_sorted_by_key(|chapter| chapter.start) && story.chapters.len() <= 6
        );
    }
}

#[test]
fn highlights_are_under_a_minute_and_8_mb_and_name_no_hex() {
    let record = fought("balls-bluff", &["fog=true"], [Skill::Random, Skill::Veteran]);
    for record in [record.seen_by(Side::Confederate), record] {
        let story = Story::of(&record);
        let (seconds, bytes) = filmed(&record, &story);
        assert!((25.0..60.0).contains(&seconds) && bytes < 8_000_000, "{seconds} {bytes}");
        for chapter in &story.chapters {
            let words = format!("{} {}", chapter.heading, chapter.caption);
            assert!(
                record.scenario().map.hexes().all(|hex| !words.contains(&hex.to_string())),
                "{words}"
            );
            assert!(record.side().is_none() || chapter.scores.is_none());
        }
    }
}

#[test]
fn a_game_that_has_not_begun_has_only_its_stills() {
    let record =
        Record::begin(&ScenarioFile::open("balls-bluff", &[]).unwrap(), 1, Players::default());
    let story = Story::of(&record);
    assert!(story.chapters.is_empty() && filmed(&record, &story).0 < 20.0);
}
