// One loop runs to each turn, and a copy of it runs on after the last.
function play(n, apples, turns) {
  const food = new Uint8Array(n * n), covered = new Uint8Array(n * n);
  for (const [r, c] of apples) food[(r - 1) * n + c - 1] = 1;
  const dr = [0, 1, 0, -1], dc = [1, 0, -1, 0], body = [0];
  covered[0] = 1;
  let r = 0, c = 0, d = 0, t = 0;
  for (const [x, way] of turns) {
    while (t < x) {
      t += 1;
      r += dr[d];
      c += dc[d];
      if (r < 0 || r >= n || c < 0 || c >= n) return t;
      if (covered[r * n + c] === 1) return t;
      covered[r * n + c] = 1;
      body.push(r * n + c);
      if (food[r * n + c] === 0) covered[body.shift()] = 0;
      food[r * n + c] = 0;
    }
    d = (d + (way === 'D' ? 1 : 3)) % 4;
  }
  while (true) {
    t += 1;
    r += dr[d];
    c += dc[d];
    if (r < 0 || r >= n || c < 0 || c >= n) return t;
    if (covered[r * n + c] === 1) return t;
    covered[r * n + c] = 1;
    body.push(r * n + c);
    if (food[r * n + c] === 0) covered[body.shift()] = 0;
    food[r * n + c] = 0;
  }
}
