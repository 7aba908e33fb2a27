/** Learns from a crawl's verdicts what machine translation into its language reads like, and scores its sites. */
@NullMarked
package org.langcrawl.report.translation;

import org.jspecify.annotations.NullMarked;
