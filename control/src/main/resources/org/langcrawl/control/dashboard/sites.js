'use strict';
// The list of sites, and the ranking of those that read like machine translation.

/** Says more than the record's state, which is "done" whenever nothing is queued. */
function siteState(site) {
  if (site.state === 'active') return site.requests || site.pages ? 'active' : 'not fetched yet';
  if (site.state !== 'done') return site.state;
  if (site.too_deep) return 'cut short';
  if (site.pages) return 'done';
  return site.other_requests.redirect ? 'redirected' : 'gave no page';
}

const siteVerdict = site => !site.pages && site.verdict === 'no_target_text' ? 'no_pages' : site.verdict;

class SiteList {
  #asked = 0;
  #shown = '';
  #typing = 0;

  constructor() {
    // A search reads every site, so it waits for a pause in the typing.
    const refresh = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.refresh().catch(error => say('trouble', error.message)), 250);
    };
    this.find = searchBox('Find a site', refresh);
    this.kind = menu('Show', [['all', 'all sites'], ['target', `with ${crawl.language}`], ['suspected', 'suspected'],
      ['machine_translated', 'machine-translated'], ['ruled_human', 'marked as human'], ['misdetected', `marked as not ${crawl.target}`], ['parked', 'parked']], refresh);
    this.count = el('span', {class: 'note'});
    this.table = new Table('Sites', [
      column.long('name', 'Site', (name, row) => siteButton(row.site, name)), column.text('verdict', 'Verdict', verdictBadge), column.text('state', 'State'),
      column.count('pages', 'Pages'), column.count('pages_in_target', `In ${crawl.language}`), column.count('pages_in_corpus', 'In the corpus'),
      column.bar(column.size('target_bytes', `${crawl.language} text`)), column.count('queued', 'Queued'), column.text('country_name', 'Hosted in'),
    ], [], {step: 12, empty: 'No such site yet.'});
    byId('site-list').append(el('div', {class: 'controls'}, this.find, this.kind.element, this.count), this.table.element);
  }

  async refresh() {
    const turn = ++this.#asked;
    const answer = await ask('sites', {find: this.find.value, show: this.kind.select.value});
    if (turn === this.#asked) this.show(answer);
  }

  show({matching, sites}) {
    this.count.textContent = (sites.length < matching ? `The ${format.count(sites.length)} richest of ` : '') + format.of(matching, 'site');
    const latest = JSON.stringify(sites);
    if (latest !== this.#shown) {
      this.#shown = latest;
      // The rows are made anew, and the keyboard must not lose its place.
      const focused = this.table.body.contains(document.activeElement) && document.activeElement.dataset.site;
      this.table.show(sites.map(site => ({...site, state: siteState(site), verdict: siteVerdict(site), ...site.misdetected && {pages_in_target: 0, target_bytes: 0}})));
      if (focused) this.focus(focused);
    }
  }

  focus(site) {
    this.table.body.querySelector(`[data-site="${CSS.escape(site)}"]`)?.focus({preventScroll: true});
  }
}

function rankSites() {
  return report('ranking-said', 'Reading the sites…', async () => {
    const {summary, sites, unread} = await ask('ranking');
    byId('ranking').replaceChildren(sites.length ? new Table('Sites by likelihood', [
      column.long('name', 'Site', (name, row) => siteButton(row.site, name)), column.bar(column.count('translation_likelihood', 'Likelihood', format.roundPercent)),
      column.count('pages_in_target', 'Pages'),
    ], sites).element : '');
    return `${summary}${sites.length ? ' Open a site for its evidence.' : ''}` + (unread ? ` The ${format.of(unread, 'smallest site')} went unread.` : '');
  });
}
