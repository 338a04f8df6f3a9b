// The step is written out for each heading.
function play(n, apples, turns) {
  const board = new Uint8Array(n * n), at = new Map(turns);
  for (const [r, c] of apples) board[(r - 1) * n + c - 1] = 2;
  const body = [0];
  board[0] = 1;
  let r = 0, c = 0, d = 0, t = 0;
  while (true) {
    t += 1;
    const way = at.get(t);
    if (d === 0) {
      c += 1;
      if (c >= n) return t;
      if (board[r * n + c] === 1) return t;
      if (board[r * n + c] !== 2) board[body.shift()] = 0;
      board[r * n + c] = 1;
      body.push(r * n + c);
      if (way === 'D') d = 1;
      if (way === 'L') d = 3;
    } else if (d === 1) {
      r += 1;
      if (r >= n) return t;
      if (board[r * n + c] === 1) return t;
      if (board[r * n + c] !== 2) board[body.shift()] = 0;
      board[r * n + c] = 1;
      body.push(r * n + c);
      if (way === 'D') d = 2;
      if (way === 'L') d = 0;
    } else if (d === 2) {
      c -= 1;
      if (c < 0) return t;
      if (board[r * n + c] === 1) return t;
      if (board[r * n + c] !== 2) board[body.shift()] = 0;
      board[r * n + c] = 1;
      body.push(r * n + c);
      if (way === 'D') d = 3;
      if (way === 'L') d = 1;
    } else if (d === 3) {
      r -= 1;
      if (r < 0) return t;
      if (board[r * n + c] === 1) return t;
      if (board[r * n + c] !== 2) board[body.shift()] = 0;
      board[r * n + c] = 1;
      body.push(r * n + c);
      if (way === 'D') d = 0;
      if (way === 'L') d = 2;
    }
  }
}
