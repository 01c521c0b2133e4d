// The data that game/formats/web/ writes into a page. This file has no code, and is not embedded.

/** @typedef {[number, number]} Point A row and a column, or an offset in both. */
/** @typedef {Record<string, string>} Palette */

/**
 * @typedef {object} Index
 * @property {string} title
 * @property {string} author
 * @property {LevelSummary[]} levels
 * @property {{title: string, description: string, island: string, isTranslated: boolean}[]} sections
 * @property {Record<string, Language>} languages
 * @property {Record<string, {interface: Palette, palettes: Record<string, Palette>}>} themes
 * @property {Record<string, string[]>} figures The frames of each named drawing.
 * @property {Record<string, string>} tileColours The colour name of each tile symbol.
 * @property {Record<string, string>} pieces The drawing of each tile symbol in a thumbnail.
 */

/**
 * @typedef {object} Language
 * @property {string} name
 * @property {Record<string, string>} messages By key.
 * @property {Record<string, string>} phrases By their English wording.
 */

/**
 * @typedef {object} LevelSummary
 * @property {string} key Identifies the level's stored progress.
 * @property {string} title
 * @property {string} author
 * @property {string} tip
 * @property {string} world
 * @property {number} section
 * @property {boolean} optional
 * @property {string[]} thumbnail Rows of tile symbols; none in fog.
 */

/**
 * @typedef {object} LevelData
 * @property {GraphData} graph
 * @property {BoardData} board
 * @property {{drawing: string, text: string}[]} legend
 * @property {Point[]} exits
 * @property {Point[]} gems
 * @property {number} fog The radius of sight, or 0.
 * @property {boolean} taut
 * @property {number} pen The pen size that opens the exits, or 0.
 * @property {boolean} isPuzzle
 */

/**
 * @typedef {object} GraphData
 * @property {{name: string, offset: Point}[]} actions
 * @property {Point} hero
 * @property {Point | null} minotaur
 * @property {number[]} exits The winning nodes.
 * @property {MoveType[]} moveTypes
 * @property {number[]} edges An index into `moveTypes`, for each node and action.
 * @property {(number | null)[]} targets See `_encode_targets` in graph.py.
 * @property {Scene[]} scenes
 * @property {number[]} nodeScenes
 * @property {HintData | null} hints
 */

/**
 * @typedef {object} HintData
 * @property {Goal[]} goals
 * @property {number[]} nodeGoals An index into `goals` for each node, or -1.
 * @property {number[]} nodeActions For each node, the action of the path that its goal describes.
 */

/** @typedef {{text: string, tiles: Point[], heading: Point | null}} Goal */

/**
 * @typedef {object} MoveType
 * @property {"moved" | "caught" | "thread" | "blocked"} outcome The last two are bumps.
 * @property {number} distance In tiles, up to any jump.
 * @property {Point | null} landing The hero's position after a jump.
 * @property {Point[]} reply The offset of each step that the minotaur takes.
 * @property {number} cost The multiplier of the move's length.
 * @property {boolean} collects Whether it removes the item from the tile on which it ends.
 * @property {boolean} cuts Whether it removes the thread.
 * @property {number | null} midwayScene The scene before the minotaur's reply, if it differs.
 */

/**
 * @typedef {object} Scene
 * @property {string} switched The symbols of the items that are at the end of their transition.
 * @property {Point[]} pressed The positions of further such items.
 * @property {Point[]} crates
 * @property {Point[]} pen The tiles that the minotaur could walk to, unless there are very many.
 * @property {number} penSize
 * @property {boolean} penned
 */

/**
 * @typedef {object} BoardData
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} ground An index into `groundTypes`, for each tile in row-major order.
 * @property {{symbol: string, drawing: string}[]} groundTypes
 * @property {string} backdrop The scenery at the left edge of the window.
 * @property {string[][]} pen A tile of the open and of the closed pen, by a bit for each fenced side.
 * @property {Record<string, Item>} items By tile symbol.
 */

/**
 * @typedef {object} Item
 * @property {string[]} transition The frames from its initial state to its switched state.
 * @property {string[]} loop The frames of its idle animation, shown after any transition.
 * @property {string[]} [lamps] What is drawn over it, by the number of pressed plates.
 * @property {string} [glow] The name of the figure behind its loop.
 */

/**
 * @typedef {object} Step The state of a run after a move. Steps are immutable.
 * @property {Step | null} previous
 * @property {number} count The number of moves so far.
 * @property {number} action The index of the last move's action, or -1.
 * @property {MoveType | null} move
 * @property {number} node The node in the graph, or -1 after a catch.
 * @property {Point} stop Where the hero stopped, before any jump.
 * @property {Point} hero
 * @property {Point | null} minotaur
 * @property {Scene} midwayScene
 * @property {Scene} scene
 * @property {Set<string>} collected The positions of the removed items.
 * @property {Thread} thread
 */

/**
 * @typedef {object} Thread A vertex of the thread, linked to the one before it.
 * @property {Thread | null} previous
 * @property {Point} stop
 * @property {Point} hero
 * @property {number} count The number of moves when the vertex was added.
 */

/**
 * @typedef {object} Frame What the board shows at one instant.
 * @property {Point} hero
 * @property {Point} facing
 * @property {number} impact The hero's deformation in a bump, from 0 to 1.
 * @property {string} mood
 * @property {Point | null} minotaur
 * @property {string} pose The minotaur's.
 * @property {Point} heading The minotaur's.
 * @property {number} [tying] The progress of tying him up, from 0 to 1.
 * @property {Scene} scene
 * @property {Point[]} crates
 * @property {Set<string>} collected
 * @property {Thread} thread
 */

/**
 * @typedef {object} Overlay The help that the board shows.
 * @property {Step[]} path
 * @property {"bfs" | "hint"} pathStyle
 * @property {Goal | null} goal
 * @property {Step | null} preview
 */

/** @typedef {{stars: number, actions: string, helped: boolean}} LevelRecord `stars` is a bit mask. */
