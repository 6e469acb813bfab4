use skedaddle_rules::{Morale, Refusal};

use skedaddle_testing::{Field, OPEN};

#[test]
fn guns_and_crews_are_lost_apart() {
    let mut field = Field::new(OPEN, "g union artillery 0505 120 guns=6");
    assert_eq!((field.play("lose g 45").unit("g").strength.guns, field.guns_at("0505")), (3, 3));

    let mut field = Field::new(
        OPEN,
        "g union artillery 0503 600 guns=20; e confederate artillery 0505 900 guns=6",
    );
    let after = field.roll("bombard g 0505", &[6]).unit("e").strength;
    assert_eq!((after.guns, after.wrecked, field.guns_at("0505")), (4, 2, 0));
}

#[test]
fn a_unit_that_routs_or_is_destroyed_leaves_its_guns_where_it_stood() {
    for order in ["drive 0502 from 0501 rout", "lose g 200"] {
        let mut field = Field::new(OPEN, "g union artillery 0502 200 guns=6");
        assert_eq!((field.play(order).unit("g").strength.guns, field.guns_at("0502")), (0, 6));
    }
}

#[test]
fn artillery_mans_guns_at_its_own_grade_and_infantry_one_lower() {
    let map = format!("{OPEN}\n[[guns]]\nhex = \"0505\"\ncount = 4");
    for (unit, guns, grade) in [
        ("artillery 0505 60 guns=1", 3, Morale::Average),
        ("infantry 0505 900", 4, Morale::Green),
        ("infantry 0505 900 morale=elite", 4, Morale::Average),
        ("infantry 0505 900 morale=militia", 4, Morale::Militia),
    ] {
        let mut field = Field::new(&map, &format!("a union {unit}"));
        field.play("man-guns a");
        assert_eq!(
            (field.unit("a").strength.guns, field.position().gun_morale(field.id("a"))),
            (guns, Some(grade)),
            "{unit}"
        );
    }
    let field = Field::new(
        &map,
        "h union cavalry 0505 900; r union infantry 0505 900 state=routed; g union artillery 0505 40 guns=2",
    );
    assert_eq!(field.refusal("man-guns h"), Refusal::CannotManGuns);
    assert_eq!(field.refusal("man-guns r"), Refusal::Routed);
    assert!(matches!(field.refusal("man-guns g"), Refusal::NoSpareCrews(_)));
}

#[test]
fn captured_guns_and_their_crews_fight_at_the_grade_of_those_who_serve_them() {
    let field = Field::new(OPEN, "a union infantry 0505 1000 guns=5");
    // 900 men at average, and 100 crew with guns worth 600 at green.
    assert_eq!(field.position().fighting_strength(field.id("a")).0, 900 + 560);
}
