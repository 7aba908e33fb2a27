package org.langcrawl.control.dashboard;

import com.sun.net.httpserver.Headers;
import java.util.regex.Pattern;

/** Keeps another site that is open in the same browser from reading or driving the dashboard. */
final class SameOrigin {
    /** Any port, so that an SSH tunnel works. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private SameOrigin() {}

    /** A site that points its own name at 127.0.0.1 (DNS rebinding) still sends that name. */
    static boolean namesLoopback(Headers request) {
        return LOOPBACK.matcher(String.valueOf(request.getFirst("Host"))).matches();
    }

    /** A form, an image or a link cannot add a header, and another origin's script would need a consent (CORS) that is never given. */
    static boolean isOwnScript(Headers request) {
        String origin = request.getFirst("Origin");
        return request.containsKey("X-Langcrawl")
                && (origin == null || origin.equalsIgnoreCase("http://" + request.getFirst("Host")));
    }

    /** No other page may frame an answer, embed it, or keep a handle on its window. */
    static void protect(Headers response) {
        response.set("Content-Security-Policy", "frame-ancestors 'none'");
        response.set("Cross-Origin-Resource-Policy", "same-origin");
        response.set("Cross-Origin-Opener-Policy", "same-origin");
        response.set("X-Content-Type-Options", "nosniff");
        // The address holds the token.
        response.set("Referrer-Policy", "strict-origin");
        response.set("Cache-Control", "no-store");
    }
}
