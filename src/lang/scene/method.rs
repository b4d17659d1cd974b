//! The calls that ask the player for something.

/// A call that asks the player for something. It is carried out when the statements that made it have finished. A `usize` is
/// the index of the entry that the call acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    SetOptions(usize),
    InsertAtCursor(usize),
    ScrollTo(usize),
    Play(usize),
    Pause(usize),
    Stop(usize),
    Seek(usize),
    FrameSet(usize),
    FrameUpdate(usize),
    FrameExec(usize),
    ParentSet,
    ParentUpdate,
    ParentExec,
    ShowDialog(usize),
    Focus(usize),
    PlayFile,
    StopSounds,
    SaveAs,
    Open,
    Save,
    Load,
    Export,
    Reply,
    Choose,
    NewTry,
    Practise,
    /// One of those four, for the record of the activity with this number.
    InPart(usize, &'static Method),
    Go,
    Menu,
    Quit,
    /// A function of Descartes that is accepted and needs no action in this player.
    Nothing,
    /// A function of Descartes that neither player has. It gets a warning.
    Unsupported,
}
