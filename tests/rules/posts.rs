//! Orders as players post them.

use proptest::prelude::*;
use skedaddle_desk::Desk;
use skedaddle_files::{Players, Record, ScenarioFile, Source};

pub fn flagship() -> Record {
    Record::begin(&ScenarioFile::open("change-of-base", &[]).unwrap(), 1, Players::default())
}

/// How each order was read, or all that is wrong.
pub fn read(record: &mut Record, post: &str) -> Result<Vec<String>, String> {
    let sat = Desk::default()
        .adjudicate(record, &[Source::new("post", post)])
        .map_err(|problems| problems.to_string())?;
    let lines = sat.json(record, None)["read"].as_array().unwrap().clone();
    Ok(lines.iter().map(|line| line["meaning"].as_str().unwrap().into()).collect())
}

#[test]
fn the_same_order_is_read_alike_however_it_is_put() {
    let wordings = [
        "Kearny moves to Malvern Hill.",
        "3) move kearny's division to MALVERN HILL",
        "- **Kearny** → Malvern Hill",
        "[*] Gen. Kearny will proceed to Malvern Hill!",
        "Kearny:\n  • march to 1111",
        "Hooker:\n## Kearny\n- march to 1111",
        "Hooker:\nMove Kearny to 1111",
        "[quote][b]Kearny[/b]\nmarch to 1111[/quote]",
        "III Corps (less Hooker and De Russy): 1111",
        "Union orders, turn 1: Kearny to Malvern Hill (1111)",
        "Hi all,\nKearny heads south to Malvern Hill at once.\nThanks, good luck!",
        "Kearny:\nII. March to Malvern Hill 1111",
        "On the left:\n#2 Kearny to Malvern Hill",
        "Hi Dave, here are my orders for turn 1 (revised).\nKearny to 1111\nCheers, Bob",
        "Union orders, 30 June 1862, 0800 hrs\nCombat:\nKearny to 1111 # he is needed there",
    ];
    for wording in wordings {
        assert_eq!(
            read(&mut flagship(), wording),
            Ok(vec!["Kearny: march to Malvern Hill (1111)".into()]),
            "{wording}"
        );
    }
}

#[test]
fn a_corps_answers_to_its_leaders_name() {
    let by_number = read(&mut flagship(), "V Corps to Glendale").unwrap();
    for name in ["Porter", "General Porter", "Porter's corps"] {
        assert_eq!(read(&mut flagship(), &format!("{name} to Glendale")), Ok(by_number.clone()));
    }
    assert!(read(&mut flagship(), "Porter's division to Glendale").is_err());
}

#[test]
fn the_rearguard_is_whoever_is_posted() {
    let mut record = flagship();
    let order = "The rearguard breaks off.";
    assert!(read(&mut record, order).unwrap_err().contains("no rearguard was posted"));
    assert_eq!(
        read(&mut flagship(), "If trapped, the rearguard surrenders"),
        read(&mut flagship(), "Surrender if trapped")
    );
    read(&mut record, "Rearguard: Richardson\nend\nend").unwrap();
    assert_eq!(read(&mut record, order), Ok(vec!["Richardson: break off".into()]));
}

#[test]
fn every_fault_comes_at_once_with_its_candidates_and_nothing_is_done() {
    let mut record = flagship();
    let post = "Kearny holds.\nKearney to Glendale\nHooker moves to Glendale unless pressed\nend\nHill moves to 0506";
    let faults = read(&mut record, post).unwrap_err();
    for cause in
        ["line 2", "Kearny", "line 3: `unless`", "line 5: `Hill` could be A. P. Hill or D. H. Hill"]
    {
        assert!(faults.contains(cause), "{cause}: {faults}");
    }
    assert!(record.entries().is_empty());
}

#[test]
fn a_long_march_goes_on_in_later_sittings_by_way_of_the_record() {
    let mut record = flagship();
    read(&mut record, "Couch marches to Harrison's Landing via 1215, then embarks.\nend\nend")
        .unwrap();
    let couch =
        record.scenario().units().find(|&unit| record.scenario()[unit].id == "couch").unwrap();
    assert!(!record.last().units[couch.index()].queued());
    for _ in 0..2 {
        let mut bytes = Vec::new();
        record.write(&mut bytes).unwrap();
        record = Record::read("game", &bytes[..]).unwrap();
        read(&mut record, "end\nend").unwrap();
    }
    assert!(record.last().units[couch.index()].queued());
    record.verify("game").unwrap();
}

#[test]
fn an_order_that_events_overtake_lapses_and_a_quoted_one_is_not_guessed_at() {
    let mut yorktown =
        Record::begin(&ScenarioFile::open("yorktown", &[]).unwrap(), 1, Players::default());
    read(&mut yorktown, "Longstreet leaves a ruse, then marches to Williamsburg\nend").unwrap();
    let before = yorktown.orders();
    read(&mut yorktown, "Hooker attacks Longstreet").unwrap();
    assert_eq!(yorktown.orders(), before + 1, "he marches up, and finds nobody");
    read(&mut flagship(), "McCall to Glendale\nend\nLongstreet attacks McCall").unwrap();
    assert!(read(&mut flagship(), "end\nLongstreet attacks Peck").is_err());
    assert_eq!(read(&mut flagship(), "> Hooker to 1111\nKearny holds").unwrap(), ["Kearny: hold"]);
    assert!(read(&mut flagship(), "> Hooker to 1111\nThat was a good week for me.").is_err());
}

#[test]
fn nothing_that_could_bear_on_an_order_is_passed_over() {
    for (post, cause) in [
        ("Next turn:\nKearny to Glendale", "line 1: this heading"),
        ("**Cancelled:**\nKearny to Glendale", "line 1: this heading"),
        ("## Without equipment\nPeck embarks at the port", "line 1: this heading"),
        ("# If pressed\nKearny to Glendale", "line 1: this heading"),
        ("Union orders, turn 2:\nKearny holds", "are for turn 2"),
        ("Orders for 6 pm:\nKearny holds", "another time"),
        (
            "Turn 1:\nKearny holds\nend\nend\nTurn 1:\nKearny holds",
            "line 5: these orders are for turn 1",
        ),
        ("Kearny to Glendale # unless pressed", "could be meant"),
        ("McCall attacks Longstreet with 2 brigades", "is a count"),
        ("2nd Division holds", "no unit or corps"),
        ("Couch to Malvern Hill by 1215", "an hour or a hex"),
        ("Couch to Malvern Hill 1215", "is not at 1215"),
        ("Kearny marches north to Malvern Hill", "does not lie north"),
        ("McCall waits, then attacks Longstreet", "how long"),
        ("McCall holds\nThen attack Longstreet", "how long"),
        ("McCall holds\nIf pressed, fall back to Glendale", "or the whole army"),
        ("McCall follows Kearny. He attacks Longstreet.", "which units"),
        ("Kearny:\nHooker holds\nMarch to Glendale", "name them"),
        ("Kearny to Glendale\nCancel", "name the units"),
        ("If trapped, Richardson skedaddles and the baggage burns", "the condition covers"),
        ("Kearny falls back to 1111 and McCall to Glendale, if pressed", "the condition covers"),
        (
            "If attacked, Kearny falls back to 1111.\nThen he marches to 1012",
            "the condition covers",
        ),
        ("Couch:\nII - March to Shirley", "could number this order"),
        ("Couch:\nI: march to Shirley", "could number this order"),
        ("Morell to 1012 and Sykes to 0912. Both then march to Shirley", "which units"),
        ("Couch and Peck march to Shirley. He holds.", "which units"),
        ("Kearny marches to McCall and they attack Longstreet", "which units"),
        ("On the left:\nEveryone falls back to Shirley", "or the whole army"),
        ("Right flank:\nRetreat toward Shirley if attacked", "or the whole army"),
        ("Couch to Shirley # provided the road is clear", "could be meant"),
        ("Couch to Shirley # at the double", "could be meant"),
        ("Couch to Shirley # T3", "could be meant"),
        ("Couch to Shirley # plan B", "could be meant"),
        ("Couch to Shirley # draft", "could be meant"),
        ("Couch to Shirley # and Peck", "could be meant"),
        ("Union orders, 29 June:\nKearny holds", "another time"),
        ("Union orders, 30 June 1863:\nKearny holds", "another time"),
        ("Union orders, 1800 hrs:\nKearny holds", "another time"),
        ("Kearny holds\nRevised orders:\nHooker holds", "take back"),
        ("Kearny to Glendale. I take that back.", "line 1"),
        ("Kearny to Glendale. Sorry, I changed my mind.", "line 1"),
        ("Kearny to Glendale. I only want that if it is safe.", "line 1"),
        ("McCall attacks Longstreet\nHooker holds\nDo not attack.", "or the whole army"),
        ("Kearny holds\nUmpire said:\nKearny to Shirley", "line 2"),
        ("Kearny holds\nOriginally Posted by Umpire\nKearny to Shirley", "line 2"),
        ("Kearny holds\nPlan B\nKearny to Shirley", "line 2"),
        ("Kearny holds\nOR\nKearny to Shirley", "line 2"),
        ("| Unit | Follows |\n| Kearny | Hooker |", "no column that says"),
        ("| Unit | Target |\n| McCall | Longstreet |", "no column that says"),
        ("Averell scouts north", "does not say where"),
        ("Kearny holds\nThe 5th goes left.", "line 2"),
        ("Horse artillery: hold", "Horse artillery"),
        ("end\nWilcox to 0909, then cut the Quaker Road", "is to be blocked"),
        ("end\nWilcox to 0909 and blocks the Glendale road", "is to be blocked"),
        ("Hi, Retreat\nKearny holds", "line 1"),
        ("Confederate orders:\nKearny to 1111", "other side's units"),
    ] {
        let refusal = read(&mut flagship(), post).unwrap_err();
        assert!(refusal.contains(cause), "{post}: {refusal}");
    }
    let mut record = flagship();
    let post = Source::new("post", "Hi all,\nOn the left:\nKearny holds # he is tired\nHooker:");
    let report = Desk::default().adjudicate(&mut record, &[post]).unwrap().json(&record, None);
    let lines: Vec<_> =
        report["passed_over"].as_array().unwrap().iter().map(|line| &line["line"]).collect();
    assert_eq!(lines, ["Hi all,", "On the left:", "# he is tired", "Hooker:"]);
}

#[test]
fn a_later_order_replaces_an_earlier_one_that_it_cannot_follow() {
    let orders = |post: &str| {
        let mut record = flagship();
        read(&mut record, post).unwrap();
        record
            .entries()
            .iter()
            .map(|entry| entry.order.clone())
            .filter(|order| !order.is_empty())
            .collect::<Vec<_>>()
    };
    for (post, same) in [
        ("Peck to Glendale\nKearny holds\nPeck to the port", "Peck to the port"),
        ("march mccall 0908\nMcCall to Glendale", "McCall to Glendale"),
        ("McCall attacks Longstreet\nMcCall: cancel orders", ""),
        ("McCall attacks Longstreet\nMcCall holds", ""),
        ("V Corps to Glendale\nAll: cancel orders", ""),
        ("Kearny and Hooker to 1111\nHooker holds", "Kearny to 1111"),
        ("McCall to 0908\nMcCall attacks Longstreet", "McCall to 0908, then attack Longstreet"),
        (
            "McCall to 0908\nMcCall then marches to Glendale",
            "McCall to 0908, then march to Glendale",
        ),
        ("Kearny:\nMarch to 1111 with Hooker", "Kearny and Hooker march to 1111"),
        ("Peck to the port\nThen embark", "Peck to the port, then embark"),
        (
            "Kearny to 1009\nThen III Corps marches to 1111",
            "Kearny to 1009\nIII Corps except Kearny to 1111\nThen Kearny to 1111",
        ),
    ] {
        assert_eq!(orders(post), orders(same), "{post}");
    }
    assert!(read(&mut flagship(), "Peck to Glendale\nPeck holds").unwrap()[0].contains("replaced"));
}

#[test]
fn a_post_is_held_against_those_of_earlier_weeks() {
    let mut record = flagship();
    let first = "Union orders, week 1:\nCouch marches to the port, then embarks\nend\nend";
    read(&mut record, first).unwrap();
    assert!(read(&mut record, first).unwrap_err().contains("week 1 was played in turn 1"));
    assert!(read(&mut record, "Then Couch marches to Westover").unwrap_err().contains("stands"));
    read(&mut record, "Union orders, week 2:\nCouch: cancel orders\nThen Couch to Westover")
        .unwrap();
}

#[test]
fn an_answer_speaks_for_the_side_that_was_asked() {
    let units = "hooker union infantry 0505 8000 corps=I; hill csa infantry 0405 5000";
    let text = skedaddle_testing::text(skedaddle_testing::PLAIN, units);
    let file = ScenarioFile::read(Source::new("field", &text), &[]).unwrap();
    let mut asked = Record::begin(&file, 1, Players::default());
    let mut desk = Desk::default();
    (desk.dice, desk.asks) = (vec![5, 5], true);
    let posts =
        ["I Corps attacks Hill", "Hill marches to 0101"].map(|post| Source::new("post", post));
    let json = desk.adjudicate(&mut asked, &posts).unwrap().json(&asked, None);
    let strict = json["decision"]["choices"][0].as_str().unwrap();
    let answer = |more: &str| {
        let mut record = asked.clone();
        let sat = Desk::default().adjudicate(&mut record, &[Source::new("answer", more)]);
        sat.map_or_else(
            |wrong| wrong.to_string(),
            |sat| sat.json(&record, None)["standing"].to_string(),
        )
    };
    assert!(answer(strict).contains("hill: march"));
    for (more, told) in [
        ("If attacked, retreat toward 0101", "Confederate"),
        ("The army marches to 0801", "refused"),
        ("Confederate orders:\nHooker marches to 0801", "other side's units"),
        ("lose hooker 4000", "--umpire"),
        ("Hill: cancel orders", "[]"),
    ] {
        let answer = answer(&format!("{strict}\n{more}"));
        assert!(answer.contains(told), "{more}: {answer}");
    }
}

#[test]
fn a_march_by_road_keeps_to_it() {
    let map = "terrain = '''\n.....\n.....\n.....\n.....'''\nroads = [['0101', '0102', '0103', '0203', '0303', '0302', '0301']]";
    let text = skedaddle_testing::text(map, "a union cavalry 0101 900");
    let file = ScenarioFile::read(Source::new("bend", &text), &[]).unwrap();
    let passes_the_bend = |post| {
        let mut record = Record::begin(&file, 1, Players::default());
        read(&mut record, post).unwrap();
        assert_eq!(record.last().units[0].hex().to_string(), "0301");
        format!("{:?}", record.events()).contains(&format!("{:?}", skedaddle_testing::hex("0203")))
    };
    assert_eq!(["a rides to 0301 by road", "a rides to 0301"].map(passes_the_bend), [true, false]);
}

const WORDS: &str = "Kearny|McCall|V Corps|Longstreet|all|Glendale|Malvern Hill|the port|0908|1012|9999|moves|march|hold|attack|\
    retreats|embark|skedaddle|place|correct|lose|men|400|to|toward|via|then|and|with|without equipment|if|attacked|trapped|end|\
    Union|turn|,|.|:|→|(|)|#|\n|\n|\n|forced|division|’s|1.";

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_words_are_carried_out_or_refused_whole(words in prop::collection::vec(prop::sample::select(WORDS.split('|').collect::<Vec<_>>()), 1..9)) {
        let mut record = flagship();
        match read(&mut record, &words.join(" ")) {
            Ok(_) => prop_assert!(record.verify("game").is_ok()),
            Err(_) => prop_assert!(record.entries().is_empty()),
        }
    }
}
