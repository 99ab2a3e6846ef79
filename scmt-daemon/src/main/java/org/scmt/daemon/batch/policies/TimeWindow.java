package org.scmt.daemon.batch.policies;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Set;

/** A period in a node's local time. */
sealed interface TimeWindow {
    boolean covers(LocalDateTime time);

    /** If the end is not after the start, the window runs past midnight into the next day. */
    record Weekly(Set<DayOfWeek> days, Duration from, Duration to) implements TimeWindow {
        @Override
        public boolean covers(LocalDateTime time) {
            Duration clock = Duration.ofSeconds(time.toLocalTime().toSecondOfDay());
            boolean begun = days.contains(time.getDayOfWeek()) && clock.compareTo(from) >= 0;
            boolean early = clock.compareTo(to) < 0;
            return from.compareTo(to) < 0
                    ? begun && early
                    : begun || (early && days.contains(time.getDayOfWeek().minus(1)));
        }
    }

    record Day(LocalDate date) implements TimeWindow {
        @Override
        public boolean covers(LocalDateTime time) {
            return time.toLocalDate().equals(date);
        }
    }
}
