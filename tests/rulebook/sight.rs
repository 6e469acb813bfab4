use skedaddle_rules::Side::{Confederate, Union};
use skedaddle_rules::{Event, Position, Refusal, Side, Sight, State, Status, Trap};
use skedaddle_testing::{Field, OPEN, PLAIN, hex};

const NIGHT: &str = "clock.start=1862-05-03 22:00";

fn fog(map: &str, units: &str, settings: &[&str]) -> Field {
    Field::with(map, units, &[&["fog=true"], settings].concat())
}

/// One column of hexes, with a road down it to a Union exit.
fn lane(ground: &str) -> String {
    let rows: Vec<String> = ground.chars().map(String::from).collect();
    let road: Vec<String> = (1..=rows.len()).map(|row| format!("\"01{row:02}\"")).collect();
    format!(
        "terrain = \"{}\"\nroads = [[{}]]\nexits = {{ union = [{}] }}",
        rows.join("\\n"),
        road.join(", "),
        road[road.len() - 1]
    )
}

fn view(field: &Field, side: Side) -> Position {
    field.position().seen_by(side)
}

fn sees(field: &Field, side: Side, id: &str) -> bool {
    view(field, side)[field.id(id)].on_map()
}

/// What a side was told of the last order.
fn told(field: &Field, side: Side, order: &str) -> Vec<String> {
    let before = field.record.seen_by(side).entries().len();
    let mut after = Field { record: field.record.clone() };
    let seen = after.play(order).record.seen_by(side);
    let events = seen.entries()[before..].iter().flat_map(|entry| &entry.events);
    events.map(|event| event.dispatch(seen.scenario())).collect()
}

#[test]
fn sight_is_longer_from_a_hill_and_shorter_at_night() {
    let range = |ground: &str, arm: &str, settings: &[&str]| {
        let seen = |row: &usize| {
            let units = format!("a union {arm} 0101 1000; b csa infantry 01{row:02} 1000");
            sees(&fog(&lane(ground), &units, settings), Union, "b")
        };
        (2..=10).filter(seen).count()
    };
    assert_eq!(range("..........", "infantry", &[]), 4);
    assert_eq!(range("..........", "cavalry", &[]), 4);
    assert_eq!(range("..........", "cavalry", &["sight.cavalry=1"]), 5);
    assert_eq!(range("hh........", "infantry", &[]), 6);
    assert_eq!(range("..........", "infantry", &[NIGHT]), 2);
    assert_eq!(range("h.........", "infantry", &[NIGHT]), 3);

    for blocked in ["..f.......", "..t......."] {
        assert_eq!(range(blocked, "infantry", &[]), 1, "nor is he seen in it: {blocked}");
    }
    assert_eq!(range("h.f.......", "infantry", &[]), 1);
    assert_eq!(range("..h.......", "infantry", &[]), 2);
    assert_eq!(range("ff........", "infantry", &[NIGHT, "sight.night=0"]), 1);
}

#[test]
fn a_line_along_a_hexside_is_blocked_only_from_both_hands() {
    let across = |rows: &str| {
        let units = "a union infantry 0102 1000; b csa infantry 0302 1000";
        sees(&fog(&format!("terrain = \"{rows}\""), units, &[]), Union, "b")
    };
    assert!(across(".f.\\n...") && across("...\\n.f."));
    assert!(!across(".f.\\n.f."));
}

#[test]
fn strength_is_an_estimate_until_contact_and_the_unseen_are_blank() {
    let units = "a union infantry 0507 1000; b csa infantry 0503 4200 morale=elite fatigue=3; \
                 c csa cavalry 0101 900 name=Secret";
    let mut field = fog(PLAIN, units, &[]);
    let (b, c) = (field.id("b"), field.id("c"));
    let far = view(&field, Union);
    assert_eq!((far[b].men().0, far[b].condition.fatigue, far.is_estimate(b)), (3500, 0, true));
    assert!(!far.knows(c) && !format!("{far:?}").contains("Secret"));
    assert!(!format!("{:?}", far.scenario().formations).contains("Elite"));

    let near = view(field.play("march a 0504"), Union);
    assert_eq!((near[b].men().0, near.is_estimate(b)), (4200, false));
    let attack = |position: &Position| position.odds(&[field.id("a")], hex("0503"));
    assert_eq!(attack(&near), attack(&field.position()));
}

#[test]
fn an_enemy_who_passes_out_of_sight_leaves_a_marker_with_the_place_and_hour() {
    let units = "a union infantry 0105 1000; b csa infantry 0102 1000";
    let mut field = fog(&lane("............"), units, &[]);
    field.play("end; end");
    assert_eq!(
        told(&field, Confederate, "march a 0109"),
        ["a marches to 0106.", "a is no longer seen at 0106."]
    );
    let lost = view(field.play("march a 0109; end; end"), Confederate);
    let markers: Vec<_> = lost.markers().map(|(_, seen)| (seen.hex, seen.hour)).collect();
    assert_eq!(markers, [(hex("0106"), 2)]);
    assert!(told(&field, Confederate, "march a 0112; exit a").is_empty());
}

#[test]
fn a_march_is_planned_on_the_view_and_stops_beside_a_hidden_enemy() {
    let units = "a union infantry 0101 1000; b csa infantry 0104 1000";
    let mut field = fog(&lane("...f...."), units, &[]);
    assert!(field.allows("march a 0104") && field.allows("march a 0105"));
    assert_eq!(field.refusal("attack a 0104"), Refusal::NoEnemy(hex("0104")));
    assert_eq!(field.refusal("march b 0105"), Refusal::OtherSidesHalf(Union));

    field.play("march a 0105");
    assert_eq!(field.at("a"), "0103");
    assert!(field.events().contains(&Event::HeldUp { unit: field.id("a") }));
    assert_eq!(field.refusal("march a 0102"), Refusal::Halted);
    assert!(field.allows("attack a 0104"));
}

#[test]
fn a_hidden_post_slows_a_march_that_was_planned_without_it() {
    let units = "a union infantry 0107 3000 rearguard=true; b csa infantry 0101 3000";
    let mut field = fog(&lane("......f.."), units, &["clock.first=confederate"]);
    assert_eq!(field.play("march b 0105").at("b"), "0103");
}

#[test]
fn a_cavalry_screen_hides_the_column_behind_it() {
    let column = |screen: &str, settings: &[&str]| {
        let units =
            format!("a union infantry 0505 1000; b csa cavalry 0501 1000; s union {screen}");
        sees(&fog(OPEN, &units, settings), Confederate, "a")
    };
    assert!(!column("cavalry 0503 500", &[]) && !column("cavalry 0603 500", &[]));
    assert!(column("cavalry 0503 500", &["sight.screens=false"]));
    for no_screen in [
        "infantry 0503 500",
        "cavalry 0503 500 state=disordered",
        "cavalry 0503 50",
        "cavalry 0506 500",
        "cavalry 0803 500",
    ] {
        assert!(column(no_screen, &[]), "{no_screen}");
    }
}

#[test]
fn a_ruse_passes_for_its_unit_until_someone_comes_close() {
    let units = "a union infantry 0103 4200; b csa infantry 0101 3000";
    let mut field = fog(&lane("............"), units, &[NIGHT]);
    let before = view(&field, Confederate);
    assert!(told(&field, Confederate, "ruse a; march a 0107").is_empty());
    field.play("ruse a; march a 0107");
    assert_eq!(view(&field, Confederate).snapshot(), before.snapshot());

    field.play("end");
    assert_eq!(field.refusal("march b 0103"), Refusal::EnemyHeld(hex("0103")));
    assert_eq!(
        told(&field, Confederate, "march b 0102"),
        [
            "b marches to 0102.",
            "A ruse: there were only campfires at 0103.",
            "a is no longer seen at 0103."
        ]
    );
    assert!(told(&field, Union, "march b 0102").is_empty(), "its owner is not told");
    assert_eq!(field.play("march b 0102").refusal("march b 0103"), Refusal::Halted);
    assert_eq!(view(&field, Union).ruses().count(), 1);
    assert_eq!(field.play("end").refusal("ruse a"), Refusal::NoRuseLeft);
}

#[test]
fn a_ruse_is_no_use_to_a_unit_that_is_seen_going() {
    let mut field =
        fog(&lane("............"), "a union infantry 0103 4200; b csa infantry 0101 3000", &[]);
    field.play("ruse a; march a 0107");
    let seen = view(&field, Confederate).sighting(field.id("a")).unwrap();
    assert_eq!((seen.sight, seen.hex), (Sight::Lost, hex("0105")));
}

#[test]
fn quaker_guns_draw_fire_that_hurts_nobody() {
    let units = "a union artillery 0103 400 guns=12; b csa artillery 0101 600 guns=24";
    let mut field = fog(&lane("............"), units, &[NIGHT]);
    field.roll("ruse a; march a 0107; end; bombard b 0103", &[6]);
    assert_eq!((field.unit("a").strength.guns, field.state("a")), (12, State::Good));
    assert_eq!(view(&field, Confederate)[field.id("a")].hex(), hex("0103"));
    assert!(told(field.play("end; end"), Union, "bombard b 0103").is_empty());
}

#[test]
fn who_may_leave_a_ruse() {
    let units = "a union infantry 0505 900; c union cavalry 0506 900; d union infantry 0507 900 state=disordered; \
                 e union infantry 0202 900; x csa infantry 0201 900";
    let mut field = fog(PLAIN, units, &[]);
    assert_eq!(field.refusal("ruse c"), Refusal::NoRuseLeft);
    assert_eq!(field.refusal("ruse d"), Refusal::UnfitForRuse);
    assert_eq!(field.refusal("ruse e"), Refusal::RuseInContact);
    assert_eq!(field.play("march a 0504").refusal("ruse a"), Refusal::UnfitForRuse);
    assert_eq!(field.play("end").refusal("ruse x"), Refusal::NoRuseLeft);
    assert_eq!(Field::new(PLAIN, units).refusal("ruse a"), Refusal::NoRusesAllowed);
    assert_eq!(
        fog(PLAIN, units, &["sight.ruses=false"]).refusal("ruse a"),
        Refusal::NoRusesAllowed
    );
}

#[test]
fn a_rearguard_is_cut_off_only_by_an_enemy_that_its_side_sees() {
    let trap = |ground| {
        let field = fog(
            &lane(ground),
            "a union infantry 0101 900 rearguard=true; b csa infantry 0104 900",
            &[],
        );
        [field.position(), view(&field, Union)]
            .map(|position| position.rearguards()[0].trap(&position))
    };
    assert_eq!(trap("........"), [Some(Trap::CutOff); 2]);
    assert_eq!(trap("...f...."), [None; 2]);
}

#[test]
fn a_retreat_is_chosen_on_the_view_and_bound_by_the_truth() {
    let map = PLAIN.replacen(
        ".........\\n.........\\n.........\\n.........\\n.........\\n.........",
        ".........\\n.........\\n.........\\n.........\\n.........\\n....f....",
        1,
    );
    let units = "a union infantry 0503 3000; b csa infantry 0502 3000";
    let mut clear = fog(&map, units, &[]);
    let mut ambush = fog(&map, &format!("{units}; c csa infantry 0506 3000"), &[]);
    for field in [&mut clear, &mut ambush] {
        field.begin("drive 0503 from 0502 retreat");
    }
    assert_eq!(clear.position().answers(), ambush.position().answers());

    assert_eq!(clear.play("retreat a 0504 0505 0506").at("a"), "0506");
    ambush.play("retreat a 0504 0505 0506");
    assert!(ambush.events().contains(&Event::Diverted { unit: ambush.id("a") }));
    assert!(ambush.status("a") == Status::OnMap && ambush.at("a") != "0506");
}

#[test]
fn a_retreat_is_not_said_to_end_where_it_was_last_seen() {
    let sentence = |ground: &str, side: Side| {
        let units = "a union infantry 0102 3000; b csa infantry 0101 3000";
        let mut field = fog(&lane(ground), units, &[]);
        field.begin("drive 0102 from 0101 retreat");
        told(&field, side, "retreat a 0103 0104").remove(0)
    };
    assert_eq!(sentence("...f....", Confederate), "a retreats past 0103 and out of sight.");
    assert_eq!(sentence("...f....", Union), "a retreats to 0104.");
    assert_eq!(sentence("........", Confederate), "a retreats to 0104.");
}

#[test]
fn guns_out_of_sight_are_not_named() {
    let units = "a union infantry 0103 3000; b csa artillery 0101 600 guns=24";
    let mut field = fog(&lane("f......."), units, &[]);
    let lines = told(field.play("end"), Union, "bombard b 0103");
    assert_eq!(lines[0], "An enemy out of sight strikes at 0103.");
    assert!(lines[1].starts_with("a loses"));
}

#[test]
fn a_column_out_of_sight_loses_no_stragglers() {
    let lost = |ground: &str| {
        let units = "a union infantry 0103 1000; b csa cavalry 0101 1000";
        let mut field = fog(&lane(ground), units, &[]);
        field.play("march a 0104").play("end").play("end");
        field.position()[field.id("a")].strength.captured.0
    };
    assert_eq!((lost("......"), lost("...f..")), (60, 0));
}

#[test]
fn a_battery_that_fires_from_its_own_ruse_is_seen_to() {
    let units = "a union artillery 0103 200 guns=10; b csa infantry 0101 1000";
    let mut field = fog(&lane("......"), units, &[]);
    field.play("ruse a");
    assert!(told(&field, Union, "bombard a 0101")[0].contains("has had its day"));
    let heard = told(&field, Confederate, "bombard a 0101").join(" ");
    assert!(heard.contains("bombards") && !heard.contains("ruse"), "{heard}");
}
