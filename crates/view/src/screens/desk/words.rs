//! What is typed in the desk's small fields, and its refusals in the window's terms.

/// The command line's flags and terms, and what stands for each on this screen.
const FLAGS: [(&str, &str); 9] = [
    ("file; of several, each is one side's", "post; paste each under its own side"),
    ("Say so with", "Choose it under How it is read, or give"),
    ("with --umpire FILE", "under Umpire"),
    ("say --pinned or --road-blocked", "say how the rearguard was trapped"),
    ("--set ", "the setting "),
    ("--dice", "The dice"),
    ("--ports", "The ports"),
    ("--start", "The start"),
    ("--deadline", "The deadline"),
];

pub fn without_flags(refusal: impl ToString) -> String {
    FLAGS.iter().fold(refusal.to_string(), |words, (flag, own)| words.replace(flag, own))
}

/// The faces of real dice, such as `4, 3 6`.
pub fn dice(text: &str) -> Result<Vec<u8>, String> {
    let faces = text.split([',', ';', ' ']).filter(|face| !face.is_empty());
    faces
        .map(|face| face.parse().map_err(|_| format!("`{face:.20}` is no face of a die.")))
        .collect()
}

/// What to say of real dice that were not needed.
pub fn dice_left(faces: &[u8]) -> Option<String> {
    let faces: Vec<String> = faces.iter().map(u8::to_string).collect();
    (!faces.is_empty()).then(|| format!("These dice were not rolled: {}.", faces.join(", ")))
}
