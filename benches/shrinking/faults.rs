//! Simulators that go wrong only with a long snake, at a late second or on a far cell.

use crate::faulty::Effect::*;
use crate::faulty::{Fault, fault};

/// The shrinker was tuned on these.
pub const TUNED: &[Fault] = &[
    fault("long-capped-at-64", LosesApple, |at| at.length >= 64),
    fault("long-37-at-last-column", SkipsLeftTurn, |at| at.length == 37 && at.column == at.side),
    fault("long-blind-from-50", MissesBody, |at| at.length >= 50),
    fault("long-stops-at-90", Stops, |at| at.length == 90),
    fault("long-33rd-meal", LosesApple, |at| at.length == 33),
    fault("long-grows-going-up", KeepsTail, |at| at.length >= 24 && at.heading == 3),
    fault("long-turn-at-multiple-of-20", SkipsTurn, |at| at.length.is_multiple_of(20)),
    fault("late-meal-at-each-256th", LosesApple, |at| at.second.is_multiple_of(256)),
    fault("late-meal-at-each-1024th", LosesApple, |at| at.second.is_multiple_of(1024)),
    fault("late-turn-from-4096", SkipsTurn, |at| at.second >= 4096),
    fault("late-blind-from-500", MissesBody, |at| at.second >= 500),
    fault("late-grows-at-300", KeepsTail, |at| at.second == 300),
    fault("late-left-turn-from-128", SkipsLeftTurn, |at| at.second >= 128),
    fault("late-and-long", Stops, |at| at.second >= 400 && at.length >= 30),
    fault("far-apple-seen-96-rows-down", Stops, |at| {
        at.row > 96 && at.has_apple(at.row - 96, at.column)
    }),
    fault("far-corner-apple", LosesApple, |at| (at.row, at.column) == (100, 100)),
    fault("far-blind-from-column-65", MissesBody, |at| at.column >= 65),
    fault("far-turn-in-row-77", SkipsTurn, |at| at.row == 77),
    fault("far-apple-past-cell-4096", LosesApple, |at| at.row * 100 + at.column >= 4096),
    fault("far-body-seen-32-columns-on", Stops, |at| {
        at.column > 32 && at.has_body(at.row, at.column - 32)
    }),
    fault("far-and-long", LosesApple, |at| at.row >= 50 && at.length >= 20),
    fault("long-capped-at-40", LosesApple, |at| at.length >= 40),
    fault("long-45-in-last-row", SkipsTurn, |at| at.length == 45 && at.row == at.side),
    fault("long-blind-at-multiple-of-16", MissesBody, |at| at.length.is_multiple_of(16)),
    fault("long-stops-at-50-in-last-column", Stops, |at| at.length == 50 && at.column == at.side),
    fault("long-meal-going-left", LosesApple, |at| at.length >= 28 && at.heading == 2),
    fault("long-grows-at-70", KeepsTail, |at| at.length == 70),
    fault("long-left-turn-from-81", SkipsLeftTurn, |at| at.length > 80),
    fault("late-turn-at-each-500th", SkipsTurn, |at| at.second.is_multiple_of(500)),
    fault("late-meal-from-2000", LosesApple, |at| at.second >= 2000),
    fault("late-grows-at-each-511th", KeepsTail, |at| at.second.is_multiple_of(511)),
    fault("late-blind-going-down", MissesBody, |at| at.second >= 200 && at.heading == 1),
    fault("late-stops-at-777", Stops, |at| at.second == 777),
    fault("late-meal-at-127-mod-128", LosesApple, |at| at.second % 128 == 127),
    fault("late-and-far", SkipsTurn, |at| at.second >= 600 && at.column >= 70),
    fault("far-apple-seen-64-columns-on", KeepsTail, |at| {
        at.column > 64 && at.has_apple(at.row, at.column - 64)
    }),
    fault("far-apple-in-column-99", LosesApple, |at| at.column == 99),
    fault("far-blind-past-the-diagonal", MissesBody, |at| at.row + at.column >= 128),
    fault("far-left-turn-from-row-60", SkipsLeftTurn, |at| at.row >= 60 && at.column >= 30),
    fault("far-grows-in-each-32nd-row", KeepsTail, |at| at.row.is_multiple_of(32)),
    fault("far-body-seen-20-rows-down", Stops, |at| {
        at.row > 40 && at.has_body(at.row - 20, at.column)
    }),
    fault("far-stops-going-up", Stops, |at| at.column >= 80 && at.row >= 20 && at.heading == 3),
];

/// These played no part in tuning.
pub const UNSEEN: &[Fault] = &[
    fault("long-capped-at-99", LosesApple, |at| at.length >= 99),
    fault("long-blind-from-33-going-right", MissesBody, |at| at.length >= 33 && at.heading == 0),
    fault("long-25-in-first-column", SkipsTurn, |at| at.length == 25 && at.column == 1),
    fault("long-meal-at-each-24th", LosesApple, |at| at.length.is_multiple_of(24)),
    fault("long-stops-at-twice-the-side", Stops, |at| at.length >= 30 && at.length == 2 * at.side),
    fault("long-grows-going-down", KeepsTail, |at| at.length >= 48 && at.heading == 1),
    fault("long-left-turn-at-61", SkipsLeftTurn, |at| at.length == 61),
    fault("late-meal-at-each-200th", LosesApple, |at| at.second.is_multiple_of(200)),
    fault("late-turn-at-255", SkipsTurn, |at| at.second == 255),
    fault("late-blind-from-3000", MissesBody, |at| at.second >= 3000),
    fault("late-grows-at-1000", KeepsTail, |at| at.second == 1000),
    fault("late-stops-past-the-area", Stops, |at| {
        at.second > 150 && at.second as usize > at.side * at.side
    }),
    fault("late-left-turn-going-up", SkipsLeftTurn, |at| at.second >= 350 && at.heading == 3),
    fault("late-meal-when-long", LosesApple, |at| at.second >= 250 && at.length >= 15),
    fault("far-apple-seen-50-rows-down", Stops, |at| {
        at.row > 50 && at.has_apple(at.row - 50, at.column)
    }),
    fault("far-apple-in-row-64", LosesApple, |at| at.row == 64),
    fault("far-blind-in-the-last-quarter", MissesBody, |at| at.row > 50 && at.column > 50),
    fault("far-turn-past-cell-2048", SkipsTurn, |at| (at.row - 1) * at.side + at.column > 2048),
    fault("far-grows-on-the-diagonal", KeepsTail, |at| at.row >= 35 && at.row == at.column),
    fault("far-body-seen-transposed", Stops, |at| {
        at.row >= 25 && at.row != at.column && at.has_body(at.column, at.row)
    }),
    fault("far-left-turn-in-column-90", SkipsLeftTurn, |at| at.column == 90),
];
