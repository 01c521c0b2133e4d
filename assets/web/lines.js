// Draws the thread and the help paths. The context's unit is one tile, with (0, 0) at the centre of
// the top left tile.

import { addOffset, getOffset, isSamePoint } from "./run.js";

/** @typedef {(from: Point, to: Point) => boolean} VisibilityTest Whether a segment may be in view. */

/**
 * Split the vertices from `last` back to the first into polylines, at each jump.
 * @type {(last: Thread, tip?: Point) => Point[][]}
 */
export function listPolylines(last, tip = last.hero) {
  const polylines = [isSamePoint(tip, last.hero) ? [] : [tip]];
  for (let vertex = /** @type {Thread | null} */ (last); vertex; vertex = vertex.previous) {
    polylines[polylines.length - 1].push(vertex.hero);
    if (!isSamePoint(vertex.stop, vertex.hero)) polylines.push([vertex.stop]);
  }
  return polylines.filter((points) => points.length > 1).map((points) => points.reverse());
}

/**
 * Return the visible part of `polylines`, with corners rounded by `radius`.
 * Each vertex starts a subpath, so that dashes stay in place as the view scrolls.
 * @type {(polylines: Point[][], radius: number, isVisible: VisibilityTest) => Path2D}
 */
function buildPath(polylines, radius, isVisible) {
  /** @type {(from: Point, to: Point) => Point} */
  const approach = (from, to) => {
    const offset = getOffset(from, to);
    return addOffset(from, offset, Math.min(radius / (Math.hypot(...offset) || 1), 0.5));
  };
  const path = new Path2D();
  for (const points of polylines) {
    points.forEach((point, index) => {
      const next = points[index + 1];
      if (!next || !isVisible(point, next)) return;
      const start = index ? approach(point, points[index - 1]) : point;
      const corner = index ? approach(point, next) : point;
      const end = index + 2 < points.length ? approach(next, point) : next;
      path.moveTo(start[1], start[0]);
      path.quadraticCurveTo(point[1], point[0], corner[1], corner[0]);
      path.lineTo(end[1], end[0]);
    });
  }
  return path;
}

/**
 * Stroke `path` once for each layer: a colour, a width, an opacity and a dash pattern.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {[string, number, number?, number[]?][]} layers
 */
function strokeLayers(context, path, layers) {
  context.save();
  for (const [strokeStyle, lineWidth, globalAlpha = 1, dashes = []] of layers) {
    const lineCap = dashes[0] > 0.01 ? "butt" : "round";
    Object.assign(context, { strokeStyle, lineWidth, globalAlpha, lineCap, lineJoin: "round" });
    context.setLineDash(dashes);
    context.stroke(path);
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point[][]} polylines
 * @param {boolean} taut
 * @param {Palette} palette
 * @param {VisibilityTest} isVisible
 */
export function drawThread(context, polylines, taut, palette, isVisible) {
  const pixelsPerTile = context.getTransform().a;
  const width = Math.max(taut ? 0.21 : 0.1, 2 / pixelsPerTile);
  /** @type {Parameters<typeof strokeLayers>[2]} */
  const layers = [[palette.thread, taut ? 0.66 : 0.26, taut ? 0.17 : 0.1]];
  if (taut) layers.push([palette.outline, width + 0.07]);
  layers.push([palette.thread, width]);
  if (pixelsPerTile > 16)
    layers.push([palette["yarn-band"], width, 1, [0.05, taut ? 0.15 : 0.7 / 6]]);
  strokeLayers(context, buildPath(polylines, taut ? 0 : 0.5, isVisible), layers);
}

/**
 * Return the points of `polylines` at which they start or turn.
 * @param {Point[][]} polylines
 */
export function listCorners(polylines) {
  /** @type {(from: Point, to: Point) => string} */
  const getHeading = (from, to) => `${getOffset(from, to).map(Math.sign)}`;
  return polylines.flatMap((points) =>
    points
      .slice(0, -1)
      .filter(
        (point, index) =>
          !index || getHeading(points[index - 1], point) !== getHeading(point, points[index + 1]),
      ),
  );
}

/** @type {(context: CanvasRenderingContext2D, point: Point, heading: Point, scale?: number) => void} */
function drawArrowhead(context, [row, col], heading, scale = 1) {
  context.save();
  context.translate(col, row);
  context.rotate(Math.atan2(...heading));
  context.scale(scale, scale);
  context.fill(new Path2D("M-.14 -.18L.19 0L-.14 .18L-.07 0Z"));
  context.restore();
}

/**
 * Outline the tiles of `goal`, enlarged by `pulse` (0 to 1), and mark how to enter the first.
 * @type {(context: CanvasRenderingContext2D, goal: Goal, palette: Palette, pulse: number) => void}
 */
export function drawGoal(context, { tiles, heading }, palette, pulse) {
  const path = new Path2D();
  const half = 0.45 + 0.03 * pulse;
  for (const [row, col] of tiles) path.roundRect(col - half, row - half, 2 * half, 2 * half, 0.2);
  strokeLayers(context, path, [
    [palette.floor, 0.16, 0.8],
    [palette.hint, 0.08],
  ]);
  context.fillStyle = palette.hint;
  if (heading) drawArrowhead(context, addOffset(tiles[0], heading, -0.72), heading, 1.2);
}

/**
 * Draw the path of `overlay`, with arrowheads.
 * @type {(context: CanvasRenderingContext2D, overlay: Overlay, palette: Palette, isVisible: VisibilityTest) => void}
 */
export function drawHelpPath(context, { path, pathStyle }, palette, isVisible) {
  if (!path[0]?.previous) return;
  /** @type {Thread} */
  let last = { previous: null, stop: path[0].previous.hero, hero: path[0].previous.hero, count: 0 };
  for (const { stop, hero, count, move } of path) {
    if (move?.distance) last = { previous: last, stop, hero, count };
  }
  const polylines = listPolylines(last);
  const colour = palette[pathStyle];
  const width = Math.max(0.12, 2 / context.getTransform().a);
  strokeLayers(context, buildPath(polylines, 0.35, isVisible), [
    [colour, width + 0.16, 0.16],
    [colour, width, 1, pathStyle === "hint" ? [0.001, 0.25] : []],
  ]);
  context.fillStyle = colour;
  path.forEach(({ previous, stop, move }, index) => {
    const isMarked = !index || index === path.length - 1 || (path.length - index) % 3 === 0;
    if (!previous || !move?.distance || !isMarked || !isVisible(stop, stop)) return;
    const offset = getOffset(previous.hero, stop);
    drawArrowhead(context, addOffset(stop, offset, -(index ? 0.45 : 0) / move.distance), offset);
  });
}
