package org.langcrawl.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.junit.jupiter.api.Assumptions;
import org.langcrawl.common.Sleep;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;

/** Headless Chromium, from PATH. Without one its tests are skipped, unless CI is true. */
final class Browser implements AutoCloseable {
    /** Held, since a logger that is collected forgets its level. Selenium warns of protocols that these tests do not use. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    final ChromeDriver driver;
    final Path downloads;

    Browser(Path scratch) throws IOException {
        SELENIUM.setLevel(Level.SEVERE);
        downloads = Files.createDirectories(scratch.resolve("downloads"));
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1280,900",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--user-data-dir=" + scratch.resolve("profile"))
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        // With both programs named, Selenium does not run its manager, which downloads drivers and sends statistics.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    private static File program(String... names) {
        Optional<File> found = Arrays.stream(names)
                .flatMap(name -> Splitter.on(File.pathSeparator)
                        .splitToStream(System.getenv("PATH"))
                        .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
        String missing = names[0] + " is not on PATH. On Debian: apt-get install chromium chromium-driver";
        Assumptions.assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), missing);
        return found.orElseThrow(() -> new AssertionError(missing));
    }

    /** Opens a page in a light, wide window. */
    void open(Object address) {
        emulate(1280, "light");
        problems();
        driver.get(address.toString());
    }

    void emulate(int width, String scheme) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The visible text of each match, read in one go, since the dashboard replaces its elements as it goes. */
    List<String> texts(String selector) {
        return ((List<?>) driver.executeScript(
                        "return [...document.querySelectorAll(arguments[0])].map(one => one.innerText ?? one.textContent)",
                        selector))
                .stream().map(String::valueOf).toList();
    }

    /** Moves the focus there and presses a key. */
    void press(String selector, CharSequence... keys) {
        await(() -> assertThat(driver.executeScript(
                        "const one = document.querySelector(arguments[0]); one?.focus(); return one === document.activeElement",
                        selector))
                .as(selector)
                .isEqualTo(true));
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Says yes to the page's question. */
    void confirm() {
        driver.switchTo().alert().accept();
    }

    void awaitText(String selector, String... parts) {
        await(() -> assertThat(String.join("\n", texts(selector))).as(selector).contains(parts));
    }

    /** Tries an assertion until it holds. */
    void await(Runnable assertion) {
        Instant limit = Instant.now().plusSeconds(60);
        while (true) {
            try {
                assertion.run();
                return;
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(limit)) {
                    throw notYet;
                }
                Sleep.millis(50);
            }
        }
    }

    /** Presses a report's button for a file, and returns the file once the browser has saved it under {@code prefix}. */
    Path download(String prefix, String name) throws IOException {
        Path file = downloads.resolve(prefix + "-" + name);
        Files.deleteIfExists(file);
        press("[data-file='" + name + "']", Keys.ENTER);
        await(() -> assertThat(file).isNotEmptyFile());
        return file;
    }

    /** The page as it prints on A4. */
    PDDocument print() throws IOException {
        PrintOptions paper = new PrintOptions();
        paper.setPageSize(new PageSize(29.7, 21.0));
        paper.setShrinkToFit(false);
        return Loader.loadPDF(Base64.getDecoder().decode(driver.print(paper).getContent()));
    }

    void assertFitsNarrowWindow() {
        emulate(360, "dark");
        await(() -> assertThat(driver.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true));
        assertThat(find("body").getCssValue("background-color")).isEqualTo("rgba(20, 24, 27, 1)");
    }

    /** Script errors, refused resources and failed requests since the last call. */
    List<String> problems() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
