package org.langcrawl.store;

import org.jspecify.annotations.Nullable;
import org.langcrawl.filters.translation.TranslationSigns;

/**
 * What a page's markup showed, by its URL's key, for whenever the page is judged again.
 *
 * @param layout null for a page without the target, and for one that format 1 stored
 */
public record PageSigns(
        String page, TranslationSigns signs, @Nullable PageLayout layout) {}
