use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::{Decision, Side};

use super::library::{Library, resume};
use crate::actions::Action;
use crate::navigation::{Go, Launch};
use crate::storage::{Files, Folders, Memory};
use crate::testing::Player;

#[test]
fn a_game_is_saved_listed_and_continued_with_no_disk() {
    let files = Files::new(Memory::default(), Folders::under("nowhere".into()));
    let file = ScenarioFile::open("balls-bluff", &[]).unwrap();
    let record = Record::begin(&file, 7, Players::default());
    let mut player = Player::with_files(files.clone(), Launch::Play { record, file: None });
    player.press(Action::Choose);
    player.press(Action::EndTurn);
    assert_eq!(player.orders(), ["end"]);

    let mut later = Player::with_files(files, Launch::Menu);
    let (path, record) = later.get::<Library>().unfinished().unwrap();
    later.send(resume(path, record));
    assert_eq!(later.orders(), ["end"]);
    assert!(!std::path::Path::new("nowhere").exists());
}

#[test]
fn a_campaign_is_played_as_either_side_and_resumed_between_its_battles() {
    for side in Side::BOTH {
        let file = ScenarioFile::open("james-to-bull-run", &[]).unwrap();
        let record = Record::begin(&file, 7, Players::solo(side, "veteran".into()));
        let mut player = Player::new(Launch::Play { record, file: None });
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
        let next = saved.campaign_after().unwrap().next_battle().unwrap();
        assert_eq!(
            (next.scenario.name.as_str(), next.campaign().unwrap().fought().len()),
            ("Second Manassas", 1)
        );
    }
}
