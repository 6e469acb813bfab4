//! Secrets, the links that carry them, and the hashes that stand for them.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().fold(String::new(), |mut hex, byte| {
        _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// What is shown of a seed while it is secret: the SHA-256 of it in decimal digits.
pub fn seed_hash(seed: u64) -> String {
    sha256(&seed.to_string())
}

/// Whoever has one has its seat. It cannot be printed by mistake.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Secret(String);

impl Secret {
    const DIGITS: usize = 32;

    /// One of 128 bits.
    pub fn fresh() -> Self {
        Self(format!("{:032x}", rand::random::<u128>()))
    }

    /// It as it is sent.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// What a server stores in its place.
    pub fn digest(&self) -> String {
        sha256(&self.0)
    }

    /// Its holder's in a rematch. It follows from this one, so nobody has to pass on links again.
    pub fn for_rematch(&self) -> Self {
        Self(sha256(&format!("rematch {}", self.0))[..Self::DIGITS].into())
    }
}

impl TryFrom<String> for Secret {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_one = text.len() == Self::DIGITS && text.bytes().all(|c| c.is_ascii_hexdigit());
        let cause = "its secret is cut short or mistyped: that is 32 letters and digits";
        is_one.then(|| Self(text.to_ascii_lowercase())).ok_or(cause)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// A seat at a server. The secret rides in the fragment, which a browser sends to nobody.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Link {
    /// The server's address, with a slash at its end.
    pub server: String,
    /// The seat's.
    pub secret: Secret,
}

impl Link {
    /// A server's address as somebody has typed it, or a page's own, made regular.
    pub fn server(typed: &str) -> Result<String, String> {
        let typed = typed.trim().split(['?', '#']).next().unwrap_or_default();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("http", typed));
        let (scheme, rest) =
            (scheme.to_lowercase(), rest.trim_end_matches("index.html").trim_end_matches('/'));
        let is_odd = |letter: char| letter.is_whitespace() || letter.is_control();
        if !["http", "https"].contains(&&*scheme) || rest.is_empty() || rest.contains(is_odd) {
            return Err("a server's address is like http://127.0.0.1:8000/".into());
        }
        Ok(format!("{scheme}://{rest}/"))
    }

    /// It as it is passed on.
    pub fn reveal(&self) -> String {
        format!("{}#seat={}", self.server, self.secret.reveal())
    }
}

impl FromStr for Link {
    type Err = String;

    /// Mail and chat put brackets and stops round a link.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim_matches(|letter: char| !letter.is_alphanumeric());
        let (server, secret) = text
            .split_once("#seat=")
            .ok_or("a game's link ends in #seat= and a secret, and this has none")?;
        Ok(Self { server: Self::server(server)?, secret: Secret::try_from(secret.to_owned())? })
    }
}

impl TryFrom<String> for Link {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Link> for String {
    fn from(link: Link) -> Self {
        link.reveal()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_as_people_paste_it_and_never_printed() {
        let link = Link { server: "https://example.org/war/".into(), secret: Secret::fresh() };
        let secret = link.secret.reveal();
        for pasted in [
            link.reveal(),
            format!(" <{}>.\n", link.reveal()),
            format!("HTTPS://example.org/war/index.html?utm=x#seat={}", secret.to_uppercase()),
        ] {
            assert_eq!(pasted.parse(), Ok(link.clone()));
        }
        for (pasted, cause) in [
            (link.reveal()[..40].to_owned(), "cut short"),
            (link.server.clone(), "has none"),
            (format!("file:///games#seat={secret}"), "address"),
        ] {
            assert!(pasted.parse::<Link>().unwrap_err().contains(cause), "{pasted}");
        }
        assert!(!format!("{link:?}").contains(secret));
    }

    #[test]
    fn a_seeds_hash_is_what_sha256sum_gives() {
        assert!(seed_hash(7).starts_with("7902699be42c8a8e46fbbb4501726517"));
    }
}
