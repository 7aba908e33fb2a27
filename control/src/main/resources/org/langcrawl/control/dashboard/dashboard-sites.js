'use strict';
// The list of sites, and the dialog in which one is judged.

class SiteList {
  #asked = 0;
  #shown = '';

  constructor(open) {
    const refresh = () => this.refresh().catch(error => say('trouble', error.message));
    this.find = searchBox('Find a site', refresh);
    this.kind = menu('Show', [['all', 'all sites'], ['target', `with ${crawl.language}`], ['suspected', 'suspected'],
      ['machine_translated', 'machine-translated'], ['misdetected', 'misdetected'], ['parked', 'parked']], refresh);
    this.count = el('span', {class: 'note'});
    this.table = new Table('Sites', [
      column.long('site', 'Site', site => siteButton(site, open)), column.text('country', 'Hosted in'), column.count('pages', 'Pages'),
      column.count('pages_in_target', `In ${crawl.language}`), column.share('target_share', 'Share'),
      column.bar(column.size('target_bytes', `${crawl.language} text`)), column.count('queued', 'Queued'),
      column.text('state', 'State'), column.text('verdict', 'Verdict', verdictBadge),
    ], [], {step: 12, empty: 'No such site yet.'});
    byId('site-list').append(el('div', {class: 'controls'}, this.find, this.kind.element, this.count), this.table.element);
  }

  async refresh() {
    const turn = ++this.#asked;
    const {matching, sites} = await ask('sites', {find: this.find.value, show: this.kind.select.value});
    if (turn !== this.#asked) return;
    this.count.textContent = (sites.length < matching ? `The ${format.count(sites.length)} richest of ` : '') + format.of(matching, 'site');
    const latest = JSON.stringify(sites);
    if (latest !== this.#shown) {
      this.#shown = latest;
      // The rows are made anew, and the keyboard must not lose its place.
      const focused = this.table.body.contains(document.activeElement) && document.activeElement.dataset.site;
      this.table.show(sites);
      if (focused) this.focus(focused);
    }
  }

  focus(site) {
    this.table.body.querySelector(`[data-site="${CSS.escape(site)}"]`)?.focus({preventScroll: true});
  }
}

const siteButton = (site, open) => el('button', {type: 'button', class: 'plain', 'data-site': site, click: () => open(site)}, site);

class SiteDialog {
  #site = null;

  /** `changed` is called after a decision, and `closed` with the site when the keyboard has lost its place. */
  constructor(changed, closed) {
    this.changed = changed;
    this.buttons = [
      ['park', 'Park', site => ['parked', 'blocked'].includes(site.state)],
      ['revive', 'Revive', site => site.state !== 'parked'],
      ['human', 'Mark as human', site => site.verdict === 'ruled_human'],
      ['translated', 'Mark as translated', site => site.translation_evidence.includes('ruled translated by the user')],
      ['misdetected', `Mark as not ${crawl.target}`, site => site.misdetected],
    ].map(([action, label, pointless]) => ({
      pointless,
      element: el('button', {type: 'button', 'data-action': action, click: event => this.#decide(action, event.target)}, label),
    }));
    byId('site-actions').append(...this.buttons.map(({element}) => element));
    byId('site-close').addEventListener('click', () => byId('site').close());
    byId('site').addEventListener('close', () => document.activeElement.dataset.site || closed(this.#site));
  }

  async open(site) {
    this.#site = site;
    byId('site-name').replaceChildren(link(`https://${site}/`, site));
    ['site-facts', 'site-sample'].forEach(id => byId(id).replaceChildren());
    this.#disable(() => true);
    say('site-said', 'Reading…');
    byId('site').showModal();
    await this.#load('');
  }

  // Not `disabled`, which would take the focus from the button just pressed.
  #disable(when) {
    this.buttons.forEach(button => button.element.setAttribute('aria-disabled', when(button)));
  }

  async #decide(action, button) {
    if (button.getAttribute('aria-disabled') === 'true') return;
    this.#disable(() => true);
    say('site-said', 'Applying…');
    const {message} = await ask('decide', {site: this.#site, action}, {method: 'POST'}).catch(error => error);
    await this.#load(message);
    this.changed();
  }

  async #load(message) {
    try {
      const {site, sample} = await ask('site', {site: this.#site});
      if (site.site !== this.#site) return;
      byId('site-facts').replaceChildren(...siteFacts(site, sample));
      byId('site-sample').replaceChildren(el('h3', {}, 'Sample sentences'),
        sample.sentences.length ? el('ul', {class: 'quotes'}, sample.sentences.map(one => quote(one))) : note('No text is stored from this site.'));
      this.#disable(({pointless}) => pointless(site));
      say('site-said', message);
    } catch (error) {
      say('site-said', error.message);
    }
  }
}

function siteFacts(site, sample) {
  const evidence = [...new Set([...site.translation_evidence, ...sample.page_evidence])];
  const state = site.state + (site.state_reason ? ` (${format.cause(site.state_reason)})` : '');
  return [
    el('p', {}, `${format.of(site.pages, 'page')}: ${format.count(site.pages_in_target)} in ${crawl.language}, `
      + `${format.count(site.pages_containing_target)} containing it. ${crawl.language} is ${format.percent(site.target_share)} of their text.`),
    note([`State: ${state}`, `${format.count(site.queued)} queued`, site.country && `hosted in ${site.country}`, site.category].filter(Boolean).join(' · ')),
    el('h3', {}, 'Verdict: ', verdictBadge(site.verdict)),
    evidence.length
      ? el('ul', {id: 'evidence'}, evidence.map(reason => el('li', {}, reason)))
      : note('No trace of machine translation has been found.'),
  ];
}
