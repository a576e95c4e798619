//! The transformer that gives each word a vector. It mirrors `training/parser/network.py`.

use std::ops::Range;

use safetensors::Dtype;

use super::input::Window;
use super::layers::{LayerNorm, Linear, Matrix, add, product};
use super::row_ranges;
use super::weights::{ModelError, Weights};

pub(super) struct Encoder {
    /// Read where they lie in the program, so that unused rows are never paged in.
    pieces: &'static [u8],
    piece_scales: Vec<f32>,
    positions: Matrix,
    shapes: Matrix,
    /// How many layers run before the shapes are added. With none, they join the embeddings.
    shape_depth: usize,
    norm: LayerNorm,
    layers: Vec<Layer>,
    attention_heads: usize,
}

struct Layer {
    query_key_value: Linear,
    attended: Linear,
    attention_norm: LayerNorm,
    expand: Linear,
    contract: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(file: &Weights, name: &str) -> Result<Self, ModelError> {
        let linear = |part| Linear::load(file, &format!("{name}.{part}"));
        let norm = |part| LayerNorm::load(file, &format!("{name}.{part}"));
        Ok(Self {
            query_key_value: linear("query_key_value")?,
            attended: linear("attended")?,
            attention_norm: norm("attention_norm")?,
            expand: linear("expand")?,
            contract: linear("contract")?,
            output_norm: norm("output_norm")?,
        })
    }
}

impl Encoder {
    pub fn load(file: &Weights) -> Result<Self, ModelError> {
        let norm = LayerNorm::load(file, "encoder.norm")?;
        let width = norm.width();
        let layers = (0..)
            .map(|index| format!("encoder.layers.{index}"))
            .take_while(|name| file.has(&format!("{name}.expand.weight")))
            .map(|name| Layer::load(file, &name));
        Ok(Self {
            pieces: file.bytes("encoder.pieces.weight", Dtype::I8)?,
            piece_scales: file.floats("encoder.pieces.scale")?,
            positions: Matrix { values: file.floats("encoder.positions")?, width },
            shapes: Matrix { values: file.floats("encoder.shapes.weight")?, width },
            shape_depth: if file.has("text.shape_depth") { file.number("shape_depth")? } else { 0 },
            norm,
            layers: layers.collect::<Result<_, _>>()?,
            attention_heads: file.number("attention_heads")?,
        })
    }

    /// The most pieces in a window.
    pub fn positions(&self) -> usize {
        self.positions.height()
    }

    /// For each window in turn, a row for its root and then one for each word.
    pub fn encode(&self, windows: &[&Window]) -> Matrix {
        let extents: Vec<_> = row_ranges(windows.iter().map(|w| w.pieces.len())).collect();
        let mut states = self.embed(windows);
        for (depth, layer) in self.layers.iter().enumerate() {
            if depth > 0 && depth == self.shape_depth {
                self.add_shapes(&mut states, windows);
            }
            let mixed = self.attend(&layer.query_key_value.apply(&states), &extents);
            add(&mut states.values, &layer.attended.apply(&mixed).values);
            layer.attention_norm.apply(&mut states);
            let fed = layer.contract.apply(&layer.expand.apply(&states).gelu());
            add(&mut states.values, &fed.values);
            layer.output_norm.apply(&mut states);
        }
        let mut words = Matrix::zeros(0, states.width);
        for (window, extent) in windows.iter().zip(&extents) {
            for start in &window.starts {
                words.values.extend_from_slice(states.row(extent.start + start));
            }
        }
        words
    }

    fn embed(&self, windows: &[&Window]) -> Matrix {
        let pieces = || windows.iter().flat_map(|window| window.pieces.iter().enumerate());
        let width = self.norm.width();
        let mut states = Matrix::zeros(pieces().count(), width);
        for (row, (position, &(id, shape))) in states.rows_mut().zip(pieces()) {
            let scale = self.piece_scales[id as usize];
            for (value, byte) in row.iter_mut().zip(&self.pieces[id as usize * width..]) {
                *value = scale * f32::from(byte.cast_signed());
            }
            if self.shape_depth == 0 {
                add(row, self.shapes.row(shape.into()));
            }
            add(row, self.positions.row(position));
        }
        self.norm.apply(&mut states);
        states
    }

    fn add_shapes(&self, states: &mut Matrix, windows: &[&Window]) {
        for (row, &(_, shape)) in states.rows_mut().zip(windows.iter().flat_map(|own| &own.pieces))
        {
            add(row, self.shapes.row(shape.into()));
        }
    }

    /// Self-attention within each extent of rows.
    fn attend(&self, projected: &Matrix, extents: &[Range<usize>]) -> Matrix {
        let width = projected.width / 3;
        let head_width = width / self.attention_heads;
        let scale = (head_width as f32).sqrt().recip();
        let mut mixed = Matrix::zeros(projected.height(), width);
        for rows in extents {
            for column in (0..width).step_by(head_width) {
                let [queries, keys, values] = [column, width + column, 2 * width + column]
                    .map(|start| projected.part(rows.clone(), start..start + head_width));
                let shares = product(queries, keys.transposed(), scale).softmax();
                let all = 0..rows.len();
                let head = product(shares.part(all.clone(), all), values, 1.0);
                for (row, result) in mixed.rows_mut().skip(rows.start).zip(head.rows()) {
                    row[column..][..head_width].copy_from_slice(result);
                }
            }
        }
        mixed
    }
}
