/** @file What the leader has typed or chosen belongs to one group, and must not turn up in the next. */

import { route } from "../../route.js";

/**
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
