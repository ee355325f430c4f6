import { SlotForm } from "../common/form.mjs";
import { latestOnly } from "../common/latest-only.mjs";

/**
 * A form that hides what the rules say does not apply, as it is filled in.
 * @param {Omit<import("../common/form.mjs").FormOptions, "onChange">} options
 * @param {(entered: Protocol.Values) => Promise<string[]>} hiddenFor
 */
export function liveForm(options, hiddenFor) {
  /** @type {() => Promise<unknown>} */
  const refresh = latestOnly(async () => form.hide(await hiddenFor(form.entered)));
  // Whatever fails here is reported when the form is sent.
  const form = new SlotForm({ ...options, onChange: () => void refresh().catch(() => {}) });
  return { form, refresh };
}
