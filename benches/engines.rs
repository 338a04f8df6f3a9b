//! The engines against a textbook solution, and the fuzz target against the naive engine alone.
//!
//! The textbook solution is a queue with two 2-D arrays, which clears only the cells that it set.
//! It returns only the second, where each engine is a reused `Simulator` with a whole outcome.

mod support;

use std::collections::VecDeque;
use std::hint::black_box;
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use snake_oracle::{Case, Engine, Rotation, Simulator, fuzz, generate, solve};
use support::race;

/// A queue and two 2-D arrays. Between games it clears only the cells that it set.
struct Textbook {
    apple: [[bool; 102]; 102],
    covered: [[bool; 102]; 102],
    body: VecDeque<(usize, usize)>,
}

impl Textbook {
    fn play(&mut self, case: &Case) -> u32 {
        const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
        let side = usize::from(case.side());
        self.set_apples(case, true);
        let (mut row, mut column, mut heading, mut next_turn, mut second) = (1, 1, 0, 0, 0);
        loop {
            self.body.push_back((row, column));
            self.covered[row][column] = true;
            second += 1;
            row = row.wrapping_add_signed(STEPS[heading].0);
            column = column.wrapping_add_signed(STEPS[heading].1);
            if row < 1 || row > side || column < 1 || column > side || self.covered[row][column] {
                break;
            }
            if self.apple[row][column] {
                self.apple[row][column] = false;
            } else if let Some((row, column)) = self.body.pop_front() {
                self.covered[row][column] = false;
            }
            if let Some(turn) = case.turns().get(next_turn).filter(|turn| turn.second == second) {
                heading = (heading + if turn.rotation == Rotation::Right { 1 } else { 3 }) % 4;
                next_turn += 1;
            }
        }
        for (row, column) in self.body.drain(..) {
            self.covered[row][column] = false;
        }
        self.set_apples(case, false);
        second
    }

    fn set_apples(&mut self, case: &Case, present: bool) {
        for apple in case.apples() {
            self.apple[usize::from(apple.row)][usize::from(apple.column)] = present;
        }
    }
}

fn compare_engines(name: &str, seconds: RangeInclusive<u32>, count: usize) {
    let all = (0..).map(|index| generate(0, index));
    let cases: Vec<_> =
        all.filter(|case| seconds.contains(&solve(case).second)).take(count).collect();
    let mut textbook =
        Textbook { apple: [[false; _]; _], covered: [[false; _]; _], body: VecDeque::new() };
    assert!(cases.iter().all(|case| textbook.play(case) == solve(case).second));

    let engine = |engine| {
        let (mut simulator, cases) = (Simulator::new(engine), &cases);
        move || cases.iter().for_each(|case| _ = black_box(simulator.play(black_box(case))))
    };
    let mut baseline =
        || cases.iter().for_each(|case| _ = black_box(textbook.play(black_box(case))));
    let [textbook, fast, stride] =
        race(200, [&mut baseline, &mut engine(Engine::Fast), &mut engine(Engine::Stride)]);
    println!(
        "{name} games, {seconds:?} s: textbook {:.0} ns a game",
        textbook * 1e9 / count as f64
    );
    for (name, time) in [("fast", fast), ("stride", stride)] {
        println!("  {name}: {:.2}x", textbook / time);
    }
}

fn compare_fuzz_target() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut inputs = vec![[0; 64]; 5_000];
    inputs.iter_mut().for_each(|bytes| random.fill_bytes(bytes));
    let cases = || inputs.iter().map(|bytes| fuzz::decode_case(bytes));
    let mut naive = || cases().for_each(|case| _ = black_box(Engine::Naive.play(&case)));
    let mut engines = fuzz::Engines::default();
    let mut check = || cases().for_each(|case| engines.check(&case).unwrap());
    let [naive, checking] = race(10, [&mut naive, &mut check]);
    println!("differential target against the naive engine alone: {:.2}x", naive / checking);
}

fn main() {
    compare_engines("short", 2..=25, 2_000);
    compare_engines("middling", 200..=500, 1_000);
    compare_engines("longest", 10_000..=10_000, 50);
    compare_fuzz_target();
}
