//! The files that a scenario names. A roster's units and Tiled's terrain are written into its
//! text, and a picture is kept with it, so that whatever holds it afterwards stands alone.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use skedaddle_rules::spelling::fold;
use skedaddle_rules::{Hex, LowColumns, Scale, Underlay};
use strum::VariantArray;
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value};

use super::document::{append, document, find, hex_of, remove, slot, table};
use super::draft::{inline, unit_keys};
use super::{terrain, tiled};
use crate::source::bytes_of;
use crate::{Folder, Problem, Problems, Roster, ScenarioFile, Source};

pub const NO_FOLDER: &str =
    "this must be a file's name, written in a scenario that is opened from a file";

pub const NO_PICTURE: &str = "the ground is drawn in place of the picture";

/// With the scenario, it has to fit in a line of a record.
const LARGEST_PICTURE: u64 = 8 << 20;

/// What has been brought in so far.
struct Import<'a> {
    source: &'a Source,
    folder: &'a Folder<'a>,
    /// The roster, if there is one. A comment above each of its units gives that one's line.
    roster: Option<Source>,
    warnings: Vec<Problem>,
}

impl ScenarioFile {
    /// Reads a scenario's text, and the files in `folder` that it names.
    pub(crate) fn import(
        source: Source,
        folder: &Folder,
        settings: &[String],
    ) -> Result<Self, Problems> {
        // The first test spares most scenarios from being parsed twice.
        let text = source.text().to_lowercase();
        let may_name = ["roster", "tiled", "picture"].iter().any(|key| text.contains(key));
        let Some(mut document) = may_name.then(|| document(source.text())).flatten() else {
            return Self::read(source, settings);
        };
        let mut import = Import { source: &source, folder, roster: None, warnings: Vec::new() };
        let changed = [import.terrain(&mut document)?, import.units(&mut document)?];
        let mut whole = if changed.contains(&true) {
            source.rewritten(&document.to_string())
        } else {
            source.clone()
        };
        if whole.picture.is_none() {
            whole.picture = import.picture(&document)?;
        }

        let trace = |problems: Vec<Problem>| {
            problems.into_iter().map(|problem| import.trace(problem, &whole)).collect()
        };
        let mut file = Self::read(whole.clone(), settings)
            .map_err(|Problems(problems)| Problems(trace(problems)))?;
        file.warnings = [import.warnings.clone(), trace(file.warnings)].concat();
        file.has_imports = changed.contains(&true);
        Ok(file)
    }

    /// Whether its text is its file's with a roster or a Tiled map written in.
    pub fn has_imports(&self) -> bool {
        self.has_imports
    }

    /// The same with a roster's units added, with Tiled's terrain, or over a picture: the end of
    /// the file's name says which.
    pub fn with_material(&self, name: &Path, folder: &Folder) -> Result<Self, Problems> {
        let unfit = || self.uneditable();
        let mut document = document(self.source.text()).ok_or_else(unfit)?;
        let mut source = self.source.clone();
        let file = name.to_string_lossy().into_owned();
        let top = document.as_table_mut();
        match extension(name).as_str() {
            "tmx" => {
                let map = table(top, "map").ok_or_else(unfit)?;
                remove(map, "terrain");
                remove(map, "low_columns");
                *slot(map, "tiled", Item::None) = file.into();
            }
            _ if is_picture(name) => {
                let (bytes, [width, height]) = picture(name, folder)?;
                // Until it is aligned, it covers the map from corner to corner.
                let survey = self.scenario.map.survey();
                let [across, down] = [
                    survey.last.column() - survey.first.column(),
                    survey.last.row() - survey.first.row(),
                ];
                let hex = (f64::from(width) / (f64::from(across) * 0.75 + 1.0))
                    .max(f64::from(height) / ((f64::from(down) + 1.5) * 0.866));
                let pin = |column: i32| {
                    let at = Hex::new(column, survey.first.row()).unwrap_or(survey.first);
                    let lower = if survey.low_columns.has(column) { 1.0 } else { 0.5 };
                    let pixel = [
                        hex * (0.5 + 0.75 * f64::from(column - survey.first.column())),
                        hex * 0.866 * lower,
                    ];
                    (
                        at.to_string(),
                        Value::from(
                            pixel.map(|part| part.round() as i64).into_iter().collect::<Array>(),
                        ),
                    )
                };
                let hexes: InlineTable =
                    [survey.first.column(), survey.last.column()].map(pin).into_iter().collect();
                let entry: InlineTable =
                    [("file", Value::from(file)), ("hexes", hexes.into())].into_iter().collect();
                *slot(table(top, "map").ok_or_else(unfit)?, "picture", Item::None) = entry.into();
                source.picture = Some(bytes.into());
            }
            _ => *slot(top, "roster", Item::None) = file.into(),
        }
        Self::import(source.rewritten(&document.to_string()), folder, &self.settings)
    }

    /// The name and the bytes of its picture, which has to be saved beside it.
    pub fn picture(&self) -> Option<(String, &[u8])> {
        let bytes = &self.scenario.underlay.as_ref()?.file;
        Some((picture_name(&document(self.source.text())?)?, bytes))
    }
}

fn picture_name(document: &DocumentMut) -> Option<String> {
    let map = find(document.as_table(), "map")?.as_table_like()?;
    Some(find(find(map, "picture")?.as_table_like()?, "file")?.as_str()?.into())
}

fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is named as a picture, even of a kind that cannot be read.
pub fn is_picture(name: &Path) -> bool {
    ImageFormat::from_path(name).is_ok()
        || ["heic", "heif", "jxl", "pdf", "psd", "svg", "xcf"].contains(&&*extension(name))
}

/// A picture's bytes, and its width and height.
fn picture(name: &Path, folder: &Folder) -> Result<(Vec<u8>, [u32; 2]), Problem> {
    let named = is_picture(name).then(|| extension(name));
    let (name, file) = folder.open(name)?;
    let bytes = bytes_of(&name, file, LARGEST_PICTURE)?;
    let unread = |error: image::ImageError| {
        Problem::with_file(&name, format!("is not a PNG or JPEG picture that can be read: {error}"))
    };
    let mut reader = ImageReader::new(Cursor::new(&bytes[..]))
        .with_guessed_format()
        .map_err(|error| unread(error.into()))?;
    let format = reader.format().map(|format| format.extensions_str()[0].to_owned()).or(named);
    if let Some(format) = format.filter(|format| !matches!(&**format, "png" | "jpg" | "jpeg")) {
        let format = format.to_uppercase();
        return Err(Problem::with_file(
            &name,
            format!("is a picture in the {format} format; save it as PNG or JPEG"),
        ));
    }
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(Underlay::MOST_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unread)?;
    let (width, height) = decoder.dimensions();
    if !Underlay::fits([width, height], decoder.total_bytes()) {
        let most = Underlay::MOST_BYTES / 4_000_000;
        let cause = format!(
            "is {width} by {height} pixels, and the limit is {most} million, at 8 bits a colour"
        );
        return Err(Problem::with_file(&name, cause));
    }
    DynamicImage::from_decoder(decoder).map_err(unread)?;
    Ok((bytes, [width, height]))
}

/// Those of the units that a scenario lists, in lower case.
fn unit_ids(top: &dyn TableLike) -> BTreeSet<String> {
    let units = find(top, "units");
    let listed = (0..).map_while(|place: usize| units?.get(place));
    listed
        .filter_map(|unit| Some(find(unit.as_table_like()?, "id")?.as_str()?.to_lowercase()))
        .collect()
}

fn file_name(table: &dyn TableLike, key: &str) -> Option<String> {
    Some(find(table, key)?.as_str()?.into())
}

impl Import<'_> {
    fn terrain(&mut self, document: &mut DocumentMut) -> Result<bool, Problem> {
        let map = find(document.as_table(), "map").and_then(Item::as_table_like);
        let Some(name) = map.and_then(|map| file_name(map, "tiled")) else { return Ok(false) };
        let Some(map) = table(document.as_table_mut(), "map") else { return Ok(false) };
        let fail = |cause: String| Problem::with_file(self.source.name(), cause);
        if find(map, "terrain").is_some() {
            return Err(fail("the map has both `terrain` and `tiled`; keep one".into()));
        }
        let first =
            find(map, "first_hex").and_then(Item::as_value).and_then(hex_of).or(Hex::new(1, 1));
        let Some(first) = first else { return Ok(false) };
        let ground = tiled::read(Path::new(&name), self.folder, first)?;
        let low = ground.low_columns;
        match find(map, "low_columns").and_then(Item::as_str).map(fold) {
            Some(said)
                if LowColumns::VARIANTS
                    .iter()
                    .any(|&other| other != low && other.as_ref() == said) =>
            {
                return Err(fail(format!(
                    "`low_columns` is {said}, but {name}, numbered from {first}, has its {low} columns low; change one, or `first_hex`"
                )));
            }
            None if low != LowColumns::default() => {
                *slot(map, "low_columns", Item::None) = low.to_string().into();
            }
            _ => {}
        }
        let comment = remove(map, "tiled");
        *slot(map, "terrain", Item::None) = terrain::text(&ground.terrain, ground.width).into();
        if let Some((mut key, comment)) = map.key_mut("terrain").zip(comment) {
            key.leaf_decor_mut().set_prefix(comment);
        }
        self.warnings.extend(ground.warnings);
        Ok(true)
    }

    fn units(&mut self, document: &mut DocumentMut) -> Result<bool, Problems> {
        let top = document.as_table_mut();
        let Some(name) = file_name(top, "roster") else { return Ok(false) };
        let (name, file) = self.folder.open(Path::new(&name))?;
        let source = Roster::load(name, file, &[])?;
        // These bear on how a row is read.
        let scale = find(top, "scale").and_then(Item::as_str).map(fold);
        let scale = Scale::VARIANTS.iter().find(|known| Some(known.as_ref()) == scale.as_deref());
        let rule = |[section, key]: [&str; 2]| {
            let table = ["rules", section]
                .iter()
                .try_fold(&*top as &dyn TableLike, |table, key| find(table, key)?.as_table_like());
            Some(format!("{section}.{key}={}", find(table?, key)?.as_integer()?))
        };
        let settings = [
            scale.map(|scale| format!("scale={scale}")),
            rule(["rearguard", "casting"]),
            rule(["fatigue", "most"]),
        ];
        let roster = Roster::read(
            source.clone(),
            &settings.into_iter().flatten().collect::<Vec<_>>(),
            true,
        )?;

        let comment = remove(top, "roster").unwrap_or_default();
        for (place, (line, unit)) in roster.placed(unit_ids(top)).enumerate() {
            let above = if place == 0 { comment.trim() } else { "" };
            let comment = format!("{above}\n# {}{line}", origin(&source));
            append(top, "units", inline(&unit_keys(&unit, scale.copied())).into(), comment.trim())
                .ok_or_else(|| Problem::with_file(self.source.name(), "`units` must be a list"))?;
        }
        self.warnings.extend(roster.warnings);
        self.roster = Some(source);
        Ok(true)
    }

    /// A battle can be played without its picture, but not with one that it may not have.
    fn picture(&mut self, document: &DocumentMut) -> Result<Option<Arc<[u8]>>, Problem> {
        let Some(name) = picture_name(document) else { return Ok(None) };
        match picture(Path::new(&name), self.folder) {
            Ok((bytes, _)) => Ok(Some(bytes.into())),
            Err(problem) if self.folder.bars(Path::new(&name)) => Err(problem),
            Err(problem) => {
                let message = format!("{}; {NO_PICTURE}", problem.message);
                self.warnings.push(Problem { message, ..problem });
                Ok(None)
            }
        }
    }

    /// Moves a problem from the `whole` text to the line that was typed, in the scenario or the roster.
    fn trace(&self, problem: Problem, whole: &Source) -> Problem {
        let Some((number, _)) = problem.line.clone().filter(|_| whole.text() != self.source.text())
        else {
            return problem;
        };
        let above: Vec<&str> = whole.text().lines().take(number).collect();
        let in_roster = self.roster.as_ref().and_then(|roster| {
            // A unit's keys come below its comment, before any blank line or closing bracket.
            let mut own = above
                .iter()
                .rev()
                .map(|line| line.trim())
                .take_while(|line| !(line.is_empty() || *line == "]"));
            let line = own.find_map(|line| {
                line.strip_prefix("# ")?.strip_prefix(&origin(roster))?.parse().ok()
            })?;
            Some(roster.problem(line, &problem.message))
        });
        in_roster.unwrap_or_else(|| {
            let bare = |line: &str| line.replace(['"', ' '], "");
            let text = bare(above.last().unwrap_or(&""));
            let earlier = above.iter().filter(|line| bare(line) == text).count().saturating_sub(1);
            match (1..)
                .zip(self.source.text().lines())
                .filter(|(_, line)| bare(line) == text)
                .nth(earlier)
            {
                Some((line, _)) => self.source.problem(line, problem.message),
                None => Problem { line: None, ..problem },
            }
        })
    }
}

/// What a roster's unit has in its comment, before the number of its line.
fn origin(roster: &Source) -> String {
    let name = Path::new(roster.name()).file_name().unwrap_or_default().to_string_lossy();
    format!("From {}, line ", name.replace(char::is_control, " "))
}
