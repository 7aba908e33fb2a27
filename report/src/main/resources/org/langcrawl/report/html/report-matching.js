'use strict';
// Finds text from what a reader can type.

/** Without case, accents, vowel points and joiners. The madda stays, since آ is another letter than ا. */
const folded = text => text.normalize('NFKD').toLowerCase()
  .replace(/[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u0652\u0670\p{Cf}]|(?<=[اہە])[\u0654\u0655]/gu, '')
  .replace(/[’‘ʻʼ]/g, "'").normalize();

/** What each letter finds. An Arabic keyboard has only ه for both ہ and ھ, but those two never find each other. */
const FINDS = {
  'ه': 'هہھە', 'ہ': 'ہه', 'ھ': 'ھه', 'ة': 'ةۃ', 'ۃ': 'ةۃ',
  'ي': 'يىیے', 'ى': 'يىیے', 'ی': 'يىی', 'ك': 'كک', 'ک': 'كک',
};

/** Tests for the texts that have what was typed, and for those that are just that. */
function matching(typed) {
  const source = [...folded(typed).trim()].map(letter => FINDS[letter] ? `[${FINDS[letter]}]` : letter.replace(/[$()*+.?[\\\]^{|}]/, '\\$&')).join('');
  const test = pattern => text => pattern.test(folded(text));
  return {within: test(new RegExp(source)), whole: test(new RegExp(`^${source}$`))};
}
