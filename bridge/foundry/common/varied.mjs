// One form can stand for several records. Where they disagree it holds a marker, which is never sent or saved.

export const VARIES = "\0varies";

/**
 * @param {Protocol.Values} values
 * @returns {Protocol.Values}
 */
export const withoutVaried = (values) =>
  JSON.parse(JSON.stringify(values, (_, value) => (value === VARIES ? undefined : value)));
