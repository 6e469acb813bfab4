use skedaddle_rules::{Refusal, State};

use skedaddle_testing::{COAST, Field, OPEN, PLAIN, hex};

const CORRIDOR: &str = "terrain = \".\\n.\\n.\\n.\"";

#[test]
fn as_few_of_the_first_comers_deploy_as_it_takes() {
    let mut field = Field::new(
        OPEN,
        "a union infantry 0505 900; b union infantry 0505 900 brigades=3; n union infantry 0504 900 brigades=2",
    );
    field.begin("march n 0505");
    assert_eq!(field.refusal("deploy a 0404"), Refusal::CannotDeploy);
    assert_eq!(field.refusal("deploy n 0404"), Refusal::CannotDeploy);
    assert_eq!(field.refusal("deploy b 0507"), Refusal::BadDeployment);
    field.play("");
    assert_eq!(["a", "b", "n"].map(|id| field.at(id)), ["0505", "0404", "0505"]);
}

#[test]
fn a_unit_deploys_out_of_threat_if_it_can_and_pays_on_its_next_march() {
    let mut field = Field::new(
        PLAIN,
        "a union infantry 0504 900 brigades=4; n union infantry 0505 900; e confederate infantry 0304 900",
    );
    field.play("march n 0504");
    assert_eq!(field.at("a"), "0503");
    assert_eq!(field.position().points_left(field.id("a"), false), Ok(6));
}

#[test]
fn queued_and_posted_units_deploy_last_and_lose_their_place_out_of_reach() {
    let mut field = Field::new(
        COAST,
        "q union infantry 0203 900 brigades=2; f union infantry 0203 900 brigades=2; n union infantry 0202 900 brigades=2",
    );
    field.play("embark q with-equipment").begin("march n 0203");
    let after = |order: &str| Field { record: field.record.clone() }.play(order).unit("q");
    assert_eq!((after("").hex(), after("").queued()), (hex("0203"), true));
    assert!(after("deploy q 0204").queued() && !after("deploy q 0202").queued());

    let mut field = Field::new(
        PLAIN,
        "r union infantry 0504 900 brigades=4 rearguard=true; n union infantry 0505 900",
    );
    assert!(!field.play("march n 0504").unit("r").posted());
}

#[test]
fn a_march_that_needs_an_impossible_deployment_is_refused_but_may_pass_through() {
    let units = "n union infantry 0101 900; m union infantry 0101 900 brigades=3; a union infantry 0102 900 brigades=4; b union infantry 0103 900";
    let field = Field::new(CORRIDOR, units);
    assert_eq!(field.refusal("march n 0102"), Refusal::NoRoom(hex("0102")));
    assert!(field.allows("march n 0103"));
}

#[test]
fn a_unit_deploys_once_a_turn() {
    let mut field = Field::new(
        OPEN,
        "a union infantry 0505 900 brigades=4; n union infantry 0504 900; m union infantry 0403 900",
    );
    assert_eq!(field.play("march n 0505").refusal("march m 0404"), Refusal::NoRoom(hex("0404")));
}

#[test]
fn a_retreat_into_a_full_hex_disorders_it_for_as_long_as_it_is_overfull() {
    let units = "d union infantry 0102 900 brigades=2; f union infantry 0103 900 brigades=4; a union infantry 0104 900 brigades=4";
    let mut field = Field::new(CORRIDOR, units);
    field.play("drive 0102 from 0101 retreat; end; end");
    assert_eq!((field.at("d").as_str(), field.state("a")), ("0104", State::Disordered));
    assert_eq!(field.play("march a 0102").state("a"), State::Good);
}

#[test]
fn a_hex_that_starts_overfull_is_crowded() {
    let state = |brigades: u8| {
        let units = format!(
            "a union infantry 0504 4000 brigades=3; b union infantry 0504 4000 brigades={brigades}"
        );
        Field::new(OPEN, &units).state("a")
    };
    assert_eq!([state(1), state(2)], [State::Good, State::Disordered]);
}
