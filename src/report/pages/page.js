// Draws recorded frames. No rule of the game is in this file.
'use strict';

/** A larger board is seen through a window of this many rows and columns round the head. */
const WINDOW = 16;
const SECONDS_A_SECOND = 3;

const labels = JSON.parse(document.getElementById('labels').textContent);

/** @param {Element} parent @param {string} tag @param {object} attributes @returns {Element} */
function add(parent, tag, attributes = {}, text = '') {
  const isDrawing = tag === 'svg' || parent instanceof SVGElement;
  const element = isDrawing
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return parent.appendChild(element);
}

/** One game: its title, its board and its caption. */
class Panel {
  /** @param {Element} parent @param {object} game @param {number} side */
  constructor(parent, game, side) {
    Object.assign(this, { game, side, span: Math.min(side + 2, WINDOW), end: game.end });
    const section = add(parent, 'section');
    add(section, 'h2', {}, game.title);
    const boards = add(section, 'div', { class: 'boards' });
    this.svg = add(boards, 'svg', { class: 'board', role: 'img', 'aria-label': game.title });
    if (side + 2 > WINDOW) {
      const viewBox = `-0.5 -0.5 ${side + 2} ${side + 2}`;
      this.overview = add(boards, 'svg', { class: 'overview', role: 'img', 'aria-label': labels.window, viewBox });
    }
    this.caption = add(section, 'p', { class: 'event', 'aria-live': 'polite' });
  }

  /** @param {number} centre @returns {number[]} the rows or columns to show, walls included */
  linesAround(centre) {
    const first = Math.max(0, Math.min(centre - WINDOW / 2, this.side + 2 - this.span));
    return Array.from({ length: this.span }, (_, index) => first + index);
  }

  /** @param {number[]} rows @param {number[]} columns @returns {Element} a layer that is clipped to the cells */
  drawCells(rows, columns) {
    const { svg, span, side } = this;
    const margin = span / 14;
    const [left, top] = [columns[0] - 0.5, rows[0] - 0.5];
    const isOnBoard = (line) => line >= 1 && line <= side;
    const font = { 'font-size': Math.min(0.5, span / 18) };
    svg.replaceChildren();
    svg.setAttribute('viewBox', `${left - margin} ${top - margin} ${span + margin} ${span + margin}`);
    for (const x of columns.filter(isOnBoard)) add(svg, 'text', { x, y: top - margin / 2, ...font }, x);
    for (const y of rows.filter(isOnBoard)) add(svg, 'text', { x: left - margin / 2, y, ...font }, y);
    const layer = add(svg, 'svg', { x: left, y: top, width: span, height: span, viewBox: `${left} ${top} ${span} ${span}` });
    for (const y of rows) {
      for (const x of columns) {
        const kind = isOnBoard(x) && isOnBoard(y) ? 'cell' : 'wall';
        add(layer, 'rect', { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94, rx: 0.08, class: kind });
      }
    }
    return layer;
  }

  /** @param {number} second @param {boolean} isStop whether the program stopped in it */
  draw(second, isStop) {
    const { game, side, span, overview } = this;
    const isOver = second >= this.end;
    const shown = Math.min(second + game.lead, game.frames.length - 1);
    const [row, column, heading, length] = game.frames[shown];
    const [rows, columns] = [this.linesAround(row), this.linesAround(column)];
    const points = game.frames.slice(Math.max(0, shown + 1 - length), shown + 1).map(([y, x]) => `${x},${y}`).join(' ');
    const apples = game.apples.filter(([, , goneAt]) => goneAt === null || shown < goneAt);

    const layer = this.drawCells(rows, columns);
    if (game.phantom) add(layer, 'circle', { cy: game.phantom[0], cx: game.phantom[1], r: 0.3, class: 'phantom' });
    add(layer, 'polyline', { points, class: 'body' });
    const head = add(layer, 'g', { transform: `translate(${column} ${row}) rotate(${90 * heading})` });
    add(head, 'circle', { r: 0.36, class: 'head' });
    add(head, 'path', { d: 'M-.1 -.18 L.22 0 L-.1 .18Z', class: 'nose' });
    // Over the snake, so that an apple that was eaten and stays can be seen.
    for (const [cy, cx] of apples) add(layer, 'circle', { cx, cy, r: 0.2, class: 'apple' });
    if (isOver && game.hit) {
      add(layer, 'path', { d: `M${game.hit[1]} ${game.hit[0]} m-.3 -.3 l.6 .6 m0 -.6 l-.6 .6`, class: 'hit' });
    }
    if (isStop && !isOver) add(layer, 'circle', { cx: column, cy: row, r: 0.46, class: 'stop' });
    if (overview) {
      overview.replaceChildren();
      add(overview, 'rect', { x: 0.5, y: 0.5, width: side, height: side, class: 'cell' });
      for (const [cy, cx] of apples) add(overview, 'circle', { cx, cy, r: 0.8, class: 'apple' });
      add(overview, 'polyline', { points: `${points} ${column},${row}`, class: 'body' });
      add(overview, 'rect', { x: columns[0] - 0.5, y: rows[0] - 0.5, width: span, height: span, class: 'frame' });
    }
    const event = game.events[Math.min(second, this.end)] ?? labels.moves.replace('CELL', `(${row},${column})`);
    this.caption.textContent = second > this.end ? labels.ended.replace('TIME', this.end) + event : event;
  }
}

/** The games of one report, and their controls. */
class Player {
  second = 0;
  timer = 0;
  keys = {
    ' ': () => (this.timer ? this.pause() : this.play()),
    ArrowLeft: () => this.jump(this.second - 1),
    ArrowRight: () => this.jump(this.second + 1),
    'Shift+ArrowLeft': () => this.jump(Math.max(0, ...this.events.filter((at) => at < this.second))),
    'Shift+ArrowRight': () => this.jump(Math.min(this.last, ...this.events.filter((at) => at > this.second))),
    Home: () => this.jump(0),
    End: () => this.jump(this.last),
    '+': () => this.changeSpeed(1),
    '=': () => this.changeSpeed(1),
    '-': () => this.changeSpeed(-1),
  };

  /** @param {Element} root */
  constructor(root) {
    const { side, marker, games } = JSON.parse(root.querySelector('script').textContent);
    this.part = (name) => root.querySelector(`.${name}`);
    this.panels = games.map((game) => new Panel(this.part('games'), game, side));
    this.last = Math.max(...this.panels.map((panel) => panel.end));
    this.events = games.flatMap((game) => Object.keys(game.events).map(Number));
    if (this.panels[0].overview) this.part('legend').append(` · ${labels.window}`);
    this.stop = marker?.is_a_stop ? marker.second : undefined;
    if (marker) {
      // The slider's knob is about a rem wide, and its centre stops half of that from each end.
      const style = `left: calc(0.5rem + (100% - 1rem) * ${marker.second / this.last})`;
      add(this.part('track'), 'span', { class: 'parting', style }, '▼');
      add(this.part('controls'), 'button', { class: 'parts' }, `▼ ${marker.words}`).onclick = () => this.jump(marker.second);
    }
    this.part('play').onclick = this.keys[' '];
    this.part('back').onclick = this.keys.ArrowLeft;
    this.part('step').onclick = this.keys.ArrowRight;
    this.part('slider').max = this.last;
    this.part('slider').oninput = (event) => this.jump(Number(event.target.value));
    // A button that kept the focus would take Space for itself, so a click hands it to the replay.
    root.addEventListener('click', (event) => {
      if (event.detail > 0 && event.target.matches('button')) root.focus({ preventScroll: true });
    });
    addEventListener('pageshow', () => setTimeout(() => this.show(this.second)));
    this.show(marker?.second ?? 0);
  }

  /** @param {number} wanted */
  show(wanted) {
    this.second = Math.max(0, Math.min(wanted, this.last));
    this.part('slider').value = this.second;
    this.part('clock').textContent = `${this.second} / ${this.last}`;
    this.panels.forEach((panel) => panel.draw(this.second, this.second === this.stop));
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    const list = this.part('speed');
    list.selectedIndex = Math.max(0, Math.min(list.selectedIndex + steps, list.length - 1));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.part('play').textContent = labels.play;
  }

  play() {
    if (this.second === this.last) this.show(0);
    this.part('play').textContent = labels.pause;
    const speed = Number(this.part('speed').value);
    const stride = Math.ceil(speed / 10);
    this.timer = setTimeout(() => {
      this.show(this.second + stride);
      if (this.second < this.last) this.play();
      else this.pause();
    }, (1000 * stride) / (speed * SECONDS_A_SECOND));
  }

  /** @param {number} wanted */
  jump(wanted) {
    this.pause();
    this.show(wanted);
  }
}

/** @type {Map<Element, Player>} */
const players = new Map();

/** A page may hold thousands of replays, so each starts only when it is unfolded. */
function startUnfolded() {
  for (const root of document.querySelectorAll('.replay')) {
    const isFolded = root.closest('details:not([open])');
    if (isFolded) players.get(root)?.pause();
    else if (!players.has(root)) players.set(root, new Player(root));
  }
}

/** @param {Element} root @returns {number} how many pixels of its height can be seen */
function heightInView(root) {
  if (root.closest('details:not([open])')) return 0;
  const { top, bottom } = root.getBoundingClientRect();
  return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
}

/** @returns {Element | null} the replay of the unfolded report whose heading has the focus */
function replayBelowFocus() {
  const focused = document.activeElement;
  return focused.matches('summary') ? focused.parentElement.querySelector(':scope[open] > .replay') : null;
}

/** @returns {Player | undefined} of those in view, the one with the focus, or else the one that shows most */
function playerForKeys() {
  const inView = [...players.keys()].filter(heightInView);
  const focused = document.activeElement.closest('.replay') ?? replayBelowFocus();
  inView.sort((one, other) => heightInView(other) - heightInView(one));
  return players.get(inView.includes(focused) ? focused : inView[0]);
}

function openLinkedSection() {
  const section = document.getElementById(location.hash.slice(1));
  if (!section) return;
  section.setAttribute('open', '');
  // Only once it is drawn is the page long enough to bring it to the top.
  startUnfolded();
  section.scrollIntoView();
}

startUnfolded();
openLinkedSection();
document.addEventListener('toggle', startUnfolded, true);
addEventListener('hashchange', openLinkedSection);
// A link to the section that the address already names changes no hash.
document.addEventListener('click', (event) => {
  if (event.target.closest('a')?.hash === location.hash) openLinkedSection();
});

document.addEventListener('keydown', (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === ' ') {
    // Space plays an unfolded report, and Enter folds it. Otherwise it presses what has the focus.
    const below = replayBelowFocus();
    if (!below && event.target.matches?.('button, summary')) return;
    if (below && !heightInView(below)) below.scrollIntoView({ block: 'nearest' });
  }
  const isShifted = event.shiftKey && event.key !== '+';
  const action = playerForKeys()?.keys[`${isShifted ? 'Shift+' : ''}${event.key}`];
  if (!action) return;
  event.preventDefault();
  action();
});

// Firefox folds a report when Space is let go.
document.addEventListener('keyup', (event) => {
  if (event.key === ' ' && replayBelowFocus()) event.preventDefault();
});
