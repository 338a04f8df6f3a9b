// The body is a list of keys, and the heading is a vector.
function play(n, apples, turns) {
  const left = new Set(apples.map(([r, c]) => r * 1000 + c));
  const at = new Map(turns);
  const body = [1001];
  let r = 1, c = 1, dr = 0, dc = 1, t = 0;
  while (true) {
    t += 1;
    r += dr;
    c += dc;
    if (r < 1 || r > n || c < 1 || c > n) return t;
    if (body.includes(r * 1000 + c)) return t;
    body.push(r * 1000 + c);
    if (!left.delete(r * 1000 + c)) body.shift();
    if (at.get(t) === 'D') [dr, dc] = [dc, -dr];
    if (at.get(t) === 'L') [dr, dc] = [-dc, dr];
  }
}
