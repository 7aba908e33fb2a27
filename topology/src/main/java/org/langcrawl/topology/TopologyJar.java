package org.langcrawl.topology;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.langcrawl.common.FileTree;
import org.langcrawl.common.Json;
import org.langcrawl.engine.fetch.HttpProxy;
import org.langcrawl.engine.settings.CrawlSettings;

/** Packs a class path, a plan and the files that the plan names into the one jar that Storm gives each worker. */
final class TopologyJar {
    /** Storm unpacks this folder of the jar into each worker's working directory. */
    private static final String RESOURCES = "resources/";

    static final String PLAN = RESOURCES + "plan.json";

    /** Storm's lib-worker, which comes first on a worker's class path, and what only an embedded crawl needs. */
    private static final Pattern LEFT_OUT_JARS = Pattern.compile("(storm-(client|server|shaded-deps)|log4j-.*|slf4j-api"
            + "|kryo|reflectasm|objenesis|minlog|metrics-.*|amqp-client|bc(pkix|util|prov)-jdk18on"
            + "|jakarta\\.(activation|xml\\.bind).*|javax\\.annotation-api|sqlite-jdbc)-\\d.*\\.jar");

    /** Signatures would no longer hold, and Storm refuses a second copy of its settings. */
    private static final Pattern LEFT_OUT_FILES = Pattern.compile(
            "META-INF/([^/]*\\.(SF|RSA|DSA|EC)|INDEX\\.LIST)"
                    + "|(.*/)?module-info\\.class|(storm|defaults)\\.yaml|log4j2.*\\.(xml|properties)|pom\\.xml|(target|resources)/.*");

    private static final String SERVICES = "META-INF/services/";

    private final ZipArchiveOutputStream jar;
    private final Set<String> names = new HashSet<>();
    private final Map<String, byte[]> services = new TreeMap<>();
    private int files;

    private TopologyJar(ZipArchiveOutputStream jar) {
        this.jar = jar;
    }

    /** Of two files with one name the first is taken, as on the class path. */
    static void write(Path file, String classPath, CrawlSettings settings) throws IOException {
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(file)) {
            TopologyJar jar = new TopologyJar(out);
            jar.add(
                    "META-INF/MANIFEST.MF",
                    "Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(StandardCharsets.UTF_8));
            jar.add(PLAN, Json.MAPPER.writeValueAsBytes(new CrawlPlan(jar.carryFiles(withoutLogin(settings)), "")));
            for (String entry :
                    Splitter.on(File.pathSeparator).omitEmptyStrings().split(classPath)) {
                Path path = Path.of(entry);
                if (Files.isDirectory(path)) {
                    jar.addFolder(path);
                } else if (Files.exists(path)
                        && !LEFT_OUT_JARS.matcher(path.getFileName().toString()).matches()) {
                    jar.addJar(path);
                }
            }
            for (Map.Entry<String, byte[]> service : jar.services.entrySet()) {
                jar.add(service.getKey(), service.getValue());
            }
        }
    }

    /** Nimbus and every supervisor keep the jar, so the workers take the proxy's login from their environment. */
    private static CrawlSettings withoutLogin(CrawlSettings settings) {
        return settings.proxy() == null
                ? settings
                : settings.with("proxy", new HttpProxy(settings.proxy(), Map.of()).urlWithoutLogin());
    }

    private CrawlSettings carryFiles(CrawlSettings settings) throws IOException {
        return settings.with("model", carry(settings.model()))
                .with("sentence_model", carry(settings.sentenceModel()))
                .with("corrections", settings.loadCorrections().isEmpty() ? null : carry(settings.corrections()))
                .with("geoip", carry(settings.geoip()))
                .with("elasticsearch_ca", carry(settings.elasticsearchCa()))
                .with("url_filters", carry(settings.urlFilters()))
                .with("jsoup_filters", carry(settings.jsoupFilters()))
                .with("parse_filters", carry(settings.parseFilters()))
                .with("filter_dir", carryFolder(settings.filterDir()))
                .with("block", carry(settings.block()))
                .with("grey", carry(settings.grey()))
                .with("allow", carry(settings.allow()));
    }

    private List<@Nullable String> carry(List<String> paths) throws IOException {
        List<@Nullable String> carried = new ArrayList<>();
        for (String path : paths) {
            carried.add(carry(path));
        }
        return carried;
    }

    /** Returns the name that a worker finds the file by: in ASCII, whatever its locale. A model's keyword stays. */
    private @Nullable String carry(@Nullable String path) throws IOException {
        if (path == null || !Path.of(path).isAbsolute()) {
            return path;
        }
        String name = RESOURCES + ++files + "."
                + MoreFiles.getFileExtension(Path.of(path)).replaceAll("\\W", "_");
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            add(name, in);
        }
        return name;
    }

    /** Filters find their files by name, so these keep theirs. */
    private @Nullable String carryFolder(@Nullable String folder) throws IOException {
        if (folder == null) {
            return null;
        }
        String name = RESOURCES + "filters/";
        add(name, new byte[0]);
        for (Path file : FileTree.files(Path.of(folder))) {
            add(
                    name + file.toString().replace(File.separatorChar, '/'),
                    Files.readAllBytes(Path.of(folder).resolve(file)));
        }
        return name;
    }

    private void addFolder(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder.toRealPath())) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                String name = folder.toRealPath().relativize(file).toString().replace(File.separatorChar, '/');
                if (name.startsWith(SERVICES)) {
                    addService(name, Files.readAllBytes(file));
                } else if (wanted(name)) {
                    add(name, Files.readAllBytes(file));
                }
            }
        }
    }

    /** Entries are copied still compressed. */
    private void addJar(Path file) throws IOException {
        try (ZipFile source = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry entry : Collections.list(source.getEntries())) {
                if (entry.isDirectory()) {
                    continue;
                }
                if (entry.getName().startsWith(SERVICES)) {
                    try (InputStream in = source.getInputStream(entry)) {
                        addService(entry.getName(), in.readAllBytes());
                    }
                } else if (wanted(entry.getName())) {
                    names.add(entry.getName());
                    jar.addRawArchiveEntry(entry, source.getRawInputStream(entry));
                }
            }
        }
    }

    private void addService(String name, byte[] providers) {
        services.merge(name, providers, (some, more) -> Bytes.concat(some, new byte[] {'\n'}, more));
    }

    private boolean wanted(String name) {
        return !names.contains(name) && !LEFT_OUT_FILES.matcher(name).matches();
    }

    private void add(String name, byte[] content) throws IOException {
        add(name, new ByteArrayInputStream(content));
    }

    private void add(String name, InputStream content) throws IOException {
        names.add(name);
        jar.putArchiveEntry(new ZipArchiveEntry(name));
        content.transferTo(jar);
        jar.closeArchiveEntry();
    }
}
