//! Listening, and keeping any one device from taking up the server. Each connection is a task of its own, so a slow
//! one holds up no other.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The ports that are tried when none is asked for. The same one each day lets pupils' pages find a restarted server.
const USUAL_PORTS: std::ops::Range<u16> = 8080..8100;
/// A whole class may connect in the same instant.
const BACKLOG: u32 = 1024;
/// A router may put a whole class behind one address, and a browser opens up to seven connections.
const MOST_OF_ANOTHER_DEVICE: usize = 400;
const MOST_OF_THIS_COMPUTER: usize = 4000;
/// A connection that has sent no whole request for this long is closed.
const SILENCE: Duration = Duration::from_secs(10);
/// So is one that has lasted this long, as when it never reads its answer. A socket for updates may last.
const LIFETIME: Duration = Duration::from_secs(600);
const MOST_HEADER_BYTES: usize = 16 << 10;

/// Who sent a request.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    pub is_this_computer: bool,
    /// Its place among the device's connections, which is free again when the last copy is dropped.
    _place: Arc<OwnedSemaphorePermit>,
}

/// It must be called inside the runtime.
pub fn listen(address: IpAddr, port: Option<u16>) -> io::Result<TcpListener> {
    let listen_on = |port| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        // Unix needs this to take a port back at once after a restart. On Windows it would share one that is in use.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(SocketAddr::new(address, port))?;
        socket.listen(BACKLOG)
    };
    match port {
        Some(port) => listen_on(port),
        None => USUAL_PORTS.into_iter().find_map(|port| listen_on(port).ok()).map_or_else(|| listen_on(0), Ok),
    }
}

pub async fn accept_for_ever(listener: TcpListener, router: Router) {
    let mut places: HashMap<IpAddr, Arc<Semaphore>> = HashMap::new();
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            // The system has no room for another, until some have closed.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let address = from.ip().to_canonical();
        let is_this_computer = address.is_loopback() || stream.local_addr().is_ok_and(|own| own.ip() == from.ip());
        let most = if is_this_computer { MOST_OF_THIS_COMPUTER } else { MOST_OF_ANOTHER_DEVICE };
        places.retain(|_, free| Arc::strong_count(free) > 1);
        let free = places.entry(address).or_insert_with(|| Arc::new(Semaphore::new(most)));
        if let Ok(place) = free.clone().try_acquire_owned() {
            let peer = Peer { address, is_this_computer, _place: place.into() };
            tokio::spawn(converse(stream, peer, router.clone()));
        }
    }
}

async fn converse(stream: TcpStream, peer: Peer, router: Router) {
    _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer.clone());
        hyper::service::Service::call(&router, request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(SILENCE)
        .max_buf_size(MOST_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    _ = tokio::time::timeout(LIFETIME, connection).await;
}
