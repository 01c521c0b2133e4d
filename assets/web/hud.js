// The text and controls around the board, the result dialog, and the menu.

import { cloneTemplate, getElement, listElements, loadRecord, setText, showStars } from "./data.js";
import { toImageUrl } from "./sprites.js";

/** @typedef {import("./data.js").Settings} Settings */
/** @typedef {import("./play.js").Play} Play */

/**
 * Return the status line of `play`, and its tone.
 * @type {(play: Play, settings: Settings) => [string, string]}
 */
function describeStatus(play, settings) {
  const { summary, level } = play;
  if (play.par < 0) return [settings.format("unsolvable"), "bad"];
  if (play.notice) return [settings.format(play.notice), "bad"];
  if (play.isLost) return [settings.format("lost"), "bad"];
  if (play.isPreviewing) return [settings.format("previewing"), "text"];
  const fields = {
    engine: settings.format("shortest"),
    steps: play.graph.distances[play.step.node],
  };
  if (play.showsPath) return [settings.format("pathLength", fields), "bfs"];
  if (play.goal) return [settings.translate(play.goal.text), "text"];
  if (play.hintLength && play.hintLength < fields.steps)
    return [settings.format("hintMore"), "text"];
  if (play.helped) return [settings.format("helped"), "muted"];
  if (summary.tip) return [settings.translate(summary.tip, summary.section), "accent"];
  if (level.pen) return [settings.format("penRule", { count: level.pen }), "muted"];
  return [settings.format(level.taut ? "tautRule" : "controls"), "muted"];
}

/**
 * Update what changes only with the level, the settings or the stored stars.
 * @type {(play: Play, settings: Settings) => void}
 */
export function showHeader({ summary, level, graph }, settings) {
  const { levels, sections } = settings.index;
  const parts = [
    sections.length > 1 && settings.translate(sections[summary.section].title, summary.section),
    levels.length > 1 && settings.format("level", { number: settings.getNumber(summary) }),
    summary.author &&
      !sections[summary.section].isTranslated &&
      settings.format("author", { author: summary.author }),
    level.taut && settings.format("taut"),
  ];
  setText("#title", settings.getTitle(summary));
  setText("#subtitle", parts.filter(Boolean).join(" · "));
  showStars(getElement("#play .stars"), loadRecord(summary).stars, settings);
  for (const button of listElements("[data-action]"))
    button.hidden = graph.findAction(button.dataset.action ?? "") < 0;
  getElement("[data-command=lookAhead]").hidden = !level.graph.minotaur;
  getElement("#play [data-command=redo]").classList.toggle("extra", Boolean(level.graph.minotaur));
  getElement("#gems").hidden = !level.gems.length;
  getElement("#pen").hidden = !level.pen;
}

/** @type {(play: Play, settings: Settings) => void} */
export function showRun(play, settings) {
  const { step, level } = play;
  const title = settings.getTitle(play.summary);
  const name = play.hasWon
    ? settings.format("solvedTitle", { title, steps: step.count })
    : settings.format("playTitle", { title });
  document.title = `${name} - Clew`;
  setText("#moves b", step.count);
  setText("#par b", play.par < 0 ? "–" : play.par);
  setText("#gems b", `${play.gemCount}/${level.gems.length}`);
  setText("#pen b", `${step.scene.penSize}/${level.pen}`);
  getElement("#pen").classList.toggle("met", step.scene.penned);
  const [status, tone] = describeStatus(play, settings);
  setText("#status", status);
  getElement("#status").style.color = `var(--${tone})`;
  getElement("[data-command=rescue]").hidden = !play.isLost || play.par < 0;
  getElement("[data-command=overview]").hidden = !play.board.needsZoom && !play.board.zoom;
  const toggles = {
    shortest: play.showsPath,
    autoSolve: play.isSolving,
    lookAhead: play.isPreviewing,
  };
  for (const [command, isOn] of Object.entries(toggles))
    getElement(`[data-command=${command}]`).setAttribute("aria-pressed", `${isOn}`);
  const positions = Object.entries({ board: step.hero, boardMinotaur: step.minotaur });
  const sentences = positions.map(([key, point]) =>
    point ? settings.format(key, { row: point[0], col: point[1] }) : "",
  );
  getElement("#board").setAttribute("aria-label", sentences.join(" ").trim());
}

/** @type {(play: Play, settings: Settings, hasNextLevel: boolean) => void} */
export function showResult(play, settings, hasNextLevel) {
  const { stars } = play;
  const best = loadRecord(play.summary).stars;
  const gemHeading = stars & 2 && play.level.gems.length ? "allGems" : "finished";
  const heading = stars === 7 ? "perfect" : stars & 4 ? "inPar" : stars ? gemHeading : "autoSolved";
  const advice = best & 4 ? (best & 2 ? "" : "gemsNote") : "parNote";
  const note = play.isSolving ? "autoSolvedNote" : play.helped ? "helpedNote" : advice;
  setText("#result h2", settings.format(heading));
  setText(
    "#score",
    `${settings.format("moves")} ${play.step.count} · ${settings.format("par")} ${play.par}`,
  );
  setText("#note", note && settings.format(note));
  showStars(getElement("#result .stars"), stars, settings);
  getElement("#result [data-command=next]").hidden = !hasNextLevel;
  getElement("#result [data-command=restart]").classList.toggle("primary", !hasNextLevel);
}

/**
 * Fill in the menu, with the legend and share `code` of `play` if a level is open.
 * @type {(play: Play | null, settings: Settings, code: string) => void}
 */
export function showMenu(play, settings, code) {
  for (const button of listElements("[data-value]")) {
    button.setAttribute(
      "aria-pressed",
      `${[settings.theme, settings.language].includes(button.dataset.value ?? "")}`,
    );
  }
  getElement("#level-help").hidden = !play;
  if (!play) return;
  const { legend, taut, pen } = play.level;
  const { figures } = settings.index;
  const rules = legend.map(({ drawing, text }) => [drawing, settings.translate(text)]);
  if (taut) rules.push([figures.peg[0], settings.format("tautRule")]);
  if (pen) rules.push([figures["minotaur-tied"][0], settings.format("penRule", { count: pen })]);
  const rows = rules.map(([drawing, text]) => {
    const row = cloneTemplate("rule");
    getElement("img", row).setAttribute(
      "src",
      toImageUrl(drawing, settings.getPalette(play.summary.world)),
    );
    setText("span", text, row);
    return row;
  });
  getElement("#legend").replaceChildren(...rows);
  /** @type {HTMLInputElement} */ (getElement("#code")).value = code;
  setText("[data-command=copy] span", settings.format("copy"));
}

/**
 * Apply the theme and language of `settings` to the static elements.
 * @param {Settings} settings
 */
export function applySettings(settings) {
  const root = document.documentElement;
  root.lang = settings.language;
  root.dataset.theme = settings.theme;
  for (const [name, colour] of Object.entries(settings.index.themes[settings.theme].interface)) {
    root.style.setProperty(`--${name}`, colour);
  }
  for (const element of listElements("[data-text]"))
    element.textContent = settings.format(element.dataset.text ?? "");
  for (const element of listElements("[data-label], [data-action]")) {
    element.title = settings.format(element.dataset.label ?? element.dataset.action ?? "");
    element.setAttribute("aria-label", element.title);
  }
  const logoUrl = toImageUrl(
    settings.index.figures.logo[0],
    settings.getPalette(settings.index.levels[0].world),
  );
  getElement("#map header img").setAttribute("src", logoUrl);
  getElement("link[rel=icon]").setAttribute("href", logoUrl);
}
