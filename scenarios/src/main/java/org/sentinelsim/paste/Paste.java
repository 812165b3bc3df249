package org.sentinelsim.paste;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sentinelsim.file.InputException;
import org.sentinelsim.paste.Transcript.Item;
import org.sentinelsim.paste.Transcript.Kind;

/**
 * A running deployment, as the replies in some files describe it.
 *
 * @param unused the replies that tell nothing, each as its place and the reason
 */
public record Paste(Set<Path> files, List<PastedProcess> processes, List<Trouble> troubles, List<String> unused) {
    static final int MOST_PROCESSES = 2000;
    static final int MOST_ENTRIES = 5000;

    /**
     * Reads the files, given as one character for each byte.
     *
     * @throws InputException if a reply is damaged, or a file holds nothing but errors
     */
    public static Paste of(Map<Path, String> files) {
        ReplySources speakers = new ReplySources();
        List<String> unused = new ArrayList<>();
        files.forEach((file, bytes) -> {
            List<Item> items = Transcript.read(file, bytes);
            List<String> errors = items.stream()
                    .filter(item -> item.kind() == Kind.ERROR)
                    .map(error -> error.field().place() + ": the process answered with an error ("
                            + error.field().name() + ")")
                    .toList();
            List<Answers> replies = Answers.replies(items);
            boolean shutOut = items.stream()
                    .anyMatch(item ->
                            item.kind() == Kind.ERROR && !item.field().name().equals("ERR"));
            if (replies.isEmpty() && shutOut)
                throw new InputException(errors.get(0) + ", and the file holds no other reply");
            if (replies.isEmpty()) unused.add(file + " holds no reply to INFO, CONFIG GET, ACL LIST or SENTINEL");
            unused.addAll(errors);
            speakers.add(replies);
        });
        for (Answers answers : speakers.all()) {
            if (answers.isSentinel() && answers.watched().isEmpty())
                unused.add(answers.first.place()
                        + ": this sentinel's replies name no master; add its reply to SENTINEL MASTERS");
            else if (!answers.isSentinel() && !answers.isServer())
                unused.add(
                        answers.first.place() + ": nothing shows which process gave this reply; add its reply to INFO");
        }
        return new Paste(
                Set.copyOf(files.keySet()), new ProcessCensus(speakers).processes(), Troubles.of(speakers), unused);
    }
}
