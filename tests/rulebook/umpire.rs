use skedaddle_files::Record;
use skedaddle_rules::{Men, Refusal, State, Status};
use skedaddle_testing::{COAST, Field, OPEN, hex};

/// What the umpire has done must open again and verify.
fn reopen(field: &Field) {
    let mut file = Vec::new();
    field.record.write(&mut file).unwrap();
    Record::read("game", &file[..]).unwrap().verify("game").unwrap();
}

#[test]
fn a_placed_unit_of_either_side_keeps_its_march_and_may_be_one_still_to_come() {
    let units = "a union infantry 0101 900; e confederate infantry 0909 900 arrives=9";
    let mut field = Field::new(OPEN, units);
    field.play("place a 0505; place e 0808; march a 0503");
    assert_eq!([field.at("a"), field.at("e")], ["0503", "0808"]);
    assert_eq!(field.status("e"), Status::OnMap);
    assert_eq!(field.refusal("place a 0808"), Refusal::EnemyHeld(hex("0808")));
    assert!(field.record.entries()[0].umpire);
    reopen(&field);
}

#[test]
fn placing_forfeits_a_berth_makes_room_and_needs_land() {
    let units = "a union infantry 0204 900; b union infantry 0101 900 brigades=4";
    let mut field = Field::new(COAST, units);
    field.play("embark a with-equipment; place a 0101");
    assert!(!field.unit("a").queued());
    assert_ne!(field.at("b"), "0101");
    assert_eq!(field.refusal("place a 0205"), Refusal::NotLand(hex("0205")));
}

#[test]
fn corrected_men_come_from_the_fallen_and_never_exceed_the_start() {
    let mut field = Field::new(OPEN, "g union artillery 0505 200 guns=6");
    let after = field.play("lose g 50; correct g men 180").unit("g").strength;
    assert_eq!((after.men, after.fallen), (Men(180), Men(20)));
    assert_eq!(field.refusal("correct g men 201"), Refusal::TooManyMen(Men(200)));
    assert_eq!(field.play("correct g men 40").guns_at("0505"), 4);
    assert_eq!(field.play("correct g men 0").status("g"), Status::Destroyed);
    reopen(&field);
}

#[test]
fn corrected_guns_need_crews_and_a_rout_drops_them() {
    let mut field = Field::new(OPEN, "g union artillery 0505 200 guns=6");
    assert_eq!(field.refusal("correct g guns 11"), Refusal::TooManyGuns(10));
    field.play("correct g guns 10; correct g state routed");
    assert_eq!((field.state("g"), field.guns_at("0505")), (State::Routed, 10));
    reopen(&field);
}

#[test]
fn a_corps_port_can_be_corrected_after_it_has_sailed() {
    let units = "a union infantry 0204 900 corps=I; b union infantry 0101 900 corps=I";
    let mut field = Field::new(COAST, units);
    field.play("embark a with-equipment; end; end; correct a port New York");
    assert_eq!(["a", "b"].map(|id| field.unit(id).passage.port), [Some(3); 2]);
    reopen(&field);
}

#[test]
fn the_umpire_can_call_the_game() {
    let mut field = Field::new(OPEN, "a union infantry 0101 900");
    assert_eq!(field.play("conclude").refusal("end"), Refusal::GameOver);
    reopen(&field);
}
