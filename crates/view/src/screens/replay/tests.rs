use skedaddle_ai::Skill;
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::Side;

use super::transport::{Replay, Transport};
use crate::actions::Action;
use crate::navigation::{Go, Launch};
use crate::playback::Playback;
use crate::testing::Player;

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
        (player.get::<Playback>().shown() + 1, step(&player)),
        (player.get::<Replay>().retreats[0].end, Some(0))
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
    let file = ScenarioFile::open("yorktown", &[]).unwrap();
    let mut record = Record::begin(&file, 1, Players::solo(Side::Union, "veteran".into()));
    let (mut game, mut commanders) =
        (record.game(), [0, 1].map(|seed| Skill::Veteran.commander(seed)));
    while let Some(side) = game.position().to_act() {
        let order = commanders[side as usize].order(game.view());
        record.apply(&mut game, &order, Vec::new()).unwrap();
    }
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
