//! Who is waited for, undo, the umpire's hand, resigning, messages and limits.

use skedaddle_files::Recorded;
use skedaddle_online::{Ask, Battles, Denial, Outcome, Proposal, Request, Seat};
use skedaddle_rules::Side::{Confederate, Union};

use super::{Table, fogged};

/// A weak brigade with several ways back, beside an enemy who is sure to drive it.
const BRUSH: &str = r#"
format = 1
clock = { turns = 4, first = "confederate" }
victory = { par = 50 }
units = [
  { id = "weak", side = "union", arm = "infantry", hex = "0403", men = 1000 },
  { id = "rest", side = "union", arm = "infantry", hex = "0801", men = 1000 },
  { id = "strong", side = "confederate", arm = "infantry", hex = "0303", men = 6000, brigades = 3 },
  { id = "spare", side = "confederate", arm = "infantry", hex = "0101", men = 1000 },
]
[map]
terrain = """
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
"""
roads = [["0703", "0803"]]
exits = { union = ["0803"] }
"#;

/// The first such game in which the attack leaves the Union a choice, just before that attack.
fn brush(proposal: &Proposal) -> Table {
    let proposal = Proposal { scenario: Some(BRUSH.into()), ..proposal.clone() };
    let asks = |&seed: &u64| {
        let mut table = Table::new(&proposal, seed);
        table.moment.is_there = [true; 2];
        table.order(Confederate, "attack strong 0403").is_ok() && table.to_act() == Some(Union)
    };
    Table::new(&proposal, (0..50).find(asks).unwrap())
}

fn attacked(mut table: Table) -> Table {
    table.order(Confederate, "attack strong 0403").unwrap();
    table
}

#[test]
fn an_absent_player_is_asked_only_if_he_has_said_so() {
    let table = attacked(brush(&Proposal::default()));
    assert_eq!(table.to_act(), Some(Confederate));

    let mut table = brush(&Proposal::default());
    table.ask(Union, Ask::AskMe(true)).unwrap();
    let mut table = attacked(table);
    table.wait(1_000_000);
    assert_eq!(table.to_act(), Some(Union));
    assert!(table.view(Union).decision().is_some());
}

#[test]
fn one_who_only_seems_to_be_there_is_not_waited_for_long() {
    let mut table = brush(&Proposal::default());
    table.moment.is_there = [true; 2];
    let mut table = attacked(table);
    table.wait(80);
    assert_eq!(table.to_act(), Some(Union));
    table.wait(10);
    assert_eq!((table.to_act(), table.game.due()), (Some(Confederate), None));
}

#[test]
fn a_deadline_runs_from_the_first_order_and_the_staff_plays_one_half() {
    let mut table = brush(&Proposal { deadline: Some(60), ..Proposal::default() });
    table.wait(1000);
    table.order(Confederate, "march spare 0102").unwrap();
    table.wait(59);
    table.order(Confederate, "march spare 0103").unwrap();
    assert_eq!((table.to_act(), table.status(Union).seconds_left), (Some(Confederate), Some(1)));
    table.reload();
    table.wait(1);
    assert_eq!((table.to_act(), table.status(Union).seconds_left), (Some(Union), Some(60)));
    assert!(table.guest(Union).messages()[0].text.contains("deadline"));
}

#[test]
fn two_staffs_play_a_half_at_a_time_until_one_is_relieved() {
    let mut table = Table::new(&Proposal::of("yorktown"), 1);
    table.ask(Union, Ask::Leave(true)).unwrap();
    table.ask(Confederate, Ask::Leave(true)).unwrap();
    table.wait(0);
    assert_eq!((table.to_act(), table.status(Union).turn), (Some(Confederate), 2));
    table.ask(Confederate, Ask::Leave(false)).unwrap();
    table.wait(1000);
    assert!(table.status(Confederate).has_say());
}

#[test]
fn undo_stops_at_a_die_anothers_word_and_the_end_of_a_half() {
    for fog in [false, true] {
        let mut table = brush(&Proposal { fog: Some(fog), ..Proposal::default() });
        let length = |table: &Table| {
            table.guest(Confederate).battle().unwrap().client.record().entries().len()
        };
        let start = table.game.position(Seat::Umpire);
        table.order(Confederate, "march spare 0102").unwrap();
        table.reload();
        table.ask(Confederate, Ask::Undo(0)).unwrap();
        table.reload();
        assert_eq!((length(&table), table.game.position(Seat::Umpire)), (0, start));

        let mut table = attacked(table);
        for entries in 0..length(&table) {
            assert!(table.ask(Confederate, Ask::Undo(entries)).is_err());
        }
        let before = length(&table);
        table.order(Confederate, "end").unwrap();
        assert!(matches!(table.ask(Confederate, Ask::Undo(before)), Err(Denial::Forbidden(_))));
        assert!(matches!(table.ask(Union, Ask::Undo(before)), Err(Denial::Refused(_))));
    }
    let mut table = Table::new(&fogged("olustee"), 1);
    let view = table.guest(Union).map().unwrap().position(0);
    let unit =
        view.on_map(Union).find(|&unit| !view[unit].station.deployed && view.can_attack(unit));
    table.order(Union, &format!("deploy {}", view.roll()[unit.unwrap()].id)).unwrap();
    table.ask(Union, Ask::Undo(0)).unwrap();
    assert!(table.guest(Union).map().unwrap().entries().is_empty());
}

#[test]
fn a_retry_does_nothing_twice_and_a_stale_view_changes_nothing() {
    let mut table = brush(&Proposal::default());
    let mut ask = |seat, number, id: &str| {
        let request = Request { number, id: id.into(), ask: Ask::Order("end".into()) };
        let done = table.game.ask(seat, request, table.moment);
        table.moves.extend(done.clone().ok().flatten());
        table.reload();
        done.map(|done| done.is_some())
    };
    assert_eq!(ask(Seat::Confederate, 0, "a"), Ok(true));
    assert_eq!(ask(Seat::Union, 0, "a"), Err(Denial::Stale(1)));
    assert_eq!(ask(Seat::Union, 1, "a"), Ok(true));
    assert_eq!(ask(Seat::Confederate, 0, "a"), Ok(false));
    assert!(matches!(ask(Seat::Union, 2, "b"), Err(Denial::Forbidden(_))));
    assert!(matches!(ask(Seat::Watch, 2, "b"), Err(Denial::Forbidden(_))));
}

#[test]
fn both_players_are_told_of_the_umpires_hand_and_have_none_of_their_own() {
    for fog in [false, true] {
        let mut table = brush(&Proposal { fog: Some(fog), ..Proposal::default() });
        assert!(table.order(Confederate, "lose weak 100").is_err());
        assert!(table.order(Confederate, "resign union").is_err());
        table.order(Seat::Umpire, "place rest 0805").unwrap();
        for side in [Union, Confederate] {
            let told = &table.guest(side).messages()[0].text;
            assert!(told.contains("umpire") && told.contains("0805") != fog, "{told}");
        }
        assert!(table.record(Seat::Umpire, None).is_only_for_reading().is_some());
        table.order(Seat::Umpire, "conclude").unwrap();
        table.verify();
    }
}

#[test]
fn a_resignation_loses_the_game_wherever_it_comes_and_the_record_verifies() {
    let mut deciding = brush(&Proposal::default());
    deciding.moment.is_there = [true; 2];
    let mut in_battle = Table::new(&Proposal { battles: Battles::Hexes, ..fogged("olustee") }, 3);
    while in_battle.guest(Union).battle().is_none() {
        in_battle.ask(in_battle.to_act().unwrap(), Ask::Staff).unwrap();
    }
    let others = ["olustee", "james-to-bull-run"].map(|name| Table::new(&fogged(name), 1));
    for mut table in [attacked(deciding), in_battle].into_iter().chain(others) {
        assert!(table.game.rematch("next", 2).is_err());
        table.order(Confederate, " Resign confederate").unwrap();
        table.reload();
        let outcome = table.newcomer(Union).status().outcome;
        assert_eq!(outcome, Some(Outcome { winner: Some(Union), resigned: true }));
        assert_eq!(table.record(Seat::Union, None).standing().1.winner, Some(Union));
        table.verify();
        let rematch = Table::of(table.game.rematch("next", 2).unwrap());
        assert!(rematch.status(Union).fog == table.status(Union).fog && rematch.to_act().is_some());
    }
}

#[test]
fn messages_are_plain_and_bounded_and_not_for_watchers() {
    let mut table = brush(&Proposal::default());
    table.ask(Union, Ask::Say("<b>a\u{1b}[2Jb</b>".into())).unwrap();
    assert_eq!(table.guest(Confederate).messages()[0].text, "<b>a [2Jb</b>");
    assert_eq!((table.guest(Seat::Watch).told(), table.status(Confederate).number), (0, 0));
    assert!(table.ask(Union, Ask::Say("a".repeat(1001))).is_err());
    assert!(table.ask(Seat::Watch, Ask::Say("a".into())).is_err());
    let said = (0..600).take_while(|_| table.ask(Union, Ask::Say("a".into())).is_ok()).count();
    assert_eq!(said, 499);
}

#[test]
fn a_proposal_names_no_file_and_keeps_within_limits() {
    let cause = |text: &str| Proposal::of(text).read().unwrap_err().to_string();
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenarios/yorktown.toml");
    let roster = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/roster.csv");
    assert!(cause(own).contains("yorktown"));
    assert!(cause(&format!("roster = '{roster}'{BRUSH}")).contains("roster.csv"));
    assert!(
        cause(&format!("format = 1\nbattles = [{{ scenario = '{own}' }}]"))
            .contains("yorktown.toml")
    );
    assert!(cause(&BRUSH.replace("turns = 4", "turns = 301")).contains("limit"));
    for name in skedaddle_files::built_in().chain(skedaddle_files::dots::built_in()) {
        let file = fogged(name).read().unwrap();
        let again = Proposal::of_file(&file).read().unwrap();
        assert_eq!((again.title(), again.scenario().fog), (file.title(), true));
        assert!(
            matches!(again.begin(1, <_>::default()), Recorded::Dots(_)) == file.dots().is_some()
        );
    }
}
