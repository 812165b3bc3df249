package org.sentinelsim.logs;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.file.InputException;

/** The lines of a stream, none longer than the limit. {@code BufferedReader} alone would fill the heap with an endless one. */
final class LineReader extends FilterReader {
    static final int LONGEST = 1 << 20;
    static final long MOST_CHARACTERS = 16L << 30;

    private final String file;
    private final BufferedReader lines = new BufferedReader(this);
    private long number;
    private long characters;
    private int length;

    LineReader(String file, Reader in) {
        super(in);
        this.file = file;
    }

    /** The number of the line that was read last. */
    long number() {
        return number;
    }

    @Nullable
    String next() throws IOException {
        number++;
        return lines.readLine();
    }

    @Override
    public int read(char[] buffer, int from, int most) throws IOException {
        int read = super.read(buffer, from, most);
        for (int i = from; i < from + read; i++) {
            length = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : length + 1;
            if (length == LONGEST)
                throw InputException.at(
                        file, number, "the line is longer than " + LONGEST + " characters; is this a log?");
        }
        characters += read;
        if (characters > MOST_CHARACTERS) throw new InputException(file + ": is larger than the limit of 16 GB");
        return read;
    }
}
