// A queue of animations that trails the run, so that input never waits for the board.

import { addOffset, getOffset, isSamePoint } from "./run.js";

const STEP_SECONDS = 0.115;
const UNDO_SECONDS = 0.09;
const REPLY_SECONDS = 0.16;
const CATCH_SECONDS = 0.7;
const TYING_SECONDS = 0.5;
const BUMP_SECONDS = 0.2;
const STRAIN_SECONDS = 0.9;
const FACING_SECONDS = 1.5;

/**
 * @typedef {object} Clip
 * @property {number} seconds
 * @property {(progress: number) => Frame} getFrame
 * @property {() => void} [onEnd]
 * @property {boolean} [isStill] Whether it is also shown with reduced motion.
 */

/** @type {(from: Point, to: Point, fraction: number) => Point} */
function interpolate(from, to, fraction) {
  return addOffset(from, getOffset(from, to), fraction);
}

/** @type {(step: Step) => Frame} */
function createStillFrame({ hero, minotaur, scene, collected, thread }) {
  const [down, across] = getOffset(minotaur ?? hero, hero).map(Math.sign);
  /** @type {Point} */
  const heading = across ? [0, across] : [down || 1, 0];
  const pose = scene.penned ? "tied" : "stand";
  return {
    hero,
    facing: [0, 0],
    impact: 0,
    mood: "",
    minotaur,
    pose,
    heading,
    scene,
    crates: scene.crates,
    collected,
    thread,
  };
}

/**
 * Return the frame at `fraction` of the hero's move from `before` to `after`.
 * @type {(before: Step, after: Step, fraction: number) => Frame}
 */
function createMoveFrame(before, after, fraction) {
  const [oldCrates, newCrates] = [before.scene.crates, after.midwayScene.crates];
  const pushed = newCrates.find((crate) => !oldCrates.some((other) => isSamePoint(crate, other)));
  const [down, across] = getOffset(before.hero, after.stop).map(Math.sign);
  const hasArrived = fraction > 0.6;
  return {
    ...createStillFrame(before),
    hero: interpolate(before.hero, after.stop, fraction),
    facing: [down, across],
    mood: after.move?.distance ? "" : "waiting",
    scene: hasArrived ? after.midwayScene : before.scene,
    crates: newCrates.map((crate) =>
      crate === pushed ? interpolate(after.stop, crate, fraction) : crate,
    ),
    collected: (hasArrived ? after : before).collected,
    thread: after.thread === before.thread.previous ? after.thread : before.thread,
  };
}

export class Animator {
  /** @type {Clip[]} */
  clips = [];
  elapsed = 0;
  idleSeconds = Infinity;
  /** @type {Point} */
  facing = [0, 0];
  isStraining = false;

  /**
   * Queue the move that led to `after`, in at most `maxSeconds`, and call `onArrival` when the hero stops.
   * @type {(after: Step, onArrival: () => void, maxSeconds?: number) => void}
   */
  addMove(after, onArrival, maxSeconds = Infinity) {
    const { previous: before, move } = after;
    if (!before || !move) return;
    const seconds = STEP_SECONDS * Math.max(move.distance, 1) ** 0.6 * (move.cost > 1 ? 3 : 1);
    /** @type {Clip[]} */
    const clips = [
      {
        seconds,
        getFrame: (progress) => createMoveFrame(before, after, progress),
        onEnd: onArrival,
      },
    ];
    const midway = {
      ...createStillFrame(after),
      scene: after.midwayScene,
      crates: after.midwayScene.crates,
    };
    let start = before.minotaur ?? before.hero;
    for (const heading of move.reply) {
      const from = start;
      /** @type {Clip["getFrame"]} */
      const getFrame = (progress) => ({
        ...midway,
        pose: "walk",
        heading,
        minotaur: addOffset(from, heading, Math.min(progress / 0.7, 1)),
      });
      clips.push({ seconds: REPLY_SECONDS, getFrame });
      start = addOffset(start, heading);
    }
    if (after.node >= 0 && after.scene.penned && !before.scene.penned) {
      clips.push({
        seconds: TYING_SECONDS,
        getFrame: (tying) => ({ ...createStillFrame(after), mood: "happy", tying }),
      });
    }
    for (const clip of clips) clip.seconds = Math.min(clip.seconds, maxSeconds / clips.length);
    this.clips.push(...clips);
    if (after.node < 0) {
      this.clips.push({
        seconds: CATCH_SECONDS,
        isStill: true,
        getFrame: () => ({ ...midway, pose: "catch", mood: "scared" }),
      });
      this.addUndo(after, 2.5 * UNDO_SECONDS);
    }
    this.facing = createMoveFrame(before, after, 0).facing;
    this.isStraining = after.node >= 0 && move.reply.length < 2;
  }

  /** @type {(after: Step, seconds?: number) => void} */
  addUndo(after, seconds = UNDO_SECONDS) {
    const before = after.previous ?? after;
    /** @type {Clip["getFrame"]} */
    const getFrame = (progress) => ({
      ...createMoveFrame(before, after, 1 - progress),
      minotaur:
        after.minotaur && before.minotaur && interpolate(after.minotaur, before.minotaur, progress),
    });
    this.clips.push({ seconds, getFrame });
    this.isStraining = false;
  }

  /** @type {(step: Step, facing: Point) => void} */
  addBump(step, facing) {
    if (this.clips.length) return;
    /** @type {Clip["getFrame"]} */
    const getFrame = (progress) => ({
      ...createStillFrame(step),
      facing,
      impact: Math.sin(Math.PI * progress),
    });
    this.clips.push({ seconds: BUMP_SECONDS, getFrame });
    this.facing = facing;
    this.isStraining = false;
  }

  get isShowingCatch() {
    return this.clips.some((clip) => clip.isStill);
  }

  /**
   * Advance by `seconds`, faster if many clips are queued. Call `refill` whenever the queue is empty.
   * @type {(seconds: number, reducedMotion: boolean, refill?: () => void) => void}
   */
  advance(seconds, reducedMotion, refill) {
    if (!this.clips.length) refill?.();
    this.idleSeconds = this.clips.length ? 0 : this.idleSeconds + seconds;
    this.elapsed +=
      seconds * (1 + Math.max(this.clips.length - (this.isShowingCatch ? 5 : 3), 0) / 2);
    for (let clip = this.clips[0]; clip; clip = this.clips[0]) {
      // With reduced motion, a clip still paces held keys and auto-solve, but is not drawn.
      const duration =
        reducedMotion && !clip.isStill ? Math.min(clip.seconds, STEP_SECONDS) : clip.seconds;
      if (this.elapsed < duration) return;
      this.elapsed -= duration;
      this.clips.shift()?.onEnd?.();
      if (!this.clips.length) refill?.();
    }
    this.elapsed = 0;
  }

  finish() {
    for (const clip of this.clips.splice(0)) clip.onEnd?.();
    this.elapsed = 0;
    this.isStraining = false;
  }

  /**
   * Return the frame to draw, given that the run is at `step`.
   * @type {(step: Step, reducedMotion: boolean) => Frame}
   */
  getFrame(step, reducedMotion) {
    const clip = reducedMotion ? this.clips.find(({ isStill }) => isStill) : this.clips[0];
    if (clip) return clip.getFrame(Math.min(this.elapsed / clip.seconds, 1));
    const frame = createStillFrame(step);
    if (this.idleSeconds < FACING_SECONDS) frame.facing = this.facing;
    if (this.isStraining && this.idleSeconds < STRAIN_SECONDS && !step.scene.penned)
      frame.pose = "strain";
    return frame;
  }
}
