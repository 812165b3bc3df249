package org.sentinelsim.reports.page;

/** A figure in large type at the top of a page. */
public record Tile(String label, String value, String detail, boolean alarming) {}
