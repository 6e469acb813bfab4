//! How much a server takes, and from whom. A game's own limits are the match's.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::failure::Failure;

/// In bytes: the body of a new game, and any other.
pub const LARGEST_GAME: usize = 4 << 20;
pub const LARGEST_BODY: usize = 64 << 10;
/// For a request's headers to come, and then its body.
pub const LONGEST_SILENCE: Duration = Duration::from_mins(1);
pub const MOST_CONNECTIONS: usize = 10_000;
/// Threads for the rules and the staffs. There are many, so that a long thought holds up nobody.
pub const MOST_THINKING: usize = 24;
/// Of those, how many may be playing for the absent, and reckoning par.
pub const MOST_LAPSING: usize = 6;
pub const MOST_RECKONING: usize = 8;

const REQUESTS: (NonZeroU32, NonZeroU32) = (positive(200), positive(1000));
const GAMES: NonZeroU32 = positive(30);

const fn positive(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).expect("a limit is positive")
}

pub struct Rates {
    seats: DefaultKeyedRateLimiter<String>,
    addresses: DefaultKeyedRateLimiter<IpAddr>,
    games: DefaultKeyedRateLimiter<IpAddr>,
}

/// Where a request comes from. It is nowhere if that is this machine itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin(Option<IpAddr>);

impl Origin {
    /// Only a proxy on this machine is believed, and only in what it added last.
    pub fn of(peer: IpAddr, headers: &HeaderMap) -> Self {
        let peer = peer.to_canonical();
        let forwarded = headers.get_all("x-forwarded-for").iter().next_back().map(|list| {
            let last = list.to_str().ok().and_then(|list| list.rsplit(',').next());
            last.and_then(|last| last.trim().parse().ok()).unwrap_or(peer)
        });
        let address = if peer.is_loopback() { forwarded } else { Some(peer) };
        // One household has all of an IPv6 network.
        Self(address.map(|address| match address.to_canonical() {
            IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into(),
            other @ IpAddr::V4(_) => other,
        }))
    }
}

fn unless(is_within: bool, limit: impl FnOnce() -> String) -> Result<(), Failure> {
    let refusal = || Failure(StatusCode::TOO_MANY_REQUESTS, format!("the limit is {}", limit()));
    is_within.then_some(()).ok_or_else(refusal)
}

impl Rates {
    pub fn new() -> Self {
        let requests = Quota::per_second(REQUESTS.0).allow_burst(REQUESTS.1);
        Self {
            seats: RateLimiter::keyed(requests),
            addresses: RateLimiter::keyed(requests),
            games: RateLimiter::keyed(Quota::per_hour(GAMES)),
        }
    }

    pub fn request(&self, Origin(address): Origin) -> Result<(), Failure> {
        let is_within = address.is_none_or(|own| self.addresses.check_key(&own).is_ok());
        unless(is_within, || format!("{} requests a second from one address", REQUESTS.0))
    }

    /// A seat is known by its secret's digest.
    pub fn seat(&self, digest: &String) -> Result<(), Failure> {
        let is_within = self.seats.check_key(digest).is_ok();
        unless(is_within, || format!("{} requests a second from one seat", REQUESTS.0))
    }

    pub fn new_game(&self, Origin(address): Origin) -> Result<(), Failure> {
        let is_within = address.is_none_or(|own| self.games.check_key(&own).is_ok());
        unless(is_within, || format!("{GAMES} new games an hour from one address"))
    }

    /// Forgets those who have been quiet.
    pub fn tidy(&self) {
        self.seats.retain_recent();
        self.addresses.retain_recent();
        self.games.retain_recent();
    }
}

#[cfg(test)]
#[test]
fn only_a_proxy_on_this_machine_can_say_where_a_request_is_from() {
    let origin = |peer: &str, forwarded: Option<&str>| {
        let header =
            forwarded.map(|list| ("x-forwarded-for".parse().unwrap(), list.parse().unwrap()));
        Origin::of(peer.parse().unwrap(), &header.into_iter().collect())
            .0
            .map(|own| own.to_string())
    };
    assert_eq!(origin("127.0.0.1", None), None);
    assert_eq!(origin("::1", Some("192.0.2.9, 192.0.2.1")).unwrap(), "192.0.2.1");
    assert_eq!(origin("192.0.2.7", Some("127.0.0.1")).unwrap(), "192.0.2.7");
    assert_eq!(origin("2001:db8::5", None).unwrap(), "2001:db8::");
}
