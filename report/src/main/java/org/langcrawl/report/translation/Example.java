package org.langcrawl.report.translation;

/**
 * A site to learn from.
 *
 * @param ruled whether the user gave the verdict
 */
record Example(String domain, boolean translated, boolean ruled, TextSample text) {}
