/** A failure with a message for the user, whether it came from the bridge or from this side. */
export class BridgeError extends Error {
  /** @param {Protocol.Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
    this.code = problem.code;
    this.path = problem.path;
    this.reasons = problem.reasons;
  }
}

/**
 * Everything that a failure has to say, as one text.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof BridgeError)) return error instanceof Error ? error.message : String(error);
  if (error.reasons) return error.reasons.map((reason) => reason.text).join(" ");
  return [error.message, error.problem.suggestion].filter(Boolean).join(" ");
}
