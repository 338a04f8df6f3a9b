// Each cell remembers when the head was there.
function play(n, apples, turns) {
  const food = new Uint8Array(10404), seen = new Int32Array(10404), turn = new Int8Array(10001);
  for (const [r, c] of apples) food[r * 102 + c] = 1;
  for (const [x, way] of turns) turn[x] = way === 'D' ? 1 : 3;
  const dr = [0, 1, 0, -1], dc = [1, 0, -1, 0];
  let r = 1, c = 1, d = 0, t = 0, length = 1;
  while (true) {
    t += 1;
    seen[r * 102 + c] = t;
    r += dr[d];
    c += dc[d];
    if (r === 0 || c === 0 || r === n + 1 || c === n + 1) return t;
    if (seen[r * 102 + c] > 0 && t - seen[r * 102 + c] < length) return t;
    length += food[r * 102 + c];
    food[r * 102 + c] = 0;
    d = (d + turn[t]) % 4;
  }
}
