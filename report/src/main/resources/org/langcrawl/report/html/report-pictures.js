'use strict';
// Charts on paper: printed, or saved as SVG and PNG. They are drawn again, in light colours and at a fixed size.

const PAPER = {width: 720, margin: 16, font: 'Helvetica, Arial, sans-serif', pixels: 3};

function svgElement(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/** The chart's shapes, and their height. */
function onPaper(chartElement) {
  const {width, font} = PAPER;
  const height = chartElement.matches('.map') ? 370 : 260;
  const box = el('div');
  const drawing = echarts.init(box, null, {renderer: 'svg', width, height});
  document.documentElement.classList.add('paper');
  drawing.setOption({...chartElement.options(width), textStyle: {fontFamily: font, color: colour('muted')}});
  document.documentElement.classList.remove('paper');
  const shapes = [...box.querySelector('svg').cloneNode(true).children];
  drawing.dispose();
  return {shapes, height};
}

/** An SVG file of the chart, under its title and some remarks. */
function picture(chartElement, title, remarks) {
  const {width, margin, font} = PAPER;
  const {shapes, height} = onPaper(chartElement);
  const wrapped = (text, letters) => text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S+`, 'g'));
  let top = margin;
  const text = (size, weight, fill) => words =>
    svgElement('text', {x: margin, y: top += size + 4, 'font-family': font, 'font-size': size, 'font-weight': weight, fill}, words);
  const heading = [...wrapped(title, 75).map(text(16, 'bold', '#1d2327')),
    ...remarks.filter(Boolean).flatMap(remark => wrapped(remark, 115)).map(text(12, 'normal', '#59636b'))];
  const size = {width: width + 2 * margin, height: top + height + 2 * margin};
  return new XMLSerializer().serializeToString(svgElement('svg', {...size, viewBox: `0 0 ${size.width} ${size.height}`},
    svgElement('title', {}, title), svgElement('rect', {...size, fill: '#fff'}), ...heading,
    svgElement('g', {transform: `translate(${margin} ${top + margin})`}, ...shapes)));
}

async function asPng(svg) {
  const image = el('img', {src: `data:image/svg+xml,${encodeURIComponent(svg)}`});
  await image.decode();
  const canvas = el('canvas', {width: image.width * PAPER.pixels, height: image.height * PAPER.pixels});
  canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise(resolve => canvas.toBlob(resolve));
}

// A chart on the screen has the window's width, and would be cut off at the paper's.
addEventListener('beforeprint', () => document.querySelectorAll('.chart:not(:has(+ .printed))').forEach(chartElement => {
  const {shapes, height} = onPaper(chartElement);
  chartElement.after(svgElement('svg', {class: 'printed', viewBox: `0 0 ${PAPER.width} ${height}`}, ...shapes));
}));
addEventListener('afterprint', () => document.querySelectorAll('svg.printed').forEach(copy => copy.remove()));
