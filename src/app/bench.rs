//! `escena bench`: times each phase of a step.

use std::path::Path;
use std::time::{Duration, Instant};

use super::cli::Playing;
use super::{App, Done, Stop, say};
use crate::diagnostic::Report;
use crate::player::Live;
use crate::vm::{Data, Machine};

fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e7).round() / 1e4
}

impl App {
    pub(super) fn bench(&self, scene: &Path, ticks: u32, script: Option<&Path>, playing: &Playing) -> Done {
        let mut headless = self.start_with_script(scene, script, playing)?;
        let path = self.locate(scene);
        let (text, assets, started) =
            (self.read(&path).map_err(Stop::Fault)?, std::rc::Rc::new(self.assets(&path)), Instant::now());
        let compiled = crate::scene::load("", &text, playing.index, &assets, self.language, &mut Report::default())
            .map(|scene| Machine::new(&scene.code, assets, 0));
        let compiling = started.elapsed();
        drop(compiled);

        headless.picture(1.0)?;
        let mut times = [Vec::new(), Vec::new(), Vec::new()];
        for _ in 0..ticks {
            headless.host.painted.take();
            let started = Instant::now();
            headless.player.with_live(Live::tick);
            let updating = started.elapsed().saturating_sub(headless.host.painted.get());
            let list = headless.list();
            let renderer = headless.renderer()?;
            let batches = renderer
                .prepare(&list, list.bounds.size().as_uvec2(), 1.0)
                .map_err(|cause| self.without_opengl(cause))?;
            let painting = started.elapsed() - updating;
            renderer.draw_offscreen(batches).map_err(|cause| self.without_opengl(cause))?;
            times.iter_mut().zip([updating, painting, started.elapsed()]).for_each(|(times, time)| times.push(time));
            headless.check()?;
        }
        let [update, paint, frame] =
            times.map(|mut times| milliseconds(*times.select_nth_unstable(ticks as usize / 2).1));
        let sum = headless
            .player
            .live
            .as_ref()
            .and_then(|live| live.stage.vm.dump().remove("sum"))
            .unwrap_or(Data::Number(0.0));
        let sum = serde_json::to_string(&sum).unwrap_or_default();
        say(format_args!(
            r#"{{"update_ms":{update},"paint_ms":{paint},"frame_ms":{frame},"compile_ms":{},"sum":{sum}}}"#,
            milliseconds(compiling)
        ));
        Ok(())
    }
}
