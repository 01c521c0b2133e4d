// Turns keys, swipes, taps and buttons into commands. The keys are the window's defaults.

import { getElement, listElements } from "./data.js";

const REPEAT_DELAY_MS = 220;
const TOUCH_DELAY_MS = 160; // added to that, as a finger lifts later than a key
const CHORD_MS = 45; // two arrows within this time are one diagonal
const SWIPE_PIXELS = 22;
const COMPASS = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"];

/**
 * By `KeyboardEvent.code`, so independent of the layout. The first that the level has applies.
 * @type {Record<string, string>}
 */
const PHYSICAL_KEYS = {
  ...{
    ArrowUp: "N",
    ArrowLeft: "W",
    ArrowDown: "S",
    ArrowRight: "E",
    KeyW: "N",
    KeyA: "W",
    KeyS: "S",
    KeyD: "E",
  },
  ...{ Numpad8: "N", Numpad4: "W", Numpad2: "S", Numpad6: "E", Numpad5: "WAIT", Period: "WAIT" },
  ...{ Numpad7: "NW", Numpad9: "NE", Numpad1: "SW", Numpad3: "SE" },
  ...{ KeyQ: "NW lookAhead", KeyE: "NE WAIT", KeyZ: "SW undo", KeyC: "SE" },
};
/** @type {Record<string, string>} By `KeyboardEvent.key` in lower case. */
const COMMAND_KEYS = {
  ...{ h: "hint", b: "shortest", " ": "autoSolve", u: "undo", r: "restart", backspace: "rescue" },
  ...{
    "ctrl+z": "undo",
    "ctrl+y": "redo",
    "ctrl+shift+z": "redo",
    "+": "zoomIn",
    "=": "zoomIn",
    "-": "zoomOut",
  },
  ...{ 0: "overview", enter: "next", escape: "back", f1: "menu", f10: "menu" },
};
const REPEATING_COMMANDS = ["undo", "redo", "zoomIn", "zoomOut"];

/**
 * @typedef {object} InputTarget
 * @property {LevelData} level
 * @property {(action: string) => boolean} hasAction
 * @property {(action: string, dashes?: boolean) => void} press
 * @property {(event: MouseEvent) => void} tap
 * @property {(event: MouseEvent | null) => void} hover
 */

export class Input {
  /** @type {InputTarget | null} */
  target = null;
  /** @type {Map<string | number, {action: string, time: number}>} By key code or pointer id, oldest first. */
  held = new Map();
  /** @type {{action: string, dashes: boolean, timer: number} | null} A press that may become a diagonal. */
  pending = null;

  /** @param {(command: string) => boolean} runCommand Returns whether the command applies now. */
  constructor(runCommand) {
    this.runCommand = runCommand;
    addEventListener("keydown", (event) => this.handleKey(event) && event.preventDefault());
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
    addEventListener("pointerup", (event) => this.held.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.held.delete(event.pointerId));
    for (const button of listElements("[data-action], [data-command]")) this.bindButton(button);
    this.bindBoard(getElement("#board"));
  }

  /** Return the held actions that repeat by now, the preferred one first. */
  listRepeatingActions() {
    const presses = [...this.held.values()].reverse();
    if (this.pending || presses.every(({ time }) => performance.now() - time < REPEAT_DELAY_MS))
      return [];
    const actions = presses.map(({ action }) => action);
    return [this.combineActions(actions[0], actions[1]), ...actions].filter(Boolean);
  }

  /** @type {(first: string, second?: string) => string} */
  combineActions(first, second = "") {
    return (
      [first + second, second + first].find((name) => second && this.target?.hasAction(name)) ?? ""
    );
  }

  /** @type {(source: string | number, action: string) => void} */
  hold(source, action) {
    this.held.delete(source);
    const time = performance.now() + (typeof source === "number" ? TOUCH_DELAY_MS : 0);
    if (action !== "WAIT") this.held.set(source, { action, time });
  }

  flushPending() {
    const { pending } = this;
    this.pending = null;
    clearTimeout(pending?.timer);
    if (pending) this.target?.press(pending.action, pending.dashes);
  }

  /**
   * Return whether the key was used.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    const hasControl = event.ctrlKey || event.metaKey;
    const key = `${hasControl ? `ctrl+${event.shiftKey ? "shift+" : ""}` : ""}${event.key.toLowerCase()}`;
    const activatesButton =
      [" ", "enter"].includes(key) && document.activeElement?.matches("button");
    if (event.altKey || activatesButton || getElement("#menu").hasAttribute("open")) return false;
    const names = (!hasControl && PHYSICAL_KEYS[event.code]?.split(" ")) || [];
    const action = names.find((name) => this.target?.hasAction(name));
    if (!action) {
      const command = names[1] ?? COMMAND_KEYS[key];
      if (!command || (event.repeat && !REPEATING_COMMANDS.includes(command)))
        return Boolean(command);
      this.flushPending();
      return this.runCommand(command);
    }
    if (event.repeat) return true;
    const isChord = [...this.held.values()].some((press) => press.action === this.pending?.action);
    const diagonal = isChord && this.combineActions(action, this.pending?.action);
    if (diagonal && this.pending) this.pending.action = diagonal;
    this.flushPending();
    this.hold(event.code, action);
    if (diagonal) return true;
    this.pending = {
      action,
      dashes: event.shiftKey,
      timer: setTimeout(() => this.flushPending(), CHORD_MS),
    };
    if (action.length > 1 || !this.target?.hasAction("NE")) this.flushPending();
    return true;
  }

  /** @param {HTMLElement} button */
  bindButton(button) {
    const { action, command = "" } = button.dataset;
    const activate = () => (action ? this.target?.press(action) : this.runCommand(command));
    const actsOnPress = Boolean(action) || REPEATING_COMMANDS.includes(command);
    let timer = 0;
    /** @param {number} delay */
    const repeatAfter = (delay) => {
      timer = setTimeout(() => activate() && repeatAfter(110), delay);
    };
    // A clicked button takes no focus, so that Space and Enter keep their meaning.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", (event) => (!actsOnPress || !event.detail) && activate());
    if (!actsOnPress) return;
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      clearTimeout(timer);
      activate();
      if (action) this.hold(event.pointerId, action);
      else repeatAfter(2 * REPEAT_DELAY_MS);
    });
    for (const type of ["pointerup", "pointerleave", "pointercancel"])
      button.addEventListener(type, () => clearTimeout(timer));
  }

  /** @param {HTMLElement} board */
  bindBoard(board) {
    /** @type {{x: number, y: number, action: string} | null} */
    let drag = null;
    board.addEventListener("pointerdown", (event) => {
      drag =
        event.isPrimary && !event.button
          ? { x: event.clientX, y: event.clientY, action: "" }
          : null;
      board.setPointerCapture(event.pointerId);
    });
    board.addEventListener("pointermove", (event) => {
      if (!drag || !event.buttons)
        return this.target?.hover(event.pointerType === "mouse" ? event : null);
      const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
      // Turning takes a longer stroke than starting, so that a curved swipe is one move.
      if (Math.hypot(across, down) < SWIPE_PIXELS * (drag.action ? 2 : 1)) return;
      const action = this.findNearestDirection([down, across]);
      if (action !== drag.action) {
        // In a puzzle, a slow swipe must not make a second move.
        if (!this.target?.level.isPuzzle) this.hold(event.pointerId, action);
        this.target?.press(action);
      }
      drag = { x: event.clientX, y: event.clientY, action };
    });
    board.addEventListener("pointerup", (event) => {
      if (drag && !drag.action) this.target?.tap(event);
      drag = null;
    });
    board.addEventListener("pointerleave", () => this.target?.hover(null));
  }

  /** @param {Point} offset */
  findNearestDirection(offset) {
    const stride = this.target?.hasAction("NE") ? 1 : 2;
    return COMPASS[(Math.round(Math.atan2(...offset) / (Math.PI / 4) / stride) * stride + 8) % 8];
  }
}
