//! A JSON Web Key Set, without the keys that cannot verify a token.

use jsonwebtoken::{Algorithm, DecodingKey, DecodingKeyKind, Header};
use serde::Deserialize;

pub struct KeySet(Vec<Key>);

struct Key {
    id: Option<String>,
    /// The key decides how it may be used. A token only chooses among these.
    algorithms: Vec<Algorithm>,
    public: DecodingKey,
}

impl KeySet {
    pub fn parse(document: &[u8]) -> Result<Self, &'static str> {
        #[derive(Deserialize)]
        struct Document {
            keys: Vec<serde_json::Value>,
        }
        let Document { keys } =
            serde_json::from_slice(document).map_err(|_| "the answer is not a JSON Web Key Set")?;
        Ok(Self(keys.iter().filter_map(|key| Jwk::deserialize(key).ok()?.usable()).collect()))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The key that a token names. A token may omit `kid` if only one key suits its algorithm.
    pub fn find(&self, header: &Header) -> Option<&DecodingKey> {
        let mut suited = self.0.iter().filter(|key| key.algorithms.contains(&header.alg));
        let key = match header.kid {
            Some(_) => suited.find(|key| key.id == header.kid),
            None => suited.next().filter(|_| suited.next().is_none()),
        };
        key.map(|key| &key.public)
    }
}

#[derive(Deserialize)]
struct Jwk {
    kid: Option<String>,
    alg: Option<Algorithm>,
    r#use: Option<String>,
    key_ops: Option<Vec<String>>,
    #[serde(flatten)]
    material: Material,
}

#[derive(Deserialize)]
#[serde(tag = "kty", rename_all = "UPPERCASE")]
enum Material {
    Rsa { n: String, e: String },
    Ec { crv: String, x: String, y: String },
    Okp { crv: String, x: String },
}

impl Jwk {
    fn usable(self) -> Option<Key> {
        let verifies = self.r#use.is_none_or(|purpose| purpose == "sig")
            && self.key_ops.is_none_or(|uses| uses.iter().any(|op| op == "verify"));
        let (public, mut algorithms) = self.material.decode()?;
        algorithms.retain(|&algorithm| self.alg.is_none_or(|only| only == algorithm));
        (verifies && !algorithms.is_empty()).then_some(Key { id: self.kid, algorithms, public })
    }
}

impl Material {
    fn decode(&self) -> Option<(DecodingKey, Vec<Algorithm>)> {
        use Algorithm::{ES256, ES384, EdDSA, PS256, RS256, RS384, RS512};
        let (key, curve) = match self {
            Self::Rsa { n, e } => (DecodingKey::from_rsa_components(n, e).ok()?, ""),
            Self::Ec { crv, x, y } => (DecodingKey::from_ec_components(x, y).ok()?, crv.as_str()),
            Self::Okp { crv, x } => (DecodingKey::from_ed_components(x).ok()?, crv.as_str()),
        };
        let algorithms = match key.kind() {
            DecodingKeyKind::RsaModulusExponent { n, .. } => {
                // Some providers write the modulus with a leading zero.
                let bits = n.iter().skip_while(|&&byte| byte == 0).count() * 8;
                (2048..=8192).contains(&bits).then(|| vec![RS256, RS384, RS512, PS256])?
            }
            DecodingKeyKind::SecretOrDer(point) => match (curve, point.len()) {
                ("P-256", 65) => vec![ES256],
                ("P-384", 97) => vec![ES384],
                ("Ed25519", 32) => vec![EdDSA],
                _ => return None,
            },
        };
        Some((key, algorithms))
    }
}
