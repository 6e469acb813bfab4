//! How a game at a server is put into words.

use skedaddle_online::{Message, Outcome, Seat, Status};

use crate::app::words::plural;

/// Whose turn it is, or how it ended.
pub fn standing(status: &Status) -> String {
    let turn = format!("Turn {} of {}", status.turn, status.turns);
    match (status.outcome, status.to_act) {
        (Some(Outcome { winner: Some(side), resigned: true }), _) => {
            format!("A {side} victory: the {} side resigned.", side.enemy())
        }
        (Some(Outcome { winner: Some(side), .. }), _) => format!("A {side} victory."),
        (Some(_), _) | (_, None) => "A draw.".into(),
        _ if status.has_say() => format!("{turn}. It is your turn."),
        (_, Some(side)) => format!("{turn}. It is for the {side} side to act."),
    }
}

pub fn seat(seat: Seat) -> String {
    match seat {
        Seat::Umpire => "You are the umpire".into(),
        Seat::Watch => "You are watching".into(),
        side => format!("You are the {} player", side.title()),
    }
}

pub fn message(Message { from, text }: &Message) -> String {
    from.map_or(text.clone(), |from| format!("{}: {text}", from.title()))
}

/// In the largest unit that there are two of.
pub fn span(seconds: u64) -> String {
    let units = [("day", 86_400), ("hour", 3600), ("minute", 60)];
    let (word, length) =
        units.into_iter().find(|(_, length)| seconds >= 2 * length).unwrap_or(("second", 1));
    plural((seconds + length / 2) / length, word)
}
