'use strict';
// A table that sorts by any column, and shows its rows a few at a time.

/** Kinds of column. `show` turns a value, and its row, into text or an element. */
const column = {
  text: (key, label, show = String) => ({key, label, show, style: 'short'}),
  long: (key, label, show = String) => ({key, label, show, style: 'long'}),
  count: (key, label, show = format.count) => ({key, label, show, style: 'number'}),
  size: (key, label) => column.count(key, label, format.size),
  share: (key, label) => column.count(key, label, format.percent),
  /** For codes, which are shown and sorted by their names. */
  named: (plain, name) => ({...plain, name, show: (value, row) => plain.show(name(value), row)}),
  bar: plain => ({...plain, bar: true}),
};

/** For the figures of each of a crawl's languages. `show` is for the language's name. */
const languageColumns = (show = String) => [
  column.text('name', 'Language', show), column.text('language', 'Code'), column.count('sites_with_target', 'Sites'), column.count('pages_in_target', 'Pages in it'),
  column.count('pages_in_corpus', 'In the corpus'), column.count('new_sentences', 'Sentences'), column.bar(column.count('new_words', 'Words')),
];

const byName = new Intl.Collator('en', {numeric: true}).compare;

class Table {
  #rows = [];
  #filters = [];
  #sorted = null;
  #descending = false;

  constructor(label, columns, rows, {step = 10, empty = 'None.'} = {}) {
    Object.assign(this, {columns, step, limit: step});
    this.headers = columns.map(one => el('th', {scope: 'col', class: one.style},
      el('button', {type: 'button', click: () => this.#sort(one)}, one.label)));
    this.body = el('tbody');
    this.scroll = el('div', {class: 'scroll', tabindex: 0, role: 'region', 'aria-label': label},
      el('table', {}, el('thead', {}, el('tr', {}, this.headers)), this.body));
    this.empty = note(empty);
    this.position = el('span', {class: 'note'});
    this.more = el('button', {type: 'button', class: 'small', click: () => this.#extend()});
    this.footer = el('div', {class: 'controls'}, this.position, this.more);
    this.forPaper = el('p', {class: 'note printed'});
    this.element = el('div', {}, this.forPaper, this.scroll, this.empty, this.footer);
    this.show(rows);
  }

  /** `filters` say in words how the rows were chosen, for a printed page, which has no controls. */
  show(rows, filters = []) {
    this.#rows = rows;
    this.#filters = filters.filter(Boolean);
    this.#draw();
  }

  #draw() {
    const rows = this.#rows;
    const largest = this.columns.map(one => one.bar && rows.reduce((most, row) => Math.max(most, row[one.key]), 0));
    const shown = this.inOrder().slice(0, this.limit);
    this.body.replaceChildren(...shown.map(row => el('tr', {}, this.columns.map((one, at) => {
      const value = row[one.key];
      const cell = el('td', {class: one.style}, value == null ? one.missing ?? '–' : one.show(value, row));
      if (largest[at]) {
        cell.classList.add('bar');
        cell.style.setProperty('--part', `${100 * value / largest[at]}%`);
      }
      return cell;
    }))));
    this.scroll.hidden = !rows.length;
    this.empty.hidden = rows.length > 0;
    this.footer.hidden = rows.length <= this.step;
    this.position.textContent = `${format.count(shown.length)} of ${format.count(rows.length)} rows`;
    this.more.textContent = shown.length < rows.length ? 'Show more' : 'Show fewer';
    this.forPaper.textContent = (this.#filters.length ? `Filtered: ${this.#filters.join('; ')}. ` : '')
      + (shown.length < rows.length ? `The first ${this.position.textContent}; ${format.count(rows.length - shown.length)} left out.` : '');
  }

  #extend() {
    this.limit = this.limit < this.#rows.length ? this.limit * 4 : this.step;
    this.#draw();
  }

  #sort(by) {
    this.#descending = this.#sorted === by ? !this.#descending : by.style === 'number';
    this.#sorted = by;
    this.headers.forEach(header => header.removeAttribute('aria-sort'));
    this.headers[this.columns.indexOf(by)].setAttribute('aria-sort', this.#descending ? 'descending' : 'ascending');
    this.#draw();
  }

  /** All the rows, with those that "Show more" would show. */
  inOrder() {
    if (!this.#sorted) return this.#rows;
    const {key, style, name = value => value} = this.#sorted;
    const compare = style === 'number' ? (a, b) => a - b : byName;
    const sign = this.#descending ? -1 : 1;
    // An empty cell goes last in either direction.
    const blank = row => (row[key] ?? '') === '';
    return [...this.#rows].sort((a, b) => blank(a) || blank(b) ? blank(a) - blank(b) : sign * compare(name(a[key]), name(b[key])));
  }
}
