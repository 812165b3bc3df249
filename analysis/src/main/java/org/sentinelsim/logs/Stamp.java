package org.sentinelsim.logs;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.sentinelsim.event.Dates;
import org.sentinelsim.kernel.Time;

/** The time on a line, in microseconds since 1970. One without a zone is read as UTC. */
final class Stamp {
    /** The leap year that stands in where a line, as before Redis 5.0, has none. */
    static final int NO_YEAR = 1972;

    /** For a line that has lost its time. */
    static final long NONE = Time.LONG_AGO;

    private static final DateTimeFormatter LEGACY = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("d MMM [uuuu ]HH:mm:ss[.SSS]")
            .parseDefaulting(ChronoField.YEAR, NO_YEAR)
            .toFormatter(Locale.ENGLISH);
    private static final DateTimeFormatter SYSLOG = new DateTimeFormatterBuilder()
            .appendPattern("MMM d HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .parseDefaulting(ChronoField.YEAR, NO_YEAR)
            .toFormatter(Locale.ENGLISH);
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX]")
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ENGLISH);
    private static final DateTimeFormatter CTIME = DateTimeFormatter.ofPattern("MMM d HH:mm:ss uuuu", Locale.ENGLISH);

    private Stamp() {}

    /** Reads any of the servers' three formats, and syslog's; {@link #NONE} for anything else. */
    static long parse(String text) {
        try {
            if (text.indexOf(':') < 0) return text.length() == 13 ? Long.parseLong(text) * Time.MS : NONE;
            if (text.indexOf('-') == 4)
                return of(OffsetDateTime.parse(text.replace(' ', 'T'), ISO).toInstant());
            return of(LocalDateTime.parse(text, Character.isLetter(text.charAt(0)) ? SYSLOG : LEGACY));
        } catch (DateTimeException | NumberFormatException e) {
            return NONE;
        }
    }

    /** The milliseconds in a stamp's last digits if it ends in {@code :ss.SSS}, else -1. */
    static long millisOfMinute(String text) {
        int from = text.length() - ":ss.SSS".length();
        if (from < 0 || text.charAt(from) != ':' || text.charAt(from + 3) != '.') return -1;
        long ms = 0;
        for (int i = from + 1; i < text.length(); i++) {
            if (i == from + 3) continue;
            int digit = Character.digit(text.charAt(i), 10);
            if (digit < 0) return -1;
            ms = ms * 10 + digit;
        }
        return ms;
    }

    /** Reads C's {@code ctime}, as in {@code Thu Mar 17 10:00:05 2024}. */
    static long parseCtime(String text) {
        try {
            return of(LocalDateTime.parse(text.substring(4), CTIME));
        } catch (DateTimeException e) {
            return NONE;
        }
    }

    static LocalDateTime date(long clock) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(Time.millis(clock)), ZoneOffset.UTC);
    }

    static long of(LocalDateTime date) {
        return of(date.toInstant(ZoneOffset.UTC));
    }

    private static long of(Instant instant) {
        return instant.toEpochMilli() * Time.MS;
    }

    /** Formats a moment as a log line's time stamp. */
    static String print(long clock) {
        return Dates.stamp(clock)
                .replace(hasYear(clock) ? "" : " " + date(clock).getYear(), "");
    }

    static boolean hasYear(long clock) {
        return date(clock).getYear() >= 2000;
    }
}
