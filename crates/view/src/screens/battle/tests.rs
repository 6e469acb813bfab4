use bevy::prelude::State;
use skedaddle_ai::Role;
use skedaddle_files::Players;
use skedaddle_rules::{Decision, Mode, Order, Side};

use super::choices::Choices;
use super::commands::Command;
use super::game::Battle;
use super::standing::Standing;
use crate::actions::Action;
use crate::lessons::Lesson;
use crate::navigation::{Dialog, Go, Launch, Notice};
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
    let scenario = player.get::<Battle>().record.scenario().clone();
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
                    battle.record.scenario(),
                )
            });
            player.send(match written.map(|orders| orders.unwrap().remove(0).order) {
                Some(Order::Retreat { .. }) | None => Command::Choose(None),
                Some(order) => Command::Give(order),
            });
        }
    }
}
