/** What a word is and what a query means, for the search of every store. */
@NullMarked
package org.langcrawl.store.search;

import org.jspecify.annotations.NullMarked;
