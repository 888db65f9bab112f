//! Trees of blue and red edges, each of which is worth a number.

use std::cmp::Ordering;

use super::drawing::{GROUND, Step, Walk};
use super::number::Number;
use crate::answer::Colour;
use crate::question::{Meter, Pacer};
use crate::solve::expansion::Stop;

pub(super) struct ColouredTrees {
    /// For each vertex, the value of what stands on it.
    numbers: Vec<Number>,
}

/// How the sign of the whole depends on the value of what stands on one vertex.
#[derive(Debug, Clone)]
enum Leeway {
    /// The whole is 0 if that value falls by so much.
    By(Number),
    /// No value there changes the sign.
    Fixed(Ordering),
}

/// Counts the work and the memory of one more number.
fn spend(number: &Number, bytes: &mut usize, pacer: &mut Pacer) -> Result<(), Stop> {
    *bytes += number.bytes();
    let has_room = *bytes < 1 << 20 || pacer.meter().allows_memory(*bytes);
    if !has_room || pacer.is_spent_after(8 + number.bytes() / 64) {
        return Err(Stop::Budget);
    }
    Ok(())
}

/// A number as the owner of an edge sees it.
fn for_owner(number: Number, colour: Colour) -> Number {
    match colour {
        Colour::Red => -number,
        _ => number,
    }
}

fn on_edge(number: Number, colour: Colour) -> Number {
    for_owner(for_owner(number, colour).on_blue(), colour)
}

fn coloured_steps<'a>(walk: &'a Walk) -> impl DoubleEndedIterator<Item = (&'a Step, Colour)> {
    let steps = walk.tree.iter().filter(|step| !walk.is_green(step));
    steps.map(|step| (step, walk.drawing.colours[step.edge]))
}

impl ColouredTrees {
    pub fn new(walk: &Walk, meter: &Meter) -> Result<Self, Stop> {
        let has_any = coloured_steps(walk).next().is_some();
        let vertices = if has_any {
            walk.drawing.incident.len()
        } else {
            1
        };
        let mut numbers = vec![Number::default(); vertices];
        let (mut bytes, mut pacer) = (0, meter.pacer());
        for (step, colour) in coloured_steps(walk).rev() {
            let branch = on_edge(numbers[step.upper].clone(), colour);
            spend(&branch, &mut bytes, &mut pacer)?;
            numbers[step.lower] = branch + &numbers[step.lower];
        }
        Ok(Self { numbers })
    }

    pub fn number(&self) -> &Number {
        &self.numbers[GROUND]
    }

    /// For each of their edges, the sign of the whole once it is cut.
    pub fn signs_after_cuts(mut self, walk: &Walk, meter: &Meter) -> Result<Vec<Ordering>, Stop> {
        let mut signs = vec![Ordering::Equal; walk.drawing.len()];
        // The vertices from the ground up to the last one met.
        let mut path = vec![(GROUND, Leeway::By(self.number().clone()))];
        let mut pacer = meter.pacer();
        for (step, colour) in coloured_steps(walk) {
            while path.pop_if(|(vertex, _)| *vertex != step.lower).is_some() {}
            let upper = std::mem::take(&mut self.numbers[step.upper]);
            let leeway = match &path[path.len() - 1].1 {
                &Leeway::Fixed(sign) => {
                    signs[step.edge] = sign;
                    Leeway::Fixed(sign)
                }
                Leeway::By(leeway) => {
                    let after_cut = -on_edge(upper.clone(), colour) + leeway;
                    spend(&after_cut, &mut 0, &mut pacer)?;
                    signs[step.edge] = after_cut.sign();
                    // The value of the branch at which the whole would be 0.
                    let level = for_owner(-after_cut, colour);
                    match level.sign() {
                        Ordering::Greater => {
                            Leeway::By(-for_owner(level.off_blue(), colour) + &upper)
                        }
                        _ if colour == Colour::Blue => Leeway::Fixed(Ordering::Greater),
                        _ => Leeway::Fixed(Ordering::Less),
                    }
                }
            };
            path.push((step.upper, leeway));
        }
        Ok(signs)
    }
}
