// One level being played: the run, its help, and its result.

import { Animator } from "./animation.js";
import { loadRecord, matchesMedia, saveValue } from "./data.js";
import { Graph, getOffset, isPlainStep, isSamePoint, listHistory, listLineTiles } from "./run.js";

const MAX_PLAN_SECONDS = 10;
const MAX_TAP_MOVES = 12; // a longer walk to a tapped tile would solve the maze for the player
const MOVES_BEFORE_LOSS_NOTICE = 12; // in a puzzle, where an immediate notice would be a spoiler

export class Play {
  animator = new Animator();
  /** @type {Step[]} The steps that redo returns to, the next one last. */
  undone = [];
  /** @type {{step: Step, helped: boolean} | null} The run before a restart. */
  abandoned = null;
  /** @type {Step[]} The steps that are being walked automatically, the next one last. */
  plan = [];
  planSeconds = Infinity;
  /** @type {Step[] | null} The shortest path from `step`, once it is needed. */
  path = null;
  /** The number of moves of `path` that the hint shows. */
  hintLength = 0;
  hintCount = 0;
  /** @type {Goal | null} The goal that the first hint named, until it is met or replaced. */
  goal = null;
  showsPath = false;
  isSolving = false;
  isPreviewing = false;
  isLossKnown = false;
  isSpoilerConfirmed = false;
  /** @type {Step | null} */
  preview = null;
  /** The key of a message that is shown until the next move. */
  notice = "";

  /**
   * Resume the level's stored run, if any.
   * @param {LevelSummary} summary
   * @param {import("./board.js").Board} board
   * @param {import("./input.js").Input} input
   * @param {() => void} onChange
   */
  constructor(summary, board, input, onChange) {
    this.summary = summary;
    this.board = board;
    this.input = input;
    this.onChange = onChange;
    this.level = board.level;
    this.graph = new Graph(this.level);
    this.par = this.graph.distances[0];
    const { actions, helped } = loadRecord(summary);
    this.step =
      this.graph.listSteps(this.graph.start, [...actions].map(Number)).at(-1) ?? this.graph.start;
    this.helped = helped && this.step.count > 0;
    this.revealRun();
  }

  get hasWon() {
    return this.graph.distances[this.step.node] === 0;
  }

  get isLost() {
    const { distances } = this.graph;
    if (distances[this.step.node] >= 0) return false;
    const isStuck = !this.graph.listOnwardSteps(this.step).length && this.level.taut;
    const lostMoveCount = this.step.count - this.findLastWinnableStep().count;
    return (
      !this.level.isPuzzle ||
      this.isLossKnown ||
      isStuck ||
      lostMoveCount > MOVES_BEFORE_LOSS_NOTICE
    );
  }

  get gemCount() {
    return this.level.gems.filter((gem) => this.step.collected.has(`${gem}`)).length;
  }

  /** The stars of the finished run, as bits: finish, all gems, par. */
  get stars() {
    if (!this.hasWon || this.isSolving) return 0;
    return (
      1 +
      (this.gemCount === this.level.gems.length ? 2 : 0) +
      (this.step.count === this.par && !this.helped ? 4 : 0)
    );
  }

  /** @returns {Overlay} */
  get overlay() {
    const path = this.showsPath
      ? this.getPath()
      : this.hintLength
        ? this.getPath().slice(0, this.hintLength)
        : [];
    return {
      path,
      pathStyle: this.showsPath ? "bfs" : "hint",
      goal: this.goal,
      preview: this.preview,
    };
  }

  getPath() {
    this.path ??= this.graph.findShortestPath(this.step);
    return this.path;
  }

  findLastWinnableStep() {
    let { step } = this;
    while (step.previous && this.graph.distances[step.node] < 0) step = step.previous;
    return step;
  }

  save() {
    const actions = this.hasWon ? [] : listHistory(this.step).map((step) => step.action);
    const stars = loadRecord(this.summary).stars | this.stars;
    saveValue(this.summary.key, { stars, actions: actions.join(""), helped: this.helped });
  }

  /** @param {Step} step */
  revealMove({ previous, stop, hero }) {
    if (this.level.fog)
      for (const tile of [...listLineTiles(previous?.hero ?? stop, stop), hero])
        this.board.reveal(tile);
  }

  revealRun() {
    this.board.seen.fill(0);
    if (this.level.fog)
      for (const step of [this.graph.start, ...listHistory(this.step)]) this.revealMove(step);
  }

  /** @param {Step} step */
  setStep(step) {
    const followsPath = step.previous === this.step && step.action === this.path?.[0]?.action;
    this.path = followsPath && this.path ? this.path.slice(1) : null;
    this.hintLength = followsPath ? Math.max(this.hintLength - 1, 0) : 0;
    if (!this.hintLength) this.hintCount = 0;
    // A goal stays after a losing move, as its absence would reveal the loss.
    if (this.graph.distances[step.node] >= 0 && this.graph.getGoal(step.node) !== this.goal)
      this.goal = null;
    this.step = step;
    this.isLossKnown &&= this.graph.distances[step.node] < 0;
    this.isLossKnown ||= this.showsPath && this.graph.distances[step.node] < 0;
    this.preview = null;
    this.notice = "";
    if (this.hasWon) this.save();
  }

  /** @type {(next: Step, maxSeconds?: number) => void} */
  makeMove(next, maxSeconds) {
    this.animator.addMove(next, () => this.showArrival(next), maxSeconds);
    if (next.node < 0) {
      this.notice = "caught";
      this.preview = null;
      this.input.held.clear();
      return;
    }
    this.undone = this.undone.at(-1)?.action === next.action ? this.undone.slice(0, -1) : [];
    this.abandoned = null;
    this.setStep(next);
  }

  /** @param {Step} step */
  showArrival(step) {
    const { previous, move, hero, stop, scene } = step;
    const { board } = this;
    if (step.node >= 0) this.revealMove(step);
    if (!previous || matchesMedia("prefers-reduced-motion: reduce")) return;
    if (step.collected !== previous.collected)
      board.emitParticles(hero, [board.index.tileColours[board.getSymbol(...hero)]], 14);
    if (move?.landing) for (const end of [stop, hero]) board.emitParticles(end, ["mark"], 10);
    if (move?.cuts)
      for (let vertex = previous.thread; vertex.previous; vertex = vertex.previous)
        board.emitParticles(vertex.hero, ["thread"], 6);
    if (scene.penned && !previous.scene.penned && step.minotaur)
      board.emitParticles(step.minotaur, ["thread", "exit"], 30);
    if (this.graph.distances[step.node] === 0)
      board.emitParticles(hero, ["exit", "gold", "gem", "bfs"], 60);
  }

  stopPlan() {
    this.plan = [];
    this.isSolving &&= this.hasWon;
  }

  /** @param {Step[]} steps */
  startPlan(steps) {
    this.plan = [...steps].reverse();
    this.planSeconds = MAX_PLAN_SECONDS / steps.length;
  }

  /** Start the next automatic move, if any: of a plan, or of a held direction. */
  refill() {
    const planned = this.plan.pop();
    const [repeated] = this.isPreviewing
      ? []
      : this.input
          .listRepeatingActions()
          .flatMap((name) => this.graph.listSteps(this.step, [this.graph.findAction(name)]));
    const next = planned ?? repeated;
    if (next) this.makeMove(next, planned && this.planSeconds);
    return Boolean(next);
  }

  /** @param {string} name */
  hasAction(name) {
    return this.graph.findAction(name) >= 0;
  }

  /** @type {(name: string, dashes?: boolean) => void} */
  press(name, dashes = false) {
    if (this.hasWon || this.animator.isShowingCatch) return;
    const { graph, step } = this;
    const action = graph.findAction(name);
    const { offset } = graph.data.actions[action];
    const next = graph.advance(step, action);
    this.stopPlan();
    if (this.isPreviewing) {
      this.preview = next;
    } else if (next) {
      this.makeMove(next);
      if (dashes && next.node >= 0) this.startPlan(this.listCorridorSteps(next));
    } else if (
      graph.getMove(step.node, action).outcome === "thread" &&
      this.isAlongThread(offset)
    ) {
      this.rewind(step.thread.count - 1);
    } else {
      this.animator.addBump(step, offset);
    }
    this.onChange();
  }

  /**
   * Return whether `offset` points from the hero into the thread's last segment.
   * @param {Point} offset
   */
  isAlongThread(offset) {
    const { thread, hero } = this.step;
    const tiles = thread.previous ? listLineTiles(thread.previous.hero, thread.stop) : [];
    return tiles.some((tile) => isSamePoint(getOffset(hero, tile), offset));
  }

  /**
   * Return the steps from `start` to the next junction, item or special move.
   * @param {Step} start
   */
  listCorridorSteps(start) {
    const steps = [];
    for (
      let step = start;
      step.collected === step.previous?.collected && steps.length < this.graph.distances.length;
    ) {
      const onward = this.graph.listOnwardSteps(step);
      if (onward.length !== 1 || !isPlainStep(onward[0]) || isSamePoint(onward[0].hero, start.hero))
        break;
      step = onward[0];
      steps.push(step);
    }
    return steps;
  }

  /** @param {MouseEvent} event */
  tap(event) {
    if (this.hasWon || this.animator.isShowingCatch) return;
    const tile = this.board.getTileAt(event);
    const offset = getOffset(this.step.hero, tile);
    if (isSamePoint(offset, [0, 0])) return this.hasAction("WAIT") ? this.press("WAIT") : undefined;
    for (
      let vertex = this.step.thread;
      this.level.taut && vertex.previous;
      vertex = vertex.previous
    ) {
      if (!isSamePoint(vertex.previous.hero, tile) || this.isPreviewing) continue;
      this.rewind(vertex.count - 1);
      return this.onChange();
    }
    const walk = this.level.isPuzzle ? [] : this.graph.findWalk(this.step, tile, MAX_TAP_MOVES);
    if (!walk.length || !walk.every((step) => this.board.hasSeen(step.stop))) {
      return this.press(this.input.findNearestDirection(offset));
    }
    this.stopPlan();
    this.startPlan(walk);
    this.onChange();
  }

  /** @param {MouseEvent | null} event */
  hover(event) {
    if (!this.step.minotaur || this.isPreviewing) return;
    const offset = event && getOffset(this.step.hero, this.board.getTileAt(event));
    const action = this.graph.data.actions.findIndex(
      (other) => offset && isSamePoint(other.offset, offset),
    );
    this.preview = action < 0 ? null : this.graph.advance(this.step, action);
    this.onChange();
  }

  /** @param {number} count The number of moves to keep. */
  rewind(count) {
    this.stopPlan();
    this.isSolving = false;
    if (this.animator.isShowingCatch || this.step.count - count > 1) this.animator.finish();
    if (this.step.count - count === 1) this.animator.addUndo(this.step);
    let { step } = this;
    for (; step.previous && step.count > count; step = step.previous) this.undone.push(step);
    this.setStep(step);
  }

  /** Mark the run as helped, and return whether it can still be won. */
  requestHelp() {
    this.helped = true;
    this.isLossKnown = this.graph.distances[this.step.node] < 0;
    return !this.isLossKnown;
  }

  /** @type {Record<string, () => void>} */
  commands = {
    undo: () => {
      if (this.animator.isShowingCatch) return this.animator.finish();
      if (this.step.count) return this.rewind(this.step.count - 1);
      if (!this.abandoned) return;
      this.helped ||= this.abandoned.helped;
      this.setStep(this.abandoned.step);
      this.abandoned = null;
      this.revealRun();
    },
    redo: () => {
      this.stopPlan();
      const [next] = this.graph.listSteps(this.step, [this.undone.at(-1)?.action ?? -1]);
      if (next) this.makeMove(next);
    },
    rescue: () => this.isLost && this.rewind(this.findLastWinnableStep().count),
    restart: () => {
      const abandoned = this.hasWon
        ? null
        : this.step.count
          ? { step: this.step, helped: this.helped }
          : this.abandoned;
      this.showsPath &&= !this.hasWon;
      this.animator.finish();
      Object.assign(this, {
        abandoned,
        plan: [],
        undone: [],
        goal: null,
        isSolving: false,
        helped: this.showsPath,
      });
      this.setStep(this.graph.start);
      this.revealRun();
    },
    hint: () => {
      if (!this.requestHelp()) return;
      const isFirst = !this.goal && !this.hintLength;
      this.goal = this.graph.getGoal(this.step.node);
      if (isFirst && this.goal) return;
      const path = this.getPath();
      const junction = path.findIndex(
        (step, index) => index >= this.hintLength && this.graph.listOnwardSteps(step).length > 1,
      );
      this.hintLength = [1, junction + 1][this.hintCount++] || path.length;
    },
    shortest: () => {
      this.showsPath = !this.showsPath && this.requestHelp();
    },
    autoSolve: () => {
      if (this.isSolving) return this.stopPlan();
      if (
        this.level.isPuzzle &&
        !loadRecord(this.summary).stars &&
        !this.isSpoilerConfirmed &&
        this.par >= 0
      ) {
        this.isSpoilerConfirmed = true;
        this.notice = "confirmSolve";
      } else if (this.requestHelp()) {
        this.startPlan(this.getPath());
        this.isSolving = true;
        this.path = null; // so that each move of a long plan does not copy it
      }
    },
    lookAhead: () => {
      this.isPreviewing = !this.isPreviewing && this.step.minotaur !== null;
      this.preview = null;
    },
    overview: () => this.board.toggleOverview(),
    zoomIn: () => this.board.zoomBy(1.25),
    zoomOut: () => this.board.zoomBy(0.8),
  };
}
