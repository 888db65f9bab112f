//! Runs hot loops with the best instructions that the processor has.

/// The instructions beyond those that the build may assume.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Portable,
    /// With BMI and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// With BW, VL, VBMI, VBMI2 and VPOPCNTDQ. That leaves out the first processors, which it slows down.
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// A level that this processor has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cpu(Level);

impl Default for Cpu {
    fn default() -> Self {
        Self::best()
    }
}

impl Cpu {
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            if is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi")
                && is_x86_feature_detected!("avx512vbmi2")
                && is_x86_feature_detected!("avx512vpopcntdq")
            {
                return Self(Level::Avx512);
            }
            return Self(Level::Avx2);
        }
        Self(Level::Portable)
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = [
            Level::Portable,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512,
        ];
        let is_there = |level: &Level| *level <= Self::best().0;
        levels.into_iter().filter(is_there).map(Self)
    }

    #[inline(always)]
    pub fn level(self) -> Level {
        self.0
    }

    /// Calls a copy of `work` that is compiled for this level. That reaches only what is inlined, so
    /// the closure and all that it calls need `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        match self.0 {
            Level::Portable => work(Self(Level::Portable)),
            // SAFETY: `best` has detected the features of this level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu(Level::Avx2))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(
    enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq"
)]
fn with_avx512<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu(Level::Avx512))
}
