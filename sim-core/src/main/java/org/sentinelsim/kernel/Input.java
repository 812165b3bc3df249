package org.sentinelsim.kernel;

/** Something for a process to handle, which waits its turn while the process is busy or paused. */
abstract class Input extends Task {
    abstract void handle();
}
