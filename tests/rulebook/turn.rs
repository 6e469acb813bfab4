use skedaddle_rules::{Refusal, Side, State, Status};
use skedaddle_testing::{Field, OPEN, PLAIN};

#[test]
fn a_side_gives_orders_only_in_its_own_half() {
    let field = Field::new(PLAIN, "e confederate infantry 0501 4000");
    assert_eq!(field.refusal("march e 0502"), Refusal::OtherSidesHalf(Side::Union));
}

#[test]
fn a_unit_recovers_a_level_only_by_resting_out_of_threat() {
    let units =
        "r union infantry 0101 900 state=routed; m union infantry 0301 900 state=disordered;
                 t union infantry 0707 900 state=disordered; e confederate infantry 0708 900";
    let mut field = Field::new(OPEN, units);
    field.play("march m 0302; end; end");
    assert_eq!(["r", "m", "t"].map(|id| field.state(id)), [State::Disordered; 3]);
    field.play("end; end");
    assert_eq!(
        ["r", "m", "t"].map(|id| field.state(id)),
        [State::Good, State::Good, State::Disordered]
    );
}

#[test]
fn reinforcements_enter_on_their_turn_unless_the_enemy_holds_the_hex() {
    let mut field = Field::new(
        OPEN,
        "a union infantry 0101 900 arrives=2; b union infantry 0505 900 arrives=2; e confederate infantry 0505 900",
    );
    assert_eq!(field.refusal("march a 0102"), Refusal::NotOnMap(Status::Awaited));
    field.play("end; end");
    assert_eq!([field.status("a"), field.status("b")], [Status::OnMap, Status::Awaited]);
    assert_eq!(field.play("end; march e 0507; end").status("b"), Status::OnMap);
}
