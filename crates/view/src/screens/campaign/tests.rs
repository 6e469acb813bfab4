//! Campaigns played through the window's own messages and panels.

use bevy::prelude::State;
use skedaddle_campaign::dots::Battle as Arisen;
use skedaddle_files::Players;
use skedaddle_rules::Side;

use super::Campaign;
use super::commands::Command;
use super::selection::Selection;
use super::staff::Staff;
use crate::app::actions::Action;
use crate::app::honours::Best;
use crate::app::lessons::Lesson;
use crate::app::navigation::{self, Dialog, Go, Launch};
use crate::app::settings::Settings;
use crate::board::Shown;
use crate::playback::marches::Marches;
use crate::testing::{Player, Screen, campaign};

fn solo(name: &str) -> Launch {
    Launch::play(campaign(name, false, Players::solo(Side::Union, "veteran".into())))
}

fn begin(launch: Launch) -> Player {
    let mut player = Player::new(launch);
    player.press(Action::Choose);
    player.idle();
    player
}

/// Skips all that is shown until the player is needed, or it is over.
fn wait(player: &mut Player) {
    let is_needed = |player: &Player| {
        let game = player.get::<Campaign>();
        let is_seen =
            !player.get::<Marches>().is_behind() && game.told == game.record().entries().len();
        let is_his = game.has_say() || game.view().to_act().is_none();
        !player.get::<Staff>().is_busy() && (game.is_curtained() || (is_seen && is_his))
    };
    player.until("his turn", is_needed, |player| player.send(Command::Skip));
    player.idle();
}

fn orders(player: &Player) -> Vec<String> {
    player.saved_campaign().1.entries().iter().map(|entry| entry.order.clone()).collect()
}

fn to_a_meeting(player: &mut Player) {
    player.until(
        "a battle",
        |player| player.get::<Campaign>().view().meeting().is_some(),
        |player| {
            player.send(Command::End);
            wait(player);
        },
    );
}

#[test]
fn a_march_is_weighed_and_given_by_the_chosen_road_and_undone_and_each_step_is_saved() {
    let mut player = begin(solo("banks-retreat"));
    player.touch_dot("Strasburg");
    player.touch_dot("Winchester");
    let march = player.get::<Selection>().march.as_ref().unwrap();
    assert!(
        march.routes.len() > 1 && march.foreseen[0].contains("Middletown"),
        "{:?}",
        march.foreseen
    );
    assert!(orders(&player).is_empty());

    player.send(Command::Route(1));
    player.touch_dot("Winchester");
    assert_eq!(orders(&player).len(), 6);
    assert!(orders(&player).iter().all(|order| order.contains("via")), "{:?}", orders(&player));
    player.press(Action::Undo);
    assert!(orders(&player).is_empty());
}

#[test]
fn the_staff_leaves_alone_what_the_player_has_ordered() {
    let mut player = begin(solo("banks-retreat"));
    player.touch_dot("Front Royal");
    player.press(Action::Rearguard);
    player.press(Action::Staff);
    wait(&mut player);
    let orders = orders(&player);
    let kenlys: Vec<_> = orders.iter().filter(|order| order.contains("kenly")).collect();
    assert_eq!(kenlys, ["rearguard kenly"]);
    assert!(orders.iter().any(|order| order.starts_with("march army-train")));
}

#[test]
fn a_battle_on_hexes_is_saved_inside_its_campaign_resumed_and_brought_back_to_the_map() {
    let mut player = begin(solo("banks-retreat"));
    to_a_meeting(&mut player);
    player.send(Command::FightOnHexes);
    player.idle();
    player.press(Action::Choose);
    player.wait();
    player.play_on(Action::EndTurn);

    let (path, saved) = player.saved_campaign();
    let so_far = saved.battle().unwrap().entries().len();
    assert!(so_far > 1);
    player.send(Go::from(Launch::Menu));
    player.send(Go::from(Launch::resume(saved, path)));
    assert_eq!(*player.get::<State<navigation::Screen>>().get(), navigation::Screen::Battle);
    player.wait();
    player.until("its end", Player::is_over, |player| player.play_on(Action::Staff));

    let (path, saved) = player.saved_campaign();
    player.send(Go::from(Launch::resume(saved, path)));
    let (_, saved) = player.saved_campaign();
    let result = saved.entries().iter().find(|entry| entry.result.is_some()).unwrap();
    assert!(result.battle.as_ref().unwrap().entries().len() > so_far);
    saved.verify("saved", Arisen::belongs).unwrap();
}

#[test]
fn a_campaign_left_to_the_staff_ends_in_a_report_and_a_record_that_verifies() {
    for name in ["olustee", "jacksons-retreat"] {
        let mut player = begin(solo(name));
        wait(&mut player);
        player.send(Command::StaffToTheEnd);
        let is_reported = |player: &Player| *player.get::<State<Dialog>>().get() == Dialog::Report;
        player.until("the report", is_reported, |player| player.send(Command::Skip));
        let (_, saved) = player.saved_campaign();
        assert!(saved.last().clock.over);
        saved.verify(name, Arisen::belongs).unwrap();
        assert!(player.get::<Settings>().best.is_empty(), "its par was changed");
        assert!(Best::of_campaign(&saved).is_none(), "and that holds after a reload");
    }
}

#[test]
fn under_fog_two_players_never_see_each_others_army() {
    let mut player =
        Player::new(Launch::play(campaign("jacksons-retreat", true, Players::default())));
    let mut seats = Vec::new();
    for _ in 0..8 {
        wait(&mut player);
        assert!(player.get::<Campaign>().is_curtained() && player.get::<Shown>().theatre.is_none());
        if player.get::<Campaign>().view().meeting().is_some() {
            player.send(Command::LeaveBattle { watch: false });
            continue;
        }
        player.send(Command::Choose(None));
        player.press(Action::Cancel);
        wait(&mut player);
        let game = player.get::<Campaign>();
        let known = game.record().view(usize::MAX, Some(game.viewer()));
        assert!(
            player.get::<Shown>().scene.counters.iter().all(|counter| known[counter.unit].on_map())
        );
        assert_eq!(known.viewer(), game.view().viewer());
        seats.push(game.viewer());
        player.send(Command::Staff);
    }
    assert_eq!(seats[..2], [Side::Confederate, Side::Union]);
}

#[test]
fn the_lesson_is_won_by_doing_as_it_says() {
    let number = Lesson::all().position(|lesson| lesson.map().dots().is_some()).unwrap();
    let mut screen = Screen::new([1280.0, 900.0], Go::Lesson(number));
    let turned_to = |screen: &mut Screen, page| {
        wait(screen);
        screen.settle();
        assert_eq!(screen.get::<Lesson>().page, page);
    };
    screen.send(Command::ReadOn);
    screen.touch_dot("Millbrook");
    turned_to(&mut screen, 2);
    screen.touch_dot("Landing");
    screen.settle();
    screen.touch("March");
    turned_to(&mut screen, 3);
    screen.touch_dot("Oak Ridge");
    screen.settle();
    screen.touch("Post a rearguard");
    turned_to(&mut screen, 4);
    screen.touch("End turn");
    turned_to(&mut screen, 4);
    screen.touch("Watch");
    screen.until("the field", |player| player.get::<Shown>().scenario.is_some(), Player::idle);
    turned_to(&mut screen, 5);
    screen.send(Command::StaffToTheEnd);
    screen.until(
        "its end",
        |player| player.get::<Lesson>().is_last_page(),
        |player| player.send(Command::Skip),
    );
    assert_eq!(screen.get::<Campaign>().view().snapshot().score.winner, Some(Side::Union));
    assert!(screen.get::<Settings>().progress.lessons.contains("The whole retreat"));
}
