//! Why an order cannot be carried out, in the rulebook's words.

use crate::{Bar, Hex, Men, Side, Status, Trap};

/// The rule that forbids an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message is the documentation")]
#[non_exhaustive]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("a decision is open, and nothing else happens until it is made")]
    DecisionOpen,
    #[error("no such decision is open for that unit")]
    NoDecision,
    #[error("only an umpire can give that result")]
    NotUmpire,
    #[error("the scenario has no such unit")]
    NoSuchUnit,
    #[error("it is the {0} half of the turn, and a side gives orders only in its own")]
    OtherSidesHalf(Side),
    #[error("the unit is not on the map (it is {0})")]
    NotOnMap(Status),
    #[error("{0} is off the map")]
    OffMap(Hex),
    #[error("taking post, breaking off or obstructing a road ends what a unit can do in that half")]
    HalfSpent,
    #[error("the unit has already fought in this half")]
    AlreadyFought,
    #[error("the unit has only {0} men")]
    TooFewMen(Men),
    #[error("a unit cannot have more than the {0} men that it began with")]
    TooManyMen(Men),
    #[error("the unit can serve at most {0} guns")]
    TooManyGuns(u32),
    #[error("no unit can stand in {0}")]
    NotLand(Hex),

    #[error("entering a threatened hex ends a march")]
    Halted,
    #[error(
        "a unit that has been driven, or has prisoners to round up, cannot march, advance, embark or exit until it has stood out that time"
    )]
    Driven,
    #[error("deploying has used up the unit's march")]
    Deployed,
    #[error("a unit that has fought does not march, but a winner may advance")]
    AdvanceInstead,
    #[error("the unit is already there")]
    AlreadyThere,
    #[error("{0} is held by the enemy")]
    EnemyHeld(Hex),
    #[error("no passable step leads to {0}")]
    Impassable(Hex),
    #[error("{0} is beyond the unit's march; a threatened hex on the way would end it")]
    TooFar(Hex),
    #[error("the bridge at {0} has passed all the units that it can in this half")]
    BridgeFull(Hex),
    #[error("trains keep to roads")]
    TrainOffRoad,
    #[error("trains and pursuing cavalry cannot force the march")]
    CannotForce,
    #[error("a spent unit cannot attack, bombard or force the march until it has rested")]
    Spent,
    #[error("its leader is late, so it cannot press on until next turn")]
    Late,
    #[error("this game's rules allow no obstacles")]
    NoObstaclesAllowed,
    #[error(
        "only the withdrawing side's infantry and cavalry obstruct a road, and not if routed or a remnant"
    )]
    UnfitToObstruct,
    #[error("no open road leads from the unit's hex straight to {0}")]
    NoRoadTo(Hex),
    #[error("a ford cannot be obstructed")]
    Ford,
    #[error("a unit cannot obstruct a road while it is threatened")]
    TooLateToObstruct,
    #[error("obstructing a road takes {0} marching points, and the unit has fewer left")]
    NoTimeToObstruct(u16),
    #[error("the way to {0} is obstructed")]
    Obstructed(Hex),
    #[error("only a train can be burned; to burn a bridge, obstruct it")]
    NotATrain,
    #[error("units leave the map only at their own side's exit hexes")]
    NotAnExit,

    #[error("trains cannot fight")]
    TrainCannotFight,
    #[error("a unit that has forced its march cannot attack or bombard in that half")]
    Blown,
    #[error("routed units cannot attack, bombard or man guns")]
    Routed,
    #[error("artillery may join an attack or bombard, but cannot be the main attacker")]
    ArtilleryLeads,
    #[error("a token force cannot be the main attacker while a larger one joins in")]
    TokenLeads,
    #[error("an attack needs a main attacker, and names each unit once")]
    BadAttackers,
    #[error("there is no enemy in {0}")]
    NoEnemy(Hex),
    #[error("an attacker must be one passable step from {0}")]
    NotAdjacent(Hex),
    #[error("only a unit that has just won a hex may advance")]
    NothingWon,
    #[error("the unit has no guns")]
    NoGuns,
    #[error("guns reach {0} hexes")]
    OutOfRange(u8),
    #[error("woods, a town or high ground hides the target, and the guns are not on a hill")]
    NoSight,

    #[error("there is no unit in {0} to drive")]
    NobodyThere(Hex),
    #[error("the attacker's hex cannot be the stack's own, or one that its side holds")]
    DrivenByFriends,
    #[error("step {step}, to {hex}, is barred: {bar}")]
    BadStep { step: usize, hex: Hex, bar: Bar },
    #[error("the route must be at least {0} hexes long")]
    RouteTooShort(u8),
    #[error("the route may be at most {0} hexes long")]
    RouteTooLong(u8),
    #[error("a route ends at the first exit hex that it reaches, here {0}")]
    PastExit(Hex),
    #[error("a route may not end in an enemy-held hex")]
    EndsAmongEnemy,
    #[error("a route may not stop short in a threatened hex while a clear one, {0}, is next")]
    StopsInThreat(Hex),
    #[error("that route would destroy the unit, and a unit takes only a route that it survives")]
    RouteDestroys,

    #[error("{0} would be overfull, and the units there cannot deploy to make room")]
    NoRoom(Hex),
    #[error("as few units deploy as it takes, each once a turn, and never a trapped rearguard")]
    CannotDeploy,
    #[error("a unit deploys to a neighbouring hex with room and no enemy, unthreatened if it can")]
    BadDeployment,

    #[error("only the Union embarks")]
    OnlyUnionEmbarks,
    #[error("a unit joins a queue from a beach hex, a port hex, or one passable step from a port")]
    NoSite,
    #[error("a beach takes units only without their equipment")]
    BeachTakesNoEquipment,
    #[error("a train sails only with its equipment")]
    TrainNeedsEquipment,
    #[error("the unit is not in a queue")]
    NotQueued,
    #[error("the queue has places 1 to {0}")]
    NoSuchPlace(usize),
    #[error(
        "a corps goes to a home port with room for all of it, or else to the one with most room"
    )]
    NoRoomInPort,
    #[error("a corps goes to one port, and part of this one has already sailed")]
    CorpsHasSailed,
    #[error("the scenario has no such home port")]
    NoSuchPort,

    #[error("a rearguard does not march, advance, embark or exit until it has broken off")]
    Posted,
    #[error("the unit is not posted as rearguard")]
    NotPosted,
    #[error("the unit is already posted as rearguard")]
    AlreadyPosted,
    #[error("only the withdrawing side posts a rearguard")]
    NotWithdrawing,
    #[error("this game's rules allow no rearguard")]
    NoRearguardAllowed,
    #[error("a routed unit or a train cannot be posted as rearguard")]
    UnfitToPost,
    #[error("a rearguard needs a road to a way out, in its hex or one passable step from it")]
    NoRoad,
    #[error("the rearguard would be trapped at once: {0}")]
    WouldBeTrapped(Trap),
    #[error("the rearguard, with those lost while posted, may not exceed {}", crate::counted(*.0, "brigade"))]
    RearguardTooLarge(u32),
    #[error("a trapped rearguard cannot break off: it is {0}")]
    Trapped(Trap),
    #[error("only a trapped rearguard gives up")]
    NotTrapped,

    #[error("cavalry and trains cannot man guns")]
    CannotManGuns,
    #[error("no guns lie in the unit's hex")]
    NoLooseGuns,
    #[error("a gun needs a crew of {0}, and the unit has none to spare")]
    NoSpareCrews(Men),

    #[error("a ruse needs fog, and rules that allow it")]
    NoRusesAllowed,
    #[error("only the withdrawing side's infantry and artillery leave a ruse, each unit once")]
    NoRuseLeft,
    #[error("a unit leaves a ruse before it acts, in good order and out of any queue")]
    UnfitForRuse,
    #[error("an enemy in the next hex would see through a ruse at once")]
    RuseInContact,
}

/// Passes if `allowed`, so that a rule reads as one line.
#[inline]
pub(crate) fn require(allowed: bool, refusal: Refusal) -> Result<(), Refusal> {
    if allowed { Ok(()) } else { Err(refusal) }
}
