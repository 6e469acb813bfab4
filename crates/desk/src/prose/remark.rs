//! Telling chatter from an order that has not been understood. Whatever could be an order, or
//! could change one, is no remark.

use skedaddle_rules::{Side, Verb};

use super::syntax::Act;
use super::words::Word;
use super::{Names, grammar};

/// These hang an order on something, or put it off.
const CONDITIONS: &str = "if unless until when whenever once provided providing assuming depending \
    otherwise else only except permitting";
const TIMES: &str = "dawn dusk daybreak daylight dark nightfall noon midnight tonight tomorrow later \
    afterwards yet turn turns";

/// These take an order back, or point to one.
const RETRACTIONS: &str = "cancel cancelled canceled scratch scrap disregard ignore belay void instead \
    swap swapped countermand countermanded rescind revoke retract ditto same likewise vice rather \
    meant mistake wrong nevermind";

const SECOND_THOUGHTS: &str = "never mind|forget/drop/skip/strike that/it/this|forget the|\
    take that/it/this back|change/changed my mind|second thoughts|just/only kidding/joking|\
    want/do/mean that/it/this if/when/unless/after/later";

/// These stand for troops.
const TROOPS: &str = "infantry cavalry artillery guns cannon batteries battery wagons trains corps \
    division divisions brigade brigades rearguard everyone everybody nobody units troops";

/// Verbs that chatter is as full of as orders are.
const WEAK: &str = "go goes going get gets getting take takes taking come comes coming leave leaving \
    set place post posts posting head keep keeps start starts starting see help helps run running make \
    makes do does have be put turn turns pass use using bring lead check watch fix report close return \
    roll rolls stop wait waiting lose correct follow follows continue same as off in no back form \
    find open reach enter join sit hit";

/// What a remark about oneself or the game has.
const CHATTY: &str = "i im ive id me my we were you your youre its thats hes theyre is are was lol haha \
    sorry thanks yes hopefully";

/// What begins a sentence that says what the orders are for.
const PLANS: &str = "the/my/our? general/overall/basic? plan/idea/aim/intent/intention/goal/thinking here? is/:|\
    it is my/our intention/plan/aim|i/we think/hope/guess/expect/suspect/reckon/assume/bet/know/wonder/see";

const QUESTIONS: &str = "does do did is are was what whats why how who when where which any am";

const GREETINGS: &str =
    "good? morning/afternoon/evening all/gents/gentlemen/everyone/folks?|,|ugh|hmm|wow";

/// What comes before a sentence begins in earnest.
const INTERJECTIONS: &str =
    "ok okay so and but well right oh hi hello hey anyway also now , : ps edit ooc note btw";

pub const LETTERHEAD: &str = "a heading or a signature";

fn has(words: &[Word], list: &str) -> bool {
    words.iter().any(|word| !word.bound && word.is_one_of(list))
}

/// Whether a verb is used as one, and not as in `the delay`.
fn is_used(words: &[Word], place: usize) -> bool {
    let is_noun = place > 0
        && words[place - 1].is_one_of(
            "the a an my your this that his for of any first good nice big long next last",
        );
    words[place].name == 0 && !is_noun && grammar::is_verb(&words[place..])
}

fn has_strong_verb(words: &[Word]) -> bool {
    (0..words.len()).any(|place| {
        let is_short = || !grammar::is_verb(&words[place..=place]);
        is_used(words, place)
            && (!words[place].is_one_of(WEAK) || (is_short() && !words[place].is_one_of("be as")))
    })
}

/// Whether some words after an order can be passed over. They may say `why`, or be `bracketed`.
pub fn is_reason(words: &[Word], says_why: bool, bracketed: bool) -> bool {
    let is_timed = has(words, TIMES)
        && !(says_why && grammar::begins(words, "ready/prepared/because/since/as"));
    let could_change =
        has(words, CONDITIONS) || has(words, RETRACTIONS) || is_timed || has(words, "then but");
    let is_chat = has(if bracketed { words } else { &words[..words.len().min(1)] }, CHATTY)
        && !has_strong_verb(words)
        && !has(words, TROOPS)
        && !has(words, "not dont never without go goes going too with")
        && words.iter().all(|word| word.name == 0 && word.hex().is_none());
    !could_change && (says_why || is_chat)
}

/// Whether some words after an act only say in what spirit it is done, or against whom.
pub fn is_colour(words: &[Word], after: Option<&Act>) -> bool {
    let is_stand = matches!(
        after,
        Some(Act::Hold { .. } | Act::Cover(_) | Act::Screen(_) | Act::Do(Verb::Rearguard, _))
    );
    let is_plain = words.iter().all(|word| word.hex().is_none())
        && !has(words, CONDITIONS)
        && !has(words, TIMES)
        && !has(words, RETRACTIONS);
    is_plain
        && ((is_stand
            && grammar::begins(words, "against")
            && words.len() < 5
            && !has_strong_verb(words))
            || grammar::begins(
                words,
                "without getting/becoming/being|from the front|dont/not get/getting stuck/caught/drawn/cut/trapped",
            )
            || grammar::begins(
                words,
                "and? good luck|god willing|come what may|no matter what|whatever happens|with luck",
            ))
}

/// What a sentence that is no order is taken for, unless it has to be refused. With no `writer`,
/// either side's units count as his.
pub fn judge(
    all: &[Word],
    names: &Names,
    writer: Option<Side>,
    is_signature: bool,
) -> Option<&'static str> {
    let is_greeted = |place: usize| {
        place > 0
            && all[place - 1].is_one_of("hi hello hey")
            && all[place].is_one_of("all everyone")
    };
    let opening = (0..all.len())
        .take_while(|&place| {
            all[place].name == 0 && all[place].is_one_of(INTERJECTIONS) || is_greeted(place)
        })
        .count();
    let words = grammar::after(&all[opening..], GREETINGS);
    let Some(first) = words.first() else { return Some("a remark") };
    let own: Vec<usize> =
        (0..words.len()).filter(|&place| names.mentions_troops(&words[place..], writer)).collect();
    let has_place = (0..words.len()).any(|place| names.mentions_place(&words[place..]));
    let has_verb = (0..words.len()).any(|place| is_used(words, place));
    let has_strong = has_strong_verb(words);

    let is_letterhead = grammar::begins(
        words,
        "headquarters|hq|hdqrs|by command/order of|special/general orders/order no?",
    ) && !has_strong;
    let is_idle = grammar::after(words, super::vocabulary::IDLE).iter().all(Word::is_mark)
        && !has(words, "too also again well");
    // What follows `Umpire said:` or `Plan B` may not be meant.
    let heads_others = (words.len() < 7 && has(words, "said wrote originally quote quoting"))
        || (words.len() < 4
            && has(words, "or either option alternative alternatively contingency"))
        || grammar::begins(words, "plan a/b/c/2");
    if heads_others && !is_signature {
        return None;
    } else if is_idle {
        return Some("a remark");
    } else if words.len() > 4
        && own.first() != Some(&0)
        && words.iter().all(|word| word.quoted || word.is_mark())
    {
        return Some("a quotation");
    } else if grammar::begins(words, "last? edited by")
        || (is_letterhead && !has(words, CONDITIONS))
    {
        return Some(LETTERHEAD);
    } else if is_signature
        && !(own.first() == Some(&0) && words.len() > 1 && (has_verb || has_place))
    {
        return Some("a signature");
    } else if words.last().is_some_and(|last| last.text == "?")
        && (first.is_one_of(QUESTIONS)
            || (own.is_empty() && !has_place && first.is_one_of("can could will would should")))
    {
        return Some("a question");
    } else if grammar::begins(
        words,
        "the enemy/rebels/rebs/yankees/yanks is/are/has/have/was/were/seems/seem",
    ) && own.is_empty()
        && !has(words, "so then")
    {
        return Some("a remark");
    } else if has(words, RETRACTIONS)
        || grammar::begins(words, "make that/it|on second|not this/now/today/really")
        || (0..words.len()).any(|place| grammar::begins(&words[place..], SECOND_THOUGHTS))
    {
        return None;
    } else if grammar::begins(words, PLANS) && own.is_empty() {
        return Some("a remark");
    } else if !own.is_empty() {
        // `Hooker is tired`.
        let is_state = words.windows(2).any(|pair| {
            pair[0].is_one_of("is are was were looks look seems")
                && !pair[1].is_one_of("to next in at on")
        });
        let says_more = has_verb
            || has_place
            || has(words, CONDITIONS)
            || has(words, TIMES)
            || has(words, "too also with not isnt arent");
        return (is_state && !says_more).then_some("a remark");
    }

    judge_without_troops(words, has_verb, has_place)
}

/// The same for one that names none of the writer's units.
fn judge_without_troops(words: &[Word], has_verb: bool, has_place: bool) -> Option<&'static str> {
    let (first, has_strong) = (&words[0], has_strong_verb(words));
    let is_loose = !has_strong
        && !has(words, TROOPS)
        && !has(words, TIMES)
        && !has(words, "orders order above below forced equipment road he him they them")
        && words.iter().all(|word| word.hex().is_none());
    // `I walked this field once`, `No time to muck about`.
    let is_own_news = first.is_one_of("i im ive sorry apologies") && !(has_place && has_verb);
    let is_quip = first.is_one_of("no not dont never")
        && words.len() > 2
        && !(has_place || is_used(words, 1) || has(words, CONDITIONS));
    if is_loose && (is_own_news || is_quip) {
        return Some("a remark");
    }
    let is_about_orders = has(words, "orders order above below these this that all")
        && (has(words, CONDITIONS) || has(words, "next later tomorrow dawn optional draft"));
    let is_personal = has(words, "i im ive ill id me you your youre");
    let is_fragment = first.name == 0
        && (first.is_one_of("to toward via through along at by until then otherwise unless except not no dont never he hell they theyll him them both all with without")
            || first.is_one_of(TIMES)
            || (first.is_one_of("only if when once after before provided") && (words.len() < 9 && !is_personal || has_strong))
            || grammar::is_condition(words)
            || grammar::begins(words, super::vocabulary::FORCED)
            || (is_used(words, 0) && (!first.is_one_of(WEAK) || !has(words, "i me you your it a"))));
    let is_pleasantry = grammar::begins(
        words,
        "no worries/problem/rush/hurry|not sure|all the best|all good|by the way|by command/order of|with? my? respects/compliments/regards|take care|orders follow/below|fire away|to be honest|let me know|sent from|here goes/we/you/they",
    );
    let is_of_others = !is_personal
        && (has(words, TROOPS) || has(words, "he they him them army"))
        && (has_verb || has_place);
    // `Old Pete digs in somewhere`, `we attack`.
    let is_told = (1..words.len().min(6)).any(|place| {
        is_used(words, place)
            && (!words[place].is_one_of(WEAK) && !words[place - 1].is_one_of("to of")
                || words[place].text.ends_with('s') && place < 3 && has_place)
    });
    // `Burnside dawdles`.
    let is_news = first.is_capital()
        && !is_personal
        && words.len() < 7
        && words.get(1).is_some_and(|next| {
            next.typed.ends_with('s')
                && !next.is_capital()
                && !next.is_one_of(
                    "is was has does this as gents guys folks lads orders regards wishes thanks",
                )
        });
    // `The 9th goes left`.
    let is_numbered = matches!(words, [the, number, ..] if the.text == "the" && number.text.parse::<u8>().is_ok() && words.len() > 2 && is_used(words, 2));
    let is_order = is_news
        || is_numbered
        || (is_fragment && (words.len() < 5 || has_verb || has_place || !is_personal))
        || (has_place
            && (has_verb || words.len() < 7 || words.iter().any(|word| word.hex().is_some())))
        || (has_strong
            && (has(words, TROOPS)
                || has(words, CONDITIONS)
                || has(words, "he they him them want should must")))
        || (has(words, TROOPS) && words.len() < 4)
        || is_of_others
        || is_told
        || (is_about_orders && !has(words, "you your me"));
    (!is_order || (is_pleasantry && !has_strong && !has_place)).then_some("a remark")
}

/// Whether some words before an order can be passed over.
pub fn is_lead_in(words: &[Word], names: &Names) -> bool {
    // A name that is not known may be one of those who are to act.
    let may_be_name = words.len() < 4
        && !has(words, CHATTY)
        && !words.iter().all(|word| {
            word.is_one_of(INTERJECTIONS) || word.is_one_of("then all gents folks ugh")
        });
    !may_be_name
        && !has(words, CONDITIONS)
        && !has(words, TIMES)
        && !has(words, "after before while next should")
        && judge(words, names, None, false).is_some()
}
