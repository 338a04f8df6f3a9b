//! Simulators that go wrong only in a large game: with a long snake, at a late second, on a far
//! cell or with much input. Some need two events in one second, and some show only later.

use snake_oracle::Rotation::Left;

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
    fault("much-100-apples", LosesApple, |at| at.case.apples().len() == 100),
    fault("much-64-apples", Stops, |at| at.case.apples().len() >= 64),
    fault("much-100th-turn", SkipsTurn, |at| at.turns_made == 99),
    fault("much-33-turns-listed", ReversesTurn, |at| at.case.turns().len() > 32),
    fault("much-largest-board", MissesBody, |at| at.side == 100),
    fault("much-left-turn-listed-late", SkipsTurn, |at| {
        at.case.turns().iter().any(|turn| turn.second >= 8192 && turn.rotation == Left)
    }),
    fault("far-body-seen-96-rows-down", Stops, |at| {
        at.row > 96 && at.has_body(at.row - 96, at.column)
    }),
    fault("far-body-seen-a-row-up-10-on", Stops, |at| {
        at.row > 1 && at.column <= 90 && at.has_body(at.row - 1, at.column + 10)
    }),
    fault("both-meal-and-turn-at-each-256th", LosesApple, |at| {
        at.turns_now && at.second % 256 == 255
    }),
    fault("both-left-turn-and-meal-from-1000", ReversesTurn, |at| at.eats() && at.second >= 1000),
    fault("both-turn-and-meal-from-row-40", SkipsTurn, |at| at.eats() && at.row >= 40),
    fault("both-turn-and-meal-at-length-50", SkipsLeftTurn, |at| at.eats() && at.length == 50),
    fault("both-tail-after-a-meal-from-300", MissesTail, |at| at.just_ate && at.second >= 300),
    fault("both-two-turns-from-column-50", SkipsTurn, |at| at.just_turned && at.column >= 50),
    fault("delayed-turn-after-second-500", SkipsTurn, |at| at.second == 500 && at.heading == 1)
        .for_good(),
    fault("delayed-blind-after-a-far-meal", MissesBody, |at| at.eats() && at.column >= 70)
        .for_good(),
    fault("delayed-stop-after-a-far-turn", Stops, |at| at.turns_now && at.row >= 45).after(20),
    fault("delayed-growth-after-a-late-turn", KeepsTail, |at| at.turns_now && at.second >= 700)
        .after(5),
    fault("delayed-stop-after-the-30th-meal", Stops, |at| at.eats() && at.length == 30).after(100),
    fault("delayed-wall-after-the-last-row", MissesWall, |at| at.row == at.side && at.side >= 30)
        .for_good(),
    fault("long-capped-at-77", LosesApple, |at| at.length >= 77),
    fault("long-tail-missed-from-36", MissesTail, |at| at.length >= 36),
    fault("long-turn-in-first-row", ReversesTurn, |at| at.length >= 42 && at.row == 1),
    fault("long-wall-missed-going-left", MissesWall, |at| at.length >= 55 && at.heading == 2),
    fault("long-head-unmarked-at-21", ForgetsToMarkHead, |at| at.length == 21),
    fault("late-apple-stays-from-900", LeavesApple, |at| at.second >= 900),
    fault("late-turn-at-each-128th", ReversesTurn, |at| at.second.is_multiple_of(128)),
    fault("late-tail-marked-at-640", LeavesTailMarked, |at| at.second == 640),
    fault("late-wall-missed-from-5000", MissesWall, |at| at.second >= 5000),
    fault("late-meal-going-up", LosesApple, |at| at.second >= 450 && at.heading == 3),
    fault("far-tail-missed-from-row-48", MissesTail, |at| at.row >= 48),
    fault("far-apple-past-cell-1024", LosesApple, |at| at.row * at.column >= 1024),
    fault("far-turn-in-column-64", ReversesTurn, |at| at.column == 64),
    fault("far-body-seen-64-rows-down", Stops, |at| {
        at.row > 64 && at.has_body(at.row - 64, at.column)
    }),
    fault("far-apple-seen-transposed", Stops, |at| {
        at.column >= 40 && at.row != at.column && at.has_apple(at.column, at.row)
    }),
    fault("much-50-apples", MissesBody, |at| at.case.apples().len() >= 50),
    fault("much-meal-after-64-turns", LosesApple, |at| at.turns_made >= 64),
    fault("much-turn-listed-at-10000", MissesWall, |at| {
        at.case.turns().iter().any(|turn| turn.second == 10_000)
    }),
    fault("both-meal-and-turn-at-each-100th", SkipsTurn, |at| {
        at.eats() && at.second.is_multiple_of(100)
    }),
    fault("both-meal-and-turn-from-2048", LosesApple, |at| at.turns_now && at.second >= 2048),
    fault("both-meal-and-left-turn-far", SkipsLeftTurn, |at| at.eats() && at.column >= 55),
    fault("both-two-meals-from-600", LosesApple, |at| at.just_ate && at.second >= 600),
    fault("both-turn-after-a-meal-when-long", ReversesTurn, |at| at.just_ate && at.length >= 44),
    fault("both-body-after-a-turn-from-row-30", MissesBody, |at| at.just_turned && at.row >= 30),
    fault("delayed-meals-after-a-far-turn", LosesApple, |at| at.turns_now && at.column >= 60)
        .for_good(),
    fault("delayed-turns-after-a-late-meal", ReversesTurn, |at| at.eats() && at.second >= 800)
        .for_good(),
    fault("delayed-stop-after-a-late-meal", Stops, |at| at.eats() && at.second >= 256).after(30),
    fault("delayed-growth-after-row-50", KeepsTail, |at| at.row == 50 && at.heading == 1).after(8),
    fault("delayed-turn-after-the-20th-meal", SkipsTurn, |at| at.eats() && at.length == 20)
        .after(3),
    fault("delayed-wall-after-40-turns", MissesWall, |at| at.turns_made == 40 && at.heading == 0)
        .for_good(),
];

/// These played no part in tuning.
pub const UNSEEN: &[Fault] = &[
    fault("long-apple-stays-from-26", LeavesApple, |at| at.length >= 26),
    fault("long-tail-marked-at-58", LeavesTailMarked, |at| at.length == 58),
    fault("long-turn-going-down", ReversesTurn, |at| at.length >= 66 && at.heading == 1),
    fault("long-wall-missed-at-each-32nd", MissesWall, |at| at.length.is_multiple_of(32)),
    fault("long-meal-in-last-column", LosesApple, |at| at.length >= 19 && at.column == at.side),
    fault("late-head-unmarked-from-1500", ForgetsToMarkHead, |at| at.second >= 1500),
    fault("late-turn-at-each-250th", SkipsTurn, |at| at.second.is_multiple_of(250)),
    fault("late-tail-missed-from-2500", MissesTail, |at| at.second >= 2500),
    fault("late-meal-at-each-512th", LosesApple, |at| at.second % 512 == 511),
    fault("late-stops-going-left", Stops, |at| at.second >= 1200 && at.heading == 2),
    fault("far-apple-stays-from-column-33", LeavesApple, |at| at.column >= 33),
    fault("far-wall-missed-from-row-70", MissesWall, |at| at.row >= 70),
    fault("far-head-unmarked-in-row-41", ForgetsToMarkHead, |at| at.row == 41),
    fault("far-body-seen-48-columns-on", Stops, |at| {
        at.column > 48 && at.has_body(at.row, at.column - 48)
    }),
    fault("far-apple-seen-32-rows-down", KeepsTail, |at| {
        at.row > 32 && at.has_apple(at.row - 32, at.column)
    }),
    fault("much-90-apples", MissesTail, |at| at.case.apples().len() >= 90),
    fault("much-turn-after-50-turns", ReversesTurn, |at| at.turns_made == 50),
    fault("much-board-of-64", LosesApple, |at| at.side >= 64 && at.case.turns().len() >= 10),
    fault("both-meal-and-turn-at-each-64th", LosesApple, |at| {
        at.turns_now && at.second.is_multiple_of(64)
    }),
    fault("both-meal-and-turn-from-3500", SkipsTurn, |at| at.eats() && at.second >= 3500),
    fault("both-meal-after-a-turn-from-row-60", LosesApple, |at| at.just_turned && at.row >= 60),
    fault("both-two-turns-from-400", ReversesTurn, |at| at.just_turned && at.second >= 400),
    fault("both-wall-after-a-meal-when-long", MissesWall, |at| at.just_ate && at.length >= 35),
    fault("both-tail-after-a-turn-far", MissesTail, |at| at.just_turned && at.column >= 75),
    fault("delayed-blind-after-a-late-turn", MissesBody, |at| at.turns_now && at.second >= 1000)
        .for_good(),
    fault("delayed-turns-after-the-40th-meal", SkipsLeftTurn, |at| at.length == 41).for_good(),
    fault("delayed-stop-after-a-far-meal", Stops, |at| at.eats() && at.row >= 55).after(12),
    fault("delayed-meal-after-second-256", LosesApple, |at| at.second == 256).after(40),
    fault("delayed-growth-after-a-far-turn", KeepsTail, |at| at.turns_now && at.column >= 44)
        .after(6),
    fault("delayed-tail-after-a-late-meal", MissesTail, |at| at.eats() && at.second >= 550)
        .for_good(),
    fault("long-body-missed-at-47", MissesBody, |at| at.length == 47),
    fault("long-meal-lost-from-85", LosesApple, |at| at.length >= 85),
    fault("long-left-turn-in-last-row", SkipsLeftTurn, |at| at.length >= 22 && at.row == at.side),
    fault("long-tail-marked-from-30", LeavesTailMarked, |at| at.length >= 30 && at.heading == 0),
    fault("long-stops-at-each-25th", Stops, |at| at.length.is_multiple_of(25) && at.heading == 1),
    fault("late-apple-stays-at-each-300th", LeavesApple, |at| at.second.is_multiple_of(300)),
    fault("late-turn-from-6000", ReversesTurn, |at| at.second >= 6000),
    fault("late-grows-at-2048", KeepsTail, |at| at.second == 2048),
    fault("late-blind-going-right", MissesBody, |at| at.second >= 750 && at.heading == 0),
    fault("late-wall-missed-at-each-100th", MissesWall, |at| at.second.is_multiple_of(100)),
    fault("far-meal-in-column-51", LosesApple, |at| at.column == 51),
    fault("far-tail-missed-past-the-diagonal", MissesTail, |at| at.row + at.column >= 100),
    fault("far-turn-from-row-88", ReversesTurn, |at| at.row >= 88),
    fault("far-body-seen-16-rows-down", Stops, |at| {
        at.row > 32 && at.has_body(at.row - 16, at.column)
    }),
    fault("far-apple-seen-40-columns-on", Stops, |at| {
        at.column > 40 && at.has_apple(at.row, at.column - 40)
    }),
    fault("much-33-apples", LosesApple, |at| at.case.apples().len() >= 33),
    fault("much-blind-after-80-turns", MissesBody, |at| at.turns_made >= 80),
    fault("much-64-turns-listed", MissesWall, |at| at.case.turns().len() >= 64),
    fault("both-meal-and-turn-at-each-50th", ReversesTurn, |at| {
        at.eats() && at.second.is_multiple_of(50)
    }),
    fault("both-meal-and-turn-from-700", LosesApple, |at| at.turns_now && at.second >= 700),
    fault("both-two-meals-from-column-45", LosesApple, |at| at.just_ate && at.column >= 45),
    fault("both-two-turns-when-long", SkipsTurn, |at| at.just_turned && at.length >= 60),
    fault("both-body-after-a-meal-from-1500", MissesBody, |at| at.just_ate && at.second >= 1500),
    fault("both-wall-after-a-turn-far", MissesWall, |at| at.just_turned && at.row >= 66),
    fault("delayed-meals-after-a-late-turn", LosesApple, |at| at.turns_now && at.second >= 333)
        .for_good(),
    fault("delayed-wall-after-a-far-meal", MissesWall, |at| at.eats() && at.row >= 36).for_good(),
    fault("delayed-stop-after-a-late-turn", Stops, |at| at.turns_now && at.second >= 2000).after(9),
    fault("delayed-growth-after-the-15th-meal", KeepsTail, |at| at.eats() && at.length == 15)
        .after(25),
    fault("delayed-turn-after-column-80", SkipsTurn, |at| at.column == 80).after(4),
    fault("delayed-blind-after-20-turns", MissesBody, |at| at.turns_made == 20 && at.turns_now)
        .for_good(),
];
