//! The words of the grammar. In each list `|` parts the phrases. Within a phrase `/` parts words
//! of which any will do, and `?` follows one that may be left out.

use std::sync::LazyLock;

use skedaddle_rules::{Arm, Posture, Verb};

use super::syntax::{Gait, Plight};
use super::words::Word;

/// What a verb leads its reader to expect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Predicate {
    Go(Gait, Posture),
    Force,
    /// A march, or with no place named, going on with the order that stands.
    Continue,
    Cross,
    /// A road, some units along, or a place.
    Take,
    Seize,
    Hold,
    Attack,
    Bombard,
    Follow,
    Pursue,
    Support,
    Screen,
    Cover,
    Pin,
    Embark,
    Obstruct,
    Block,
    Mend,
    Do(Verb),
    /// Something that every unit does unasked.
    Idle,
    Again,
    Deploy,
    Cancel,
    Place,
    Lose,
    Correct,
}

const MARCH: Predicate = Predicate::Go(Gait::March, Posture::March);

/// The longest phrase that fits is taken, and its first word may end in `s` or `ing`.
pub static VERBS: LazyLock<Vec<(Predicate, &str)>> = LazyLock::new(|| {
    Verb::ALL.iter().filter_map(|&verb| phrases(verb)).chain(INTENTIONS.iter().copied()).collect()
});

const INTENTIONS: &[(Predicate, &str)] = &[
    (
        Predicate::Force,
        "force/forced/quick march/marches/marching|force the/his/their march|make a forced march|\
         double quick/time/times it?",
    ),
    (
        Predicate::Go(Gait::FallBack, Posture::March),
        "fall/pull/move/drop/come/go/step/get/draw/head/march back|withdraw|retire|pull out|back off/up|\
         slip/get away|bug out|escape|flee|return",
    ),
    (
        Predicate::Go(Gait::Advance, Posture::March),
        "push|press on/forward/ahead/up|close up/in|close|drive on/forward|move/go forward|lead the way/advance",
    ),
    (
        Predicate::Go(Gait::Advance, Posture::Scout),
        "scout|reconnoitre|reconnoiter|recon|recce|patrol|make a reconnaissance|have/take a look|\
         look for the enemy|check out?|investigate|explore",
    ),
    (
        Predicate::Go(Gait::Advance, Posture::Contact),
        "advance/move/march/close to/into/until contact|make/gain/seek/establish contact|probe|\
         find/feel for? the enemy/rebels/rebs/yankees/yanks|close with the enemy|feel forward",
    ),
    (
        Predicate::Go(Gait::FallBack, Posture::Delay),
        "delay|fight/conduct/make a delaying action|delaying action|give ground|\
         fight/conduct/make a fighting withdrawal/retreat|fighting withdrawal/retreat|\
         trade space/ground for time|slow down? the enemy/pursuit down?|buy time",
    ),
    (
        Predicate::Continue,
        "continue|keep going/moving/marching/rolling/heading/advancing/on|keep on going/marching|\
         carry on|resume|continue the/his/their/its march/advance|continue marching/moving|\
         no change/changes|unchanged|no new orders|orders stand/unchanged|keep his/their/its? current/existing/present? orders",
    ),
    (
        Predicate::Again,
        "same/as as? last/previous turn/week/time|same again|same as before|as before|ditto last turn|\
         same orders/order as? last/previous/before/again? turn/week/time?|repeat last/previous turn/turns/week/weeks/orders orders?|\
         do the same as last/previous turn/week/time|do the same again|repeat orders",
    ),
    (Predicate::Cross, "cross|recross"),
    (Predicate::Take, "take|lead|bring|use"),
    (
        Predicate::Seize,
        "seize|capture|grab|carry|retake|clear|force|take and hold|get/take possession of",
    ),
    (
        Predicate::Hold,
        "hold|stand|stay|remain|rest|halt|stop|wait|defend|dig in|entrench|sit|rally|reform|re form|\
         recover|sleep|sleep on his/their/its arms|bed down|regroup|reorganise|reorganize|bivouac|camp|make a stand|no move/movement|\
         do/does/will not move|dont/doesnt/wont move|do nothing|take up? a? defensive? position/positions|\
         form up/line|form a line|set up|unlimber|go into battery/reserve/camp|stand by|hang on|garrison|concentrate|assemble|gather|form|take over|\
         await|meet up?|\
         await further? orders|in reserve|maintain his/their/its? position/positions|fortify|form/constitute/be/act as? the/a/our/my? reserve|as the/a/our/my? reserve",
    ),
    (
        Predicate::Follow,
        "follow|follow on/along|trail|join|rejoin|accompany|go/move/march/ride/stay/remain/keep/come up/along/off/on? with/behind/after|\
         keep/stay close to/behind|close up? behind/on|link up with|catch up with",
    ),
    (Predicate::Pursue, "pursue|chase|keep after|hunt down"),
    (
        Predicate::Support,
        "support|in close? support of/to?|help|assist|aid|reinforce|escort|join in|\
         move/come/go/stay/remain/follow up? in support of?|move/come/go up/forward? to support/help/reinforce",
    ),
    (Predicate::Screen, "screen"),
    (
        Predicate::Cover,
        "cover|guard|watch|protect|secure|picket|observe|keep an eye on|keep a lookout at/on|keep watch on/at/over|shut|plug",
    ),
    (
        Predicate::Pin,
        "pin down?|mask|shadow|demonstrate|make a demonstration/feint|feint|harass|threaten|\
         stay/keep/remain in contact/touch with|maintain/keep contact with",
    ),
    (Predicate::Block, "block|cut"),
    (Predicate::Mend, "mend|repair|rebuild|fix"),
    (
        Predicate::Idle,
        "report back|report what/anything/whatever/all he/it/they see/sees/find/finds|report|\
         see what is/he/it/they there/can/sees/finds see/find?|see whats there|limber up|saddle/mount up|\
         keep his/their/its eyes open|keep me informed/posted|sort himself/themselves/itself out|\
         get himself/themselves/itself sorted out?|wait his/their/its turn|catch his/their/its breath|\
         dont/doesnt/wont give an inch|be/stand/get ready",
    ),
    (Predicate::Cancel, "cancel/scratch his/its/their/all? standing? order/orders?"),
];

/// How each of the rules' orders is put in prose.
fn phrases(verb: Verb) -> Option<(Predicate, &'static str)> {
    let plain = Predicate::Do(verb);
    Some(match verb {
        Verb::March => (
            MARCH,
            "march|move|go|proceed|head|ride|shift|send|make for|make his/their/its way|occupy|come|\
             run|hurry|rush|race|dash|roll|swing|slide|slip|get|set off/out|start|leave|depart|pass|\
             redeploy|relocate|travel|reach|enter|turn|gallop|displace|gain|sneak|hasten|pull|put|bring|draw",
        ),
        Verb::Advance => (plain, "advance|follow up"),
        Verb::Retreat => (Predicate::Go(Gait::Retreat, Posture::March), "retreat"),
        Verb::Attack => (
            Predicate::Attack,
            "attack|assault|charge|strike|hit|engage|storm|counterattack|counter attack|pitch into|\
             fall upon|drive in/off/back/out|go in against|launch/make/press/renew an/the/his attack/assault",
        ),
        Verb::Bombard => (
            Predicate::Bombard,
            "bombard|shell|cannonade|fire|shoot|pound|open fire/up|open on/upon|soften up",
        ),
        Verb::Embark => (
            Predicate::Embark,
            "embark|board the? ship/ships/boats/transports?|take ship|sail|evacuate|load up?|\
             start/begin loading/embarking|get/go aboard|get on the ships/boats|join the queue",
        ),
        Verb::Rearguard => (
            plain,
            "rearguard|rear guard|take post|post|the/as/my/our rearguard|as/the a/the/my/our? rear guard|\
             as a/the/my/our rearguard|form/act/hold/stand/become/be/serve/provide as? a/the/my/our? rearguard|\
             form/act/hold/stand/become/be/serve/provide as? a/the/my/our? rear guard|\
             cover the/our retreat/withdrawal",
        ),
        Verb::BreakOff => (plain, "break off|break contact|disengage"),
        Verb::Skedaddle => (plain, "skedaddle|scatter"),
        Verb::Surrender => (plain, "surrender"),
        Verb::ManGuns => (
            plain,
            "man/crew/collect/recover the? captured/abandoned/loose? guns/cannon/cannons/pieces|\
             pick up the? captured/abandoned/loose? guns/cannon/cannons/pieces",
        ),
        Verb::Burn => (plain, "burn|burned|burnt"),
        Verb::Obstruct => {
            (Predicate::Obstruct, "obstruct|barricade|destroy|blow up?|fell trees on/across")
        }
        Verb::Ruse => (
            plain,
            "ruse|leave/light/set a/his/their/its/the? ruse/ruses/campfires/fires burning?|leave quaker guns",
        ),
        Verb::Exit => (
            plain,
            "exit the? map/board?|leave the map/field/board|march/get/go/move off the? map/board|off the? map/board",
        ),
        Verb::Unqueue => (plain, "unqueue|leave the queue"),
        Verb::Deploy => (Predicate::Deploy, "deploy"),
        Verb::Place => (Predicate::Place, "place"),
        Verb::Lose => (Predicate::Lose, "lose"),
        Verb::Correct => (Predicate::Correct, "correct|set"),
        // Ending is a sentence by itself, and the rest have only their strict form.
        Verb::End | Verb::Queue | Verb::Port | Verb::Drive | Verb::Conclude | Verb::Resign => {
            return None;
        }
    })
}

pub const PLIGHTS: &[(Plight, &str)] = &[
    (
        Plight::Driven,
        "driven back/off/out?|beaten|defeated|routed|pushed/forced/thrown back|forced to retreat/withdraw|\
         has/have to retreat|must retreat",
    ),
    (Plight::Attacked, "attacked|assaulted|charged|hit|under attack"),
    (
        Plight::Pressed,
        "hard/heavily/seriously? pressed|pressed hard?|pushed|under heavy? pressure|outnumbered|pressured",
    ),
    (Plight::Flanked, "flanked|outflanked"),
    (Plight::Approached, "threatened|approached"),
    (Plight::Trapped, "trapped|pinned|cut off|surrounded"),
    (Plight::Won, "successful|victorious|wins|win|succeeds|succeed"),
];

pub const TO: &str = "to|on to?|into|upon|for|>|as far as|all the way to";
pub const TOWARD: &str = "toward|in the direction of";
pub const VIA: &str = "via|through|by way of|by|along|using|past";
pub const AT: &str = "at|in|on|from|by|via";
pub const FORCED: &str = "forced march?|by/at/with/using a? forced/force march/marches|at the double quick?|\
    on the double|double quick|force marching";
/// These say what every order does: it is begun at once, and as well as can be.
pub const IDLE: &str = "at once|immediately|quickly|directly|straight away?|asap|now|right now/away|\
    promptly|forthwith|without delay|without stopping|dont stop for? anything?|do not stop for? anything?|in the meantime|no stopping|as soon/fast/quickly/rapidly/far as possible|\
    as fast/far/quick/quickly/best as? he/it/they can go/get?|at? best/full/top/max/maximum speed|if at all possible|if he/it/they can reach|upon/on arriving|as soon as hes/theyre in range|as soon as he/they is/are in range|with all speed/haste/dispatch|\
    post haste|hard|please|too|as well|also|again|together|as planned/ordered/suggested/agreed|like/as you suggested/said|all night/day/turn|if possible/practicable/able|\
    if he/it/they/you can|if allowed|on arrival|at the gallop/trot|with everything|in force|first thing|\
    cross country|across country|today|upon/on his/their/its? arrival|\
    once/when in range|as soon as able|as soon as he/it/they can|as soon as hes/theyre/its able/ready|\
    as soon as he/it/they is/are able/ready|at the same time|meanwhile|without a moments delay|at best pace|at speed|\
    with all possible speed|for this turn|for the time being|lol";
pub const BY_ROAD: &str = "by/along/down/up/on/using/via the? main? road/roads|keeping/sticking/staying to/on the road/roads";
pub const COMPASS: &str = "north/south east/west?|east|west|northeast|northwest|southeast|southwest|\
    northward|southward|eastward|westward|northwards|southwards|eastwards|westwards";
/// What may follow a verb of motion, and adds nothing.
pub const PARTICLES: &str = "up|down|forward|forwards|ahead|on|onward|onwards|back|round|over|across|off|\
    out|away|in|along|thence";
pub const REARGUARD: &str = "the/my/our rearguard|the/my/our rear guard|rearguard";
pub const AS_REARGUARD: &str = "as a/the/my/our? rearguard|as a/the/my/our? rear guard";
pub const WITH: &str = "with|using|supported/accompanied by|together/along with|taking|bringing";
pub const EXCEPT: &str = "except for?|less|apart from|minus|bar|other than|excluding";
pub const PRONOUNS: &str =
    "he|it|they|both of them|both|we|i|hell|theyll|hes|theyre|all three/four|all of them";
pub const OBJECTS: &str = "him them it there";
/// What a sentence may open with, before it says who.
pub const OPENERS: &str = "ok|okay|so|and|but|also|meanwhile|finally|lastly|next|first|now|please|oh|anyway|\
    right|well|then|i/we want/need|id/wed like|i/we would like|i/we will/shall|ill|im/were going to|im|i am|lets|\
    let|have|tell|order|can/could you|in the meantime|at the same time";
pub const INSTEAD: &str = "instead|actually|on second thought/thoughts|change of plan/plans";
pub const MODALS: &str = "will|shall|should|must|can|is/are/has/have/needs/need to|\
    is/are ordered/directed/instructed/going/requested to|is|are|be|please|now|also|then|always|have|let|both|all|each|\
    just|simply|all out|there|keep/keeps|may as well|still|immediately|quickly|too|again|meanwhile|try/tries/attempt/attempts to/and|\
    continue/continues to/on|keep/keeps on|himself|this turn";
pub const HOLDING: &str = "fast|still|put|firm|tight|pat|steady|its/his/their/the? present/current? position/positions/ground/line/lines|\
    position|positions|ground|present/current position/positions/line|in place/position/reserve/camp|\
    under arms|in the/his/their works/trenches/lines/camp/camps|right? where it/he/they is/are/stand/stands|where hes/theyre|here|\
    at all/any cost/costs/hazards|on/in/at? his/their/its? current/present position/positions/line|open|to the last man?|for now|for the moment/present|until further notice/orders|\
    as/for as? long as possible|as/for as? long as he/it/they can|as the/a/our/my? reserve";
pub const BRIEFLY: &str =
    "this turn|for this/the/one/a/1 turn|for one/1 more turn|one/1 more? turn";
pub const NO_ATTACK: &str = "do/does/will/shall/should/must/may/is/are not to? attack/assault/charge/engage/fight|\
    dont/doesnt/wont/mustnt/shouldnt/never attack/attacks/assault/charge/engage/fight|\
    not to? attack/attacking/assault/charge/engage/fight|\
    no/without attack/attacks/attacking/assault/assaults/fighting/engaging/charging|\
    avoid/avoids/avoiding a/any? combat/fight/fighting/battle/engagement|\
    do/does/will/is/are not to? get into a fight|do/does/will/is/are not to? bring on a/an general? engagement";
pub const NOBODY: &str = "nobody/noone else? is? to? attack/attacks/assault/assaults/counterattack/counterattacks|\
    no one/unit else? is? to? attack/attacks/assault/assaults/counterattack/counterattacks|\
    no attacks/attacking/assaults by? anywhere/anyone/anybody|do/dont not? attack with anybody/anyone/anything|no other attacks";
pub const LEADS: &str = "leading|leads the? way/attack?|in front|in the lead/van|first|to lead|going first|going/goes first";
/// What a reason begins with.
pub const REASONS: &str = "so that?|because|since|as he/it/they/i/we/hes/its/theyre|in order to|so as to|\
    ready/prepared to/for|hoping/aiming to|hopefully";
/// What can be obstructed.
pub const CROSSINGS: &str = "bridge bridges causeway road roads";
pub const EQUIPMENT: &str = "equipment|guns|horses|kit";
pub const WITHOUT: &str = "without|with no|leaving|abandoning";
pub const END: &str =
    "end|end of? the/my? turn/half/orders|done|pass|no orders for? this? turn/week?";

/// Beside the verbs, these can be in a name only if it is a known one.
pub const RESERVED: &str = "to on into upon for toward via through by at in from with \
    without using supported together along leaving abandoning and then or but except less apart have has let this if when unless not no \
    never dont doesnt will shall should must can is are be please now also always forced as he it they we him them there \
    immediately quickly back up down over across round attacked driven pressed beaten defeated routed pushed trapped pinned surrounded \
    until once after before behind against otherwise while so because since only instead next where who which that leading \
    arrives arrive slowly tomorrow tonight yet just does do did was were gets near off out ahead forward i havent didnt first last keeps";

/// What a hex may be called, beside its number.
pub const GROUND: &str = "hill hills ridge heights woods wood bridge ford crossing crossroads junction town village \
    creek river gap pass line works road farm church mill bank beach port exit high ground";

/// Given names, which may come before a general's own.
pub const GIVEN_NAMES: &str = "ambrose andrew ben benjamin bill billy bob bobby charles charlie dan daniel david dick \
    edward edwin frank fred george harry henry israel jack james jeb jesse jim joe john joseph jubal lafayette \
    nathaniel oliver phil philip richard robert sam samuel stonewall thomas tom wade william winfield";

pub const CORPS_WORDS: &str = "corps wing command";
pub const ARMY_WORDS: &str = "all army everyone everybody everything anyone anybody else other others remaining units every available";

/// What one unit is called, and several.
pub const ONE_UNIT: &str = "division div brigade bde regiment regt battery unit battalion";
pub const UNITS: &str = "divisions brigades regiments batteries units battalions";

/// These add nothing to a unit's name.
pub const TITLES: &str = "the gen general generals maj major brig brigadier col colonel lt lieutenant capt captain my our division div \
    divisions brigade bde brigades regiment regt battalion battalions unit troops men boys whole entire both";

/// Words that put an order off, hang it on something or take it back.
const QUALIFIERS: &str = "next last later previous tomorrow tonight dawn dusk night noon morning \
    afternoon evening midnight daybreak daylight dark soon turn week if when whenever unless until \
    till once provided providing assuming depending case after afterwards before then otherwise \
    else not no never dont without except cancel cancelled canceled ignore disregard void delete \
    deleted scratch scrap forget skip oops typo wrong withdrawn too plan mistake mean meant correction actually rather old \
    draft instead only option optional alternative contingency maybe perhaps alternatively \
    monday tuesday wednesday thursday friday saturday sunday phase stage step second";

pub fn qualifies(word: &Word) -> bool {
    word.is_one_of(QUALIFIERS)
}

pub const ARMS: [(Arm, &str); 4] = [
    (Arm::Infantry, "infantry"),
    (Arm::Cavalry, "cavalry horse troopers"),
    (Arm::Artillery, "artillery battery batteries guns cannon cannons"),
    (Arm::Train, "train trains wagon wagons"),
];

/// Whether a word may go with a name, and is no part of it.
pub fn is_filler(word: &Word) -> bool {
    let lists = [TITLES, CORPS_WORDS, ARMY_WORDS, "hex nearest"];
    lists.into_iter().chain(ARMS.map(|(_, words)| words)).any(|list| word.is_one_of(list))
}
