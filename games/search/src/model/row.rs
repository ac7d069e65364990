//! Vectors of one fixed width, which the compiler keeps in vector registers.

/// The units of a layer.
pub const WIDTH: usize = 32;
const LANES: usize = 8;

/// A weight or a value for each unit of a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    /// All zeros.
    pub const ZERO: Self = Self([0.0; WIDTH]);

    /// Adds a multiple of another row.
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        for unit in 0..WIDTH {
            self.0[unit] += other.0[unit] * factor;
        }
    }

    /// The row with 0 in place of each negative value.
    #[inline(always)]
    pub fn rectified(mut self) -> Self {
        for value in &mut self.0 {
            *value = if *value > 0.0 { *value } else { 0.0 };
        }
        self
    }

    /// The dot product. Its order of addition is fixed, so every processor gives the same result.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut lanes = [0.0; LANES];
        for unit in 0..WIDTH {
            lanes[unit % LANES] += self.0[unit] * other.0[unit];
        }
        let [a, b, c, d, e, f, g, h] = lanes;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}
