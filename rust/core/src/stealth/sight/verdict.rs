//! The answer to whether a guard sees a target.

/// Why a target is seen or not. The reasons are in the order in which they are checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Clear = 0,
    TooFar = 1,
    OutsideCone = 2,
    Blocked = 3,
    TooDark = 4,
}
