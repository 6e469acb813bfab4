use skedaddle_rules::{Refusal, State};
use skedaddle_testing::Field;

#[test]
fn guns_reach_two_hexes_and_not_through_woods() {
    let map = "terrain = \".\\nf\\n.\\n.\\n.\\n.\"";
    let mut field = Field::new(
        map,
        "g union artillery 0103 600 guns=24; x confederate infantry 0101 900; y confederate infantry 0105 900; z confederate infantry 0106 900",
    );
    assert_eq!(field.refusal("bombard g 0101"), Refusal::NoSight);
    assert_eq!(field.refusal("bombard g 0106"), Refusal::OutOfRange(2));
    field.roll("bombard g 0105", &[5]);
    assert_eq!((field.men("y"), field.state("y")), (780, State::Disordered));
}
