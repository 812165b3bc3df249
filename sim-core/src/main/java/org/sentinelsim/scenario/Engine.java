package org.sentinelsim.scenario;

/** A version of Redis or Valkey. What tells versions apart is listed in {@link Feature}, and nowhere else. */
public record Engine(boolean valkey, int major, int minor) {
    public static final Engine REDIS_6_2 = new Engine(false, 6, 2);
    public static final Engine REDIS_7_0 = new Engine(false, 7, 0);
    public static final Engine REDIS_7_2 = new Engine(false, 7, 2);
    public static final Engine REDIS_7_4 = new Engine(false, 7, 4);
    public static final Engine REDIS_8_0 = new Engine(false, 8, 0);
    public static final Engine VALKEY_7_2 = new Engine(true, 7, 2);
    public static final Engine VALKEY_8_0 = new Engine(true, 8, 0);
    public static final Engine VALKEY_9_0 = new Engine(true, 9, 0);
    public static final Engine VALKEY_9_1 = new Engine(true, 9, 1);
    public static final Engine DEFAULT = REDIS_7_0;

    public static final ValueType<Engine> TYPE = new ValueType<>(ValueType.Shape.TEXT, Engine::read);

    private static final String MODELLED =
            "(redis-(6\\.2|7\\.[024x]|8\\.(\\d\\d?|x))|valkey-(7\\.2|[89]\\.(\\d|x)))(\\.\\d{1,3})?";

    private static Engine read(Entry entry) {
        if (!entry.word().matches(MODELLED)) {
            throw entry.fail(Values.quoted(entry) + " is not modelled; the engines are redis-6.2, redis-7.0, redis-7.2,"
                    + " redis-7.4, redis-8.x, valkey-7.2, valkey-8.x and valkey-9.x");
        }
        String[] parts = entry.word().replace(".x", ".0").split("[-.]", -1);
        return new Engine(parts[0].equals("valkey"), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }

    /** Whether a scenario may name it. */
    public boolean isModelled() {
        return toString().matches(MODELLED);
    }

    public boolean has(Feature feature) {
        return major * 100 + minor >= (valkey ? feature.sinceValkey : feature.sinceRedis);
    }

    public String product() {
        return valkey ? "Valkey" : "Redis";
    }

    @Override
    public String toString() {
        return (valkey ? "valkey-" : "redis-") + major + "." + minor;
    }
}
