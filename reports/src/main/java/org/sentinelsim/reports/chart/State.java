package org.sentinelsim.reports.chart;

import java.awt.Color;

/** What a lane of the timeline says of its node. The letter stands in where the words do not fit. */
enum State {
    MASTER("master", "M", Theme.BLUE),
    REFUSING("master, cluster down", "m", Theme.blend(Color.WHITE, Theme.RED, 0.5)),
    REPLICA("replica", "R", Theme.blend(Color.WHITE, Theme.SKY, 0.6)),
    UNLINKED("replica, link down", "r", Theme.pale(Theme.SKY)),
    SYNCING("full sync", "F", Theme.pale(Theme.PURPLE)),
    WATCHING("watching", "w", Theme.GRID),
    SDOWN("SDOWN", "S", Theme.YELLOW),
    ODOWN("ODOWN", "O", Theme.ORANGE),
    DELAYED("waits to stand", "d", Theme.ORANGE),
    CANDIDATE("candidate", "C", Theme.RED),
    COOLING("cool-down", "c", Theme.pale(Theme.ORANGE)),
    LEADER("leader", "L", Theme.GREEN),
    TILT("TILT", "T", Theme.PURPLE),
    WRITING("writing", "W", Theme.pale(Theme.GREEN)),
    FAILING("writes fail", "!", Theme.pale(Theme.RED)),
    PAUSED("paused", "P", Theme.GREY),
    UNHEARD("seen as down", "?", Theme.GREY),
    DOWN("down", "×", Theme.blend(Color.WHITE, Theme.INK, 0.85));

    final String words;
    final String letter;

    @SuppressWarnings("ImmutableEnumChecker") // A Color cannot be changed.
    final Color colour;

    State(String words, String letter, Color colour) {
        this.words = words;
        this.letter = letter;
        this.colour = colour;
    }
}
