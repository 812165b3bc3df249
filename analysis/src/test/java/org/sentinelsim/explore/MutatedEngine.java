package org.sentinelsim.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.ToolProvider;

/** A second copy of the product's classes, with some places of the source edited. */
final class MutatedEngine extends URLClassLoader {
    private static final Path SOURCES = Path.of("../sim-core/src/main/java/org/sentinelsim");

    /** In the replacement, {@code $0} stands for what was there. */
    record Edit(String file, String place, String replacement) {
        String applyTo(String source) {
            assertThat(source).as("the place to edit in %s", file).containsOnlyOnce(place);
            return source.replace(place, replacement.replace("$0", place));
        }
    }

    MutatedEngine(Path folder, List<Edit> edits) throws IOException {
        super(new URL[] {folder.toUri().toURL()}, MutatedEngine.class.getClassLoader());
        String classPath = System.getProperty("java.class.path");
        for (String entry : classPath.split(File.pathSeparator, -1))
            addURL(Path.of(entry).toUri().toURL());

        Map<String, String> sources = new TreeMap<>();
        for (Edit edit : edits) {
            String file = edit.file() + ".java";
            sources.put(file, edit.applyTo(sources.getOrDefault(file, Files.readString(SOURCES.resolve(file)))));
        }
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", folder.toString()));
        for (Map.Entry<String, String> source : sources.entrySet())
            arguments.add(
                    Files.writeString(folder.resolve(Path.of(source.getKey()).getFileName()), source.getValue())
                            .toString());
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.sentinelsim.") || name.equals(PlantedBug.class.getName()))
            return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }
}
