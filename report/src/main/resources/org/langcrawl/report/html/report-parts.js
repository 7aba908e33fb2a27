'use strict';
// What the report's sections share.

const figures = embedded('figures');
const sheets = embedded('sheets');
const world = embedded('world');
const target = figures.about.language_name;
const inTarget = `In ${target}`;
const targetText = `${target} text`;
const hosts = new Map(Object.entries(embedded('hosts')));
const countryNames = embedded('countries');
const hostName = host => hosts.get(host) ?? host;
const countryName = code => countryNames[code] ?? world.features.find(feature => feature.properties.country === code).properties.name;

function download(label, title, file, type, content) {
  const click = async () => {
    const href = URL.createObjectURL(new Blob([await content()], {type}));
    el('a', {href, download: `${figures.about.language}-${file}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  };
  return el('button', {type: 'button', class: 'small', 'data-file': file, 'aria-label': `Download ${label}: ${title}`, click}, `↓ ${label}`);
}

/** The rows of the table with this name, such as sites-tlds. */
function rowsOf(name) {
  const [section, field] = name.split('-');
  return figures[section][field];
}

/** A button for the rows that `table` has, in its order, or else for all. Their lines come ready-made, with no formula in them. */
function csv(name, title, table, label = 'CSV') {
  const [header, ...lines] = sheets[name];
  const chosen = () => {
    const lineOf = new Map(rowsOf(name).map((row, at) => [row, lines[at]]));
    return table.inOrder().map(row => lineOf.get(row));
  };
  // Without the byte-order mark, Excel misreads UTF-8.
  return download(label, title, `${name}.csv`, 'text/csv', () => `\uFEFF${header}${(table ? chosen() : lines).join('')}`);
}

/** Buttons that save a chart. `remarks` gives the lines under its title. */
function pictures(name, title, chartElement, remarks) {
  const svg = () => picture(chartElement, title, [...remarks(), `${document.title}. ${byId('dates').textContent}`]);
  return [download('SVG', title, `${name}.svg`, 'image/svg+xml', svg), download('PNG', title, `${name}.png`, 'image/png', () => asPng(svg()))];
}

function card(name, title, remark, content, {wide = false, table, downloads = []} = {}) {
  return el('article', {id: name, class: wide ? 'card wide' : 'card'},
    el('header', {}, el('h3', {}, title), el('span', {}, downloads, csv(name, title, table))),
    remark && note(remark),
    content);
}

/** A card with one table. With `drawing`, the chart comes first and the table is folded away under it. */
function tableCard(name, title, remark, columns, {drawing, ...options} = {}) {
  const rows = rowsOf(name);
  const table = new Table(title, columns, rows, options);
  if (!drawing || !rows.length) return card(name, title, remark, table.element, {...options, table});
  const chartElement = drawing(rows, title);
  return card(name, title, remark, [chartElement, el('details', {}, el('summary', {}, 'Table'), table.element)],
    {...options, table, downloads: pictures(name, title, chartElement, () => [remark])});
}

const siteColumn = column.named(column.long('site', 'Site', (name, row) => link(`https://${row.site}/`, name)), hostName);
const countryColumn = label => ({...column.named(column.text('country', label), countryName), missing: 'Unknown'});
