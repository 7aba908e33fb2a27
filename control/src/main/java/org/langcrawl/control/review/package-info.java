/** A speaker's review: which sentences to ask about, the answers, and what applying them changes. */
@NullMarked
package org.langcrawl.control.review;

import org.jspecify.annotations.NullMarked;
