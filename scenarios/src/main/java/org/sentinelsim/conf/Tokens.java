package org.sentinelsim.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** Gives each password a token, by its SHA-256 hash, so that an ACL's {@code #hash} gets that of its password. */
final class Tokens {
    private final Map<String, String> byHash = new HashMap<>();

    String ofPassword(String password) {
        if (password.isEmpty()) return "";
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(password.getBytes(ISO_8859_1));
            return ofHash(HexFormat.of().formatHex(hash));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    String ofHash(String hash) {
        return byHash.computeIfAbsent(hash.toLowerCase(Locale.ROOT), unseen -> "secret-" + (byHash.size() + 1));
    }
}
