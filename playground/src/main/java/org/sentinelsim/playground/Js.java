package org.sentinelsim.playground;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSString;

/** Copies trees of maps, lists and scalars between Java and JavaScript. */
final class Js {
    private Js() {}

    /** Scalars become text, as they do when a scenario file is read. */
    static @Nullable Object read(@Nullable JSObject value) {
        if (value == null) return null;
        if (!JSObjects.typeOf(value).equals("object")) return JSObjects.toString(value);
        if (!JSArray.isArray(value)) return readMap(value);
        List<@Nullable Object> list = new ArrayList<>();
        for (String index : JSObjects.keys(value)) list.add(read(get(value, index)));
        return list;
    }

    static Map<String, @Nullable Object> readMap(JSObject object) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String key : JSObjects.keys(object)) map.put(key, read(get(object, key)));
        return map;
    }

    static @Nullable JSObject write(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) return writeMap(map);
        if (value instanceof List<?> list) {
            JSArray<JSObject> array = new JSArray<>();
            for (Object item : list) push(array, write(item));
            return array;
        }
        if (value instanceof Number number) return JSNumber.valueOf(number.doubleValue());
        if (value instanceof Boolean flag) return JSBoolean.valueOf(flag);
        return value == null ? null : JSString.valueOf(value.toString());
    }

    static JSObject writeMap(Map<?, ?> map) {
        JSObject object = JSObjects.createWithoutProto();
        map.forEach((key, value) -> set(object, String.valueOf(key), write(value)));
        return object;
    }

    @JSBody(
            params = {"object", "key"},
            script = "return object[key];")
    private static native @Nullable JSObject get(JSObject object, String key);

    @JSBody(
            params = {"object", "key", "value"},
            script = "object[key] = value;")
    private static native void set(JSObject object, String key, @Nullable JSObject value);

    @JSBody(
            params = {"array", "value"},
            script = "array.push(value);")
    private static native void push(JSObject array, @Nullable JSObject value);
}
