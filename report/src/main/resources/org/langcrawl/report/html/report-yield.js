'use strict';

function yieldSection() {
  const {totals, yield: found} = figures;
  const part = (some, all) => format.percent(some / all);
  const reach = [
    {what: 'All', sites: totals.sites, pages: totals.pages},
    {what: `Containing ${target}`, sites: totals.sites_containing_target, pages: totals.pages_containing_target},
    {what: inTarget, sites: totals.sites_in_target, pages: totals.pages_in_target},
    {what: 'In the corpus', sites: totals.sites_in_corpus, pages: totals.pages_in_corpus},
  ];
  return {
    id: 'yield', title: 'Yield',
    lead: found.requests
      ? `${format.percent(found.harvest_rate)} of ${format.of(found.requests, 'page request')} brought a page that is in the corpus.`
      : 'These pages were imported, so there are no requests and no harvest rate.',
    cards: [
      found.harvest.length > 0 && tableCard('yield-harvest', 'Harvest rate',
        'A page that later leaves the corpus is taken off at that time.',
        [column.count('requests', 'Requests'), column.count('harvested', 'Harvested'),
          column.share('harvest_rate', 'So far'), column.share('recent_rate', 'Recent')],
        {drawing: harvestChart}),
      found.other_requests.length > 0 && tableCard('yield-other_requests', 'Where the other requests went', 'Page requests that brought no page of the corpus.',
        [column.text('cause', 'Cause', format.cause), column.bar(column.count('count', 'Requests'))]),
      found.costly_sites.length > 0 && tableCard('yield-costly_sites', 'Sites that took most of the other requests', 'With the commonest cause.',
        [siteColumn, column.bar(column.count('other_requests', 'Other requests')), column.count('requests', 'Of all'),
          column.text('cause', 'Cause', format.cause)]),
      tableCard('yield-growth', 'Growth of the corpus', 'Pages in the order of fetching, as they are judged now.',
        [column.count('pages', 'Pages'), column.count('corpus_pages', 'In the corpus')], {drawing: growthChart}),
      card('totals', 'Pages and sites',
        `A page is in ${target} when that is its main language, and contains it when one sentence is. A site counts if one of its pages does.`,
        new Table('Pages and sites', [
          column.text('what', 'Which'),
          column.bar(column.count('pages', 'Pages', pages => `${format.count(pages)} (${part(pages, totals.pages)})`)),
          column.bar(column.count('sites', 'Sites', sites => `${format.count(sites)} (${part(sites, totals.sites)})`)),
        ], reach).element),
      tableCard('yield-content_types', 'Content types', 'Of stored pages.',
        [column.text('content_type', 'Type'), column.bar(column.count('pages', 'Pages')),
          column.count('pages_in_target', inTarget), column.size('bytes', 'Size')]),
      tableCard('yield-page_sizes', 'Page sizes', 'Of the whole response, markup included.',
        [column.text('size', 'Size'), column.count('pages', 'Pages'), column.count('pages_in_target', inTarget)],
        {drawing: (rows, title) => barChart(title, rows, sizeLabel,
          [[inTarget, row => row.pages_in_target, 'accent'], ['Others', row => row.pages - row.pages_in_target, 'neutral']],
          {x: 'Size in kB', y: 'Pages', stacked: true})}),
      tableCard('yield-status_codes', 'Status codes', 'Of stored pages, redirects (3xx) and errors.',
        [column.text('status', 'Status'), column.bar(column.count('answers', 'Answers')), column.share('share', 'Share')]),
      ...causeCards(),
    ],
  };
}

function causeCards() {
  const columns = [column.text('cause', 'Cause', format.cause), column.bar(column.count('count', 'Count'))];
  return [['yield-errors', 'Errors', 'Requests that failed.'], ['yield-drops', 'Dropped', 'URLs and answers that were left out on purpose.']]
    .filter(([name]) => rowsOf(name).length)
    .map(([name, title, remark]) => tableCard(name, title, remark, columns));
}

const sizeLabel = row => row.size.replace('under ', '<').replace(' kB or more', '+').replace(' kB', '');

function harvestChart(rows, title) {
  return chart(title, () => ({
    legend: legend(),
    tooltip: tooltip(at => [`After ${format.of(rows[at].requests, 'request')}`,
      `So far: ${format.percent(rows[at].harvest_rate)}`, rows[at].recent_rate == null ? 'No requests since the point before' : `Recent: ${format.percent(rows[at].recent_rate)}`]),
    xAxis: axis('value', 'Page requests', format.compact, {minInterval: 1}),
    yAxis: shareAxis('Of requests'),
    series: [
      line('So far', rows.map(row => [row.requests, row.harvest_rate])),
      line('Recent', rows.map(row => [row.requests, row.recent_rate]), {connectNulls: true, lineStyle: {width: 1, type: 'dashed'}}),
    ],
  }));
}

function growthChart(found, title) {
  const rows = [{pages: 0, corpus_pages: 0}, ...found];
  return chart(title, () => ({
    tooltip: tooltip(at => [`After ${format.of(rows[at].pages, 'page')}`, `${format.count(rows[at].corpus_pages)} in the corpus`]),
    xAxis: axis('value', 'Pages fetched', format.compact, {minInterval: 1}),
    yAxis: countAxis('Pages in the corpus'),
    series: line('Corpus', rows.map(row => [row.pages, row.corpus_pages]), {areaStyle: {opacity: 0.12}}),
  }));
}
