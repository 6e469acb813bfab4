//! Answers that would be wrong, or of no use, if they were given in silence.

use skedaddle_testing::text;

use crate::shell::{run, write};

fn warnings(map: &str, units: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.toml", &text(map, &format!("{units}; foe csa infantry 0301 900")));
    let (status, _, error) = run("check DIR/a.toml", folder.path());
    assert_eq!(status, 0, "{error}");
    error
}

#[test]
fn check_names_why_a_scenario_cannot_be_played() {
    let coast = |inland: &str, rest: &str| format!("terrain = '''\n{inland}...\n~~~'''\n{rest}");
    let port = "ports = ['0104']\nbeaches = []";
    let open = "...\n...\n...\n";
    let far = "ports = ['0131']\nbeaches = []\n[clock]\nturns = 2";
    for (map, units, cause) in [
        (
            coast("...\n...\n###\n", port),
            "foot us infantry 0101 900",
            "foot cannot reach any way out",
        ),
        (coast(open, port), "wagons us train 0101 90", "wagons has no road"),
        (
            coast(open, &format!("{port}\nroads = [['0101', '0201']]")),
            "wagons us train 0101 90",
            "no road leads from there",
        ),
        (
            coast(open, "roads = [['0101', '0201']]"),
            "wagons us train 0101 90",
            "a beach takes none",
        ),
        (
            coast(&open.repeat(10), far),
            "foot us infantry 0101 900",
            "in time at an ordinary march: the nearest is the port at 0131",
        ),
        (coast(open, port), "foot us infantry 0101 900 name=第一師団", "the fonts lack `第一師団`"),
    ] {
        let warnings = warnings(&map, units);
        assert!(
            warnings.starts_with("warning: ") && warnings.contains(cause),
            "{cause}: {warnings}"
        );
    }
    assert_eq!(warnings(&coast(open, port), "foot us infantry 0101 900 name=Krzyżanowski"), "");
    for name in skedaddle_files::built_in() {
        assert_eq!(run(&format!("check {name}"), ".".as_ref()).2, "");
    }
}

#[test]
fn a_far_attacker_a_bare_keys_and_a_picture_of_boxes_are_remarked_on() {
    let folder = tempfile::tempdir().unwrap();
    let said = |line: &str| run(line, folder.path()).2;
    let retreat = "retreat tests/cases/licking-run.toml --from 2712 --json --attacker";
    assert!(
        said(&format!("{retreat} 2715"))
            .contains("warning: the attacker's hex, 2715, is 3 hexes from")
    );
    assert_eq!(said(&format!("{retreat} 2612")), "");
    assert!(said("keys").contains("change-of-base") && said("keys yorktown").is_empty());
    assert!(
        said("view balls-bluff --set name=撤退 --export DIR/a.svg")
            .contains("warning: balls-bluff: the fonts lack")
    );
}
