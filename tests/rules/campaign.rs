//! Section 12: ports, waits, and what carries from one battle to the next.

use skedaddle_campaign::Campaign;
use skedaddle_files::{Players, Record, ScenarioFile};
use skedaddle_rules::{Arrival, Decision, Formation, Mode, Refusal, Side};

use skedaddle_testing::{COAST, Field, PLAIN, text};

const FIRST: &str = "
    a union infantry 0204 1000 corps=I; b union infantry 0203 1000 corps=I; c union artillery 0104 200 guns=6;
    d union infantry 0304 900; straggler union infantry 0101 700;
    e confederate artillery 0701 200 guns=2; f confederate infantry 0701 900";
const SECOND: &str = "a union infantry 0505 5; c union artillery 0506 20; new union infantry 0507 300; e confederate artillery 0101 20";
const CAMPAIGN: &str = "
format = 1
[[battles]]
scenario = 'first.toml'
home_ports = [{ name = 'Near', brigades = 3, march = 1 }, { name = 'Far', brigades = 9, march = 5 }]
[[battles]]
scenario = 'second.toml'
after = 4
entry.union = 501
entry_turns = [2, 6]
[[battles]]
scenario = 'second.toml'
after = 9
entry.union = 501
";

fn first_battle() -> Field {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("first", text(COAST, FIRST)), ("second", text(PLAIN, SECOND)), ("war", CAMPAIGN.into())]
    {
        std::fs::write(folder.path().join(format!("{name}.toml")), text).unwrap();
    }
    let file =
        ScenarioFile::open(folder.path().join("war.toml"), &["clock.turns=4".into()]).unwrap();
    Field { record: Record::begin(&file, 1, Players::default()) }
}

/// The campaign after the first battle, read back from its record.
fn after_first() -> Campaign {
    let mut field = first_battle();
    field.roll(
        "lose a 100; embark a with-equipment; embark c without-equipment; embark d without-equipment; end; end;
         port a Near; port c Near; end; end; embark b without-equipment; end; end; end; end",
        &[4, 5, 2],
    );
    let mut saved = Vec::new();
    field.record.write(&mut saved).unwrap();
    let record = Record::read("saved", &saved[..]).unwrap();
    record.verify("saved").unwrap();
    Campaign::of(&record).unwrap()
}

fn find<'a>(file: &'a ScenarioFile, id: &str) -> Option<&'a Formation> {
    file.scenario.formations.iter().find(|unit| unit.id == id)
}

#[test]
fn the_owner_picks_a_port_with_room_when_a_corps_first_sails() {
    let mut field = first_battle();
    field
        .play(
            "embark c without-equipment; embark d without-equipment; embark a with-equipment; end",
        )
        .begin("end");
    assert_eq!(field.position().decision(), Some(&Decision::HomePort { unit: field.id("c") }));
    field.begin("port c Near").begin("port d Near");
    assert_eq!(
        field.unit("b").passage.port,
        Some(1),
        "only Far has room for the whole corps, so nobody is asked"
    );
    assert_eq!(field.refusal("port b Near"), Refusal::CorpsHasSailed);
    let odds = |port, mode| field.record.scenario().arrival_odds(port, mode).unwrap();
    assert_eq!(
        [
            odds(0, Mode::WithEquipment),
            odds(0, Mode::WithoutEquipment),
            odds(1, Mode::WithEquipment)
        ],
        [[6, 0, 0], [3, 2, 1], [0, 6, 0]]
    );
}

#[test]
fn units_arrive_in_time_late_or_never_with_their_losses() {
    let campaign = after_first();
    let arrivals: Vec<Arrival> =
        campaign.roster.iter().map(|member| campaign.arrival(member)).collect();
    assert_eq!(
        arrivals[..5],
        [Arrival::InTime, Arrival::InTime, Arrival::Late(1), Arrival::Never, Arrival::Never]
    );
    let second = campaign.next_battle().unwrap();
    let entry = |id| {
        find(&second, id).map(|unit| (unit.hex.to_string(), unit.arrives, unit.men.0, unit.guns))
    };
    assert_eq!(entry("a"), Some(("0505".into(), 1, 900, 0)), "in its own place, less its losses");
    assert_eq!(entry("b"), Some(("0501".into(), 2, 1000, 0)), "in time, with no place of its own");
    assert_eq!(entry("c"), Some(("0501".into(), 6, 200, 6)), "late, and refitted");
    assert_eq!([entry("d"), entry("straggler")], [None, None]);
    assert_eq!(find(&second, "e").unwrap().guns, 8, "it has the guns that were left on the quay");
    assert_eq!(find(&second, "new").unwrap().men.0, 300);
}

#[test]
fn a_unit_with_no_way_onto_the_next_map_is_not_counted_as_coming() {
    let campaign = after_first();
    let arrival = |id| {
        campaign.arrival(campaign.roster.iter().find(|member| member.formation.id == id).unwrap())
    };
    assert_eq!([arrival("e"), arrival("f")], [Arrival::InTime, Arrival::Never]);
}

#[test]
fn a_unit_that_misses_one_battle_can_reach_the_next_and_the_leads_add_up() {
    let first = after_first();
    let mut field =
        Field { record: Record::begin(&first.next_battle().unwrap(), 1, Players::default()) };
    field.play(&"end;".repeat(24));
    let second = Campaign::of(&field.record).unwrap();
    let third = second.next_battle().unwrap();
    assert!(find(&third, "d").is_some() && find(&third, "straggler").is_none());
    let score = field.record.last().score;
    assert_eq!(second.lead(Side::Union), first.lead(Side::Union) + score.total() - score.par);
}
