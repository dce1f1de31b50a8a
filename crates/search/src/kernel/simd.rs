//! The choice of kernel, made at run time.

use std::fmt;

#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// A set of processor instructions that the searches can use, and that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(pub(crate) Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Simd {
    /// Every level that this processor runs, from the portable one to the fastest.
    pub fn available() -> Vec<Self> {
        let levels = [
            Some(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Instructions::Avx512),
        ];
        levels.into_iter().flatten().map(Self).collect()
    }
}

/// The fastest level that this processor runs.
impl Default for Simd {
    fn default() -> Self {
        Self::available().pop().unwrap_or(Self(Instructions::Portable))
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "avx512",
        })
    }
}

/// Evaluates `$body`, compiled once for each kernel, with `$kernel` bound to that of `$simd`.
macro_rules! with_kernel {
    ($simd:expr, $kernel:ident => $body:expr) => {
        match $simd.0 {
            $crate::kernel::Instructions::Portable => {
                let $kernel = $crate::kernel::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Instructions::Avx2($kernel) => $crate::kernel::Kernel::enter(
                $kernel,
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Instructions::Avx512($kernel) => $crate::kernel::Kernel::enter(
                $kernel,
                #[inline(always)]
                || $body,
            ),
        }
    };
}
pub(crate) use with_kernel;
