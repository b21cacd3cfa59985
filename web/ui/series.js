/** @file Counts things off and shares them out, for drawing them in rows. */

/** @param {number} last */
export const upTo = (last, first = 1) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/**
 * At least one, and all of about equal length.
 * @template Item
 * @param {Item[]} items
 * @param {number} most
 */
export function parts(items, most) {
  const length = Math.max(1, Math.ceil(items.length / most));
  const each = Math.ceil(items.length / length);
  return Array.from({ length }, (_, part) => items.slice(part * each, (part + 1) * each));
}
