import { el } from "./dom.mjs";

const FUDGE_SIGNS = ["−", "0", "+"];

/**
 * A roll's dice, in the order thrown. A lone die that shows the total says nothing more.
 * @param {Protocol.Roll} roll
 */
export function faceList({ faces, total, dropped = [], extra = [], kinds }) {
  if (!faces || (faces.length === 1 && faces[0] === total)) return [];
  return faces.map((face, index) => {
    const traits = [extra.includes(index) ? "extra" : [], dropped.includes(index) ? "dropped" : []].flat();
    const look = { class: ["hb-die", ...traits.map((trait) => `hb-${trait}`)].join(" "), title: traits.join(", ") || null };
    return el(dropped.includes(index) ? "s" : "i", look, kinds?.[index] === "DF" ? FUDGE_SIGNS[face + 1] : String(face));
  });
}
