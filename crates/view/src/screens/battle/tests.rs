mod help;
mod hot_seat;
mod lessons;

use bevy::prelude::State;
use skedaddle_ai::Role;
use skedaddle_files::{Players, Record, ScenarioFile, Source};
use skedaddle_rules::{Decision, Mode, Order, Side, UnitId};

use super::autopilot::Finish;
use super::choices::Choices;
use super::commands::Command;
use super::game::Battle;
use super::recap::Recap;
use crate::app::actions::Action;
use crate::app::navigation::{Dialog, Go, Launch, Notice};
use crate::app::settings::Settings;
use crate::board::Shown;
use crate::playback::Playback;
use crate::testing::{Player, fought, hex};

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
    assert_eq!(player.orders().len(), 1, "it shows the odds before anything moves");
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
    let standing = player.get::<Battle>().client().standing().orders.clone();
    let roles: Vec<Role> = standing.iter().map(|(_, tasks)| Role::of(tasks)).collect();
    assert_eq!(roles, [Role::Embark(hex("2021"), Mode::WithEquipment); 2]);
    let resumed = Player::new(Launch::Play { record: player.saved(), file: None });
    assert_eq!(resumed.get::<Battle>().client().standing().orders, standing, "they are saved too");
    player.until(
        "turn 8",
        |player| player.position().clock().turn >= 8,
        |player| player.play_on(Action::RunOn),
    );
    assert!(standing.iter().all(|&(unit, _)| player.position()[unit].passage.voyage.is_some()));
}

#[test]
fn a_game_stopped_in_the_middle_of_a_decision_resumes_there() {
    let mut player = Player::flagship(Players::solo(Side::Union, "veteran".into()));
    player.app.world_mut().resource_mut::<Settings>().free_retreat = false;
    let retreats =
        |player: &Player| matches!(player.position().decision(), Some(Decision::Retreat(_)));
    player.until("a retreat", retreats, |player| player.play_on(Action::EndTurn));
    let resumed = Player::new(Launch::Play { record: player.saved(), file: None });
    assert_eq!(resumed.get::<Choices>().orders, player.get::<Choices>().orders);
}

fn yorktown(players: Players) -> Player {
    let record = Record::begin(&ScenarioFile::open("yorktown", &[]).unwrap(), 7, players);
    Player::new(Launch::play(record))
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
fn under_fog_undo_stops_at_a_discovery() {
    let text = "format = 1\nfog = true\nmap.terrain = '........'\nunits = [\
        { id = 'a', side = 'union', arm = 'infantry', hex = 101, men = 900 },\
        { id = 'b', side = 'csa', arm = 'infantry', hex = 701, men = 900 }]";
    let file = ScenarioFile::read(Source::new("lane", text), &[]).unwrap();
    let record = Record::begin(&file, 1, Players::solo(Side::Union, "veteran".into()));
    let mut player = Player::new(Launch::play(record));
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

/// A hot-seat game on a strip of open ground, with the briefing closed.
fn lane(units: &str) -> Player {
    let row = ".".repeat(14);
    let text = format!(
        "format = 1\nmap.terrain = '''\n{row}\n{row}\n{row}'''\nmap.roads = [['0102', '0202']]\nmap.exits.union = ['0102']\nunits = [{units}]"
    );
    let file = ScenarioFile::read(Source::new("lane", &text), &[]).unwrap();
    let mut player = Player::new(Launch::Play {
        record: Record::begin(&file, 1, Players::default()),
        file: None,
    });
    player.press(Action::Choose);
    player
}

const FAR_APART: &str = "{ id = 'a', side = 'union', arm = 'infantry', hex = 902, men = 3000 },\
    { id = 'b', side = 'csa', arm = 'infantry', hex = 1402, men = 900 }";
const CLOSE: &str = "{ id = 'a', side = 'union', arm = 'infantry', hex = 902, men = 3000 },\
    { id = 'b', side = 'csa', arm = 'infantry', hex = 1102, men = 30000 }";

#[test]
fn a_standing_order_that_is_done_does_not_come_back() {
    let mut player = lane(FAR_APART);
    player.send(Command::Select(UnitId(0)));
    player.send(Command::SendTo(hex("0502")));
    assert_eq!(player.get::<Battle>().client().standing().orders.len(), 1);
    let turn = |turn| move |player: &Player| player.position().clock().turn == turn;
    player.until("turn 3", turn(3), |player| player.play_on(Action::EndTurn));
    assert_eq!(player.position()[UnitId(0)].hex(), hex("0502"));
    player.play_on(Action::Staff);
    assert_ne!(player.position()[UnitId(0)].hex(), hex("0502"));
    assert!(player.get::<Battle>().client().standing().orders.is_empty());
}

#[test]
fn an_order_given_at_the_desk_goes_on_and_its_player_is_told_who_is_in_the_way() {
    let old = include_str!("../../../../../tests/samples/record-desk.jsonl");
    let record = Record::read("a", old.as_bytes()).unwrap();
    let mut player = Player::new(Launch::play(record));
    let peck = |player: &Player| player.position()[UnitId(5)].hex();
    let before = peck(&player);
    player.play_on(Action::Choose);
    assert_eq!(player.position().clock().side, Side::Union, "the rest of the post is carried out");
    player.play_on(Action::Staff);
    assert_ne!(peck(&player), before);

    let mut player = lane(&FAR_APART.replace("1402", "702"));
    let march = skedaddle_rules::Task::march([hex("0702")]);
    player.send(Command::Select(UnitId(0)));
    player.send(Command::Stand(vec![march]));
    let news = "a: the order waits, since b is in the way at 0702.";
    assert_eq!(player.get::<Notice>().0.as_deref(), Some(news));
    player.play_on(Action::EndTurn);
    player.play_on(Action::EndTurn);
    assert!(player.get::<Recap>().lines.contains(&news.into()));
}

#[test]
fn a_unit_that_is_driven_loses_its_orders_and_the_next_half_opens_with_the_news() {
    let mut player = lane(CLOSE);
    player.send(Command::Select(UnitId(0)));
    player.press(Action::Hold);
    player.play_on(Action::EndTurn);
    player.click(hex("1102"));
    player.click(hex("0902"));
    assert_eq!(player.orders(), ["end"], "nothing moves until the attack is confirmed");
    player.press(Action::Choose);
    player.wait();
    player.until(
        "turn 2",
        |player| player.position().clock().turn == 2,
        |player| player.play_on(Action::EndTurn),
    );
    assert!(player.get::<Battle>().client().standing().orders.is_empty());
    let recap = player.get::<Recap>();
    assert_eq!(recap.moves.iter().map(|way| way[0]).collect::<Vec<_>>(), [hex("1102")]);
    assert!(recap.lines[0].starts_with("The enemy made 1 attack. You lost"), "{:?}", recap.lines);
    assert!(recap.lines[1].contains("without orders"), "{:?}", recap.lines);
}

#[test]
fn the_news_names_those_whom_the_enemy_has_come_up_to() {
    let mut player = lane(&CLOSE.replace("id = 'a'", "id = 'a', name = '1st Div.'"));
    player.send(Command::Give(Order::End));
    player.wait();
    player.send(Command::Give(Order::March { unit: UnitId(1), to: hex("1002"), forced: false }));
    player.wait();
    player.send(Command::Give(Order::End));
    player.wait();
    assert_eq!(player.get::<Recap>().lines[0], "The enemy is now beside 1st Div.");
}

#[test]
fn ending_a_turn_with_an_idle_unit_in_danger_takes_a_second_press() {
    let mut player = lane(CLOSE);
    player.press(Action::EndTurn);
    assert!(player.orders().is_empty() && player.get::<Notice>().0.is_some());
    player.press(Action::EndTurn);
    assert_eq!(player.orders(), ["end"]);
}

#[test]
fn the_route_offered_first_does_not_run_into_the_enemys_rear_to_save_a_few_men() {
    let mut bettered = 0;
    for name in ["change-of-base", "second-manassas", "cedar-creek", "sailors-creek"] {
        let record = fought(name, Players::default());
        for position in (0..record.entries().len()).map(|entries| record.position(entries)) {
            let choices = Choices::of(&position);
            let Some(first) = choices.counsel.first() else { continue };
            let safe =
                choices.counsel.iter().zip(&choices.routes).filter(|(counsel, _)| !counsel.cut_off);
            let as_cheap =
                safe.filter(|(_, route)| route.loss_steps() <= choices.routes[0].loss_steps());
            assert!(
                !first.cut_off || (as_cheap.count() == 0 && choices.warnings().count() > 0),
                "{name}"
            );
            bettered += usize::from(choices.orders[0] != position.default_order());
        }
    }
    assert!(bettered > 0);
}

#[test]
fn the_staff_plays_to_the_end_and_the_best_result_is_kept() {
    let file = ScenarioFile::open("balls-bluff", &[]).unwrap();
    let easier = ScenarioFile::open("balls-bluff", &["embarkation.beach_night=1".into()]).unwrap();
    for (file, kept) in [(file, 1), (easier, 0)] {
        let record = Record::begin(&file, 1, Players::solo(Side::Union, "recruit".into()));
        let mut player = Player::new(Launch::play(record));
        player.press(Action::Choose);
        player.wait();
        player.send(Command::EndTurn(Finish::ToTheEnd));
        player.press(Action::Play);
        player.until(
            "the report",
            |player| *player.get::<State<Dialog>>() == Dialog::Report,
            Player::idle,
        );
        assert_eq!(Settings::load(player.get()).0.best.len(), kept);
    }
}

#[test]
fn the_recap_follows_an_undo() {
    let mut player = lane(FAR_APART);
    player.play_on(Action::EndTurn);
    player.send(Command::Give(Order::March { unit: UnitId(1), to: hex("1302"), forced: false }));
    player.wait();
    player.send(Command::Give(Order::End));
    player.wait();
    assert_eq!(player.get::<Recap>().moves.len(), 1);
    player.press(Action::Undo);
    player.press(Action::Undo);
    player.send(Command::Give(Order::End));
    player.wait();
    assert_eq!(player.get::<Recap>().lines, ["All has been quiet."]);
}

#[test]
fn a_retreat_names_only_those_who_attacked() {
    let mut player = lane(&format!(
        "{}, {{ id = 'c', side = 'csa', arm = 'train', hex = 1002, men = 90 }}",
        CLOSE.replace("1102", "1002")
    ));
    player.send(Command::Give(Order::End));
    player.wait();
    player.send(Command::Give(Order::Attack { units: vec![UnitId(1)], hex: hex("0902") }));
    assert_eq!(player.get::<Battle>().attackers(hex("0902")), Some(&[UnitId(1)][..]));
}

#[test]
fn a_game_of_older_rules_goes_on_in_its_own_file_unless_that_has_gone_another_way() {
    let old = include_str!("../../../../../tests/samples/release-1/unfinished.jsonl");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    std::fs::write(&path, old).unwrap();
    let record = Record::open(&path).unwrap();
    let play = || {
        let record = record.branch(usize::MAX, Players::default());
        let mut player = Player::new(Launch::Play { record, file: Some(path.clone()) });
        player.send(Command::Give(player.position().default_order()));
        assert_eq!(player.get::<Battle>().truth().entries().len(), old.lines().count());
        std::fs::read_to_string(&path).unwrap()
    };
    let once = play();
    assert!(once.lines().skip(1).take(240).eq(old.lines().skip(1)) && once.lines().count() == 242);
    assert!(play() == once, "a second copy, read before the first was played, is saved elsewhere");
}
