//! A knock-out: a seeded bracket with byes for the top seeds, and a match for third place.

use parlor_protocol::MemberId;
use parlor_protocol::club::Match;

pub fn stages(members: usize) -> u32 {
    members.max(2).next_power_of_two().ilog2()
}

/// The levels from the first to the final. `play` gives the match of two members as far as it has gone, and is
/// given the better seed first.
pub fn bracket(
    seeds: &[MemberId],
    play: impl Fn([MemberId; 2]) -> ([f64; 2], Option<MemberId>),
) -> Vec<Vec<Match>> {
    let seed = |member| seeds.iter().position(|&other| other == member);
    let between = |members: [Option<MemberId>; 2]| {
        let [Some(one), Some(other)] = members else { return Match { members, ..Match::default() } };
        let is_turned = seed(one) > seed(other);
        let (mut scores, winner) = play(if is_turned { [other, one] } else { [one, other] });
        scores.rotate_left(is_turned.into());
        Match { members, scores, winner, third: false }
    };
    // Each seed is joined by the one that makes the sum of their numbers the same for all.
    let places = (0..stages(seeds.len())).fold(vec![0], |places: Vec<usize>, _| {
        places.iter().flat_map(|&place| [place, 2 * places.len() - 1 - place]).collect()
    });
    let first = |pair: &[usize]| match [seeds.get(pair[0]).copied(), seeds.get(pair[1]).copied()] {
        members @ [winner, None] => Match { members, winner, ..Match::default() },
        members => between(members),
    };
    let next = |level: &Vec<Match>| {
        (level.len() > 1)
            .then(|| level.chunks(2).map(|two| between([two[0].winner, two[1].winner])).collect())
    };
    let mut levels: Vec<Vec<_>> =
        std::iter::successors(Some(places.chunks(2).map(first).collect()), next).collect();
    if let [.., semifinals, last] = &mut levels[..]
        && seeds.len() >= 4
    {
        last.push(Match { third: true, ..between([loser(&semifinals[0]), loser(&semifinals[1])]) });
    }
    levels
}

fn loser(one: &Match) -> Option<MemberId> {
    one.members.into_iter().flatten().find(|&member| one.winner.is_some_and(|winner| winner != member))
}

/// The index of the first level that is not decided, and its matches that are to be played.
pub fn pending(bracket: &[Vec<Match>]) -> Option<(usize, Vec<[MemberId; 2]>)> {
    let (index, level) =
        bracket.iter().enumerate().find(|(_, level)| level.iter().any(|one| one.winner.is_none()))?;
    let open = level.iter().filter(|one| one.winner.is_none());
    Some((index, open.filter_map(|one| Some([one.members[0]?, one.members[1]?])).collect()))
}

/// How far a member has come. More is better, and those who went out in the same level are equal.
pub fn reach(bracket: &[Vec<Match>], member: MemberId) -> u32 {
    let own = bracket.iter().flatten().filter(|one| one.members.contains(&Some(member)));
    let step = |one: &Match| match (one.third, one.winner) {
        (false, None) => 2,
        (false, Some(winner)) if winner == member => 4,
        (true, Some(winner)) if winner == member => 1,
        _ => 0,
    };
    own.map(step).sum()
}
