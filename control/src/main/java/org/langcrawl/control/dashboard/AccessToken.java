package org.langcrawl.control.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * The secret that keeps the machine's other users out. Every request has it in its query. A cookie would not do, since a
 * browser sends that to every port of 127.0.0.1.
 */
final class AccessToken {
    static final String PARAMETER = "token";
    private static final int BYTES = 24;

    private final String value;

    AccessToken() {
        byte[] random = new byte[BYTES];
        new SecureRandom().nextBytes(random);
        value = HexFormat.of().formatHex(random);
    }

    String query() {
        return "?" + PARAMETER + "=" + value;
    }

    /** Takes the same time however much of it is right. */
    boolean matches(String given) {
        return MessageDigest.isEqual(value.getBytes(UTF_8), given.getBytes(UTF_8));
    }
}
