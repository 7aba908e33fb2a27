package org.langcrawl.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.IDN;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisplayNamesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "māori.example",
                "www.te-pūkenga.māori.nz",
                "اردو.پاکستان",
                "اردو.example",
                "орех.рф",
                "пример.example",
                "日本語のサイト.jp",
                "भारत.example",
                "_a.ŵyr.cymru",
                "plain.example",
                "127.0.0.1"
            })
    void aSiteIsShownInUnicode(String name) {
        assertThat(DisplayNames.site(IDN.toASCII(name))).isEqualTo(name);
    }

    /** Latin with one Cyrillic letter, Cyrillic alone, that under a harmless label, and a false slash. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "k\u0443ra.example",
                "\u0441\u043e\u0440\u0435.example",
                "ā.\u0441\u043e\u0440\u0435.example",
                "kura.nz\u2044a.example"
            })
    void aNameThatCouldPassForAnotherStaysInPunycode(String name) {
        assertThat(DisplayNames.site(IDN.toASCII(name))).isEqualTo(IDN.toASCII(name));
    }

    @Test
    void brokenPunycodeIsLeftAsItIs() {
        assertThat(DisplayNames.site("xn--a.example")).isEqualTo("xn--a.example");
        assertThat(DisplayNames.site("xn--kura-.example")).isEqualTo("xn--kura-.example");
    }
}
