package org.sentinelsim.kernel;

/** What a process does at a set time, or as soon afterwards as it is free. */
interface Alarm {
    void fire();
}
