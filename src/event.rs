//! What a step reports.

use crate::handle::Handle;

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// A body came into a watcher.
    Enter,
    /// A body is no longer in a watcher.
    Exit,
}

/// Why a body is no longer in a watcher. Of removed, disabled, filtered and left, the first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExitReason {
    /// The two are apart by more than the exit margin.
    Left,
    /// The body went through a swept area between two steps. Its Enter is the event before this one.
    Passed,
    /// The body no longer passes the watcher's filter.
    Filtered,
    /// One of the two was disabled.
    Disabled,
    /// One of the two was removed.
    Removed,
}

/// One event. Its handles and user data are valid as names even when the things have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Why, for an Exit.
    pub reason: Option<ExitReason>,
    /// The thing that noticed: the watcher.
    pub subject: Handle,
    /// The thing that it noticed: the body.
    pub object: Handle,
    /// The subject's user data.
    pub subject_user_data: u64,
    /// The object's user data.
    pub object_user_data: u64,
    /// How many occupants the watcher has just after this event.
    pub count: u64,
    /// The step that made the event, counted from 1.
    pub step: u64,
}
