/** What the user has decided about sites, and when. */
@NullMarked
package org.langcrawl.store.decisions;

import org.jspecify.annotations.NullMarked;
