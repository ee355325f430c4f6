import { knownFields } from "../actors/fields.mjs";
import { ActorState } from "../actors/state.mjs";
import { findToken, publicName, requireToken } from "../actors/tokens.mjs";
import { splitPlace, unplaced } from "../common/places.mjs";

/**
 * The request for a plan, with the tokens' stats as they are now.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Pick<Table.Plan, keyof Protocol.Request | "parties">} plan
 * @param {Map<Table.Party, Protocol.Values>} [given] Stats to use instead.
 * @returns {Promise<Protocol.Request>}
 */
export async function buildRequest(schema, { action, inputs, parties, dice, options, seed }, given) {
  const filled = structuredClone(inputs);
  for (const party of parties) {
    const own = given?.get(party) ?? (await new ActorState(schema, requireToken(party.token).actor).values(party));
    const stats = await withoutWhatItsEntryWears(schema, findToken(party.token)?.actor, party, own);
    // The rules write names into messages, so they are only ever given the name that players may know.
    const called = party.gear ?? publicName(party, parties);
    const values = knownFields(schema, party.record, { ...stats, name: called });
    const { name, place } = splitPlace(party.input);
    if (place) (filled[name] ??= [])[place - 1] = values;
    else filled[name] = values;
  }
  return { action, inputs: filled, dice, options, seed };
}

/**
 * The bridge would fill the gaps in a worn item from what the wearer's catalogue entry has on.
 * @param {import("../common/schema.mjs").Schema} schema
 * @param {Actor | undefined} actor
 * @param {import("../actors/state.mjs").Part} party
 * @param {Protocol.Values} stats
 */
export async function withoutWhatItsEntryWears(schema, actor, party, stats) {
  const slots = actor && stats.from ? [...new ActorState(schema, actor).worn(party).keys()] : [];
  if (!slots.length || !(await schema.entry(party.record, stats.from))) return stats;
  const worn = slots.filter((slot) => slot in stats).map((slot) => [slot, stats[slot]]);
  return { ...(await schema.expand(party.record, stats)), ...Object.fromEntries(worn) };
}

/**
 * The stats that a request gave for a party.
 * @param {Protocol.Request} request
 * @param {Table.Party} party
 * @returns {Protocol.Values}
 */
export function statsIn({ inputs }, party) {
  const { name, place } = splitPlace(party.input);
  return place ? inputs[name][place - 1] : inputs[name];
}

/**
 * @param {{parties: Table.Party[]}} plan
 * @param {string | undefined} path Such as `target@2.health`.
 */
export const partyAt = ({ parties }, path) => parties.find(({ input }) => input === path?.split(".")[0]);

/**
 * @param {{parties: Table.Party[]}} plan
 * @param {Protocol.Slot | undefined} slot
 */
export const partiesOf = ({ parties }, slot) => parties.filter(({ input }) => unplaced(input) === slot?.name);
