//! Standing orders that say what a unit is to be about, and when.

use skedaddle_rules::Event;
use skedaddle_testing::{Field, OPEN, PLAIN, adjudicate, hex};

const ARMIES: &str = "Abel union infantry 0505 3000; Baker union infantry 0207 3000; Cole union cavalry 0808 1000; Hill confederate infantry 0501 3000";

fn gap(field: &Field, a: &str, b: &str) -> u32 {
    field.position().distance(field.unit(a).hex(), field.unit(b).hex())
}

fn attackers(field: &Field) -> Vec<usize> {
    let count = |event| match event {
        Event::Attacked { units, .. } => Some(units.len()),
        _ => None,
    };
    field.events().into_iter().filter_map(count).collect()
}

#[test]
fn a_follower_keeps_up_turn_after_turn() {
    let mut field = Field::new(OPEN, ARMIES);
    field.play("Cole follows Baker; end; end");
    field.play("Baker to 0203; end; end; end; end; end");
    assert_eq!(field.at("Baker"), "0203");
    assert!(gap(&field, "Cole", "Baker") <= 1);
}

#[test]
fn a_supporter_joins_in_an_attack_unless_he_is_forbidden() {
    let units = "Abel union infantry 0503 3000; Baker union infantry 0403 3000; Hill confederate infantry 0502 3000";
    for (post, count) in
        [("Baker supports Abel", 2), ("Baker supports Abel but does not attack", 1)]
    {
        let mut field = Field::new(OPEN, units);
        field.play(&format!("{post}; Abel attacks Hill; end"));
        assert_eq!(attackers(&field), [count], "{post}");
    }
}

#[test]
fn a_screen_stands_between_the_enemy_and_its_charge() {
    let mut field = Field::new(OPEN, ARMIES);
    field.play("Cole screens Abel; end; end; end");
    assert!(gap(&field, "Cole", "Hill") < gap(&field, "Abel", "Hill"));
    assert!(gap(&field, "Cole", "Abel") <= 2);
}

#[test]
fn a_scout_stops_short_of_the_enemy_and_an_advance_to_contact_beside_him() {
    for (post, apart) in
        [("Abel scouts toward 0501", 2), ("Abel advances to contact toward 0501", 1)]
    {
        let mut field = Field::new(PLAIN, ARMIES);
        field.play(&format!("{post}; end; end; end"));
        assert_eq!((gap(&field, "Abel", "Hill"), attackers(&field)), (apart, vec![]), "{post}");
    }
}

#[test]
fn one_who_delays_gives_ground_only_when_the_enemy_comes_up() {
    let mut field = Field::new(PLAIN, ARMIES);
    field.play("Abel delays back toward 0509; end; end; end");
    assert_eq!(field.at("Abel"), "0505");
    field.play("march Hill 0504; end; end");
    assert!(gap(&field, "Abel", "Hill") > 1 && field.unit("Abel").hex().row() > 5);
    assert_ne!(field.at("Abel"), "0509");
}

#[test]
fn a_march_on_a_held_place_ends_beside_it_with_no_attack() {
    let mut field = Field::new(PLAIN, ARMIES);
    field.play("Abel marches on 0501; end; end; end");
    assert_eq!((gap(&field, "Abel", "Hill"), attackers(&field)), (1, vec![]));
}

#[test]
fn a_choice_is_made_on_what_the_side_knows() {
    let post = "If 0501 is free, Abel marches there, otherwise to 0507; end";
    let mut seen = Field::new(PLAIN, ARMIES);
    assert_eq!(seen.play(post).at("Abel"), "0507");
    let mut blind = Field::with(PLAIN, &ARMIES.replace("0505", "0508"), &["fog=true"]);
    assert!(
        !blind
            .position()
            .seen_by(skedaddle_rules::Side::Union)
            .enemy_held(skedaddle_rules::Side::Union, hex("0501"))
    );
    assert!(blind.play(post).unit("Abel").hex().row() < 7);
}

#[test]
fn an_attack_waits_for_its_odds() {
    for (men, fights) in [(3000, 0), (1000, 1)] {
        let mut field = Field::new(
            OPEN,
            &format!("Abel union infantry 0503 3000; Hill confederate infantry 0502 {men}"),
        );
        field.play("Abel attacks Hill if the odds are 2 to 1; end");
        assert_eq!(attackers(&field).len(), fights);
    }
}

#[test]
fn an_order_for_later_waits_for_its_time_or_its_man() {
    let mut field = Field::new(OPEN, ARMIES);
    field.play(
        "Next turn Abel marches to 0605; When Cole reaches 0803, Baker marches to 0208; end; end",
    );
    assert_eq!([field.at("Abel"), field.at("Baker")], ["0505", "0207"]);
    field.play("end; end");
    assert_eq!([field.at("Abel"), field.at("Baker")], ["0605", "0207"]);
    field.play("Cole to 0803; end; end; end");
    assert_eq!(field.at("Baker"), "0208");
}

#[test]
fn one_who_is_pressed_falls_back_in_his_next_half() {
    let mut field = Field::new(PLAIN, ARMIES);
    field.play("Abel holds, and if pressed falls back to 0508; end; end; end");
    assert_eq!(field.at("Abel"), "0505");
    field.play("march Hill 0504; end; end");
    assert!(field.unit("Abel").hex().row() > 5);
}

#[test]
fn an_attack_by_many_is_not_made_by_a_few_at_hopeless_odds() {
    let units = "Abel union infantry 0503 1000; Baker union infantry 0509 4000; Cole union infantry 0609 4000; Hill confederate infantry 0502 5000";
    let mut field = Field::new(OPEN, units);
    field.play("Abel, Baker and Cole attack Hill; end");
    assert_eq!(attackers(&field), [0; 0]);
    field.play("end; end; end; end");
    assert!(matches!(attackers(&field)[..], [2 | 3]));
}

#[test]
fn a_named_road_is_kept_to_though_another_is_shorter() {
    let roads = r#"roads = [["0501", "0502", "0503", "0504", "0505"], ["0501", "0401", "0302", "0303", "0304", "0404", "0505"]]"#;
    let names = [
        r#"road_names = { "Old Pike" = ["0501", "0303", "0505"] }"#,
        r#"labels = [{ text = "Old Pike", hex = "0203" }]"#,
    ];
    for name in names {
        let units = "Abel union infantry 0501 3000; Hill confederate infantry 0909 3000";
        let mut field = Field::new(&format!("{OPEN}\n{roads}\n{name}"), units);
        field.play("Abel to 0505 by the Old Pike; end; end; end");
        let passes = |event: &Event| matches!(event, Event::Marched { path, .. } if path.contains(&hex("0303")));
        assert!(field.events().iter().any(passes), "{name}");
        assert_eq!(field.at("Abel"), "0505");
    }
}

#[test]
fn same_as_last_turn_renews_a_fight_and_keep_going_changes_nothing() {
    let mut field = Field::new(
        OPEN,
        "Abel union artillery 0504 200 guns=6; Baker union infantry 0109 3000; Hill confederate infantry 0502 3000",
    );
    field.play("Abel bombards Hill; Baker to 0901; end; end");
    let before = field.record.standing(usize::MAX).tasks(field.id("Baker")).to_vec();
    adjudicate(&mut field.record, "Abel: same as last turn\nBaker keeps going", &[]);
    assert_eq!(
        field.events().iter().filter(|event| matches!(event, Event::Bombarded { .. })).count(),
        2
    );
    assert_eq!(field.record.standing(usize::MAX).tasks(field.id("Baker")), before);
}

#[test]
fn one_who_waits_for_a_friend_to_arrive_goes_when_that_march_ends() {
    let mut field = Field::new(OPEN, ARMIES);
    field.play("Cole marches to 0902; When he arrives, Baker marches to 0208; end; end");
    assert_eq!(field.at("Baker"), "0207");
    field.play("end; end; end");
    assert_eq!([field.at("Cole"), field.at("Baker")], ["0902", "0208"]);
}

#[test]
fn the_rest_of_an_order_outlasts_a_ruse_that_cannot_be_left() {
    let units = "Abel union infantry 0503 3000; Hill confederate infantry 0502 3000";
    let mut field = Field::with(OPEN, units, &["fog=true"]);
    assert_eq!(field.play("Abel leaves campfires and marches to 0504").at("Abel"), "0504");
}

#[test]
fn with_its_target_gone_an_attack_on_odds_gives_way_to_its_otherwise() {
    let mut field = Field::new(OPEN, ARMIES);
    field.play(
        "Next turn Abel attacks Hill if the odds are 2 to 1, otherwise marches to 0506; end; end",
    );
    field.play("lose Hill 3000; end");
    assert_eq!(field.at("Abel"), "0506");
}
