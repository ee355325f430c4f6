import { knownFields } from "../actors/fields.mjs";
import { ActorState } from "../actors/state.mjs";
import { findToken, publicName, requireToken } from "../actors/tokens.mjs";
import { splitPlace, unplaced } from "../common/places.mjs";

/**
 * The request for a plan, with the tokens' stats as they are now.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Pick<Table.Plan, keyof Protocol.Request | "parties">} plan
 * @returns {Promise<Protocol.Request>}
 */
export async function buildRequest(schema, { action, inputs, parties, dice, options, seed }) {
  const filled = structuredClone(inputs);
  for (const party of parties) {
    const stats = await new ActorState(schema, requireToken(party.token).actor).values(party);
    // The rules write names into messages, so they are only ever given the name that players may know.
    const values = knownFields(schema, party.record, { ...stats, name: party.gear ?? publicName(party) });
    const { name, place } = splitPlace(party.input);
    if (place) (filled[name] ??= [])[place - 1] = values;
    else filled[name] = values;
  }
  return { action, inputs: filled, dice, options, seed };
}

/**
 * The actors involved, by which work is queued.
 * @param {{parties: Table.Party[]}} plan
 */
export const actorsOf = ({ parties }) => parties.map(({ token }) => findToken(token)?.actor.uuid ?? token);

/**
 * @param {{parties: Table.Party[]}} plan
 * @param {string | undefined} path Such as `target@2.health`.
 */
export const partyAt = ({ parties }, path) => parties.find(({ input }) => input === path?.split(".")[0]);

/**
 * @param {{parties: Table.Party[]}} plan
 * @param {Protocol.Slot | undefined} slot
 */
export const partiesOf = ({ parties }, slot) =>
  parties.filter(({ input }) => unplaced(input) === slot?.name);
