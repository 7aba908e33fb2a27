'use strict';
// Puts the report together.

function dates({first_fetched_at: first, last_fetched_at: last, generated_at: generated}) {
  const days = first ? [...new Set([format.day(first), format.day(last)])] : [];
  return (first ? `Pages fetched ${days.length > 1 ? 'from' : 'on'} ${days.join(' to ')}. ` : '') + `Report of ${format.day(generated)}.`;
}

function headline({totals, sites, corpus, yield: found}) {
  const translated = sites.verdicts.find(row => row.name === 'machine_translated')?.sites;
  return tiles([
    ['Words in the corpus', format.count(corpus.tokens), `${format.size(corpus.target_bytes)} of text`],
    ['New sentences', format.count(corpus.sentences), `with ${format.of(corpus.sentence_words, 'word')}`],
    ['Pages in the corpus', format.count(corpus.pages), `of ${format.count(totals.pages_in_target)} in ${target}`],
    ['Sites in the corpus', format.count(totals.sites_in_corpus),
      `of ${format.count(totals.sites_containing_target)} with ${target}` + (translated ? `; ${format.count(translated)} machine-translated` : '')],
    found.requests
      ? ['Harvest rate', format.percent(found.harvest_rate), `of ${format.of(found.requests, 'request')}`]
      : ['Pages stored', format.count(totals.pages), format.size(totals.bytes)],
  ]);
}

function showSections(sections) {
  byId('contents').hidden = sections.length < 2;
  byId('contents').append(el('ul', {}, sections.map(({id, title}) => el('li', {}, el('a', {href: `#${id}`}, title)))));
  byId('sections').append(...sections.map(({id, title, lead, cards}) =>
    el('section', {id}, el('h2', {}, title), el('p', {}, lead), el('div', {class: 'cards'}, cards))));
}

byId('dates').textContent = dates(figures.about);
const changes = figures.changes ? [changesSection()] : [];
if (figures.totals.pages) {
  byId('headline').append(headline(figures));
  showSections([...changes, yieldSection(), languagesSection(), sitesSection(), placesSection(), corpusSection(), markupSection()]);
} else if (figures.yield.errors.length || figures.yield.drops.length) {
  showSections([...changes, {id: 'yield', title: 'What happened instead', lead: '', cards: causeCards()}]);
} else {
  showSections(changes);
}
