"""A match's running clocks."""

import math
import time
from dataclasses import dataclass

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp
from teban.gateway.v1.match_pb2 import Match
from teban.log.v1.clock_pb2 import TimeControl
from teban.log.v1.event_pb2 import MATCH_STATUS_ACTIVE, Event


@dataclass(frozen=True)
class TimeLeft:
    """One seat's time, in seconds."""

    main: float
    byoyomi: float
    """What is left of the present period."""
    periods: int
    """The periods of byoyomi that are left, the present one included."""
    is_running: bool


class Clock:
    """Counts on from the server's time with a monotonic clock, whatever the local time of day.

    Make it as soon as the match arrives, and give it each later event.

        clock = teban.Clock(client.get_match(match_id=match_id).match)
        print([seat.main for seat in clock.now()])
    """

    def __init__(self, match: Match | None = None) -> None:
        self._control = TimeControl()
        self._latest: Match | Event = Event()
        self._time = 0.0
        self._offset = -math.inf
        if match is not None:
            self.update(match)

    def update(self, source: Match | Event, server_time: Timestamp | None = None) -> None:
        """Takes a match or an event. Pass the `server_time` of an event's stream or response."""
        if isinstance(source, Match):
            self._control, stamp = source.time_control, source.server_time
        else:
            stamp = source.time
            if source.HasField("match_created"):
                self._control = source.match_created.time_control
        # Every time that arrives is a little old, so the latest estimate is the best.
        newest = max(seconds(stamp), seconds(server_time or stamp))
        self._offset = max(self._offset, newest - time.monotonic())
        if source.version >= self._latest.version:
            self._latest, self._time = source, seconds(stamp)

    def now(self) -> list[TimeLeft]:
        """Each seat's time left, or none in a match without clocks. Zero is not yet a result."""
        latest, control = self._latest, self._control
        is_active = latest.status == MATCH_STATUS_ACTIVE
        passed = self._offset + time.monotonic() - self._time if is_active and self._time else 0.0
        period = control.days_per_move * 86_400.0 or seconds(control.byoyomi)
        times = []
        for seat, clock in enumerate(latest.clocks.seats):
            charged, is_to_move = 0.0, seat in latest.seats_to_move
            if is_to_move:
                elapsed = clock.elapsed if clock.HasField("elapsed") else latest.clocks.elapsed
                charged = max(0.0, seconds(elapsed) + passed - seconds(control.lag_allowance))
            main = seconds(clock.main) - charged
            lost, used = divmod(max(0.0, -main), period) if period else (0.0, 0.0)
            periods = max(0, clock.periods - int(lost))
            byoyomi = period - used if periods else 0.0
            times.append(TimeLeft(max(0.0, main), byoyomi, periods, is_active and is_to_move))
        return times


def seconds(value: Duration | Timestamp) -> float:
    return value.seconds + value.nanos / 1e9
