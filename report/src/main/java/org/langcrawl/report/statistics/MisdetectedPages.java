package org.langcrawl.report.statistics;

import com.google.common.collect.Lists;
import java.util.List;
import org.langcrawl.language.Detection;
import org.langcrawl.language.LanguageProfile;
import org.langcrawl.language.Sentence;
import org.langcrawl.parse.page.Exclusion;
import org.langcrawl.parse.page.Page;
import org.langcrawl.parse.page.PageBuilder;

/** A stored page keeps the model's labels when its site is ruled misdetected. The report goes by the ruling. */
final class MisdetectedPages {
    private MisdetectedPages() {}

    /** On such a site, the page with its target sentences undetermined. Any other page is returned as it is. */
    static Page corrected(Page page, LanguageProfile target) {
        if (!page.containsTarget() || !page.withheld().contains(Exclusion.MISDETECTED)) {
            return page;
        }
        List<List<Sentence>> labels = Lists.transform(
                page.sentencesByBlock(),
                block -> Lists.transform(block, one -> target.matches(one) ? undetermined(one) : one));
        List<String> all = page.allBlocks();
        int own = page.blocks().size();
        return new PageBuilder(page)
                .withText(all.subList(0, own), all.subList(own, all.size()), labels, target)
                .page()
                .withDuplicateOf(null);
    }

    private static Sentence undetermined(Sentence sentence) {
        return new Sentence(sentence.text(), Detection.UNDETERMINED, sentence.script(), 0, sentence.part());
    }
}
