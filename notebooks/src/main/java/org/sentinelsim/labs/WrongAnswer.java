package org.sentinelsim.labs;

/** An exercise's answer is wrong. The message is a hint, and a stack trace would only hide it. */
public final class WrongAnswer extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongAnswer(String hint) {
        super(hint, null, false, false);
    }
}
