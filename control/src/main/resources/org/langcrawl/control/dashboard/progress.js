'use strict';
// The crawl's state, its totals and their history.

const ENDINGS = {
  page_budget: 'its page budget is spent', time_budget: 'its time is up', nothing_left: 'nothing is left to fetch',
  no_new_text: 'it had stopped finding new text', no_seed_answered: 'no seed answered', stopped: 'it was asked to stop',
  dead_hosts: 'the hosts that were left did not answer', network_down: 'no host answered for ten minutes',
  imported: 'it has read its archives', merged: 'it has read the crawls that it merges',
};

const isRunning = status => ['running', 'waiting_for_network'].includes(status.state);

function describeState(status) {
  const resume = status.queued ? ` To carry on: langcrawl crawl --out ${crawl.folder}` : '';
  if (isRunning(status)) return status.state === 'running' ? 'Running.' : 'Running, and waiting for the network.';
  return status.ending ? `Ended: ${ENDINGS[status.ending] ?? format.words(status.ending)}.${resume}` : `Not running.${resume}`;
}

class Progress {
  #history = [];
  #readings = [];
  #languages = '';

  constructor() {
    const rate = (count, row) => count / Math.max(1, row.seconds);
    const perSecond = value => value.toLocaleString('en', {maximumSignificantDigits: 3});
    this.charts = [
      this.#chartCard('Requests a second', () => yAxis(null, perSecond), [['Requests', row => rate(row.requests, row), perSecond],
        ['Errors', row => rate(row.errors, row), perSecond]]),
      this.#chartCard('Harvest rate', () => shareAxis(null), [['Harvest', row => row.requests ? Math.max(0, Math.min(1, row.harvested / row.requests)) : null, format.percent]]),
      this.#chartCard('Queue, with parked sites', () => countAxis(null), [['Queued', row => row.queued, format.count]]),
    ];
    this.errors = new Table('Errors', [column.text('cause', 'Cause', format.cause), column.bar(column.count('count', 'Count'))], [],
      {step: 4, empty: 'No request has failed.'});
    const none = {step: 4, empty: 'Every request has brought a page of the corpus.'};
    this.otherRequests = new Table('Other requests', [column.text('cause', 'Cause', format.cause), column.bar(column.count('count', 'Requests'))], [], none);
    this.costly = new Table('Costly sites', [column.long('name', 'Site', (name, row) => siteButton(row.site, name)), column.bar(column.count('count', 'Requests'))], [], none);
    byId('requests').append(...this.charts.map(({card}) => card), el('article', {id: 'errors', class: 'card'}, el('h3', {}, 'Errors'), this.errors.element),
      el('article', {id: 'other-requests', class: 'card'}, el('h3', {}, 'Where the other requests went'), this.otherRequests.element),
      el('article', {id: 'costly', class: 'card'}, el('h3', {}, 'Sites that took most of them'), this.costly.element));
    this.archives = new Table('Archives', [column.long('name', 'Archive'), column.count('bytes', 'Size', bytes => bytes ? format.size(bytes) : '–'),
      column.text('done', 'Read', done => done ? 'whole' : 'not to its end')], [], {step: 4});
    this.skipped = new Table('Skipped pages', [column.text('language', 'Language'), column.bar(column.count('pages', 'Pages'))], [], {step: 4});
    this.moreArchives = note('Only the first archives are listed.');
    byId('imports').append(el('article', {class: 'card'}, el('h3', {}, 'What was imported'), this.archives.element, this.moreArchives),
      el('article', {class: 'card'}, el('h3', {}, 'Pages without the language, counted but not stored'), this.skipped.element));
  }

  /** Each series is [name, a row's value, its format]. */
  #chartCard(title, upright, series) {
    const drawing = chart(`${title}, over time`, () => ({
      grid: {left: 8, right: 22, top: series.length > 1 ? 26 : 12, bottom: 4, containLabel: true},
      legend: series.length > 1 ? legend() : undefined,
      tooltip: tooltip(at => [new Date(this.#history[at].at).toLocaleString('en-GB'),
        ...series.map(([name, value, show]) => `${name}: ${show(value(this.#history[at]) ?? 0)}`)]),
      xAxis: axis('time', null, undefined, {splitNumber: 4}),
      yAxis: {...upright(), splitNumber: 3},
      series: series.map(([name, value]) => line(name, this.#history.map(row => [row.at, value(row)]))),
    }), 'low');
    const waiting = note('A chart needs ten seconds of crawling.');
    return {drawing, waiting, card: el('article', {class: 'card'}, el('h3', {}, title), waiting, drawing)};
  }

  show({at, crawl: status, history, archives, more_archives: moreArchives, skipped, site_names: names}) {
    const causes = counts => Object.entries(counts).map(([cause, count]) => ({cause, count}));
    const errors = causes(status.errors);
    const crawled = status.requests > 0 || !archives.length;
    say('state', describeState(status));
    byId('headline').replaceChildren(tiles([
      ['Corpus sentences', format.count(status.new_sentences), `with ${format.of(status.new_words, 'word')}`],
      ['Corpus pages', format.count(status.pages_in_corpus), `of ${format.count(status.pages)}; ${format.count(status.pages_in_target)} in ${crawl.language}`],
      [`Sites with ${crawl.language}`, format.count(status.sites_with_target), `${format.count(status.sites_translated)} translated, ${format.count(status.sites_suspected)} suspected`],
      archives.length && ['Imported', format.count(status.imported), 'pages from archives'],
      crawled && ['Requests a second', this.#rate(Date.parse(at), status), `${format.count(status.requests)} in all`],
      crawled && ['Harvest rate', status.requests ? format.percent(status.harvest_rate) : '–', 'brought a page of the corpus'],
      ['Queue', format.count(status.queued), `and ${format.count(status.parked)} parked`],
      ['Errors', format.count(errors.reduce((sum, {count}) => sum + count, 0)), errors.length ? `most often ${format.cause(errors[0].cause)}` : ''],
    ].filter(Boolean)));
    this.#showLanguages(status);
    byId('imports').hidden = !archives.length;
    byId('requests').hidden = !crawled;
    this.archives.show(archives);
    this.moreArchives.hidden = !moreArchives;
    this.skipped.show(skipped);
    this.skipped.element.parentElement.hidden = !skipped.length;
    this.errors.show(errors);
    this.otherRequests.show(causes(status.other_requests));
    this.costly.show(status.costly.map(({site, other_requests: counts}) => ({site, name: names[site], count: Object.values(counts).reduce((sum, count) => sum + count)})));
    this.#history = history;
    for (const {drawing, waiting} of this.charts) {
      drawing.hidden = !history.length;
      waiting.hidden = history.length > 0;
      drawing.redraw();
    }
  }

  #showLanguages({by_language: languages, part_of: whole}) {
    const latest = JSON.stringify([languages, whole]);
    if (latest === this.#languages) return;
    const address = language => `/?${new URLSearchParams({token, lang: language})}`;
    if (whole) {
      byId('languages').replaceChildren(note('Requests, errors, the queue and the charts are the whole crawl’s. ', el('a', {href: address('')}, 'Show all languages')));
    } else if (languages) {
      if (!this.#languages) {
        this.languages = new Table('Languages', languageColumns((name, row) => el('a', {href: address(row.language)}, name)), []);
        byId('languages').append(el('article', {class: 'card'}, el('h3', {}, 'Languages'), this.languages.element));
      }
      this.languages.show(languages);
    }
    this.#languages = latest;
  }

  /** Over the last few readings, so that it is steady but live. */
  #rate(now, status) {
    this.#readings = isRunning(status) ? [...this.#readings.slice(-4), [now, status.requests]] : [];
    if (this.#readings.length < 2) return '–';
    const [then, requests] = this.#readings[0];
    return (1000 * (status.requests - requests) / Math.max(1, now - then)).toFixed(1);
  }
}
