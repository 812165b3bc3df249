package org.sentinelsim.live.keyspace;

import static org.sentinelsim.live.keyspace.KeyTable.bytes;

import com.github.fppt.jedismock.datastructures.RMDataStructure;
import com.github.fppt.jedismock.datastructures.RMHash;
import com.github.fppt.jedismock.datastructures.RMList;
import com.github.fppt.jedismock.datastructures.RMSet;
import com.github.fppt.jedismock.datastructures.RMZSet;
import com.github.fppt.jedismock.datastructures.Slice;
import com.github.fppt.jedismock.exception.ArgumentException;
import com.github.fppt.jedismock.exception.WrongValueTypeException;
import com.github.fppt.jedismock.operations.CommandFactory;
import com.github.fppt.jedismock.storage.KeyspaceEvent;
import com.github.fppt.jedismock.storage.KeyspaceNotificationOptions;
import com.github.fppt.jedismock.storage.OperationExecutorState;
import com.github.fppt.jedismock.storage.RedisBase;
import com.github.fppt.jedismock.storage.RedisConfiguration;
import com.github.fppt.jedismock.storage.SubscriptionRegistry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.live.resp.ErrorReply;
import org.sentinelsim.live.resp.ReplyParser;
import org.sentinelsim.live.resp.Resp;

/** The commands on hashes, lists and sets, as the library jedis-mock runs them on our {@link KeyTable}s. */
final class CollectionLibrary {
    /** Deadlines are the table's business. */
    private static final Clock STOPPED = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);

    private static final long FAR = 1 << 30;

    private static final Map<String, Character> GROUPS = Arrays.stream(KeyspaceEvent.values())
            .collect(Collectors.toUnmodifiableMap(
                    KeyspaceEvent::eventName, event -> event.eventClass().code()));

    private final Map<KeyTable, OperationExecutorState> states = new HashMap<>();

    Resp run(KeyTable table, Invocation command) {
        OperationExecutorState state = states.computeIfAbsent(table, CollectionLibrary::stateOn);
        // Its commands wake the threads that wait on this lock, though there are none.
        synchronized (state.lock()) {
            try {
                Slice reply = CommandFactory.buildOperation(command.name(), true, state, arguments(table, command))
                        .execute();
                return typed(ReplyParser.read(new ByteArrayInputStream(reply.data())), command.signature());
            } catch (WrongValueTypeException | ArgumentException | IllegalArgumentException e) {
                return Resp.error(String.valueOf(e.getMessage()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The library takes indexes of 32 bits, and does not look for a value that is missing. */
    private static List<Slice> arguments(KeyTable table, Invocation command) {
        // Redis looks at these keys before it reads the index.
        if (List.of("lindex", "lset").contains(command.name()) && table.get(command.word(1), RMList.class) == null)
            return new ArrayList<>(Stream.of(command.word(1), "0", "")
                    .limit(command.size() - 1)
                    .map(KeyTable::slice)
                    .toList());
        if (List.of("hset", "hmset").contains(command.name()) && command.size() % 2 == 1)
            throw ErrorReply.arity(command.name());
        List<Character> letters = command.letters();
        List<Slice> arguments = new ArrayList<>();
        for (int i = 1; i < command.size(); i++) {
            boolean index = i <= letters.size() && letters.get(i - 1) == 'i';
            String word = index ? Long.toString(Math.max(-FAR, Math.min(FAR, command.integer(i)))) : command.word(i);
            arguments.add(KeyTable.slice(word));
        }
        return arguments;
    }

    /** The library knows only RESP2. */
    private static Resp typed(Resp reply, Signature signature) {
        if (reply.type() != Resp.Type.ARRAY) return reply;
        return reply.as(signature.is("=map") ? Resp.Type.MAP : signature.is("=set") ? Resp.Type.SET : reply.type());
    }

    static Map<Slice, Slice> fields(KeyTable table, String key) {
        RMHash hash = table.get(key, RMHash.class);
        return hash == null ? Map.of() : hash.getStoredDataReadOnly();
    }

    static void putField(KeyTable table, String key, Slice field, Slice value) {
        RMHash hash = table.get(key, RMHash.class);
        if (hash == null) hash = new RMHash(() -> STOPPED);
        hash.put(field, value);
        table.put(key, hash);
    }

    static RMDataStructure copy(RMDataStructure value) {
        if (value instanceof RMList list) return new RMList(new ArrayList<>(list.getStoredData()));
        if (value instanceof RMSet set) return new RMSet(new HashSet<>(set.getStoredData()));
        if (value instanceof RMHash hash) {
            RMHash copy = new RMHash(() -> STOPPED);
            hash.getStoredDataReadOnly().forEach(copy::put);
            return copy;
        }
        if (value instanceof RMZSet set) {
            RMZSet copy = new RMZSet();
            set.entries(false).forEach(entry -> copy.put(entry.getValue(), entry.getScore()));
            return copy;
        }
        return value;
    }

    private static OperationExecutorState stateOn(KeyTable table) {
        RedisConfiguration configuration = new RedisConfiguration();
        configuration.setKeyspaceNotificationOptions(KeyspaceNotificationOptions.parse("EA"));
        SubscriptionRegistry events = new SubscriptionRegistry() {
            @Override
            public int publish(Slice channel, Slice key) {
                String event = bytes(channel).substring("__keyevent@0__:".length());
                table.changed(GROUPS.getOrDefault(event, Keyspace.UNTOLD), event, bytes(key));
                return 0;
            }
        };
        return new OperationExecutorState(null, new HashMap<>(Map.of(0, new Storage(table, configuration, events))));
    }

    /** What those commands ask of the library's database. */
    private static final class Storage extends RedisBase {
        private final KeyTable table;

        Storage(KeyTable table, RedisConfiguration configuration, SubscriptionRegistry events) {
            super(() -> STOPPED, configuration, events, 0);
            this.table = table;
        }

        @Override
        public @Nullable RMDataStructure getValue(Slice key) {
            return table.get(bytes(key));
        }

        @Override
        public boolean exists(Slice key) {
            return table.has(bytes(key));
        }

        /** A command that changes a value puts the same one back; one that stores its result puts another. */
        @Override
        @SuppressWarnings("ReferenceEquality")
        public void putValue(Slice key, RMDataStructure value) {
            if (value != getValue(key)) table.replace(bytes(key), value, KeyTable.NO_DEADLINE);
        }

        @Override
        public void putSlice(Slice key, Slice field, Slice value, @Nullable Long ttl) {
            putField(table, bytes(key), field, value);
        }

        @Override
        public void deleteValue(Slice key) {
            table.remove(bytes(key));
        }

        @Override
        public void deleteValue(Slice key, Slice field) {
            RMHash hash = getHash(key);
            if (hash != null) hash.delete(field);
            if (hash != null && hash.sizeIncludingExpired() == 0) deleteValue(key);
        }
    }
}
