//! Chooses a processor's newer instructions at run time, so that one build suits every machine.

use std::sync::LazyLock;

static BEST: LazyLock<Cpu> = LazyLock::new(|| Cpu::all().last().unwrap_or(Cpu::PORTABLE));

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    /// AVX2, with BMI1, BMI2, LZCNT and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Cpu {
    /// The instructions of the build's target.
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// The fastest set.
    #[inline]
    pub fn best() -> Self {
        *BEST
    }

    /// Every set, the fastest last, for tests that compare them.
    pub fn all() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let newer = has_avx2().then_some(Self(Instructions::Avx2));
        #[cfg(not(target_arch = "x86_64"))]
        let newer = None;
        [Self::PORTABLE].into_iter().chain(newer)
    }

    /// Runs `work` as compiled for this set. Only inlined code gains, so mark the closure and the
    /// hot functions below it `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code, reason = "the only way to call code that the build's target may lack")]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Instructions::Portable => work(),
            // SAFETY: only `all` makes this value, once `has_avx2` has found each feature in use.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
