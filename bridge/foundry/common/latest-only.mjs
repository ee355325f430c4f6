/**
 * One run at a time. All the calls that come during a run share the next.
 * @param {() => Promise<unknown>} job
 */
export function latestOnly(job) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<unknown> | null} */
  let next = null;
  const start = () => ((next = null), job());
  return () => (next ??= running = running.then(start, start));
}
