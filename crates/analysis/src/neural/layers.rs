//! The arithmetic of the network, on rten's SIMD kernels.

use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_tensor::{Layout, NdTensorView};
use rten_vecmath::{Gelu, MinMax, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};
use safetensors::Dtype;

use super::weights::{ModelError, Weights};

const SHAPES_AGREE: &str = "the embedded model's shapes agree with each other";

thread_local! {
    static FLOATS: GemmExecutor = GemmExecutor::new();
    static INTEGERS: GemmExecutor<u8, i8, i32> = GemmExecutor::new();
}

/// A row for each piece or word.
pub struct Matrix {
    pub values: Vec<f32>,
    pub width: usize,
}

impl Matrix {
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { values: vec![0.0; height * width], width }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.width)
    }

    pub(super) fn part(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> NdTensorView<'_, f32, 2> {
        NdTensorView::from_data([self.height(), self.width], &self.values[..])
            .slice((rows, columns))
    }

    pub fn columns(&self, columns: Range<usize>) -> Matrix {
        let values = self.rows().flat_map(|row| &row[columns.clone()]).copied().collect();
        Matrix { values, width: columns.len() }
    }

    pub fn gelu(mut self) -> Self {
        Gelu {}.map_mut(&mut self.values);
        self
    }

    pub fn softmax(mut self) -> Self {
        self.rows_mut().for_each(softmax);
        self
    }
}

pub fn softmax(row: &mut [f32]) {
    Softmax::new_mut(row).dispatch();
}

pub fn add(target: &mut [f32], other: &[f32]) {
    target.iter_mut().zip(other).for_each(|(sum, term)| *sum += term);
}

/// `scale` times the product of two float matrices.
pub(super) fn product(
    left: NdTensorView<f32, 2>,
    right: NdTensorView<f32, 2>,
    scale: f32,
) -> Matrix {
    let mut result = Matrix::zeros(left.size(0), right.size(1));
    let options = GemmOptions { alpha: scale, ..Default::default() };
    let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
    FLOATS
        .with(|kernel| kernel.gemm(&mut result.values, left, right, options))
        .expect(SHAPES_AGREE);
    result
}

/// Compiles a plain loop once for each instruction set, and runs the widest that the CPU has.
struct Widest<F>(F);

impl<F: FnOnce()> SimdOp for Widest<F> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) {
        self.0()
    }
}

/// A linear layer with int8 weights.
pub struct Linear {
    weights: PackedBMatrix<i8>,
    scales: Vec<f32>,
    /// Each output's weights, summed: what a constant added to the input adds to it.
    sums: Vec<f32>,
    biases: Vec<f32>,
}

impl Linear {
    pub fn load(file: &Weights, name: &str) -> Result<Self, ModelError> {
        let bytes = file.bytes(&format!("{name}.weight"), Dtype::I8)?;
        let signed: Vec<i8> = bytes.iter().map(|&byte| byte.cast_signed()).collect();
        let scales = file.floats(&format!("{name}.scale"))?;
        let inputs = signed.len() / scales.len();
        let sum = |row: &[i8]| row.iter().map(|&weight| i32::from(weight)).sum::<i32>() as f32;
        let stored = NdTensorView::from_data([scales.len(), inputs], &signed[..]);
        Ok(Self {
            weights: INTEGERS.with(|kernel| kernel.prepack_b(stored.transposed())),
            scales,
            sums: signed.chunks_exact(inputs).map(sum).collect(),
            biases: file.floats(&format!("{name}.bias"))?,
        })
    }

    pub fn inputs(&self) -> usize {
        self.weights.rows()
    }

    /// Each row is quantised on its own scale and summed in exact integers, so its result does
    /// not depend on the other rows, nor on how the work is divided.
    pub fn apply(&self, input: &Matrix) -> Matrix {
        let mut levels = vec![0_u8; input.values.len()];
        let ranges: Vec<(f32, f32)> = (input.rows().zip(levels.chunks_exact_mut(input.width)))
            .map(|(row, levels)| quantise(row, levels))
            .collect();
        let width = self.scales.len();
        let mut totals = vec![0_i32; input.height() * width];
        let levels = NdTensorView::from_data([input.height(), input.width], &levels[..]);
        let (left, right) = (GemmInputA::Unpacked(levels), GemmInputB::Packed(&self.weights));
        INTEGERS
            .with(|kernel| kernel.gemm(&mut totals, left, right, GemmOptions::default()))
            .expect(SHAPES_AGREE);

        let mut output = Matrix::zeros(input.height(), width);
        for ((row, totals), (least, step)) in
            output.rows_mut().zip(totals.chunks_exact(width)).zip(ranges)
        {
            let columns = self.scales.iter().zip(&self.sums).zip(&self.biases);
            Widest(
                #[inline(always)]
                move || {
                    for ((value, &total), ((scale, sum), bias)) in
                        row.iter_mut().zip(totals).zip(columns)
                    {
                        *value = scale * (step * total as f32 + least * sum) + bias;
                    }
                },
            )
            .dispatch();
        }
        output
    }
}

/// Writes each value as `least + step * level`, and returns `least` and `step`.
fn quantise(row: &[f32], levels: &mut [u8]) -> (f32, f32) {
    // Adding 2^23 leaves the rounded number in the float's lowest bits, with no slow cast.
    const ROUNDER: f32 = 8_388_608.0;
    let (least, most) = MinMax::new(row).dispatch();
    let step = ((most - least) / 255.0).max(f32::MIN_POSITIVE);
    let per_step = step.recip();
    Widest(
        #[inline(always)]
        move || {
            for (level, value) in levels.iter_mut().zip(row) {
                *level = ((value - least) * per_step + ROUNDER).to_bits() as u8;
            }
        },
    )
    .dispatch();
    (least, step)
}

pub(super) struct LayerNorm {
    scales: Vec<f32>,
    biases: Vec<f32>,
}

impl LayerNorm {
    pub fn load(file: &Weights, name: &str) -> Result<Self, ModelError> {
        let scales = file.floats(&format!("{name}.weight"))?;
        Ok(Self { scales, biases: file.floats(&format!("{name}.bias"))? })
    }

    pub fn width(&self) -> usize {
        self.scales.len()
    }

    pub fn apply(&self, states: &mut Matrix) {
        for row in states.rows_mut() {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + 1e-5).sqrt().recip(),
                element_scale: Some(&self.scales),
                bias: 0.0,
                element_bias: Some(&self.biases),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}
