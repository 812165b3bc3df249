package org.sentinelsim.cli;

/** The exit statuses. */
public final class Exit {
    public static final int OK = 0;
    /** An expectation, an invariant, a goal or a comparison failed. */
    public static final int FAILED = 1;

    public static final int BAD_INPUT = 2;
    /** A fault of this program's own. */
    public static final int BUG = 70;

    private Exit() {}
}
