// What is known of game systems' sheets. It is data, since it speaks of games.

/** @type {Sheets.Preset[]} */
export const presets = [];

/** @type {Promise<unknown> | undefined} */
let loading;

export const loadPresets = () =>
  (loading ??= fetch(new URL("../presets.json", import.meta.url))
    .then((response) => response.json())
    .then((list) => presets.push(...list)));

/**
 * How this world's game system treats its numbers. It holds whether or not a preset's button was pressed.
 * @returns {Sheets.Ways}
 */
export const waysOfSystem = () =>
  Object.assign({}, ...presets.filter(({ system }) => system === game.system.id).map(({ ways }) => ways));
