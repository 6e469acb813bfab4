use skedaddle_rules::Side;
use skedaddle_testing::{Field, OPEN, hex};

#[test]
fn rivers_and_swamps_are_passable_only_by_road_and_threats_cross_only_there() {
    let map = "terrain = \"...\\n.s.\\n...\"\nroads = [[\"0301\", \"0302\"]]\nrivers = [[\"0101\", \"0102\"], [\"0301\", \"0302\"]]";
    let position = Field::new(
        map,
        "a union infantry 0101 900; b union infantry 0301 900; t union train 0303 300",
    )
    .position();
    let passable = |from, to| position.map().link(hex(from), hex(to)).is_some();
    assert!(
        !passable("0101", "0102")
            && !passable("0201", "0202")
            && !passable("0202", "0203")
            && passable("0301", "0302")
    );
    let threatened = |at| position.threatened(Side::Confederate, hex(at));
    assert!(threatened("0302") && !threatened("0102"));
    assert!(!threatened("0203"), "trains threaten nothing");
}

#[test]
fn routed_units_threaten_nothing() {
    let position = Field::new(OPEN, "a union infantry 0505 900 state=routed").position();
    assert!(!position.threatened(Side::Confederate, hex("0504")));
}
