use skedaddle_files::Players;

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
