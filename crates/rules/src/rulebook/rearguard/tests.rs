use skedaddle_rules::{Reach, Refusal, State, Status, Trap};

use skedaddle_testing::{Field, PLAIN};

const POSTED: &str = "r union infantry 0504 2000 rearguard=true regiments=3; body union infantry 0508 9000 brigades=4;";

fn trap(others: &str) -> Option<Trap> {
    let field = Field::new(PLAIN, &format!("{POSTED}{others}"));
    field.position().rearguard(field.id("r")).unwrap().trap(&field.position())
}

#[test]
fn a_post_needs_a_road_a_fit_unit_and_room_under_the_third() {
    let units = "a union infantry 0404 900 brigades=2; b union infantry 0505 900; far union infantry 0104 900;
                 t union train 0506 300; x union infantry 0507 900 state=routed; e confederate infantry 0901 900";
    let mut field = Field::new(PLAIN, units);
    assert_eq!(field.refusal("rearguard far"), Refusal::NoRoad);
    assert_eq!(
        [field.refusal("rearguard t"), field.refusal("rearguard x")],
        [Refusal::UnfitToPost; 2]
    );
    assert_eq!(field.play("rearguard a").refusal("rearguard b"), Refusal::RearguardTooLarge(2));
    assert_eq!(field.play("end").refusal("rearguard e"), Refusal::NotWithdrawing);
}

#[test]
fn posting_and_breaking_off_each_take_the_rest_of_a_half() {
    let mut field = Field::new(PLAIN, "a union infantry 0504 900");
    assert_eq!(field.play("rearguard a").refusal("break-off a"), Refusal::HalfSpent);
    assert_eq!(field.play("end; end").refusal("march a 0505"), Refusal::Posted);
    assert_eq!(field.play("break-off a").refusal("march a 0505"), Refusal::HalfSpent);
    assert!(field.play("end; end").allows("march a 0505"));
}

#[test]
fn it_is_pinned_by_cavalry_in_good_order_unless_its_own_is_at_hand() {
    assert_eq!(trap("h confederate cavalry 0503 900"), Some(Trap::Pinned));
    assert_eq!(trap("h confederate cavalry 0503 900 state=disordered"), None);
    assert_eq!(trap("h confederate infantry 0503 900"), None);
    assert_eq!(trap("h confederate cavalry 0503 900; own union cavalry 0505 900"), None);
    assert_eq!(
        trap("h confederate cavalry 0503 900; own union cavalry 0505 900 state=disordered"),
        Some(Trap::Pinned)
    );
    assert_eq!(
        trap("h confederate cavalry 0507 900; next union infantry 0505 900 rearguard=true"),
        Some(Trap::CutOff)
    );
}

#[test]
fn it_is_cut_off_by_an_enemy_on_its_road_or_its_way_out_and_not_by_a_threat() {
    assert_eq!(trap("e confederate infantry 0506 900 state=routed"), Some(Trap::CutOff));
    assert_eq!(trap("e confederate infantry 0509 900"), Some(Trap::CutOff));
    assert_eq!(trap("e confederate infantry 0406 900"), None);
}

#[test]
fn a_unit_that_would_be_trapped_at_once_cannot_be_posted() {
    let field = Field::new(PLAIN, "a union infantry 0504 900; h confederate cavalry 0503 900");
    assert_eq!(field.refusal("rearguard a"), Refusal::WouldBeTrapped(Trap::Pinned));
}

#[test]
fn it_is_warned_of_a_trap_that_can_shut_next_turn() {
    let peril = |enemy: &str| {
        let field = Field::new(PLAIN, &format!("{POSTED}{enemy}"));
        field.position().rearguards()[0]
            .peril(&field.position(), &mut Reach::default())
            .map(|(trap, _)| trap)
    };
    assert_eq!(peril("h confederate cavalry 0102 900"), Some(Trap::Pinned));
    assert_eq!(peril("e confederate infantry 0306 900"), Some(Trap::CutOff));
    assert_eq!(peril("e confederate infantry 0101 900"), None);
}

#[test]
fn a_trapped_rearguard_skedaddles_at_the_end_of_its_half_unless_freed() {
    let units = format!(
        "{POSTED} g union artillery 0404 50 guns=2 rearguard=true; own union cavalry 0507 900; h confederate cavalry 0503 900"
    );
    let mut field = Field::new(PLAIN, &units);
    assert_eq!(field.refusal("break-off r"), Refusal::Trapped(Trap::Pinned));
    field.roll("end", &[4]);
    assert_eq!(
        (field.status("r"), field.state("r"), field.men("r"), field.men("g")),
        (Status::Skedaddled, State::Routed, 1760, 0)
    );
    assert_eq!((field.guns_at("0404"), field.position().rearguard_brigades().0), (2, 2));

    let mut field = Field::new(PLAIN, &units);
    assert!(field.play("march own 0505; end").unit("r").posted());
}

#[test]
fn only_a_trapped_rearguard_gives_up_and_in_a_surrender_all_are_taken() {
    assert_eq!(Field::new(PLAIN, POSTED).refusal("skedaddle r"), Refusal::NotTrapped);
    let mut field = Field::new(PLAIN, &format!("{POSTED} h confederate cavalry 0503 900"));
    assert_eq!(field.play("end; surrender r").unit("r").strength.captured.0, 2000);
}

#[test]
fn when_driven_a_trapped_rearguard_gives_up_and_others_retreat() {
    let mut field = Field::new(
        PLAIN,
        &format!("{POSTED} mate union infantry 0504 900; h confederate cavalry 0503 900"),
    );
    field.play("drive 0504 from 0503 retreat");
    assert_eq!(
        (field.status("r"), field.status("mate"), field.state("mate")),
        (Status::Skedaddled, Status::OnMap, State::Disordered)
    );

    let mut field = Field::new(PLAIN, POSTED);
    field.play("drive 0504 from 0503 retreat; retreat r 0505 0506");
    assert_eq!((field.at("r").as_str(), field.unit("r").posted()), ("0506", false));
}

#[test]
fn a_rearguard_trapped_as_the_game_ends_gives_up() {
    let mut field =
        Field::with(PLAIN, &format!("{POSTED} h confederate cavalry 0501 900"), &["clock.turns=1"]);
    field.play("end; march h 0503; end");
    assert_eq!((field.status("r"), field.position().clock().over), (Status::Skedaddled, true));
}
