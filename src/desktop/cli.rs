//! The command line. The doc comments here are its help, and each needs a Spanish row in `words/help.rs`.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use escena_author::pack::USUAL_MAX_GRADE;
use escena_player::{MOST_SIDE, script};
use glam::Vec2;

/// Plays plain-text interactive scenes and Descartes pages, while you edit them
#[derive(Parser)]
#[command(name = "escena", version, subcommand_precedence_over_arg = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A scene to play. With none, the bundled ones are offered
    pub scene: Option<PathBuf>,
    #[command(flatten)]
    pub playing: Playing,
    /// The language of messages, en or es; the user's if absent
    #[arg(long, global = true, value_name = "CODE", value_parser = language)]
    pub lang: Option<String>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Playing {
    /// Makes `rnd` give the same numbers each time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Which scene of a page, from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub index: usize,
}

impl Playing {
    pub fn seed_or_any(&self) -> u64 {
        self.seed.unwrap_or_else(rand::random)
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct WindowSize {
    /// The window of a fluid scene, such as 360x640
    #[arg(long, value_name = "WxH", value_parser = window_size)]
    pub size: Option<Vec2>,
}

fn window_size(text: &str) -> Result<Vec2, String> {
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| script::window_size(width, height));
    size.ok_or(format!("360x640 … {MOST_SIDE}x{MOST_SIDE}"))
}

#[derive(Args)]
pub struct Render {
    /// A scene's file or folder, or the name of a bundled one
    pub scene: PathBuf,
    /// A .png or a .gif
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Milliseconds to play first
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub at: u32,
    /// Milliseconds that a GIF lasts
    #[arg(long = "for", value_name = "MS", default_value_t = 3000)]
    pub duration: u32,
    /// Enlarges the picture
    #[arg(long, value_name = "K", default_value_t = 1.0, value_parser = scale)]
    pub scale: f32,
    /// An input script to play first
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowSize,
    #[command(flatten)]
    pub playing: Playing,
}

#[derive(Args)]
#[command(group = ArgGroup::new("browser").args(["web", "scorm"]))]
pub struct Pack {
    /// A scene's file or folder, or the name of a bundled one
    pub scene: PathBuf,
    /// The folder or the .zip to make, or with --web the .html file
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The program to put in the folder, such as escena.exe; this one if absent
    #[arg(long, value_name = "FILE", conflicts_with = "browser")]
    pub program: Option<PathBuf>,
    /// Makes one page that plays in a browser, with no network
    #[arg(long)]
    pub web: bool,
    /// Makes a SCORM 1.2 package, which reports the mark to Moodle or another platform
    #[arg(long)]
    pub scorm: bool,
    /// The number that the platform's “Maximum grade” is set to, from 1 to 100
    #[arg(long, value_name = "N", requires = "scorm", default_value_t = USUAL_MAX_GRADE, value_parser = clap::value_parser!(u8).range(1..=100))]
    pub max_grade: u8,
    /// The escena.js to put in the page; the one beside this program if absent
    #[arg(long, value_name = "FILE", requires = "browser")]
    pub player: Option<PathBuf>,
    /// Which scene of a Descartes page, from 0
    #[arg(long, value_name = "K", requires = "browser")]
    pub index: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Args)]
pub struct Print {
    /// A scene's file or folder, or the name of a bundled one
    pub scene: PathBuf,
    /// The .pdf to make
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// How many numbered copies, each with its own order and random numbers
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=500))]
    pub copies: u16,
    /// Adds the answers of each copy
    #[arg(long)]
    pub key: bool,
    /// Gives other copies. The same number always gives the same ones
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The size of the paper; the one of this computer's country if absent
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    pub paper: Option<Paper>,
    /// Which scene of a page, from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub index: usize,
}

#[derive(Args)]
pub struct Serve {
    /// A scene's file or folder, or the name of a bundled one
    pub scene: PathBuf,
    /// Lets pupils on the local network join, and collects their marks
    #[arg(long)]
    pub class: bool,
    /// The one address on which the class listens; all of this computer's if absent
    #[arg(long, value_name = "ADDRESS", requires = "class")]
    pub bind: Option<IpAddr>,
    /// 0 takes any free one; the first free one from 8080 if absent
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The escena.js to give out; the one beside this program if absent
    #[arg(long, value_name = "FILE")]
    pub player: Option<PathBuf>,
    #[command(flatten)]
    pub playing: Playing,
}

#[derive(Args)]
pub struct Edit {
    /// A scene's file or folder
    pub scene: PathBuf,
    /// 0 takes any free one; the first free one from 8080 if absent
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The studio.html to use; the one beside this program if absent
    #[arg(long, value_name = "FILE")]
    pub studio: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Opens a window, and reloads on every save
    Play {
        /// A scene to play. With none, the bundled ones are offered
        scene: Option<PathBuf>,
        #[command(flatten)]
        playing: Playing,
    },
    /// Compiles scenes and reports every fault
    Check {
        /// Files or folders of scenes, or the names of bundled ones
        #[arg(required = true)]
        scenes: Vec<PathBuf>,
        /// One JSON object a line
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        window: WindowSize,
    },
    /// Prints the instructions that a scene compiles to
    Listing {
        /// A scene's file or folder, or the name of a bundled one
        scene: PathBuf,
        /// Which scene of a page, from 0
        #[arg(long, value_name = "K", default_value_t = 0)]
        index: usize,
    },
    /// Plays an input script with no window
    Run {
        /// A scene's file or folder, or the name of a bundled one
        scene: PathBuf,
        /// The input script; `-` is standard input
        #[arg(long, value_name = "FILE")]
        script: PathBuf,
        #[command(flatten)]
        window: WindowSize,
        #[command(flatten)]
        playing: Playing,
    },
    /// Writes a picture or an animated GIF of a scene
    Render(Render),
    /// Prints the value of each expression, or of each line of standard input
    Eval {
        /// Makes `rnd` give the same numbers each time
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Such as "2^10", each in quotes
        #[arg(allow_hyphen_values = true)]
        expressions: Vec<String>,
    },
    /// Times animation steps with no window
    Bench {
        /// A scene's file or folder, or the name of a bundled one
        scene: PathBuf,
        /// How many steps to time
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
        ticks: u32,
        /// An input script to play first
        #[arg(long, value_name = "FILE")]
        script: Option<PathBuf>,
        #[command(flatten)]
        playing: Playing,
    },
    /// Makes a folder with a scene to edit: an activity and its sample list, or a copy of a bundled scene
    New {
        /// The folder to make
        name: PathBuf,
        /// flashcards, pairs, quiz, match, hangman, wordsearch, crossword, alphabet, sorter, order, gaps, label, exercise; or memory, cube, slide, tiles, breakout, algebra, plot, triangle
        #[arg(long, value_name = "SCENE", default_value = "memory")]
        from: String,
        /// Copies the activity's own code, to change how it plays
        #[arg(long)]
        full: bool,
    },
    /// Turns a page into a scene file, or back
    Convert {
        /// A Descartes page or a scene file
        input: PathBuf,
        /// The .scene or the .html to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Which scene of a page, from 0
        #[arg(long, value_name = "K", default_value_t = 0)]
        index: usize,
    },
    /// Makes a folder that plays a scene on a double click, one page for any browser, or a package for Moodle
    Pack(Pack),
    /// Makes a worksheet, as a PDF
    Print(Print),
    /// Plays in a browser and reloads on every save, or with --class on every pupil's phone
    Serve(Serve),
    /// Opens the studio on a scene's own files, in a browser
    Edit(Edit),
    /// Serves an editor such as VS Code, by the Language Server Protocol
    Lsp {
        /// Some editors add this. Standard input and output are always used
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.05..=16.0).contains(scale)).ok_or("it must be a number from 0.05 to 16")
}

pub fn language(code: &str) -> Result<String, &'static str> {
    let is_known = matches!(code.to_lowercase().split(['_', '-', '.']).next(), Some("en" | "es"));
    is_known.then(|| code.into()).ok_or("it must be en or es")
}
