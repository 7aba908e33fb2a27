'use strict';
// Puts the dashboard together, and keeps it current.

const progress = new Progress();
const siteDialog = new SiteDialog(refresh, site => siteList.focus(site));
const siteList = new SiteList(site => siteDialog.open(site));
let pageCount = 0;
let searching = null;

async function refresh() {
  try {
    const status = await ask('status');
    pageCount = status.crawl.pages;
    progress.show(status);
    await siteList.refresh();
    say('trouble', '');
  } catch (error) {
    say('state', '');
    say('trouble', error.message);
  }
}

/** A large crawl is slow to sum up, and is asked less often so as not to be slowed itself. */
async function keepCurrent() {
  const began = performance.now();
  if (!document.hidden || !pageCount) await refresh();
  setTimeout(keepCurrent, Math.max(2000, 10 * Math.min(3000, performance.now() - began)));
}

async function search(text) {
  searching?.abort();
  const {signal} = searching = new AbortController();
  const hits = byId('hits');
  hits.replaceChildren();
  say('search-said', 'Searching…');
  try {
    for await (const {searched, hit, complete} of lines(await request('search', {text}, {signal}))) {
      if (hit) hits.append(quote(hit, ' · ', siteButton(hit.site, site => siteDialog.open(site))));
      const found = format.of(hits.children.length, 'page');
      if (complete !== null) return say('search-said', complete ? `Found on ${found} of ${format.count(searched)}.` : `The first ${found} with it.`);
      if (!hit) say('search-said', `Searched ${format.count(searched)} of ${format.of(pageCount, 'page')}…`);
    }
    say('search-said', 'The search broke off. Try it again.');
  } catch (error) {
    if (!signal.aborted) say('search-said', error.message);
  }
}

async function addSeeds(box) {
  try {
    const {message} = await ask('seeds', {}, {method: 'POST', body: box.value});
    // Lines that were skipped stay, so that they can be mended.
    if (!message.includes('skipped')) box.value = '';
    say('seed-said', message);
  } catch (error) {
    say('seed-said', error.message);
  }
}

function onSubmit(form, action) {
  byId(form).addEventListener('submit', event => {
    event.preventDefault();
    action();
  });
}

onSubmit('search-form', () => search(byId('search-text').value));
onSubmit('seed-form', () => addSeeds(byId('seed-text')));
keepCurrent();
