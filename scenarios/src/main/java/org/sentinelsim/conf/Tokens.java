package org.sentinelsim.conf;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.sentinelsim.catalog.AclRules;

/** Gives each password a token, by its SHA-256 hash, so that an ACL's {@code #hash} gets that of its password. */
final class Tokens {
    private final Map<String, String> byHash = new HashMap<>();

    String ofPassword(String password) {
        return password.isEmpty() ? "" : ofHash(AclRules.sha256(password));
    }

    String ofHash(String hash) {
        return byHash.computeIfAbsent(hash.toLowerCase(Locale.ROOT), unseen -> "secret-" + (byHash.size() + 1));
    }

    /** Sentinel takes any 40 characters as an id, and the simulation only hexadecimal digits. */
    static String asId(String word) {
        return word.matches("[0-9a-f]{40}") ? word : AclRules.sha256(word).substring(0, 40);
    }
}
