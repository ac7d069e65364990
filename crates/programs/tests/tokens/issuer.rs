//! Keys, and the tokens that they sign.

use std::process::Command;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::rand::SystemRandom;
use ring::signature::{self as scheme, EcdsaKeyPair, Ed25519KeyPair, KeyPair, RsaKeyPair};
use serde_json::{Value, json};

pub const ISSUER: &str = "https://id.example/";
pub const AUDIENCE: &str = "teban";

/// ring cannot make an RSA key.
static RSA: LazyLock<RsaKeyPair> = LazyLock::new(|| {
    let der = openssl("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:2048 -outform DER");
    RsaKeyPair::from_der(&der).or_else(|_| RsaKeyPair::from_pkcs8(&der)).unwrap()
});

pub fn openssl(arguments: &str) -> Vec<u8> {
    let output = Command::new("openssl").args(arguments.split(' ')).output().expect("openssl");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// An object with some fields replaced, and those set to null taken out.
pub fn with(mut object: Value, changes: Value) -> Value {
    let fields = object.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    object
}

type Sign = Box<dyn Fn(&[u8]) -> Vec<u8>>;

pub struct Key {
    pub header: Value,
    pub jwk: Value,
    sign: Sign,
}

impl Key {
    pub fn new(algorithm: &str, id: &str) -> Self {
        let (jwk, sign) = match algorithm {
            "RS256" => rsa(&scheme::RSA_PKCS1_SHA256),
            "RS384" => rsa(&scheme::RSA_PKCS1_SHA384),
            "RS512" => rsa(&scheme::RSA_PKCS1_SHA512),
            "PS256" => rsa(&scheme::RSA_PSS_SHA256),
            "ES256" => ecdsa("P-256", &scheme::ECDSA_P256_SHA256_FIXED_SIGNING),
            "ES384" => ecdsa("P-384", &scheme::ECDSA_P384_SHA384_FIXED_SIGNING),
            "EdDSA" => ed25519(),
            other => panic!("no key for {other}"),
        };
        let header = json!({"alg": algorithm, "kid": id});
        Self { header, jwk: with(jwk, json!({"kid": id})), sign }
    }

    pub fn shared(secret: &[u8], id: &str) -> Self {
        let key = ring::hmac::Key::new(ring::hmac::HMAC_SHA256, secret);
        Self {
            header: json!({"alg": "HS256", "kid": id}),
            jwk: json!({"kty": "oct", "kid": id, "k": encode(secret)}),
            sign: Box::new(move |message| ring::hmac::sign(&key, message).as_ref().to_vec()),
        }
    }

    pub fn token(&self) -> String {
        self.token_with(json!({}))
    }

    pub fn token_with(&self, changes: Value) -> String {
        let claims = json!({"sub": "ann", "exp": 4_000_000_000u64, "iss": ISSUER, "aud": AUDIENCE});
        let parts = [&self.header, &with(claims, changes)].map(|part| encode(part.to_string()));
        let message = parts.join(".");
        format!("{message}.{}", encode((self.sign)(message.as_bytes())))
    }
}

fn rsa(padding: &'static dyn scheme::RsaEncoding) -> (Value, Sign) {
    let public = scheme::RsaPublicKeyComponents::<Vec<u8>>::from(RSA.public());
    // With the leading zero that some providers write.
    let modulus = [&[0], &public.n[..]].concat();
    let sign = move |message: &[u8]| {
        let mut tag = vec![0; RSA.public().modulus_len()];
        RSA.sign(padding, &SystemRandom::new(), message, &mut tag).unwrap();
        tag
    };
    (json!({"kty": "RSA", "n": encode(modulus), "e": encode(public.e)}), Box::new(sign))
}

fn ecdsa(curve: &str, algorithm: &'static scheme::EcdsaSigningAlgorithm) -> (Value, Sign) {
    let random = SystemRandom::new();
    let der = EcdsaKeyPair::generate_pkcs8(algorithm, &random).unwrap();
    let pair = EcdsaKeyPair::from_pkcs8(algorithm, der.as_ref(), &random).unwrap();
    let point = &pair.public_key().as_ref()[1..];
    let (x, y) = point.split_at(point.len() / 2);
    let jwk = json!({"kty": "EC", "crv": curve, "x": encode(x), "y": encode(y)});
    (jwk, Box::new(move |message| pair.sign(&random, message).unwrap().as_ref().to_vec()))
}

fn ed25519() -> (Value, Sign) {
    let der = Ed25519KeyPair::generate_pkcs8(&SystemRandom::new()).unwrap();
    let pair = Ed25519KeyPair::from_pkcs8(der.as_ref()).unwrap();
    let jwk = json!({"kty": "OKP", "crv": "Ed25519", "x": encode(pair.public_key())});
    (jwk, Box::new(move |message| pair.sign(message).as_ref().to_vec()))
}
