'use strict';

function corpusSection() {
  const {corpus} = figures;
  const {duplicates} = corpus;
  const script = corpus.own_scripts.length ? `${corpus.own_scripts.join(', ')} script` : 'the sentence’s script';
  const estimated = corpus.ngrams.some(row => row.distinct_estimated);
  const distinct = (key, label) => column.count(key, label, (value, row) => format.estimate(value, row[`${key}_estimated`]));
  const copies = [{kind: 'Exact', pages: duplicates.exact, rate: duplicates.exact_rate}, {kind: 'Near', pages: duplicates.near, rate: duplicates.near_rate}];
  const reasons = {block_list: 'On the block list', robots_txt: 'Now forbidden by robots.txt', noindex: 'Now marked noindex',
    http_410: 'Removed by the author (410)', grey_list: 'On the grey list', error_page: 'Error page', spun: 'Spun text',
    poor_fit: 'Probably a related language',
    listing: 'Listing', needs_scripts: 'Needs scripts', garbled: 'Garbled', no_new_sentences: 'No sentence of its own',
    misdetected: 'Site ruled misdetected', machine_translated: 'Machine-translated', duplicate: 'Duplicate', opted_out: 'Opted out'};
  return {
    id: 'corpus', title: 'Corpus',
    lead: `The corpus is the pages in ${target} that have text of their own, and are neither machine-translated nor opted out: ${format.of(corpus.pages, 'page')}, `
      + `with ${format.size(corpus.target_bytes)} of ${target}. With those on mixed-language pages, there are `
      + `${format.count(corpus.sentences)} distinct ${target} sentences, of ${format.of(corpus.sentence_words, 'word')}.`,
    cards: [
      tableCard('corpus-exclusions', 'Left out of the corpus', `Pages that the model took for ${target}, each under the first reason that holds.`,
        [column.text('reason', 'Reason', reason => reasons[reason]), column.bar(column.count('pages', 'Pages')), column.share('share', 'Share')]),
      card('corpus-duplicates', 'Duplicates',
        `Among ${format.of(duplicates.pages, 'page')} with ${target}. An exact copy has the same ${target} sentences as the page that is kept; a near one differs by small edits.`,
        new Table('Duplicates', [column.text('kind', 'Kind'), column.count('pages', 'Pages'), column.share('rate', 'Rate')], copies).element),
      tableCard('corpus-ngrams', 'Tokens and n-grams',
        `In the corpus’s ${target} sentences, in lower case. Numbers are tokens, punctuation is not, and no n-gram crosses a sentence’s end.`
        + (estimated ? ' ≈ marks an estimate from a sample, with a standard error under 0.15%.' : ''),
        [column.text('n', 'Length', n => `${n}-grams`), column.count('tokens', 'Tokens'), distinct('distinct', 'Distinct'),
          column.count('own_script_tokens', `Tokens in ${script}`), distinct('own_script_distinct', `Distinct in ${script}`)], {wide: true}),
      tableCard('corpus-zipf_points', 'Zipf plot', zipfRemark(corpus.zipf),
        [column.count('rank', 'Rank'), column.text('word', 'Word', word), column.count('count', 'Count')], {drawing: zipfChart}),
      frequencyCard(),
      tableCard('corpus-licenses', 'Licences', 'As the corpus’s pages or their sites declare them, or you have set them. Text that has none is not thereby free to use.',
        [{...column.long('license', 'Licence', url => link(url, licenceName(url))), missing: 'None declared'},
          column.bar(column.count('pages', 'Pages')), column.share('share', 'Share'), column.size('target_bytes', 'Text')]),
      tableCard('corpus-opt_outs', 'Opt-outs', 'Signals against text mining or AI training. A page may carry several, and any one keeps it out of the corpus.',
        [column.long('signal', 'Signal'), column.count('pages', 'Pages'), column.count('pages_in_target', inTarget)]),
    ],
  };
}

const word = text => el('bdi', {class: 'crawled', lang: figures.about.language_tag}, text);

function licenceName(url) {
  const [, kind, version] = url.match(/^https?:\/\/(?:www\.)?creativecommons\.org\/licenses\/([a-z-]+)\/(\d\.\d)\/?$/) ?? [];
  return kind ? `CC ${kind.toUpperCase()} ${version}` : url.replace(/^https?:\/\//, '');
}

function zipfRemark(zipf) {
  return (zipf
    ? `The slope is ${zipf.slope.toFixed(2).replace('-', '−')} (R² ${zipf.r_squared.toFixed(2)}), by least squares through the `
      + `points up to rank ${format.count(zipf.ranks)}. Running text is usually near −1.`
    : 'There are too few repeated words to fit a slope.')
    + (figures.corpus.frequency_undercount ? ' The tail is estimated, since rare words were dropped to save memory.' : '');
}

function zipfChart(rows, title) {
  const {zipf} = figures.corpus;
  const fitted = rank => [rank, 10 ** zipf.intercept * rank ** zipf.slope];
  return chart(title, () => ({
    legend: legend(),
    tooltip: tooltip(at => [word(rows[at].word), `Rank ${format.count(rows[at].rank)}, seen ${format.of(rows[at].count, 'time')}`], 'item'),
    xAxis: axis('log', 'Rank', format.compact, {min: 1}),
    yAxis: yAxis('Count', format.compact, {type: 'log', min: 1}),
    series: [
      {type: 'scatter', name: 'Words', symbolSize: 6, data: rows.map(row => [row.rank, row.count])},
      ...zipf ? [line('Fitted line', [fitted(1), fitted(zipf.ranks)], {showSymbol: false, silent: true})] : [],
    ],
  }), 'tall');
}

function frequencyCard() {
  const {frequency_list: rows, frequency_undercount: undercount, ngrams} = figures.corpus;
  const title = 'Frequency list';
  const table = new Table(title, [column.count('rank', 'Rank'), column.long('word', 'Word', word),
    column.bar(column.count('count', 'Count', (count, row) => (row.estimated ? '≈ ' : '') + format.count(count))),
    column.count('per_million', 'Per million', rate => format.count(Math.round(rate)))], rows, {step: 8, empty: 'No word in this list matches.'});
  const search = searchBox('Find a word', () => {
    const typed = search.value.trim();
    const {within, whole} = matching(typed);
    const found = rows.filter(row => within(row.word));
    table.show([...new Set([...found.filter(row => whole(row.word)), ...found])], [typed && `with “${typed}”`]);
  });
  const remark = (rows.length < ngrams[0].distinct ? `The ${format.count(rows.length)} commonest words. “langcrawl report --tables” writes them all.` : '')
    + (rows.some(row => row.estimated) ? ` ≈ marks a count that may be too low by up to ${format.count(undercount)}.` : '');
  return card('corpus-frequency_list', title, remark, rows.length ? [el('div', {class: 'controls'}, search), table.element] : note('None.'), {table});
}
