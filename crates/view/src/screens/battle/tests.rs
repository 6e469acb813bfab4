use bevy::prelude::State;
use skedaddle_ai::Role;
use skedaddle_files::{Players, Record, ScenarioFile, Source};
use skedaddle_rules::{Decision, Mode, Order, Side, UnitId};

use super::choices::Choices;
use super::commands::Command;
use super::game::Battle;
use super::standing::Standing;
use crate::actions::Action;
use crate::board::Shown;
use crate::lessons::Lesson;
use crate::navigation::{Dialog, Go, Launch, Notice};
use crate::playback::Playback;
use crate::testing::{Player, hex};

#[test]
fn a_whole_game_is_played_by_keyboard_as_either_side_and_saved_as_it_goes() {
    let mut decisions = 0;
    for side in Side::BOTH {
        let mut player = Player::flagship(Players::solo(side, "veteran".into()));
        player.wait();
        player.until("the end", Player::is_over, |player| {
            assert_eq!(player.saved().last(), player.position().snapshot());
            if player.position().decision().is_some() {
                decisions += 1;
                player.press(Action::Next);
            }
            player.play_on(Action::Staff);
            assert_eq!(player.get::<Notice>().0, None);
        });
        assert!(*player.get::<State<Dialog>>() == Dialog::Report);
        player.saved().verify("the save").unwrap();
    }
    assert!(decisions > 0);
}

#[test]
fn the_keyboard_selects_marches_and_attacks_and_undo_stops_at_the_roll() {
    let mut player = Player::flagship(Players::default());
    player.steer_to(hex("1008"));
    player.press(Action::Choose);
    player.steer_to(hex("0908"));
    player.press(Action::Choose);
    assert_eq!(player.orders(), ["march mccall 0908"]);
    player.press(Action::Undo);
    assert_eq!((player.orders().len(), player.saved().entries().len()), (0, 0));
    player.press(Action::Redo);
    player.steer_to(hex("0708"));
    player.press(Action::Choose);
    assert_eq!(player.orders().len(), 2, "it marches up, and shows the odds before it attacks");
    player.press(Action::Choose);
    player.wait();
    player.press(Action::Undo);
    assert_eq!(player.orders()[2], "attack mccall 0708");
    assert!(player.get::<Notice>().0.as_ref().unwrap().contains("last die roll"));
}

#[test]
fn a_corps_follows_its_standing_orders_while_the_game_runs_on() {
    let mut player = Player::flagship(Players::solo(Side::Union, "random".into()));
    let scenario = player.get::<Battle>().record().scenario().clone();
    let peck = scenario.units().find(|&id| scenario[id].id == "peck").unwrap();
    player.send(Command::Select(peck));
    player.press(Action::Corps);
    player.press(Action::Leave);
    let standing = player.get::<Standing>().orders.clone();
    assert_eq!(
        standing.values().collect::<Vec<_>>(),
        [&Role::Embark(hex("2021"), Mode::WithEquipment); 2]
    );
    assert_eq!(player.saved().end_of_order(1), Some(2), "the line that gives them is no order");
    let resumed = Player::new(Launch::Play { record: player.saved(), file: None });
    assert_eq!(resumed.get::<Standing>().orders, standing, "they are saved too");
    player.until(
        "turn 8",
        |player| player.position().clock().turn >= 8,
        |player| player.play_on(Action::RunOn),
    );
    assert!(standing.keys().all(|&unit| player.position()[unit].passage.voyage.is_some()));
}

#[test]
fn a_game_stopped_in_the_middle_of_a_decision_resumes_there() {
    let mut player = Player::flagship(Players::solo(Side::Union, "veteran".into()));
    let retreats =
        |player: &Player| matches!(player.position().decision(), Some(Decision::Retreat(_)));
    player.until("a retreat", retreats, |player| player.play_on(Action::EndTurn));
    let resumed = Player::new(Launch::Play { record: player.saved(), file: None });
    assert_eq!(resumed.get::<Choices>().orders, player.get::<Choices>().orders);
}

#[test]
fn every_lesson_can_be_followed_to_its_end_and_allows_nothing_else() {
    for Lesson { number, pages, .. } in Lesson::all() {
        let mut player = Player::new(Go::Lesson(number));
        for (place, page) in pages.iter().enumerate() {
            player.press(Action::Play);
            if page.order.as_deref() != Some("end") {
                player.press(Action::EndTurn);
            }
            let battle = player.get::<Battle>();
            assert_eq!(
                (player.get::<Lesson>().page, &battle.unsaved),
                (place, &None),
                "lesson {number}"
            );
            let written = page.order.as_ref().map(|order| {
                skedaddle_files::read_orders(
                    &skedaddle_files::Source::new("page", order),
                    battle.record().scenario(),
                )
            });
            player.send(match written.map(|orders| orders.unwrap().remove(0).order) {
                Some(Order::Retreat { .. }) | None => Command::Choose(None),
                Some(order) => Command::Give(order),
            });
        }
    }
}

fn yorktown(players: Players) -> Player {
    let record = Record::begin(&ScenarioFile::open("yorktown", &[]).unwrap(), 7, players);
    Player::new(Launch::Play { record, file: None })
}

/// Every counter on the board is the viewer's own, or one that his side has seen.
fn shows_only_what_is_known(player: &Player) {
    let battle = player.get::<Battle>();
    let view = battle.truth().position(usize::MAX).seen_by(battle.viewer());
    assert!(player.get::<Shown>().scene.counters.iter().all(|counter| view.knows(counter.unit)));
    assert_eq!(battle.position().snapshot(), view.snapshot());
}

#[test]
fn a_game_under_fog_is_played_through_as_either_side_on_its_view() {
    for side in Side::BOTH {
        let mut player = yorktown(Players::solo(side, "veteran".into()));
        player.press(Action::Choose);
        player.wait();
        assert!(!player.get::<Shown>().scene.unseen.is_empty());
        player.until("the end", Player::is_over, |player| {
            shows_only_what_is_known(player);
            player.play_on(Action::Staff);
        });
        player.get::<Battle>().truth().verify("the game").unwrap();
    }
}

#[test]
fn in_hot_seat_under_fog_the_screen_is_cleared_for_each_hand_over() {
    let mut player = yorktown(Players::default());
    let mut hand_overs = 0;
    player.until("the end", Player::is_over, |player| {
        let battle = player.get::<Battle>();
        if battle.is_curtained() {
            let (next, length) = (battle.to_act(), battle.truth().entries().len());
            player.press(Action::EndTurn);
            assert!(player.get::<Shown>().scenario.is_none());
            assert_eq!(player.get::<Battle>().truth().entries().len(), length);
            player.press(Action::Choose);
            assert_eq!(Some(player.get::<Battle>().viewer()), next);
            player.press(Action::Cancel);
            hand_overs += 1;
        } else if player.get::<Playback>().is_behind(battle.record()) {
            player.press(Action::Play);
        } else {
            shows_only_what_is_known(player);
            let deciding = player.position().decision().is_some();
            player.press(if deciding { Action::Choose } else { Action::Staff });
        }
    });
    assert!(hand_overs > 10);
}

#[test]
fn under_fog_undo_stops_at_a_discovery() {
    let text = "format = 1\nfog = true\nmap.terrain = '........'\nunits = [\
        { id = 'a', side = 'union', arm = 'infantry', hex = 101, men = 900 },\
        { id = 'b', side = 'csa', arm = 'infantry', hex = 701, men = 900 }]";
    let file = ScenarioFile::read(Source::new("lane", text), &[]).unwrap();
    let record = Record::begin(&file, 1, Players::solo(Side::Union, "veteran".into()));
    let mut player = Player::new(Launch::Play { record, file: None });
    player.press(Action::Choose);
    let march = |to| Command::Give(Order::March { unit: UnitId(0), to: hex(to), forced: false });

    player.send(march("0201"));
    player.press(Action::Undo);
    assert!(player.orders().is_empty());
    player.send(march("0301"));
    player.press(Action::Undo);
    assert_eq!(player.orders(), ["march a 0301"]);
    assert!(player.get::<Notice>().0.as_ref().unwrap().contains("discovery"));
}
