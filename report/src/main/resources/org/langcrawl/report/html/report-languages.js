'use strict';

const RANKS = [['only', 'Only', 'accent'], ['first', 'First', 'fourth'], ['second', 'Second', 'second'],
  ['third', 'Third', 'third'], ['lower', 'Lower', 'neutral']];
const rankName = rank => RANKS.find(([key]) => key === rank)[1];

function languagesSection() {
  const {ranking, target_ranks: ranks} = figures.languages;
  const named = ranking.filter(row => row.language !== 'und');
  const used = RANKS.filter(([key]) => ranks.some(row => row.rank === key));
  return {
    id: 'languages', title: 'Languages',
    lead: `The pages hold ${format.size(figures.totals.text_bytes)} of main text, labelled sentence by sentence with `
      + `${format.of(named.length, 'language')}. A language with only a few sentences may be a mislabelling.`,
    cards: [
      figures.yield.by_language && tableCard('yield-by_language', 'The crawl’s languages', 'For a report on one of them, give --lang.', languageColumns(),
        {wide: true, step: 20}),
      tableCard('languages-ranking', 'Ranking', 'By bytes of text. Undetermined text is too short to tell, or on a site ruled misdetected.', [
        column.text('name', 'Language'), column.bar(column.size('text_bytes', 'Text')), column.share('share', 'Share'),
        column.count('pages', 'Pages in it'), column.count('pages_containing', 'Pages with it')]),
      combinationsCard(),
      ranks.length > 0 && tableCard('languages-target_ranks', `${target} as only, first, second or third language`,
        'Its share of a page’s text. A box spans the middle half of the pages, and its whiskers all of them.',
        [column.text('rank', 'Rank', rankName), column.count('pages', 'Pages'), column.share('min', 'Least'),
          column.share('lower_quartile', 'Q1'), column.share('median', 'Median'), column.share('upper_quartile', 'Q3'),
          column.share('max', 'Most'), column.share('mean', 'Mean')],
        {drawing: spreadChart}),
      ranks.length > 0 && tableCard('languages-target_ranks_by_size', `The rank of ${target}, by page size`,
        `Pages that contain ${target}, by the size of the response.`,
        [column.text('size', 'Size'), ...used.map(([key, name]) => column.count(key, name)), column.share('mean_share', 'Mean share')],
        {drawing: (rows, title) => barChart(title, rows, sizeLabel, used.map(([key, name, shade]) => [name, row => row[key], shade]),
          {x: 'Size in kB', y: 'Pages', stacked: true})}),
      tableCard('languages-scripts', 'Scripts', 'Each sentence counts under its main script.', [
        column.text('name', 'Script'), column.bar(column.size('text_bytes', 'All text')), column.share('share', 'Share of all'),
        column.bar(column.size('target_bytes', targetText)), column.share('target_share', `Share of ${target}`)], {wide: true}),
    ],
  };
}

function combinationsCard() {
  const title = 'Commonest combinations';
  const table = new Table(title,
    [column.long('names', 'Languages'), column.bar(column.count('pages', 'Pages')), column.share('share', 'Of all pages')], []);
  const show = () => table.show(figures.languages.combinations.filter(row =>
    row.min_share === Number(share.select.value) && (row.includes_target || !only.checked)),
  [`languages with at least ${format.roundPercent(share.select.value)} of a page`, only.checked && `only with ${target}`]);
  const share = menu('Each with at least', [0.01, 0.05, 0.1, 0.15, 0.2].map(value => [value, format.roundPercent(value)]), show);
  const only = el('input', {type: 'checkbox', change: show});
  show();
  return card('languages-combinations', title, null,
    [el('div', {class: 'controls note'}, share.element, el('label', {}, only, ` Only with ${target}`)), table.element], {table});
}

function spreadChart(rows, title) {
  return chart(title, width => ({
    tooltip: tooltip(at => [`${rankName(rows[at].rank)}: ${format.of(rows[at].pages, 'page')}`,
      `Median ${format.percent(rows[at].median)}`,
      `Middle half ${format.percent(rows[at].lower_quartile)} to ${format.percent(rows[at].upper_quartile)}`]),
    xAxis: categoryAxis('Rank (pages)', rows.map(row => `${rankName(row.rank)} (${format.count(row.pages)})`), width),
    yAxis: shareAxis(`Share of ${target}`),
    series: {
      type: 'boxplot', itemStyle: {color: colour('bar'), borderWidth: 1.5},
      data: rows.map(row => [row.min, row.lower_quartile, row.median, row.upper_quartile, row.max]),
    },
  }));
}
