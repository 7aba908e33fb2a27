/** The concordance: sentences that have a word, and their pages, with the word marked. */
@NullMarked
package org.langcrawl.report.search;

import org.jspecify.annotations.NullMarked;
