// Walks a level's state graph. The result of every move is looked up, never computed from tiles.

const TURN_COST = 1e-6; // only breaks ties between paths of equal length

/** @type {(point: Point, offset: Point, factor?: number) => Point} */
export function addOffset([row, col], [down, across], factor = 1) {
  return [row + down * factor, col + across * factor];
}

/** @type {(from: Point, to: Point) => Point} */
export function getOffset(from, to) {
  return addOffset(to, from, -1);
}

/** @type {(first: Point, second: Point) => boolean} */
export function isSamePoint(first, second) {
  return first[0] === second[0] && first[1] === second[1];
}

/**
 * Return the tiles of the straight line from `from` to `to`, both included.
 * @type {(from: Point, to: Point) => Point[]}
 */
export function listLineTiles(from, to) {
  const [down, across] = getOffset(from, to);
  const length = Math.max(Math.abs(down), Math.abs(across)) + 1;
  return Array.from({ length }, (_, index) =>
    addOffset(from, [Math.sign(down), Math.sign(across)], index),
  );
}

export class Graph {
  /** @param {LevelData} level */
  constructor({ graph: data, taut }) {
    this.data = data;
    this.taut = taut;
    this.actionIndices = data.actions.map((_, index) => index);
    this.targets = this.decodeTargets();
    this.distances = this.computeDistances();
    const { hero, minotaur } = data;
    const scene = data.scenes[data.nodeScenes[0]];
    /** @type {Step} */
    this.start = {
      ...{ previous: null, count: 0, action: -1, move: null, node: 0, stop: hero, hero, minotaur },
      ...{ midwayScene: scene, scene, collected: new Set() },
      thread: { previous: null, stop: hero, hero, count: 0 },
    };
  }

  /** Return the target node of each edge, or -1. */
  decodeTargets() {
    const { edges, moveTypes, targets, actions } = this.data;
    const decoded = new Int32Array(edges.length).fill(-1);
    const parents = [0];
    for (let edge = 0, cursor = 0; edge < edges.length; edge++) {
      if (moveTypes[edges[edge]].outcome !== "moved") continue;
      const source = Math.floor(edge / actions.length);
      const code = targets[cursor++];
      decoded[edge] = code === null ? parents.push(source) - 1 : parents[source] + code;
    }
    return decoded;
  }

  /** Return the fewest moves from each node to an exit, or -1, by BFS over the reversed edges. */
  computeDistances() {
    const { targets, data } = this;
    const distances = new Int32Array(data.nodeScenes.length).fill(-1);
    const firstEdges = distances.slice();
    const nextEdges = new Int32Array(targets.length);
    for (let edge = 0; edge < targets.length; edge++) {
      if (targets[edge] < 0) continue;
      nextEdges[edge] = firstEdges[targets[edge]];
      firstEdges[targets[edge]] = edge;
    }
    const queue = [...data.exits];
    for (const node of queue) distances[node] = 0;
    for (const node of queue) {
      for (let edge = firstEdges[node]; edge >= 0; edge = nextEdges[edge]) {
        const source = Math.floor(edge / data.actions.length);
        if (distances[source] >= 0) continue;
        distances[source] = distances[node] + 1;
        queue.push(source);
      }
    }
    return distances;
  }

  /** @type {(node: number, action: number) => MoveType} */
  getMove(node, action) {
    return this.data.moveTypes[this.data.edges[node * this.data.actions.length + action]];
  }

  /** @type {(node: number, action: number) => number} */
  getTarget(node, action) {
    return this.targets[node * this.data.actions.length + action];
  }

  /** @param {number} node */
  getGoal(node) {
    const { hints } = this.data;
    return hints?.goals[hints.nodeGoals[node]] ?? null;
  }

  /**
   * Return the index of the action called `name`, or -1 if the level has none.
   * @param {string} name
   */
  findAction(name) {
    return this.data.actions.findIndex((action) => action.name === name);
  }

  /**
   * Return the step that `action` leads to from `previous`, or null for a bump.
   * @type {(previous: Step, action: number) => Step | null}
   */
  advance(previous, action) {
    const move = this.getMove(previous.node, action);
    if (move.outcome !== "moved" && move.outcome !== "caught") return null;
    const { scenes, nodeScenes, actions } = this.data;
    const node = this.getTarget(previous.node, action);
    const stop = addOffset(previous.hero, actions[action].offset, move.distance);
    const hero = move.landing ?? stop;
    const minotaur =
      previous.minotaur && move.reply.reduce((at, step) => addOffset(at, step), previous.minotaur);
    const scene = node < 0 ? previous.scene : scenes[nodeScenes[node]];
    const midwayScene = move.midwayScene === null ? scene : scenes[move.midwayScene];
    const isNewItem = move.collects && !previous.collected.has(`${hero}`);
    const collected = isNewItem ? new Set(previous.collected).add(`${hero}`) : previous.collected;
    const count = previous.count + 1;
    let { thread } = previous;
    if (!this.taut && thread.previous && isSamePoint(thread.previous.hero, hero) && !move.landing) {
      thread = thread.previous;
    } else if (move.distance) {
      thread = { previous: move.cuts ? null : thread, stop, hero, count };
    }
    return {
      previous,
      count,
      action,
      move,
      node,
      stop,
      hero,
      minotaur,
      midwayScene,
      scene,
      collected,
      thread,
    };
  }

  /**
   * Return the steps of `actions` after `step`, up to the first that cannot be made.
   * @type {(step: Step, actions: number[]) => Step[]}
   */
  listSteps(step, actions) {
    const steps = [];
    for (const action of actions) {
      const last = /** @type {Step} */ (steps.at(-1) ?? step);
      const next = action in this.data.actions ? this.advance(last, action) : null;
      if (!next || next.node < 0) break;
      steps.push(next);
    }
    return steps;
  }

  /**
   * Return the winning path from `step` with the fewest moves, then least length, then fewest turns.
   * @param {Step} step
   */
  findShortestPath(step) {
    /** @typedef {{node: number, action: number, cost: number, parent: Route | null}} Route */
    /** @type {Route[]} */
    let layer = [{ node: step.node, action: -1, cost: 0, parent: null }];
    for (let distance = this.distances[step.node] - 1; distance >= 0; distance--) {
      /** @type {Map<number, Route>} */
      const routes = new Map();
      for (const parent of layer) {
        const { hints } = this.data;
        for (const action of hints ? [hints.nodeActions[parent.node]] : this.actionIndices) {
          const node = this.getTarget(parent.node, action);
          if (node < 0 || this.distances[node] !== distance) continue;
          const length =
            (Math.hypot(...this.data.actions[action].offset) || 1) *
            this.getMove(parent.node, action).cost;
          const cost = parent.cost + length + (action === parent.action ? 0 : TURN_COST);
          const key = node * this.actionIndices.length + action;
          if (cost < (routes.get(key)?.cost ?? Infinity))
            routes.set(key, { node, action, cost, parent });
        }
      }
      layer = [...routes.values()];
    }
    const actions = [];
    let route = layer.reduce((best, other) => (other.cost < best.cost ? other : best));
    for (; route.parent; route = route.parent) actions.push(route.action);
    return this.listSteps(step, actions.reverse());
  }

  /**
   * Return the steps that can follow `step` without a catch or a return to the previous node.
   * @param {Step} step
   */
  listOnwardSteps(step) {
    const steps = this.actionIndices.flatMap((action) => this.listSteps(step, [action]));
    return steps.filter((next) => next.node !== step.node && next.node !== step.previous?.node);
  }

  /**
   * Return the shortest walk of at most `maxMoves` from `step` to `tile` that has no side effect
   * before its last move, or an empty array.
   * @type {(step: Step, tile: Point, maxMoves: number) => Step[]}
   */
  findWalk(step, tile, maxMoves) {
    const queue = [step];
    const visited = new Set([step.node]);
    for (const current of queue) {
      for (const next of this.actionIndices.flatMap((action) =>
        this.listSteps(current, [action]),
      )) {
        if (isSamePoint(next.stop, tile)) return listHistory(next).slice(step.count);
        if (!visited.has(next.node) && isPlainStep(next) && next.count < step.count + maxMoves)
          queue.push(next);
        visited.add(next.node);
      }
    }
    return [];
  }
}

/** @param {Step} step */
export function isPlainStep({ move, scene, previous }) {
  return move?.distance === 1 && !move.landing && scene === previous?.scene;
}

/**
 * Return the steps of the run that ends at `last`, without its start.
 * @param {Step} last
 */
export function listHistory(last) {
  const steps = [];
  for (let step = last; step.previous; step = step.previous) steps.push(step);
  return steps.reverse();
}
