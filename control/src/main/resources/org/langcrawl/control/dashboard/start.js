'use strict';
// Puts the dashboard together, and keeps it current.

const progress = new Progress();
const siteDialog = new SiteDialog();
const siteList = new SiteList();
const reviewer = new Reviewer();
let ended = false;

async function refresh() {
  try {
    const status = await ask('status');
    if (ended) return;
    progress.show(status);
    await siteList.refresh();
    if (!ended) say('trouble', '');
  } catch (error) {
    if (ended) return;
    say('state', '');
    say('trouble', error.message);
  }
}

/** After a decision. */
function changed() {
  Promise.all([refresh(), showHistory(), reviewer.refresh()]).catch(error => say('trouble', error.message));
}

/** A large crawl is slow to sum up, and is asked less often so as not to be slowed itself. */
async function keepCurrent() {
  const began = performance.now();
  if (!document.hidden && !ended) await refresh();
  setTimeout(keepCurrent, Math.max(2000, 10 * Math.min(3000, performance.now() - began)));
}

/** The server answers this only as it closes. */
async function awaitEnd() {
  const {status, sites} = await ask('end').catch(() => ({}));
  if (!status) return;
  ended = true;
  progress.show(status);
  siteList.find.value = '';
  siteList.kind.select.value = 'all';
  siteList.show(sites);
  say('trouble', `The dashboard has closed, and these are its last figures. Your answers are saved. ${reopen}`);
}

document.querySelectorAll('dialog header button').forEach(close => close.addEventListener('click', () => close.closest('dialog').close()));
byId('rank').addEventListener('click', rankSites);
onSubmit('search-form', () => search(byId('search-text').value));
onSubmit('seed-form', addSeeds);
['search-text', 'teach-text'].forEach(id => byId(id).lang = crawl.tag);
changed();
awaitEnd();
setTimeout(keepCurrent, 2000);
