'use strict';
// Talking to the dashboard's server.

const crawl = embedded('crawl');
const token = new URLSearchParams(location.search).get('token');
/** One of the crawl's languages, or empty for all. */
const lang = new URLSearchParams(location.search).get('lang') ?? '';

/** The response, or an error whose message is fit to show. */
async function request(path, parameters = {}, options = {}) {
  const response = await fetch(`/api/${path}?${new URLSearchParams({...parameters, token, lang})}`, {headers: {'X-Langcrawl': 'dashboard'}, ...options})
    .catch(() => {
      throw new Error(`The dashboard no longer answers, so the crawl may have ended. To see it again: langcrawl dashboard ${crawl.folder}`);
    });
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

const ask = async (...what) => (await request(...what)).json();

/** Each line of JSON in a response, as it arrives. */
async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (rest + part.value).split('\n');
    rest = whole.pop();
    yield* whole.map(text => JSON.parse(text));
  }
}

/** Changes an element's text only when it is new, or a screen reader would say it again. */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function quote({url, before, marked, after, language, tag, right_to_left: rightToLeft}, ...more) {
  return el('li', {},
    el('p', {class: 'crawled', lang: tag, dir: rightToLeft ? 'rtl' : 'ltr'}, before, marked && el('mark', {}, marked), after),
    note(`${language} · `, link(url), ...more));
}
