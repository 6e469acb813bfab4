//! Opening a record. No rules are run, so one made by an older release opens as it was.

use std::fs::File;
use std::io::{BufRead, Read};
use std::num::NonZeroU32;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::format::{Entry, FORMAT, Header, Stored};
use super::{Record, legacy};
use crate::{Access, Problem, Problems, ScenarioFile, Source, text_of};

/// The longest line, in bytes. The first holds a whole scenario.
const LONGEST_LINE: u64 = 16 << 20;

/// A record's lines that are not blank, each with its number.
pub(crate) struct LineReader<'a, R> {
    name: &'a str,
    input: R,
    count: usize,
}

impl<'a> LineReader<'a, ()> {
    pub fn new(name: &'a str, input: impl Read) -> Result<LineReader<'a, impl BufRead>, Problem> {
        let input = text_of(input).map_err(|error| Problem::unreadable(name, &error))?;
        Ok(LineReader { name, input, count: 0 })
    }
}

impl<R: BufRead> LineReader<'_, R> {
    pub fn next(&mut self) -> Result<Option<(usize, String)>, Problem> {
        loop {
            let (mut line, mut rest) = (String::new(), self.input.by_ref().take(LONGEST_LINE));
            self.count += 1;
            match rest.read_line(&mut line) {
                _ if rest.limit() == 0 => {
                    return Err(problem(self.name, self.count, "the line is over 16 MB long"));
                }
                Ok(0) => return Ok(None),
                // A machine that goes down can leave zeros in place of the last lines.
                Ok(_) => line.truncate(line.trim_end_matches('\0').len()),
                Err(error) => return Err(Problem::unreadable(self.name, &error)),
            }
            if !line.trim_ascii().is_empty() {
                return Ok(Some((self.count, line)));
            }
        }
    }
}

impl Access {
    /// A record. One that is cut off opens as far as it goes.
    pub fn record(&self, path: &Path) -> Result<Record, Problems> {
        Record::read(&path.display().to_string(), std::io::BufReader::new(self.reader(path)?))
    }
}

impl Record {
    /// Whether a file is meant as a record, and not as a scenario.
    pub fn is_one(path: &Path) -> bool {
        let mut start = Vec::new();
        // One that cannot be read is known by its name alone.
        _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        Self::looks_like_one(path, &start)
    }

    /// The same for a file of which the name and the first bytes are at hand.
    pub fn looks_like_one(name: &Path, start: &[u8]) -> bool {
        let text = text_of(start).and_then(std::io::read_to_string).unwrap_or_default();
        text.trim_start().starts_with('{')
            || name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
    }

    /// Opens a record. One that is cut off opens as far as it goes.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        Access::default().record(path)
    }

    /// Reads a record, which errors call `name`.
    pub fn read(name: &str, input: impl BufRead) -> Result<Self, Problems> {
        Self::read_after(&[], name, input)
    }

    /// The same, sharing the scenario of an `earlier` one if it has the same.
    pub(super) fn read_after(
        earlier: &[Self],
        name: &str,
        input: impl BufRead,
    ) -> Result<Self, Problems> {
        let mut lines = LineReader::new(name, input)?;
        let first = lines.next()?.unwrap_or((1, String::new()));
        if crate::dots::is_header(&first.1) {
            let cause = "is the record of a campaign on dots, and a single battle's is needed here";
            return Err(Problem::with_file(name, cause).into());
        }
        Self::from_lines(earlier, name, first, lines)
    }

    pub(crate) fn from_lines(
        earlier: &[Self],
        name: &str,
        (mut last_entry, header): (usize, String),
        mut lines: LineReader<impl BufRead>,
    ) -> Result<Self, Problems> {
        let mut record = Self::from_header(earlier, name, last_entry, &header)?;
        while let Some((number, line)) = lines.next()? {
            match serde_json::from_str(&line) {
                Ok(entry) => record
                    .accept(Entry { stored: Stored::of(&line), ..entry })
                    .map_err(|cause| problem(name, number, cause))?,
                Err(error) if error.is_eof() && lines.next()?.is_none() => {
                    record.cut_off = true;
                    break;
                }
                Err(error) => {
                    return Err(problem(
                        name,
                        number,
                        format!("this is no line of a record: {}", cause::<Entry>(&line, &error)),
                    )
                    .into());
                }
            }
            last_entry = number;
        }
        if record.has_current_rules()
            && record.header.for_readers.is_none()
            && !record.position(record.entries.len()).is_playable()
        {
            return Err(problem(
                name,
                last_entry,
                "the record is damaged: its open decision has no answer",
            )
            .into());
        }
        Ok(record)
    }

    fn from_header(
        earlier: &[Self],
        name: &str,
        number: usize,
        line: &str,
    ) -> Result<Self, Problems> {
        #[derive(Deserialize)]
        struct Version {
            format: NonZeroU32,
        }
        let not_one =
            |cause| problem(name, number, format!("this is not a Skedaddle record: {cause}"));
        let Version { format } =
            serde_json::from_str(line).map_err(|error| not_one(cause::<Version>(line, &error)))?;
        if format.get() > FORMAT {
            let newer = format!(
                "format {format} is from a newer release of Skedaddle; this one reads format {FORMAT}"
            );
            return Err(problem(name, number, newer).into());
        }
        let header = serde_json::from_str::<Header>(line)
            .map_err(|error| not_one(cause::<Header>(line, &error)))?;
        if header.seed.is_none() && header.for_readers.is_none() {
            return Err(not_one("missing field `seed`".into()).into());
        }
        let mut header = Header { stored: Stored::of(line), ..header };
        let same = earlier.iter().find(|earlier| earlier.header.has_scenario_of(&header));
        let mut file = if let Some(earlier) = same {
            header.scenario.clone_from(&earlier.header.scenario);
            header.rules.clone_from(&earlier.header.rules);
            earlier.file.clone()
        } else {
            let mut source = Source::new(format!("the scenario in {name}"), &header.scenario);
            source.picture = header.picture.clone().map(|picture| picture.0);
            let settings = legacy::settings_for_rules(header.rules_version, &header.settings);
            ScenarioFile::read_over(source, &settings, Some(&header.rules))?
        };
        file.par_is_reckoned =
            header.settings.last().is_some_and(|last| last.starts_with("victory.par="));
        file.campaign.clone_from(&header.campaign);
        if file.campaign().is_some_and(|campaign| !campaign.is_sound()) {
            return Err(problem(
                name,
                number,
                "the record is damaged: its campaign cannot be right",
            )
            .into());
        }
        let side = header.for_readers.and_then(|copy| copy.side);
        header.for_readers.inspect(|copy| copy.restore(&mut file));
        if !header.position.fits_among(&file.scenario, file.scenario.units(), side) {
            return Err(problem(
                name,
                number,
                "the record is damaged: its position does not fit its scenario",
            )
            .into());
        }
        Ok(Self { side, ..Self::starting(header, file) })
    }

    fn accept(&mut self, entry: Entry) -> Result<(), &'static str> {
        let scenario = self.scenario().clone();
        let known = entry.events.iter().all(|event| event.fits(&scenario))
            && legacy::desk(entry.desk.as_deref(), &scenario).is_some()
            && entry.standing.as_ref().is_none_or(|standing| standing.fits(&scenario))
            && entry.roles.iter().all(|(unit, _)| unit.index() < scenario.formations.len());
        let checksum = entry.checksum.0;
        self.push(entry);
        let changed = self.entries.last().into_iter().flat_map(|entry| entry.changes.units());
        if !(known && self.last.snapshot.fits_among(&scenario, changed, self.side)) {
            return Err("the record is damaged: this line does not fit its scenario");
        }
        // Later rules may have state that this release knows nothing of.
        if self.rules_version <= skedaddle_rules::RULES_VERSION && self.last.checksum() != checksum
        {
            return Err(
                "the record is damaged or altered: the position does not match this line's checksum",
            );
        }
        Ok(())
    }
}

pub(crate) fn problem(name: &str, line: usize, message: impl Into<String>) -> Problem {
    Problem { file: name.into(), line: Some((line, String::new())), message: message.into() }
}

/// The parser sees one line at a time, so its own line number would mislead. An error met in
/// a parsed value has none.
pub(crate) fn cause<T: DeserializeOwned>(line: &str, error: &serde_json::Error) -> String {
    let value = serde_json::from_str(line).ok();
    match value.map(serde_json::from_value::<T>) {
        Some(Err(wrong)) => wrong.to_string(),
        _ if error.is_eof() => "it ends too soon".into(),
        _ => format!("it goes wrong as JSON at column {}", error.column()),
    }
}
