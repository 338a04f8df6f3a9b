// Each body cell holds the way that the head left it, and the tail follows those.
function play(n, apples, turns) {
  const w = n + 2, board = new Uint8Array(w * w), step = [1, w, -1, -w];
  for (let i = 0; i < w; i += 1) {
    board[i] = 9;
    board[i * w] = 9;
    board[i * w + w - 1] = 9;
    board[(w - 1) * w + i] = 9;
  }
  for (const [r, c] of apples) board[r * w + c] = 5;
  let head = w + 1, tail = w + 1, d = 0, t = 0, next = 0;
  while (true) {
    t += 1;
    board[head] = d + 1;
    head += step[d];
    if (board[head] !== 0 && board[head] !== 5) return t;
    if (board[head] === 0) {
      const old = tail;
      tail += step[board[old] - 1];
      board[old] = 0;
    }
    if (next < turns.length && turns[next][0] === t) {
      d += turns[next][1] === 'D' ? 1 : -1;
      if (d > 3) d = 0;
      if (d < 0) d = 3;
      next += 1;
    }
  }
}
