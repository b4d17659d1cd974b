//! The checks that every request must pass. A site that the teacher or a pupil has open must not be able to use the
//! server through their browser, and nobody may flood the server.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::connections::Peer;

/// The rate limit for each address. A class behind one router asks for this many files when the theme changes.
const MOST_REQUESTS_A_SECOND: u32 = 1000;
/// The time in which a request must be sent and its answer begun.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The studio may be asked to pack many photos.
const STUDIO_TIMEOUT: Duration = Duration::from_secs(600);
/// The domain endings that nobody can register, so that no outside site can point such a name at this computer.
const LOCAL_ENDINGS: [&str; 9] =
    ["local", "lan", "home", "home.arpa", "internal", "intranet", "localdomain", "localhost", "test"];

/// Counts each sender's requests in the present second.
pub struct RateLimit<Sender> {
    most: u32,
    second: Mutex<(Instant, HashMap<Sender, u32>)>,
}

impl<Sender: Eq + Hash> RateLimit<Sender> {
    pub fn per_second(most: u32) -> Self {
        Self { most, second: Mutex::new((Instant::now(), HashMap::new())) }
    }

    pub fn allows(&self, sender: Sender) -> bool {
        let (start, counts) = &mut *self.second.lock().unwrap_or_else(PoisonError::into_inner);
        if start.elapsed() >= Duration::from_secs(1) {
            *start = Instant::now();
            counts.clear();
        }
        let count = counts.entry(sender).or_default();
        *count += 1;
        *count <= self.most
    }
}

pub struct Guard {
    is_for_class: bool,
    requests: RateLimit<IpAddr>,
    timeout: Duration,
}

impl Guard {
    pub fn new(is_for_class: bool) -> Arc<Self> {
        Arc::new(Self {
            is_for_class,
            requests: RateLimit::per_second(MOST_REQUESTS_A_SECOND),
            timeout: REQUEST_TIMEOUT,
        })
    }

    pub fn for_studio() -> Arc<Self> {
        Arc::new(Self {
            is_for_class: false,
            requests: RateLimit::per_second(MOST_REQUESTS_A_SECOND),
            timeout: STUDIO_TIMEOUT,
        })
    }

    /// Whether a `Host` header is one that no outside site could own. This defeats DNS rebinding.
    fn knows_host(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let name = authority.host().trim_matches(['[', ']']).to_lowercase();
        if let Ok(address) = name.parse::<IpAddr>() {
            return self.is_for_class || address.is_loopback();
        }
        let is_local = !name.contains('.') || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(&format!(".{ending}")));
        name == "localhost" || (self.is_for_class && is_local)
    }

    fn admit(&self, peer: &Peer, request: &Request) -> Result<(), StatusCode> {
        let headers = request.headers();
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_own_origin = headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
        if !self.knows_host(host) || !is_own_origin {
            return Err(StatusCode::FORBIDDEN);
        }
        if self.requests.allows(peer.address) { Ok(()) } else { Err(StatusCode::TOO_MANY_REQUESTS) }
    }
}

pub async fn check(
    State(guard): State<Arc<Guard>>,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.admit(&peer, &request) {
        Ok(()) => tokio::time::timeout(guard.timeout, next.run(request))
            .await
            .unwrap_or(StatusCode::REQUEST_TIMEOUT.into_response()),
        Err(status) => (status, status.to_string()).into_response(),
    };
    let usual = [
        ("cache-control", "no-store"),
        ("x-content-type-options", "nosniff"),
        // The teacher's address holds the secret, which must not leak when a scene opens a link.
        ("referrer-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
    ];
    for (name, value) in usual {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_no_site_can_have_are_known() {
        let known_to = |host| [false, true].map(|is_for_class| Guard::new(is_for_class).knows_host(host));
        for host in ["127.0.0.1:8080", "localhost", "LOCALHOST:1", "[::1]:8080"] {
            assert_eq!(known_to(host), [true, true], "{host}");
        }
        for host in ["192.168.1.23:8080", "aula-3:8080", "profe.local", "aula.test:8080"] {
            assert_eq!(known_to(host), [false, true], "{host}");
        }
        for host in ["", "a.example", "127.0.0.1.a.example", "localhost.a.example:8080", "a.example@localhost", "a b"] {
            assert_eq!(known_to(host), [false, false], "{host}");
        }
    }
}
