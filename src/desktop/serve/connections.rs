//! Accepts connections, and limits how many each device may hold. Each connection is a task of its own, so a slow one
//! delays no other.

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

use super::network;

/// The ports to try when none is given. Using the same port each time lets open pages find a restarted server.
const USUAL_PORTS: std::ops::Range<u16> = 8080..8100;
/// The length of the queue of pending connections. A whole class may connect in the same instant.
const BACKLOG: u32 = 1024;
/// The most connections from another device. A router may hide a whole class, and a browser opens up to seven.
const MOST_REMOTE_CONNECTIONS: usize = 400;
const MOST_LOCAL_CONNECTIONS: usize = 4000;
/// A connection that has sent no whole request for this long is closed.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection is closed after this long, in case it never reads its answer. The WebSocket for updates is exempt.
const LIFETIME: Duration = Duration::from_secs(600);
const MOST_HEADER_BYTES: usize = 16 << 10;

/// Who sent a request.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    pub is_this_computer: bool,
    /// The connection's share of its device's limit, which is released when the last clone is dropped.
    _permit: Arc<OwnedSemaphorePermit>,
}

fn listen_at(place: SocketAddr) -> io::Result<TcpListener> {
    let socket = if place.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // Unix needs this to reuse a port at once after a restart. On Windows it would share a port that is in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(place)?;
    socket.listen(BACKLOG)
}

/// Opens the listening sockets, of which the first is at `address`. It must be called inside the tokio runtime.
pub fn listen(address: IpAddr, port: Option<u16>) -> io::Result<Vec<TcpListener>> {
    let listen_on = |port| {
        let mut listeners = vec![listen_at(SocketAddr::new(address, port))?];
        // Only Linux refuses a port on all addresses while another program has it on one. Elsewhere that program
        // would get the teacher's page, so the loopback address is taken too.
        if address.is_unspecified() && !cfg!(target_os = "linux") {
            listeners.push(listen_at(network::from_this_computer(listeners[0].local_addr()?))?);
        }
        Ok(listeners)
    };
    match port {
        Some(port) => listen_on(port),
        None => USUAL_PORTS.into_iter().find_map(|port| listen_on(port).ok()).map_or_else(|| listen_on(0), Ok),
    }
}

pub async fn accept_for_ever(listener: TcpListener, router: Router) {
    let mut permits: HashMap<IpAddr, Arc<Semaphore>> = HashMap::new();
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            // The system has no room for another connection until some have closed.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let address = from.ip().to_canonical();
        let is_this_computer = address.is_loopback() || stream.local_addr().is_ok_and(|own| own.ip() == from.ip());
        let most = if is_this_computer { MOST_LOCAL_CONNECTIONS } else { MOST_REMOTE_CONNECTIONS };
        permits.retain(|_, free| Arc::strong_count(free) > 1);
        let free = permits.entry(address).or_insert_with(|| Arc::new(Semaphore::new(most)));
        if let Ok(permit) = free.clone().try_acquire_owned() {
            let peer = Peer { address, is_this_computer, _permit: permit.into() };
            tokio::spawn(serve_connection(stream, peer, router.clone()));
        }
    }
}

async fn serve_connection(stream: TcpStream, peer: Peer, router: Router) {
    _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer.clone());
        hyper::service::Service::call(&router, request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MOST_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    _ = tokio::time::timeout(LIFETIME, connection).await;
}
