package org.sentinelsim.file;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A user's file or option cannot be used. The message is complete, and is all that the user is shown. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    /** As in {@code a.yaml:12: problem}. Lines count from 1. */
    public static InputException at(Object file, long line, String problem) {
        return new InputException(file + ":" + line + ": " + problem);
    }

    /** A file could not be read or written. */
    public static InputException of(Object file, IOException cause) {
        return new InputException(file + ": " + reason(cause));
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) return "no such file or folder";
        if (cause instanceof AccessDeniedException) return "permission denied";
        if (cause instanceof FileAlreadyExistsException taken) return taken.getFile() + " is in the way";
        if (cause instanceof CharacterCodingException) return "is not UTF-8 text";
        return String.valueOf(cause instanceof FileSystemException refused ? refused.getReason() : cause.getMessage());
    }
}
