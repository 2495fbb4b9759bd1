// The data that gallery.rs writes, and what the other parts of the script share.
/* exported files, subtasks, limit, lead, kinds, cases, select, part, button, markCurrent, enable, nameOf, distanceOf */

/**
 * @typedef {[number: number, row: number, column: number]} Placed The row is -1 where it is not there.
 *
 * @typedef {object} Picture
 * @property {[start: number, whole: number, height: number]} size Two widths and a height.
 * @property {Placed[]} backdrop
 * @property {Placed[]} pieces
 * @property {number[][]} moves Each an index into the kinds, and then each piece that it places.
 * @property {number} stride Only after each so many moves are the pieces placed.
 * @property {number} [ring] The sprite that points out a piece on a large map.
 *
 * @typedef {object} Note What a case is evidence of.
 * @property {string} id
 * @property {string} text
 * @property {string} about
 * @property {[who: string, answer: string] | null} other
 * @property {boolean} is_fault
 *
 * @typedef {object} Case
 * @property {number} file An index into the files.
 * @property {number} number Its number in that file, from 1.
 * @property {string} group
 * @property {number | null} distance
 * @property {boolean} is_verdict_only
 * @property {string} verdict
 * @property {string} answer
 * @property {string} input
 * @property {Picture | null} picture
 * @property {Note[]} [notes]
 *
 * @typedef {object} Data
 * @property {string[]} files
 * @property {[name: string, files: number[]][]} subtasks
 * @property {number | null} limit
 * @property {number} lead The room above and to the left of a board.
 * @property {[name: string, cost: number][]} kinds
 * @property {Case[]} cases
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function select(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
const part = (id) => select(`#${id}`, HTMLElement);

/** @type {Data} */
const { files, subtasks, limit, lead, kinds, cases } = JSON.parse(part("data").textContent ?? "");

/**
 * @param {string} text
 * @param {() => void} action
 */
function button(text, action) {
  const element = document.createElement("button");
  element.type = "button";
  element.textContent = text;
  element.addEventListener("click", action);
  return element;
}

/**
 * Marks one button of a set as current, and makes it the set's only tab stop.
 * @param {HTMLElement} set
 * @param {number} current
 * @param {boolean} hadFocus Whether the focus was in the set before its buttons were replaced.
 */
function markCurrent(set, current, hadFocus) {
  set.querySelectorAll("button").forEach((element, index) => {
    element.tabIndex = index === current ? 0 : -1;
    if (index !== current) return element.removeAttribute("aria-current");
    element.setAttribute("aria-current", "true");
    if (hadFocus) element.focus({ preventScroll: true });
  });
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
function enable(id, isEnabled) {
  part(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** @param {Case} item */
function nameOf(item) {
  return files[item.file] ? `${files[item.file]}, case ${item.number}` : `Case ${item.number}`;
}

/** @param {Case} item */
function distanceOf(item) {
  return String(item.distance ?? (item.is_verdict_only ? "unknown" : "none"));
}
