//! A campaign's replay, driven by its messages.

use skedaddle_chart::Format;
use skedaddle_files::Players;
use skedaddle_rules::Side;

use super::transport::{Replay, Transport};
use crate::app::navigation::{Launch, Notice};
use crate::board::Shown;
use crate::playback::export::{Export, Subject};
use crate::playback::marches::Marches;
use crate::testing::{Player, played};

#[test]
fn it_runs_into_a_battle_and_out_again_and_exports() {
    let record = played("banks-retreat", false);
    let mut player = Player::new(Launch::Chronicle(record.clone(), 0, None));
    player.send(Transport::Battle { forward: true });
    let before = player.get::<Marches>().shown();
    player.send(Transport::Play);
    player.until("the field", |player| player.get::<Shown>().scenario.is_some(), Player::idle);
    player.send(Transport::Step { forward: true });
    assert!(player.get::<Shown>().theatre.is_some());
    assert_eq!(player.get::<Marches>().shown(), before + 1);

    let subject = Subject::Orders { orders: 0..usize::MAX, name: "roads".into(), tracks: true };
    player.send(Export::new(record, None, subject, Format::Svg, false));
    player.until("the picture", |player| player.get::<Notice>().0.is_some(), Player::idle);
    assert!(player.get::<Notice>().0.as_ref().unwrap().ends_with("bankss-retreat-roads-1.svg"));
}

#[test]
fn one_that_goes_on_under_fog_shows_only_its_players_view() {
    let mut record = played("jacksons-retreat", true);
    record.truncate(record.start_of_turn(2));
    let solo = record.clone().played_by(Players::solo(Side::Union, "veteran".into()));
    let mut player = Player::new(Launch::Chronicle(solo, 0, None));
    player.send(Transport::SeeAs(None));
    assert_eq!(player.get::<Marches>().position().viewer(), Some(Side::Union));

    let mut player = Player::new(Launch::Chronicle(record, 0, None));
    assert!(player.get::<Replay>().is_curtained && player.get::<Shown>().theatre.is_none());
    player.send(Transport::SeeAs(Some(Side::Confederate)));
    player.send(Transport::SeeAs(Some(Side::Union)));
    assert_eq!(player.get::<Marches>().position().viewer(), Some(Side::Confederate));
}
