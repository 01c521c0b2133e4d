// Switches between the map and a level, and runs the frame loop.

import { Board } from "./board.js";
import { getDialog, getElement, listElements, matchesMedia, Settings, setText } from "./data.js";
import { applySettings, showHeader, showMenu, showResult, showRun } from "./hud.js";
import { Input } from "./input.js";
import { unpackElement } from "./loader.js";
import { buildMap, findLevelToPlay } from "./map.js";
import { Play } from "./play.js";
import { toImageUrl } from "./sprites.js";

const IDLE_FRAME_SECONDS = 0.1;
const RESULT_DELAY_SECONDS = 0.5;
const MAP = -1; // in place of a level's index

class App {
  /** @type {Play | null} */
  play = null;
  levelIndex = MAP;
  isDirty = true;
  isResultShown = false;
  secondsSinceDraw = 0;
  lastTime = 0;

  /** @param {Index} index */
  constructor(index) {
    this.levels = index.levels;
    this.settings = new Settings(index);
    /** @type {string[]} */
    this.codes = JSON.parse(getElement("#clew-levels").textContent ?? "").codes;
    this.addChoices("theme", Object.keys(index.themes));
    this.addChoices("language", Object.keys(index.languages));
    this.input = new Input((command) => this.runCommand(command));
    for (const button of listElements("[data-command=back]"))
      button.hidden = this.levels.length < 2;
    const canvas = getElement("#board");
    new ResizeObserver(() => this.drawFrame(0, true)).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.zoomWithWheel(event), { passive: false });
    for (const dialog of listElements("dialog"))
      dialog.addEventListener("click", (event) => event.target === dialog && this.closeDialogs());
    addEventListener("popstate", () => this.showLocation());
    addEventListener("pagehide", () => this.play?.save());
    document.addEventListener("visibilitychange", () => this.play?.save());
    applySettings(this.settings);
    this.showLocation();
    requestAnimationFrame((time) => this.tick(time));
  }

  /** @type {(name: "theme" | "language", values: string[]) => void} */
  addChoices(name, values) {
    const buttons = values.map((value) => {
      const button = document.createElement("button");
      Object.assign(button.dataset, name === "theme" ? { value, text: value } : { value });
      if (name === "language")
        Object.assign(button, {
          lang: value,
          textContent: this.settings.index.languages[value].name,
        });
      button.addEventListener("click", () => this.changeSetting(name, value));
      return button;
    });
    getElement(`#${name}`).replaceChildren(...buttons);
  }

  /** @type {(name: "theme" | "language", value: string) => Promise<void>} */
  async changeSetting(name, value) {
    const { settings, play } = this;
    settings.choose(name, value);
    applySettings(settings);
    showMenu(play, settings, this.codes[this.levelIndex]);
    if (!play) return void buildMap(settings, (index) => this.navigate(index));
    await this.applyPalette(play);
    showHeader(play, settings);
    this.refresh();
  }

  /** @param {Play} play */
  async applyPalette({ board, summary, level }) {
    const palette = this.settings.getPalette(summary.world);
    await board.loadPalette(palette);
    const scenery = level.fog ? "none" : `url("${toImageUrl(level.board.backdrop, palette)}")`;
    getElement("#play").style.setProperty("--scenery", scenery);
    getElement("#play").style.setProperty("--backdrop", level.fog ? palette.fog : palette.backdrop);
  }

  showLocation() {
    const index = this.levels.length > 1 ? Number(location.hash.slice(1)) - 1 : 0;
    return this.show(index in this.levels ? index : MAP);
  }

  /** @param {number} index */
  navigate(index) {
    try {
      history.pushState(null, "", `#${index === MAP ? "" : index + 1}`);
    } catch {
      // A sandboxed frame may have no history, and then a reload opens the map.
    }
    return this.show(index);
  }

  /** @param {number} index */
  async show(index) {
    const previousIndex = this.levelIndex;
    this.play?.save();
    this.play = this.input.target = null;
    this.levelIndex = index;
    this.closeDialogs();
    if (index !== MAP) {
      const board = new Board(
        getElement("#board"),
        await unpackElement("clew-level", index),
        this.settings.index,
      );
      const play = new Play(this.levels[index], board, this.input, () => this.refresh());
      await this.applyPalette(play);
      if (this.levelIndex !== index) return;
      this.play = this.input.target = play;
      this.isResultShown = false;
      showHeader(play, this.settings);
    }
    getElement("#play").hidden = index === MAP;
    getElement("#map").hidden = index !== MAP;
    if (index !== MAP) return this.drawFrame(0, true);
    const card = buildMap(this.settings, (other) => this.navigate(other))[previousIndex];
    card?.scrollIntoView({ block: "center" });
    card?.focus();
  }

  refresh() {
    this.isDirty = true;
    if (this.play) showRun(this.play, this.settings);
  }

  closeDialogs() {
    for (const selector of ["#menu", "#result"]) getDialog(selector).close();
  }

  /** The index of the main level after the open one, or `MAP`. */
  get nextIndex() {
    return this.levels.findIndex((level, index) => index > this.levelIndex && !level.optional);
  }

  /**
   * Run `command`, and return whether it applies now.
   * @param {string} command
   */
  runCommand(command) {
    const { play } = this;
    if (command === "menu" || (command === "back" && this.levels.length < 2 && !play?.hasWon)) {
      showMenu(play, this.settings, this.codes[this.levelIndex]);
      getDialog("#menu").showModal();
    } else if (command === "close") {
      getDialog("#menu").close();
    } else if (command === "copy") {
      this.copyCode();
    } else if (!play) {
      if (command !== "next" || this.levelIndex !== MAP) return false;
      this.navigate(findLevelToPlay(this.levels));
    } else if (command === "back" || command === "next") {
      if (this.levels.length < 2 || (command === "next" && !play.hasWon)) return false;
      this.navigate(command === "next" ? this.nextIndex : MAP);
    } else if (!play.hasWon || ["restart", "overview", "zoomIn", "zoomOut"].includes(command)) {
      if (command === "restart") this.closeDialogs();
      play.commands[command]();
      this.isResultShown &&= command !== "restart";
      this.refresh();
    }
    return true;
  }

  async copyCode() {
    const field = /** @type {HTMLInputElement} */ (getElement("#code"));
    field.select();
    // A frame without the clipboard permission can only copy its selection.
    const write = navigator.clipboard?.writeText(field.value) ?? Promise.reject();
    const isCopied = await write.then(() => true).catch(() => document.execCommand("copy"));
    if (isCopied) setText("[data-command=copy] span", this.settings.format("copied"));
  }

  /** @param {WheelEvent} event */
  zoomWithWheel(event) {
    if (!this.play?.board.needsZoom || !event.deltaY) return;
    event.preventDefault();
    this.play.board.zoomBy(Math.exp(-Math.min(Math.max(event.deltaY, -100), 100) / 450));
    this.refresh();
  }

  /** @param {number} time In milliseconds. */
  tick(time) {
    requestAnimationFrame((next) => this.tick(next));
    this.drawFrame(Math.min((time - this.lastTime) / 1000, 0.1), false);
    this.lastTime = time;
  }

  /** @type {(seconds: number, isLayoutNew: boolean) => void} */
  drawFrame(seconds, isLayoutNew) {
    const { play, settings } = this;
    if (!play) return;
    const { animator, board } = play;
    const { canvas } = board.context;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (!width || !height) return;
    const isResized = width !== canvas.width || height !== canvas.height;
    if (isResized) Object.assign(canvas, { width, height });
    const reducedMotion = matchesMedia("prefers-reduced-motion: reduce");
    const [stepBefore, wasAnimating] = [play.step, animator.clips.length > 0];
    animator.advance(seconds, reducedMotion, () => play.refill());
    if (isResized || isLayoutNew || play.step !== stepBefore) this.refresh();
    this.secondsSinceDraw += seconds;
    const isIdleFrameDue =
      this.secondsSinceDraw >= IDLE_FRAME_SECONDS && (!reducedMotion || animator.idleSeconds < 2);
    if (this.isDirty || wasAnimating || board.isSettling || isIdleFrameDue) {
      const frame = animator.getFrame(play.step, reducedMotion);
      if (!animator.clips.length) frame.mood = play.hasWon ? "happy" : play.isLost ? "sad" : "";
      board.draw(frame, play.overlay, reducedMotion ? Infinity : this.secondsSinceDraw);
      this.isDirty = false;
      this.secondsSinceDraw = 0;
    }
    if (play.hasWon && !this.isResultShown && animator.idleSeconds > RESULT_DELAY_SECONDS) {
      this.isResultShown = true;
      play.save();
      showHeader(play, settings);
      showResult(play, settings, this.nextIndex !== MAP);
      getDialog("#result").showModal();
    }
  }
}

export const app = unpackElement("clew-index", 0).then((index) => new App(index));
