//! The ways in which a run ends early.

use std::io;

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    /// Bad arguments or a bad scene.
    Refused(String),
    /// The events or the picture could not be written.
    Unwritable(String),
    /// The reader has seen enough, as in `play | head`. That is no fault.
    OutputClosed,
}

/// For errors of standard output; files name themselves in their own messages.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Unwritable(format!("cannot write to standard output: {error}")),
        }
    }
}
