//! The lock that gives a room one owner at a time, and the alarm that lets it act by itself.
//!
//! An order runs in the task of the connection that gives it. A task for each room would cost every move two more
//! wake-ups. The lock is fair, and each connection waits at it with one order at most.

use std::sync::Arc;

use parlor_protocol::Seat;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::DropGuard;

use super::clocks::Clocks;
use super::code::RoomCode;
use super::driver::{Driver, Opening, Order};
use super::failure::{Failure, no_such_room, not_in_room};
use super::lobby::Lobby;
use super::outbox::{End, Outbox};
use crate::store::StoreError;

/// A room is in memory for as long as a connection or its alarm holds its door.
pub struct Door {
    lobby: Arc<Lobby>,
    code: RoomCode,
    inside: Mutex<Inside>,
}

#[derive(Default)]
struct Inside {
    /// `None` until the room is loaded, and again once it is over.
    driver: Option<Driver>,
    /// The clocks of a room that is not loaded but was, since the server started.
    paused: Option<Box<Clocks>>,
    /// Dropping the guard ends the alarm's wait, and never its work.
    alarm: Option<(Instant, DropGuard)>,
}

impl Door {
    pub fn new(lobby: Arc<Lobby>, code: RoomCode, paused: Option<Box<Clocks>>) -> Arc<Self> {
        Arc::new(Self { lobby, code, inside: Mutex::new(Inside { paused, ..Inside::default() }) })
    }

    pub async fn open(self: &Arc<Self>, opening: &Opening, host: &Arc<Outbox>) -> Result<(), StoreError> {
        let inside = &mut *self.inside.lock().await;
        if inside.driver.is_some() {
            return Err(StoreError::CodeTaken);
        }
        inside.driver = Some(Driver::open(&self.lobby, self.code, opening, host).await?);
        self.attend(inside);
        Ok(())
    }

    /// Carries out a newcomer's order, loading the room if need be. It gives the seat, if it led to one.
    pub async fn enter(self: &Arc<Self>, from: &Arc<Outbox>, order: Order) -> Result<Option<Seat>, Failure> {
        let inside = &mut *self.inside.lock().await;
        self.wake(inside).await?;
        let answer = inside.driver.as_mut().ok_or_else(no_such_room)?.obey(from, order).await;
        self.attend(inside);
        answer
    }

    /// Carries out a member's order.
    pub async fn order(self: &Arc<Self>, from: &Arc<Outbox>, order: Order) -> Result<(), Failure> {
        let inside = &mut *self.inside.lock().await;
        let answer = inside.driver.as_mut().ok_or_else(not_in_room)?.obey(from, order).await;
        self.attend(inside);
        answer.map(drop)
    }

    /// Lets the room do what is due, such as to expire.
    pub async fn knock(self: &Arc<Self>) {
        // The store logs its own failures, and a later sweep knocks again.
        let _ = self.wake(&mut *self.inside.lock().await).await;
    }

    async fn wake(self: &Arc<Self>, inside: &mut Inside) -> Result<(), StoreError> {
        if inside.driver.is_none() {
            inside.driver = Driver::load(&self.lobby, self.code, inside.paused.as_deref()).await?;
            inside.paused = None;
        }
        let Some(driver) = &mut inside.driver else { return Ok(()) };
        driver.do_what_is_due().await;
        let unsure = driver.over() == Some(End::Unsure);
        self.attend(inside);
        if unsure { Err(StoreError::Unsure) } else { Ok(()) }
    }

    /// Sets the alarm for what the room must do next.
    fn attend(self: &Arc<Self>, inside: &mut Inside) {
        let wake_at = inside.driver.as_mut().and_then(Driver::wake_at);
        inside.driver.take_if(|driver| driver.over().is_some());
        match wake_at {
            // An alarm that rings early does no harm, so a turn clock does not set a new one for each move.
            Some(at) if inside.alarm.as_ref().is_some_and(|&(set, _)| set <= at) => {}
            wake_at => inside.alarm = wake_at.map(|at| (at, self.set_alarm(at))),
        }
    }

    fn set_alarm(self: &Arc<Self>, at: Instant) -> DropGuard {
        let (door, called_off) = (self.clone(), self.lobby.stopping.child_token());
        let guard = called_off.clone().drop_guard();
        self.lobby.tasks.spawn(async move {
            if called_off.run_until_cancelled(sleep_until(at)).await.is_some() {
                let inside = &mut *door.inside.lock().await;
                inside.alarm = None;
                let _ = Box::pin(door.wake(inside)).await;
            }
        });
        guard
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        let inside = self.inside.get_mut();
        let clocks = inside.driver.as_ref().map(|driver| Box::new(driver.clocks().clone()));
        self.lobby.unload(self.code, clocks.or(inside.paused.take()));
    }
}
