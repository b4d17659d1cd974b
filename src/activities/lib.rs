//! The files under `scenes/` that every player carries: the activities, their library and what they draw and play.
//!
//! Their sample lists are left out, since a scene that uses an activity brings its own.

macro_rules! bundle {
    ($($path:literal,)*) => {
        /// Each file's path under `scenes/`, and its bytes.
        pub static FILES: &[(&str, &[u8])] = &[$(($path, include_bytes!(concat!("../../scenes/", $path)))),*];
    };
}

bundle! {
    "common/names.tsv",
    "common/activity.txt",
    "common/steps.txt",
    "common/paper.txt",
    "common/right.mp3",
    "common/wrong.mp3",
    "common/won.mp3",
    "memory/memory.scene",
    "quiz/quiz.scene",
    "flashcards/flashcards.scene",
    "match/match.scene",
    "hangman/hangman.scene",
    "wordsearch/wordsearch.scene",
    "crossword/crossword.scene",
    "alphabet/alphabet.scene",
    "sorter/sorter.scene",
    "order/order.scene",
    "gaps/gaps.scene",
    "label/label.scene",
    "exercise/exercise.scene",
    "memory/back.svg",
    "hangman/stages/0.svg",
    "hangman/stages/1.svg",
    "hangman/stages/2.svg",
    "hangman/stages/3.svg",
    "hangman/stages/4.svg",
    "hangman/stages/5.svg",
    "hangman/stages/6.svg",
    "hangman/stages/free.svg",
}
