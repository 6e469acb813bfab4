use skedaddle_chart::Episode;
use skedaddle_files::{Players, Record};
use skedaddle_rules::{Event, Side};

use super::transport::{Replay, Transport};
use crate::app::actions::Action;
use crate::app::navigation::{Go, Launch};
use crate::playback::Playback;
use crate::sound::Sound;
use crate::testing::{Player, fought};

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
