//! The arithmetic of the networks. Each row's result depends on that row alone, bit for bit.

mod attention;
mod floats;
mod linear;
mod matrix;
#[cfg(target_arch = "x86_64")]
mod vnni;

use std::sync::LazyLock;

use fearless_simd::Level;

pub(crate) use attention::{attend, row_products};
pub(crate) use floats::{LayerNorm, add_products};
pub use floats::{add, softmax};
pub use linear::Linear;
pub use matrix::Matrix;

/// The widest instructions that this processor has.
static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

#[cfg(test)]
fn noise(height: usize, width: usize, seed: u32) -> Matrix {
    let states = std::iter::successors(Some(seed), |state| {
        Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    });
    let values = states.skip(2).map(|state| (state >> 8) as f32 / 4_194_304.0 - 2.0);
    Matrix { values: values.take(height * width).collect(), width }
}
