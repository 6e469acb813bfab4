use skedaddle_files::{Players, Recipe, Record, ScenarioFile, Source, generate};
use skedaddle_rules::{Decision, Side};

use super::contents::Page;
use super::library::{Library, resume};
use super::setup::Setup;
use crate::app::actions::Action;
use crate::app::navigation::{Go, Launch, Notice};
use crate::storage::{Files, Folders, Memory};
use crate::testing::Player;
use crate::transfer::arrivals::Arrival;

#[test]
fn a_game_is_saved_listed_and_continued_with_no_disk() {
    let files = Files::new(Memory::default(), Folders::under("nowhere".into()));
    let file = ScenarioFile::open("balls-bluff", &[]).unwrap();
    let record = Record::begin(&file, 7, Players::default());
    let mut player = Player::with_files(files.clone(), Launch::play(record));
    player.press(Action::Choose);
    player.press(Action::EndTurn);
    player.press(Action::EndTurn);
    assert_eq!(player.orders(), ["end"]);

    let mut later = Player::with_files(files, Launch::Menu);
    let (path, record) = later.get::<Library>().unfinished().unwrap();
    later.send(resume(path, record));
    assert_eq!(later.orders(), ["end"]);
    assert!(!std::path::Path::new("nowhere").exists());
}

#[test]
fn the_menu_opens_at_the_lessons_until_there_is_a_game_and_a_game_can_be_deleted() {
    let files = Files::new(Memory::default(), Folders::under("nowhere".into()));
    let menu = || Player::with_files(files.clone(), Launch::Menu);
    assert_eq!(*menu().get::<Page>(), Page::Lessons);
    let record =
        Record::begin(&ScenarioFile::open("balls-bluff", &[]).unwrap(), 7, Players::default());
    Player::with_files(files.clone(), Launch::play(record));
    assert_eq!(*menu().get::<Page>(), Page::Battle(0));

    let mut library = Library::open(&files);
    library.delete(&library.saves[0].path.clone(), &files).unwrap();
    assert!(library.saves.is_empty() && Library::open(&files).saves.is_empty());
}

#[test]
fn a_campaign_is_played_as_either_side_and_resumed_between_its_battles() {
    for side in Side::BOTH {
        let file = ScenarioFile::open("james-to-bull-run", &[]).unwrap();
        let record = Record::begin(&file, 7, Players::solo(side, "veteran".into()));
        let mut player = Player::new(Launch::play(record));
        player.press(Action::Choose);
        player.wait();
        let mut ports = 0;
        player.until("the end", Player::is_over, |player| {
            ports += usize::from(matches!(
                player.position().decision(),
                Some(Decision::HomePort { .. })
            ));
            player.play_on(Action::Staff);
        });
        assert_eq!(ports > 0, side == Side::Union);
        player.send(Go::from(Launch::Menu));
        let (_, saved) = player.get::<Library>().unfinished().unwrap();
        let next = skedaddle_campaign::Campaign::of(&crate::testing::battle(saved.clone()))
            .unwrap()
            .next_battle()
            .unwrap();
        assert_eq!(
            (next.scenario.name.as_str(), next.campaign().unwrap().fought.len()),
            ("Second Manassas", 1)
        );
    }
}

#[test]
fn a_scenario_that_is_brought_gets_a_page_and_a_par_and_a_bad_one_says_why() {
    let text = generate(Recipe { units: 4, ..Recipe::from_seed(1) });
    let mut player = Player::new(Launch::Menu);
    player.send(Arrival::Given(vec![("mine.toml".into(), b"format = 1\nnmae = 2"[..].into())]));
    assert!(player.get::<Notice>().0.as_ref().unwrap().contains("mine.toml, line 2"));

    player.send(Arrival::Given(vec![("mine.toml".into(), text.as_bytes().into())]));
    let par = |player: &Player| player.get::<Setup>().battle.as_ref()?.scenario().victory.par;
    player.until("the par", |player| par(player).is_some(), Player::idle);
    assert_eq!(*player.get::<Page>(), Page::Brought);
    let plain = ScenarioFile::read(Source::new("mine", &text), &[]).unwrap();
    assert_eq!(par(&player), skedaddle_ai::fair_par(&plain.scenario));
}
