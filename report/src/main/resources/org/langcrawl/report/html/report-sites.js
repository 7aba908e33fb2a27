'use strict';

function sitesSection() {
  const {totals, sites} = figures;
  const group = first => [first, column.count('sites', 'Sites'), column.count('pages', 'Pages'), column.size('bytes', 'Size'),
    column.count('pages_in_target', inTarget), column.count('corpus_pages', 'In the corpus'), column.bar(column.size('target_bytes', targetText))];
  const without = (columns, ...keys) => columns.filter(one => !keys.includes(one.key));
  return {
    id: 'sites', title: 'Sites',
    lead: `${format.of(totals.sites, 'site')} on ${format.of(totals.domains, 'registered domain')} gave a page. `
      + `A site’s share is how much of the text fetched from it is in ${target}.`,
    cards: [
      tableCard('sites-tlds', 'Top-level domains', null, group(column.named(column.text('name', 'Domain', tld => tld.startsWith('(') ? tld : `.${tld}`), hostName))),
      tableCard('sites-domains', 'Registered domains', cutShort(sites.domains.length, totals.domains),
        without(group(column.named(column.long('name', 'Domain'), hostName)), 'sites')),
      tableCard('sites-share_distribution', `Share of ${target} per site`,
        `The chart leaves out ${format.of(totals.sites - totals.sites_containing_target, 'site')} with none of it.`,
        group(column.text('name', 'Share')),
        {step: 20, drawing: (rows, title) => barChart(title, rows.slice(1), row => row.name.replace('%', ''),
          [['Sites', row => row.sites, 'accent']], {x: 'Share in %', y: 'Sites'})}),
      tableCard('sites-thresholds', 'What remains at each threshold', `Of the sites with any ${target}, if those below a share are dropped.`,
        [column.count('min_share', 'At least', share => share ? format.roundPercent(share) : 'any'), column.count('sites', 'Sites'),
          column.count('pages', 'Pages'), column.count('pages_in_target', inTarget), column.size('target_bytes', targetText)],
        {step: 20, drawing: thresholdChart}),
      tableCard('sites-verdicts', 'Verdicts', `On the sites where the model found ${target}. Suspected ones stay in the corpus.`,
        without(group(column.text('name', 'Verdict', verdictBadge)), 'bytes', 'pages')),
      tableCard('sites-categories', 'Categories', 'From donated seeds, or set by hand.', without(group(column.text('name', 'Category')), 'bytes')),
      donorsCard(),
      siteListCard(),
    ],
  };
}

const cutShort = (listed, all) => listed < all ? `The ${format.count(listed)} richest of ${format.count(all)}.` : null;

function thresholdChart(rows, title) {
  return chart(title, () => ({
    legend: legend(),
    tooltip: tooltip(at => [`At least ${format.roundPercent(rows[at].min_share)}`, format.of(rows[at].sites, 'site'),
      `${format.size(rows[at].target_bytes)} of ${target}`]),
    xAxis: axis('value', 'Threshold', format.roundPercent, {max: 0.9}),
    yAxis: shareAxis('Remaining'),
    series: [
      line(targetText, rows.map(row => [row.min_share, row.share_of_target_text])),
      line('Sites', rows.map(row => [row.min_share, row.sites / Math.max(1, rows[0].sites)]), {lineStyle: {type: 'dashed'}}),
    ],
  }));
}

function donorsCard() {
  return tableCard('sites-donors', 'Donors',
    'A site is new if the crawl had no page and no seed of it when it was given. New sentences and words are those of the new sites.',
    [column.long('donor', 'Donor'), column.count('sites', 'Sites given'), column.count('sites_with_target', `With ${target}`),
      column.count('pages_in_target', `Pages in ${target}`), column.count('new_sites', 'New sites'),
      column.count('new_sites_with_target', `New, with ${target}`), column.count('new_sentences', 'New sentences'),
      column.bar(column.count('new_words', 'New words'))], {wide: true, empty: 'No seeds were donated.'});
}

function siteListCard() {
  const rows = figures.sites.list;
  const title = 'Sites, with verdicts and evidence';
  const table = new Table(title, [
    siteColumn, column.text('verdict', 'Verdict', verdictBadge), countryColumn('Hosted in'),
    ...rows.some(row => row.category) ? [column.text('category', 'Category')] : [],
    ...rows.some(row => row.donors) ? [column.long('donors', 'Donors')] : [],
    column.count('pages', 'Pages'), column.count('pages_in_target', inTarget),
    column.count('corpus_pages', 'In the corpus'), column.share('target_share', 'Share'),
    column.bar(column.size('target_bytes', targetText)), column.long('evidence', 'Evidence'),
  ], rows, {step: 15, empty: 'No site matches.'});
  const verdictOf = row => verdictBadge(row.verdict).textContent;
  const countryOf = row => row.country ? countryName(row.country) : 'Unknown';
  const text = new Map(rows.map(row =>
    [row, [row.site, hostName(row.site), countryOf(row), verdictOf(row), row.category, row.donors, row.evidence].join(' ')]));
  const show = () => {
    const [typed, wantedVerdict, wantedCountry] = [search.value.trim(), verdict.select.value, country.select.value];
    const {within} = matching(typed.replace(/^https?:\/\/(?:www\.)?([^/]*).*/i, '$1'));
    table.show(
      rows.filter(row => ['', verdictOf(row)].includes(wantedVerdict) && ['', countryOf(row)].includes(wantedCountry) && within(text.get(row))),
      [typed && `with “${typed}”`, wantedVerdict && `verdict: ${wantedVerdict}`, wantedCountry && `hosted in: ${wantedCountry}`]);
  };
  const choices = nameOf => [['', 'any'], ...[...new Set(rows.map(nameOf))].sort(byName).map(name => [name, name])];
  const search = searchBox('Find a site, category or evidence', show);
  const verdict = menu('Verdict', choices(verdictOf), show);
  const country = menu('Hosted in', choices(countryOf), show);
  return card('sites-list', title, cutShort(rows.length, figures.totals.sites),
    [el('div', {class: 'controls'}, search, verdict.element, country.element), table.element], {wide: true, table});
}
