//! Headings, such as `Union orders, turn 3:`. Only words that cannot bear on an order make one,
//! and the time that one gives is held against the game's clock.

use skedaddle_rules::{Scenario, Side};

use crate::prose::vocabulary::{is_filler, qualifies};
use crate::prose::words::{Word, keys, of_name};
use crate::prose::{Names, grammar};
use skedaddle_files::SIDES;

/// What a heading is made of, beside sides and times.
const WORDS: &str = "orders order turn half for the of my our this here are is army player side \
    standing re subject";

/// These would take back any orders above them.
const REVISED: &str = "revised updated amended corrected final";

/// These could make an order, so they need one of the words that only a heading has.
const LOOSE: &str = "to from north south us cs";

/// What names a part of the field in a heading, such as `On the left:`.
const PARTS: &str = "left right centre center middle flank flanks wing wings front rear main body \
    column columns northern southern eastern western north south east west sector";

/// What else the heading of one section of a post is made of.
const SECTIONS: &str =
    "movement movements moves marches combat attacks general other elsewhere on in the my our and";

/// The armies' names, after `Army of`.
const ARMIES: &str = "potomac james ohio cumberland tennessee mississippi shenandoah valley gulf \
    peninsula northern virginia west";

/// A date from this year on is the day of posting.
const POSTED: u16 = 1900;

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// What a greeting or a farewell begins with, and what else it may have.
const COURTESIES: &str = "hi hello greetings dear thanks thank cheers regards best kind good";
const ADDRESSED: &str = "all everyone umpire gentlemen you again luck wishes morning evening";

/// Whether a line such as `Hi all,` or `Thanks, Bob` is only good manners.
pub fn is_courtesy(words: &[Word]) -> bool {
    let fits = |word: &Word| word.is_one_of(COURTESIES) || word.is_one_of(ADDRESSED);
    let others: Vec<&Word> = words.iter().filter(|word| !word.is_mark() && !fits(word)).collect();
    let is_person = |word: &Word| {
        word.typed.starts_with(char::is_uppercase)
            && word.text.chars().all(char::is_alphabetic)
            && !(grammar::is_reserved(std::slice::from_ref(word))
                || is_filler(word)
                || qualifies(word))
            && side(word).is_none()
            && !word.is_one_of("end done pass")
    };
    words.first().is_some_and(|first| first.is_one_of(COURTESIES))
        && words.iter().all(|word| word.name == 0)
        && others.len() <= 1
        && others.into_iter().all(is_person)
}

/// Whether it is a turn in short, such as `T3`.
pub fn is_turn(word: &Word) -> bool {
    Heading::default().take_time(&[&word.text]).is_some() && word.text.starts_with('t')
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Heading {
    pub side: Option<Side>,
    pub turn: Option<u16>,
    pub week: Option<u16>,
    /// In minutes from midnight.
    time: Option<u16>,
    /// A month and a day.
    date: Option<(u16, u16)>,
    year: Option<u16>,
    /// Whether it is for a part of the field.
    pub is_part: bool,
    pub is_revised: bool,
}

fn side(word: &Word) -> Option<Side> {
    let known =
        SIDES.iter().find(|(name, _)| [&word.stem, &word.text].contains(&&(*name).to_owned()));
    known.map(|&(_, side)| side).or_else(|| match &*word.text {
        "federals" => Some(Side::Union),
        "rebels" => Some(Side::Confederate),
        _ => None,
    })
}

fn place_in(list: &str, word: &str) -> Option<u16> {
    list.split(' ').position(|own| own == word).map(|place| place as u16 + 1)
}

fn number(word: &str) -> Option<u16> {
    word.parse().ok().or(place_in(NUMBERS, word))
}

/// Fills a part of a heading, unless it says something else already.
fn fill<T: PartialEq>(part: &mut Option<T>, value: T) -> Option<()> {
    part.as_ref().is_none_or(|old| *old == value).then(|| *part = Some(value))
}

impl Heading {
    /// One that says whose orders follow, or when, and perhaps has the battle's `title`.
    pub fn read(words: &[Word], title: &str) -> Option<Self> {
        let title = of_name(title);
        let mut words: Vec<Word> =
            words.iter().filter(|word| word.text == ">" || !word.is_mark()).cloned().collect();
        let greeting = (1..words.len()).take_while(|&length| is_courtesy(&words[..length])).last();
        words.drain(..greeting.unwrap_or(0));
        let is_titled = !title.is_empty() && keys(&words)[0].contains(&keys(&title)[0]);
        let has = |list| words.iter().any(|word| word.is_one_of(list));
        let is_sure = has("orders turn week");
        let is_army = words.windows(2).any(|pair| pair[0].text == "army" && pair[1].text == "of");
        if !is_sure
            && words
                .iter()
                .any(|word| word.is_one_of(LOOSE) && title.iter().all(|own| own.text != word.text))
        {
            return None;
        }
        let in_title = |word: &Word| is_titled && title.iter().any(|own| own.text == word.text);
        words.retain(|word| !(in_title(word) || (is_army && word.is_one_of(ARMIES))));

        let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
        let mut heading = Self::default();
        let mut sides = Vec::new();
        let mut place = 0;
        while let Some(word) = words.get(place) {
            let rest = &texts[place..];
            let time = heading.take_time(rest);
            if let Some(length) = time.or_else(|| is_sure.then(|| heading.take_hour(rest))?) {
                place += length;
                continue;
            }
            let own = side(word).filter(|_| !word.bound);
            // `Union moves` is a heading, and `The Union army moves` half an order.
            let is_noun =
                word.is_one_of("move moves") && !texts.contains(&"army") && !texts.contains(&"to");
            heading.is_revised |= word.is_one_of(REVISED);
            let is_plain = [WORDS, REVISED, "to from and"].iter().any(|list| word.is_one_of(list));
            (own.is_some() || is_plain || is_noun).then_some(())?;
            sides.extend(own);
            place += 1;
        }
        heading.side =
            sides.first().copied().filter(|&first| sides.iter().all(|&side| side == first));
        (is_sure || is_titled || is_army || !sides.is_empty() || heading.turn.is_some())
            .then_some(heading)
    }

    /// Takes a turn, a week, a time or a date from the front, and says how many words that was.
    fn take_time(&mut self, words: &[&str]) -> Option<usize> {
        let month = |word: &str| {
            let place = MONTHS.split(' ').position(|own| {
                word.len() > 2 && own.starts_with(word) && (word.len() < 5 || own == word)
            });
            place.map(|place| place as u16 + 1)
        };
        let clock = |hour: &str, minute: &str, half: &str| {
            let (hour, minute) = hour.split_once(':').unwrap_or((hour, minute));
            let hour = number(hour).filter(|hour| (1..=12).contains(hour))? % 12;
            Some(
                (hour + (place_in("am pm", half)? - 1) * 12) * 60
                    + minute.parse::<u8>().ok().map(u16::from)?,
            )
        };
        let [first, second, third] =
            [0, 1, 2].map(|place| words.get(place).copied().unwrap_or_default());
        let (digits, letters) =
            first.split_at(first.find(char::is_alphabetic).unwrap_or(first.len()));

        if let Some(turn) = number(second).filter(|_| ["turn", "move"].contains(&first)) {
            fill(&mut self.turn, turn).map(|()| 2)
        } else if let Some(turn) = number(first).filter(|_| second == "turn") {
            fill(&mut self.turn, turn).map(|()| 2)
        } else if let Some(turn) = first.strip_prefix('t').and_then(|turn| turn.parse().ok()) {
            fill(&mut self.turn, turn).map(|()| 1)
        } else if let Some(week) = number(second).filter(|_| first == "week") {
            fill(&mut self.week, week).map(|()| 2)
        } else if let Some((length, Some(time))) =
            [(1, clock(digits, "0", letters)), (2, clock(first, "0", second))]
                .into_iter()
                .find(|(_, time)| time.is_some())
        {
            fill(&mut self.time, time).map(|()| length)
        } else {
            let date = month(first).zip(number(second)).or(month(second).zip(number(first)));
            fill(&mut self.date, date.filter(|&(_, day)| day <= 31)?)?;
            self.year = number(third).filter(|&year| year > 1800);
            Some(2 + usize::from(self.year.is_some()))
        }
    }

    /// The same for a time such as `0800 hrs` or `08:00`.
    fn take_hour(&mut self, words: &[&str]) -> Option<usize> {
        let first = words.first()?;
        let digits = || first.get(..2).zip(first.get(2..)).filter(|_| first.len() == 4);
        let (hour, minute) = first.split_once(':').or_else(digits)?;
        let below = |digits: &str, limit| digits.parse::<u16>().ok().filter(|&count| count < limit);
        fill(&mut self.time, below(hour, 24)? * 60 + below(minute, 60)?)?;
        Some(1 + usize::from(words.get(1).is_some_and(|word| ["hrs", "hours"].contains(word))))
    }

    /// One with words of its own, such as `Headquarters near Glendale, 30 June, 8 am`. It has to
    /// give a time, and have nothing that could be an order.
    pub fn gleaned(words: &[Word], names: &Names) -> Option<Self> {
        let words: Vec<Word> = words.iter().filter(|word| !word.is_mark()).cloned().collect();
        let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
        let (mut heading, mut place) = (Self::default(), 0);
        while let Some(word) = words.get(place) {
            let (rest, mut later) = (&texts[place..], Self::default());
            let is_headed = heading != Self::default()
                || words[0].is_one_of("orders")
                || side(&words[0]).is_some();
            let length =
                heading.take_time(rest).or_else(|| is_headed.then(|| heading.take_hour(rest))?);
            // `14:00-16:00` is one turn.
            let length = length.or_else(|| {
                later
                    .take_time(rest)
                    .or_else(|| later.take_hour(rest))
                    .filter(|_| heading.time.is_some() && later.time.is_some())
            });
            let is_order = length.is_none()
                && (qualifies(word) && !word.is_one_of("night morning afternoon evening dawn")
                    || word.hex().is_some()
                    || word.is_one_of("at by from to i he they will is are was")
                    || grammar::is_verb(&words[place..]) && !word.is_capital()
                    || names.mentions_troops(&words[place..], None) && place > 0);
            if is_order
                || words.len() > 16
                || (place == 0
                    && length.is_none()
                    && grammar::is_verb(&words)
                    && word.text != "camp")
            {
                return None;
            }
            heading.side =
                heading.side.or(side(word).filter(|_| !word.is_one_of(LOOSE) && !word.bound));
            place += length.unwrap_or(1);
        }
        let is_unit = names.mentions_troops(&words, None);
        ((heading.gives_time() || heading.week.is_some()) && !is_unit).then_some(heading)
    }

    /// One whose words are not known, and so may name a part of the field.
    pub fn of_part(words: &[Word]) -> Self {
        let is_general =
            words.iter().any(|word| word.is_one_of("orders here goes headquarters army"));
        Self { is_part: !is_general, ..Self::default() }
    }

    /// One that only parts a post, as `On the left:` does.
    pub fn of_section(words: &[Word]) -> Option<Self> {
        let words: Vec<&Word> = words.iter().filter(|word| word.text != ":").collect();
        let has = |list| words.iter().any(|word| word.is_one_of(list));
        let is_section = (words.len() == 1 || !(words.is_empty() || has("moves marches attacks")))
            && words.iter().all(|word| word.is_one_of(PARTS) || word.is_one_of(SECTIONS));
        is_section.then(|| Self { is_part: has(PARTS), ..Self::default() })
    }

    pub fn gives_time(self) -> bool {
        self.turn.is_some() || self.time.is_some() || self.date.is_some()
    }

    /// What is wrong if these orders are carried out in a turn.
    pub fn misfit(self, turn: u16, scenario: &Scenario) -> Option<String> {
        let calendar = &scenario.calendar;
        let [start, end] =
            [turn, turn.saturating_add(1)].map(|turn| calendar.time(calendar.first_hour(turn)));
        let day = |time: jiff::civil::DateTime| (time.month() as u16, time.day() as u16);
        let minutes = i64::from(start.hour()) * 60 + i64::from(start.minute());
        let is_other_hour = self.time.is_some_and(|time| {
            (i64::from(time) - minutes).rem_euclid(24 * 60) >= end.duration_since(start).as_mins()
        });
        let is_other_day = self.date.is_some_and(|date| match self.year {
            Some(year) if year < POSTED => (date, year) != (day(start), start.year() as u16),
            Some(_) => false,
            // One far from the battle's is the day of posting.
            None => date != day(start) && matches!(date.0.abs_diff(day(start).0), 0 | 1 | 11),
        });

        let meant = match self.turn.filter(|&own| own != turn) {
            Some(own) => format!("turn {own}"),
            None if is_other_hour || is_other_day => "another time".into(),
            None => return None,
        };
        Some(format!(
            "these orders are for {meant}, but it is turn {turn}, {}; give them in their own turn, or mend the heading",
            scenario.date_and_time(calendar.first_hour(turn))
        ))
    }
}
