//! `escena bench`: times each phase of a step.

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use escena_author::terminal::say;
use escena_author::{App, Done, Stop};
use escena_vm::{Data, Machine};

use super::cli::Playing;
use super::headless::{Headless, without_opengl};
use super::script;

/// How long one step took.
struct Times {
    /// The time of the pass, without its painting.
    update: Duration,
    /// The time to turn the stage into batches for OpenGL.
    paint: Duration,
    /// The time of the whole step: update, paint and OpenGL's drawing.
    frame: Duration,
}

fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e7).round() / 1e4
}

/// The median time of one phase, in milliseconds. `steps` must not be empty.
fn median(steps: &[Times], phase: impl Fn(&Times) -> Duration) -> f64 {
    let mut times: Vec<_> = steps.iter().map(phase).collect();
    times.sort_unstable();
    milliseconds(times[times.len() / 2])
}

fn time_compiling(app: &App, scene: &Path, index: usize) -> Done<Duration> {
    let path = app.locate(scene);
    let text = app.read(&path).map_err(Stop::Fault)?;
    let assets = Rc::new(app.assets(&path));
    let started = Instant::now();
    let (scene, report) = escena_lang::scene::load("", &text, index, &assets, app.language);
    let compiled =
        (!report.has_errors()).then(|| Machine::new(&scene.code, scene.settings.decimal_symbol.clone(), assets, 0));
    let time = started.elapsed();
    drop(compiled);
    Ok(time)
}

fn time_step(app: &App, headless: &mut Headless) -> Done<Times> {
    headless.host.take_painting_time();
    let started = Instant::now();
    headless.player.tick();
    let update = started.elapsed().saturating_sub(headless.host.take_painting_time());
    let list = headless.player.picture().unwrap_or_default();
    let renderer = headless.renderer()?;
    let batches = renderer
        .prepare(&list, list.bounds.size().as_uvec2(), 1.0)
        .map_err(|cause| Stop::Fault(without_opengl(app, cause)))?;
    let paint = started.elapsed() - update;
    renderer.draw_offscreen(batches).map_err(|cause| Stop::Fault(without_opengl(app, cause)))?;
    Ok(Times { update, paint, frame: started.elapsed() })
}

pub fn bench(app: &App, scene: &Path, ticks: u32, script: Option<&Path>, playing: &Playing) -> Done {
    let mut headless = script::start(app, scene, script, None, playing)?;
    let compile = milliseconds(time_compiling(app, scene, playing.index)?);
    headless.picture(1.0)?;
    let mut steps = Vec::new();
    for _ in 0..ticks {
        steps.push(time_step(app, &mut headless)?);
        headless.check()?;
    }
    let update = median(&steps, |times| times.update);
    let paint = median(&steps, |times| times.paint);
    let frame = median(&steps, |times| times.frame);
    let sum = headless.player.dump().remove("sum").unwrap_or(Data::Number(0.0));
    let sum = serde_json::to_string(&sum).unwrap_or_default();
    say(format_args!(
        r#"{{"update_ms":{update},"paint_ms":{paint},"frame_ms":{frame},"compile_ms":{compile},"sum":{sum}}}"#
    ));
    Ok(())
}
