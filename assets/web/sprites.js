// Turns SVG drawings into bitmaps of the current palette and size.

const MAX_CACHED_PIXELS = 2 ** 24;
// Drawings share sheets, as a browser spends milliseconds on each SVG image, however simple.
const SHEET_SIDE = 5;

/** @type {(drawing: string, palette: Palette, side?: number) => string} */
export function toImageUrl(drawing, palette, side = 100) {
  const shapes = drawing.replace(/var\(--([\w-]+)\)/g, (_, name) => palette[name]);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 ${side} ${side}">${shapes}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** @type {(canvas: HTMLElement) => CanvasRenderingContext2D} */
export function getContext(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (
    /** @type {HTMLCanvasElement} */ (canvas).getContext("2d")
  );
}

/** @type {(width: number, height?: number) => CanvasRenderingContext2D} */
export function createSurface(width, height = width) {
  return getContext(Object.assign(document.createElement("canvas"), { width, height }));
}

/** A least-recently-used cache of bitmaps, bounded by their total area. */
export class BitmapCache {
  /** @type {Map<string, HTMLCanvasElement>} */
  bitmaps = new Map();
  pixelCount = 0;

  /** @type {(key: string, render: () => HTMLCanvasElement) => HTMLCanvasElement} */
  get(key, render) {
    const bitmap = this.bitmaps.get(key) ?? render();
    if (!this.bitmaps.delete(key)) this.pixelCount += bitmap.width * bitmap.height;
    for (const [oldKey, old] of this.bitmaps) {
      if (this.pixelCount <= MAX_CACHED_PIXELS) break;
      this.bitmaps.delete(oldKey);
      this.pixelCount -= old.width * old.height;
    }
    this.bitmaps.set(key, bitmap);
    return bitmap;
  }
}

export class Sprites {
  /** @type {Sprites | null} */
  static latest = null;
  /** @type {Map<string, {id: number, image: HTMLImageElement, x: number, y: number, loaded: Promise<unknown>}>} */
  images = new Map();
  cache = new BitmapCache();

  /** @param {Palette} palette */
  constructor(palette) {
    this.palette = palette;
  }

  /**
   * Return sprites in `palette`. Consecutive levels of one world share theirs.
   * @param {Palette} palette
   */
  static forPalette(palette) {
    if (Sprites.latest?.palette !== palette) Sprites.latest = new Sprites(palette);
    return Sprites.latest;
  }

  /** @param {string[]} drawings */
  load(drawings) {
    const missing = [...new Set(drawings)].filter((drawing) => !this.images.has(drawing));
    while (missing.length) {
      const cells = missing.splice(0, SHEET_SIDE ** 2).map((drawing, index) => {
        return { drawing, x: 100 * (index % SHEET_SIDE), y: 100 * Math.floor(index / SHEET_SIDE) };
      });
      // A nested <svg> clips its drawing. Gradients get ids that are unique within the sheet.
      const shapes = cells.map(({ drawing, x, y }) => {
        const content = drawing.replace(/ id="|url\(#/g, `$&cell-${x}-${y}-`);
        return `<svg x="${x}" y="${y}" width="100" height="100">${content}</svg>`;
      });
      const src = toImageUrl(shapes.join(""), this.palette, 100 * SHEET_SIDE);
      const image = Object.assign(new Image(), { src });
      const loaded = new Promise((onload) => Object.assign(image, { onload, onerror: onload }));
      for (const { drawing, x, y } of cells)
        this.images.set(drawing, { id: this.images.size, image, x, y, loaded });
    }
    return Promise.all(drawings.map((drawing) => this.images.get(drawing)?.loaded));
  }

  /**
   * Draw the loaded `drawing`, `size` pixels wide, centred on `x` and `y`.
   * @type {(context: CanvasRenderingContext2D, drawing: string, x: number, y: number, size: number) => void}
   */
  draw(context, drawing, x, y, size) {
    const entry = this.images.get(drawing);
    if (!entry?.image.complete) return;
    const pixels = Math.max(Math.round(size), 1);
    const bitmap = this.cache.get(`${entry.id} ${pixels}`, () => {
      const surface = createSurface(pixels);
      surface.drawImage(entry.image, entry.x, entry.y, 100, 100, 0, 0, pixels, pixels);
      return surface.canvas;
    });
    context.drawImage(bitmap, Math.round(x - pixels / 2), Math.round(y - pixels / 2));
  }
}
