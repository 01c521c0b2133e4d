// The level map of a page with several levels.

import { cloneTemplate, countStars, getElement, loadRecord, setText, showStars } from "./data.js";
import { getContext, Sprites, toImageUrl } from "./sprites.js";

const THUMBNAIL_PIXELS = 256;
const MIN_SPRITE_PIXELS = 12;

/** @typedef {import("./data.js").Settings} Settings */

/** @type {(levels: LevelSummary[]) => string} */
function formatStarTotal(levels) {
  return `${levels.reduce((sum, level) => sum + countStars(loadRecord(level).stars), 0)} / ${3 * levels.length}`;
}

/**
 * Draw `level` as squares, with the sprites of its pieces where they are large enough to read.
 * @type {(canvas: HTMLElement, level: LevelSummary, settings: Settings, sprites: Sprites) => void}
 */
function drawThumbnail(canvas, { thumbnail, world }, settings, sprites) {
  const { pieces, tileColours } = settings.index;
  const palette = settings.getPalette(world);
  const context = getContext(
    Object.assign(canvas, { width: THUMBNAIL_PIXELS, height: 0.75 * THUMBNAIL_PIXELS }),
  );
  const { width, height } = context.canvas;
  if (!thumbnail.length) {
    Object.assign(context, {
      fillStyle: palette.wall,
      font: "bold 110px sans-serif",
      textAlign: "center",
    });
    return context.fillText("?", width / 2, 0.72 * height);
  }
  const [rows, cols] = [thumbnail.length, thumbnail[0].length];
  const tile = Math.floor(Math.min(width / cols, height / rows, 40));
  context.translate(Math.floor((width - cols * tile) / 2), Math.floor((height - rows * tile) / 2));
  context.beginPath();
  context.roundRect(0, 0, cols * tile, rows * tile, 8);
  context.clip();
  context.fillStyle = palette.floor;
  context.fill();
  thumbnail.forEach((symbols, row) => {
    [...symbols].forEach((symbol, col) => {
      const [x, y] = [col * tile, row * tile];
      context.fillStyle = palette[tileColours[symbol]];
      if (!pieces[symbol] || tile < MIN_SPRITE_PIXELS) context.fillRect(x, y, tile, tile);
      else sprites.draw(context, pieces[symbol], x + tile / 2, y + tile / 2, tile);
    });
  });
}

/**
 * Return the index of the first unfinished main level, or of the first level.
 * @param {LevelSummary[]} levels
 */
export function findLevelToPlay(levels) {
  return Math.max(
    levels.findIndex((level) => !level.optional && !loadRecord(level).stars),
    0,
  );
}

/**
 * Fill in the map, and return the card of each level.
 * @type {(settings: Settings, openLevel: (index: number) => void) => HTMLElement[]}
 */
export function buildMap(settings, openLevel) {
  const { title, author, levels, sections } = settings.index;
  const nextIndex = findLevelToPlay(levels);
  const heading = (sections.length === 1 ? settings.translate(title, 0) : title) || "Clew";
  document.title = heading === "Clew" ? heading : `${heading} - Clew`;
  setText("#map h1", heading);
  setText("#map .author", author && settings.format("author", { author }));
  setText("#map .total span", formatStarTotal(levels));
  setText("#resume span", settings.format(nextIndex ? "continue" : "play"));
  const sprites = Sprites.forPalette(settings.getPalette(levels[nextIndex].world));
  const loading = sprites.load(Object.values(settings.index.pieces));
  const cards = levels.map((level, index) => {
    const card = cloneTemplate("card");
    const name = settings.getTitle(level);
    setText(".number", settings.getNumber(level), card);
    setText(".name", level.optional ? settings.format("bonus", { title: name }) : name, card);
    showStars(getElement(".stars", card), loadRecord(level).stars, settings);
    loading.then(() => drawThumbnail(getElement("canvas", card), level, settings, sprites));
    card.classList.toggle("current", index === nextIndex);
    card.addEventListener("click", () => openLevel(index));
    return card;
  });
  const elements = sections.map((section, index) => {
    const element = cloneTemplate("section");
    const members = levels.filter((level) => level.section === index);
    getElement("img", element).setAttribute(
      "src",
      toImageUrl(section.island, settings.getPalette(members[0].world)),
    );
    setText("h2", sections.length > 1 ? settings.translate(section.title, index) : "", element);
    setText("p", settings.translate(section.description, index), element);
    setText(".total span", formatStarTotal(members), element);
    getElement(".cards", element).append(
      ...cards.filter((_, number) => levels[number].section === index),
    );
    return element;
  });
  getElement("#sections").replaceChildren(...elements);
  return cards;
}
