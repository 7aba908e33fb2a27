'use strict';
// The concordance, and the dialog that shows a stored page.

let searches = 0;

/** `after` is where the hits that are shown end, or empty for a new search. */
async function search(text, after = '') {
  const turn = ++searches;
  byId('more-hits').replaceChildren();
  if (!after) byId('hits').replaceChildren();
  say('search-said', 'Searching…');
  try {
    const {count, hits, next} = await ask('search', {text, after});
    if (turn !== searches) return;
    const items = hits.map(({quote: one, gone}) => quote(one, gone && 'No longer on its page', text));
    byId('hits').append(...items);
    if (after) items[0]?.querySelector('button').focus({preventScroll: true});
    if (next) byId('more-hits').append(button(`Show more (${format.count(byId('hits').children.length)} of ${format.count(count)} shown)`, () => search(text, next)));
    say('search-said', count ? `Found in ${format.of(count, 'sentence')}.` : 'No sentence of the corpus has that. For the beginning of a word, end it with *.');
  } catch (error) {
    if (turn === searches) say('search-said', error.message);
  }
}

function showPage(url, text) {
  byId('page-title').replaceChildren('Stored page');
  byId('page-text').replaceChildren();
  byId('page').showModal();
  return report('page-said', 'Reading…', async () => {
    const page = await ask('page', {url, text});
    const paragraphs = blocks => blocks.filter(block => block.length).map(paragraph);
    if (page.title) byId('page-title').replaceChildren(el('bdi', {}, page.title));
    byId('page-text').append(note(link(page.url), ` · stored on ${format.day(page.fetched_at)}`), ...paragraphs(page.blocks),
      page.comments.length ? el('h3', {}, 'Comments') : '', ...paragraphs(page.comments));
    byId('page-text').querySelector('mark')?.scrollIntoView({block: 'center'});
  });
}
