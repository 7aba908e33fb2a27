'use strict';
// Talking to the dashboard's server, and the parts that several sections use.

const crawl = embedded('crawl');
const token = new URLSearchParams(location.search).get('token');
/** One of the crawl's languages, or empty for all. */
const lang = new URLSearchParams(location.search).get('lang') ?? '';
const reopen = `To open it again: langcrawl dashboard ${crawl.folder}`;

/** The answer, or an error whose message is fit to show. */
async function ask(path, parameters = {}, options = {}) {
  const response = await fetch(`/api/${path}?${new URLSearchParams({...parameters, token, lang})}`, {headers: {'X-Langcrawl': 'dashboard'}, ...options})
    .catch(() => {
      throw new Error(`The dashboard no longer answers. ${reopen}`);
    });
  if (!response.ok) throw new Error((await response.json()).message);
  return response.json();
}

const tell = (path, parameters, body) => ask(path, parameters, {method: 'POST', body});

/** Changes an element's text only when it is new, or a screen reader would say it again. */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Shows `waiting` in that element while `work` runs, and then the text that it returns, or its failure. */
async function report(id, waiting, work) {
  say(id, waiting);
  say(id, await work().catch(error => error.message) ?? '');
}

function onSubmit(form, action) {
  byId(form).addEventListener('submit', event => {
    event.preventDefault();
    action();
  });
}

const button = (label, click, more = {}) => el('button', {type: 'button', click, ...more}, label);
const siteButton = (site, name) => button(el('bdi', {}, name), () => siteDialog.open(site, name), {class: 'plain', 'data-site': site});
const moment = time => new Date(time).toLocaleString('en-GB', {dateStyle: 'medium', timeStyle: 'short'});

/** Sentences as a paragraph, with their marks. The longest sets its direction, since an Urdu one may begin with a Latin name. */
function paragraph(sentences) {
  const main = sentences.reduce((longest, one) => one.text.length > longest.text.length ? one : longest);
  return el('p', {class: 'crawled', lang: main.tag, dir: main.right_to_left ? 'rtl' : 'ltr'}, sentences.flatMap(({text, marks}) => [
    ...marks.flatMap(({start, end}, at) => [text.slice(marks[at - 1]?.end ?? 0, start), el('mark', {}, text.slice(start, end))]),
    `${text.slice(marks.at(-1)?.end ?? 0)} `]));
}

function quote({sentence, url, site, site_name: name}, remark, searched = '') {
  return el('li', {}, paragraph([sentence]),
    note(remark && `${remark} · `, siteButton(site, name), ' · ', button('Read the page', () => showPage(url, searched), {class: 'plain', 'data-page': url})));
}
