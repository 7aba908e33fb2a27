'use strict';
// What the report's sections share.

const figures = embedded('figures');
const sheets = embedded('sheets');
const target = figures.about.language_name;
const inTarget = `In ${target}`;
const targetText = `${target} text`;

function download(label, title, file, type, content) {
  const click = () => {
    const href = URL.createObjectURL(new Blob([content()], {type}));
    el('a', {href, download: `${figures.about.language}-${file}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  };
  return el('button', {type: 'button', class: 'small', 'data-file': file, 'aria-label': `Download ${label}: ${title}`, click}, `↓ ${label}`);
}

// Without the byte-order mark, Excel misreads UTF-8.
const csv = (name, title, label = 'CSV') => download(label, title, `${name}.csv`, 'text/csv', () => `\uFEFF${sheets[name]}`);

/** The rows of the table with this name, such as sites-tlds. */
function rowsOf(name) {
  const [section, field] = name.split('-');
  return figures[section][field];
}

function card(name, title, remark, content, {wide = false, downloads = []} = {}) {
  return el('article', {id: name, class: wide ? 'card wide' : 'card'},
    el('header', {}, el('h3', {}, title), el('span', {}, downloads, csv(name, title))),
    remark && note(remark),
    content);
}

/** A card with one table. With `drawing`, the chart comes first and the table is folded away under it. */
function tableCard(name, title, remark, columns, {drawing, ...options} = {}) {
  const rows = rowsOf(name);
  const table = new Table(title, columns, rows, options).element;
  const content = drawing && rows.length
    ? [drawing(rows, title), el('details', {}, el('summary', {}, 'Table'), table)]
    : table;
  return card(name, title, remark, content, options);
}

const siteColumn = column.long('site', 'Site', site => link(`https://${site}/`, site));
