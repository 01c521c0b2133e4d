// The player's settings and progress, the messages, and DOM helpers.

/** @type {Map<string, string>} The values that `localStorage` refused. */
const unsavedValues = new Map();

/**
 * Return `defaults`, overridden by the stored fields of the same type.
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {T}
 */
export function loadValue(key, defaults) {
  try {
    const stored = JSON.parse(unsavedValues.get(key) ?? localStorage.getItem(`clew:${key}`) ?? "");
    const fields = Object.entries(defaults).filter(
      ([name, value]) => typeof stored[name] === typeof value,
    );
    return { ...defaults, ...Object.fromEntries(fields.map(([name]) => [name, stored[name]])) };
  } catch {
    return defaults;
  }
}

/** @type {(key: string, value: object) => void} */
export function saveValue(key, value) {
  try {
    localStorage.setItem(`clew:${key}`, JSON.stringify(value));
    unsavedValues.delete(key);
  } catch {
    unsavedValues.set(key, JSON.stringify(value));
  }
}

/** @type {(level: LevelSummary) => LevelRecord} */
export function loadRecord(level) {
  return loadValue(level.key, { stars: 0, actions: "", helped: false });
}

/** @type {(query: string) => boolean} */
export function matchesMedia(query) {
  return matchMedia(`(${query})`).matches;
}

/** The page's index, with the player's theme and language. */
export class Settings {
  /** @param {Index} index */
  constructor(index) {
    this.index = index;
    const stored = loadValue("settings", { theme: "", language: "" });
    const codes = Object.keys(index.languages);
    const preferred = navigator.languages.flatMap((tag) =>
      codes.filter((code) => tag.startsWith(code.slice(0, 2))),
    );
    const scheme = matchesMedia("prefers-color-scheme: light") ? "light" : "dark";
    const theme = matchesMedia("prefers-contrast: more") ? "contrast" : scheme;
    this.theme = Object.hasOwn(index.themes, stored.theme) ? stored.theme : theme;
    this.language = codes.includes(stored.language) ? stored.language : (preferred[0] ?? codes[0]);
  }

  /** @type {(name: "theme" | "language", value: string) => void} */
  choose(name, value) {
    this[name] = value;
    saveValue("settings", { ...loadValue("settings", { theme: "", language: "" }), [name]: value });
  }

  /** @param {string} world */
  getPalette(world) {
    return this.index.themes[this.theme].palettes[world];
  }

  /**
   * Return the message `key` with its `{fields}` filled in; the singular if `fields.steps` is 1.
   * @type {(key: string, fields?: Record<string, string | number>) => string}
   */
  format(key, fields = {}) {
    const message =
      this.index.languages[this.language].messages[fields.steps === 1 ? `${key}One` : key];
    return message.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
  }

  /**
   * Translate `text`, unless it belongs to a `section` that a user wrote.
   * @type {(text: string, section?: number) => string}
   */
  translate(text, section) {
    const { phrases } = this.index.languages[this.language];
    const isTranslated = section === undefined || this.index.sections[section].isTranslated;
    return isTranslated && Object.hasOwn(phrases, text) ? phrases[text] : text;
  }

  /** @param {LevelSummary} level */
  getTitle(level) {
    return this.translate(level.title, level.section) || this.format("maze");
  }

  /** @param {LevelSummary} level */
  getNumber(level) {
    return this.index.levels.filter((other) => other.section === level.section).indexOf(level) + 1;
  }
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
export function getElement(selector, root = document) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/** @type {(selector: string) => HTMLElement[]} */
export function listElements(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @type {(selector: string) => HTMLDialogElement} */
export function getDialog(selector) {
  return /** @type {HTMLDialogElement} */ (getElement(selector));
}

/**
 * Set an element's text only if it differs, since a live region announces every assignment.
 * @type {(selector: string, text: string | number, root?: ParentNode) => void}
 */
export function setText(selector, text, root = document) {
  const element = getElement(selector, root);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @type {(id: string) => HTMLElement} */
export function cloneTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (getElement(`template#${id}`));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

/** @type {(stars: number) => number} */
export function countStars(stars) {
  return [1, 2, 4].filter((bit) => stars & bit).length;
}

/** @type {(element: HTMLElement, stars: number, settings: Settings) => void} */
export function showStars(element, stars, settings) {
  element.replaceChildren(
    ...[1, 2, 4].map((bit) => cloneTemplate(stars & bit ? "star" : "empty-star")),
  );
  element.setAttribute(
    "aria-label",
    settings.format("starCount", { count: countStars(stars), total: 3 }),
  );
}
