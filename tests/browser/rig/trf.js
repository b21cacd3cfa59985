/** @file Works out a Swiss tournament's table from FIDE's report file alone, to check the server's against. */

const POINTS = { 1: 1, "+": 1, U: 1, "=": 0.5, 0: 0, "-": 0, Z: 0 };

const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);

/** Each player's name and rounds, by their number. TRF-16 has fixed columns, and ten for each round. */
export function readPlayers(text) {
  const lines = text.split("\r\n").filter((line) => line.startsWith("001"));
  const round = (entry) => ({ opponent: Number(entry.slice(2, 6)), colour: entry[7], result: entry[9] });
  const player = (line) => ({
    name: line.slice(14, 47).trim(),
    rounds: line.slice(89).match(/.{10}/g).map(round),
  });
  return new Map(lines.map((line) => [Number(line.slice(4, 8)), player(line)]));
}

/** Rank, name, points and Buchholz, with unplayed rounds as docs/playing/contests.md describes them. */
export function finalTable(players) {
  const points = ({ rounds }) => sum(rounds.map(({ result }) => POINTS[result]));
  const countsFor = (player) => {
    const lastSeen = player.rounds.findLastIndex(({ result }) => !"Z-".includes(result));
    return (
      points(player) + player.rounds.slice(lastSeen + 1).filter(({ result }) => result === "Z").length / 2
    );
  };
  const share = (player, { opponent, result }) => {
    if (!opponent) return Math.min(points(player), player.rounds.length / 2);
    const theirs = countsFor(players.get(opponent));
    return "+-".includes(result) ? Math.min(points(player), theirs) : theirs;
  };
  const rows = [...players.values()].map((player) => ({
    name: player.name,
    points: points(player),
    buchholz: sum(player.rounds.map((round) => share(player, round))),
  }));
  const isAhead = (one, other) => (one.points - other.points || one.buchholz - other.buchholz) > 0;
  return rows.map((row) => ({ rank: 1 + rows.filter((other) => isAhead(other, row)).length, ...row }));
}
