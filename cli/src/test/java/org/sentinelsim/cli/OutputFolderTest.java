package org.sentinelsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
    @TempDir
    Path folder;

    private OutputFolder open(String... planned) throws IOException {
        return OutputFolder.replace(folder, List.of(planned), List.of());
    }

    @Test
    void earlierResultsGoAndOtherFilesStay() throws IOException {
        OutputFolder first = open();
        first.write("logs/s3.log", "ours");
        first.write("summary.csv", "ours");
        Files.writeString(folder.resolve("summary.csv"), "edited");
        Files.writeString(folder.resolve("notes.txt"), "theirs");

        open("result.json").write("result.json", "new");

        assertThat(folder.resolve("logs")).doesNotExist();
        assertThat(folder.resolve("summary.csv")).hasContent("edited");
        assertThat(folder.resolve("notes.txt")).hasContent("theirs");
    }

    @Test
    void aClashIsRefusedBeforeAnythingIsRemoved() throws IOException {
        OutputFolder first = open();
        first.write("result.json", "ours");
        first.write("scenario.yaml", "ours");
        Files.writeString(folder.resolve("scenario.yaml"), "mine");

        assertThatThrownBy(() -> open("result.json", "scenario.yaml"))
                .hasMessageContaining("scenario.yaml is in the way");
        assertThat(folder.resolve("result.json")).hasContent("ours");
        assertThat(folder.resolve("scenario.yaml")).hasContent("mine");
    }

    @Test
    void aLinkIsNotWrittenThrough(@TempDir Path elsewhere) throws IOException {
        Path theirs = Files.writeString(elsewhere.resolve("a"), "theirs");
        Files.createSymbolicLink(folder.resolve("result.json"), theirs);

        assertThatThrownBy(() -> open().write("result.json", "ours")).hasMessageContaining("is in the way");
        assertThat(theirs).hasContent("theirs");
    }

    @Test
    void aResultThatIsTheCommandsInputStays() throws IOException {
        Path input = open().write("findings/1.yaml", "ours");
        OutputFolder.replace(folder, List.of(), List.of(input));
        assertThat(input).hasContent("ours");
    }

    @Test
    void aNewFolderHasASafeNameOfItsOwn() throws IOException {
        assertThat(OutputFolder.create(folder, "run-../<x>").path()).isEqualTo(folder.resolve("run-x"));
        assertThat(OutputFolder.create(folder, "run-x").path()).isEqualTo(folder.resolve("run-x-2"));
    }
}
