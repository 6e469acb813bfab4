//! `review`.

use crate::shell::{json_of, run};

#[test]
fn each_half_is_listed_with_its_cost_and_its_luck_the_costliest_first() {
    let folder = tempfile::tempdir().unwrap();
    run(
        "sim balls-bluff --games 1 --union random --set clock.turns=4 --records DIR",
        folder.path(),
    );
    let review = json_of("review DIR/game-000001.jsonl --side UNION", folder.path());
    let halves = review["halves"].as_array().unwrap();
    let costs: Vec<f64> = halves.iter().map(|half| half["cost"].as_f64().unwrap()).collect();
    assert!(costs[0] > 1.0 && costs.is_sorted_by(|one, other| one >= other), "{costs:?}");
    let mut turns: Vec<u64> = halves.iter().map(|half| half["turn"].as_u64().unwrap()).collect();
    turns.sort_unstable();
    assert!(turns == [1, 2, 3, 4] && halves.iter().all(|half| half["luck"].is_f64()));
    let (_, text, _) = run("review DIR/game-000001.jsonl --side union", folder.path());
    assert!(text.contains(halves[0]["advice"][0].as_str().unwrap()), "{text}");
}
