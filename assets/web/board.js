// Draws a level on a canvas. A frame's cost depends on the tiles in view, not on the maze's size.

import { drawGoal, drawHelpPath, drawThread, listCorners, listPolylines } from "./lines.js";
import { addOffset, getOffset, isSamePoint } from "./run.js";
import { BitmapCache, createSurface, getContext, Sprites } from "./sprites.js";

// Tile sizes in CSS pixels.
const MIN_DETAILED_TILE = 9;
const MIN_FITTED_TILE = 15;
const SMALL_TILE = 22;
const CLOSE_UP_TILE = 32;
const MAX_TILE = 104;
const CHUNK_PIXELS = 384;
const TRANSITION_SECONDS = 0.3;
const LOOP_SECONDS = 1.6;
/** @type {Point[]} East, south, west and north. */
const SIDES = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

export class Board {
  /** @type {Point} */
  centre = [0, 0];
  /** The tile size that the player chose, in device pixels, or 0. */
  zoom = 0;
  tile = 1;
  origin = { x: 0, y: 0 };
  clock = 0;
  rotation = 0;
  /** Whether the last frame differed from what a still board shows. */
  isSettling = false;
  /** @type {Map<string, number>} The progress of each item's transition, by position. */
  transitions = new Map();
  /** @type {{point: Point, velocity: Point, colour: string, age: number}[]} */
  particles = [];
  /** @type {Frame | null} */
  lastFrame = null;
  sprites = new Sprites({});
  chunks = new BitmapCache();

  /**
   * @param {HTMLElement} canvas
   * @param {LevelData} level
   * @param {Index} index
   */
  constructor(canvas, level, index) {
    this.context = getContext(canvas);
    this.level = level;
    this.index = index;
    this.seen = new Uint8Array(level.board.rows * level.board.cols);
    this.fogSurface = createSurface(1);
  }

  /**
   * Load the level's drawings in `palette`.
   * @param {Palette} palette
   */
  async loadPalette(palette) {
    const { groundTypes, items, pen } = this.level.board;
    const figures = Object.entries(this.index.figures).filter(
      ([name]) => this.level.graph.minotaur || !/^minotaur/.test(name),
    );
    const drawings = [
      figures.map(([, frames]) => frames),
      pen,
      groundTypes.map((type) => type.drawing),
    ];
    for (const item of Object.values(items))
      drawings.push([item.transition, item.loop, item.lamps ?? []]);
    const sprites = Sprites.forPalette(palette);
    await sprites.load(drawings.flat(2));
    this.sprites = sprites;
    this.chunks = new BitmapCache();
  }

  /** The largest tile size at which the whole maze is in view, in device pixels. */
  get fittedTile() {
    const { width, height } = this.context.canvas;
    const { rows, cols } = this.level.board;
    const tile = Math.min(width / (cols + 0.2), height / (rows + 0.3), MAX_TILE * devicePixelRatio);
    return tile < 3 ? tile : Math.floor(tile);
  }

  /** The tile size until the player zooms: a close-up in fog or in a large maze, otherwise 0. */
  get initialTile() {
    const { width, height } = this.context.canvas;
    const isLarge = this.fittedTile < MIN_FITTED_TILE * devicePixelRatio;
    const inSight = this.level.fog && Math.min(width, height) / (2 * this.level.fog + 3);
    const closeUp = Math.min(inSight, 1.5 * CLOSE_UP_TILE * devicePixelRatio);
    return Math.round(Math.max(closeUp, isLarge ? CLOSE_UP_TILE * devicePixelRatio : 0));
  }

  get needsZoom() {
    return this.fittedTile < Math.max(this.initialTile, SMALL_TILE * devicePixelRatio);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const tile = factor > 1 ? Math.ceil(this.tile * factor) : Math.floor(this.tile * factor);
    this.zoom = Math.min(tile, MAX_TILE * devicePixelRatio) || this.fittedTile;
  }

  toggleOverview() {
    const closeUp = Math.round(Math.max(CLOSE_UP_TILE * devicePixelRatio, 1.6 * this.tile));
    this.zoom = this.tile > this.fittedTile ? Number.MIN_VALUE : closeUp;
  }

  /** @type {(event: MouseEvent) => Point} */
  getTileAt({ clientX, clientY }) {
    const { left, top } = this.context.canvas.getBoundingClientRect();
    const row = ((clientY - top) * devicePixelRatio - this.origin.y) / this.tile;
    return [
      Math.floor(row),
      Math.floor(((clientX - left) * devicePixelRatio - this.origin.x) / this.tile),
    ];
  }

  /** @type {(row: number, col: number) => string} */
  getSymbol(row, col) {
    const { groundTypes, ground, cols } = this.level.board;
    return groundTypes[ground[row * cols + col]].symbol;
  }

  /** @param {Point} tile */
  hasSeen([row, col]) {
    return !this.level.fog || this.seen[row * this.level.board.cols + col] === 1;
  }

  /** @param {Point} tile */
  reveal([row, col]) {
    const { fog, board } = this.level;
    for (let line = Math.max(row - fog, 0); line <= Math.min(row + fog, board.rows - 1); line++) {
      const span = Math.floor(Math.sqrt((fog + 0.5) ** 2 - (line - row) ** 2));
      const offset = line * board.cols;
      this.seen.fill(
        1,
        offset + Math.max(col - span, 0),
        offset + Math.min(col + span + 1, board.cols),
      );
    }
  }

  /** @type {(point: Point, colourNames: string[], count: number) => void} */
  emitParticles(point, colourNames, count) {
    for (let index = 0; index < count; index++) {
      const angle = Math.random() * 2 * Math.PI;
      const speed = (1 + Math.random() * 2) * Math.sqrt(count / 14);
      const colour = this.sprites.palette[colourNames[index % colourNames.length]];
      this.particles.push({
        point,
        velocity: [Math.sin(angle) * speed, Math.cos(angle) * speed],
        colour,
        age: 0,
      });
    }
  }

  /**
   * Draw `frame`, `seconds` after the previous one. `Infinity` ends every transition.
   * @type {(frame: Frame, overlay: Overlay, seconds: number) => void}
   */
  draw(frame, overlay, seconds) {
    const { context, level } = this;
    const { palette } = this.sprites;
    this.isSettling = false;
    this.clock += Number.isFinite(seconds) ? seconds : 0;
    this.moveCamera(frame.hero, this.lastFrame ? seconds : Infinity);
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    const view = this.getView();
    /** @type {(from: Point, to: Point) => boolean} */
    const isVisible = (from, to) =>
      Math.max(from[0], to[0]) >= view.top - 2 &&
      Math.min(from[0], to[0]) <= view.bottom + 1 &&
      Math.max(from[1], to[1]) >= view.left - 2 &&
      Math.min(from[1], to[1]) <= view.right + 1;
    this.drawGround(view);
    this.drawPen(frame.scene);
    const polylines = listPolylines(frame.thread, frame.hero);
    this.drawInTileUnits(() => drawThread(context, polylines, level.taut, palette, isVisible));
    if (level.taut) for (const corner of listCorners(polylines)) this.drawFigure("peg", corner);
    this.drawItems(frame, view, seconds);
    for (const crate of frame.crates) this.drawFigure("crate", crate);
    if (level.fog) this.drawFog(frame.hero, view);
    this.drawInTileUnits(() => drawHelpPath(context, overlay, palette, isVisible));
    const { goal } = overlay;
    if (goal)
      this.drawInTileUnits(() => drawGoal(context, goal, palette, Math.sin(2 * this.clock) ** 2));
    this.drawHero(frame);
    this.drawMinotaur(frame);
    this.drawOverlayMarks(overlay);
    this.drawInTileUnits(() => this.drawParticles(seconds));
    this.lastFrame = frame;
  }

  /** @type {(hero: Point, seconds: number) => void} */
  moveCamera(hero, seconds) {
    const { width, height } = this.context.canvas;
    const { rows, cols } = this.level.board;
    const tile = Math.max(this.zoom || this.initialTile, this.fittedTile);
    const inertia = tile === this.tile ? Math.exp(-8 * seconds) : 0;
    this.tile = tile;
    /** @type {(axis: number, count: number, pixels: number) => number} */
    const track = (axis, count, pixels) => {
      const half = pixels / tile / 2;
      const isCentred = this.level.fog > 0 && tile > this.fittedTile; // which hides the maze's edges
      if (2 * half >= count && !isCentred) return count / 2;
      const margin = isCentred ? 0 : half - 0.2;
      const target = Math.min(Math.max(hero[axis] + 0.5, margin), count - margin);
      const lag = Math.min(Math.max((this.centre[axis] - target) * inertia, -half / 2), half / 2);
      this.isSettling ||= Math.abs(lag * tile) > 0.5;
      return target + lag;
    };
    this.centre = [track(0, rows, height), track(1, cols, width)];
    this.origin = {
      x: Math.round(width / 2 - this.centre[1] * tile),
      y: Math.round(height / 2 - this.centre[0] * tile),
    };
  }

  /** Return the range of tiles in view. `bottom` and `right` are exclusive. */
  getView() {
    const { tile, origin, context, level } = this;
    return {
      top: Math.max(Math.floor(-origin.y / tile), 0),
      left: Math.max(Math.floor(-origin.x / tile), 0),
      bottom: Math.min(Math.ceil((context.canvas.height - origin.y) / tile), level.board.rows),
      right: Math.min(Math.ceil((context.canvas.width - origin.x) / tile), level.board.cols),
    };
  }

  /** @typedef {ReturnType<Board["getView"]>} View */

  get isDetailed() {
    return this.tile >= MIN_DETAILED_TILE * devicePixelRatio;
  }

  /** @param {() => void} draw */
  drawInTileUnits(draw) {
    this.context.save();
    this.context.setTransform(
      this.tile,
      0,
      0,
      this.tile,
      this.origin.x + this.tile / 2,
      this.origin.y + this.tile / 2,
    );
    draw();
    this.context.restore();
  }

  /** @type {(drawing: string, point: Point, size?: number) => void} */
  drawSprite(drawing, [row, col], size = this.tile) {
    const { tile, origin } = this;
    this.sprites.draw(
      this.context,
      drawing,
      origin.x + (col + 0.5) * tile,
      origin.y + (row + 0.5) * tile,
      size,
    );
  }

  /**
   * Draw the figure `name`, `scale` tiles wide, with `rate` loops of its frames a second.
   * @type {(name: string, point: Point, scale?: number, rate?: number) => void}
   */
  drawFigure(name, point, scale = 1, rate = 0) {
    const frames = this.index.figures[name];
    const size = Math.max(this.tile, scale === 1 ? 0 : 14 * devicePixelRatio) * scale;
    this.drawSprite(
      frames[Math.floor(this.clock * rate * frames.length) % frames.length],
      point,
      size,
    );
  }

  /** @param {View} view */
  drawGround(view) {
    const { tile, origin } = this;
    const pixels = Math.ceil(tile);
    const side = Math.ceil(CHUNK_PIXELS / pixels);
    for (let top = view.top - (view.top % side); top < view.bottom; top += side) {
      for (let left = view.left - (view.left % side); left < view.right; left += side) {
        const chunk = this.chunks.get(`${pixels} ${top} ${left}`, () =>
          this.renderChunk(top, left, side, pixels),
        );
        this.context.drawImage(
          chunk,
          origin.x + left * tile,
          origin.y + top * tile,
          side * tile,
          side * tile,
        );
      }
    }
  }

  /** @type {(top: number, left: number, side: number, pixels: number) => HTMLCanvasElement} */
  renderChunk(top, left, side, pixels) {
    const { rows, cols, ground, groundTypes } = this.level.board;
    const surface = createSurface(side * pixels);
    for (let row = top; row < Math.min(top + side, rows); row++) {
      for (let col = left; col < Math.min(left + side, cols); col++) {
        const { symbol, drawing } = groundTypes[ground[row * cols + col]];
        const [x, y] = [(col - left) * pixels, (row - top) * pixels];
        if (this.isDetailed) {
          this.sprites.draw(surface, drawing, x + pixels / 2, y + pixels / 2, pixels);
        } else {
          surface.fillStyle = this.sprites.palette[this.index.tileColours[symbol]];
          surface.fillRect(x, y, pixels, pixels);
        }
      }
    }
    return surface.canvas;
  }

  /** @type {(frame: Frame, view: View, seconds: number) => void} */
  drawItems({ scene, collected }, view, seconds) {
    if (!this.isDetailed) {
      for (const exit of this.level.exits)
        this.drawSprite(this.level.board.items.E.loop[0], exit, 16 * devicePixelRatio);
      return;
    }
    for (let row = view.top; row < view.bottom; row++) {
      for (let col = view.left; col < view.right; col++) {
        const symbol = this.getSymbol(row, col);
        const item = this.level.board.items[symbol];
        if (!item || collected.has(`${row},${col}`)) continue;
        const isSwitched =
          scene.switched.includes(symbol) ||
          scene.pressed.some((at) => isSamePoint(at, [row, col]));
        const progress = item.transition.length
          ? this.advanceTransition(`${row},${col}`, +isSwitched, seconds)
          : 1;
        const phase = (this.clock / LOOP_SECONDS + 0.2 * row + 0.3 * col) % 1;
        const loopFrame = progress === 1 && item.loop[Math.floor(phase * item.loop.length)];
        if (item.glow && loopFrame) this.drawFigure(item.glow, [row, col], 2.4);
        this.drawSprite(
          loopFrame || item.transition[Math.round(progress * (item.transition.length - 1))],
          [row, col],
        );
        if (item.lamps) this.drawSprite(item.lamps[scene.pressed.length], [row, col]);
      }
    }
  }

  /** @type {(key: string, target: number, seconds: number) => number} */
  advanceTransition(key, target, seconds) {
    const [previous, change] = [this.transitions.get(key) ?? target, seconds / TRANSITION_SECONDS];
    const progress = Math.min(Math.max(target, previous - change), previous + change);
    this.transitions.set(key, progress);
    this.isSettling ||= progress !== target;
    return progress;
  }

  /** @param {Scene} scene */
  drawPen({ pen, penned }) {
    const tiles = new Set(pen.map(String));
    for (const tile of pen) {
      const fences = SIDES.map((side, bit) =>
        tiles.has(`${addOffset(tile, side)}`) ? 0 : 1 << bit,
      );
      this.drawSprite(
        this.level.board.pen[+penned][fences.reduce((mask, bit) => mask | bit)],
        tile,
      );
    }
  }

  /**
   * Cover `view` with fog, sampled at the corners and centres of tiles and then interpolated.
   * @type {(hero: Point, view: View) => void}
   */
  drawFog(hero, { top, left, bottom, right }) {
    const { tile, origin, context, fogSurface, seen } = this;
    const { rows, cols } = this.level.board;
    const spacing = this.isDetailed ? 0.5 : Math.ceil(4 / tile);
    const [width, height] = [
      Math.ceil((right - left) / spacing) + 1,
      Math.ceil((bottom - top) / spacing) + 1,
    ];
    const image = new ImageData(width, height);
    /** @type {(row: number, col: number) => number} */
    const isSeen = (row, col) =>
      seen[Math.min(Math.max(row, 0), rows - 1) * cols + Math.min(Math.max(col, 0), cols - 1)];
    for (let index = 0; index < width * height; index++) {
      const [y, x] = [top + Math.floor(index / width) * spacing, left + (index % width) * spacing];
      const [above, below, before, after] = [
        Math.ceil(y) - 1,
        Math.floor(y),
        Math.ceil(x) - 1,
        Math.floor(x),
      ];
      const isKnown =
        isSeen(above, before) & isSeen(above, after) & isSeen(below, before) & isSeen(below, after);
      const excess = Math.hypot(y - 0.5 - hero[0], x - 0.5 - hero[1]) - this.level.fog;
      image.data[4 * index + 3] = isKnown ? Math.min(excess / 1.5 + 0.5, 1) * 140 : 255;
    }
    Object.assign(fogSurface.canvas, { width, height });
    fogSurface.putImageData(image, 0, 0);
    const unit = spacing * tile;
    context.save();
    context.globalCompositeOperation = "destination-out";
    context.drawImage(
      fogSurface.canvas,
      origin.x + left * tile - unit / 2,
      origin.y + top * tile - unit / 2,
      width * unit,
      height * unit,
    );
    context.restore();
  }

  /** @param {Frame} frame */
  drawHero({ hero, facing, impact, mood }) {
    const { context, tile, origin } = this;
    const [down, across] = getOffset(this.lastFrame?.hero ?? hero, hero);
    this.rotation += Math.min(Math.hypot(down, across), 1) * Math.sign(across || down) * 2.6;
    const hop = mood === "happy" ? 0.12 * Math.abs(Math.sin(5 * this.clock)) : 0;
    const point = addOffset(
      [hero[0] - hop + (mood === "scared" ? 0.3 : 0), hero[1]],
      facing,
      0.26 * impact,
    );
    this.drawFigure("glow-yarn", point, 2.1);
    if (mood) return this.drawFigure(`hero-${mood}`, point, 1.12);
    const [x, y] = [origin.x + (point[1] + 0.5) * tile, origin.y + (point[0] + 0.5) * tile];
    /** @type {(transform: () => void, draw: () => void) => void} */
    const drawTransformed = (transform, draw) => {
      context.save();
      context.translate(x, y);
      transform();
      context.translate(-x, -y);
      draw();
      context.restore();
    };
    const [flat, wide] = [1 - 0.28 * impact, 1 + 0.2 * impact];
    const face = impact ? "wince" : this.clock % 3.7 > 3.55 ? "blink" : "eyes";
    drawTransformed(
      () => (facing[1] ? context.scale(flat, wide) : context.scale(wide, flat)),
      () => {
        this.drawFigure("ball", point, 1.12);
        drawTransformed(
          () => context.rotate(this.rotation),
          () => this.drawFigure("strands", point, 1.12),
        );
        this.drawFigure("shine", point, 1.12);
        this.drawFigure(face, addOffset(point, facing, 0.09), 1.12);
        if (face === "eyes") this.drawFigure("pupils", addOffset(point, facing, 0.13), 1.12);
      },
    );
  }

  /** @param {Frame} frame */
  drawMinotaur({ minotaur, pose, heading, tying }) {
    if (!minotaur) return;
    if (tying !== undefined) {
      const frames = this.index.figures["minotaur-tying"];
      return this.drawSprite(
        frames[Math.round(tying * (frames.length - 1))],
        minotaur,
        1.25 * this.tile,
      );
    }
    if (pose === "tied") return this.drawFigure("minotaur-tied", minotaur, 1.25, 0.8);
    const point =
      pose === "catch"
        ? addOffset(minotaur, [-0.45, 0])
        : addOffset(minotaur, heading, pose === "strain" ? 0.13 : 0);
    this.drawFigure("glow-danger", point, 2.3);
    this.drawFigure(`minotaur-${pose} ${heading}`, point, pose === "catch" ? 1.44 : 1.25, 2);
  }

  /** @param {Overlay} overlay */
  drawOverlayMarks({ path, pathStyle, preview }) {
    const { context } = this;
    for (const step of path.filter(({ move }) => !move?.distance)) {
      const [row, col] = addOffset(step.hero, [-0.32, 0.32]);
      this.drawInTileUnits(() => {
        context.fillStyle = this.sprites.palette[pathStyle];
        context.beginPath();
        context.arc(col, row, 0.21, 0, 2 * Math.PI);
        context.fill();
      });
      this.drawFigure("wait", [row, col], 0.6);
    }
    if (!preview?.minotaur) return;
    const isCaught = preview.node < 0;
    context.globalAlpha = 0.55;
    this.drawFigure(isCaught ? "hero-scared" : "hero-waiting", preview.hero, 1.05);
    if (isCaught) this.drawFigure("glow-danger", preview.minotaur, 2.3);
    this.drawFigure(
      `minotaur-${isCaught ? "catch" : "stand"} ${preview.move?.reply.at(-1) ?? "1,0"}`,
      preview.minotaur,
      1.1,
    );
    context.globalAlpha = 1;
  }

  /** @param {number} seconds */
  drawParticles(seconds) {
    const { context } = this;
    for (const particle of this.particles) particle.age += seconds / 0.7;
    this.particles = this.particles.filter(({ age }) => age < 1);
    for (const { point, velocity, colour, age } of this.particles) {
      const [row, col] = addOffset(point, velocity, 0.5 * age * (2 - age));
      context.fillStyle = colour;
      context.beginPath();
      context.arc(col, row + 0.3 * age * age, 0.09 * (1 - age), 0, 2 * Math.PI);
      context.fill();
      this.isSettling = true;
    }
  }
}
