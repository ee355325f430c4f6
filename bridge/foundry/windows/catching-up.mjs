/**
 * For work that brings a window up to date, and is called for at every key. One run goes at a time, and all who call
 * meanwhile share the next, so the answers come in order and the host is not flooded.
 * @param {() => Promise<void>} work
 */
export function catchingUp(work) {
  /** @type {Promise<void> | undefined} */
  let running;
  /** @type {Promise<void> | undefined} */
  let next;
  function start() {
    next = undefined;
    return (running = work());
  }
  return () => (next ??= Promise.allSettled([running]).then(start));
}
