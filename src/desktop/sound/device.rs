//! The system's sound device, which can go away: headphones are unplugged, or a projector becomes the default.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::mixer::Mixer;
use rodio::{CpalError, CpalErrorKind, DeviceSinkBuilder};

pub struct Device {
    pub mixer: Mixer,
    /// Set when the system reports that the device can no longer play.
    pub is_lost: Arc<AtomicBool>,
    /// The stream that plays the mixer. Dropping it stops the sound.
    pub _stream: Box<dyn Any>,
}

/// Opens the default device, or else any other.
pub fn open() -> Option<Device> {
    let is_lost = Arc::new(AtomicBool::new(false));
    let flag = is_lost.clone();
    let on_error = move |error: CpalError| {
        use CpalErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        // The stream survives these three errors, so they do not mean that the device is lost.
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            flag.store(true, Ordering::Relaxed);
        }
    };
    let mut sink = DeviceSinkBuilder::from_default_device()
        .and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback())
        .or_else(|_| DeviceSinkBuilder::open_default_sink())
        .ok()?;
    sink.log_on_drop(false);
    Some(Device { mixer: sink.mixer().clone(), is_lost, _stream: Box::new(sink) })
}
