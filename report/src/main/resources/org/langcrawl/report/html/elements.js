'use strict';
// Builds elements. A string child is always text, and no script here parses HTML.

function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  // Otherwise a browser that goes back to the page restores its controls, and tells no script.
  if (tag === 'input' || tag === 'select') element.autocomplete = 'off';
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(child => child != null && child !== false && child !== ''));
  return element;
}

const byId = id => document.getElementById(id);
const embedded = id => JSON.parse(byId(id).textContent);
const note = (...text) => el('p', {class: 'note'}, ...text);

/** Only a web address becomes a link. */
function link(url, text = url) {
  return /^https?:\/\//.test(url)
    ? el('a', {href: url, target: '_blank', rel: 'noopener noreferrer', dir: 'ltr'}, text)
    : el('bdi', {}, text);
}

/** Headline figures, each as [label, value, remark]. */
function tiles(figures) {
  return el('dl', {class: 'tiles'}, figures.map(([label, value, remark]) =>
    el('div', {}, el('dt', {}, label), el('dd', {}, value), remark && el('dd', {}, remark))));
}

function verdictBadge(verdict) {
  const names = {machine_translated: 'machine-translated', no_target_text: 'none of the language'};
  return el('span', {class: `badge ${verdict}`}, names[verdict] ?? format.words(verdict));
}

function searchBox(label, input) {
  return el('input', {type: 'search', dir: 'auto', placeholder: label, 'aria-label': label, input});
}

/** A labelled menu. Each choice is [value, text]. */
function menu(label, choices, change) {
  const select = el('select', {change}, choices.map(([value, text]) => el('option', {value}, text)));
  return {select, element: el('label', {}, `${label} `, select)};
}
