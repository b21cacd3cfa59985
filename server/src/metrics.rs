//! What `/metrics` counts. Every label has a small, fixed set of values.

use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry, Result,
    TextEncoder, exponential_buckets,
};

pub struct Metrics {
    pub connections: IntGauge,
    pub rooms_in_memory: IntGauge,
    pub groups_in_memory: IntGauge,
    pub groups: IntGauge,
    pub contests: IntCounterVec,
    pub forfeits: IntCounter,
    pub rounds_in_play: IntGauge,
    pub moves: IntCounter,
    pub refusals: IntCounterVec,
    pub commit_seconds: Histogram,
    pub batch_size: Histogram,
    rooms: IntGaugeVec,
    store_up: IntGauge,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Result<Self> {
        fn add<M: Collector + Clone + 'static>(registry: &Registry, metric: Result<M>) -> Result<M> {
            metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric))
        }
        let all = Registry::new_custom(Some("parlor".into()), None)?;
        let gauge = |name, help| add(&all, IntGauge::new(name, help));
        let histogram = |name, help, first| {
            let buckets = exponential_buckets(first, 2.0, 14)?;
            add(&all, Histogram::with_opts(HistogramOpts::new(name, help).buckets(buckets)))
        };
        let rooms = Opts::new("rooms", "Open rooms, in memory or not.");
        let refusals = Opts::new("refusals_total", "Requests that were answered with an error.");
        Ok(Self {
            connections: gauge("connections", "Open WebSockets.")?,
            rooms_in_memory: gauge(
                "rooms_in_memory",
                "Rooms that someone is connected to, and groups' tables.",
            )?,
            groups_in_memory: gauge("groups_in_memory", "Groups that someone is or just was connected to.")?,
            groups: gauge("groups", "Stored groups, in memory or not.")?,
            contests: add(
                &all,
                IntCounterVec::new(Opts::new("contests_total", "Contests begun."), &["format"]),
            )?,
            forfeits: add(&all, IntCounter::new("forfeits_total", "Rounds that members have forfeited."))?,
            rounds_in_play: gauge("rounds_in_play", "Rounds under way that someone is connected to.")?,
            moves: add(&all, IntCounter::new("moves_total", "Moves made by players and bots."))?,
            refusals: add(&all, IntCounterVec::new(refusals, &["code"]))?,
            commit_seconds: histogram(
                "commit_duration_seconds",
                "Time to write and sync a batch.",
                0.000_125,
            )?,
            batch_size: histogram("commit_batch_size", "Writes in one commit.", 1.0)?,
            rooms: add(&all, IntGaugeVec::new(rooms, &["game", "status"]))?,
            store_up: gauge("store_up", "1 while changes can be stored.")?,
            registry: all.clone(),
        })
    }

    /// Prometheus text. `census` has the number of rooms for each game and status that has any.
    pub fn render(&self, census: &[(String, String, i64)], store_up: bool) -> Result<String> {
        for game in parlor_games::all_games().map(|game| game.kind()) {
            let game = game.as_str();
            for status in ["waiting", "playing", "finished"] {
                let found = census.iter().find(|row| row.0 == game && row.1 == status);
                self.rooms.get_metric_with_label_values(&[game, status])?.set(found.map_or(0, |row| row.2));
            }
        }
        self.store_up.set(store_up.into());
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}
