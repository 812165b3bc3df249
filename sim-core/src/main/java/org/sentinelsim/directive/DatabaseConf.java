package org.sentinelsim.directive;

import static org.sentinelsim.scenario.Values.DISTRIBUTION;
import static org.sentinelsim.scenario.Values.integer;

import org.sentinelsim.kernel.Distribution;
import org.sentinelsim.scenario.Directive;
import org.sentinelsim.scenario.Table;

/** The directives of the database behind a cache. */
public final class DatabaseConf {
    public static final Table TABLE = new Table();

    public static final Directive<Integer> CAPACITY =
            TABLE.row("capacity", integer(1, 10_000_000), 5_000, "Queries that it can start in a second");
    public static final Directive<Distribution> QUERY_TIME =
            TABLE.row("query-time", DISTRIBUTION, "5ms", "How long a query takes once it has started");
    public static final Directive<Integer> QUEUE =
            TABLE.row("queue", integer(0, 1_000_000), 1_000, "Queries that may wait for their start; more are refused");

    private DatabaseConf() {}
}
