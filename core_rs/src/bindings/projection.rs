//! Answering a GraphQL selection. `taleloom.api.graphql.projection` compiles it, and describes a shape.

use std::io::{self, Write};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PyString, PyTuple};

const TEXT: u8 = 0;
const WHOLE: u8 = 1;
const FLAG: u8 = 2;
const SCALAR: u8 = 3;
const LIST: u8 = 4;
const OBJECT: u8 = 5;
const ABSTRACT: u8 = 6;

type Object<'py> = Bound<'py, PyAny>;

/// The bytes that an answer may still take. No measure of a document foresees a roll of 10,000 dice.
#[pyclass(module = "taleloom._core")]
struct Budget {
    #[pyo3(get)]
    left: isize,
}

#[pymethods]
impl Budget {
    #[new]
    fn new(left: isize) -> Self {
        Self { left }
    }

    /// What the shape selects of the value, as JSON. It is incomplete if the budget is then overdrawn.
    fn project<'py>(
        &mut self,
        shape: &Object<'py>,
        value: Object<'py>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mut writer = Writer {
            json: Vec::with_capacity(1024),
            room: self.left,
        };
        writer.value(shape, value)?;
        self.left -= writer.json.len() as isize;
        Ok(PyBytes::new(shape.py(), &writer.json))
    }
}

struct Writer {
    json: Vec<u8>,
    room: isize,
}

impl Writer {
    fn is_full(&self) -> bool {
        self.json.len() as isize > self.room
    }

    fn value<'py>(&mut self, shape: &Object<'py>, value: Object<'py>) -> PyResult<()> {
        let shape = shape.cast::<PyTuple>()?;
        if value.is_none() {
            if !shape.get_borrowed_item(1)?.is_truthy()? {
                return Err(PyTypeError::new_err("null for a required value"));
            }
            return self.raw(b"null");
        }
        let detail = shape.get_borrowed_item(2)?;
        match shape.get_borrowed_item(0)?.extract()? {
            TEXT if value.is_exact_instance_of::<PyString>() => {
                let text = value.cast::<PyString>()?.to_str()?;
                serde_json::to_writer(&mut self.json, text)
                    .map_err(|error| io::Error::from(error).into())
            }
            WHOLE if value.is_exact_instance_of::<PyInt>() && value.extract::<i32>().is_ok() => {
                Ok(write!(self.json, "{}", value.extract::<i32>()?)?)
            }
            FLAG if value.is_exact_instance_of::<PyBool>() => self.raw(if value.is_truthy()? {
                b"true"
            } else {
                b"false"
            }),
            TEXT | WHOLE | FLAG | SCALAR => self.raw(detail.call1((value,))?.extract()?),
            LIST => self.items(&detail, value),
            OBJECT => self.fields(&detail.call0()?, value),
            ABSTRACT => self.fields(&detail.call1((&value,))?, value),
            _ => Err(PyValueError::new_err("no such shape")),
        }
    }

    fn raw(&mut self, json: &[u8]) -> PyResult<()> {
        self.json.extend_from_slice(json);
        Ok(())
    }

    fn items<'py>(&mut self, shape: &Object<'py>, values: Object<'py>) -> PyResult<()> {
        self.json.push(b'[');
        for (place, item) in values.try_iter()?.enumerate() {
            if self.is_full() {
                break;
            }
            if place > 0 {
                self.json.push(b',');
            }
            self.value(shape, item?)?;
        }
        self.raw(b"]")
    }

    fn fields<'py>(&mut self, steps: &Object<'py>, value: Object<'py>) -> PyResult<()> {
        self.json.push(b'{');
        for step in steps.cast::<PyList>()? {
            if self.is_full() {
                break;
            }
            let step = step.cast::<PyTuple>()?;
            self.raw(step.get_borrowed_item(0)?.extract()?)?;
            let field = step.get_borrowed_item(1)?.call1((&value,))?;
            self.value(&*step.get_borrowed_item(2)?, field)?;
        }
        self.raw(b"}")
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Budget>()
}
