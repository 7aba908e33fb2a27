'use strict';
// One sentence at a time, with one key for each answer.

class Reviewer {
  #questions = [];
  #at = 0;
  /** Requests go one after another, so that a fast typist's answers are saved in order. */
  #saving = Promise.resolve();

  constructor() {
    byId('review-start').addEventListener('click', () => report('review-said', 'Choosing sentences…', () => this.#start()));
    byId('question').addEventListener('keydown', event => {
      if (event.target.matches('input') || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      // By its place on the keyboard, so that an Urdu layout works too.
      const key = byId('question').querySelector(`[data-key="${event.code.replace(/^(Digit|Numpad|Key)/, '')}"]`);
      if (key) event.preventDefault();
      key?.click();
    });
    onSubmit('named-form', () => this.#answer(byId('named').value, true));
    onSubmit('teach-form', () => report('teach-said', 'Reading…', async () => {
      this.#showPending(await tell('teach', {language: byId('teach-language').value}, byId('teach-text').value));
      byId('teach-text').value = '';
      return 'Added to your answers above. Apply them to teach the model.';
    }));
    byId('teach-language').value = crawl.first;
    this.#onPress('preview', 'Trying the answers on the stored pages…', async () => {
      const {message, examples} = await ask('preview');
      byId('changes').replaceChildren(...examples.map(({quote: one, was}) => quote(one, `Was ${was}, would be ${one.language}`)));
      return message;
    });
    this.#onPress('apply', 'Teaching the model and relabelling. A large crawl takes some minutes…', async () => {
      const {message} = await tell('apply');
      this.#finish();
      changed();
      return `${message} You can undo it under History.`;
    });
    this.#onPress('discard', '', async () => {
      if (!confirm('Throw away the answers that you have not applied?')) return '';
      this.#showPending(await tell('discard'));
      this.#finish();
    });
  }

  #onPress(id, waiting, work) {
    byId(id).addEventListener('click', async () => {
      byId('answer-actions').inert = true;
      await report('answers-said', waiting, () => this.#saving.then(work));
      byId('answer-actions').inert = false;
    });
  }

  async refresh() {
    this.#showPending(await ask('pending'));
  }

  #showPending({count, message}) {
    say('pending', count ? `Not yet applied: ${message}` : 'No answers are waiting.');
    byId('answer-actions').hidden = !count;
    byId('changes').replaceChildren();
  }

  async #start() {
    await this.#saving;
    this.#questions = (await ask('questions')).questions;
    this.#show(0);
    return this.#questions.length ? '' : `The crawl has no ${crawl.language} sentences left to ask about.`;
  }

  #finish() {
    this.#questions = [];
    this.#show(0);
    say('review-said', '');
  }

  #show(at) {
    this.#at = at;
    const question = this.#questions[at];
    const choice = (key, label, click) => button([key && el('kbd', {}, key === 'Backspace' ? '⌫' : key), label], click, {'data-key': key});
    byId('review-intro').hidden = Boolean(question);
    byId('question').hidden = !this.#questions.length;
    byId('named-form').hidden = !question;
    byId('named').value = '';
    say('asking', question ? `Sentence ${at + 1} of ${this.#questions.length}. Which language is it?` : 'That was the last of these. Apply your answers below.');
    byId('asked').replaceChildren(question ? quote(question.quote) : '');
    byId('choices').replaceChildren(...question ? [
      ...question.choices.map(({code, name}, place) => choice(place < 9 && `${place + 1}`, name, () => this.#answer(code))),
      choice('0', 'Another language, or not text', () => this.#answer('und')), choice('S', 'Skip', () => this.#show(at + 1)),
    ] : [], at ? choice('Backspace', 'Back', () => this.#back()) : '');
    byId('question').focus({preventScroll: at > 0});
  }

  #answer(language, typed = false) {
    const {quote: {sentence, url}, random} = this.#questions[this.#at];
    this.#save(this.#at + 1, 'answer', JSON.stringify({text: sentence.text, url, label: sentence.language, language, typed, random}));
  }

  #back() {
    this.#save(this.#at - 1, 'withdraw', this.#questions[this.#at - 1].quote.sentence.text);
  }

  /** Moves on at once, and comes back if the answer is refused. */
  #save(next, path, body) {
    const at = this.#at;
    say('review-said', '');
    this.#show(next);
    this.#saving = this.#saving.then(() => tell(path, {}, body)).then(pending => this.#showPending(pending), error => {
      this.#show(Math.min(at, this.#at));
      say('review-said', `That was not saved. ${error.message}`);
    });
  }
}
