//! Two games that differ only in what a seat cannot see send that seat the same bytes.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use skedaddle_ai::Skill;
use skedaddle_files::{Command, Playable};
use skedaddle_online::{Ask, Battles, Match, Proposal, Seat};
use skedaddle_rules::{Decimal, Side};

use super::Table;

/// The armies meet in the west. Beyond a wide water, the enemy of `side` has a reserve that is
/// another in each game. If it is listed first it moves the others' numbers, and so their dice.
fn on_hexes(side: Side, withdrawing: Side, reserve: &str, is_first: bool) -> String {
    let (own, enemy) = (side.to_string(), side.enemy().to_string());
    let mut fighters = String::new();
    for (place, arm) in (1..).zip(["infantry", "cavalry", "infantry"]) {
        let unit = |id, side, column| {
            format!(
                "{{ id = '{id}{place}', side = '{side}', arm = '{arm}', men = {}, corps = '{id}', hex = '{column:02}{:02}' }},\n",
                900 * place,
                2 * place
            )
        };
        fighters += &(unit("foe", &enemy, 7) + &unit("own", &own, 3));
    }
    let units = if is_first { [reserve, &fighters] } else { [&fighters, reserve] }.concat();
    let terrain = format!("{}{}{}\n", ". ".repeat(10), "~ ".repeat(14), ". ".repeat(4)).repeat(7);
    format!(
        "format = 1\nfog = true\nwithdrawing = '{withdrawing}'\nclock = {{ turns = 4 }}\nunits = [{units}]
         [map]\nterrain = '''\n{terrain}'''\nroads = [['0501', '0502']]\nexits = {{ {withdrawing} = ['0501'] }}"
    )
}

/// The same on dots, where the reserve has roads of its own.
fn on_dots(side: Side, withdrawing: Side, reserve: &str, is_first: bool) -> String {
    let (own, enemy) = (side.to_string(), side.enemy().to_string());
    let fighters = format!(
        "{{ id = 'foe1', side = '{enemy}', arm = 'infantry', men = 3000, dot = 'C' }},
         {{ id = 'own1', side = '{own}', arm = 'infantry', men = 2500, dot = 'B' }},
         {{ id = 'own2', side = '{own}', arm = 'cavalry', men = 800, dot = 'B' }},"
    );
    let units = if is_first { [reserve, &fighters] } else { [&fighters, reserve] }.concat();
    let dots = (0..).zip("ABCDXYZ".chars()).fold(String::new(), |mut all, (place, name)| {
        let exit =
            if "AX".contains(name) { format!(", exit = '{withdrawing}'") } else { String::new() };
        _ = write!(
            all,
            "{{ name = '{name}', at = [38.0, {}]{exit} }},",
            -78.0 + f64::from(place) / 5.0
        );
        all
    });
    let roads = ["AB", "BC", "CD", "XY", "YZ"]
        .map(|ends| format!("{{ between = ['{}', '{}'], miles = 9 }}", &ends[..1], &ends[1..]));
    format!(
        "format = 1\nfog = true\nwithdrawing = '{withdrawing}'\ndays = 1\nunits = [{units}]\ndots = [{dots}]\nroads = [{}]",
        roads.join(",")
    )
}

fn far_place(is_on_dots: bool, rng: &mut Rng) -> String {
    if is_on_dots {
        (*["Y", "Z"].choose(rng).unwrap()).into()
    } else {
        format!("{:02}{:02}", rng.random_range(25..=28), rng.random_range(1..=7))
    }
}

fn reserve(enemy: Side, is_on_dots: bool, rng: &mut Rng) -> String {
    (0..rng.random_range(1..=3)).fold(String::new(), |mut all, place| {
        let (men, key) = (rng.random_range(500..3000), if is_on_dots { "dot" } else { "hex" });
        let at = far_place(is_on_dots, rng);
        _ = write!(all, "{{ id = 'far{place}', side = '{enemy}', arm = 'infantry', men = {men}, corps = 'far{place}', {key} = '{at}' }},");
        all
    })
}

/// Whatever the enemy does that cannot be seen.
fn do_in_secret(table: &mut Table, enemy: Side, is_on_dots: bool, rng: &mut Rng) {
    for _ in 0..rng.random_range(0..3) {
        let march = format!("march far{} {}", rng.random_range(0..3), far_place(is_on_dots, rng));
        let guest = table.guest(enemy);
        let before = match guest.battle() {
            Some(battle) => battle.client.record().entries().len(),
            None => guest.map().unwrap().entries().len(),
        };
        if table.order(enemy, &(march + " forced")).is_ok() && rng.random_bool(0.3) {
            _ = table.ask(enemy, Ask::Undo(before));
        }
    }
    if rng.random_bool(0.1) {
        table.ask(enemy, Ask::AskMe(false)).unwrap();
        table.reload();
    }
}

/// Any order but one for the reserve.
fn in_the_west(table: &mut Table, side: Side, rng: &mut Rng) -> String {
    if table.guest(side).battle().is_none() {
        let (unit, dot) =
            (["foe1", "own1", "own2"].choose(rng).unwrap(), ["B", "C", "D"].choose(rng).unwrap());
        return if rng.random_bool(0.4) { "end".into() } else { format!("march {unit} {dot}") };
    }
    let view = table.view(side);
    let order = Skill::Random.commander(rng.random()).order(view).write(view.scenario());
    if order.contains("far") { "end".into() } else { order }
}

fn has_fought(table: &Table) -> bool {
    let (umpire, rolled) =
        (table.guest(Seat::Umpire), |entry: &skedaddle_files::Entry| entry.rolled);
    umpire.battle().is_some_and(|own| own.client.record().entries().iter().any(rolled))
        || umpire.map().is_some_and(|map| map.entries().iter().any(|entry| entry.rolled))
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(35), failure_persistence: None, ..Config::default() })]

    #[test]
    fn two_games_that_differ_only_in_what_is_hidden_send_the_same_bytes(
        seed: u64, sides in [0..2_usize, 0..2], is_on_dots in prop::bool::weighted(0.3), is_first: bool,
    ) {
        let ([side, withdrawing], mut rng) = (sides.map(|own| Side::BOTH[own]), Rng::seed_from_u64(seed));
        let write = if is_on_dots { on_dots } else { on_hexes };
        let mut twins = [40, 60].map(|par| {
            let mut text = write(side, withdrawing, &reserve(side.enemy(), is_on_dots, &mut rng), is_first);
            text = text.replacen("fog", &format!("briefing = {{ {} = 'Plan {par}' }}\nfog", side.enemy()), 1);
            let proposal = Proposal { battles: Battles::Hexes, ..Proposal::of(&text) };
            let file: Playable = proposal.read().unwrap().with_par(Some(Decimal::from_thousandths(par * 1000)));
            let mut table = Table::of(Match::begin("game", &file, proposal.terms().unwrap(), seed, &super::SPARES).unwrap());
            table.moment.is_there = [seed % 2 == 0; 2];
            table
        });
        // The score is told at the end, and tells of all.
        while let Some(to_act) = twins[0].to_act() {
            for seat in [side.into(), Seat::Watch] {
                let [one, other] = twins.each_mut().map(|own| std::mem::take(&mut own.heard[seat as usize]));
                prop_assert_eq!(one, other);
                let [one, other] = twins.each_mut().map(|own| serde_json::to_string(&own.game.news(seat, None, 0)).unwrap());
                prop_assert!(one == other && !one.contains("far0") && !one.contains(&seed.to_string()));
            }
            for guest in twins.iter_mut().flat_map(|own| &mut own.guests) {
                guest.go_on();
            }
            let order = in_the_west(&mut twins[0], to_act, &mut rng);
            let probe = skedaddle_rules::Order::Rearguard(skedaddle_rules::UnitId(rng.random_range(6..10)));
            for twin in &mut twins {
                if to_act == side {
                    _ = twin.order(side, "march far0 0505");
                    _ = twin.ask(side, Ask::Command(Command::Order(probe.clone())));
                } else {
                    do_in_secret(twin, to_act, is_on_dots, &mut rng);
                }
                _ = twin.order(to_act, &order);
            }
            if twins[1].to_act().is_none() || (is_first && twins.iter().any(has_fought)) {
                break;
            }
        }
    }
}
