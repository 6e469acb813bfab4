use skedaddle_chart::{Episode, Format};
use skedaddle_files::{Players, Record};
use skedaddle_rules::{Event, Side};
use skedaddle_story::Story;

use super::chapters::Chapters;
use super::export_sheet::Turns;
use super::transport::{Replay, Transport};
use crate::app::actions::Action;
use crate::app::navigation::{Go, Launch, Notice};
use crate::playback::Playback;
use crate::playback::export::{Export, Exports, Subject};
use crate::sound::Sound;
use crate::storage::Files;
use crate::testing::{Player, Screen, fought};

#[test]
fn each_sailing_is_stepped_to_in_turn_and_rings_a_bell() {
    let record = fought("change-of-base", Players::default());
    let mut player = Player::new(Launch::Replay(record.clone(), 0));
    player.send(Transport::Choose(Episode::Sailing));
    let sailings =
        record.events().into_iter().flatten().filter(|event| matches!(event, Event::Sailed { .. }));
    for (number, sailing) in sailings.clone().enumerate() {
        player.press(Action::Next);
        let (animation, time) = player.get::<Playback>().playing().unwrap();
        assert_eq!(animation.playing(time).unwrap().0, sailing);
        assert_eq!(player.get::<Replay>().episode_at(Episode::Sailing, player.get()), Some(number));
    }
    let mut playback = Playback::new(&record, 0);
    let cues: Vec<_> = (0..3000).flat_map(|_| playback.advance(&record, 0.7)).collect();
    assert_eq!(cues.iter().filter(|cue| cue.sound == Sound::Bell).count(), sailings.count());
    assert_eq!(cues.last().unwrap().sound, Sound::Taps);
}

#[test]
fn a_damaged_order_is_warned_of_and_stays_in_a_game_that_goes_on_from_it() {
    let mut text = Vec::new();
    fought("balls-bluff", Players::default()).write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap().replacen(r#""order":"end""#, r#""order":"ned""#, 1);
    let record = Record::read("damaged", text.as_bytes()).unwrap();
    assert!(Player::new(Launch::Replay(record.clone(), 0)).get::<Replay>().damage.is_some());
    let taken_over = record.branch(record.start_of_turn(3), Players::default());
    assert_eq!(*taken_over.last(), record.snapshot(record.start_of_turn(3)));
    assert_eq!(taken_over.damage(), record.damage());
}

#[test]
fn a_replay_steps_through_a_retreat_both_ways_and_seeks() {
    let mut player = Player::flagship(Players {
        union: Some("veteran".into()),
        confederate: Some("veteran".into()),
    });
    player.wait();
    let record = player.saved();
    player.send(Go::from(Launch::Replay(record.clone(), 0)));
    let step = |player: &Player| {
        player
            .get::<Playback>()
            .playing()
            .and_then(|(animation, time)| animation.playing(time))
            .map(|(_, step)| step)
    };
    player.press(Action::Next);
    assert_eq!(
        (player.get::<Playback>().shown(), step(&player)),
        (player.get::<Replay>().episodes(Episode::Retreat)[0].0, Some(0))
    );
    player.press(Action::StepOn);
    assert_eq!(step(&player), Some(1));
    player.press(Action::StepBack);
    assert_eq!(step(&player), Some(0));
    player.send(Transport::Seek(300));
    assert_eq!(*player.get::<Playback>().position().snapshot(), record.snapshot(300));

    let mut playback = Playback::new(&record, 0);
    playback.advance(&record, 1e4);
    assert_eq!(playback.position().snapshot(), record.last());
    playback.rewind(&record, 1e4);
    assert_eq!(playback.shown(), 0);
}

#[test]
fn a_game_under_fog_is_replayed_as_its_player_saw_it_until_it_is_over() {
    let record = fought("yorktown", Players::solo(Side::Union, "veteran".into()));
    let viewer = |player: &Player| player.get::<Playback>().position().viewer();

    let mut player = Player::new(Launch::Replay(record.branch(60, record.players().clone()), 0));
    player.send(Transport::SeeAs(None));
    assert_eq!(viewer(&player), Some(Side::Union));

    player.send(Go::from(Launch::Replay(record.clone(), 60)));
    assert_eq!(viewer(&player), None);
    for side in Side::BOTH {
        player.send(Transport::SeeAs(None));
        player.send(Transport::Seek(60));
        player.send(Transport::SeeAs(Some(side)));
        let shown = player.get::<Playback>().position();
        assert_eq!(shown.snapshot(), record.position(60).seen_by(side).snapshot());
    }
}

#[test]
fn an_unfinished_hot_seat_game_under_fog_shows_nothing_until_it_is_known_who_is_looking() {
    let record = fought("yorktown", Players::default()).branch(60, Players::default());
    let mut player = Player::new(Launch::Replay(record, 0));
    assert!(player.get::<crate::board::Shown>().scenario.is_none());
    player.send(Go::from(player.get::<super::curtain::Waiting>().launch(Side::Union)));
    player.send(Transport::SeeAs(Some(Side::Confederate)));
    assert_eq!(player.get::<Playback>().position().viewer(), Some(Side::Union));
    assert!(!player.get::<Replay>().outlook.may_take(Side::Union));
}

#[test]
fn the_timeline_has_the_chapters_of_the_highlights() {
    let record = fought("balls-bluff", Players::default());
    let mut player = Player::new(Launch::Replay(record.clone(), 0));
    let story = |player: &Player| player.get::<Chapters>().story(player.get()).cloned();
    player.until("the story", |player| story(player).is_some(), Player::idle);
    assert_eq!(story(&player), Some(Story::of(&record)));
}

#[test]
fn every_export_is_drawn_though_more_are_asked_for_meanwhile() {
    let record = fought("balls-bluff", Players::default());
    let mut player = Player::new(Launch::Replay(record.clone(), 0));
    for format in [Format::Gif, Format::Png, Format::Svg] {
        let subject = Subject::Orders { orders: 0..8, name: "start".into(), tracks: false };
        player.send(Export::new(record.clone(), None, subject, format, true));
    }
    player.until("the last", |player| player.get::<Exports>().progress().is_none(), Player::idle);
    assert_eq!(pictures(&player), 3);
}

#[test]
fn the_export_sheet_starts_from_the_turn_on_show_and_says_that_it_is_busy() {
    let record = fought("balls-bluff", Players::default());
    let mut screen = Screen::new([1280.0, 720.0], Launch::Replay(record.clone(), 0));
    for turn in [2, 4] {
        screen.send(Transport::Seek(record.start_of_turn(turn)));
        screen.touch("Export");
        assert!(matches!(*screen.get(), Turns(first, last) if [first, last] == [turn; 2]));
        screen.press(Action::Cancel);
        screen.settle();
    }
    screen.touch("Export");
    screen.touch("GIF");
    screen.wait_for("Drawing Ball's Bluff highlights");
    screen.wait_for("Saved as");
}

/// Asks for two pictures, and at once to quit.
fn quit_while_drawing(prepare: impl FnOnce(&Files)) -> Screen {
    let record = fought("balls-bluff", Players::default());
    let mut screen = Screen::new([1280.0, 720.0], Launch::Replay(record.clone(), 0));
    prepare(screen.get());
    for format in [Format::Gif, Format::Png] {
        let subject = Subject::Orders { orders: 0..8, name: "start".into(), tracks: false };
        screen.app.world_mut().write_message(Export::new(
            record.clone(),
            None,
            subject,
            format,
            true,
        ));
    }
    screen.idle();
    screen.send(Go::Quit);
    assert!(!has_quit(&screen));
    screen
}

fn has_quit(player: &Player) -> bool {
    player.app.should_exit().is_some()
}

fn pictures(player: &Player) -> usize {
    let files = player.get::<Files>();
    files.list(&files.folders.pictures).len()
}

#[test]
fn the_window_closes_only_when_its_pictures_are_saved() {
    let mut screen = quit_while_drawing(|_| ());
    screen.until("the end", has_quit, Player::idle);
    assert_eq!(pictures(&screen), 2);
}

#[test]
fn the_window_stays_open_to_say_that_a_picture_was_not_saved() {
    let mut screen = quit_while_drawing(|files| {
        std::fs::write(&files.folders.pictures, "not a folder").unwrap();
    });
    screen.until("the last", |player| player.get::<Exports>().progress().is_none(), Player::idle);
    for _ in 0..5 {
        screen.idle();
        assert!(!has_quit(&screen));
    }
    assert!(screen.get::<Notice>().0.as_ref().is_some_and(|words| words.contains("pictures")));
}
