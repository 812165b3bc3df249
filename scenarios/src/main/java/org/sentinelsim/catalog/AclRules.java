package org.sentinelsim.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.sentinelsim.catalog.Forms.lower;
import static org.sentinelsim.catalog.Forms.unless;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the rules of one {@code user} line, or of one selector in it. What a rule may be depends on those before it. */
public final class AclRules {
    private static final String SYNTAX = "Syntax error";
    private static final String UNKNOWN = "Unknown command or category name in ACL";

    /** The commands and categories of the common modules, which an image may load without a line in the file. */
    private static final String OF_MODULES =
            "[^@]+\\..+|@(search|json|timeseries|bloom|cuckoo|topk|cms|tdigest|vectorset)";

    private final Release release;
    private final Startup startup;
    private final Set<String> hashes = new HashSet<>();
    private boolean allKeys;
    private boolean allChannels;

    AclRules(Startup startup) {
        this.release = startup.release;
        this.startup = startup;
        this.allChannels = startup.channelsOpenByDefault;
    }

    @Nullable
    String refusal(List<String> rules) {
        for (int i = 0; i < rules.size(); i++) {
            String refusal;
            if (rules.get(i).startsWith("(") && !release.isRedis6()) {
                int first = i;
                while (i < rules.size() && !rules.get(i).endsWith(")")) i++;
                if (i == rules.size()) return "Unmatched parenthesis in selector definition";
                refusal = selector(String.join(" ", rules.subList(first, i + 1)));
            } else {
                refusal = userRule(rules.get(i));
            }
            if (refusal != null) return refusal;
        }
        return null;
    }

    private @Nullable String selector(String bracketed) {
        AclRules inner = new AclRules(startup);
        for (String rule : bracketed.substring(1, bracketed.length() - 1).split("\\s+", -1)) {
            String refusal = rule.isEmpty() ? null : inner.permission(rule);
            if (refusal != null) return refusal;
        }
        return null;
    }

    private @Nullable String userRule(String rule) {
        if (rule.matches("(?s)[><#!].*")) return password(rule.charAt(0), rule.substring(1));
        switch (lower(rule)) {
            case "", "on", "off", "sanitize-payload", "skip-sanitize-payload" -> {}
            case "nopass", "resetpass" -> hashes.clear();
            case "clearselectors" -> {
                return unless(!release.isRedis6(), SYNTAX);
            }
            case "reset" -> {
                hashes.clear();
                allKeys = false;
                allChannels = startup.channelsOpenByDefault;
            }
            default -> {
                return permission(rule);
            }
        }
        return null;
    }

    private @Nullable String password(char sign, String text) {
        boolean hashed = sign == '#' || sign == '!';
        if (hashed && !text.matches("[0-9a-f]{64}"))
            return "The password hash must be exactly 64 characters and contain only lowercase hexadecimal characters";
        String hash = hashed ? text : sha256(text);
        if (sign == '<' || sign == '!')
            return unless(hashes.remove(hash), "The password you are trying to remove from the user does not exist");
        hashes.add(hash);
        return null;
    }

    private @Nullable String permission(String written) {
        String rule = lower(written);
        switch (rule) {
            case "allkeys", "~*" -> allKeys = true;
            case "resetkeys" -> allKeys = false;
            case "allchannels", "&*" -> allChannels = true;
            case "resetchannels" -> allChannels = false;
            case "allcommands", "+@all", "nocommands", "-@all" -> {}
            default -> {
                return switch (rule.charAt(0)) {
                    case '~' -> pattern(allKeys, "keys", rule.matches("\\S+"));
                    case '%' ->
                        release.isRedis6() ? SYNTAX : pattern(allKeys, "keys", rule.matches("%(rw?|wr?)?(~\\S*)?"));
                    case '&' -> pattern(allChannels, "channels", rule.matches("\\S+"));
                    case '+', '-' -> command(rule.charAt(0) == '+', rule.substring(1));
                    default -> unless(release.hasDatabaseRules() && rule.matches("(all|reset)dbs|db=[\\d,]+"), SYNTAX);
                };
            }
        }
        return null;
    }

    private static @Nullable String pattern(boolean afterAll, String what, boolean wellFormed) {
        if (!afterAll) return unless(wellFormed, SYNTAX);
        return "Adding a pattern after the * pattern (or the 'all" + what + "' flag) is not valid and does not have any"
                + " effect. Try 'reset" + what + "' to start with an empty list";
    }

    private @Nullable String command(boolean allow, String name) {
        if (name.endsWith("|") && allow) return SYNTAX;
        if (startup.loadsModules || (!startup.sentinel && name.matches(OF_MODULES))) return null;
        if (name.startsWith("@")) return unless(release.hasCategory(name.substring(1)), UNKNOWN);
        if (release.hasCommand(name, startup.sentinel)) return null;
        // A command without subcommands may be allowed for one first argument, such as select|0.
        int bar = release.isRedis6() ? name.indexOf('|') : name.lastIndexOf('|');
        String parent = name.substring(0, Math.max(bar, 0));
        if (!allow || !release.hasCommand(parent, startup.sentinel) || release.hasSubcommands(parent)) return UNKNOWN;
        return unless(!parent.contains("|"), "Allowing first-arg of a subcommand is not supported");
    }

    /** The hash by which an ACL may give a password, of which each character stands for one byte. */
    public static String sha256(String password) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(password.getBytes(ISO_8859_1)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
