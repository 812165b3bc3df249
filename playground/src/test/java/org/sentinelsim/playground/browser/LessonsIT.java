package org.sentinelsim.playground.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sentinelsim.Simulation;
import org.sentinelsim.metrics.Metrics;
import org.sentinelsim.reports.browser.Chromium;

/** Reads each goal from the page, and does exactly what its words say. */
class LessonsIT {
    private static final Pattern FAULT = Pattern.compile("[Pp]ress (?:\"host )?(\\w+)\"? and choose ([\\w ]+)");
    private static final Pattern OWN = Pattern.compile("press (\\w+), type (\\d+) as its down-after, and press Enter");
    private static final Pattern SETTING = Pattern.compile("Open Settings, type (\\d+) as ([\\w-]+), and press Enter");

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    static Path folder;

    private static String address;

    @BeforeAll
    static void writePage() {
        address = Student.playgroundIn(folder);
    }

    @ParameterizedTest(name = "{0} x {1}, by keyboard: {2}")
    @CsvSource({"1280, 720, false", "1280, 720, true", "375, 700, false", "375, 700, true"})
    void eachLessonLeadsToItsMoralAndToTheNext(int width, int height, boolean byKeyboard) {
        Page page = CHROMIUM.open(address);
        page.setViewportSize(width, height);
        Student student = new Student(page, byKeyboard);

        assertThat(takeLesson(student).failovers()).isEqualTo(1);
        assertThat(student.text("#lesson")).containsPattern("it took [5-7]\\.\\d s");

        assertThat(takeLesson(student).electionRounds()).isEqualTo(1);
        assertThat(student.text("#lesson")).containsPattern("The failover took [5-7]\\.\\d s");

        assertThat(takeLesson(student).failovers()).isEqualTo(1);
        assertThat(student.text(".story")).contains("s1 has 1 vote in epoch 1", "has 2 votes in epoch");

        long lost = takeLesson(student).writesLost();
        assertThat(lost).isBetween(1L, 50L);
        assertThat(student.text("#lesson")).containsPattern(lost + " were lost instead of \\d{3}");
    }

    /** Returns what the command line makes of the run that the lesson ends with. */
    private static Metrics takeLesson(Student student) {
        student.press("#lesson button");
        for (int moves = 0; !student.text("#lesson h2").contains("done"); moves++) {
            assertThat(moves).as(student.text("#lesson")).isLessThan(60);
            String goal = student.text("#lesson p");
            if (goal.contains("Watch")) {
                student.next();
            } else {
                obey(student, goal);
                assertThat(student.text("#lesson p")).isNotEqualTo(goal);
                assertAllInView(student.page());
            }
        }
        assertThat(student.message()).isEmpty();
        return Simulation.run(student.exported(), 1).metrics();
    }

    private static void obey(Student student, String goal) {
        Matcher fault = FAULT.matcher(goal);
        Matcher own = OWN.matcher(goal);
        Matcher setting = SETTING.matcher(goal);
        if (goal.contains("Drag a line that parts host a") && !student.byKeyboard()) {
            student.drawLineBetween("app", "b");
        } else if (fault.find()) {
            student.inflict(fault.group(1), fault.group(2));
        } else if (own.find()) {
            student.pressNode(own.group(1));
            student.type("#own input", own.group(2));
        } else if (setting.find()) {
            student.open("settings");
            student.type("[data-path$='" + setting.group(2) + "']", setting.group(1));
        } else {
            assertThat(goal).contains("press \"Heal the network\"");
            // docs/images/regenerate.sh takes this picture for the README.
            if (!student.byKeyboard() && student.page().viewportSize().width == 1280)
                student.page().screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/playground.png")));
            student.press("#heal");
        }
    }

    private static void assertAllInView(Page page) {
        page.evaluate("scrollTo(0, 0)");
        for (String part : List.of("#lesson", ".topology", ".transport", ".story", ".outcome dl")) {
            BoundingBox box = page.locator(part).boundingBox();
            assertThat(box.y + box.height).as(part).isLessThanOrEqualTo(page.viewportSize().height);
        }
        assertThat(Chromium.flaws(page)).isEmpty();
    }

    /** Playwright drives an unpatched Firefox over WebDriver BiDi. Here the replay plays by itself. */
    @Test
    void firefoxPlaysAFailover() {
        BrowserType.LaunchOptions options = new BrowserType.LaunchOptions()
                .setChannel("moz-firefox")
                .setExecutablePath(Path.of(System.getenv().getOrDefault("FIREFOX", "/usr/bin/firefox-esr")));
        try (Browser firefox = CHROMIUM.playwright().firefox().launch(options)) {
            Page page = firefox.newPage();
            page.setDefaultTimeout(120_000);
            page.navigate(address);
            Student student = new Student(page, false);
            student.inflict("m1", "Kill");
            page.waitForSelector(".node[data-name^=r][data-state=master]");
            assertThat(page.innerText(".story")).contains("m1 is killed", "is elected");
            assertThat(student.text("#digest"))
                    .isEqualTo(Simulation.run(student.exported(), 1).digest());
            assertThat(Chromium.flaws(page)).isEmpty();
        }
    }
}
