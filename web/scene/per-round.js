/** @file What a drawing remembers of a round. A page may show several rounds at once. */

const KEPT = 8;

/**
 * @template Memory
 * @param {() => Memory} fresh
 * @returns {(round: string) => Memory}
 */
export function perRound(fresh) {
  /** @type {Map<string, Memory>} The one that was drawn last is last. */
  const all = new Map();
  return (round) => {
    const memory = all.get(round) ?? fresh();
    all.delete(round);
    all.set(round, memory);
    for (const old of [...all.keys()].slice(0, -KEPT)) all.delete(old);
    return memory;
  };
}
