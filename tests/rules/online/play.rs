//! Whole games, played by commanders who have only their own news.

use skedaddle_ai::{Commander, Skill, Veteran};
use skedaddle_files::{Assignment, Command, Recorded, dots, position_json};
use skedaddle_online::{
    Ask, Battles, Guest, Match, Move, Outcome, Proposal, Request, Seat, Spares, seed_hash,
};
use skedaddle_rules::{Order, Side, Task};

use super::{Table, fogged};

/// A position with its units in one order, since a guest has them as they came to light.
fn listed(mut position: serde_json::Value) -> serde_json::Value {
    let mut units = position["units"].take().as_array().unwrap().clone();
    units.sort_by_key(|unit| unit["id"].to_string());
    serde_json::json!([units, position["guns"], position["clock"]])
}

fn latest(guest: &mut Guest) -> serde_json::Value {
    while guest.can_go_on() {
        guest.go_on();
    }
    listed(match guest.battle() {
        Some(battle) => position_json(battle.client.view()),
        None => dots::position_json(&guest.map().unwrap().position(usize::MAX)),
    })
}

/// Now and again the match is loaded afresh, and somebody opens his link afresh.
fn play_out(table: &mut Table) {
    table.moment.is_there = [true; 2];
    let mut veterans = [Veteran::default(), Veteran::default()];
    for step in 0_usize.. {
        let Some(side) = table.to_act() else { break };
        if step % 97 == 50 {
            table.reload();
            table.guests[step % 3] = table.newcomer(Seat::ALL[step % 3]);
            veterans = Default::default();
        }
        if table.guest(side).can_go_on() {
            veterans = Default::default();
        }
        for seat in [Seat::Union, Seat::Confederate, Seat::Umpire] {
            let known = latest(&mut table.guests[seat as usize]);
            // One who waits hears of an order only when the decisions that it brought on are made.
            if step % 10 == 0 && seat != side.enemy().into() {
                assert_eq!(known, listed(table.game.position(seat)), "{seat:?}");
            }
        }
        if table.guest(side).battle().is_some() {
            let order = veterans[side as usize].order(table.view(side));
            table.ask(side, Ask::Command(Command::Order(order))).unwrap();
        } else {
            let view = table.guest(side).map().unwrap().position(usize::MAX);
            for order in skedaddle_campaign::dots::Commander::new(Skill::Veteran, 1).half(&view) {
                _ = table.order(side, &order.write(view.theatre()));
            }
        }
    }
    table.reload();
    table.verify();
}

#[test]
fn a_battle_under_fog_is_played_from_news_alone_and_its_record_has_the_promised_seed() {
    let mut table = Table::new(&fogged("falling-waters"), 11);
    let promised = table.status(Seat::Watch).seed_hash.clone();
    play_out(&mut table);
    let Recorded::Battle(record) = table.record(Seat::Union, None) else { panic!() };
    assert_eq!((record.first_seed(), seed_hash(11)), (11, promised));
    assert!(record.entries().iter().any(|entry| entry.order.starts_with("retreat")));
    let winner = record.last().score.winner;
    assert_eq!(table.status(Seat::Watch).outcome, Some(Outcome { winner, resigned: false }));
}

#[test]
fn a_campaign_on_dots_is_played_with_its_battles_by_the_staffs_or_on_hexes() {
    for (fog, battles) in [(true, Battles::Staff), (true, Battles::Hexes), (false, Battles::Staff)]
    {
        let proposal = Proposal { fog: Some(fog), battles, ..Proposal::of("olustee") };
        let mut table = Table::new(&proposal, 3);
        play_out(&mut table);
        let Recorded::Dots(record) = table.record(Seat::Union, None) else { panic!() };
        assert!(record.entries().iter().any(|entry| entry.battle.is_some()));
    }
}

#[test]
fn linked_battles_go_on_by_themselves_and_keep_their_seed_to_the_end() {
    let linked = "format = 1\nname = 'Two'\nbattles = [{ scenario = 'balls-bluff' }, { scenario = 'balls-bluff', after = 1 }]";
    let mut table = Table::new(&fogged(linked), 5);
    while table.status(Side::Union).fought.is_empty() {
        table.ask(table.to_act().unwrap(), Ask::Staff).unwrap();
    }
    assert!(table.guest(Side::Union).can_go_on());
    assert!(table.game.record(Seat::Union, Some(1)).is_err());
    let [own, told] = Side::BOTH.map(|side| table.view(side).snapshot().score);
    assert!(own.total() == told.total() && own != told && told.total() == told.left_behind);
    play_out(&mut table);
    assert_eq!(table.status(Seat::Watch).fought.len(), 2);
}

#[test]
fn standing_orders_keep_a_players_own_numbers_for_units() {
    for side in Side::BOTH {
        let mut table = Table::new(&fogged("change-of-base"), 1);
        if table.to_act() != Some(side) {
            table.order(side.enemy(), "end").unwrap();
        }
        let own: Vec<_> = table.view(side).on_map(side).collect();
        let tasks = vec![Task::Follow(own[1])];
        let follow =
            Assignment { units: vec![own[0]], tasks: tasks.clone(), ..Assignment::default() };
        table.ask(side, Ask::Command(Command::Assign(follow))).unwrap();
        table.reload();
        assert_eq!(
            table.newcomer(side).battle().unwrap().client.standing().orders,
            [(own[0], tasks)]
        );
        let nobody = Order::Rearguard(skedaddle_rules::UnitId(299));
        assert!(table.ask(side, Ask::Command(Command::Order(nobody))).is_err());
    }
}

#[test]
fn games_that_share_a_world_go_as_they_would_alone() {
    let file = fogged("falling-waters").read().unwrap();
    let begin =
        |seed| Match::begin("game", &file, <_>::default(), seed, &Spares::default()).unwrap().0;
    let half = |game: &mut Match| {
        let seat = game.status(Seat::Umpire, 0).to_act?.into();
        let number = game.receipt(seat).number;
        game.ask(seat, Request { number, id: number.to_string(), ask: Ask::Staff }, <_>::default())
            .unwrap()
    };
    let spares = Spares::default();
    let mut games: Vec<_> = (0..4).map(|seed| (begin(seed), begin(seed).rest(&spares))).collect();
    while !games.is_empty() {
        let (mut alone, resting) = games.remove(0);
        let mut sharing = resting.wake(&spares);
        let moves = [&mut alone, &mut sharing].map(|game| serde_json::json!(half(game)));
        assert_eq!(moves[0], moves[1]);
        assert_eq!(alone.position(Seat::Union), sharing.position(Seat::Union));
        games.extend((!moves[0].is_null()).then(|| (alone, sharing.rest(&spares))));
    }
}

#[test]
fn one_who_comes_back_is_shown_all_since_his_own_last_order() {
    let mut table = Table::new(&fogged("balls-bluff"), 1);
    table.ask(Side::Confederate, Ask::Staff).unwrap();
    assert_eq!(table.newcomer(Side::Union).battle().unwrap().watched, 0);
    table.order(Side::Union, "end").unwrap();
    let seen = table.guest(Side::Union).battle().unwrap().client.record().entries().len();
    table.ask(Side::Confederate, Ask::Staff).unwrap();
    table.reload();
    let back = table.newcomer(Side::Union);
    assert_eq!(back.battle().unwrap().watched, seen);
    assert!(back.battle().unwrap().client.record().entries().len() > seen);
}

#[test]
fn moves_of_the_first_format_load_and_play_on() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/moves-1.jsonl");
    let sample = std::fs::read_to_string(path).unwrap();
    let moves: Vec<Move> = sample.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut table =
        Table::of((Match::load("game", &moves, &super::SPARES).unwrap(), moves[0].clone()));
    table.moves = moves;
    assert!(table.guest(Side::Union).messages().iter().any(|said| said.text == "Good luck"));
    play_out(&mut table);
}
