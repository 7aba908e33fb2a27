'use strict';
// The dialog in which one site is read and judged.

const ACTIONS = {
  human: 'Mark as human', translated: 'Mark as translated', misdetected: `Mark as not ${crawl.target}`, park: 'Park', revive: 'Revive',
  deepen: 'Go ten links deeper', undo: 'Undo', reset: 'Take back all my decisions',
};

/** A placeholder such as [word] is set apart, or its Latin letters would turn an Urdu phrase around. */
const phrases = list => list.map(phrase => el('bdi', {class: 'phrase', lang: crawl.tag}, phrase.split(/(\[\w+])/).map((part, at) => at % 2 ? el('bdi', {}, part) : part)));

class SiteDialog {
  #site = null;
  #busy = false;

  constructor() {
    this.buttons = Object.entries({
      human: ({site}) => site.verdict === 'ruled_human',
      translated: ({site}) => site.translation_evidence.includes('ruled translated by the user'),
      misdetected: ({site}) => site.misdetected,
      park: ({site}) => ['parked', 'blocked'].includes(site.state),
      revive: ({site}) => site.state !== 'parked',
      undo: ({history}) => !history.some(decision => decision.undoable),
      reset: ({decided}) => !decided,
    }).map(([action, pointless]) => ({pointless, element: this.#button(action, {'data-action': action})}));
    byId('site-actions').append(...this.buttons.map(({element}) => element));
    byId('site').addEventListener('close', () => document.activeElement.dataset.site || siteList.focus(this.#site));
  }

  #button(action, more) {
    return button(ACTIONS[action], event => event.target.getAttribute('aria-disabled') === 'true' || this.#decide(action), more);
  }

  async open(site, name) {
    this.#site = site;
    byId('site-name').replaceChildren(name);
    ['site-facts', 'site-likelihood', 'site-sample'].forEach(id => byId(id).replaceChildren());
    this.#disable(() => true);
    if (!byId('site').open) byId('site').showModal();
    await report('site-said', 'Reading…', () => this.#load());
  }

  // Not `disabled`, which would take the focus from the button just pressed.
  #disable(when) {
    this.buttons.forEach(one => one.element.setAttribute('aria-disabled', when(one)));
  }

  async #decide(action) {
    if (this.#busy) return;
    this.#busy = true;
    this.#disable(() => true);
    await report('site-said', 'Applying…', async () => {
      const {message} = await tell('decide', {site: this.#site, action}).catch(error => error);
      this.#busy = false;
      await this.#load();
      return message;
    });
    changed();
  }

  async #load() {
    const detail = await ask('site', {site: this.#site});
    const {site, address, sample, history} = detail;
    if (site.site !== this.#site) return;
    byId('site-name').replaceChildren(link(address, site.name));
    byId('site-facts').replaceChildren(...this.#facts(detail));
    byId('site-sample').replaceChildren(
      history.length ? el('ul', {id: 'site-history', class: 'note'}, history.map(one => el('li', {}, `${moment(one.at)}: ${describeDecision(one)}`))) : '',
      el('h3', {}, 'Sample sentences'),
      sample.sentences.length ? el('ul', {class: 'quotes'}, sample.sentences.map(one => quote(one, one.language))) : note('No text is stored from this site.'));
    this.#disable(({pointless}) => pointless(detail));
    if (site.pages_containing_target) this.#showLikelihood(site.site);
  }

  #facts({site, sample, findings}) {
    const evidence = [...new Set([...site.translation_evidence, ...sample.page_evidence])];
    return [
      site.pages ? el('p', {}, `${format.of(site.pages, 'page')}: ${format.count(site.pages_in_target)} ${site.misdetected ? 'taken for' : 'in'} ${crawl.language}, `
        + `${format.count(site.pages_containing_target)} with some of it, and ${format.count(site.pages_in_corpus)} in the corpus.`) : '',
      note([`State: ${siteState(site)}`, `${format.count(site.queued)} queued`, site.country && `hosted in ${site.country_name}`, site.category].filter(Boolean).join(' · ')),
      findings.length ? el('h3', {}, 'Why it has given no more') : '',
      el('ul', {id: 'findings'}, findings.map(({text, action, other_site: other}) => el('li', {}, `${text} `,
        action && this.#button(action.toLowerCase(), {class: 'small'}), other && button('Open that site', () => this.open(other, other), {class: 'small'})))),
      el('h3', {}, 'Verdict: ', verdictBadge(siteVerdict(site))),
      evidence.length ? el('ul', {id: 'evidence'}, evidence.map(reason => el('li', {}, reason)))
        : site.pages_containing_target ? note('Its pages have no marks of machine translation.') : '',
    ];
  }

  async #showLikelihood(site) {
    const score = await ask('likelihood', {site}).catch(error => ({translation_basis: error.message}));
    if (site !== this.#site) return;
    byId('site-likelihood').replaceChildren(...score.translation_likelihood == null ? [note(`Whether it reads like machine translation is not known. ${score.translation_basis}`)] : [
      el('p', {}, `Reads like machine translation: ${format.roundPercent(score.translation_likelihood)}. This alone decides nothing.`),
      score.translation_phrases.length ? note('Wording like the translated sites’: ', phrases(score.translation_phrases)) : '',
      score.human_phrases.length ? note('Like the human ones’: ', phrases(score.human_phrases)) : '', note(score.translation_basis)]);
  }
}
