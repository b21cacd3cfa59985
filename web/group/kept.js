/** @file What the page keeps of a group beside its snapshot: what it has asked for, and what the leader has chosen. */

import { route } from "../route.js";
import { update } from "../state.js";

/**
 * @template Value
 * @param {() => Promise<Value>} load
 * @param {() => unknown} subjectOf What it is about. It is forgotten when that changes.
 */
export function fetched(load, subjectOf = () => route.group) {
  /** @type {{ subject?: unknown, stamp?: unknown, value?: Value }} */
  let known = {};
  const value = () => (known.subject === subjectOf() ? known.value : undefined);
  /** @param {unknown} [stamp] While this stays the same, what is known is up to date. */
  const refresh = async (stamp = Symbol()) => {
    if (value() && stamp === known.stamp) return;
    known = { subject: subjectOf(), stamp, value: await load() };
    update();
  };
  return { value, refresh };
}

/**
 * What the leader has typed or chosen belongs to one group, and must not turn up in the next.
 * @template Value
 * @param {() => Value} make
 * @returns {() => Value} The one of the group that the page is in.
 */
export function perGroup(make) {
  /** @type {Map<string, Value>} */
  const values = new Map();
  return () => {
    const value = values.get(route.group) ?? make();
    values.set(route.group, value);
    return value;
  };
}
