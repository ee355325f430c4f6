import { findToken, owns } from "../actors/tokens.mjs";
import { notify } from "../notices.mjs";
import { BridgeError, explain } from "../common/error.mjs";
import { partyAt } from "./request.mjs";
import { unplaced } from "../common/places.mjs";

const FOR_ANYONE = ["mistake", "refused"];
const FOR_THE_GM = "That could not be resolved. The GM has been told why.";
const NO_BRIDGE = "The GM's browser cannot reach the bridge. The GM has been told what to do.";

/**
 * The failure as its sender may see it. The bridge's messages can quote a target's stats, so a player
 * reads only those about their own token and choices, and the GM is told the rest.
 * @param {unknown} error
 * @param {User} sender
 * @param {Table.Plan} [plan]
 */
export function failureFor(error, sender, plan) {
  if (!(error instanceof BridgeError) || FOR_ANYONE.includes(error.code)) return error;
  const party = plan && partyAt(plan, error.path);
  const advice = party && `Select ${findToken(party.token)?.name} and run the Stats macro to put it right.`;
  const suggestion = [error.problem.suggestion, advice].filter(Boolean).join(" ");
  const full = new BridgeError({ ...error.problem, suggestion });
  if (sender.isGM || (party ? owns(sender, party.token) : isAboutChoices(error, plan))) return full;
  notify("error", `${sender.name}'s action failed. ${explain(full)}`);
  return new BridgeError({ code: "told", message: error.code === "no-bridge" ? NO_BRIDGE : FOR_THE_GM });
}

/**
 * @param {BridgeError} error
 * @param {Table.Plan} [plan]
 */
function isAboutChoices({ path = "", code }, plan) {
  const [name, roll] = unplaced(path).split(".");
  if (!plan || plan.ownChoices?.includes(name)) return Boolean(plan);
  return name === "dice" ? roll in (plan.dice ?? {}) : code.startsWith("missing") && !roll;
}
