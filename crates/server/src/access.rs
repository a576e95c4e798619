//! Keeps other sites' pages out: by the host that a request names, and the origin it comes from.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::fault::Fault;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) struct Access {
    pub is_loopback: bool,
    pub allowed_hosts: Vec<String>,
}

impl Access {
    /// A stranger can point a name at this machine, but not a bare address.
    fn knows(&self, host: &str) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) if address.is_loopback() || !self.is_loopback => true,
            _ => self
                .allowed_hosts
                .iter()
                .map(String::as_str)
                .chain(["localhost"])
                .any(|own| own.eq_ignore_ascii_case(host)),
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(header::HOST).and_then(|own| own.to_str().ok()).unwrap_or_default();
        let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
        if !authority.is_some_and(|own| self.knows(own.host())) {
            return Err("this server does not answer to that host name; see --allow-host");
        }
        let is_own = |origin: &HeaderValue| {
            ["http", "https"].iter().any(|scheme| {
                origin.as_bytes().eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes())
            })
        };
        if headers.get_all(header::ORIGIN).iter().all(is_own) {
            Ok(())
        } else {
            Err("requests from other sites' pages are refused")
        }
    }
}

pub(crate) async fn guard(
    State(access): State<Arc<Access>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match access.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => Fault::new(StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
