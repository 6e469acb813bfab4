//! What a roster's keeper has said of his file, in answer to a doubt: `sheet=Game 2`, or
//! `column.Strength=castings`.

use skedaddle_rules::spelling::{fold, suggest};

use super::columns;
use crate::Problem;

#[derive(Debug, Clone, Default)]
pub struct Choices {
    pub sheet: Option<String>,
    /// A heading, and the column that it is. With none it is not read.
    pub columns: Vec<(String, Option<&'static str>)>,
    /// The other settings.
    pub rules: Vec<String>,
}

impl Choices {
    pub fn among(settings: &[String]) -> Result<Self, Problem> {
        let mut choices = Self::default();
        for setting in settings {
            let (key, value) = setting.rsplit_once('=').unwrap_or((setting, ""));
            let (kind, heading) = key.split_once('.').unwrap_or((key, ""));
            match &*fold(kind) {
                "sheet" => choices.sheet = Some(value.trim().into()),
                "column" => {
                    let ours = columns::keys().find(|own| fold(own) == fold(value));
                    if ours.is_none() && fold(value) != "none" {
                        let hint = suggest(value, columns::keys().chain(["none"]));
                        let cause = format!("no column is called `{value}`{hint}");
                        return Err(Problem::with_file(format!("--set {setting}"), cause));
                    }
                    choices.columns.push((heading.into(), ours));
                }
                _ => choices.rules.push(setting.clone()),
            }
        }
        Ok(choices)
    }
}
