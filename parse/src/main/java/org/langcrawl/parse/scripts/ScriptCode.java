package org.langcrawl.parse.scripts;

import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;

/** The code of a script element. */
public final class ScriptCode {
    private ScriptCode() {}

    /** What {@link Element#data} gives, without its two copies. */
    public static String of(Element script) {
        return script.childNodeSize() == 1 && script.firstChild() instanceof DataNode code
                ? code.getWholeData()
                : script.data();
    }
}
