//! Puts numbers of unknown size, such as points, between -1 and 1.

/// The mean size of the numbers so far.
#[derive(Debug, Default)]
pub(super) struct Scale {
    mean: f64,
    count: f64,
}

impl Scale {
    pub fn add(&mut self, number: f64) {
        if number.is_finite() {
            self.count += 1.0;
            self.mean += (number.abs() - self.mean) / self.count;
        }
    }

    pub fn is_zero(&self) -> bool {
        self.mean == 0.0
    }

    /// A number of the mean size gives a third.
    pub fn squash(&self, number: f64) -> f32 {
        if number.is_infinite() {
            return number.signum() as f32;
        }
        (number / (number.abs() + 2.0 * self.mean + f64::MIN_POSITIVE)) as f32
    }
}
