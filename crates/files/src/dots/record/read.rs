//! Opening a campaign's record, and which files one may be written over. No rules are run.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Record;
use super::format::{Entry, FORMAT, Header, Line, checksum};
use crate::dots::read::Stored;
use crate::dots::{Recorded, TheatreFile};
use crate::record::read::{LineReader, cause, problem};
use crate::{Access, Loss, Output, Problems, Source, text_of};

impl Recorded {
    /// Reads one, which errors call `name`.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Problems> {
        Self::read_after(&[], name, input)
    }

    /// The same, sharing the scenario of any `earlier` battle that has the same.
    pub fn read_after(
        earlier: &[crate::Record],
        name: &str,
        input: impl Read,
    ) -> Result<Self, Problems> {
        let mut lines = LineReader::new(name, BufReader::new(input))?;
        let first = lines.next()?.unwrap_or((1, String::new()));
        if is_header(&first.1) {
            Record::from_lines(name, &first, lines).map(Self::Dots)
        } else {
            crate::Record::from_lines(earlier, name, first, lines).map(Self::Battle)
        }
    }
}

impl Access {
    /// A record of either kind. One that is cut off opens as far as it goes.
    pub fn recorded(&self, path: &Path) -> Result<Recorded, Problems> {
        Recorded::read(&path.display().to_string(), self.reader(path)?)
    }
}

/// Whether a record's first line is a campaign's.
pub(crate) fn is_header(line: &str) -> bool {
    #[derive(Deserialize)]
    struct Kind {
        dots: Option<u32>,
    }
    line.contains("\"dots\"")
        && serde_json::from_str(line).is_ok_and(|kind: Kind| kind.dots.is_some())
}

impl Record {
    /// Whether the file at a path begins as a campaign's record does.
    pub fn is_one(path: &Path) -> bool {
        let text = std::fs::File::open(path).and_then(text_of);
        let first = text.ok().and_then(|text| {
            text.take(4 << 20).lines().map_while(Result::ok).find(|line| !line.trim().is_empty())
        });
        first.is_some_and(|line| is_header(&line))
    }

    /// Reads a record, which errors call `name`.
    pub fn read(name: &str, input: impl Read) -> Result<Self, Problems> {
        match Recorded::read(name, input)? {
            Recorded::Dots(record) => Ok(record),
            Recorded::Battle(_) => Err(problem(name, 1, "this is a battle's record").into()),
        }
    }

    fn from_lines(
        name: &str,
        (number, header): &(usize, String),
        mut lines: LineReader<impl BufRead>,
    ) -> Result<Self, Problems> {
        #[derive(Deserialize)]
        struct Wrapped<'a> {
            #[serde(borrow)]
            battle: Option<&'a RawValue>,
        }
        let mut record = Self::from_header(name, *number, header)?;
        // The battle's lines keep their places, so that its errors have the right numbers.
        let (mut battle, mut so_far) = (String::new(), 0);
        let fought = |text: &str| -> Result<_, Problems> {
            let read = (!text.is_empty()).then(|| crate::Record::read(name, text.as_bytes()));
            Ok(read.transpose()?.map(Arc::new))
        };
        while let Some((number, line)) = lines.next()? {
            let entry = match serde_json::from_str(&line) {
                Ok(Wrapped { battle: Some(inner) }) => {
                    battle.extend(std::iter::repeat_n("\n", number - so_far - 1));
                    battle.extend([inner.get(), "\n"]);
                    so_far = number;
                    continue;
                }
                Err(error) if error.is_eof() && lines.next()?.is_none() => {
                    record.cut_off = true;
                    break;
                }
                _ => serde_json::from_str::<Entry>(&line).map_err(|error| {
                    let cause = cause::<Entry>(&line, &error);
                    problem(name, number, format!("this is no line of a record: {cause}"))
                })?,
            };
            let entry = Entry { battle: fought(&std::mem::take(&mut battle))?, ..entry };
            so_far = 0;
            record.accept(entry).map_err(|cause| problem(name, number, cause))?;
        }
        record.battle = fought(&battle)?;
        let end = record.position(usize::MAX);
        let is_open = end.to_act().is_none() && !end.clock().over;
        if end.meeting().is_some() != is_open || (record.battle.is_some() && !is_open) {
            let cause = "the record is damaged: it ends in a battle that cannot be";
            return Err(crate::Problem::with_file(name, cause).into());
        }
        Ok(record)
    }

    fn from_header(name: &str, number: usize, line: &str) -> Result<Self, Problems> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        if let Ok(Version { format }) = serde_json::from_str(line)
            && format > FORMAT
        {
            let newer = format!(
                "format {format} is from a newer release of Skedaddle; this one reads format {FORMAT}"
            );
            return Err(problem(name, number, newer).into());
        }
        let header = serde_json::from_str::<Header>(line).map_err(|error| {
            let cause = cause::<Header>(line, &error);
            problem(name, number, format!("this is not a Skedaddle record: {cause}"))
        })?;
        let source = Source::new(format!("the campaign in {name}"), &header.campaign);
        let stored = Stored { rules: &header.rules, numbers: &header.numbers };
        let mut file =
            TheatreFile::read_over(source, &header.settings, Some(stored), &header.grounds)?;
        file.par_is_reckoned =
            header.settings.last().is_some_and(|last| last.starts_with("victory.par="));
        if !header.position.fits(&file.theatre) {
            let cause = "the record is damaged: its position does not fit its campaign";
            return Err(problem(name, number, cause).into());
        }
        Ok(Self::starting(header, file))
    }

    fn accept(&mut self, entry: Entry) -> Result<(), &'static str> {
        entry.changes.apply(&mut self.last);
        let theatre = self.theatre();
        if !(self.last.fits(theatre) && entry.seen_by(None).all(|event| event.fits(theatre))) {
            return Err("the record is damaged: this line does not fit its campaign");
        }
        // Later rules may have state that this release knows nothing of.
        let is_known = self.header.dots <= skedaddle_rules::dots::RULES_VERSION;
        if is_known && checksum(&self.last) != entry.checksum {
            return Err(
                "the record is damaged or altered: the position does not match this line's checksum",
            );
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Whether it begins as another does, whatever their dice and whoever plays.
    pub fn opens_as(&self, other: &Self) -> bool {
        let opening = |record: &Self| {
            let (seed, players) = Default::default();
            Line::Header(&Header { seed, players, ..record.header.clone() }).bytes().ok()
        };
        opening(self) == opening(other)
    }

    /// What would be lost with a file, of which only so many entries are known to be in this.
    pub fn loss_within(&self, old: &mut dyn Read, entries: usize) -> Loss {
        let Ok(old) = Self::read("", old) else {
            return Loss::Lasting("is not a record of this campaign");
        };
        let said = |entry: &Entry| (entry.order.clone(), entry.seed, entry.checksum);
        let next = self.entries.get(old.entries.len()).map_or(&self.battle, |entry| &entry.battle);
        let is_held = old.entries.len() <= entries.min(self.entries.len())
            && old.header.seed == self.header.seed
            && self.opens_as(&old)
            && old.entries.iter().zip(&self.entries).all(|(old, new)| said(old) == said(new))
            && old
                .battle
                .as_ref()
                .is_none_or(|old| next.as_ref().is_some_and(|new| new.goes_on_from(old)));
        if is_held {
            Loss::Nothing
        } else {
            Loss::Lasting("holds orders or dice that this game does not")
        }
    }
}

impl Output for Record {
    fn loss(&self, old: &mut dyn Read) -> Loss {
        self.loss_within(old, usize::MAX)
    }
}
