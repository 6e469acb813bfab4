//! The pointer on the board, and the cursor that it and the keys both move.

use bevy::prelude::*;
use skedaddle_chart::Point;
use skedaddle_rules::dots::DotId;
use skedaddle_rules::{Hex, UnitId};

/// A hex, and the counter in it that is meant, if one is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub hex: Hex,
    pub unit: Option<UnitId>,
}

/// What the pointer has done on the board.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Click(Spot),
    RightClick(Hex),
    /// A drag has begun, reached another hex, or ended. Only the editor takes drags.
    Grab(Spot),
    Drag(Hex),
    Drop(Hex),
}

/// The same point by point, for what does not go by hexes.
#[derive(Message, Debug, Clone, Copy, PartialEq)]
pub enum Trace {
    Touch(Point),
    Begin(Point),
    Move(Point),
    End(Point),
    /// A right click.
    Dismiss,
}

#[derive(Resource, Default)]
pub struct Cursor(pub Option<Hex>);

/// The cursor on a map of dots.
#[derive(Resource, Default)]
pub struct Pointed(pub Option<DotId>);
